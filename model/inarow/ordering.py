"""Move orders as a python-constraint problem. The constraints speak only of play, and of no rule.

Every mark is a variable, and its value is the ply at which it was played.
"""

from collections.abc import Callable, Iterator

from constraint import AllDifferentConstraint, Problem, SomeInSetConstraint

from .board import Board, Cell, bitboard
from .game import Game, player_at
from .geometry import cells_on, geometry_of


def ordering_model(
    board: Board, game: Game, first: str, start: Board | None = None, final: Cell | None = None
) -> Problem | None:
    """The problem whose solutions map each mark to its ply, or None if the turns cannot fit.

    `start` is an unfinished board within this one, whose marks have taken the first plies.
    `final` gives the last ply to that mark, so that a large problem can be split into cases.

    >>> ordering_model(Board(1, 3, "XO."), Game(1, 3), "X").getSolutions()
    [{(0, 0): 1, (0, 1): 2}]
    """
    every = (divmod(index, board.cols) for index, mark in enumerate(board.cells) if mark != ".")
    marks = {cell: board[cell] for cell in every if not start or start[cell] == "."}
    plies = range(board.ply - len(marks) + 1, board.ply + 1)
    problem = Problem()

    # Turns alternate, and there is one mark a ply.
    for player in "XO":
        cells = [cell for cell in marks if marks[cell] == player]
        turns = [ply for ply in plies if player_at(ply, first) == player]
        if len(cells) != len(turns):
            return None
        for cell in cells:
            allowed = (t for t in turns if not final or (t == board.ply) == (cell == final))
            problem.addVariable(cell, list(allowed))
    problem.addConstraint(AllDifferentConstraint())

    # Play stops at a line, so none is complete before the final ply. Where only exact runs win,
    # k in a row are also harmless if a mark at one end had already made them an overline.
    geometry = geometry_of(game)
    for player in "XO":
        for line in geometry.each(geometry.filled(bitboard(board.cells, player))):
            cells = [cell for cell in cells_on(line, game) if cell in marks]
            ends = [end for end in cells_on(geometry.ends(line), game) if board[end] == player]
            if not ends:
                problem.addConstraint(_OneTakes(board.ply), cells)
            elif all(end in marks for end in ends):  # an end that `start` has comes first
                problem.addConstraint(_last_or_overline(len(cells), board.ply), cells + ends)

    # With gravity, a mark comes after the one beneath it.
    for row, col in marks if game.gravity else ():
        if (row + 1, col) in marks:
            problem.addConstraint(lambda low, high: low < high, [(row + 1, col), (row, col)])
        elif row + 1 < board.rows and board[row + 1, col] == ".":
            problem.addConstraint(lambda ply: False, [(row, col)])
    return problem


def model_orders(
    board: Board, game: Game, first: str, start: Board | None = None
) -> Iterator[list[Cell]]:
    """The solutions of `ordering_model`, as lists of moves."""
    if board.ply == (start.ply if start else 0):
        yield []  # python-constraint finds no solution to a problem with no variables
        return
    problem = ordering_model(board, game, first, start)
    if problem and (found := problem.getSolution()):
        yield sorted(found, key=found.get)
        # Iteration alone would fail on a problem that the solver refutes before it starts.
        others = (plies for plies in problem.getSolutionIter() if plies != found)
        yield from (sorted(plies, key=plies.get) for plies in others)


def _last_or_overline(size: int, last: int) -> Callable[..., bool]:
    """A test of the plies of a line's `size` cells, and then of its ends."""

    def test(*plies: int) -> bool:
        completed = max(plies[:size])
        return completed == last or min(plies[size:]) < completed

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
