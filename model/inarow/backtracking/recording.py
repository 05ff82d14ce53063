"""Runs python-constraint's own solver on a statement, and sees each call of a constraint.

Each constraint is wrapped in one that passes every call on, so the search is just as it would be.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from constraint import Constraint

from ..board import Cell
from ..constraints import Domains, NamedConstraint, Statement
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

    `refuted_by` is the constraint, if any, that left a mark no ply before the search could start.
    """

    def __init__(self, statement: Statement, work: Work, most_steps: int = 0) -> None:
        self.steps: list[SearchStep] = []
        self.steps_taken = 0
        self.refuted_by: NamedConstraint | None = None
        self._work = work
        self._most_steps = most_steps
        # To check one ply against the others takes time as the square of the marks.
        self._cost = 1 + len(statement.variables) ** 2 // 100
        tested = [each for each in statement.constraints if each.test is not None]
        self._last_on = {cell: each for each in tested for cell in each.cells}
        self.solution = self._solved(statement)

    def _solved(self, statement: Statement) -> dict[Cell, int] | None:
        if not statement.variables:
            return {}  # python-constraint finds no solution to a problem with no variables
        self._work.spend(self._cost)
        watched = [
            each if each.test is None else each._replace(test=_Watched(each, self))
            for each in statement.constraints
        ]
        problem = statement._replace(constraints=watched).problem()
        if problem is None:
            self.refuted_by = next(
                each for each in statement.constraints if each.domain == range(0)
            )
            return None
        solution: dict[Cell, int] | None = problem.getSolution()
        return solution

    def saw_preparation(self, constraint: NamedConstraint, domains: Domains) -> None:
        """Note what a constraint did before the search."""
        if self.refuted_by is None and not all(domains[cell] for cell in constraint.cells):
            self.refuted_by = constraint

    def saw_call(
        self, constraint: NamedConstraint, holds: bool, domains: Domains, plies: dict[Cell, int]
    ) -> None:
        """Note a call. A step ends when a constraint refuses, or the last on its cell agrees."""
        cell = next(reversed(plies))
        if holds and constraint is not self._last_on[cell]:
            return
        self._work.spend(self._cost)
        self.steps_taken += 1
        if len(self.steps) < self._most_steps:
            earlier = dict(plies)
            ply = earlier.pop(cell)
            left = {each: tuple(sorted(domains[each])) for each in domains if each not in plies}
            self.steps.append(SearchStep(cell, ply, left, None if holds else constraint, earlier))


class _Watched(Constraint):  # type: ignore[misc]
    def __init__(self, constraint: NamedConstraint, run: Run) -> None:
        self._constraint = constraint
        self._test: Any = constraint.test
        self._run = run

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        # A test of one cell takes itself out of the solver's lists, which hold only this wrapper.
        entry = self._test, cells
        self._test.preProcess(cells, domains, [entry], {cell: [entry] for cell in cells})
        self._run.saw_preparation(self._constraint, domains)

    def __call__(
        self, cells: list[Cell], domains: Domains, plies: dict[Cell, int], forwardcheck: Any = False
    ) -> bool:
        holds = bool(self._test(cells, domains, plies, forwardcheck))
        self._run.saw_call(self._constraint, holds, domains, plies)
        return holds
