"""Z3's search of one large game, for a claim that nothing quicker has settled."""

from typing import Any

import z3

from ..board import Board
from ..errors import option
from ..game import Game
from ..solvers.models import board_in_model
from ..solvers.z3_board import MAX_Z3_CELLS, Z3Board
from ..solvers.z3_calls import solve
from .claims import Claim, Unconfirmed


def counterexample(claim: Claim, game: Game, deadline: float) -> Board | None:
    """A confirmed counterexample, or None if there is none. Undecided, it raises."""
    if game.area > MAX_Z3_CELLS:
        raise TimeoutError(f"a search of one game is limited to {MAX_Z3_CELLS} cells")
    unknown = Z3Board(game)
    solver = z3.Solver(ctx=unknown.context)
    solver.add(unknown.one_mark_a_cell, unknown.translate(claim.suspects(game)))
    while True:
        answer = solve(solver, deadline)
        if answer == z3.unsat:
            return None
        if answer != z3.sat:
            advice = f"raise it with {option('time_limit=', '--time-limit')}"
            raise TimeoutError(f"Z3 met the time limit; {advice}")
        model = solver.model()
        board = _decode(model, unknown, game)
        if claim.is_refuted_by(board, game):
            return board
        if not claim.is_upheld_by(board, game):
            raise Unconfirmed(board)
        variables = unknown.first + unknown.second
        solver.add(z3.Or([each != model.eval(each, model_completion=True) for each in variables]))


def _decode(model: Any, unknown: Z3Board, game: Game) -> Board:
    def is_true(variable: Any) -> bool:
        return bool(z3.is_true(model.eval(variable, model_completion=True)))

    return board_in_model(game, unknown.first, unknown.second, is_true)
