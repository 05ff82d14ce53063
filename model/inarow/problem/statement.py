"""A model as it is stated: its variables, and its constraints, each with a name and a sentence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from constraint import Constraint

from ..board import Board, Cell, board_name
from ..display.plies import plies_scene, spelled_plies
from ..display.scene import Scene
from ..display.words import counted, listed, printable
from ..errors import quote
from ..game import Game, Player, as_int

Domains = dict[Cell, list[int]]
"""The plies that each mark may have."""

MOST_ROWS_SHOWN = 60  # of variables, and of constraints
_MOST_CELLS_SHOWN = 12


class NamedConstraint(NamedTuple):
    """One thing that play requires of the plies of some cells. It prints as a sentence."""

    name: str
    cells: tuple[Cell, ...]
    says: str
    test: Constraint | None = None  # for the solver to make as it goes; or else
    domain: Sequence[int] | None = None  # the only plies that these cells may have

    @property
    def allows_nothing(self) -> bool:
        """Whether it is a domain with no ply in it."""
        return self.domain is not None and len(self.domain) == 0

    def __str__(self) -> str:
        cells = listed(self.cells, len(self.cells), _MOST_CELLS_SHOWN)
        return printable(f"{self.says}: {cells}")

    def __repr__(self) -> str:
        return f"<{self.name}: {self}>"


class Statement(NamedTuple):
    """The variables of a board, the plies that they range over, and the constraints on them."""

    board: Board
    game: Game
    first: Player
    variables: tuple[Cell, ...]
    plies: Sequence[int]
    constraints: list[NamedConstraint]
    start: Board | None = None  # whose marks have taken the first plies
    extra: Mapping[Any, Sequence[Any]] = {}  # the variables that a reader has added
    is_standard: bool = True  # whether it is just as `ordering` states it

    def domains(self) -> Mapping[Cell, Sequence[int]]:
        """What each variable may be, before any search."""
        domains: dict[Cell, Sequence[int]] = dict.fromkeys(self.variables, self.plies)
        for _, cells, _, _, allowed in self.constraints:
            if allowed is None:
                continue
            for cell in cells:
                is_whole = domains[cell] is self.plies
                domains[cell] = allowed if is_whole else [p for p in domains[cell] if p in allowed]
        return domains | dict(self.extra)

    def is_a_mark(self, variable: object) -> bool:
        """Whether a variable is the (row, col) of a mark, as an added one need not be."""
        match isinstance(variable, tuple) and tuple(map(as_int, variable)):
            case (int(row), int(col)) if 0 <= row < self.board.rows and 0 <= col < self.board.cols:
                return self.board[row, col] != "."
        return False

    def label(self, variable: Any) -> str:
        """As in "X at (0, 2)"."""
        if self.is_a_mark(variable):
            return f"{self.board[variable]} at {variable}"
        return printable(quote(variable))

    def of_marks(self, by_variable: Mapping[Any, Any]) -> dict[Cell, Any]:
        """Those of the entries that can be drawn on the board."""
        return {cell: value for cell, value in by_variable.items() if self.is_a_mark(cell)}

    def scene(self) -> Scene:
        """The board, with each mark's plies in its cell."""
        domains = self.of_marks(self.domains())
        caption = f"the plies that each mark may have, with {self.first} first"
        return plies_scene(list(self.board), self.game.gravity, domains, [caption])

    def __str__(self) -> str:
        variables = [
            f"{self.label(variable)}: {spelled_plies(values) or 'none'}"
            for variable, values in self.domains().items()
        ]
        constraints = [f"{each.name}: {each}" for each in self.constraints]
        return "\n".join(
            [
                f"the model of {board_name(self.board)}, with {self.first} first",
                *_section("variable", ", each with the plies that it may have", variables),
                *_section("constraint", "", constraints),
            ]
        )


def _section(noun: str, remark: str, rows: list[str]) -> list[str]:
    shown = [f"  {row}" for row in rows[:MOST_ROWS_SHOWN]]
    if len(rows) > len(shown):
        shown.append(f"  and {len(rows) - len(shown):,} more")
    return [f"{counted(len(rows), noun)}{remark if rows else ''}", *shown]
