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
    value: object  # as much of it as one record could take
    has_mistyped_key: bool


class Siblings:
    """The members of one list or object, as they go by. `no_key` makes an object's error.

    An object under a key such as `boards` is `keyed_by_id`, and a member needs no key of its own.
    """

    def __init__(
        self,
        no_key: Callable[[], BoardError],
        is_a_record: Callable[[object], bool],
        is_keyed_by_id: bool,
    ) -> None:
        self._no_key = no_key
        self._is_a_record = is_a_record
        self._is_keyed_by_id = is_keyed_by_id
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
        if self._is_keyed_by_id and self._is_a_record(sibling.value):
            return [*self.add_record(sibling.name), (start.line, sibling.value)]
        if not self._is_a_faulty_record(sibling):
            if len(self._undecided) < _MOST_HELD:
                self._undecided.append(sibling)
            return []
        is_a_list_of_unknowns = start.kind == "start_array" and not self._is_keyed_by_id
        lacks_the_key = start.kind == "start_map" or is_a_list_of_unknowns
        return [(start.line, self._no_key() if lacks_the_key else sibling.value)]

    def passed_over(self) -> list[Sibling]:
        """The members that might have been records, and were taken for none."""
        if self._records == 0:
            return []
        if self._records > 1:
            return self._undecided
        # Beside a single record, plain values and lists are just its details, unless they read.
        kinds = ("start_map", "null")
        return [
            each
            for each in self._undecided
            if each.start.kind in kinds or self._is_a_record(each.value)
        ]

    def _is_a_faulty_record(self, sibling: Sibling) -> bool:
        if self._records == 0:
            return False
        if sibling.name is None or self._is_keyed_by_id or sibling.has_mistyped_key:
            return True
        is_named_alike = _stem(sibling.name) == _stem(self._first_records_name or "")
        return is_named_alike or (self._records > 1 and sibling.start.kind == "null")


def _stem(name: str) -> str:
    return re.sub(r"\d+", "#", name)
