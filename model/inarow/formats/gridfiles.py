"""Finds the grids in a file. A grid is so many successive lines that each read as a row, with any
borders, rules, blank lines and labels among them. Prose between grids is passed over.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from ..errors import BoardError
from ..game import MAX_SIDE, Game
from .boards import BoardReader, reader_of
from .cells import STRAY
from .grids import MAX_GRID_LINES, is_run
from .layouts import Layout, Sheet
from .printed import bare
from .source import MAX_TEXT, Line, Record, checked
from .tables import Skip

_WORD = re.compile(r"[^\s,;|/\"'\[\](){}\u2500-\u257f]+")
_CALL = re.compile(r"\b\w+(?:\(?(?=\[)|=\S+)")  # array([ and dtype=int8


def cells_in(text: str, reader: BoardReader) -> list[str]:
    """What could be cells in a line: each word that is one, and each character of the others."""
    words = _WORD.findall(_CALL.sub("", bare(text[:1000])).replace("\\n", " "))
    return [c for word in words for c in ([word] if reader.alphabet.mark(word) != STRAY else word)]


class GridFile:
    """`blank_row` is a line of spaces that is a row of empty cells, if there can be one."""

    def __init__(self, sheet: Sheet, reader: BoardReader, blank_row: str | None) -> None:
        self._sheet, self._reader, self._blank_row = sheet, reader, blank_row
        rows = (self._is_row(text) for _, text in sheet.sample)
        self._spacing = 1 if any(map(all, pairwise(rows))) else 2  # lines from a row to the next
        self.blocks = list(self._blocks(sheet.sample, bool))

    def layout(self, back_to_back: bool) -> Layout:
        """If `back_to_back`, a block of rows may be several grids."""
        grids = [grid for block in self.blocks for grid in self._cut(block, back_to_back)]
        score = sum(len(grid) for grid in grids if self._reader.can_read(_joined(grid)))
        if self._sheet.goes_on and grids and self._is_the_top_of_a_grid(grids[-1], back_to_back):
            score += len(grids[-1])
        records = partial(self._records, back_to_back)
        return Layout(
            "boards as grids" + (", back to back" if back_to_back else ""), records, score, 3
        )

    def _records(self, back_to_back: bool, lines: Iterable[Line], skip: Skip) -> Iterator[Record]:
        for block in self._blocks(lines, skip, back_to_back):
            for grid in self._cut(block, back_to_back):
                yield grid[0][0], checked(text := _joined(grid), text)

    def _is_row(self, text: str) -> bool:
        """True too of a mistyped row, a ruler or labels. Words, or a number or two, are prose."""
        cells, mark = cells_in(text, self._reader), self._reader.alphabet.mark
        if not cells:
            return bool(bare(text).strip()) or text == self._blank_row
        strays = [cell for cell in cells if mark(cell) == STRAY]
        if (is_run(cells) and len(cells) > 1) or not any(map(str.isalnum, cells)):
            return len(cells) > 2 or not strays or is_run(cells)
        if "".join(cells).isdecimal() and len(cells) < min(3, self._reader.game.cols):
            return "|" in text or "[" in text
        is_wordy = sum(map(str.isalpha, strays)) > 1
        fits = len(cells) == self._reader.game.cols or text.count("|") > 1
        return 2 * len(strays) < len(cells) or (fits and not is_wordy)

    def _blocks(
        self, lines: Iterable[Line], skip: Skip, endless: bool = False
    ) -> Iterator[list[Line]]:
        """Each run of rows, up to prose, a gap or the end of a printed matrix."""
        block, size, blanks = list[Line](), 0, 0
        for line in self._sheet.uncommented(lines, skip):
            if is_row := self._is_row(line[1]):
                block.append(line)
                size, blanks = size + len(line[1]), 0
            else:
                blanks += self._spacing if line[1].strip() and skip(line) else 1
            is_long = len(block) > MAX_GRID_LINES
            if (is_long and (not endless or len(block) > 2 * MAX_GRID_LINES)) or size > MAX_TEXT:
                raise BoardError(
                    f"line {line[0]}: the grid is past the limit of {MAX_SIDE}x{MAX_SIDE}"
                )
            is_closed = is_row and line[1].rstrip(") ").endswith("]]")
            if is_closed or blanks >= self._spacing or (is_long and self._cut(block, True)[1:]):
                yield from self._unless_a_ruler(block, skip)
                block, size = [], 0
        yield from self._unless_a_ruler(block, skip)

    def _unless_a_ruler(self, block: list[Line], skip: Skip) -> Iterator[list[Line]]:
        if (
            len(block) == 1
            and self._reader.game.rows > 1
            and not re.search(r"[^\W_]|\.", block[0][1])
        ):
            skip(block[0])
        elif block:
            yield block

    def _cut(self, block: list[Line], back_to_back: bool) -> list[list[Line]]:
        """The block as whole grids, each with up to two lines of labels; or else uncut."""
        height, reader = self._reader.game.rows, self._reader
        if back_to_back and not (len(block) < 20 * height and reader.can_read(_joined(block))):
            rulers = reader.grids.rulers([text for _, text in block])
            rows = [line for line in block if line[1] not in rulers]
            for size in (height, height + 1, height + 2):
                if rows and not len(rows) % size and reader.can_read(_joined(rows[-size:])):
                    return [rows[start : start + size] for start in range(0, len(rows), size)]
        return [block]

    def _is_the_top_of_a_grid(self, lines: list[Line], back_to_back: bool) -> bool:
        """Whether lines that the sample cuts short are rows of the right width."""
        game, reader = self._reader.game, self._reader
        try:
            top = reader_of(Game(), reader.symbols, any_size=True).read(_joined(lines))
        except BoardError:
            return False
        is_short = back_to_back or top.rows < game.rows
        return (
            not reader.any_size and top.cols == game.cols and is_short and not reader.can_read(top)
        )


def _joined(rows: list[Line]) -> str:
    return "\n".join(text for _, text in rows)
