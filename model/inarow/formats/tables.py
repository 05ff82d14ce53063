"""Reads a table of boards or games: its rows, its header, and the columns that were asked for."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, dropwhile, islice, takewhile, zip_longest
from operator import itemgetter

from ..display.words import counted
from ..errors import BoardError, quote
from .cells import token
from .columns import Column, Columns, ambiguous, described, named
from .grids import is_run
from .source import MAX_TEXT, Line, Record, checked
from .subjects import COMMENT, Labelled, Subject, is_comment, unlabelled

DELIMITERS = ",;\t "
_MOST_COLUMNS = 100_000  # a wider row can only be one board, with no labels
_LONGEST_FIELD = 4_001  # lines that a quoted field may span

Skip = Callable[[Line], bool]
_Row = list[str]


def best_columns(
    every: list[Column],
    subject: Subject,
    wanted: str | None,
    result: str | None,
    others: Sequence[_Row] = (),
) -> tuple[Columns, int | None]:
    """The columns asked for, or those that read most, if any; and the number of the result's."""
    labels = named(result, every, others) if result else ()
    if len(labels) > 1:
        raise BoardError(f"the result is in one column, not {quote(result)}")
    label = labels[0].number if labels else None
    if wanted:
        return named(wanted, every, others), label
    found = subject.candidates([column for column in every if column.number != label])
    if len(found) > 1:
        scores = [_rows_read(columns, subject) for columns in found]
        # A slip or two in the right columns must not hand the file to the wrong ones.
        least = max(scores) - max(1, max(scores) // 20)
        found = [c for c, score in zip(found, scores, strict=True) if score >= least]
    if len(found) > 1:
        raise ambiguous(
            list(chain(*found)), "cells" if all(c[1:] for c in found) else f"the {subject.noun}"
        )
    return (found[0] if found else ()), label


def _rows_read(columns: Columns, subject: Subject) -> int:
    rows = zip(*(column.values for column in columns), strict=True)
    whole = rows if subject.may_be_blank(columns) else (r for r in rows if all(map(str.strip, r)))
    return sum(subject.can_read(row if row[1:] else row[0]) for row in whole)


def best_table(
    sample: Sequence[Line],
    texts: list[str],
    subject: Subject,
    wanted: str | None,
    result: str | None,
) -> "Table | None":
    """The table of the delimiter that reads most. If none reads, a doubt about one is raised."""
    delimiters = [d for d in DELIMITERS if any(d in text for text in texts)]
    if wanted or result or any(text.startswith('"') for text in texts):
        delimiters = list(dict.fromkeys([*delimiters, ","]))  # it may have just one column
    tables, doubts = [], []
    for delimiter in delimiters:
        try:
            tables.append(Table(sample, delimiter, subject, wanted, result))
        except BoardError as doubt:
            doubts.append(doubt)
    best = max(tables, key=lambda table: (table.score, len(table.columns)), default=None)
    if doubts and not (best and best.score):
        raise doubts[0]
    return best if best and best.columns else None


class Table:
    """The layout that a delimiter gives to a sample. It may find no `columns` to read."""

    def __init__(
        self,
        sample: Sequence[Line],
        delimiter: str,
        subject: Subject,
        wanted: str | None,
        result: str | None,
    ) -> None:
        self.subject, self.delimiter, self.score, self.columns = subject, delimiter, 0, list[int]()
        self.is_arff = any(text.lower().startswith("@data") for _, text in sample)
        found = _rows(sample, delimiter, self.is_arff, lambda t, r: is_comment(t, subject, r), bool)
        rows = [row for _, _, row in found if "".join(row).strip()]
        headings = list(takewhile(lambda row: not subject.resembles(row), rows))
        data = rows[len(headings) :] or rows[-1:]
        width = Counter(map(len, data)).most_common(1)[0][0] if data else 0
        if not width or width > _MOST_COLUMNS:
            return
        if subject.may_be_ragged and (wanted or headings):
            width = max(width, *map(len, chain(data if wanted else (), headings[-1:])))
        fitting = [r for r in data if len(r) == width or (subject.may_be_ragged and len(r) < width)]
        headers = [names for row in headings if (names := _names(row, width))]
        names = max(reversed(headers), key=lambda names: len(set(names)), default=list[str]())
        values = islice(zip_longest(*fitting, [""] * width, fillvalue=""), width)
        every = [
            Column(n, names[n] if names else None, found[:-1]) for n, found in enumerate(values)
        ]
        chosen, self.label = best_columns(every, subject, wanted, result, headers)
        if not chosen:
            return
        self.columns = [column.number for column in chosen]
        self.description = f"{subject.noun}s from {described(chosen)}"
        self.precedence = 2 if headers or chosen[1:] else 0  # above whole lines, or below
        used = [c.number for c in every if c.name or "".join(c.values).strip()]
        self.width = 1 + max(*self.columns, *used, self.label or 0)  # any later fields are blank
        self.may_be_blank, taken = subject.may_be_blank(chosen), set(self.columns)
        self.beside = {
            (c.number, _kind(v)) for c in every if c.number not in taken for v in c.values
        }
        spellings = [unlabelled(each) for _, each in self.records(sample, bool)]
        self.score = sum(1 + str(s).count("\n") for s in spellings if subject.can_read(s))

    def records(self, lines: Iterable[Line], skip: Skip) -> Iterator[Record]:
        """What each row holds. `skip` is given each title, header and comment."""
        pick, width, several = itemgetter(*self.columns), self.width, len(self.columns) > 1
        # A row of blanks is the empty board only if the table is all cells.
        keep_blanks = several and width == len(self.columns) and not self.subject.may_be_ragged
        rows = _rows(lines, self.delimiter, self.is_arff, self._is_comment, skip)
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
        return self.subject.can_read(unlabelled(self._spelling(row)))


def _kind(value: str) -> str:
    """A label or an id, less its numbers."""
    return re.sub(r"-?\d+", "0", token(value))


def _rows(
    lines: Iterable[Line],
    delimiter: str,
    is_arff: bool,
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
        if quote_marks := [mark for mark in ("'\"" if is_arff else '"') if mark in text]:
            mark = min(quote_marks, key=text.index)
            if is_arff:  # which escapes a quote with a backslash, where CSV doubles it
                text = re.sub(rf"(\\\\)|\\({mark})", r"\1\2\2", text)
            spaced = any(part.endswith(f"{delimiter} ") for part in text.split(mark)[:-1:2])
            read = partial(csv.reader, delimiter=delimiter, quotechar=mark, skipinitialspace=spaced)
            with suppress(csv.Error):
                row = next(read([text]))
                if text.count(mark) % 2:
                    parser = read(chain([text], following()), strict=True)
                    row, spanned = next(parser), parser.line_num - 1
        if COMMENT.match(text) and is_comment(text, row):
            skip(line)
        else:
            for _ in range(spanned):
                text += ahead.popleft()[1]
            yield line[0], text, row


def _names(header: _Row, width: int) -> list[str]:
    """Each column's name, or none if this line above the rows is only a title."""
    names = [name.strip() for name in header[:width]]
    if len(names) < width - 1 or (width > 1 and not any(names[1:])):
        return []
    return names if len(names) == width else ["", *names]  # R gives its index column no name
