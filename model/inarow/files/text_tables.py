"""Delimited text as a table: its fields, and the values in each row below the header."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

from ..display.words import counted
from ..errors import BoardError
from ..formats.source import NOT_TEXT, NumberedLine, in_batches, is_garbled
from .delimited import (
    MARKDOWN_RULER,
    WHOLE_LINE,
    Dialect,
    TextRow,
    in_silence,
    may_run_on,
    plain_rows,
    rows_of,
)
from .fields import SAMPLE_SIZE, Field, Fields, Row, Table
from .headers import top_of
from .sheets import BLANKS, SAMPLE_TEXT, Sheet, has_a_space_after_its_marker, is_comment

_BATCH = 2**14  # characters, in as many lines as are split at once
_FEWEST_LINES = 2  # in a sample, since a long header is not enough
_MOST_COLUMNS = 100_000  # a wider row can only be one board, with no labels


class TextTable:
    """A file as one dialect cuts it. `blank_board` is a line of spaces that is data, if any is."""

    def __init__(self, sheet: Sheet, dialect: Dialect, blank_board: str | None = None) -> None:
        self._sheet = sheet
        self._subject = sheet.subject
        self._dialect = dialect
        self._blank_board = blank_board
        rows = list(self._sampled_rows())
        top = top_of(rows, self._subject, sheet.request)
        headers = rows[top.titles : top.titles + top.headers]
        data = rows[top.titles + top.headers :]
        self.has_header = top.names is not None
        self.names_the_data = top.names_the_data
        self._header_lines = {number for number, _, _ in headers}
        self._data_starts = 1 + max((row[0] for row in rows[: len(rows) - len(data)]), default=0)
        self._header = _as_names(headers[0][2]) if headers else None
        self._spelled_names = set(headers[0][2] if headers else ())
        self._repeated_headers = 0
        data = [row for row in data if _as_names(row[2]) != self._header]
        self._longest_row = max((len(text) for _, text, _ in rows), default=0)

        self.width = top.width
        if blank_board is None:
            self.width = _width_in_use(top.names, top.width, [fields for _, _, fields in data])
        # Some programs leave out the blanks that end a row. One short row alone is a damaged one.
        short_rows = sum(len(fields) < self.width for _, _, fields in data)
        self._has_short_rows = self.has_header and short_rows > 1 and 2 * short_rows >= len(data)
        self._fewest_fields = self.width
        fewest = 0 if self._subject.may_be_ragged or self._has_short_rows else self.width
        self.sample = [self._values(fields, fewest) for _, _, fields in data]
        whole_rows = [row for row in self.sample if not isinstance(row, BoardError)]
        columns = list(zip(*whole_rows, strict=True)) or [()] * self.width
        names: Sequence[str | None] = top.names or [None] * self.width
        fields = [Field(number, names[number], values) for number, values in enumerate(columns)]
        noun = "line" if dialect.delimiter == WHOLE_LINE else "column"
        self.table = Table(fields, self._rows, noun)

    def _sampled_rows(self) -> Iterator[TextRow]:
        """The first rows that are neither blank nor comments. Each is whole, however long."""
        split = rows_of(self._sheet.peek(), self._dialect, self._reads_as_a_comment, in_silence)
        given = (row for row in split if not self._is_blank(row) and not self._is_prose(row))
        size = 0
        for number, text, fields in islice(given, SAMPLE_SIZE):
            if len(fields) > _MOST_COLUMNS:
                return
            yield number, text, fields
            size += len(text)
            if size > SAMPLE_TEXT and number > _FEWEST_LINES:
                return

    def _rows(self, chosen: Fields) -> Iterator[Row]:
        if self._subject.may_be_ragged and len(chosen) > 1:
            self._fewest_fields = 0
        elif self._has_short_rows:
            self._fewest_fields = 1 + max(field.number for field in chosen)
        return chain.from_iterable(self._batches_of_rows())

    def _batches_of_rows(self) -> Iterator[Iterable[Row]]:
        """Most lines have no quote, comment or blank, and are split many at a time."""
        batches = in_batches(self._sheet.read(), max(1, _BATCH // (1 + self._longest_row)))
        for batch in batches:
            numbers = list(map(itemgetter(0), batch))
            texts = list(map(itemgetter(1), batch))
            rows = plain_rows(texts, self._dialect, self.width, self._spelled_names)
            if rows is not None and numbers[0] >= self._data_starts:
                yield zip(numbers, rows, strict=True)
            elif may_run_on(texts, self._dialect):
                yield self._row_by_row(chain(batch, chain.from_iterable(batches)))
            else:
                yield self._row_by_row(batch)
        if self._repeated_headers > 0:
            repeats = counted(self._repeated_headers, "repeat")
            self._sheet.request.on_note(f"passed over {repeats} of the header")

    def _row_by_row(self, lines: Iterable[NumberedLine]) -> Iterator[Row]:
        sheet = self._sheet
        for row in rows_of(lines, self._dialect, self._is_comment, sheet.skip):
            number, text, fields = row
            if number in self._header_lines or (self._dialect.is_markdown and not fields):
                sheet.request.on_header(number)
            elif number < self._data_starts or self._is_prose(row):
                sheet.skip((number, text))
            elif is_garbled(text):
                yield number, BoardError(NOT_TEXT)
            elif self._repeats_the_header(row):
                self._repeated_headers += 1
                sheet.request.on_header(number)
            elif not self._is_blank(row):
                yield number, self._values(fields, self._fewest_fields)

    def _repeats_the_header(self, row: TextRow) -> bool:
        """True where files have been joined. If their columns differ, the rest cannot be read."""
        number, _, fields = row
        if self._header is None or (fields[:1] and _as_name(fields[0]) not in self._header):
            return False
        names = _as_names(fields)
        if names != self._header and sorted(names) == sorted(self._header):
            raise BoardError(f"line {number} repeats the header, with its columns in another order")
        return names == self._header

    def _values(self, fields: list[str], fewest: int) -> Sequence[str] | BoardError:
        width = self.width
        if len(fields) == width:
            return fields
        if len(fields) < fewest or "".join(fields[width:]).strip():
            return BoardError(f"{counted(len(fields), 'field')} found, {width} expected")
        return fields[:width] + [""] * (width - len(fields))

    def _is_blank(self, row: TextRow) -> bool:
        """Whether the row is empty. Where a blank is an empty cell, it may be the empty board."""
        _, text, fields = row
        if "".join(fields).strip(BLANKS) or text == '""':
            return False
        if self._blank_board is None:
            return True
        is_a_cell_each = len(fields) == len(self._blank_board) > 1
        return not is_a_cell_each and fields != [self._blank_board]

    def _is_prose(self, row: TextRow) -> bool:
        """Whether this is the prose round a Markdown table."""
        _, text, _ = row
        is_outside = (
            self._dialect.is_markdown and "|" not in text and not MARKDOWN_RULER.match(text)
        )
        return is_outside and not self._subject.resembles([text])

    def _reads_as_a_comment(self, row: TextRow) -> bool:
        _, text, fields = row
        holds_data = len(fields) > 1 and any(map(self._subject.can_read, fields[1:]))
        return is_comment(text, self._subject, fields) and not holds_data

    def _is_comment(self, row: TextRow) -> bool:
        """A line with a comment's marker is data if it reads, or has a row's shape and place."""
        number, text, fields = row
        is_placed_as_data = number >= self._data_starts and len(fields) == self.width > 1
        if is_placed_as_data and not has_a_space_after_its_marker(text):
            return False
        return self._reads_as_a_comment(row)


def _as_name(field: str) -> str:
    return field.removeprefix("\ufeff").strip().strip('"')  # a joined file brings its BOM


def _as_names(fields: list[str]) -> list[str]:
    return list(map(_as_name, fields))


def _width_in_use(names: list[str] | None, width: int, rows: list[list[str]]) -> int:
    """The width, less any last columns that have neither a name nor a value."""
    full_rows = [row for row in (names or [], *rows) if len(row) == width]
    while width > 1 and full_rows and not any(row[width - 1].strip() for row in full_rows):
        width -= 1
    return width
