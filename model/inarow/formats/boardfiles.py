"""Finds the boards in a file: in JSON, in grids, in the columns of a table, or one a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from io import StringIO
from string import digits
from typing import TextIO

from ..errors import BoardError
from ..game import MAX_SIDE
from .binary import BINARY, binary_records
from .boards import BoardReader, reader_of
from .cells import NUMBER, SAY_SYMBOLS, STRAY, token
from .columns import Column, Columns, ambiguous, described, runs
from .gridfiles import GridFile, cells_in
from .grids import is_run
from .jsonfiles import is_whole
from .layouts import Request, Sheet
from .printed import bare
from .source import File, Line, Record, open_text, suffix
from .subjects import mostly, unlabelled

_LABEL = re.compile(r"(win(ner)?|won|result|outcome|class|label|target|(next_?)?(turn|player))$")
_MOST_CANDIDATES = 20


def board_records(file: File, reader: BoardReader, request: Request) -> Iterator[Record]:
    """The spelling of every board in the file. With a `result`, each is `Labelled`."""
    if suffix(file) in BINARY:
        yield from binary_records(file, _Boards(reader), request, reader)
    else:
        with open_text(file) as stream:
            yield from _text_records(stream, reader, request)


def _text_records(stream: TextIO, reader: BoardReader, request: Request) -> Iterator[Record]:
    sheet = Sheet(stream, boards := _Boards(reader), request)
    if sheet.is_bracketed and (
        request.columns or request.result or not boards.is_printed(sheet.body)
    ):
        return sheet.json()
    sheet.take_sample()
    boards.learn(sheet.texts)
    row, whole = (
        " " * n if boards.spaces_are_cells else None for n in (reader.game.cols, boards.area)
    )
    grids = GridFile(sheet, reader, row)
    layouts = (
        [grids.layout(False)] if reader.any_size else [grids.layout(False), grids.layout(True)]
    )
    best = layouts[0] if sheet.is_bracketed else sheet.best(layouts, whole)
    if not (best.score or request.columns):
        _refuse_unexplained_numbers(sheet, reader, request)
        if not request.result and grids.blocks and _is_squarish(grids.blocks[0], sheet):
            best = layouts[0]  # whose errors will make the most sense
    return sheet.read(best)


class _Boards:
    """Boards, as the `Subject` of a file."""

    noun, may_be_ragged = "board", False
    keys: Sequence[str] = ("board", "boards")
    part_keys: Sequence[str] = ()

    def __init__(self, reader: BoardReader) -> None:
        self.reader, self.mark, self.area = reader, reader.alphabet.mark, reader.game.area
        self.most_parts = max(self.area, MAX_SIDE if reader.any_size else 0)
        self.spaces_are_cells = self.numbers_are_empties = False

    def learn(self, texts: list[str]) -> None:
        """See how the first lines show an empty cell."""
        data = "".join(text for text in texts if self.resembles([text]))
        self.spaces_are_cells = not self.reader.alphabet.shows_empties(data)
        # A row that counts from 1 to 9 is a header, unless other rows number their cells too.
        cells = [f"[xo{number}]" for number in range(1, min(self.area, 9) + 1)]
        numbered = "|".join(gap.join(cells) for gap in (r"\W+", "/?"))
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
        if not (cells := cells_in("".join(fields), self.reader)):
            return bool(fields and fields[0] and bare(fields[0]) == fields[0])
        if mostly(lambda cell: self.mark(cell) != STRAY, cells) or self._is_boardlike(cells):
            return True
        return not is_run(cells) and self.can_read(fields[0])

    def candidates(self, columns: list[Column]) -> list[Columns]:
        """Each column of whole boards, and each run of as many columns as a board has cells."""
        holds_boards = cache(lambda values: mostly(self._is_board, values))
        boards = [(c,) for c in columns if holds_boards(c.values[:20])]
        found: list[Columns] = [*([b for b in boards if b[0].stem() == "board"] or boards)]
        every, area = self._cell_columns(columns) if self.area > 1 else [], self.area
        cells = tuple(column for column in every if not _LABEL.match(column.stem()))
        if len(cells) < area == len(every) and not found:
            raise BoardError(
                f"{described(tuple(every))} could hold a board, but one is named as a label is; "
                "if they are all cells, choose them with --columns"
            )
        if len(cells) <= area:
            return [*found, cells] if len(cells) == area else found
        for rank, clues in enumerate(self._clues(has_header=cells[0].name is not None)):
            alike = {run for clue in clues for run in runs(cells, clue) if len(run) == area}
            if len(alike) == 1 and not (rank and self._drops_a_likelier_cell(min(alike), cells)):
                return [*found, *alike]
        starts = ((run, n) for run in runs(cells, lambda c: 0) for n in range(len(run) - area + 1))
        found += [
            run[n : n + area] for (run, n), _ in zip(starts, range(_MOST_CANDIDATES), strict=False)
        ]
        if not found:
            raise ambiguous(cells, "cells")
        return found

    def may_be_blank(self, columns: Columns) -> bool:
        values = set(map(token, {value for column in columns for value in column.values})) - {""}
        return self.mark("") == "." and "." not in map(self.mark, values)

    def is_printed(self, lines: list[str]) -> bool:
        """Whether a file that starts with a bracket holds grids, as opposed to JSON."""
        text = re.split(r"(?<=\]\])\)? *\n|\n\s*\n", "\n".join(lines), maxsplit=1)[0].strip()
        if self.can_read(lines[0]) or "\n" not in text:
            return False
        return self.can_read(text) or (is_whole(text) and not re.search('[",{]', text))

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
        """Those of mostly marks. Beside an X, a cell may be 0 for O, or its number for empty."""

        @cache  # in a wide table, most columns are alike
        def holds_cells(values: Sequence[str], others: str) -> bool:
            strays = {token(v) for v in set(values) if self.mark(v) == STRAY}
            own = strays if len(strays) == 1 and strays <= set(others) else ()
            return mostly(lambda v: self.mark(v) != STRAY or token(v) in own, values)

        marks, tries = set(map(self.mark, {v for c in columns for v in c.values})), [""]
        if self.reader.alphabet.is_usual and "X" in marks:
            tries = ["", "0", digits] if "O" in marks else ["0", digits]
        for others in tries:
            if len(found := [c for c in columns if holds_cells(c.values, others)]) >= self.area:
                break
        return found

    def _clues(self, has_header: bool) -> list[list[Callable[[Column], object]]]:
        """Ways in which cells are alike and a label is not. Those of one rank must agree."""

        def form(column: Column) -> object:
            return re.sub("[a-z]+", "a", stem := column.stem()), len(stem) <= 2

        def has_words(column: Column) -> object:
            return any(len(v.strip()) > 2 and self.mark(v) == STRAY for v in column.values)

        def is_used(column: Column) -> object:
            return bool("".join(column.values).strip())

        if not has_header:
            return [[has_words, is_used]]
        return [
            [Column.stem],
            [form, has_words, is_used, lambda c: "." in map(self.mark, c.values)],
        ]

    def _drops_a_likelier_cell(self, chosen: Columns, every: Columns) -> bool:
        """A column that is sometimes empty is more surely a cell than one that never is."""
        shown = {c.number for c in every if "." in map(self.mark, filter(str.strip, c.values))}
        first, last = chosen[0].number, chosen[-1].number
        return (last + 1 in shown and first not in shown) or (
            first - 1 in shown and last not in shown
        )


def _is_squarish(grid: list[Line], sheet: Sheet) -> bool:
    """Whether lines that give no board at all are more like one grid than a list."""
    width = sum(char.isalnum() or char in "._" for char in grid[0][1]) or len(grid[0][1])
    unfinished = grid[-1] is sheet.sample[-1] and width > len(grid) > 20
    return unfinished or (len(grid) > 1 and width <= 2 * len(grid) <= 4 * width + 2)


def _refuse_unexplained_numbers(sheet: Sheet, reader: BoardReader, request: Request) -> None:
    """Ask for symbols, if the three commonest numbers or digits would make boards of the file."""
    text = "\n".join(line for _, line in sheet.sample)
    for pattern in (NUMBER, r"\d") if reader.alphabet.is_usual and len(text) < 2**20 else ():
        numbers = Counter(token(found[0]) for found in re.finditer(pattern, text))
        symbols = [*(number for number, _ in numbers.most_common(3)), "x", "o", "."][:3]
        trial = reader_of(reader.game, symbols, reader.order, reader.any_size)
        try:
            found = _text_records(StringIO(text), trial, Request(result=request.result))
            helps = any(trial.can_read(unlabelled(spelling)) for _, spelling in found)
        except BoardError as error:
            helps = "could hold" in str(error)  # with --columns too
        if numbers and helps:
            raise BoardError(f"the cells are numbers, and {SAY_SYMBOLS}")
