"""The `Problem` that `ordering_model` gives, to which a reader can add."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from constraint import Constraint, Domain, FunctionConstraint, Problem
from constraint.parser import compile_to_constraints

from ..display.svg import html
from ..display.words import html_table, printable
from ..errors import quote
from .statement import MOST_ROWS_SHOWN, NamedConstraint, Statement

Solution = dict[Any, Any]


class Model(Problem):  # type: ignore[misc]
    """A `Problem` that is built afresh for each solve, since solving prunes its domains."""

    def __init__(self, statement: Statement) -> None:
        super().__init__()
        self._stated = statement
        self._added: list[tuple[Any, tuple[Hashable, ...]]] = []

    @property
    def statement(self) -> Statement:
        """The variables and the constraints, with all that have been added."""
        stated = self._stated
        added = [each for given in self._added for each in _named(*given, stated)]
        return stated._replace(constraints=[*stated.constraints, *added])

    def addVariable(self, variable: Hashable, domain: Any) -> None:
        """Add a variable and the values that it may take, as to any `Problem`."""
        stated = self._stated
        if variable in stated.domains():
            raise ValueError(f"{quote(variable)} is a variable already")
        values = list(domain)
        if not values:
            raise ValueError(f"the domain of {quote(variable)} is empty")
        self._stated = stated._replace(extra={**stated.extra, variable: values}, is_standard=False)

    def addConstraint(self, constraint: Any, variables: Any = None) -> None:
        """Add a constraint on some variables, or else on all, as to any `Problem`."""
        Problem().addConstraint(constraint, variables)  # which refuses what is no constraint
        several = constraint if isinstance(constraint, list) else [constraint]
        self._added += [(each, tuple(variables or ())) for each in several]
        self._stated = self._stated._replace(is_standard=False)

    def reset(self) -> None:
        """Drop every variable and every constraint."""
        self._added = []
        emptied = self._stated._replace(variables=(), constraints=[], extra={})
        self._stated = emptied._replace(is_standard=False)

    def getSolution(self) -> Solution | None:
        """One solution, or None."""
        problem = self._problem()
        return next(iter(problem), None) if isinstance(problem, list) else problem.getSolution()

    def getSolutions(self) -> list[Solution]:
        """Every solution."""
        problem = self._problem()
        return problem if isinstance(problem, list) else problem.getSolutions()

    def getSolutionIter(self) -> Iterator[Solution]:
        """Every solution, one at a time."""
        problem = self._problem()
        return iter(problem if isinstance(problem, list) else problem.getSolutionIter())

    def _problem(self) -> Any:
        """A new `Problem`; or a list of the solutions, where python-constraint would be wrong."""
        statement = self.statement
        domains = statement.domains()
        if not domains:
            return [{}]  # it finds no solution to a problem with no variables
        if not all(domains.values()):
            return []  # and it refuses an empty domain
        problem = Problem(self.getSolver())
        for variable, values in domains.items():
            problem.addVariable(variable, values)
        for constraint in statement.constraints:
            if constraint.test is not None:
                problem.addConstraint(constraint.test, constraint.cells)
        return problem

    def __repr__(self) -> str:
        return str(self.statement)

    def _repr_html_(self) -> str:
        statement = self.statement
        rows = [
            (quote(name), f"may be {quote(values)}") for name, values in statement.extra.items()
        ]
        rows += [(each.name, str(each)) for each in statement.constraints]
        if len(rows) > MOST_ROWS_SHOWN:
            rows[MOST_ROWS_SHOWN:] = [(f"and {len(rows) - MOST_ROWS_SHOWN:,} more", "")]
        return html(statement.scene()) + html_table(["name", "says"], rows, as_prose=True)


def _named(given: Any, variables: tuple[Any, ...], stated: Statement) -> list[NamedConstraint]:
    """What a reader has added, under its function's name, its class's, or its own text."""
    domains = stated.domains()
    if isinstance(given, str):
        name = given
        known = {variable: Domain(values) for variable, values in domains.items()}
        tests = [(test, tuple(on or ())) for test, on, _ in compile_to_constraints([given], known)]
    else:
        name = getattr(given, "__name__", type(given).__name__)
        tests = [(given if isinstance(given, Constraint) else FunctionConstraint(given), variables)]
    for variable in variables:
        if variable not in domains:
            raise ValueError(f"{name} is on {quote(variable)}, which is no variable of the model")
    says = "an added constraint"
    return [NamedConstraint(printable(name), on or tuple(domains), says, t) for t, on in tests]
