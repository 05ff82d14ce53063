"""Move orders as a python-constraint problem. The constraints speak only of play, and of no rule.

Every mark is a variable, and its value is the ply at which it was played.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from constraint import AllDifferentConstraint, Problem, SomeInSetConstraint

from .board import Board, BoardLike, Cell, bitboard
from .errors import quote
from .formats.boards import CellOrder, Symbols, reader_of
from .game import PLAYERS, TIC_TAC_TOE, Game, Player, check_game, player_at
from .geometry import cells_on, geometry_of


def ordering_model(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    first: Player | None = None,
    start: BoardLike | None = None,
    final: Cell | None = None,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
) -> Problem | None:
    """The python-constraint problem whose solutions map each mark to the ply that played it.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        first: Who moved first. By default the game says, or if either may, the counts; X if level.
        start: An unfinished board within this one, whose marks have taken the first plies.
        final: The cell of the last move, so that a large problem can be split into cases.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.

    Returns:
        The `Problem`, or None if the players' marks do not fit alternate turns.

    Raises:
        BoardError: If `board` or `start` is not a board of this game.
        ValueError: If `first` is not a player, or `start` or `final` is not on the board.

    >>> ordering_model("XO./.../...").getSolutions()
    [{(0, 0): 1, (0, 1): 2}]
    """
    check_game(game)
    reader = reader_of(game, symbols, order)
    board = reader.read(board)
    start = None if start is None else reader.read(start)
    if first is None:
        o_is_ahead = board.count("O") > board.count("X")
        first = "O" if game.first == "either" and o_is_ahead else game.starter
    if first not in PLAYERS:
        raise ValueError(f'first must be "X" or "O", not {quote(first)}')
    if start is not None and not board.contains(start):
        raise ValueError("start has a mark that the board lacks")
    if final is not None and final not in _marks_to_play(board, start):
        raise ValueError(f"final is the (row, col) of a mark still to play, not {quote(final)}")
    return model_of(board, game, first, start, final)


def model_of(
    board: Board, game: Game, first: Player, start: Board | None = None, final: Cell | None = None
) -> Problem | None:
    """The problem for a board that has been read, or None if its marks do not fit the turns."""
    marks = _marks_to_play(board, start)
    plies = range(board.ply - len(marks) + 1, board.ply + 1)
    problem = Problem()

    # Turns alternate, and there is one mark a ply.
    for player in PLAYERS:
        cells = [cell for cell in marks if marks[cell] == player]
        turns = [ply for ply in plies if player_at(ply, first) == player]
        if len(cells) != len(turns):
            return None
        for cell in cells:
            problem.addVariable(cell, _plies_open_to(cell, turns, final, board.ply))
    problem.addConstraint(AllDifferentConstraint())

    # Play stops at a line, so none is complete before the final ply. Where only exact runs win,
    # k in a row are also harmless if a mark at one end had already made them an overline.
    geometry = geometry_of(game)
    for player in PLAYERS:
        for line in geometry.each(geometry.filled(bitboard(board.cells, player))):
            cells = [cell for cell in cells_on(line, game) if cell in marks]
            ends = [end for end in cells_on(geometry.ends(line), game) if board[end] == player]
            if not ends:
                problem.addConstraint(_OneTakes(board.ply), cells)
            elif all(end in marks for end in ends):  # an end that `start` has comes first
                problem.addConstraint(_last_or_overline(len(cells), board.ply), cells + ends)

    # With gravity, a mark comes after the one beneath it.
    if game.gravity:
        for row, col in marks:
            beneath = row + 1, col
            if beneath in marks:
                problem.addConstraint(lambda low, high: low < high, [beneath, (row, col)])
            elif row + 1 < board.rows and board[beneath] == ".":
                problem.addConstraint(lambda ply: False, [(row, col)])
    return problem


def model_orders(
    board: Board, game: Game, first: Player, start: Board | None = None
) -> Iterator[list[Cell]]:
    """Each move order that python-constraint finds from `start`, or from the empty board."""
    if board.ply == (start.ply if start else 0):
        yield []  # python-constraint finds no solution to a problem with no variables
        return
    problem = model_of(board, game, first, start)
    if problem is None:
        return
    # Iteration alone would fail on a problem that the solver refutes before it starts.
    found = problem.getSolution()
    if not found:
        return
    yield sorted(found, key=found.get)
    for plies in problem.getSolutionIter():
        if plies != found:
            yield sorted(plies, key=plies.get)


def _marks_to_play(board: Board, start: Board | None) -> dict[Cell, str]:
    """Each mark that the board has and `start` does not, by its cell."""
    return {
        divmod(index, board.cols): mark
        for index, mark in enumerate(board.cells)
        if mark != "." and (start is None or start.cells[index] == ".")
    }


def _plies_open_to(cell: Cell, turns: list[int], final: Cell | None, last_ply: int) -> list[int]:
    """The turns that a cell may take, where the `final` cell has the last ply to itself."""
    if final is None:
        return list(turns)
    if cell == final:
        return [ply for ply in turns if ply == last_ply]
    return [ply for ply in turns if ply != last_ply]


def _last_or_overline(size: int, last_ply: int) -> Callable[..., bool]:
    """A test of the plies of a line's `size` cells, followed by those of its ends."""

    def test(*plies: int) -> bool:
        completed = max(plies[:size])
        lengthened = min(plies[size:])
        return completed == last_ply or lengthened < completed

    return test


class _OneTakes(SomeInSetConstraint):  # type: ignore[misc]
    """Some cell takes this ply. It fails before the search starts, if none of them can."""

    def __init__(self, ply: int) -> None:
        super().__init__([ply])
        self.ply = ply

    def preProcess(
        self, cells: list[Cell], domains: dict[Cell, list[int]], *others: object
    ) -> None:
        if not any(self.ply in domains[cell] for cell in cells):
            domains[cells[0]].clear()
