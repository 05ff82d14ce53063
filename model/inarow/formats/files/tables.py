"""Reads a table of boards or games: where its data starts, and what each row holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile, zip_longest

from ...display.words import counted
from ...errors import BoardError
from ..cells import token
from ..decorations import is_run
from ..source import NumberedLine, unless_garbled
from .columns import Column
from .headers import (
    Header,
    header_among,
    is_a_further_header,
    is_number,
    names_in,
    numbers_its_columns,
    numeric_columns,
)
from .rows import DELIMITERS, MARKDOWN, MARKDOWN_RULER, Dialect, Fields, TableRow, rows_of
from .selection import Selection, select
from .subjects import (
    Record,
    Request,
    Skip,
    Subject,
    has_a_space_after_its_marker,
    in_silence,
    is_comment,
    is_missing_value,
    unlabelled,
)

_MOST_COLUMNS = 100_000  # a wider row can only be one board, with no labels


def best_table(
    sample: Sequence[NumberedLine], texts: list[str], subject: Subject, request: Request
) -> "Table | None":
    """The table of the delimiter that reads most. If none reads, a doubt about one is raised."""
    is_arff = any(text.lower().startswith("@data") for _, text in sample)
    tables = []
    doubts = []
    for delimiter in _delimiters_to_try(texts, request):
        try:
            table = _table_of(sample, Dialect(delimiter, is_arff), subject, request)
        except BoardError as doubt:
            doubts.append(doubt)
        else:
            tables += [] if table is None else [table]
    best = max(tables, key=lambda table: (table.score, len(table.selection.numbers)), default=None)
    if doubts and (best is None or best.score == 0):
        raise doubts[0]
    return best


def _delimiters_to_try(texts: list[str], request: Request) -> list[str]:
    delimiters = [each for each in DELIMITERS if any(each in text for text in texts)]
    may_have_one_column = request.columns or request.result or any(t[0] == '"' for t in texts)
    if may_have_one_column and "," not in delimiters:
        delimiters.append(",")
    is_markdown = any(map(MARKDOWN_RULER.match, texts))
    return [MARKDOWN, *delimiters] if is_markdown else delimiters


def _table_of(
    sample: Sequence[NumberedLine], dialect: Dialect, subject: Subject, request: Request
) -> "Table | None":
    """The table that a dialect makes of the sample, or None if it has no columns to read."""
    split = rows_of(sample, dialect, lambda row: is_comment(row[1], subject, row[2]), in_silence)
    rows = [row for row in split if "".join(row[2]).strip()]
    if dialect.delimiter == MARKDOWN:
        rows = [row for row in rows if MARKDOWN in row[1]]
    headings = list(takewhile(lambda row: not subject.resembles(row[2]), rows))
    data = [fields for _, _, fields in rows[len(headings) :] or rows[-1:]]
    width = _width(data, headings, subject, request)
    if not 0 < width <= _MOST_COLUMNS:
        return None

    numeric = numeric_columns(data, width) if headings else set()
    header = header_among(headings, width, _names_looked_for(subject, request), numeric)
    other_headers = [names_in(fields, width) for _, _, fields in headings]
    selection = select(_columns(data, width, header, subject), subject, request, other_headers)
    if selection is None:
        return None
    return Table(sample, rows, dialect, subject, selection, header)


def _width(data: list[Fields], headings: list[TableRow], subject: Subject, request: Request) -> int:
    """The commonest number of fields; or where rows may stop short, the most that are in use."""
    if not data:
        return 0
    [(width, _)] = Counter(map(len, data)).most_common(1)
    if subject.may_be_ragged and request.columns:
        width = max(map(len, data))
    if subject.may_be_ragged and headings:
        _, _, last_heading = headings[-1]
        width = max(width, len(last_heading))
    return width


def _names_looked_for(subject: Subject, request: Request) -> set[str]:
    given = f"{request.columns or ''},{request.result or ''}"
    names = {token(name) for name in [*given.split(","), *re.split("[,-]", given)]}
    return {name for name in names if name and not name.isdecimal()} | set(subject.keys)


def _columns(
    data: list[Fields], width: int, header: Header | None, subject: Subject
) -> list[Column]:
    """Each column, with its values in the rows that have the right number of fields."""
    fewest = 0 if subject.may_be_ragged else width
    fitting = [fields for fields in data if fewest <= len(fields) <= width]
    # A last row of blanks makes sure of every column, even if no row fits.
    padded = islice(zip_longest(*fitting, [""] * width, fillvalue=""), width)
    return [
        Column(number, header.names[number] if header else None, values[:-1])
        for number, values in enumerate(padded)
    ]


class Table:
    """A table whose columns have been chosen. `score` is how many lines of the sample it reads."""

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
        self._dialect = dialect
        self._subject = subject
        in_use = [each.number for each in selection.every if each.name or _has_a_value(each)]
        self._width = 1 + max(*selection.numbers, *in_use, selection.label or 0)  # then, blanks
        chosen = set(selection.numbers)
        within = selection.every[: self._width]
        self._others = [column for column in within if column.number not in chosen]
        self._data_starts = self._first_line_of_data(rows, header)

        spellings = [unlabelled(each) for _, each in self.records(sample, in_silence)]
        readable = filter(subject.can_read, spellings)
        self.score = sum(1 + str(spelling).count("\n") for spelling in readable)

    def records(self, lines: Iterable[NumberedLine], skip: Skip) -> Iterator[Record]:
        """What each row holds. `skip` is given each title, header and comment."""
        selection = self.selection
        width = self._width
        is_markdown = self._dialect.delimiter == MARKDOWN
        for number, text, fields in rows_of(lines, self._dialect, self._is_comment, skip):
            is_plain = len(fields) == width and "" not in fields and " " not in fields
            is_above_the_data = number < self._data_starts and not self._is_the_empty_board(fields)
            if is_above_the_data or (is_markdown and self._is_outside_markdown(text)):
                skip((number, text))
            elif is_plain and selection.label is None:  # the commonest case, so it is kept quick
                yield number, unless_garbled(text, selection.pick(fields))
            elif "".join(fields).strip() or self._is_the_empty_board(fields):
                yield number, unless_garbled(text, self._spelling(fields))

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
            if not self._could_be_a_heading(fields):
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
