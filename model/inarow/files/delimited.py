"""Splits lines into rows of fields: CSV with any delimiter, ARFF, or a Markdown table."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from threading import RLock
from typing import NamedTuple

from ..formats.source import MAX_TEXT, NumberedLine
from .sheets import BLANKS, COMMENT

WHOLE_LINE = "\x1f"  # as a delimiter, it parts nothing
MARKDOWN_RULER = re.compile(r"(?=.*\|)(?=.*(--|:-|-:))[\s|]*:?-+:?(\s*\|\s*:?-+:?)*[\s|]*$")

_NOT_PLAIN = ('"', "\0", "\n#", "\n%", "\n@", "\n/", "\n`")  # the last five may start comments
_ONE_QUOTED_FIELD = re.compile(r'"(?:[^"]|"")*+"?')  # which may go on in the next line
_BLANK_LINE = re.compile(rf"\n[{BLANKS}|]*(?![^\n])")
_LONGEST_FIELD = 4_001  # the lines that a quoted field may span: a drawn 2000x2000 board
_limit_lock = RLock()

Skip = Callable[[NumberedLine], object]
"""Is given each line that is passed over."""

TextRow = tuple[int, str, list[str]]
"""The number of a row's first line, its text, and its fields."""


class Dialect(NamedTuple):
    """How a table is written."""

    delimiter: str
    is_markdown: bool = False
    is_arff: bool = False  # which quotes with either mark, and escapes one with a backslash


def rows_of(
    lines: Iterable[NumberedLine],
    dialect: Dialect,
    is_comment: Callable[[TextRow], bool],
    skip: Skip,
) -> Iterator[TextRow]:
    """Each row but the comments. A quote that is never closed spoils its own line and no other."""
    delimiter = dialect.delimiter
    source = Lookahead(lines)
    for number, text in source:
        further_lines = 0
        if dialect.is_markdown:
            fields = _markdown_fields(text)
        elif _has_quotes(text, dialect):
            fields, further_lines = _quoted_fields(text, dialect, source)
        else:
            fields = _plain_fields(text, delimiter)
        if COMMENT.match(text) and is_comment((number, text, fields)):
            skip((number, text))
            continue
        for _ in range(further_lines):
            _, more = source.take()
            text += more
        yield number, text, fields


def in_silence(line: NumberedLine) -> None:
    """The `Skip` for a trial reading, of which the user is told nothing."""


def plain_rows(
    texts: Sequence[str], dialect: Dialect, width: int, names: Set[str]
) -> Iterator[Sequence[str]] | None:
    """The fields of many lines at once, if each is so many, with no quote, comment or blank.

    None may start with one of the header's `names`.
    """
    delimiter = dialect.delimiter
    if delimiter == " " or dialect.is_markdown or dialect.is_arff:
        return None
    text = "\n".join(["", *texts])
    if not text.isascii() or any(sign in text for sign in _NOT_PLAIN):
        return None
    if _BLANK_LINE.search(text):
        return None
    if delimiter == WHOLE_LINE:
        return zip(texts, strict=True) if names.isdisjoint(texts) else None
    if set(map(str.count, texts, repeat(delimiter))) != {width - 1}:
        return None
    fields = delimiter.join(texts).split(delimiter)
    columns = [fields[place::width] for place in range(width)]
    return zip(*columns, strict=True) if not names or names.isdisjoint(columns[0]) else None


def may_run_on(texts: Sequence[str], dialect: Dialect) -> bool:
    """Whether any of the lines could end within a quoted field."""
    return dialect.is_arff or any(text.count('"') % 2 == 1 for text in texts)


class Lookahead:
    """Lines, of which those to come can be looked at without being taken."""

    def __init__(self, lines: Iterable[NumberedLine]) -> None:
        self._lines = iter(lines)
        self._seen = deque[NumberedLine]()

    def __iter__(self) -> Iterator[NumberedLine]:
        for line in self._lines:
            yield line
            while self._seen:
                yield self._seen.popleft()

    def peek(self, most: int) -> Iterator[NumberedLine]:
        """Up to so many of the next lines."""
        for place in range(most):
            if place == len(self._seen):
                line = next(self._lines, None)
                if line is None:
                    return
                self._seen.append(line)
            yield self._seen[place]

    def take(self) -> NumberedLine:
        """The next line, which has been looked at."""
        return self._seen.popleft()


def _has_quotes(text: str, dialect: Dialect) -> bool:
    """Whether any field is quoted. A whole line is so only if it has no quotes but its own."""
    if dialect.delimiter == WHOLE_LINE:
        return _ONE_QUOTED_FIELD.fullmatch(text) is not None
    return '"' in text or (dialect.is_arff and "'" in text)


def _plain_fields(text: str, delimiter: str) -> list[str]:
    return text.split() if delimiter == " " else text.split(delimiter)


def _markdown_fields(text: str) -> list[str]:
    """The cells between the bars, less any backticks round them. A ruler has none."""
    if MARKDOWN_RULER.match(text):
        return []
    inside = text.strip().removeprefix("|").removesuffix("|")
    cells = re.split(r"(?<!\\)\|", inside)
    return [cell.strip().strip("`").replace("\\|", "|") for cell in cells]


def _quoted_fields(text: str, dialect: Dialect, source: Lookahead) -> tuple[list[str], int]:
    """The fields of a row that has quotes, and how many further lines they take."""
    quote_mark = '"'
    if dialect.is_arff:
        quote_mark = min((mark for mark in "'\"" if mark in text), key=text.index)
        text = re.sub(rf"(\\\\)|\\({quote_mark})", r"\1\2\2", text)  # as CSV escapes it
    before_openings = text.split(quote_mark)[:-1:2]
    is_spaced = any(part.endswith(f"{dialect.delimiter} ") for part in before_openings)
    read = partial(
        csv.reader, delimiter=dialect.delimiter, quotechar=quote_mark, skipinitialspace=is_spaced
    )
    if text.count(quote_mark) % 2 == 1:
        following = (f"\n{line}" for _, line in source.peek(_LONGEST_FIELD))
        parser = read(chain([text], following), strict=True)
        with suppress(csv.Error):
            fields = _with_long_fields(parser)
            return fields, parser.line_num - 1
    try:
        is_short = len(text) < csv.field_size_limit()
        return (next if is_short else _with_long_fields)(read([text])), 0
    except csv.Error:
        return _plain_fields(text, dialect.delimiter), 0


def _with_long_fields(parser: Iterator[list[str]]) -> list[str]:
    """The next row. The limit on a field's length is the whole process's, so it is put back."""
    with _limit_lock:
        usual_limit = csv.field_size_limit(MAX_TEXT)
        try:
            return next(parser)
        finally:
            csv.field_size_limit(usual_limit)
