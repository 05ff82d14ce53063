"""Finds boards or games in JSON and JSON Lines, without holding a whole document in memory."""

import json
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, takewhile
from string import ascii_letters, digits
from typing import Any, TextIO

from ..errors import BoardError, quote
from .cells import token
from .printed import parse
from .source import MAX_TEXT, NOT_TEXT, Line, Record, is_garbled, numbered_lines, pieces
from .subjects import FENCE, Labelled, Subject, mostly

_PIECE = 2**16
_MAX_DEPTH = 50
_NOT_A_NUMBER = re.compile(r"(?<![^\s:,\[])(NaN|-?Infinity)(?=[\s,\]}])")  # as Python writes them
_LONE_SURROGATE = re.compile(r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f][0-9a-f]{2}")
_WITHIN_A_TOKEN = ascii_letters + digits + "+-.\\"

_Event = tuple[int, str, Any]  # a line, and ijson's event and value


def json_records(
    stream: TextIO, head: str, subject: Subject, key: str | None, label: str | None
) -> Iterator[Record]:
    """Each one under `key`, or in a list. `head` is the text already read from the stream."""
    keys, label = [token(key)] if key else subject.keys, label and token(label)
    lines = [line for line in head.split("\n") if line.strip()][:20]
    if (len(lines) == 1 and len(head) > _PIECE // 2) or not mostly(is_whole, lines):
        yield from _Document(
            _whole_tokens(pieces(stream, head, _PIECE)), subject, keys, label
        ).records()
        return
    # With a document on each line, a broken one leaves the others readable.
    for number, text in numbered_lines(stream, head):
        if not text.strip() or FENCE.match(text):
            continue
        try:
            value = BoardError(NOT_TEXT) if is_garbled(text) else parse(text)
        except BoardError as error:
            value = error
        plain = value.get(keys[0]) if isinstance(value, dict) else None if key else value
        if isinstance(value, BoardError):
            yield number, value
        elif not label and subject.can_read(plain):
            yield number, plain
        else:
            yield from _Document([(number, json.dumps(value))], subject, keys, label).records()


def is_whole(text: str) -> bool:
    """Whether the text is one complete list or object."""
    try:
        return text.lstrip()[:1] in "[{" and isinstance(parse(text), list | dict)
    except BoardError:
        return False


def _whole_tokens(lines: Iterable[Line]) -> Iterator[Line]:
    """The pieces of a long line, cut again so that no NaN or escape is split between two."""
    number, held = 1, ""
    for number, text in lines:
        whole = (held + text).rstrip(_WITHIN_A_TOKEN) or held + text
        held = (held + text)[len(whole) :]
        yield number, whole
    yield number, f"{held} "


def _mended(escape: re.Match[str]) -> str:
    return escape[1] or r"\ufffd"


class _Broken(Exception):
    """The rest of a document cannot be read: the line, and the reason."""


def _events(lines: Iterable[Line]) -> Iterator[_Event]:
    """ijson's events. It is fed a line at a time, so that each event's line is known."""
    import ijson

    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found, multiple_values=True)
    lines, depth, idle, fault, number, text = iter(lines), 0, 0, None, 1, " "
    while text and not fault:
        number, text = next(lines, (number, ""))
        # ijson rereads an unfinished value each time, so a long one is fed in growing pieces.
        if idle > _PIECE:
            text += "".join(more for _, more in islice(lines, idle // _PIECE))
        if (idle := idle + len(text)) > MAX_TEXT:
            raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
        if is_garbled(text) or re.search(r"(?<![^\s:,\[-])\d{4000}", text):
            raise _Broken(number, NOT_TEXT if is_garbled(text) else "the JSON holds a huge number")
        try:
            if not text:
                parser.close()
            elif not FENCE.match(text):
                parser.send(_LONE_SURROGATE.sub(_mended, _NOT_A_NUMBER.sub("null", text)).encode())
        except (ijson.JSONError, ArithmeticError) as error:
            fault = f"not valid JSON: {str(error).splitlines()[0].rpartition(': ')[2].strip('.')}"
        for event, value in found:
            idle, depth = 0, depth + event.startswith("start") - event.startswith("end")
            if depth > _MAX_DEPTH:
                raise _Broken(number, "the JSON is nested too deeply")
            yield number, event, float(value) if isinstance(value, Decimal) else value
        found.clear()
    if fault:
        raise _Broken(number, fault)


class _Document:
    """Walks a document's outer lists and objects, and builds only the values that it is after."""

    def __init__(
        self, lines: Iterable[Line], subject: Subject, keys: Sequence[str], label: str | None
    ) -> None:
        self.events, self.subject, self.keys, self.label = _events(lines), subject, keys, label

    def records(self) -> Iterator[Record]:
        try:
            for start in self.events:
                yield from self._items(start)
        except _Broken as error:
            yield error.args[0], BoardError(error.args[1])

    def _items(self, start: _Event) -> Iterator[Record]:
        """A value that should be one of the subject, a list of them, or an object with some."""
        if start[1] == "start_array":
            yield from self._list(start[0])
        elif start[1] != "start_map":
            yield start[0], start[2]
        elif not (yield from self._search(start, part := dict[str, object]())):
            yield (start[0], part) if part else self._no_key(start[0])

    def _list(self, line: int) -> Iterator[Record]:
        """A list of them, or just one as a list of its parts."""
        rest = chain.from_iterable(
            self._items(start) if start[1] == "start_map" else [(start[0], self._value(start))]
            for start in self._members()
        )
        early = []
        for record in islice(rest, self.subject.most_parts + 1):
            early.append(record)
            if isinstance(record[1], BoardError | Labelled) or self.subject.stands_alone(record[1]):
                break
        else:
            if len(early) <= self.subject.most_parts:
                early = [(line, [part for _, part in early])]
        yield from chain(early, rest)

    def _search(self, start: _Event, part: dict[str, object]) -> Generator[Record, None, bool]:
        """What is under the keys, at any depth, and whether there was any. It fills in `part`."""
        found, lacking, held, label = False, [], list[Record](), None
        for member in self._members() if start[1].startswith("start") else ():
            name, member = (
                (token(member[2]), next(self.events)) if member[1] == "map_key" else (None, member)
            )
            if name in self.keys and self.label:  # the label may come after them
                found, held = True, [*held, *self._items(member)]
            elif name in self.keys:
                found = True
                yield from self._items(member)
            elif name and name == self.label:
                label = self._value(member)
            elif name and name in self.subject.part_keys:
                part[name] = self._value(member)
            elif (yield from self._search(member, {})):
                found = True
            elif name is None and member[1] == "start_map":
                lacking.append(member[0])
        yield from ((line, Labelled(spelling, label)) for line, spelling in held)
        yield from map(self._no_key, lacking if found else [])
        return found

    def _members(self) -> Iterator[_Event]:
        """The first event of each member of the list or object just opened."""
        return takewhile(lambda event: not event[1].startswith("end"), self.events)

    def _value(self, start: _Event) -> Any:
        if start[1] == "start_array":
            return [self._value(member) for member in self._members()]
        if start[1] == "start_map":
            return {key: self._value(next(self.events)) for _, _, key in self._members()}
        return start[2]

    def _no_key(self, line: int) -> Record:
        problem = f"the object has no {quote(self.keys[0])} key; name one with --columns"
        return line, BoardError(problem)
