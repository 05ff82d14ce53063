"""Turns JSON, as Python and others really write it, into ijson's events, each with its line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from string import ascii_letters, digits
from typing import Any, NamedTuple

from ..errors import BoardError
from ..formats.printed import JSON_STRING, MAX_JSON_DEPTH, TOO_DEEP
from ..formats.source import MAX_TEXT, NOT_TEXT, NumberedLine, is_garbled
from .sheets import FENCE

PIECE = 2**16  # the characters of a long line that are parsed at a time
OPENINGS = ("start_map", "start_array")

_STRING_OR_NOT_A_NUMBER = re.compile(rf"{JSON_STRING}|NaN|-?Infinity")  # as Python writes them
_AS_STRICT_JSON = {"NaN": "null", "Infinity": "1e999", "-Infinity": "-1e999"}
_HUGE_NUMBER = re.compile(r"(?<![^\s:,\[-])\d{4000}")  # which Python refuses to convert
_SURROGATE = re.compile(r"(?i)(?P<sound>\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f][0-9a-f]{2}")
_WITHIN_A_TOKEN = ascii_letters + digits + "+-.\\"


class Event(NamedTuple):
    """A key, a plain value, or the start or end of a list or object."""

    line: int
    kind: str
    value: Any


class BrokenDocumentError(BoardError):
    """The rest of a document cannot be read."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def events(pieces: Iterable[NumberedLine]) -> Iterator[Event]:
    """The events of a document. ijson is fed a line at a time, so that their lines are known."""
    with _parser() as (parser, parsed):
        yield from _parsed_events(_as_strict_json(pieces), parser, parsed)


def _parsed_events(
    pieces: Iterator[NumberedLine], parser: Any, parsed: list[Any]
) -> Iterator[Event]:
    depth = 0
    unfinished = 0  # the characters fed since the last event
    number = 1
    is_at_the_end = False
    while not is_at_the_end:
        number, text = next(pieces, (number, ""))
        is_at_the_end = text == ""
        # ijson rereads an unfinished value each time, so a long one is fed in growing pieces.
        if unfinished >= PIECE:
            text += "".join(more for _, more in islice(pieces, unfinished // PIECE))
        unfinished += len(text)
        if unfinished > MAX_TEXT:
            raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
        fault = _feed(parser, text)
        for kind, value in parsed:
            unfinished = 0
            if kind in OPENINGS:
                depth += 1
            elif kind in ("end_map", "end_array"):
                depth -= 1
            if depth > MAX_JSON_DEPTH:
                raise BrokenDocumentError(number, TOO_DEEP)
            is_a_decimal = kind == "number" and type(value) is not int
            yield Event(number, kind, float(value) if is_a_decimal else value)
        parsed.clear()
        if fault is not None:
            raise BrokenDocumentError(number, fault)


def members(events: Iterator[Event]) -> Iterator[tuple[str, Event]]:
    """The key, if any, and the first event of each member of the list or object just opened."""
    key = ""
    for event in events:
        if event.kind in ("end_map", "end_array"):
            return
        if event.kind == "map_key":
            key = event.value
        else:
            yield key, event


def value_at(start: Event, events: Iterator[Event]) -> Any:
    """The value that starts with this event, as far as the events go."""
    if start.kind == "start_array":
        return [value_at(member, events) for _, member in members(events)]
    if start.kind == "start_map":
        return {key: value_at(member, events) for key, member in members(events)}
    return start.value


def is_the_start_of_json(text: str) -> bool:
    """Whether nothing is wrong with the text, if more may follow."""
    lines = text.rstrip(_WITHIN_A_TOKEN).splitlines(keepends=True)
    with _parser() as (parser, _):
        return all(_feed(parser, _with_strict_numbers(line)) is None for line in lines)


@contextmanager
def _parser() -> Iterator[tuple[Any, list[Any]]]:
    """A parser, and the list that it fills. One that is never closed complains when it is freed."""
    import ijson

    parsed = ijson.sendable_list()
    parser = ijson.basic_parse_coro(parsed, multiple_values=True)
    try:
        yield parser, parsed
    finally:
        with suppress(ijson.JSONError, ValueError, ArithmeticError):
            parser.close()


def _feed(parser: Any, text: str) -> str | None:
    """Give the parser some text, or with none the end. Say what is wrong with it, if anything."""
    import ijson

    if is_garbled(text):
        return NOT_TEXT
    if _HUGE_NUMBER.search(text):
        return "the JSON holds a huge number"
    try:
        if text == "":
            parser.close()
        elif not FENCE.match(text):
            parser.send(_without_half_pairs(text).encode())
    except (ijson.JSONError, ValueError, ArithmeticError) as error:  # by its back end
        first_line = str(error).splitlines()[0]
        _, _, reason = first_line.rpartition(": ")
        return f"not valid JSON: {reason.strip('.')}"
    return None


def _with_strict_numbers(text: str) -> str:
    """The text, which starts outside a string, with JSON's spellings of NaN and infinity."""
    if "NaN" not in text and "Infinity" not in text:
        return text
    return _STRING_OR_NOT_A_NUMBER.sub(lambda found: _AS_STRICT_JSON.get(found[0], found[0]), text)


def _without_half_pairs(text: str) -> str:
    """The text with no half of a surrogate pair, which is no character."""
    if "\\" not in text:
        return text
    return _SURROGATE.sub(lambda escape: escape["sound"] or r"\ufffd", text)


def _as_strict_json(pieces: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The pieces, with strict numbers. They are cut again so that `NaN` is never split."""
    number = 1
    held = ""
    open_quote = ""  # or the quote of a string that the last piece of a long line ended within
    for number, piece in pieces:
        is_a_whole_line = piece[-1] == "\n" and not (held or open_quote)
        if is_a_whole_line and "NaN" not in piece and "Infinity" not in piece:
            yield number, piece
            continue
        text = held + piece
        whole_tokens = text.rstrip(_WITHIN_A_TOKEN) or text
        held = text[len(whole_tokens) :]
        quoted = open_quote + whole_tokens
        yield number, _with_strict_numbers(quoted)[len(open_quote) :]
        open_quote = "" if quoted[-1] == "\n" else '"' * (re.sub(r"\\.", "", quoted).count('"') % 2)
    yield number, _with_strict_numbers(f"{held} ")
