"""Finds the boards or games in a JSON document, without holding the whole of it in memory."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from ...errors import BoardError, quote
from ..cells import token
from ..source import NumberedLine
from .columns import columns_option
from .json_events import BrokenDocumentError, Event, events
from .json_siblings import Sibling, Siblings
from .subjects import Expected, Labelled, Part, Record, Request, Subject, mostly

_MISTYPED = 0.8  # difflib's likeness of "bord" or "baord" to "board", and not of "board_id"
_MOST_OTHER_FIELDS = 1000  # of an object that is a record, besides any that are its parts
_MOST_EXTRA_PARTS = 100_000  # of a game that runs on past its end

_name_of_key = lru_cache(1024)(token)  # since every record has the same few keys


@dataclass
class _Seen:
    """What a list or an object turns out to have, besides any records."""

    items: list[object] = field(default_factory=list)
    fields: dict[str, object] = field(default_factory=dict)
    has_key: bool = False
    has_mistyped_key: bool = False


class _Member(NamedTuple):
    """A member of a list: a record that was found within it, or else just its value."""

    line: int
    value: object
    is_a_record: bool


class Document:
    """Walks a document's outer lists and objects, and builds only the values that it is after."""

    def __init__(self, text: Iterable[NumberedLine], subject: Subject, request: Request) -> None:
        self._events = events(text)
        self._subject = subject
        self._request = request
        self._most_fields = subject.most_parts + _MOST_OTHER_FIELDS
        self._users_key = token(request.columns) if request.columns else None
        self._label_key = token(request.result) if request.result else None
        self._keys = {subject.key: Expected.ONE, subject.plural_key: Expected.SEVERAL}
        if self._users_key is not None:
            # A key such as `move` names only a part, and so leaves the others their meaning.
            others = self._keys if self._users_key in subject.part_keys else {}
            self._keys = others | {self._users_key: self._keys.get(self._users_key, Expected.ONE)}

    def records(self, expected: Expected) -> Iterator[Record]:
        """Every record, and then an error if the document breaks off."""
        try:
            for start in self._events:
                yield from self._expected_at(start, expected, is_under_a_key=False)
        except BrokenDocumentError as error:
            yield error.line, BoardError(str(error))

    def _expected_at(
        self, start: Event, expected: Expected, is_under_a_key: bool
    ) -> Iterator[Record]:
        """The records of a value that should be one of the subject, or a list or object of them."""
        if start.kind == "start_array":
            yield from self._one_or_several(start.line, expected)
        elif start.kind == "start_map":
            seen = _Seen()
            records = self._within_object(seen, expected if is_under_a_key else None)
            first = next(records, None)
            if first is not None:
                yield from chain([first], records)
            elif not seen.has_key:
                yield start.line, self._record_of(seen.fields)
        else:
            yield start.line, start.value

    def _one_or_several(self, line: int, expected: Expected) -> Iterator[Record]:
        """The records of a list. It is just one, if its members are no more than rows or moves."""
        subject = self._subject
        members = chain.from_iterable(map(self._as_members, self._members()))
        early = []
        for member in islice(members, subject.most_parts + 1):
            early.append(member)
            may_be_a_part = expected is Expected.ONE and not member.is_a_record
            if not may_be_a_part and (member.is_a_record or subject.stands_alone(member.value)):
                yield from self._each_record(chain(early, members), Expected.SEVERAL)
                return
        values = [member.value for member in early]
        if not values and expected is Expected.SEVERAL:
            return
        if values and mostly(lambda value: isinstance(value, dict), values):
            if isinstance(subject.spelling_of(_first_object(values)), Part):
                early[0] = early[0]._replace(line=line)  # a game starts where its list does
            yield from self._each_record(chain(early, members), expected)
        elif subject.are_several(values, expected):
            yield from self._each_record(chain(early, members), Expected.SEVERAL)
        else:
            values += [member.value for member in islice(members, _MOST_EXTRA_PARTS)]
            is_endless = sum(1 for _ in members) > 0
            yield line, BoardError("the list is far too long") if is_endless else values

    def _as_members(self, start: Event) -> Iterator[_Member]:
        if start.kind != "start_map":
            yield _Member(start.line, self._value(start), is_a_record=False)
            return
        seen = _Seen()
        has_records = False
        for line, found in self._within_object(seen):
            has_records = True
            yield _Member(line, found, is_a_record=True)
        if not has_records and not seen.has_key:
            yield _Member(start.line, seen.fields, is_a_record=False)

    def _each_record(self, members: Iterable[_Member], expected: Expected) -> Iterator[Record]:
        """A record for each member of a list, but one for all a game's moves."""

        def record(member: _Member) -> Record:
            if member.is_a_record or not isinstance(member.value, dict):
                return member.line, member.value
            spelling = self._record_of(member.value)
            if expected is Expected.ONE and isinstance(spelling, BoardError):
                return member.line, member.value  # a faulty part, as its reader will say
            return member.line, spelling

        return self._subject.joined(map(record, members), self._request)

    def _record_of(self, fields: dict[str, object]) -> object:
        """What an object holds that has none of the keys."""
        if len(fields) > self._most_fields:  # the rest were not kept, and may be parts of it
            return BoardError(f"with over {self._most_fields:,} keys, {self._no_key()}")
        spelling = self._subject.spelling_of(fields)
        if spelling is None:
            return self._no_key()
        if self._label_key is None:
            return spelling
        return Labelled(spelling, fields.get(self._label_key))

    def _within_object(self, seen: _Seen, expected: Expected | None = None) -> Iterator[Record]:
        """What an object has under the keys, at any depth. What else it has is noted in `seen`.

        `expected` is given if the object stands under one of the keys, and so is keyed by id.
        """
        is_of_several = expected is Expected.SEVERAL
        is_a_record = self._is_one_of_several if is_of_several else self._subject.stands_alone
        siblings = Siblings(self._no_key, is_a_record, is_keyed_by_id=expected is not None)
        held: list[Record] = []  # since a label, or a move's mover, may come after them
        for key in self._members():
            name = _name_of_key(key.value)
            start = next(self._events)
            if name in self._keys:
                seen.has_key = True
                records = self._expected_at(start, self._keys[name], is_under_a_key=True)
                held += islice(records, None if self._label_key else 1)
                for record in records:
                    yield from (*held, record)
                    held = []
            elif name == self._label_key:
                seen.fields[name] = self._value(start)
            else:
                seen.has_mistyped_key |= _is_mistyped(name, self._users_key or self._subject.key)
                yield from self._within_member(name, start, siblings, seen)
        self._note_passed_over(siblings)
        for line, spelling in held:
            yield line, self._with_its_fields(spelling, seen.fields)

    def _is_one_of_several(self, value: object) -> bool:
        """True of `"2,2"` under `games`, though elsewhere it could be a mere move."""
        is_empty = value in ("", [])  # as `items` may be, on a page with no games
        return not is_empty and self._subject.are_several([value], Expected.SEVERAL)

    def _with_its_fields(self, spelling: object, fields: dict[str, object]) -> object:
        """What was under a key, with the label beside it; or if it is a move, with its mover."""
        if isinstance(spelling, Labelled):
            if token(spelling.label) != "":
                return spelling
            spelling = spelling.spelling
        if self._users_key not in (None, self._subject.key) and not isinstance(spelling, Part):
            spelling = self._subject.part_or_whole(spelling, self._users_key, fields)
        if self._label_key is None:
            return spelling
        return Labelled(spelling, fields.get(self._label_key))

    def _within_list(self, seen: _Seen) -> Iterator[Record]:
        """What a list's members have under the keys, at any depth."""
        siblings = Siblings(self._no_key, self._subject.stands_alone, is_keyed_by_id=False)
        for start in self._members():
            yield from self._within_member(None, start, siblings, seen)

    def _within_member(
        self, name: str | None, start: Event, siblings: Siblings, outer: _Seen
    ) -> Iterator[Record]:
        """The records in one member, after those of any siblings that they show to be records."""
        seen = _Seen()
        records: Iterator[Record] = iter(())
        value = start.value
        if start.kind == "start_map":
            records = self._within_object(seen)
            value = seen.fields
        elif start.kind == "start_array":
            records = self._subject.joined(self._within_list(seen), self._request)
            value = seen.items
        first = next(records, None)
        if first is not None:
            yield from siblings.add_record(name)
            yield from chain([first], records)
        elif not seen.has_key:
            self._keep(name, value, outer)
            yield from siblings.add_other(Sibling(name, start, value, seen.has_mistyped_key))
        outer.has_key |= seen.has_key

    def _keep(self, name: str | None, value: object, outer: _Seen) -> None:
        """Keep a value with its neighbours, while they are few enough to be one record."""
        if name is None and len(outer.items) <= self._subject.most_parts:
            outer.items.append(value)
        elif name is not None and len(outer.fields) <= self._most_fields:
            outer.fields[name] = value

    def _note_passed_over(self, siblings: Siblings) -> None:
        for sibling in siblings.passed_over():
            self._request.on_skip(sibling.start.line)
            if self._subject.stands_alone(sibling.value):
                warnings.warn(
                    f"passed over the key {quote(sibling.name)}, which could hold a "
                    f"{self._subject.noun}; to read it, name it with {columns_option()}",
                    stacklevel=2,
                )

    def _members(self) -> Iterator[Event]:
        """The first event of each member of the list or object just opened."""
        return takewhile(lambda event: event.kind not in ("end_map", "end_array"), self._events)

    def _value(self, start: Event) -> Any:
        if start.kind == "start_array":
            return [self._value(member) for member in self._members()]
        if start.kind == "start_map":
            return {key.value: self._value(next(self._events)) for key in self._members()}
        return start.value

    def _no_key(self) -> BoardError:
        key = quote(self._users_key or self._subject.key)
        return BoardError(f"the object has no {key} key; name one with {columns_option()}")


def _first_object(values: list[object]) -> dict[str, object]:
    return next(value for value in values if isinstance(value, dict))


@lru_cache(maxsize=256)
def _is_mistyped(name: str, key: str) -> bool:
    return len(get_close_matches(name, [key], cutoff=_MISTYPED)) > 0
