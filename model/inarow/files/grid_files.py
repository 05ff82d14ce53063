"""Finds the grids in a file. A grid is so many successive lines that each read as a row, with any
borders, rulers, blank lines and labels among them. Prose between grids is passed over.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from ..errors import BoardError
from ..formats.boards import BoardReader
from ..formats.cells import STRAY
from ..formats.decorations import is_run, rulers_among
from ..formats.grid_text import MAX_GRID_LINES
from ..formats.printed import bare
from ..formats.source import MAX_TEXT, NumberedLine, unless_garbled
from ..game import MAX_SIDE
from .board_shapes import cells_in
from .delimited import Lookahead, Skip, in_silence
from .reading import Record
from .sheets import Sheet

_MOST_LINES_A_ROW = 20  # with the rulers and padding of any drawing; more must be several grids
_FEWEST_ROWS_OF_A_HUGE_GRID = 20  # fewer long lines than this are more likely a board each

_Block = list[NumberedLine]


class GridFile:
    """A file read as grids. `blank_row` is a line of spaces that is a row, if there can be one."""

    def __init__(self, sheet: Sheet, reader: BoardReader, blank_row: str | None) -> None:
        self._sheet = sheet
        self._reader = reader
        self._height = reader.game.rows
        self._blank_row = blank_row
        self._is_row = lru_cache(1024)(self._reads_as_a_row)
        are_rows = [self._is_row(text) for _, text in sheet.sample]
        is_double_spaced = not any(above and below for above, below in pairwise(are_rows))
        self._gap = 2 if is_double_spaced else 1  # the blank lines that end a grid

    def has_a_grid(self) -> bool:
        """Whether any grid of the sample is a board, and has more than one line."""
        return self._has_a_grid_by_itself or self._are_back_to_back

    def is_shaped_as_a_grid(self) -> bool:
        """Whether lines that give no board at all are more like one grid than a list of boards.

        The grid may be of another size, or else longer than the sample.
        """
        if not self._sampled_blocks:
            return False
        block = self._sampled_blocks[0]
        _, top = block[0]
        width = len(cells_in(top, self._reader)) or len(top)
        height = len(block)
        is_huge = block[-1] == self._sheet.sample[-1] and height > _FEWEST_ROWS_OF_A_HUGE_GRID
        if is_huge and (width > height or width == self._reader.game.cols):
            return True
        return height > 1 and width / 2 <= height <= 2 * width + 1

    def records(self) -> Iterator[Record]:
        """Each grid of the file."""
        sheet = self._sheet
        back_to_back = self._are_back_to_back
        sheet.request.on_layout(f"boards as grids{', back to back' if back_to_back else ''}")
        for block in self._blocks(sheet.read(), sheet.skip, back_to_back):
            if self._is_a_lone_ruler(block):
                sheet.skip(block[0])
                continue
            for grid in self._cut_into_grids(block) if back_to_back else [block]:
                first_line, _ = grid[0]
                text = _joined(grid)
                yield Record(first_line, unless_garbled(text, text))

    @cached_property
    def _sampled_blocks(self) -> list[_Block]:
        return list(self._blocks(self._sheet.sample, in_silence, back_to_back=False))

    @cached_property
    def _has_a_grid_by_itself(self) -> bool:
        return any(len(block) > 1 and self._is_a_board(block) for block in self._sampled_blocks)

    @cached_property
    def _are_back_to_back(self) -> bool:
        """Whether some run of rows in the sample is several boards, with no gap between them."""
        if self._reader.any_size or self._height == 1:
            return False
        fewest_lines = 2 * self._height if self._has_a_grid_by_itself else self._height + 1
        long_blocks = [block for block in self._sampled_blocks if len(block) >= fewest_lines]
        cuts = (self._cut_into_grids(block, may_end_early=True) for block in long_blocks)
        return any(len(grids) > 1 for grids in cuts)

    def _blocks(
        self, lines: Iterable[NumberedLine], skip: Skip, back_to_back: bool
    ) -> Iterator[_Block]:
        """Each run of rows, up to prose, a gap or the end of a printed matrix."""
        source = Lookahead(self._uncommented(lines, skip))
        block: _Block = []
        size = 0
        blanks = 0
        for number, text in source:
            is_row = self._is_row(text)
            if not is_row and text.strip():
                is_row = self._is_in_a_rows_place(block, source, back_to_back)
            if is_row:
                block.append((number, text))
                size += len(text)
                blanks = 0
                _check_size(block, size, back_to_back)
                is_over = text.rstrip(") ").endswith("]]") or self._is_long_and_whole(block)
            elif text.strip():
                skip((number, text))
                is_over = True
            else:
                blanks += 1
                is_over = blanks >= self._gap
            if is_over and block:
                yield block
                block = []
                size = 0
        if block:
            yield block

    def _uncommented(self, lines: Iterable[NumberedLine], skip: Skip) -> Iterator[NumberedLine]:
        for number, text in lines:
            if self._sheet.is_comment(text):
                skip((number, text))
            else:
                yield number, text

    def _reads_as_a_row(self, text: str) -> bool:
        """True too of a mistyped row, a ruler or labels. Words, or a number or two, are prose."""
        cols = self._reader.game.cols
        cells = cells_in(text, self._reader)
        if not cells:
            is_only_punctuation = bare(text).strip() != ""
            return is_only_punctuation or text == self._blank_row
        strays = [cell for cell in cells if self._reader.alphabet.mark(cell) == STRAY]
        if _are_labels(cells):
            return True
        if not any(map(str.isalnum, cells)):
            return len(cells) > 2 or not strays
        is_a_small_number = "".join(cells).isdecimal() and len(cells) < min(3, cols)
        if is_a_small_number:
            return "|" in text or "[" in text
        is_mostly_marks = 2 * len(strays) < len(cells)
        is_wordy = sum(map(str.isalpha, strays)) > 1
        return is_mostly_marks or (self._has_a_rows_cells(text, cells) and not is_wordy)

    def _has_a_rows_cells(self, text: str, cells: list[str]) -> bool:
        return len(cells) == self._reader.game.cols or text.count("|") > 1

    def _has_a_rows_shape(self, text: str) -> bool:
        """Whether the line could be a row, whatever its letters: ` Z ` could, and Cyrillic."""
        if self._is_row(text):
            return True
        has_a_rows_width = len(text) == self._reader.game.cols and text.strip() != ""
        return has_a_rows_width or self._has_a_rows_cells(text, cells_in(text, self._reader))

    def _is_in_a_rows_place(self, above: _Block, source: Lookahead, back_to_back: bool) -> bool:
        """Whether a line that reads as prose is just what the rows round it lack to be a grid."""
        if self._reader.any_size or self._height == 1:
            return False
        below = self._rows_ahead(source)
        texts = [text for _, text in [*above, *below]]
        rulers = rulers_among(texts, self._reader.grids)

        def rows_in(block: _Block) -> int:
            plain = [text for _, text in block if text not in rulers]
            return sum(not _are_labels(cells_in(text, self._reader)) for text in plain)

        rows = rows_in(above) + 1 + rows_in(below)
        if not back_to_back:
            return rows == self._height
        is_within_a_grid = rows_in(above) % self._height != 0
        is_cut_short = len(below) == MAX_GRID_LINES
        return is_within_a_grid or is_cut_short or rows % self._height == 0

    def _rows_ahead(self, source: Lookahead) -> _Block:
        """The lines to come that are shaped as rows, up to prose or a gap."""
        found = []
        blanks = 0
        for number, text in source.peek(MAX_GRID_LINES):
            if self._has_a_rows_shape(text):
                found.append((number, text))
                blanks = 0
                continue
            blanks += 1
            if text.strip() or blanks >= self._gap:
                break
        return found

    def _is_a_lone_ruler(self, block: _Block) -> bool:
        """Whether this is a lone line such as `=====`, which only parts two grids."""
        _, text = block[0]
        has_a_cell = re.search(r"[^\W_]|\.", text) is not None
        return len(block) == 1 and self._height > 1 and not has_a_cell

    def _is_long_and_whole(self, block: _Block) -> bool:
        """Whether a run of grids with no gaps can be given now, so that memory stays bounded."""
        return len(block) > MAX_GRID_LINES and len(self._cut_into_grids(block)) > 1

    def _cut_into_grids(self, block: _Block, may_end_early: bool = False) -> list[_Block]:
        """Six rows of tic-tac-toe as two grids. Each may have up to two lines of labels."""
        if len(block) < _MOST_LINES_A_ROW * self._height and self._is_a_board(block):
            return [block]
        rulers = rulers_among([text for _, text in block], self._reader.grids)
        rows = [(number, text) for number, text in block if text not in rulers]
        for size in (self._height, self._height + 1, self._height + 2):
            if may_end_early or len(rows) % size == 0:
                grids = [rows[start : start + size] for start in range(0, len(rows), size)]
                if any(map(self._is_a_board, grids[-3:])):
                    return grids
        return [block]

    def _is_a_board(self, block: _Block) -> bool:
        return self._reader.can_read(_joined(block))


def _check_size(block: _Block, characters: int, back_to_back: bool) -> None:
    most_lines = 2 * MAX_GRID_LINES if back_to_back else MAX_GRID_LINES
    if len(block) > most_lines or characters > MAX_TEXT:
        number, _ = block[-1]
        raise BoardError(f"line {number}: the grid is past the limit of {MAX_SIDE}x{MAX_SIDE}")


def _are_labels(cells: list[str]) -> bool:
    return len(cells) > 1 and is_run(cells)


def _joined(block: _Block) -> str:
    return "\n".join(text for _, text in block)
