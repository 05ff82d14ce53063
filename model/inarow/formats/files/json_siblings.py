"""Decides which members of a JSON list or object are faulty records, beside the good ones.

In a list, all are. In an object, a member may be something else, as `meta` is here:

    {"meta": {"version": 1}, "g1": {"board": "X........"}, "g2": {"bord": "XO......."}}
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...errors import BoardError
from .json_events import Event
from .subjects import Record

_MOST_HELD = 1_000_000  # more members than this before any record are numbers of some other kind


class Sibling(NamedTuple):
    """A member in which no record was found."""

    name: str | None  # None in a list
    start: Event
    has_mistyped_key: bool


class Siblings:
    """The members of one list or object, as they go by. `no_key` makes an object's error."""

    def __init__(self, no_key: Callable[[], BoardError]) -> None:
        self._no_key = no_key
        self._records = 0
        self._first_records_name: str | None = None
        self._undecided: list[Sibling] = []

    def add_record(self, name: str | None) -> list[Record]:
        """Note a member that holds records, and give the earlier ones that are now seen to."""
        self._records += 1
        if self._records == 1:
            self._first_records_name = name
        if self._records > 2:  # further records show nothing new
            return []
        earlier = self._undecided
        self._undecided = []
        return [record for sibling in earlier for record in self.add_other(sibling)]

    def add_other(self, sibling: Sibling) -> list[Record]:
        """Note a member that holds no record, and give it as one if it is in the place of one."""
        start = sibling.start
        if not self._is_a_faulty_record(sibling):
            if len(self._undecided) < _MOST_HELD:
                self._undecided.append(sibling)
            return []
        is_plain_value = not start.kind.startswith("start")
        return [(start.line, start.value if is_plain_value else self._no_key())]

    def lines_passed_over(self) -> list[int]:
        """Where the members start that might have been records, and were taken for none."""
        if self._records == 0:
            return []
        # Beside a single record, plain values and lists are just its details.
        kinds = ("start_map", "null")
        others = (each.start for each in self._undecided)
        return [start.line for start in others if self._records > 1 or start.kind in kinds]

    def _is_a_faulty_record(self, sibling: Sibling) -> bool:
        if self._records == 0:
            return False
        if sibling.name is None or sibling.has_mistyped_key:
            return True
        is_named_alike = _stem(sibling.name) == _stem(self._first_records_name or "")
        return is_named_alike or (self._records > 1 and sibling.start.kind == "null")


def _stem(name: str) -> str:
    return re.sub(r"\d+", "#", name)
