"""Z3's search of one large game, for a claim that neither a sketch nor every size has settled."""

from time import monotonic

import z3

from ..board import Board
from ..expr import FIRST, SECOND, some
from ..game import OPPONENT, Game
from ..interpreters.smt import AnyBoard
from .claims import Claim

MAX_CELLS = 900


def counterexample(claim: Claim, game: Game, deadline: float) -> Board | None:
    """A confirmed counterexample, or None if there is none. Else it raises `TimeoutError`."""
    if game.area > MAX_CELLS:
        raise TimeoutError(f"a search of one game is limited to {MAX_CELLS} cells")
    unknown, solver = AnyBoard(game), z3.Solver()
    solver.add(unknown.translate(~some(FIRST & SECOND) & claim.suspects(game.gravity)))
    while (seconds := deadline - monotonic()) > 0:
        solver.set(timeout=int(min(seconds, 10**6) * 1000) + 1)
        if (answer := solver.check()) == z3.unsat:
            return None
        if answer != z3.sat:
            break
        model, cells, differs = solver.model(), ["."] * game.area, []
        for player, variables in (
            (game.first, unknown.first),
            (OPPONENT[game.first], unknown.second),
        ):
            for index, variable in enumerate(variables):
                value = model.eval(variable, model_completion=True)
                differs.append(variable != value)
                cells[index] = player if z3.is_true(value) else cells[index]
        if claim.is_refuted_by(board := Board(game.rows, game.cols, "".join(cells)), game):
            return board
        solver.add(z3.Or(differs))  # with gravity, the search may clear a suspect
    raise TimeoutError("Z3 met the time limit; raise it with --time-limit or time_limit=")
