"""States a reader's own `Problem`, by what python-constraint shows to any constraint."""

from collections import defaultdict
from copy import deepcopy
from typing import Any

from constraint import Constraint, Problem, Solver

from ..board import Cell
from ..display.plies import spelled_plies
from ..errors import quote
from ..ordering import Marks
from ..problem.statement import NamedConstraint, Statement


def statement_of_problem(problem: Problem, marks: Marks) -> Statement:
    """The problem's domains and constraints. One on a single mark is seen only in its domain."""
    copied = deepcopy(problem)
    onlooker = _Onlooker()
    copied.addConstraint(onlooker)
    copied.setSolver(_NoSearch())
    copied.getSolution()  # which first restores any values that an earlier search left hidden
    copied.getSolution()
    domains = {variable: list(values) for variable, values in onlooker.domains.items()}

    variables = tuple(variable for variable in domains if variable in marks.players)
    sharers = defaultdict[tuple[int, ...], tuple[Cell, ...]](tuple)
    for cell in variables:
        if not all(isinstance(ply, int) for ply in domains[cell]):
            raise ValueError(f"a mark's values are plies, and {cell} has {quote(domains[cell])}")
        sharers[tuple(domains[cell])] += (cell,)
    constraints = [
        NamedConstraint(
            "domain", cells, f"the plies are {spelled_plies(plies) or 'none'}", None, plies
        )
        for plies, cells in sharers.items()
    ]
    constraints += [
        NamedConstraint(type(test).__name__, tuple(cells), "a constraint of the problem", test)
        for test, cells in onlooker.constraints
        if test is not onlooker
    ]
    extra = {variable: values for variable, values in domains.items() if variable not in variables}
    plies = sorted({*marks.plies, *(ply for cell in variables for ply in domains[cell])})
    stated = Statement(marks.board, marks.game, marks.first, variables, plies, constraints)
    return stated._replace(extra=extra, is_standard=False)


class _Onlooker(Constraint):  # type: ignore[misc]
    def preProcess(self, variables: Any, domains: Any, constraints: Any, by_variable: Any) -> None:
        self.domains = domains
        self.constraints = constraints


class _NoSearch(Solver):  # type: ignore[misc]
    def getSolution(self, *problem: object) -> None:
        return None
