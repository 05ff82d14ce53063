"""Reads a table of boards or games: its rows, its header, and the columns that were asked for."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, islice, takewhile, zip_longest
from operator import itemgetter

from ..display.words import counted
from ..errors import BoardError, quote
from .cells import token
from .grids import is_run
from .source import MAX_TEXT, Line, Record, checked
from .subjects import COMMENT, Column, Labelled, Subject, is_comment

DELIMITERS = ",;\t "
_MOST_COLUMNS = 100_000  # a wider row can only be one board, with no labels
_LONGEST_FIELD = 4_001  # lines that a quoted field may span

_Row = list[str]


@dataclass(frozen=True)
class Table:
    """How a file's rows are laid out."""

    subject: Subject
    delimiter: str
    quotes: str
    width: int  # the fields in use; any after them are blank
    columns: tuple[int, ...]
    label: int | None
    may_be_blank: bool
    wins_ties: bool  # against whole lines: it has a header, or a column for each part
    beside: frozenset[tuple[int, str]]  # the kinds of value in each other column

    def records(self, lines: Iterable[Line], skip: Callable[[Line], bool]) -> Iterator[Record]:
        """What each row holds. `skip` is given each title, header and comment."""
        pick, width, several = itemgetter(*self.columns), self.width, len(self.columns) > 1
        # A row of blanks is the empty board only if the table is all cells.
        keep_blanks = several and width == len(self.columns) and not self.subject.may_be_ragged
        rows = _rows(lines, self.delimiter, self.quotes, self._is_comment, skip)
        for number, text, row in dropwhile(lambda r: self._is_heading(r[2]) and skip(r[:2]), rows):
            if len(row) == width and "" not in row and " " not in row and self.label is None:
                yield number, checked(text, pick(row))
            elif "".join(row).strip() or (keep_blanks and self.may_be_blank and len(row) == width):
                yield number, checked(text, self._spelling(row))

    def _spelling(self, row: _Row) -> object:
        if self.subject.may_be_ragged and len(self.columns) > 1:
            row = row + [""] * (self.width - len(row))
        if len(row) < self.width or "".join(row[self.width :]).strip():
            return BoardError(f"{counted(len(row), 'field')} found, {self.width} expected")
        blanks = [column + 1 for column in self.columns if not row[column].strip()]
        if blanks and len(self.columns) > 1 and not self.may_be_blank:
            return BoardError(f"column {blanks[0]} is blank, but other empty cells are marked")
        spelling = itemgetter(*self.columns)(row)
        return spelling if self.label is None else Labelled(spelling, row[self.label])

    def _is_heading(self, row: _Row) -> bool:
        fields = [row[column] for column in self.columns] if len(row) == self.width else row
        if self.subject.resembles(fields) or self._is_labelled_as_data(row):
            return False
        return len(fields) == 1 or is_run(fields) or not self._reads(row)

    def _is_labelled_as_data(self, row: _Row) -> bool:
        taken = set(self.columns)
        kinds = {(n, _kind(v)) for n, v in enumerate(row) if n not in taken and v.strip()}
        numbered = is_run(row[1:]) or is_run(row[:-1])  # a header may number its columns
        return len(row) == self.width and bool(kinds) and kinds <= self.beside and not numbered

    def _is_comment(self, text: str, row: _Row) -> bool:
        return is_comment(text, self.subject, row) and not self._reads(row)

    def _reads(self, row: _Row) -> bool:
        spelling = self._spelling(row)
        return self.subject.can_read(spelling[0] if isinstance(spelling, Labelled) else spelling)


def find_table(
    sample: Sequence[Line], delimiter: str, subject: Subject, columns: str | None, label: str | None
) -> Table | None:
    """The table that this delimiter gives, if any. Raises `BoardError` if it is ambiguous."""
    quotes = "'" if any(text.lower().startswith("@data") for _, text in sample) else '"'  # ARFF
    found = _rows(sample, delimiter, quotes, lambda t, r: is_comment(t, subject, r), bool)
    rows = [row for _, _, row in found if "".join(row).strip()]
    headings = list(takewhile(lambda row: not subject.resembles(row), rows))
    data = rows[len(headings) :] or rows[-1:]
    width = Counter(map(len, data)).most_common(1)[0][0] if data else 0
    if not width or width > _MOST_COLUMNS:
        return None
    if subject.may_be_ragged and (columns or headings):
        width = max(width, *map(len, chain(data if columns else (), headings[-1:])))
    fitting = [r for r in data if len(r) == width or (subject.may_be_ragged and len(r) < width)]
    headers = [names for row in headings if (names := _names(row, width))]
    names = max(reversed(headers), key=lambda names: len(set(names)), default=list[str]())
    values = islice(zip_longest(*fitting, [""] * width, fillvalue=""), width)
    every = [Column(n, names[n] if names else None, column[:-1]) for n, column in enumerate(values)]
    labels = _named(label, headers, every) if label else []
    if len(labels) > 1:
        raise BoardError(f"the result is in one column, not {quote(label)}")
    others = [column for column in every if column not in labels]
    if not (chosen := _named(columns, headers, every) if columns else subject.choose(others)):
        return None
    numbers = tuple(column.number for column in chosen)
    used = [c.number for c in every if c.name or "".join(c.values).strip()]
    width = 1 + max(*numbers, *used, *(column.number for column in labels), 0)
    label_number = labels[0].number if labels else None
    taken = set(numbers)
    blank = subject.may_be_blank(chosen)
    wins_ties = bool(headers) or len(numbers) > 1
    rest = (column for column in every if column.number not in taken)
    beside = frozenset((column.number, _kind(value)) for column in rest for value in column.values)
    return Table(subject, delimiter, quotes, width, numbers, label_number, blank, wins_ties, beside)


def _kind(value: str) -> str:
    """A label or an id, less its numbers."""
    return re.sub(r"-?\d+", "0", token(value))


def _rows(
    lines: Iterable[Line],
    delimiter: str,
    quotes: str,
    is_comment: Callable[[str, _Row], bool],
    skip: Callable[[Line], object],
) -> Iterator[tuple[int, str, _Row]]:
    """Each row's line, text and fields. A quote never closed spoils its own line and no other."""
    lines, ahead = iter(lines), deque[Line]()
    csv.field_size_limit(max(MAX_TEXT, csv.field_size_limit()))

    def following() -> Iterator[str]:
        for count in range(_LONGEST_FIELD):
            ahead.extend(islice(lines, count == len(ahead)))
            if count >= len(ahead):
                return
            yield f"\n{ahead[count][1]}"

    while line := (ahead.popleft() if ahead else next(lines, None)):
        text, spanned = line[1], 0
        row = text.split() if delimiter == " " else text.split(delimiter)
        if quote_marks := [mark for mark in {quotes, '"'} if mark in text]:
            mark = min(quote_marks, key=text.index)
            spaced = f"{delimiter} {mark}" in text
            read = partial(csv.reader, delimiter=delimiter, quotechar=mark, skipinitialspace=spaced)
            with suppress(csv.Error):
                row = next(read([text]))
                if text.count(mark) % 2:
                    parser = read(chain([text], following()), strict=True)
                    row, spanned = next(parser), parser.line_num - 1
        if text.startswith(COMMENT) and is_comment(text, row):
            skip(line)
        else:
            for _ in range(spanned):
                text += ahead.popleft()[1]
            yield line[0], text, row


def _names(header: _Row, width: int) -> list[str]:
    """Each column's name, or none if this line above the rows is only a title."""
    names = [token(name) for name in header[:width]]
    if len(names) < width - 1 or (width > 1 and not any(names[1:])):
        return []
    return names if len(names) == width else ["", *names]  # R gives its index column no name


def _named(wanted: str, headers: list[list[str]], every: list[Column]) -> list[Column]:
    """The columns that a user chose: names or numbers from 1, and ranges of either."""
    places = {name: n for names in headers for n, name in reversed(list(enumerate(names))) if name}
    places |= {str(column.number + 1): column.number for column in every}
    chosen: list[Column] = []
    for part in map(token, wanted.split(",")):
        match [
            places.get(token(end)) for end in ([part] * 2 if part in places else part.split("-"))
        ]:
            case [int(first), int(last)] if first <= last:
                chosen += every[first : last + 1]
            case _:
                known = f", named {quote(headers[0])}" if headers else ""
                raise BoardError(
                    f"no column is {quote(part)}; there are {len(every)}, counted from 1{known}"
                )
    return chosen
