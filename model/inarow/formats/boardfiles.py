"""Finds the boards in a file: in JSON, in grids, in the columns of a table, or one a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
from itertools import dropwhile, groupby
from string import digits
from typing import TextIO

from ..errors import BoardError
from ..game import MAX_SIDE
from .boards import BoardReader, reader_of
from .cells import NUMBER, SAY_SYMBOLS, STRAY, token
from .grids import MAX_GRID_LINES, is_run
from .jsonfiles import is_whole
from .layouts import OnSkip, Sheet
from .printed import bare
from .source import MAX_TEXT, Line, Record, checked
from .subjects import Column, ambiguous, mostly, runs

_WORD = re.compile(r"[^\s,;|/\"'\[\]]+")

_Clue = Callable[[Column], object]


def board_records(
    stream: TextIO, reader: BoardReader, columns: str | None, on_skip: OnSkip
) -> Iterator[Record]:
    """The spelling of every board in the stream."""
    boards = _Boards(reader)
    sheet = Sheet(stream, boards, on_skip)
    if sheet.is_bracketed and (columns or not boards.is_printed(sheet.body)):
        return sheet.json(columns)
    sheet.take_sample()
    boards.learn(sheet.texts)
    sample = [line for line in sheet.sample if not sheet.is_comment(line[1])]
    grids = [grid for block in boards.blocks(sample) if (grid := boards.uncaptioned(block))]
    by_grid = sum(len(grid) for grid in grids if reader.can_read(_joined(grid)))
    if not columns and (by_grid > sheet.readable_lines or sheet.is_bracketed):
        return _grids(sheet, boards)
    if table := sheet.table(columns):
        return table
    if not sheet.readable_lines:
        _refuse_unexplained_numbers(sheet, reader)
        if grids and _is_squarish(grids[0], grids[0][-1] is sample[-1]):
            return _grids(sheet, boards)
    return sheet.one_per_line(" " * reader.game.area if boards.spaces_are_cells else None)


class _Boards:
    """Boards, as the `Subject` of a file."""

    keys: Sequence[str] = ("board", "boards")
    may_be_ragged = False

    def __init__(self, reader: BoardReader) -> None:
        self.reader, self.mark, self.area = reader, reader.alphabet.mark, reader.game.area
        self.most_parts = max(self.area, MAX_SIDE * reader.any_size)
        self.spaces_are_cells = self.numbers_are_empties = False

    def learn(self, texts: list[str]) -> None:
        """See how the first lines show an empty cell."""
        data = "".join(text for text in texts if self.resembles([text]))
        self.spaces_are_cells = not self.reader.alphabet.shows_empties(data)
        # A row that counts from 1 to 9 is a header, unless other rows number their cells too.
        numbered = r"\W*".join(f"[xo{number}]" for number in range(1, min(self.area, 9) + 1))
        rows = (row for text in texts for row in re.findall(numbered, text[:1000].lower()))
        self.numbers_are_empties = len(texts) < 2 or any(
            re.search("[xo]", row) and re.search("[2-9]", row) for row in rows
        )

    def can_read(self, spelling: object) -> bool:
        return self.reader.can_read(spelling)

    stands_alone = can_read

    def resembles(self, fields: Sequence[str]) -> bool:
        """Mostly marks; or as many cells as a board has, and about as few kinds."""
        if len(fields) > 1:
            marks = [self.mark(field) != STRAY for field in fields if field.strip()]
            blanks, needed = len(fields) - len(marks), min(self.area, len(fields))
            if len(fields) > 2 and any(marks) and 2 * (sum(marks) + blanks) >= needed:
                return True
            whole = (f for f in fields if 2 * len(f.replace(" ", "") or f) > self.area)
            return self._is_boardlike(fields) or any(self.resembles([field]) for field in whole)
        words = _WORD.findall(bare("".join(fields)[:1000]).replace("\\n", " "))
        cells = [c for word in words for c in ([word] if self.mark(word) != STRAY else word)]
        if not cells:
            return bool(fields and fields[0] and bare(fields[0]) == fields[0])
        if mostly(lambda cell: self.mark(cell) != STRAY, cells) or self._is_boardlike(cells):
            return True
        return not is_run(cells) and self.can_read(fields[0])

    def choose(self, columns: list[Column]) -> list[Column]:
        """The one column of boards, or the columns of cells."""
        boards = [c for c in columns if mostly(self._is_board, c.values[:20])]
        if len(boards) > 1 and len(named := [c for c in boards if c.name == "board"]) == 1:
            boards = named
        cells = self._cell_columns(columns)
        if len(cells) > self.area and not boards:
            game = self.reader.game
            raise ambiguous(cells, f"cells, but {game.rows}x{game.cols} has {game.area}")
        cells = cells if len(cells) == self.area > 1 else []
        if len(boards) > 1 or (boards and cells):
            raise ambiguous(sorted(boards + cells), "the board")
        return boards or cells

    def may_be_blank(self, columns: list[Column]) -> bool:
        values = {token(value) for column in columns for value in set(column.values)} - {""}
        return self.mark("") == "." and "." not in map(self.mark, values)

    def is_printed(self, lines: list[str]) -> bool:
        """Whether a file that starts with a bracket holds grids, as opposed to JSON."""
        text = _joined(next(self.blocks(enumerate(lines))))
        if self.can_read(lines[0]) or "\n" not in text:
            return False
        return self.can_read(text) or (is_whole(text) and not re.search('[",{]', text))

    def blocks(self, lines: Iterable[Line]) -> Iterator[list[Line]]:
        """Each stretch between blank lines, or up to the end of a printed matrix."""
        row = " " * self.reader.game.cols if self.spaces_are_cells else None
        for filled, stretch in groupby(lines, lambda x: bool(x[1].strip()) or x[1] == row):
            block, size = list[Line](), 0
            for line in stretch if filled else ():
                block.append(line)
                if len(block) > MAX_GRID_LINES or (size := size + len(line[1])) > MAX_TEXT:
                    limit = f"{MAX_SIDE}x{MAX_SIDE}"
                    raise BoardError(f"line {line[0]}: the grid is past the limit of {limit}")
                if line[1].rstrip(") ").endswith("]]"):
                    yield block
                    block, size = [], 0
            if block:
                yield block

    def uncaptioned(self, block: list[Line]) -> list[Line]:
        """A block without the words above its grid."""
        rows = list(dropwhile(lambda line: not self.resembles([line[1]]), block))
        above = block[: len(block) - len(rows)]
        if above and not self.can_read(_joined(rows)):
            for grid in (above[-1:] + rows, above[-2:] + rows, block):
                if self.can_read(_joined(grid)):
                    return grid
        return rows or (block if self.resembles([_joined(block)]) else [])

    def _is_board(self, text: str) -> bool:
        return 2 * len(text) >= self.area and bool(text.strip()) and self.can_read(text)

    def _is_boardlike(self, cells: Sequence[str]) -> bool:
        kinds = {cell for cell in cells if cell}
        if len(cells) != self.area or sum(map(bool, cells)) < 2:
            return False
        if is_run(cells):
            return self.numbers_are_empties and self.can_read(list(cells))
        # A header may give each column's type, as one word or letter over and over.
        is_types = len(kinds) == 1 and min(kinds)[0].isalpha()
        return (len(kinds) <= min(4, self.area // 2) and not is_types) or self.can_read(list(cells))

    def _cell_columns(self, columns: list[Column]) -> list[Column]:
        """The columns that could hold cells, narrowed by any clue that leaves just enough."""

        def holds_cells(column: Column, others: str) -> bool:
            strays = {token(v) for v in set(column.values) if self.mark(v) == STRAY}
            own = strays if len(strays) == 1 and strays <= set(others) else ()
            return mostly(lambda v: self.mark(v) != STRAY or token(v) in own, column.values)

        # Beside a letter X, a cell may be a 0 for O, or its own number for empty.
        marks = set[str]().union(*map(self._marks, columns))
        tries = [""]
        if self.reader.alphabet.is_usual and "X" in marks:
            tries = ["", "0", digits] if "O" in marks else ["0", digits]
        for others in tries:
            if len(found := [c for c in columns if holds_cells(c, others)]) >= self.area:
                break
        if len(found) <= self.area:
            return found
        # Cells stand side by side, and are alike in some way that labels are not.
        by_name: list[_Clue] = [
            Column.stem,
            lambda c: re.sub(r"[a-z\d]+", "a", c.name or ""),
            lambda c: len(re.sub(r"\d", "", c.name or "")),
            lambda c: len(c.name or "") <= 2,
        ]
        by_values: list[_Clue] = [
            lambda c: any(len(v.strip()) > 2 and self.mark(v) == STRAY for v in c.values),  # words
            lambda c: bool(c.name or "".join(c.values).strip()),
            lambda c: any(self.mark(v) != STRAY for v in c.values if v.strip()),
            lambda c: c.name is None or "." in self._marks(c),  # a winner is never empty
        ]
        for clues in (by_name if found[0].name is not None else [], by_values):
            fitting = {run for clue in clues for run in runs(found, clue) if len(run) == self.area}
            if len(fitting) == 1:
                return list(fitting.pop())
        return found

    def _marks(self, column: Column) -> set[str]:
        return set(map(self.mark, column.values))


def _grids(sheet: Sheet, boards: _Boards) -> Iterator[Record]:
    started = False
    for block in boards.blocks(sheet.uncommented()):
        rows = boards.uncaptioned(block)
        if started and not rows and bare(_joined(block)).strip():
            rows = block  # words on their own, below the first board, are no title
        for line in block[: len(block) - len(rows)]:
            sheet.skip(line)
        if rows:
            started = True
            yield rows[0][0], checked(_joined(rows), _joined(rows))


def _is_squarish(grid: list[Line], ends_sample: bool) -> bool:
    """Whether lines that give no board at all are more like one grid than a list."""
    width = sum(char.isalnum() or char in "._" for char in grid[0][1]) or len(grid[0][1])
    unfinished = ends_sample and width > len(grid) > 20
    return unfinished or (len(grid) > 1 and width <= 2 * len(grid) <= 4 * width + 2)


def _refuse_unexplained_numbers(sheet: Sheet, reader: BoardReader) -> None:
    """Ask for symbols, if the three commonest numbers or digits would make boards of the file."""
    text = "\n".join(line for _, line in sheet.sample)
    for pattern in (NUMBER, r"\d") if reader.alphabet.is_usual and len(text) < 2**20 else ():
        numbers = Counter(token(found[0]) for found in re.finditer(pattern, text))
        symbols = [*(number for number, _ in numbers.most_common(3)), "x", "o", "."][:3]
        trial = reader_of(reader.game, symbols, reader.order, reader.any_size)
        try:
            found = board_records(StringIO(text), trial, None, lambda line: None)
            helps = any(trial.can_read(spelling) for _, spelling in found)
        except BoardError as error:
            helps = "could hold" in str(error)  # with --columns too
        if numbers and helps:
            raise BoardError(f"the cells are numbers, and {SAY_SYMBOLS}")


def _joined(rows: list[Line]) -> str:
    return "\n".join(text for _, text in rows)
