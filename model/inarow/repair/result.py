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
    """One cell of a repair, with the mark that was seen there and the mark that it should have."""

    cell: Cell
    before: str
    after: str

    def __str__(self) -> str:
        before = self.before.replace(".", "empty")
        after = self.after.replace(".", "empty")
        return f"{self.cell} from {before} to {after}"


@dataclass(frozen=True, repr=False)
class Repair:
    """A valid board in place of one that was seen. Print it for the changes; a notebook draws it.

    Attributes:
        board: The valid board.
        cost: How many cells changed; or from `most_likely`, the negative log-likelihood.
        seen: The board as it was seen.
        game: The game that both are boards of.

    >>> from inarow import nearest
    >>> repair = nearest("XX./.../...")
    >>> repair.board, repair.cost, repair.changes[0].cell
    (<Board .X./.../...>, 1, (0, 0))
    """

    board: Board
    cost: float
    seen: Board
    game: Game
    _count_ties: Callable[[], int] = field(compare=False)

    @property
    def changes(self) -> tuple[Change, ...]:
        """Each cell that differs from what was seen, row by row."""
        pairs = zip(self.seen.cells, self.board.cells, strict=True)
        return tuple(
            Change(divmod(index, self.game.cols), before, after)
            for index, (before, after) in enumerate(pairs)
            if before != after
        )

    @cached_property
    def ties(self) -> int:
        """How many valid boards cost this much, this one included. It may meet the work limit."""
        return self._count_ties()

    def __repr__(self) -> str:
        return f"<Repair {self.board!r} at cost {self.cost:g}>"

    def __str__(self) -> str:
        return f"{described(self)}; {self._rivals()}"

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


def described(repair: Repair) -> str:
    """The changes in words, without the count of ties, which can take much longer to find."""
    changes = repair.changes
    number = counted(len(changes), "change")
    if not changes:
        return number
    return f"{number}{cell_key(repair.game.gravity)}: {listed(changes, len(changes))}"


def pictures(repair: Repair) -> list[Scene]:
    """The board before and after, with the changes framed."""
    changed = [change.cell for change in repair.changes]
    return [
        scene(repair.seen, repair.game, ["as seen"], changed),
        scene(repair.board, repair.game, [str(repair)], changed),
    ]
