"""Finds a game on a large board, with CP-SAT.

The solver starts from part of the goal, and is told more only when its board falls short (lazy
constraint generation). Whatever it is told is true of every right answer. So if it finds no board
there is none, and if its fewest marks make a right answer then no game is shorter.
"""

from typing import Any

from ortools.sat.python import cp_model

from ..board import Board
from ..errors import WorkLimitError, option
from ..expr import FIRST, SECOND, Formula, count, lines, nodes_in, some
from ..geometry import geometry_of
from ..search.base import Order
from ..solvers.cpsat_board import CpSatBoard
from ..solvers.interrupts import interruptible
from ..solvers.models import board_in_model
from .goal import Goal
from .plies import state_the_order

# CP-SAT has its own count of work, which is the same on every machine, and of which a unit takes
# about a second. This makes the default work limit 50 of them.
_WORK_PER_UNIT = 20_000


def shortest_game(goal: Goal) -> Order | None:
    """The moves of a shortest game that meets the goal, or None if there is none."""
    finder = _Finder(goal)
    finder.require(_to_start_with(goal))
    while True:
        board = finder.fewest_marks()
        if board is None:
            return None
        broken = goal.broken_by(board)
        if broken:
            finder.require(broken)
            continue
        order = goal.game_reaching(board)
        if order is not None:
            return order
        finder.require_an_order()


def _to_start_with(goal: Goal) -> list[Formula]:
    """What the solver is told at first.

    The cells common to some lines take many variables, and only matter on a board with several
    lines. So formulas about them wait, unless the goal counts lines.
    """
    counts_lines = _counts_lines(goal)
    formulas = [each for each in goal.formulas if counts_lines or not _uses(each, "common")]

    # How many marks lines need is plain to us, but the solver would try every line to see it.
    for_one = geometry_of(goal.game).shortest
    for_two = 2 * for_one - 1 if goal.game.exact else for_one + 1  # exact runs can only cross
    for player in (FIRST, SECOND):
        formulas.append(some(lines(player)).implies(count(player) >= for_one))
        if counts_lines:
            formulas.append((count(lines(player)) >= 2).implies(count(player) >= for_two))
    return formulas


def _counts_lines(goal: Goal) -> bool:
    return any(_uses(formula, "count_lines") for formula in goal.formulas)


def _uses(formula: Formula, primitive: str) -> bool:
    return any(node.op == primitive for node in nodes_in(formula))


class _Finder:
    """The model, as much of the goal as it has been told, and the work that is left."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._board = CpSatBoard(goal.game, goal.game.starter, goal.fixed)
        self._marks = self._board.expression(self._board.translate(count(FIRST) + count(SECOND)))
        self._board.model.minimize(self._marks)
        self._required: set[Formula] = set()
        self._has_order = False
        self._units_left = min(goal.work_limit, 2**62) / _WORK_PER_UNIT

    def require(self, formulas: list[Formula]) -> None:
        if self._required.issuperset(formulas):
            raise RuntimeError("the evaluator does not confirm the solver's board")
        self._required.update(formulas)
        for formula in formulas:
            self._board.add_clause([self._board.translate(formula)])

    def require_an_order(self) -> None:
        if self._has_order:
            raise RuntimeError("the search for a move order does not confirm the solver's board")
        self._has_order = True
        state_the_order(self._board, self._goal.game, self._marks, self._goal.opening.order)

    def fewest_marks(self) -> Board | None:
        """A board with the fewest marks that meets what is required so far, or None."""
        solver = _solver(self._units_left, _counts_lines(self._goal))
        model = self._board.model
        status = interruptible(lambda: solver.solve(model), solver.stop_search)
        self._units_left -= solver.response_proto.deterministic_time
        if status == cp_model.INFEASIBLE:
            return None
        if status == cp_model.MODEL_INVALID:
            raise ValueError("a number in the formula is too large for the solver")
        if status != cp_model.OPTIMAL:  # a board that is merely feasible may not be the shortest
            raise self._undecided(solver if status == cp_model.FEASIBLE else None)
        board = self._solution(solver)
        model.add(self._marks >= board.ply)  # requiring more can never allow fewer
        return board

    def _solution(self, solver: Any) -> Board:
        def is_true(literal: int) -> bool:
            return bool(solver.boolean_value(self._board.variable(literal)))

        return board_in_model(self._goal.game, self._board.first, self._board.second, is_true)

    def _undecided(self, solver_with_a_board: Any) -> WorkLimitError:
        advice = f"raise it with {option('work_limit=', '--work-limit')}"
        if solver_with_a_board is not None:
            moves = round(solver_with_a_board.objective_value)
            advice += f", or ask for one length, such as {option('ply=', '--ply ')}{moves}"
        return WorkLimitError(
            f"undecided: the solver needs more than its work limit of {self._goal.work_limit:,}; "
            f"{advice}"
        )


def _solver(units: float, counts_lines: bool) -> Any:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # with more, the answer can differ from run to run
    solver.parameters.max_deterministic_time = max(units, 0)
    solver.parameters.catch_sigint_signal = False  # or Ctrl-C would pass for "unknown"
    # Proving that no game is shorter is the slow part. By trial, these are the quickest ways.
    if counts_lines:
        solver.parameters.use_objective_lb_search = True
    else:
        solver.parameters.linearization_level = 2
    return solver
