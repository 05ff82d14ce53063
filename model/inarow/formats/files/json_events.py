"""Turns JSON, as Python and others really write it, into ijson's events, each with its line."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from string import ascii_letters, digits
from typing import Any, NamedTuple

from ...errors import BoardError
from ..source import MAX_TEXT, NOT_TEXT, NumberedLine, is_garbled
from .subjects import FENCE

PIECE = 2**16  # the characters of a long line that are parsed at a time

_MAX_DEPTH = 50  # the search of a document recurses
_NOT_A_NUMBER = re.compile(r"(?<![^\s:,\[])(NaN|-?Infinity)(?=[\s,\]}])")  # as Python writes them
_HUGE_NUMBER = re.compile(r"(?<![^\s:,\[-])\d{4000}")  # which Python refuses to convert
_SURROGATE = re.compile(r"(?i)(?P<sound>\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f][0-9a-f]{2}")
_WITHIN_A_TOKEN = ascii_letters + digits + "+-.\\"


class Event(NamedTuple):
    """A key, a plain value, or the start or end of a list or object."""

    line: int
    kind: str
    value: Any


class BrokenDocumentError(Exception):
    """The rest of a document cannot be read."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def events(pieces: Iterable[NumberedLine]) -> Iterator[Event]:
    """The events of a document. ijson is fed a line at a time, so that their lines are known."""
    import ijson

    parsed = ijson.sendable_list()
    parser = ijson.basic_parse_coro(parsed, multiple_values=True)
    pieces = _recut_between_tokens(pieces)
    depth = 0
    unfinished = 0  # the characters fed since the last event
    number = 1
    is_at_the_end = False
    while not is_at_the_end:
        number, text = next(pieces, (number, ""))
        is_at_the_end = text == ""
        # ijson rereads an unfinished value each time, so a long one is fed in growing pieces.
        text += "".join(more for _, more in islice(pieces, unfinished // PIECE))
        unfinished += len(text)
        if unfinished > MAX_TEXT:
            raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
        fault = _feed(parser, text)
        for kind, value in parsed:
            unfinished = 0
            if kind in ("start_map", "start_array"):
                depth += 1
            elif kind in ("end_map", "end_array"):
                depth -= 1
            if depth > _MAX_DEPTH:
                raise BrokenDocumentError(number, "the JSON is nested too deeply")
            yield Event(number, kind, float(value) if isinstance(value, Decimal) else value)
        parsed.clear()
        if fault is not None:
            raise BrokenDocumentError(number, fault)


def is_the_start_of_json(text: str) -> bool:
    """Whether nothing is wrong with the text, if more may follow."""
    import ijson

    parser = ijson.basic_parse_coro(ijson.sendable_list(), multiple_values=True)
    lines = text.rstrip(_WITHIN_A_TOKEN).splitlines(keepends=True)
    return all(_feed(parser, line) is None for line in lines)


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
            parser.send(_as_strict_json(text).encode())
    except (ijson.JSONError, ArithmeticError) as error:
        first_line = str(error).splitlines()[0]
        _, _, reason = first_line.rpartition(": ")
        return f"not valid JSON: {reason.strip('.')}"
    return None


def _as_strict_json(text: str) -> str:
    """The text with null for NaN, and without any half of a surrogate pair."""
    text = _NOT_A_NUMBER.sub("null", text)
    return _SURROGATE.sub(lambda escape: escape["sound"] or r"\ufffd", text)


def _recut_between_tokens(pieces: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The pieces of a long line, cut again so that `NaN` is never split into `Na` and `N`."""
    number = 1
    held = ""
    for number, piece in pieces:
        text = held + piece
        whole_tokens = text.rstrip(_WITHIN_A_TOKEN) or text
        held = text[len(whole_tokens) :]
        yield number, whole_tokens
    yield number, f"{held} "
