"""The `Problem` that `ordering_model` gives, to which a reader can add."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

from constraint import Problem

from ..display.svg import html
from ..display.words import html_table
from ..errors import quote
from .contents import Given, named, unless_refuted
from .statement import MOST_ROWS_SHOWN, Statement

Solution = dict[Any, Any]


class Model(Problem):  # type: ignore[misc]
    """A `Problem` that is built afresh for each solve, since solving prunes its domains.

    It has a statement for each player who could have started, and the solutions of them all.
    """

    def __init__(self, *statements: Statement) -> None:
        super().__init__()
        self._stated = list(statements)
        self._added: list[Given] = []

    @property
    def statements(self) -> list[Statement]:
        """The variables and the constraints, with all that have been added."""
        return [self._with_additions(stated) for stated in self._stated]

    def addVariable(self, variable: Hashable, domain: Any) -> None:
        """Add a variable and the values that it may take, as to any `Problem`."""
        stated = self._stated[0]
        if variable in stated.domains():
            raise ValueError(f"{quote(variable)} is a variable already")
        values = list(domain)
        if not values:
            raise ValueError(f"the domain of {quote(variable)} is empty")
        self._change(extra={**stated.extra, variable: values})

    def addConstraint(self, constraint: Any, variables: Any = None) -> None:
        """Add a constraint on some variables, or else on all, as to any `Problem`."""
        Problem().addConstraint(constraint, variables)  # which refuses what is no constraint
        several = constraint if isinstance(constraint, list) else [constraint]
        self._added += [(each, tuple(variables or ())) for each in several]
        self._change()

    def reset(self) -> None:
        """Drop every variable and every constraint."""
        self._added = []
        del self._stated[1:]
        self._change(variables=(), constraints=[], extra={})

    def getSolution(self) -> Solution | None:
        """One solution, or None."""
        found = (each for each in self._solved("getSolution") if each is not None)
        return next(found, None)

    def getSolutions(self) -> list[Solution]:
        """Every solution."""
        return list(chain.from_iterable(self._solved("getSolutions")))

    def getSolutionIter(self) -> Iterator[Solution]:
        """Every solution, one at a time."""
        return chain.from_iterable(list(self._solved("getSolutionIter")))

    def _solved(self, method: str) -> Iterator[Any]:
        """What that method of `Problem` gives, for each statement that could have a solution."""
        for statement in self.statements:
            domains = statement.domains()
            if not domains:  # python-constraint finds no solution to a problem with no variables
                yield {} if method == "getSolution" else [{}]
                return
            if not all(domains.values()):  # and it refuses an empty domain
                continue
            problem = Problem(self.getSolver())
            for variable, values in domains.items():
                problem.addVariable(variable, values)
            for constraint in statement.constraints:
                if constraint.test is not None:
                    problem.addConstraint(constraint.test, constraint.cells)
            with unless_refuted(problem):
                yield getattr(problem, method)()

    def _change(self, **fields: Any) -> None:
        self._stated = [each._replace(is_standard=False, **fields) for each in self._stated]

    def _with_additions(self, stated: Statement) -> Statement:
        constraints = list(stated.constraints)
        for given in self._added:
            constraints += named(given, stated.domains(), "an added constraint")
        return stated._replace(constraints=constraints)

    def __repr__(self) -> str:
        return "\nor ".join(map(str, self.statements))

    def _repr_html_(self) -> str:
        return "<p>or</p>".join(map(_as_html, self.statements))


def _as_html(statement: Statement) -> str:
    rows = [(quote(name), f"may be {quote(values)}") for name, values in statement.extra.items()]
    rows += [(each.name, str(each)) for each in statement.constraints]
    if len(rows) > MOST_ROWS_SHOWN:
        rows[MOST_ROWS_SHOWN:] = [(f"and {len(rows) - MOST_ROWS_SHOWN:,} more", "")]
    return html(statement.scene()) + html_table(["name", "says"], rows, as_prose=True)
