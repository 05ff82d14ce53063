"""Move orders as python-constraint problems. The constraints speak only of play.

`ordering_model` gives every mark a variable, its ply. `final_marks` solves the one part of that
model which needs a search when there is no gravity: which mark takes the final ply.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from constraint import AllDifferentConstraint, InSetConstraint, Problem, SomeInSetConstraint

from .board import Board, Cell, bitboard
from .game import OPPONENT, Game, player_at
from .geometry import complete_lines, indices


def marks_of(board: Board, player: str) -> list[Cell]:
    """The player's cells, row by row."""
    return [divmod(index, board.cols) for index in indices(bitboard(board.cells, player))]


def _turns(board: Board, first: str) -> dict[str, range] | None:
    """Each player's plies, or None if they cannot be matched one to one with that player's marks.

    The solver would find the mismatch too, but only by trying every assignment.
    """
    turns = {first: range(1, board.ply + 1, 2), OPPONENT[first]: range(2, board.ply + 1, 2)}
    return turns if all(len(turns[player]) == board.count(player) for player in turns) else None


def ordering_model(board: Board, game: Game, first: str) -> Problem | None:
    """The problem whose solutions map each mark to its ply, or None if the turns cannot fit."""
    turns = _turns(board, first)
    if turns is None:
        return None
    problem = Problem()
    for player, plies in turns.items():  # Turns alternate.
        problem.addVariables(marks_of(board, player), list(plies))
    problem.addConstraint(AllDifferentConstraint())  # One mark a ply.
    for line in complete_lines(board, game):  # No line is complete before the final ply.
        cells = [divmod(index, board.cols) for index in line]
        problem.addConstraint(SomeInSetConstraint([board.ply]), cells)
    if game.gravity:  # A mark comes after the one beneath it.
        for row, col in marks_of(board, "X") + marks_of(board, "O"):
            if row + 1 == board.rows:
                continue
            if board[row + 1, col] == ".":
                problem.addConstraint(lambda ply: False, [(row, col)])
            else:
                problem.addConstraint(lambda low, high: low < high, [(row + 1, col), (row, col)])
    return problem


def model_orders(
    board: Board, game: Game, first: str, final: Cell | None = None
) -> Iterator[list[Cell]]:
    """The solutions of `ordering_model` as move lists; with `final`, those that end there."""
    if not board.ply:  # python-constraint finds no solution to a problem with no variables
        yield []
    elif problem := ordering_model(board, game, first):
        if final:
            problem.addConstraint(InSetConstraint([board.ply]), [final])
        for plies in _solutions(problem):
            yield sorted(plies, key=plies.get)


def final_marks(board: Board, game: Game, first: str) -> Iterator[Cell]:
    """The marks that can take the final ply, gravity aside.

    Once that mark is chosen no line can be complete early, so the others go in any order.
    """
    if _turns(board, first) is None:
        return
    # A cell lies on at most 4k lines, so one line more than that settles it as well as all would.
    lines = list(islice(complete_lines(board, game), 4 * game.k + 1))
    mover = player_at(board.ply, first)
    nearby = lines[0] if lines else indices(bitboard(board.cells, mover))
    candidates = [index for index in nearby if board.cells[index] == mover]
    if not candidates:
        return
    problem = Problem()
    problem.addVariable("final", candidates[::-1])  # the solver takes values from the end
    problem.addConstraint(lambda final: all(final in line for line in lines), ["final"])
    for solution in _solutions(problem):
        yield divmod(solution["final"], board.cols)


def _solutions(problem: Problem) -> Iterator[Any]:
    if problem.getSolution():  # getSolutionIter fails on a domain emptied in advance
        yield from problem.getSolutionIter()
