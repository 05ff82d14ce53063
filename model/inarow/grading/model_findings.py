"""The report on a student's model: each kind of fault, or else how many legal orders it keeps."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from html import escape
from textwrap import indent
from typing import cast

from ..board import MOST_CELLS_LISTED, Board
from ..display.scene import Scene
from ..display.svg import html
from ..display.text import text
from ..display.words import counted, printable
from ..explain.pictures import scene
from ..game import WORK_LIMIT
from ..search.orders import Orders
from .findings import Comparison, Disagreement, call_text
from .models import NO_SOLUTION, ModelFault, marks_on, most_solutions

MOST_MARKS = MOST_CELLS_LISTED  # on a fuller board, python-constraint can stall on a right model


@dataclass(frozen=True, repr=False)
class ModelComparison(Comparison):
    """A `Comparison` of a model. `_solutions` counts those checked on each board it agrees on."""

    _solutions: Mapping[Board, int] = field(default_factory=dict)

    def patterns(self) -> list[str]:
        """Each kind of fault and the number of boards that show it, the commonest first."""
        groups = sorted(self._groups(), key=len, reverse=True)
        return list(map(_heading, groups))

    def __str__(self) -> str:
        if not self.disagreements:
            return self._finding()
        parts = [self._head()]
        for group in self._groups():
            details = [f"smallest: {self._told(group[0])}"]
            details += [text(each, numbered=True) for each in self._scenes(group[0])]
            parts += [_heading(group), indent("\n".join(details), "  ")]
        return "\n".join(parts)

    def _repr_html_(self) -> str:
        if not self.disagreements:
            return super()._repr_html_()
        parts = [f"<p>{self._head()}</p>"]
        for group in self._groups():
            code = f"<code style='white-space:pre-wrap'>{escape(self._told(group[0]))}</code>"
            parts.append(f"<p><b>{escape(_heading(group))}</b>; the smallest is:</p><p>{code}</p>")
            parts += map(html, self._scenes(group[0]))
        return "".join(parts)

    def _finding(self) -> str:
        if self.disagreements:
            smallest = self.disagreements[0]
            return f"{smallest.got.kind}: {self._told(smallest)}"  # type: ignore[attr-defined]
        if not self:
            return super()._finding()
        return f"{super()._finding()}{self._scope()}; {self.orders_kept()}"

    def orders_kept(self) -> str:
        """How many of the legal orders the model has, on the boards where all were listed."""
        limit = most_solutions(self.game)
        listed = {board: found for board, found in self._solutions.items() if found != limit}
        kept = sum(listed.values())
        reached = (board for board, found in listed.items() if found > 0)
        legal = sum(Orders(board, self.game, WORK_LIMIT).count() for board in reached)
        share = "all" if kept == legal else f"{kept:,} of the"
        words = f"it keeps {share} {counted(legal, 'legal order')}"
        stopped = len(self._solutions) - len(listed)
        if stopped == 0:
            return words
        first_only = f"on {stopped:,} of them, only the first {limit} solutions were checked"
        return f"{first_only}; on the others {words}"

    def _head(self) -> str:
        return f"{super()._head()}{self._scope()}"

    def _scope(self) -> str:
        return f" of up to {MOST_MARKS} marks" if self.game.area > MOST_MARKS else ""

    def _groups(self) -> list[list[Disagreement]]:
        """The disagreements of each kind, with fewest marks first."""
        groups = defaultdict[str, list[Disagreement]](list)
        for each in self.disagreements:
            groups[cast(ModelFault, each.got).kind].append(each)
        return list(groups.values())

    def _told(self, wrong: Disagreement) -> str:
        """A call that can be pasted, and what comes of it."""
        call = call_text(self._name or "model", wrong.board)
        account = (
            wrong.got.account if isinstance(wrong.got, ModelFault) else f" ends in {wrong.got}"
        )
        caveat = self._caveat() if wrong is self.disagreements[0] else ""
        return printable(f"{call}{account}{caveat}")

    def _scenes(self, wrong: Disagreement) -> list[Scene]:
        """The game in question with its moves numbered, if there is one."""
        fault = wrong.got
        if not isinstance(fault, ModelFault) or not fault.plies:
            return []
        caption = "a legal game that the model lacks" if fault.kind == NO_SOLUTION else fault.kind
        drawn = scene(wrong.board, self.game, [caption], fault.blamed)
        return [replace(drawn, numbers=dict(zip(marks_on(wrong.board), fault.plies, strict=True)))]


def _heading(group: list[Disagreement]) -> str:
    return f"{cast(ModelFault, group[0].got).kind}, on {counted(len(group), 'board')}"
