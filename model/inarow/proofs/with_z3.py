"""Z3's search of one large game, for a claim that nothing quicker has settled."""

import z3

from ..board import Board
from ..game import OPPONENT, Game
from ..interpreters.smt import AnyBoard
from ..interpreters.z3_calls import solve
from .claims import Claim, Unconfirmed

MAX_CELLS = 900


def counterexample(claim: Claim, game: Game, deadline: float) -> Board | None:
    """A confirmed counterexample, or None if there is none. Undecided, it raises."""
    if game.area > MAX_CELLS:
        raise TimeoutError(f"a search of one game is limited to {MAX_CELLS} cells")
    unknown = AnyBoard(game)
    solver = z3.Solver(ctx=unknown.context)
    solver.add(unknown.one_mark_a_cell, unknown.translate(claim.suspects(game)))
    sides = {game.first: unknown.first, OPPONENT[game.first]: unknown.second}
    while (answer := solve(solver, deadline)) == z3.sat:
        model, cells, differs = solver.model(), ["."] * game.area, []
        for player, variables in sides.items():
            for index, variable in enumerate(variables):
                value = model.eval(variable, model_completion=True)
                differs.append(variable != value)
                cells[index] = player if z3.is_true(value) else cells[index]
        if claim.is_refuted_by(board := Board(game.rows, game.cols, "".join(cells)), game):
            return board
        if not claim.is_upheld_by(board, game):
            raise Unconfirmed(board)
        solver.add(z3.Or(differs))
    if answer == z3.unsat:
        return None
    raise TimeoutError("Z3 met the time limit; raise it with --time-limit or time_limit=")
