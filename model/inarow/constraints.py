"""Named constraints on the plies of a board's marks, and the `Problem` that a list of them makes.

`ordering` states the constraints. This file only hands them to python-constraint, and shows them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from constraint import AllDifferentConstraint, Constraint, Problem, SomeInSetConstraint

from .board import Board, Cell, board_name
from .display.plies import plies_scene, spelled_plies
from .display.scene import Scene
from .display.svg import html
from .display.words import counted, html_table, listed, printable
from .game import Game, Player

Domains = dict[Cell, list[int]]
"""The plies that each mark may have."""

_MOST_ROWS_SHOWN = 60  # of variables, and of constraints
_MOST_CELLS_SHOWN = 12


class NamedConstraint(NamedTuple):
    """One thing that play requires of the plies of some cells. It prints as a sentence."""

    name: str
    cells: tuple[Cell, ...]
    says: str
    test: Constraint | None = None  # for the solver to make as it goes; or else
    domain: range | None = None  # the only plies that these cells may have

    def __str__(self) -> str:
        cells = listed(self.cells, len(self.cells), _MOST_CELLS_SHOWN)
        return f"{self.says}: {cells}"

    def __repr__(self) -> str:
        return f"<{self.name}: {self}>"


class Statement(NamedTuple):
    """The variables of a board, the plies that they range over, and the constraints on them."""

    board: Board
    game: Game
    first: Player
    variables: tuple[Cell, ...]
    plies: range
    constraints: list[NamedConstraint]

    def domains(self) -> Mapping[Cell, Sequence[int]]:
        """What each variable may be, before any search."""
        domains: dict[Cell, Sequence[int]] = dict.fromkeys(self.variables, self.plies)
        for _, cells, _, _, allowed in self.constraints:
            if allowed is None:
                continue
            for cell in cells:
                is_whole = domains[cell] is self.plies
                domains[cell] = allowed if is_whole else [p for p in domains[cell] if p in allowed]
        return domains

    def problem(self, empty: Problem | None = None) -> Problem | None:
        """The problem; or None if a domain is empty, which python-constraint refuses."""
        problem = Problem() if empty is None else empty
        for cell, plies in self.domains().items():
            if not plies:
                return None
            problem.addVariable(cell, plies)
        for constraint in self.constraints:
            if constraint.test is not None:
                problem.addConstraint(constraint.test, constraint.cells)
        return problem

    def scene(self) -> Scene:
        """The board, with each mark's plies in its cell."""
        caption = f"the plies that each mark may have, with {self.first} first"
        return plies_scene(list(self.board), self.game.gravity, self.domains(), [caption])

    def __str__(self) -> str:
        variables = [
            f"{self.board[cell]} at {cell}: {spelled_plies(plies) or 'none'}"
            for cell, plies in self.domains().items()
        ]
        constraints = [f"{each.name}: {each}" for each in self.constraints]
        return "\n".join(
            [
                f"the model of {board_name(self.board)}, with {self.first} first",
                *_section("variable", ", each with the plies that it may have", variables),
                *_section("constraint", "", constraints),
            ]
        )


class Model(Problem):  # type: ignore[misc]
    """A `Problem` that shows itself as it was stated, since solving prunes its own domains."""

    def __init__(self, statement: Statement) -> None:
        super().__init__()
        self._stated: Statement | None = None
        statement.problem(self)
        self._stated = statement

    def addConstraint(self, constraint: Any, variables: Any = None) -> None:
        """Add a constraint, as to any `Problem`. It is shown with the others."""
        super().addConstraint(constraint, variables)
        stated = self._stated
        if stated is not None:
            says = printable(getattr(constraint, "__name__", type(constraint).__name__))
            added = NamedConstraint("added", tuple(variables or stated.variables), says)
            self._stated = stated._replace(constraints=[*stated.constraints, added])

    def __repr__(self) -> str:
        return str(self._stated)

    def _repr_html_(self) -> str:
        assert self._stated is not None
        constraints = self._stated.constraints
        rows = [(each.name, str(each)) for each in constraints[:_MOST_ROWS_SHOWN]]
        if len(constraints) > len(rows):
            rows.append((f"and {len(constraints) - len(rows):,} more", ""))
        table = html_table(["constraint", "says"], rows, as_prose=True)
        return html(self._stated.scene()) + table


# Each of these can refute a problem before the search starts, by emptying a domain.


class OneEach(AllDifferentConstraint):  # type: ignore[misc]
    """All differ. It sees when marks outnumber their plies, for which a search tries all orders."""

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        alike = [tuple(domains[cell]) for cell in cells]
        for plies, sharers in Counter(alike).items():
            if sharers > len(plies):
                domains[cells[alike.index(plies)]].clear()


class OneTakes(SomeInSetConstraint):  # type: ignore[misc]
    """Some cell takes this ply."""

    def __init__(self, ply: int) -> None:
        super().__init__([ply])
        self.ply = ply

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        if not any(self.ply in domains[cell] for cell in cells):
            domains[cells[0]].clear()


class NoneTakes(Constraint):  # type: ignore[misc]
    """No ply will do."""

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        domains[cells[0]].clear()


def _section(noun: str, remark: str, rows: list[str]) -> list[str]:
    shown = [f"  {row}" for row in rows[:_MOST_ROWS_SHOWN]]
    if len(rows) > len(shown):
        shown.append(f"  and {len(rows) - len(shown):,} more")
    return [f"{counted(len(rows), noun)}{remark if rows else ''}", *shown]
