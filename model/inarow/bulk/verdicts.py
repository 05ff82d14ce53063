"""The verdicts on an array of boards, and the totals that they print as."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..display.words import html_table
from ..formats.arrays import Flags
from .judging import STATUSES, Codes
from .totals import Totals


@dataclass(frozen=True, repr=False, eq=False)
class Verdicts:
    """What `check_many` finds, as arrays with an entry for each board. It prints as totals.

    It is true if every board is valid.

    Attributes:
        valid: Whether each board is valid.
        broken: For each rule's name, and "move_order", whether each board breaks it.
        wrong_result: With `result=`, `valid=` or `to_move=`, whether any such label is wrong.
        unreadable: With `errors="mark"`, the rows that are no board. They break no rule.
        wrong_labels: Under "result", "valid" or "to_move", whether that label is wrong.

    >>> from inarow import check_many
    >>> found = check_many(["XO./.../...", "no board"], errors="mark")
    >>> found.valid.tolist(), found.status.tolist()
    ([True, False], ['pending', 'unreadable'])
    """

    valid: Flags
    broken: dict[str, Flags]
    _codes: Codes
    wrong_result: Flags
    unreadable: Flags
    wrong_labels: dict[str, Flags]
    _blank_labels: dict[str, Flags]

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """Each board's `Status`, as text, or else "unreadable"."""
        names = np.array([status.value for status in STATUSES])
        return np.where(self.unreadable, "unreadable", names[self._codes])

    def __bool__(self) -> bool:
        return bool(self.valid.all())

    def __repr__(self) -> str:
        return str(self._totals())

    def _repr_html_(self) -> str:
        found = self._totals()
        rows = found.rows(before_a_rule="breaks ")
        if found.errors > 0:
            rows.append(("unreadable", found.errors))
        return html_table(["status", "boards"], [(name, f"{count:,}") for name, count in rows])

    def _totals(self) -> Totals:
        found = Totals(errors=int(self.unreadable.sum()))
        counts = np.bincount(self._codes[~self.unreadable], minlength=len(STATUSES))
        found.statuses.update(dict(zip(STATUSES, counts.tolist(), strict=True)))
        found.broken.update({name: int(mask.sum()) for name, mask in self.broken.items()})
        if self.wrong_result.any():
            found.results["wrong results"] = int(self.wrong_result.sum())
        found.wrong_labels = {name: int(mask.sum()) for name, mask in self.wrong_labels.items()}
        found.blank_labels = {name: int(mask.sum()) for name, mask in self._blank_labels.items()}
        return found
