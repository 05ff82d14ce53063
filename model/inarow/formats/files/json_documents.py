"""Finds boards or games in JSON and JSON Lines, without holding a whole document in memory."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, islice, takewhile
from typing import Any, TextIO

from ...errors import BoardError, quote
from ..cells import token
from ..printed import parse
from ..source import NOT_TEXT, NumberedLine, is_garbled, numbered_lines, pieces
from .columns import columns_option
from .json_events import PIECE, BrokenDocumentError, Event, events
from .json_siblings import Sibling, Siblings
from .subjects import FENCE, Labelled, Record, Request, Subject, mostly

_LINES_LOOKED_AT = 20  # to tell JSON Lines from one document
_MISTYPED = 0.8  # difflib's likeness of "bord" or "baord" to "board", and not of "board_id"

_name_of_key = lru_cache(1024)(token)  # since every record has the same few keys


def json_records(stream: TextIO, head: str, subject: Subject, request: Request) -> Iterator[Record]:
    """Each one under a key, or in a list. `head` is the text already read from the stream."""
    lines = [line for line in head.split("\n") if line.strip()][:_LINES_LOOKED_AT]
    is_one_long_line = len(lines) == 1 and len(head) > PIECE // 2
    if is_one_long_line or not mostly(is_whole, lines):
        return _Document(pieces(stream, head, PIECE), subject, request).records()
    return _json_lines(numbered_lines(stream, head), subject, request)


def is_whole(text: str) -> bool:
    """Whether the text is one complete list or object."""
    try:
        return text.lstrip().startswith(("[", "{")) and isinstance(parse(text), list | dict)
    except BoardError:
        return False


def _json_lines(
    lines: Iterable[NumberedLine], subject: Subject, request: Request
) -> Iterator[Record]:
    """The records of a document on each line. A broken one leaves the others readable."""
    key = _keys(subject, request)[0]
    for number, text in lines:
        if not text.strip() or FENCE.match(text):
            continue
        try:
            if is_garbled(text):
                raise BoardError(NOT_TEXT)
            value = parse(text)
        except BoardError as error:
            yield number, error
            continue
        # Most lines are just one of the subject, or have one under the key, and need no search.
        likely = None if request.columns else value
        if isinstance(value, dict):
            likely = value.get(key)
        if not request.result and subject.can_read(likely):
            yield number, likely
        else:
            yield from _Document([(number, json.dumps(value))], subject, request).records()


def _keys(subject: Subject, request: Request) -> list[str]:
    return [token(request.columns)] if request.columns else list(subject.keys)


@lru_cache(maxsize=256)
def _is_mistyped(name: str, key: str) -> bool:
    return len(get_close_matches(name, [key], cutoff=_MISTYPED)) > 0


@dataclass
class _Seen:
    """What an object turns out to have, besides any records."""

    parts: dict[str, object] = field(default_factory=dict)  # such as a move's row and col
    has_mistyped_key: bool = False


class _Document:
    """Walks a document's outer lists and objects, and builds only the values that it is after."""

    def __init__(self, text: Iterable[NumberedLine], subject: Subject, request: Request) -> None:
        self._events = events(text)
        self._subject = subject
        self._request = request
        self._keys = _keys(subject, request)
        self._label_key = token(request.result) if request.result else None

    def records(self) -> Iterator[Record]:
        """Every record, and then an error if the document breaks off."""
        try:
            for start in self._events:
                yield from self._expected_at(start)
        except BrokenDocumentError as error:
            yield error.line, BoardError(str(error))

    def _expected_at(self, start: Event) -> Iterator[Record]:
        """The records of a value that should be one of the subject, or a list or object of them."""
        if start.kind == "start_array":
            yield from self._one_or_a_list(start.line)
        elif start.kind == "start_map":
            seen = _Seen()
            records = self._within_object(seen)
            yield next(records, None) or (start.line, seen.parts or self._no_key())
            yield from records
        else:
            yield start.line, start.value

    def _one_or_a_list(self, line: int) -> Iterator[Record]:
        """The records of a list. It is just one, if no member is more than a row or a move."""
        members = chain.from_iterable(map(self._member_records, self._members()))
        most_parts = self._subject.most_parts
        early = []
        for record in islice(members, most_parts + 1):
            early.append(record)
            _, member = record
            is_a_record = isinstance(member, BoardError | Labelled)
            if is_a_record or self._subject.stands_alone(member) or len(early) > most_parts:
                yield from chain(early, members)
                return
        yield line, [part for _, part in early]

    def _member_records(self, start: Event) -> Iterable[Record]:
        if start.kind == "start_map":
            return self._expected_at(start)
        return [(start.line, self._value(start))]

    def _within_object(self, seen: _Seen) -> Iterator[Record]:
        """What an object has under the keys, at any depth. What else it has is noted in `seen`."""
        siblings = Siblings(self._no_key)
        unlabelled: list[Record] = []  # held back, since the label may come after them
        label = None
        for key in self._members():
            name = _name_of_key(key.value)
            start = next(self._events)
            if name in self._keys and self._label_key is not None:
                unlabelled += self._expected_at(start)
            elif name in self._keys:
                yield from self._expected_at(start)
            elif name == self._label_key:
                label = self._value(start)
            elif name in self._subject.part_keys:
                seen.parts[name] = self._value(start)
            else:
                seen.has_mistyped_key |= _is_mistyped(name, self._keys[0])
                yield from self._within_member(name, start, siblings)
        for line in siblings.lines_passed_over():
            self._request.on_skip(line)
        for line, spelling in unlabelled:
            yield line, Labelled(spelling, label)

    def _within_list(self) -> Iterator[Record]:
        """What a list's members have under the keys, at any depth."""
        siblings = Siblings(self._no_key)
        for start in self._members():
            yield from self._within_member(None, start, siblings)

    def _within_member(
        self, name: str | None, start: Event, siblings: Siblings
    ) -> Iterator[Record]:
        """The records in one member, after those of any siblings that they show to be records."""
        if start.kind not in ("start_map", "start_array"):
            yield from siblings.add_other(Sibling(name, start, has_mistyped_key=False))
            return
        seen = _Seen()
        records = self._within_object(seen) if start.kind == "start_map" else self._within_list()
        first = next(records, None)
        if first is None:
            yield from siblings.add_other(Sibling(name, start, seen.has_mistyped_key))
        else:
            yield from siblings.add_record(name)
            yield from chain([first], records)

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
        key = quote(self._keys[0])
        return BoardError(f"the object has no {key} key; name one with {columns_option()}")
