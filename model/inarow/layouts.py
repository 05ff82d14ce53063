"""Works out how a file lays its boards out, and yields each with the line on which it starts.

Each layout is tried on the first lines, and the one that makes boards of most of them wins.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, groupby, islice, takewhile
from typing import TextIO

from .errors import BoardError
from .game import MAX_SIDE
from .jsonfiles import json_records
from .reading import MAX_GRID_LINES, SAY_SYMBOLS, BoardReader
from .source import MAX_TEXT, Line, Record, numbered_lines, read_text
from .tables import DELIMITERS, Table, find_table

_HEAD = 2**16  # characters that tell JSON from text, and JSON Lines from one document
_SAMPLE_LINES, _SAMPLE_TEXT = 200, 2**18
_COMMENT = ("#", "%", "@", "//", "```")


def records(
    stream: TextIO, reader: BoardReader, columns: str | None, on_skip: Callable[[int], object]
) -> Iterator[Record]:
    """Every board in the stream. `on_skip` is told each line of title, header or comment."""
    head = read_text(stream, _HEAD).removeprefix("\ufeff")
    lines = head.split("\n")
    above = list(takewhile(lambda text: text.startswith(_COMMENT) or not text.strip(), lines[:-1]))
    body = "\n".join([""] * len(above) + lines[len(above) :])
    if not body.lstrip().startswith(("[", "{")):
        return _Text(numbered_lines(stream, head), reader, on_skip).records(columns)
    for number, text in enumerate(above, 1):
        if text.strip():
            on_skip(number)
    return json_records(stream, body, reader, columns)


class _Text:
    """A table, grids between blank lines, or a board on each line."""

    def __init__(
        self, lines: Iterable[Line], reader: BoardReader, on_skip: Callable[[int], object]
    ) -> None:
        self.reader, self.on_skip = reader, on_skip
        rest = (line for line in lines if not (self._is_comment(line[1]) and self._skip(line)))
        self.sample = list(_sample(dropwhile(lambda line: not line[1], rest)))
        self.lines = chain(self.sample, rest)
        cells = "".join(text for _, text in self.sample if reader.looks_like_cells(text))
        self.spaces_are_cells = "" in reader.marks and not reader.shows_empties(cells)

    def records(self, columns: str | None) -> Iterator[Record]:
        texts = [text for _, text in self.sample if text.strip(DELIMITERS)]
        by_line = sum(map(self.reader.can_read, texts))
        grids = [grid for block in self._blocks(self.sample) if (grid := self._rows(block))]
        by_grid = sum(len(grid) for grid in grids if self.reader.can_read(_joined(grid)))
        if by_grid > by_line and not columns:
            return self._grids()
        if table := self._table(columns, by_line):
            start = table.start
            return table.records(dropwhile(lambda x: x[0] < start and self._skip(x), self.lines))
        if columns:
            raise BoardError("--columns needs a table with boards in it, and none was found")
        if not by_line:
            self._refuse_unexplained_numbers(texts)
            if grids and self._is_squarish(grids[0]):
                return self._grids()
        return self._one_per_line()

    def _table(self, columns: str | None, by_line: int) -> Table | None:
        """The table that gives the most boards, unless whole lines give more."""
        scores, doubts = {}, []
        for delimiter in DELIMITERS:
            try:
                if table := find_table(self.sample, delimiter, self.reader, columns):
                    rows = table.records(line for line in self.sample if line[0] >= table.start)
                    scores[table] = sum(self.reader.can_read(board) for _, board in rows)
            except BoardError as doubt:
                doubts.append(doubt)
        if doubts and not any(scores.values()) and (columns or not by_line):
            raise doubts[0]
        good = [table for table in scores if columns or scores[table] >= by_line]
        return max(good, key=scores.__getitem__, default=None)

    def _one_per_line(self) -> Iterator[Record]:
        area = self.reader.game.area
        lines = (x for x in self.lines if x[1].strip(DELIMITERS) or self._is_spaces(x[1], area))
        return dropwhile(lambda line: self._is_heading(line) and self._skip(line), lines)

    def _grids(self) -> Iterator[Record]:
        started = False
        for block in self._blocks(self.lines):
            rows = self._rows(block)
            if started and not rows:
                rows = block  # words on their own, below the first board, are no title
            for line in block[: len(block) - len(rows)]:
                self._skip(line)
            if rows:
                started = True
                yield rows[0][0], _joined(rows)

    def _blocks(self, lines: Iterable[Line]) -> Iterator[list[Line]]:
        """Each stretch between blank lines."""
        cols = self.reader.game.cols
        for filled, block in groupby(
            lines, lambda x: bool(x[1].strip()) or self._is_spaces(x[1], cols)
        ):
            if filled:
                yield list(_limited(block))

    def _rows(self, block: list[Line]) -> list[Line]:
        """A block without the caption above it."""
        return list(dropwhile(self._is_heading, block))

    def _is_squarish(self, grid: list[Line]) -> bool:
        """Whether lines that give no board at all are more like one grid than a list."""
        width = sum(char.isalnum() or char in "._" for char in grid[0][1]) or len(grid[0][1])
        unfinished = grid[-1] is self.sample[-1] and width > len(grid) > 20
        return unfinished or (len(grid) > 1 and width <= 2 * len(grid) <= 4 * width + 2)

    def _refuse_unexplained_numbers(self, texts: list[str]) -> None:
        text = "".join(texts[1:][-20:] or texts).lower()
        numeric = "x" not in text and sum(map(str.isdigit, text)) >= self.reader.game.area
        if numeric and "x" in self.reader.marks:
            raise BoardError(f"the cells are numbers, and {SAY_SYMBOLS}")

    def _is_spaces(self, text: str, cells: int) -> bool:
        return self.spaces_are_cells and text == " " * cells

    def _is_heading(self, line: Line) -> bool:
        return not self.reader.looks_like_cells(line[1])

    def _is_comment(self, text: str) -> bool:
        if not text.startswith(_COMMENT) or text[0] in self.reader.marks:
            return False
        return not text[1:2].strip() or not self.reader.looks_like_cells(text)

    def _skip(self, line: Line) -> bool:
        """Pass over a line, but never in silence."""
        if line[1].strip(DELIMITERS):
            self.on_skip(line[0])
        return True


def _sample(lines: Iterator[Line]) -> Iterator[Line]:
    size = 0
    for line in islice(lines, _SAMPLE_LINES):
        yield line
        if (size := size + len(line[1])) > _SAMPLE_TEXT:
            return


def _limited(block: Iterable[Line]) -> Iterator[Line]:
    size = 0
    for count, line in enumerate(block, 1):
        if count > MAX_GRID_LINES or (size := size + len(line[1])) > MAX_TEXT:
            raise BoardError(f"line {line[0]}: the grid is past the limit of {MAX_SIDE}x{MAX_SIDE}")
        yield line


def _joined(rows: list[Line]) -> str:
    return "\n".join(text for _, text in rows)
