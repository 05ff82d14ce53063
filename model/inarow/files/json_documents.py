"""Finds the data in a JSON document, at any depth, without holding the whole of it in memory."""

import re
from collections import deque
from collections.abc import Collection, Generator, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ..errors import BoardError, quote
from ..formats.cells import token
from .json_events import OPENINGS, BrokenDocumentError, Event, members, value_at
from .reading import Request
from .subjects import Expected, Subject

_MOST_WAITING = 1000  # records, for a field that their enclosing object gives after them
_MOST_HELD = 1_000_000  # more members than this before any record are numbers of some other kind
_MOST_EXTRA_PARTS = 100_000  # of a game that runs on past its end

Found = tuple[int, Mapping[str, object] | BoardError]
"""A record's line and its fields, which include those of the objects round it."""

_Scope = tuple[dict[str, object], ...]  # the fields of each enclosing object, outermost first
_Pending = tuple[int, _Scope | BoardError]
_Search = Generator[_Pending, None, bool]  # gives records, and returns whether there were any


class Wanted(NamedTuple):
    """The keys that are looked for. The data is under `key`, or else is spread over `parts`."""

    key: str
    parts: Collection[str]
    plural_key: str | None
    kept: Collection[str]  # of the other fields

    def lacking(self) -> BoardError:
        """The error for a record that has none of the data."""
        return BoardError(f"the object has no {quote(self.key)} key")


class Document:
    """Walks the lists and objects that some events describe, and builds only the data."""

    def __init__(
        self, events: Iterator[Event], wanted: Wanted, subject: Subject, request: Request
    ) -> None:
        self._to_repeat = deque[Event]()
        self._events = self._with_repeats(events)
        self._wanted = wanted
        self._subject = subject
        self._request = request
        self._lists_entered = 0

    def records(self, expected: Expected) -> Iterator[Found]:
        """Every record, and then an error if the document breaks off."""
        self._lists_entered = int(expected is Expected.ONE)  # JSON Lines are as good as a list
        waiting = deque[_Pending]()
        try:
            for start in self._events:
                for record in self._record_at(start, expected, ()):
                    waiting.append(record)
                    if len(waiting) > _MOST_WAITING:
                        yield _merged(waiting.popleft())
        except BrokenDocumentError as error:
            waiting.append((error.line, BoardError(str(error))))
        yield from map(_merged, waiting)

    def _with_repeats(self, events: Iterator[Event]) -> Iterator[Event]:
        """The events, with any that have been looked at ahead given again."""
        to_repeat = self._to_repeat
        for event in events:
            yield event
            while to_repeat:
                yield to_repeat.popleft()

    def _record_at(self, start: Event, expected: Expected, scope: _Scope) -> Iterator[_Pending]:
        """A value in a record's place. If it is an object, it must have the data within it."""
        if start.kind != "start_map":
            yield from self._data_at(start, expected, scope)
        elif not (yield from self._search_object(start, scope)):
            yield start.line, self._wanted.lacking()

    def _data_at(self, start: Event, expected: Expected, scope: _Scope) -> Iterator[_Pending]:
        """A value that should be one board or game, or a list or an object of them."""
        if start.kind not in OPENINGS:
            yield start.line, (*scope, {self._wanted.key: start.value})
            return
        seen: list[Event] = []
        remembered = _remembering(self._events, seen)
        early = self._early_members(remembered, expected)
        is_empty = expected is Expected.SEVERAL and not early
        if is_empty or self._wanted.parts or self._subject.are_several(early, expected):
            self._to_repeat.extendleft(reversed(seen))
            self._lists_entered += 1
            for _, member in members(self._events):
                if start.kind == "start_map" and member.kind == "number":  # as in {"won": 2}
                    yield member.line, self._wanted.lacking()
                else:
                    yield from self._record_at(member, Expected.ONE, scope)
            self._lists_entered -= 1
        elif start.kind == "start_map":
            self._to_repeat.extendleft(reversed(seen))
            yield start.line, (*scope, {self._wanted.key: value_at(start, self._events)})
        else:
            is_whole = len(early) <= self._subject.most_parts
            yield start.line, self._one_list(early, is_whole, scope)

    def _early_members(self, events: Iterator[Event], expected: Expected) -> list[object]:
        """Enough members of the list just opened to tell one board or game from several."""
        early: list[object] = []
        for _, member in islice(members(events), self._subject.most_parts + 1):
            if member.kind == "start_map" and expected is not Expected.ONE:
                return [*early, {}]  # a record, which may be too large to build
            early.append(value_at(member, events))
            is_first_of_unknown = len(early) == 1 and expected is not Expected.ONE
            if is_first_of_unknown and self._subject.are_several(early, Expected.ONE):
                break
        return early

    def _one_list(self, early: list[object], is_whole: bool, scope: _Scope) -> _Scope | BoardError:
        if not is_whole:
            rest = (value_at(member, self._events) for _, member in members(self._events))
            early += islice(rest, _MOST_EXTRA_PARTS)
            if sum(1 for _ in rest) > 0:
                return BoardError("the list is far too long")
        return (*scope, {self._wanted.key: early})

    def _search(self, start: Event, scope: _Scope) -> _Search:
        if start.kind == "start_map":
            return (yield from self._search_object(start, scope))
        if start.kind == "start_array":
            return (yield from self._search_list(scope))
        return False

    def _search_list(self, scope: _Scope) -> _Search:
        """In a list that has any record, each member is one."""
        self._lists_entered += 1
        has_data = False
        without_data: list[_Pending] = []
        for _, member in members(self._events):
            is_record = yield from _after(without_data, self._search(member, scope))
            has_data |= is_record
            if not is_record and len(without_data) < _MOST_HELD:
                as_data = (*scope, {self._wanted.key: member.value})
                is_plain = member.kind not in OPENINGS
                without_data.append((member.line, as_data if is_plain else self._wanted.lacking()))
        if has_data:
            yield from without_data
        self._lists_entered -= 1
        return has_data

    def _search_object(self, start: Event, outer: _Scope) -> _Search:
        wanted = self._wanted
        fields: dict[str, object] = {}
        scope = (*outer, fields)
        has_data = False
        stems_with_data = set[str]()
        without_data: list[tuple[str, Event]] = []
        for name, member in members(self._events):
            key = token(name)
            if key in wanted.parts:
                fields[key] = value_at(member, self._events)
            elif key == wanted.key:
                has_data = True
                yield from self._data_at(member, Expected.ONE, scope)
            elif key == wanted.plural_key and member.kind in OPENINGS:
                has_data = True
                yield from self._data_at(member, Expected.SEVERAL, scope)
            elif (yield from self._search(member, scope)):
                stems_with_data.add(_stem(key) if len(stems_with_data) < _MOST_WAITING else "")
            else:
                if key in wanted.kept:
                    fields[key] = member.value
                if member.kind in ("start_map", "null") and len(without_data) < _MOST_HELD:
                    without_data.append((name, member))
        if not fields.keys().isdisjoint(wanted.parts):
            has_data = True
            yield start.line, scope
        if stems_with_data and not has_data:
            yield from self._beside_records(without_data, stems_with_data)
        return has_data or bool(stems_with_data)

    def _beside_records(
        self, without_data: list[tuple[str, Event]], stems: set[str]
    ) -> Iterator[_Pending]:
        """Beside the record `g1`, `g2` is a faulty one, and `meta` is named as passed over."""
        for name, member in without_data:
            if _stem(token(name)) in stems:
                yield member.line, self._wanted.lacking()
            elif self._lists_entered == 0:
                self._request.on_header(member.line)
                noun = self._subject.noun
                self._request.warn(f"passed over the key {quote(name)}, with no {noun}")


def _after(earlier: list[_Pending], search: _Search) -> _Search:
    """What a search finds. If it finds anything, the earlier records are given first."""
    first = next(search, None)
    if first is None:
        return False
    yield from earlier
    earlier.clear()
    yield first
    yield from search
    return True


def _remembering(events: Iterator[Event], seen: list[Event]) -> Iterator[Event]:
    for event in events:
        seen.append(event)
        yield event


def _merged(record: _Pending) -> Found:
    line, scope = record
    if isinstance(scope, BoardError):
        return line, scope
    return line, {key: value for fields in scope for key, value in fields.items()}


def _stem(key: str) -> str:
    return re.sub(r"\d+", "#", key)
