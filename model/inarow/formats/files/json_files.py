"""Tells one JSON document from JSON Lines, and reads either."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

from ...errors import BoardError
from ..cells import token
from ..printed import parse
from ..source import NOT_TEXT, NumberedLine, is_garbled, numbered_lines, pieces
from .json_documents import Document
from .json_events import PIECE, is_the_start_of_json
from .subjects import FENCE, Expected, Record, Request, Subject, mostly

_LINES_LOOKED_AT = 20


def json_records(stream: TextIO, head: str, subject: Subject, request: Request) -> Iterator[Record]:
    """Each one under a key, or in a list. `head` is the text already read from the stream."""
    lines = _first_lines(head.split("\n"))
    is_one_long_line = len(lines) == 1 and len(head) > PIECE // 2
    # What is not valid is JSON Lines with a broken line, or else a broken document.
    if is_one_long_line or is_one_document(lines) or not mostly(is_whole, lines):
        return Document(pieces(stream, head, PIECE), subject, request).records(Expected.UNKNOWN)
    expected = Expected.UNKNOWN if len(lines) == 1 else Expected.ONE
    return _json_lines(numbered_lines(stream, head), subject, request, expected)


def is_one_document(lines: list[str]) -> bool:
    """Whether these lines start as valid JSON does, with a value that runs past the first."""
    given = [line for line in lines if line.strip()]
    return len(given) > 1 and not _is_valid(given[0]) and is_the_start_of_json("\n".join(given))


def is_whole(text: str) -> bool:
    """Whether the text is one complete list or object, as JSON or Python writes it."""
    try:
        return text.lstrip().startswith(("[", "{")) and isinstance(parse(text), list | dict)
    except BoardError:
        return False


def _first_lines(lines: Iterable[str]) -> list[str]:
    given = (line for line in lines if line.strip() and not FENCE.match(line))
    return list(islice(given, _LINES_LOOKED_AT))


def _is_valid(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _json_lines(
    lines: Iterable[NumberedLine], subject: Subject, request: Request, expected: Expected
) -> Iterator[Record]:
    """The records of a document on each line. A broken one leaves the others readable."""
    key = token(request.columns) or subject.key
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
        is_bare = not isinstance(value, dict)
        likely = value if is_bare else value.get(key)
        is_plain = not request.result and expected is Expected.ONE and subject.can_read(likely)
        if is_plain and is_bare:
            yield number, subject.part_or_whole(likely, None, {})
        elif is_plain and (not request.columns or subject.stands_alone(likely)):
            yield number, likely
        else:
            yield from Document([(number, json.dumps(value))], subject, request).records(expected)
