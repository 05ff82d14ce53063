"""Finds the boards in a table: which delimiter it has, and which of its columns hold them."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile

from .errors import BoardError, quote
from .reading import BoardReader, is_number, token
from .source import Line, Record
from .wording import counted, listed

_Row = list[str]

DELIMITERS = ",;\t "
_LONGEST_FIELD = 50  # lines that a quoted field may span
_RESULTS = {"draw", "tie", "none", "pending", "ongoing", "invalid", "illegal", "unreachable"}
_LABEL_NAME = re.compile(
    r"^$|(^|[^a-z])(id|index|unnamed|class|label|target|winner|result|outcome|status|valid"
    r"|turn|player|move|next|first|score|value|notes?|comments?)($|[^a-z])"
)


@dataclass(frozen=True)
class Table:
    """How a file's rows are laid out."""

    delimiter: str
    start: int  # the line on which the rows start, below any title and header
    width: int  # the fields in use; any after them are blank
    columns: tuple[int, ...]
    blanks_are_cells: bool

    def records(self, lines: Iterable[Line]) -> Iterator[Record]:
        """Each row's board. A row of blanks is the empty board only if a table is all cells."""
        bare = self.blanks_are_cells and self.width == len(self.columns) > 1
        for number, row in _split_rows(lines, self.delimiter):
            if "".join(row).strip() or (bare and len(row) == self.width):
                yield number, self._spelling(row)

    def _spelling(self, row: _Row) -> object:
        if len(row) < self.width or "".join(row[self.width :]).strip():
            return BoardError(f"{counted(len(row), 'field')} found, {self.width} expected")
        if len(self.columns) == 1:
            return row[self.columns[0]]
        cells = tuple(row[column] for column in self.columns)
        if not self.blanks_are_cells and not all(map(str.strip, cells)):
            column = next(column for column in self.columns if not row[column].strip())
            return BoardError(f"column {column + 1} is blank, but other empty cells are marked")
        return cells


def find_table(
    sample: Sequence[Line], delimiter: str, reader: BoardReader, columns: str | None
) -> Table | None:
    """The table that this delimiter gives, if any. Raises `BoardError` if it is ambiguous."""
    rows = [(n, row) for n, row in _split_rows(sample, delimiter) if "".join(row).strip()]
    headings = list(takewhile(lambda line: _is_heading(line[1], reader), rows))
    data = [row for _, row in rows[len(headings) :]]
    width = Counter(map(len, data)).most_common(1)[0][0] if data else 0
    if width < 2 and not (width and columns):
        return None
    values = list(zip(*(row for row in data if len(row) == width), strict=True))
    names = _names(headings[-1][1] if headings else [], width)
    chosen = _named(columns, names, width) if columns else _infer(values, names, reader)
    if not chosen:
        return None
    used = [c for c in range(width) if c in chosen or "".join(values[c]).strip()]
    used += [c for c, name in enumerate(names) if name]
    cells = {token(value) for column in chosen for value in values[column]} - {""}
    blanks_are_cells = "" in reader.marks and "." not in map(reader.marks.get, cells)
    start = rows[len(headings)][0]
    return Table(delimiter, start, max(used) + 1, tuple(chosen), blanks_are_cells)


def _split_rows(lines: Iterable[Line], delimiter: str) -> Iterator[tuple[int, _Row]]:
    """Each row's fields. A quote that is never closed spoils its own line and no other."""
    lines, ahead = iter(lines), deque[Line]()
    while line := (ahead.popleft() if ahead else next(lines, None)):
        number, text = line
        row = text.split() if delimiter == " " else text.split(delimiter)
        if '"' in text:
            spaced = f'{delimiter} "' in text
            if text.count('"') % 2:
                ahead.extend(islice(lines, _LONGEST_FIELD - len(ahead)))
            texts = (f"{text}\n" for _, text in [line, *ahead])
            parser = csv.reader(texts, delimiter=delimiter, skipinitialspace=spaced, strict=True)
            try:
                row = next(parser)
            except csv.Error:
                with suppress(csv.Error):
                    row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=spaced))
            else:
                for _ in range(parser.line_num - 1):
                    ahead.popleft()
        yield number, row


def _is_heading(row: _Row, reader: BoardReader) -> bool:
    fields = [name for name in map(token, row) if name]
    if len(fields) == 1 and row[0].strip() and not is_number(fields[0]):
        return not reader.looks_like_cells(fields[0])
    cells = sum(name in reader.marks for name in map(token, row))
    if 2 * cells >= min(reader.game.area, len(row)) and len(row) > 2:
        return False
    return not any(
        2 * len(name) > reader.game.area and reader.looks_like_cells(name) for name in fields
    )


def _names(header: _Row, width: int) -> list[str]:
    """Each column's name, or none if the line above the rows is only a title."""
    names = [token(name) for name in header[:width]]
    if len(names) < width - 1 or (width > 1 and not any(names[1:])):
        return []
    return names if len(names) == width else ["", *names]  # R gives its index column no name


def _infer(values: list[tuple[str, ...]], names: list[str], reader: BoardReader) -> list[int]:
    """The one column of boards, or the columns of cells, or none."""
    game, columns = reader.game, range(len(values))
    boards = [
        c
        for c in columns
        if _mostly(bool(v.strip()) and reader.can_read(v) for v in values[c][:20])
    ]
    if len(boards) > 1 and names.count("board") == 1:
        boards = [names.index("board")]
    cells = _cell_columns(values, names, reader)
    if len(cells) > game.area and not boards:
        raise _ambiguous(cells, f"cells, but {game.rows}x{game.cols} has {game.area}")
    if len(cells) != game.area:
        cells = []
    if len(boards) > 1 or (boards and cells):
        raise _ambiguous(sorted(boards + cells), "the board")
    return boards or cells


def _cell_columns(
    values: list[tuple[str, ...]], names: list[str], reader: BoardReader
) -> list[int]:
    """The columns that could hold cells, narrowed by each clue until there are few enough."""
    area, tokens = reader.game.area, [list(map(token, column)) for column in values]

    def holding(marks: set[str]) -> list[int]:
        return [
            number
            for number, column in enumerate(tokens)
            if _mostly(name in marks for name in column) and _RESULTS.isdisjoint(column)
        ]

    if len(columns := holding(set(reader.marks))) < area:
        columns = holding({*reader.marks, "0"}) if any("x" in c for c in tokens) else columns
    if names and not all(_LABEL_NAME.search(names[c]) for c in columns):
        columns = [c for c in columns if not _LABEL_NAME.search(names[c])]
    stems = [re.sub(r"\d+", "#", name) for name in names]
    visible = set(reader.marks) - {""}
    clues = [
        [c for c in columns if not any(tokens[c]) or visible.intersection(tokens[c])],
        [c for c in columns if any(tokens[c]) or (names and names[c])],
        *([c for c in columns if stems[c] == stem] for stem in set(stems)),
        *([c for c in run if c in columns] for run in _runs(columns)),
    ]
    fitting = {tuple(clue) for clue in clues if len(clue) == area}
    return list(fitting.pop()) if len(columns) > area and len(fitting) == 1 else columns


def _runs(columns: list[int]) -> Iterator[range]:
    """Each stretch of adjacent columns."""
    starts = [c for c in columns if c - 1 not in columns]
    ends = [c + 1 for c in columns if c + 1 not in columns]
    return map(range, starts, ends)


def _named(columns: str, names: list[str], width: int) -> list[int]:
    """The columns that a user chose: names or numbers from 1, and ranges of either."""

    def find(name: str) -> int | None:
        if name.isdecimal() and len(name) < 9:
            return int(name) - 1 if 1 <= int(name) <= width else None
        return names.index(name) if name and name in names else None

    chosen: list[int] = []
    for part in map(token, columns.split(",")):
        ends = part.split("-") if find(part) is None else [part, part]
        match [find(token(end)) for end in ends]:
            case [int(first), int(last)] if first <= last:
                chosen += range(first, last + 1)
            case _:
                known = f", named {quote(names)}" if names else ""
                raise BoardError(
                    f"no column is {quote(part)}; there are {width}, counted from 1{known}"
                )
    return chosen


def _mostly(facts: Iterable[bool]) -> bool:
    tally = Counter(facts)
    return tally[True] >= tally[False]


def _ambiguous(columns: list[int], what: str) -> BoardError:
    numbers = listed((column + 1 for column in columns), len(columns), most=12)
    return BoardError(f"columns {numbers} could hold {what}; choose with --columns, such as 2-10")
