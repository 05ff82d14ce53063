"""The verdicts on an array of boards, and the totals that they print as."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..display.words import counted, html_table, totals
from ..formats.arrays import Flags
from ..game import Status
from .judging import STATUSES, Codes


@dataclass
class Totals:
    """How many boards have each status, and break each rule, in a space that does not grow."""

    statuses: Counter[str] = field(default_factory=Counter)
    broken: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    results: Counter[str] = field(default_factory=Counter)  # what an audit of the labels found

    def add(self, codes: Codes, broken: Mapping[str, Flags]) -> None:
        counts = np.bincount(codes.ravel(), minlength=len(STATUSES)).tolist()
        self.statuses.update(dict(zip(STATUSES, counts, strict=True)))
        self.broken.update({name: int(mask.sum()) for name, mask in broken.items()})

    def rows(self) -> list[tuple[str, int]]:
        rows = [(status.value, self.statuses[status]) for status in Status]
        rows += [(f"  {rule}", count) for rule, count in (+self.broken).most_common()]
        return [*rows, *self.results.items()]

    def __str__(self) -> str:
        errors = f", and {counted(self.errors, 'row')} with an error" if self.errors else ""
        return totals(f"{counted(self.statuses.total(), 'board')} checked{errors}", self.rows())


@dataclass(frozen=True, repr=False, eq=False)
class Verdicts:
    """Arrays with an entry for each board. `broken` has one for each rule, and for `move_order`."""

    valid: Flags
    broken: dict[str, Flags]
    _codes: Codes
    wrong_result: Flags
    unreadable: Flags  # such a row is not valid, and breaks no rule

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
        rows = ((name.replace("  ", "breaks "), f"{n:,}") for name, n in self._totals().rows())
        unread = [("unreadable", f"{self.unreadable.sum():,}")] if self.unreadable.any() else []
        return html_table(["status", "boards"], [*rows, *unread])

    def _totals(self) -> Totals:
        found = Totals(errors=int(self.unreadable.sum()))
        found.add(self._codes[~self.unreadable], self.broken)
        found.results += Counter({"wrong results": int(self.wrong_result.sum())})
        return found
