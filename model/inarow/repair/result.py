"""A repair, as a value that prints and draws itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..board import Board, Cell
from ..display.scene import Scene
from ..display.svg import html, svg
from ..display.words import cell_key, counted, listed
from ..errors import WorkLimitError
from ..explain.pictures import scene
from ..game import Game


class Change(NamedTuple):
    cell: Cell
    before: str
    after: str

    def __str__(self) -> str:
        before, after = (mark.replace(".", "empty") for mark in (self.before, self.after))
        return f"{self.cell} from {before} to {after}"


@dataclass(frozen=True, repr=False)
class Repair:
    """A valid `board`, and its `cost` from the board that was `seen`."""

    board: Board
    cost: float
    seen: Board
    game: Game
    _count_ties: Callable[[], int] = field(compare=False)

    @property
    def changes(self) -> tuple[Change, ...]:
        """Each cell that differs from what was seen, row by row."""
        pairs = enumerate(zip(self.seen.cells, self.board.cells, strict=True))
        return tuple(Change(divmod(i, self.game.cols), a, b) for i, (a, b) in pairs if a != b)

    @cached_property
    def ties(self) -> int:
        """How many valid boards cost this much, this one included. It may meet the work limit."""
        return self._count_ties()

    def __repr__(self) -> str:
        return f"<Repair {self.board!r} at cost {self.cost:g}>"

    def __str__(self) -> str:
        changes = self.changes
        key = cell_key(self.game.gravity)
        edits = f"{key}: {listed(changes, len(changes))}" if changes else ""
        return f"{counted(len(changes), 'change')}{edits}; {self._rivals()}"

    def _rivals(self) -> str:
        try:
            others = self.ties - 1
        except WorkLimitError:
            return "counting the boards that tie with it is past the work limit"
        if not others:
            return "no other board ties with it"
        return f"{counted(others, 'other board')} {'ties' if others == 1 else 'tie'} with it"

    def _repr_svg_(self) -> str:
        return svg(*pictures(self))

    def _repr_html_(self) -> str:
        return html(*pictures(self))


def pictures(repair: Repair) -> list[Scene]:
    """The board before and after, with the changes framed."""
    changed = [change.cell for change in repair.changes]
    return [
        scene(repair.seen, repair.game, ["as seen"], changed),
        scene(repair.board, repair.game, [str(repair)], changed),
    ]
