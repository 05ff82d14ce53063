"""Tells a board, and a line that has the shape of a mistyped one, from other text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import BoardError
from ..formats.boards import BoardReader
from ..formats.cells import STRAY, NumbersError
from ..formats.decorations import is_run
from ..formats.printed import bare
from .fields import mostly

_WORD = re.compile(r"[^\s,;|/\"'\[\](){}\u2500-\u257f]+")
_CALL = re.compile(r"\b\w+(?:\(?(?=\[)|=\S+)")  # array([ and dtype=int8
_LONGEST_LOOK = 1000  # characters of a line, which are enough to tell what it is
_MOST_KINDS = 4  # of value on a board: two marks, an empty cell, and a slip


class Empties(NamedTuple):
    """The unusual ways in which a file shows an empty cell."""

    as_spaces: bool = False
    as_numbers: bool = False  # each by its own, as in X23/4O6/789


def cells_in(text: str, reader: BoardReader) -> list[str]:
    """What could be cells in a line: each word that is one, and each character of the others."""
    start = _CALL.sub("", bare(text[:_LONGEST_LOOK])).replace("\\n", " ")
    cells = []
    for word in _WORD.findall(start):
        cells += list(word) if reader.alphabet.mark(word) == STRAY else [word]
    return cells


class BoardShapes:
    """Boards for this reader, in a file that shows its empty cells so."""

    def __init__(self, reader: BoardReader, empties: Empties) -> None:
        self._reader = reader
        self._empties = empties
        self._mark = reader.alphabet.mark
        self._area = reader.game.area

    def is_whole(self, value: object) -> bool:
        """Whether this is a board, given the right symbols, and could be no mere row of one."""
        if self._is_a_row(value):  # as ["", "", ""] is, though alone it is the empty board
            return False
        try:
            self._reader.read(value)
        except BoardError as error:
            return isinstance(error, NumbersError)
        return True

    def resembles(self, texts: Sequence[str]) -> bool:
        """Whether a line, or a row of fields, has the shape of a board."""
        if len(texts) > 1:
            return self._row_resembles(texts)
        return len(texts) == 1 and self._text_resembles(texts[0])

    def empties_in(self, texts: list[str]) -> Empties:
        """How a file's first lines show an empty cell."""
        data = "".join(text for text in texts if self._text_resembles(text))
        as_spaces = not self._reader.alphabet.shows_empties(data)
        # A row that counts from 1 to 9 is a header, unless other rows number their cells too.
        cells = [f"[xo{number}]" for number in range(1, min(self._area, 9) + 1)]
        numbered_board = re.compile("|".join(gap.join(cells) for gap in (r"\W+", "/?")))
        starts = (text[:_LONGEST_LOOK].lower() for text in texts)
        boards = (board for start in starts for board in numbered_board.findall(start))
        have_both = (re.search("[xo]", board) and re.search("[2-9]", board) for board in boards)
        return Empties(as_spaces, as_numbers=len(texts) < 2 or any(have_both))

    def _is_a_row(self, value: object) -> bool:
        """Whether this is a list of cells, and too few of them for a board."""
        if not isinstance(value, list) or len(value) == self._area:
            return False
        return all(cell is None or (isinstance(cell, str) and len(cell) < 2) for cell in value)

    def _row_resembles(self, texts: Sequence[str]) -> bool:
        """Whether half the fields are cells, or they vary as a board does, or one is a board."""
        marks = sum(self._mark(text) != STRAY for text in texts if text.strip())
        blanks = sum(not text.strip() for text in texts)
        is_half_cells = 2 * (marks + blanks) >= min(self._area, len(texts))
        if len(texts) > 2 and marks > 0 and is_half_cells:
            return True
        if self._vary_as_cells_do(texts):
            return True
        return any(self._text_resembles(text) for text in texts if self._is_long_enough(text))

    def _is_long_enough(self, text: str) -> bool:
        """Whether the field has over half of a board's cells, in marks or else in spaces."""
        length = len(text.replace(" ", "")) or len(text)
        return 2 * length > self._area or self._reader.plain_cells(text) is not None

    def _text_resembles(self, text: str) -> bool:
        """Whether the text is mostly marks, or varies as a board does, or is a board."""
        cells = cells_in(text, self._reader)
        if not cells:  # spaces or punctuation may be a board, but `board =` or a fence is none
            return text != "" and bare(text) == text
        is_a_word = text.isidentifier() and len(text) != self._area
        if is_a_word and any(self._mark(cell) == STRAY and cell.isalpha() for cell in cells):
            return False  # such as `obs` or `box`
        if mostly(lambda cell: self._mark(cell) != STRAY, cells) or self._vary_as_cells_do(cells):
            return True
        return not is_run(cells) and self._reader.can_read(text)

    def _vary_as_cells_do(self, cells: Sequence[str]) -> bool:
        """Whether there are as many as a board has, of about as few kinds, as in `X**O*****`."""
        filled = [cell for cell in cells if cell]
        if len(cells) != self._area or len(filled) < 2:
            return False
        if is_run(cells):
            return self._empties.as_numbers and self._reader.can_read(list(cells))
        kinds = set(filled)
        # A header may give each column's type, as one word or letter over and over.
        gives_types = len(kinds) == 1 and filled[0][0].isalpha()
        has_few_kinds = len(kinds) <= min(_MOST_KINDS, self._area // 2)
        return (has_few_kinds and not gives_types) or self._reader.can_read(list(cells))
