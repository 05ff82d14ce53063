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
        """Count some more boards, from their statuses and the rules that they break."""
        counts = np.bincount(codes.ravel(), minlength=len(STATUSES)).tolist()
        self.statuses.update(dict(zip(STATUSES, counts, strict=True)))
        self.broken.update({name: int(mask.sum()) for name, mask in broken.items()})

    def rows(self, before_a_rule: str = "  ") -> list[tuple[str, int]]:
        """Each status, then each rule that is broken after `before_a_rule`, then the audit."""
        rows = [(status.value, self.statuses[status]) for status in Status]
        rows += [(before_a_rule + rule, count) for rule, count in self.rules_broken().most_common()]
        return [*rows, *self.results.items()]

    def rules_broken(self) -> Counter[str]:
        """The count for each rule that any board breaks."""
        return Counter({rule: count for rule, count in self.broken.items() if count > 0})

    def __str__(self) -> str:
        errors = f", and {counted(self.errors, 'row')} with an error" if self.errors else ""
        return totals(f"{counted(self.statuses.total(), 'board')} checked{errors}", self.rows())


@dataclass(frozen=True, repr=False, eq=False)
class Verdicts:
    """What `check_many` finds, as arrays with an entry for each board. It prints as totals.

    It is true if every board is valid.

    Attributes:
        valid: Whether each board is valid.
        broken: For each rule's name, and "move_order", whether each board breaks it.
        wrong_result: With `result=`, whether each board does not stand as recorded.
        unreadable: With `errors="mark"`, the rows that are no board. They break no rule.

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
        found.add(self._codes[~self.unreadable], self.broken)
        if self.wrong_result.any():
            found.results["wrong results"] = int(self.wrong_result.sum())
        return found
