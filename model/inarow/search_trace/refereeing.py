"""Plays the order that a model has found, since a reader's own model may allow an illegal one."""

from itertools import pairwise

from ..board import Cell
from ..errors import IllegalMoveError
from ..formats.movers import Movers, in_turn
from ..ordering import Marks, statement_of
from ..play import play, played_game
from ..problem.model import Solution
from ..problem.statement import Statement
from ..search.work import Work
from .recording import Run


def order_in(solution: Solution, statement: Statement) -> list[Cell]:
    """The marks, by the plies that the solution gives them."""
    return sorted(filter(statement.is_a_mark, solution), key=solution.__getitem__)


def fault_in(solution: Solution, statement: Statement, work: Work) -> IllegalMoveError | None:
    """The first move of the solution's order that forward play refuses, or None."""
    board = statement.board
    game = statement.game.started_by(statement.first)
    opening = _opening(statement, work)
    if opening is None:
        return IllegalMoveError(1, "no game reaches the start")
    order = order_in(solution, statement)
    moves = [*opening, *order]
    if statement.game.first == "either":
        game = played_game(board, moves, game)
    movers = Movers([board[cell] for cell in moves], "", wording="{mover} at {move}")
    faults = [play(in_turn(moves, movers, game.starter, str), game).fault]
    for number, (earlier, later) in enumerate(pairwise(order), len(opening) + 2):
        if solution[earlier] == solution[later]:
            reason = f"{later} and {earlier} are both played at ply {solution[later]}"
            faults.insert(0, IllegalMoveError(number, reason))
            break
    return min(filter(None, faults), key=lambda fault: fault.number or 0, default=None)


def _opening(statement: Statement, work: Work) -> list[Cell] | None:
    """Moves that reach the board from which the model starts."""
    if statement.start is None:
        return []
    of_the_start = statement_of(Marks(statement.start, statement.game, statement.first))
    solution = Run(of_the_start, work).solution
    return None if solution is None else order_in(solution, of_the_start)
