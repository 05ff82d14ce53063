"""Move orders as a python-constraint problem. The constraints speak only of play, and of no rule.

Every mark is a variable, and its value is the ply at which it was played.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import partial

from constraint import AllDifferentConstraint, FunctionConstraint

from .board import Board, BoardLike, Cell, bitboard
from .errors import quote
from .formats.boards import CellOrder, Symbols, reader_of
from .game import OPPONENT, PLAYERS, TIC_TAC_TOE, Game, Player, check_game, marks_after, player_at
from .geometry import cells_on, geometry_of
from .problem.model import Model
from .problem.refuting import NoneTakes, OneEach, OneTakes
from .problem.statement import NamedConstraint, Statement

MAX_MODEL_MARKS = 2000  # each has a domain of half the plies, so memory grows as their square


class Marks:
    """The marks of a board that are still to be played, and the plies that are left for them."""

    def __init__(self, board: Board, game: Game, first: Player, start: Board | None = None) -> None:
        self.board = board
        self.game = game
        self.first = first
        self.start = start
        self.players: dict[Cell, str] = {}
        self.of: dict[str, tuple[Cell, ...]] = {"X": (), "O": ()}
        for index, mark in enumerate(board.cells):
            if mark != "." and (start is None or start.cells[index] == "."):
                cell = divmod(index, board.cols)
                self.players[cell] = mark
                self.of[mark] += (cell,)
        self.cells = tuple(self.players)
        self.last_ply = board.ply
        self.plies = range(self.last_ply - len(self.cells) + 1, self.last_ply + 1)
        next_mover = player_at(self.plies.start, first)
        self.turns = {next_mover: self.plies[0::2], OPPONENT[next_mover]: self.plies[1::2]}
        self.fit_the_turns = len(self.of[first]) == len(self.turns[first])


# The constraints


def turns_alternate(marks: Marks) -> Iterator[NamedConstraint]:
    """The player who starts has the odd plies, and the other the even ones."""
    for player in PLAYERS:
        parity = "odd" if player == marks.first else "even"
        says = f"{marks.first} starts and turns alternate, so {player} has only the {parity} plies"
        yield NamedConstraint("turns_alternate", marks.of[player], says, domain=marks.turns[player])


def one_mark_a_ply(marks: Marks) -> Iterator[NamedConstraint]:
    """No two marks are played at once."""
    says = f"each mark has a ply of its own, from {marks.plies.start} to {marks.last_ply}"
    test = AllDifferentConstraint() if marks.fit_the_turns else OneEach()
    yield NamedConstraint("one_mark_a_ply", marks.cells, says, test)


def play_stops_at_a_line(marks: Marks) -> Iterator[NamedConstraint]:
    """No line is complete before the last ply.

    Where only exact runs win, k in a row are also harmless if a mark at one end came first.
    """
    board = marks.board
    geometry = geometry_of(marks.game)
    for player in PLAYERS:
        filled = geometry.filled(bitboard(board.cells, player))
        for line in geometry.each(filled) if any(filled) else ():
            cells = tuple(cell for cell in cells_on(line, marks.game) if cell in marks.players)
            beyond = cells_on(geometry.ends(line), marks.game)
            ends = tuple(end for end in beyond if board[end] == player)
            says = f"play stops at a line, so {player}'s line needs the last ply, {marks.last_ply}"
            if not ends:
                yield NamedConstraint("play_stops_at_a_line", cells, says, OneTakes(marks.last_ply))
            elif all(end in marks.players for end in ends):  # or else an end was there already
                says += ", unless a mark at its end came first"
                test = FunctionConstraint(partial(_last_or_overline, len(cells), marks.last_ply))
                yield NamedConstraint("play_stops_at_a_line", cells + ends, says, test)


def marks_rest_on_marks(marks: Marks) -> Iterator[NamedConstraint]:
    """With gravity, a mark comes after the one beneath it."""
    if not marks.game.gravity:
        return
    for cell, player in marks.players.items():
        row, col = cell
        beneath = row + 1, col
        if beneath in marks.players:
            says = f"the {player} comes after the {marks.players[beneath]} beneath it"
            test = FunctionConstraint(operator.lt)
            yield NamedConstraint("marks_rest_on_marks", (beneath, cell), says, test)
        elif row + 1 < marks.board.rows and marks.board[beneath] == ".":
            says = f"the {player} has no mark to rest on, at any ply"
            yield NamedConstraint("marks_rest_on_marks", (cell,), says, NoneTakes())


CONSTRAINTS = (turns_alternate, one_mark_a_ply, play_stops_at_a_line, marks_rest_on_marks)


def played_last(marks: Marks, final: Cell) -> Iterator[NamedConstraint]:
    """One case of a problem that is too large to solve whole: this mark has the last ply."""
    others = tuple(cell for cell in marks.cells if cell != final)
    yield NamedConstraint("played_last", (final,), "this mark came last", domain=marks.plies[-1:])
    yield NamedConstraint("played_last", others, "the others came before", domain=marks.plies[:-1])


# The problem that they make


def ordering_model(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    first: Player | None = None,
    start: BoardLike | None = None,
    final: Cell | None = None,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
) -> Model:
    """The python-constraint problem whose solutions map each mark to the ply that played it.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        first: Who moved first. By default the game says, or if either may, the counts; if they
            are level, the model has the solutions with X first and then those with O first.
        start: An unfinished board within this one, whose marks have taken the first plies.
        final: The cell of the last move, so that a large problem can be split into cases.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.

    Returns:
        The `Problem`, which prints its variables and its constraints, and in a notebook draws
        them. It has no solution if no game reaches the board.

    Raises:
        BoardError: If `board` or `start` is not a board of this game.
        ValueError: If `first` is not a player, `start` or `final` is not on the board, or the
            board has over 2,000 marks.

    >>> ordering_model("XO./.../...").getSolutions()
    [{(0, 0): 1, (0, 1): 2}]
    """
    check_game(game)
    reader = reader_of(game, symbols, order)
    board = reader.read(board)
    if board.ply > MAX_MODEL_MARKS:
        raise ValueError(f"a model is limited to {MAX_MODEL_MARKS:,} marks, not {board.ply:,}")
    start = None if start is None else reader.read(start)
    starters = starters_to_try(board, game, first)
    if start is not None and not board.contains(start):
        raise ValueError("start has a mark that the board lacks")
    by_starter = [Marks(board, game, starter, start) for starter in starters]
    if final is not None and final not in by_starter[0].players:
        raise ValueError(f"final is the (row, col) of a mark still to play, not {quote(final)}")
    return Model(*(statement_of(marks, final) for marks in by_starter))


def starters_to_try(board: Board, game: Game, first: Player | None) -> tuple[Player, ...]:
    """The one that is given; or else the game's, of whom a player who is behind cannot be one."""
    if first is not None and first not in PLAYERS:
        raise ValueError(f'first must be "X" or "O", not {quote(first)}')
    if first is not None:
        return (first,)
    leads = {each: board.count(each) - board.count(OPPONENT[each]) for each in game.starters}
    return tuple(each for each, lead in leads.items() if lead >= 0) or game.starters


def statement_of(marks: Marks, final: Cell | None = None) -> Statement:
    """Every constraint on these marks."""
    stated = [each for constraints in CONSTRAINTS for each in constraints(marks) if each.cells]
    if final is not None:
        stated += played_last(marks, final)
    variables = marks.of["X"] + marks.of["O"]
    return Statement(
        marks.board, marks.game, marks.first, variables, marks.plies, stated, marks.start
    )


def model_of(
    board: Board, game: Game, first: Player, start: Board | None = None, final: Cell | None = None
) -> Model | None:
    """The problem for a board that has been read, or None if its marks do not fit the turns."""
    if start is None and board.count(first) != marks_after(board.ply, first)[first]:
        return None  # as for most boards in a cross-check, which need not pay for their `Marks`
    marks = Marks(board, game, first, start)
    return Model(statement_of(marks, final)) if marks.fit_the_turns else None


def model_orders(
    board: Board, game: Game, first: Player, start: Board | None = None
) -> Iterator[list[Cell]]:
    """Each move order that python-constraint finds from `start`, or from the empty board."""
    problem = model_of(board, game, first, start)
    for plies in () if problem is None else problem.getSolutionIter():
        yield sorted(plies, key=plies.__getitem__)


def _last_or_overline(size: int, last_ply: int, *plies: int) -> bool:
    """Tests the plies of a line's `size` cells, which are followed by those of its ends."""
    completed = max(plies[:size])
    lengthened = min(plies[size:])
    return completed == last_ply or lengthened < completed
