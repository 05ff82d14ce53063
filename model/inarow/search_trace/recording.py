"""Runs one of python-constraint's solvers on a statement, and sees each call of a constraint.

Each constraint is wrapped in one that passes every call on, so the search is just as it would be.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from constraint import Constraint, Solver

from ..board import Cell
from ..problem.model import Model, Solution
from ..problem.statement import Domains, NamedConstraint, Statement
from ..search.work import Work


class SearchStep(NamedTuple):
    """One ply, tried in one cell."""

    cell: Cell
    ply: int
    plies_left: Mapping[Cell, tuple[int, ...]]  # to each cell that has none yet
    refused_by: NamedConstraint | None
    earlier: Mapping[Cell, int]  # the ply of each cell that has one already


class Run:
    """One search. It keeps the first steps, up to the `most_steps`, and counts them all.

    `refuted_by` is the constraint, if any, that emptied a domain before the search could start.
    """

    def __init__(
        self, statement: Statement, work: Work, most_steps: int = 0, solver: Solver | None = None
    ) -> None:
        self.steps: list[SearchStep] = []
        self.steps_taken = 0
        self.refuted_by = next(
            (each for each in statement.constraints if each.allows_nothing), None
        )
        self._work = work
        self._most_steps = most_steps
        # To check one ply against the others takes time as the square of the marks.
        self._cost = 1 + len(statement.domains()) ** 2 // 100
        work.spend(self._cost if statement.domains() else 0)
        watched = [
            each if each.test is None else each._replace(test=_Watched(each, self))
            for each in statement.constraints
        ]
        model = Model(statement._replace(constraints=watched))
        model.addConstraint(_AfterAllAgree(self))
        if solver is not None:
            model.setSolver(solver)
        self.solution: Solution | None = model.getSolution()

    def saw_preparation(self, constraint: NamedConstraint, domains: Domains) -> None:
        """Note what a constraint did before the search."""
        if self.refuted_by is None and not all(domains[cell] for cell in constraint.cells):
            self.refuted_by = constraint

    def saw_step(
        self, refused_by: NamedConstraint | None, domains: Domains, plies: dict[Cell, int]
    ) -> None:
        """Note the end of a step, at which a constraint has refused, or all have agreed."""
        self._work.spend(self._cost)
        self.steps_taken += 1
        if len(self.steps) < self._most_steps:
            earlier = dict(plies)
            cell, ply = earlier.popitem()
            left = {each: _in_order(domains[each]) for each in domains if each not in plies}
            self.steps.append(SearchStep(cell, ply, left, refused_by, earlier))


class _Watched(Constraint):  # type: ignore[misc]
    def __init__(self, constraint: NamedConstraint, run: Run) -> None:
        self._constraint = constraint
        self._test: Any = constraint.test
        self._run = run

    def preProcess(self, cells: Any, domains: Domains, constraints: Any, by_cell: Any) -> None:
        # A test of one cell takes itself out of the solver's lists, which hold only this wrapper.
        entry = self._test, cells
        its_own = [entry]
        try:
            self._test.preProcess(cells, domains, its_own, {cell: [entry] for cell in cells})
        finally:  # since a sum constraint may empty a domain, and then fail on it
            self._run.saw_preparation(self._constraint, domains)
        if not its_own:
            for listed in (constraints, *(by_cell[cell] for cell in cells)):
                listed.remove((self, cells))

    def __call__(
        self, cells: list[Cell], domains: Domains, plies: dict[Cell, int], forwardcheck: Any = False
    ) -> bool:
        holds = bool(self._test(cells, domains, plies, forwardcheck))
        if not holds:
            self._run.saw_step(self._constraint, domains, plies)
        return holds


class _AfterAllAgree(Constraint):  # type: ignore[misc]
    """The last constraint on every variable, so the solver reaches it only if no other refuses."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def preProcess(self, *problem: object) -> None:
        """It stays, even if there is only one variable."""

    def __call__(
        self, cells: list[Cell], domains: Domains, plies: dict[Cell, int], forwardcheck: Any = False
    ) -> bool:
        self._run.saw_step(None, domains, plies)
        return True


def _in_order(values: list[Any]) -> tuple[Any, ...]:
    """An added variable's values may be of any kind, and so cannot always be sorted."""
    return tuple(sorted(values) if all(isinstance(each, int) for each in values) else values)
