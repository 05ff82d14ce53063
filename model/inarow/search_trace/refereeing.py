"""Plays the order that a model has found, since a reader's own model may allow an illegal one."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..board import Board, Cell
from ..formats.movers import Movers, in_turn
from ..game import Game, Status
from ..ordering import Marks, statement_of
from ..play import play, played_game
from ..problem.model import Solution
from ..problem.statement import Statement
from ..search.work import Work
from .recording import Run


class Fault(NamedTuple):
    """The first move of an order that cannot be played."""

    kind: str
    number: int  # from 1
    reason: str


def in_order(plies: Mapping[Cell, int]) -> list[Cell]:
    """The marks by their plies. Any that share one go in reading order."""
    return sorted(sorted(plies), key=plies.__getitem__)


def first_fault(
    plies: Mapping[Cell, int], board: Board, game: Game, opening: Sequence[Cell] = ()
) -> Fault | None:
    """What forward play refuses, when the marks come by their plies after the `opening`."""
    order = in_order(plies)
    for number, (one, other) in enumerate(pairwise(order), len(opening) + 2):
        if plies[one] == plies[other]:  # so there is no order to play
            reason = f"{other} and {one} are both played at ply {plies[one]}"
            return Fault("two marks on one ply", number, reason)
    moves = [*opening, *order]
    if game.first == "either":
        game = played_game(board, moves, game)
    movers = Movers([board[cell] for cell in moves], "", wording="{mover} at {move}")
    played = play(in_turn(moves, movers, game.starter, str), game)
    if played.fault is None:
        return None
    if played.refused is None:
        kind = "a move out of turn"
    elif played.status is Status.PENDING:
        kind = "a floating mark"
    else:
        kind = "play after a win"
    return Fault(kind, len(played.order) + 1, played.fault.reason)


def fault_in(solution: Solution, statement: Statement, work: Work) -> Fault | None:
    """The first fault in a solution of the statement, whose play may begin from a later board."""
    opening = _opening(statement, work)
    if opening is None:
        return Fault("an unreachable start", 1, "no game reaches the start")
    game = statement.game
    if game.first != "either":
        game = game.started_by(statement.first)
    return first_fault(statement.of_marks(solution), statement.board, game, opening)


def _opening(statement: Statement, work: Work) -> list[Cell] | None:
    """Moves that reach the board from which the model starts."""
    if statement.start is None:
        return []
    of_the_start = statement_of(Marks(statement.start, statement.game, statement.first))
    solution = Run(of_the_start, work).solution
    return None if solution is None else in_order(solution)
