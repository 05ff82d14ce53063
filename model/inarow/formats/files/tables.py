"""Reads a table of boards or games: where its data starts, and what each row holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from ...display.words import counted
from ...errors import BoardError
from ..cells import token
from ..decorations import is_run
from ..source import NumberedLine, in_batches, unless_garbled
from .columns import Column
from .headers import Header, is_a_further_header, is_number, numbers_its_columns
from .rows import (
    MARKDOWN,
    MARKDOWN_RULER,
    Dialect,
    Fields,
    TableRow,
    may_run_on,
    plain_rows,
    rows_of,
)
from .selection import Selection
from .subjects import (
    Record,
    Skip,
    Subject,
    has_a_space_after_its_marker,
    in_silence,
    is_comment,
    is_missing_value,
    mostly,
    unlabelled,
)

_BATCH = 2**14  # characters, in as many lines as are split at once


class Table:
    """A table whose columns have been chosen."""

    def __init__(
        self,
        sample: Sequence[NumberedLine],
        rows: list[TableRow],
        dialect: Dialect,
        subject: Subject,
        selection: Selection,
        header: Header | None,
    ) -> None:
        self.selection = selection
        self.has_header = header is not None
        self._sample = sample
        self._dialect = dialect
        self._subject = subject
        in_use = [each.number for each in selection.every if each.name or _has_a_value(each)]
        self._width = 1 + max(*selection.needed, *in_use, selection.label or 0)  # then, blanks
        chosen = set(selection.numbers)
        within = selection.every[: self._width]
        self._others = [column for column in within if column.number not in chosen]
        self._data_starts = self._first_line_of_data(rows, header)

    @cached_property
    def score(self) -> int:
        """How many lines of the sample it reads."""
        readable = filter(self._subject.can_read, self._sampled_spellings())
        return sum(1 + str(spelling).count("\n") for spelling in readable)

    def has_a_row_that_reads(self) -> bool:
        """Whether any row of the sample can be read."""
        return any(map(self._subject.can_read, self._sampled_spellings()))

    def reads_most_rows(self) -> bool:
        """Whether most rows of the sample can be read."""
        return mostly(self._subject.can_read, self._sampled_spellings())

    def records(self, lines: Iterable[NumberedLine], skip: Skip) -> Iterator[Record]:
        """What each row holds. `skip` is given each title, header and comment."""
        return chain.from_iterable(self._batches_of_records(lines, skip))

    def _batches_of_records(
        self, lines: Iterable[NumberedLine], skip: Skip
    ) -> Iterator[Iterable[Record]]:
        longest = max(len(text) for _, text in self._sample)
        batches = in_batches(lines, max(1, _BATCH // (1 + longest)))
        for batch in batches:
            numbers, texts = zip(*batch, strict=True)
            rows = plain_rows(texts, self._dialect, self._width)
            if rows is not None and numbers[0] >= self._data_starts:
                is_labelled = self.selection.label is not None
                read = self.selection.spelling_in if is_labelled else self.selection.pick
                yield zip(numbers, map(read, rows), strict=True)
            elif may_run_on(texts, self._dialect):
                yield self._row_by_row(chain(batch, chain.from_iterable(batches)), skip)
            else:
                yield self._row_by_row(batch, skip)

    def _row_by_row(self, lines: Iterable[NumberedLine], skip: Skip) -> Iterator[Record]:
        is_markdown = self._dialect.delimiter == MARKDOWN
        for number, text, fields in rows_of(lines, self._dialect, self._is_comment, skip):
            is_above_the_data = number < self._data_starts and not self._is_the_empty_board(fields)
            is_plain = len(fields) == self._width and "" not in fields and " " not in fields
            if is_above_the_data or (is_markdown and self._is_outside_markdown(text)):
                skip((number, text))
            elif is_plain and self.selection.label is None:  # the commonest case, so it is quick
                yield number, unless_garbled(text, self.selection.pick(fields))
            elif "".join(fields).strip() or text == '""' or self._is_the_empty_board(fields):
                yield number, unless_garbled(text, self._spelling(fields))

    def _sampled_spellings(self) -> Iterator[object]:
        return (unlabelled(found) for _, found in self.records(self._sample, in_silence))

    def _spelling(self, fields: Fields) -> object:
        width = self._width
        if self._subject.may_be_ragged and len(self.selection.numbers) > 1:
            fields = fields + [""] * (width - len(fields))
        if len(fields) < width or "".join(fields[width:]).strip():
            return BoardError(f"{counted(len(fields), 'field')} found, {width} expected")
        return self.selection.spelling_in(fields)

    def _reads(self, fields: Fields) -> bool:
        return self._subject.can_read(unlabelled(self._spelling(fields)))

    def _is_the_empty_board(self, fields: Fields) -> bool:
        """Whether this is a row of blanks, in a table of nothing but cells that may be blank."""
        is_all_cells = len(fields) == self._width == len(self.selection.numbers) > 1
        blanks_are_cells = self.selection.may_be_blank and not self._subject.may_be_ragged
        return is_all_cells and blanks_are_cells and not "".join(fields).strip()

    def _is_outside_markdown(self, text: str) -> bool:
        """Whether this is a ruler, or the prose round a Markdown table."""
        if MARKDOWN_RULER.match(text):
            return True
        return MARKDOWN not in text and not self._subject.resembles([text])

    def _is_comment(self, row: TableRow) -> bool:
        """A line with a comment's marker is data if it reads, or has a row's shape and place."""
        number, text, fields = row
        is_placed_as_data = number >= self._data_starts and len(fields) == self._width > 1
        if is_placed_as_data and not has_a_space_after_its_marker(text):
            return False
        return is_comment(text, self._subject, fields) and not self._reads(fields)

    def _first_line_of_data(self, rows: list[TableRow], header: Header | None) -> int:
        """The line after the header; or if there is none, that of the first row like the rest."""
        last_heading = 0
        is_below_header = False
        for number, _, fields in rows:
            is_stated_header = header is not None and header.names_the_data and not is_below_header
            if not is_stated_header and not self._could_be_a_heading(fields):
                return last_heading + 1 if is_below_header else number
            if header is not None and is_below_header and self._is_in_a_rows_place(fields, header):
                break
            last_heading = number
            is_below_header = header is not None and number >= header.line
        return last_heading + 1

    def _is_in_a_rows_place(self, fields: Fields, header: Header) -> bool:
        """Whether a row below the header, of which nothing can be read, is data all the same."""
        if len(fields) < self._width:
            return header.is_certain
        cells = [fields[number] for number in self.selection.numbers]
        # Orange's third header is blank above the cells, and has a role such as `class` elsewhere.
        gives_roles = not "".join(cells).strip() and "class" in map(token, fields)
        return not (gives_roles or is_a_further_header(cells))

    def _could_be_a_heading(self, fields: Fields) -> bool:
        """Whether nothing in the row itself shows it to be data."""
        is_full = len(fields) == self._width
        cells = [fields[number] for number in self.selection.numbers] if is_full else fields
        if self._subject.resembles(cells) or any(map(is_missing_value, cells)):
            return False
        if is_full and self._is_labelled_as_data(fields):
            return False
        return len(cells) == 1 or is_run(cells) or not self._reads(fields)

    def _is_labelled_as_data(self, fields: Fields) -> bool:
        """Whether its other fields are like other rows', as in `1,not played,yes`."""
        if numbers_its_columns(fields):
            return False
        given = [(column, fields[column.number]) for column in self._others]
        given = [(column, field) for column, field in given if field.strip()]
        for column, field in given:
            if is_number(field) and column.values and all(map(is_number, column.values)):
                return True
        are_alike = [_kind(field) in map(_kind, column.values) for column, field in given]
        return len(are_alike) > 0 and all(are_alike)


def _has_a_value(column: Column) -> bool:
    return any(map(str.strip, column.values))


def _kind(value: str) -> str:
    """A label or an id, less its numbers."""
    return re.sub(r"-?\d+", "0", token(value))
