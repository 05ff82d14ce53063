"""Boards, as the `Subject` of a file: what is one, and what has the shape of one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from ...errors import BoardError
from ...game import MAX_SIDE
from ..boards import BoardReader
from ..cells import STRAY, NumbersError, token
from ..decorations import is_run
from ..printed import bare
from .board_columns import BoardColumns
from .columns import Column, Columns, columns_of
from .grid_files import cells_in
from .subjects import Expected, Record, Request, RowReader, mostly

_MOST_KINDS = 4  # of value on a board: two marks, an empty cell, and a slip


class Empties(NamedTuple):
    """The unusual ways in which a file shows an empty cell."""

    as_spaces: bool = False
    as_numbers: bool = False  # each by its own, as in X23/4O6/789


class Boards:
    """Boards for this reader, in a file that shows its empty cells so."""

    noun = "board"
    key = "board"
    plural_key = "boards"
    part_keys: Sequence[str] = ()
    may_be_ragged = False

    def __init__(self, reader: BoardReader, empties: Empties | None = None) -> None:
        self.most_parts = max(reader.game.area, MAX_SIDE if reader.any_size else 0)
        self._reader = reader
        self._empties = empties or Empties()
        self._mark = reader.alphabet.mark
        self._area = reader.game.area

    def can_read(self, spelling: object) -> bool:
        return self._reader.can_read(spelling)

    def stands_alone(self, member: object) -> bool:
        if self._is_a_row(member):  # as ["", "", ""] is, though alone it is the empty board
            return False
        try:
            self._reader.read(member)
        except BoardError as error:
            return isinstance(error, NumbersError)  # which lacks only its symbols
        return True

    def are_several(self, members: list[object], expected: Expected) -> bool:
        if expected is Expected.ONE and self.can_read(members):
            return False
        return len(members) > self.most_parts or any(map(self.stands_alone, members))

    def spelling_of(self, fields: Mapping[str, object]) -> object | None:
        cells = self.named(columns_of(fields))
        return [fields[column.name or ""] for column in cells] if cells else None

    def part_or_whole(self, value: object, key: str | None, beside: Mapping[str, object]) -> object:
        return value

    def joined(self, records: Iterator[Record], request: Request) -> Iterator[Record]:
        return records

    def resembles(self, fields: Sequence[str]) -> bool:
        if len(fields) > 1:
            return self._row_resembles(fields)
        return len(fields) == 1 and self._text_resembles(fields[0])

    def named(self, columns: list[Column]) -> Columns:
        return BoardColumns(self._reader).named(columns)

    def row_reader(self, chosen: Columns, others: Columns) -> RowReader:
        return RowReader(chosen, itemgetter(*(column.number for column in chosen)))

    def candidates(self, columns: list[Column]) -> list[Columns]:
        return BoardColumns(self._reader).candidates(columns)

    def may_be_blank(self, columns: Columns) -> bool:
        """Whether a blank is an empty cell, as it is where no other symbol stands for one."""
        values = {value for column in columns for value in column.values}
        shown = set(map(token, values)) - {""}
        return self._mark("") == "." and "." not in map(self._mark, shown)

    def empties_in(self, texts: list[str]) -> Empties:
        """How a file's first lines show an empty cell."""
        data = "".join(text for text in texts if self._text_resembles(text))
        as_spaces = not self._reader.alphabet.shows_empties(data)
        # A row that counts from 1 to 9 is a header, unless other rows number their cells too.
        cells = [f"[xo{number}]" for number in range(1, min(self._area, 9) + 1)]
        numbered_board = "|".join(gap.join(cells) for gap in (r"\W+", "/?"))
        boards = (
            each for text in texts for each in re.findall(numbered_board, text[:1000].lower())
        )
        have_both = (re.search("[xo]", board) and re.search("[2-9]", board) for board in boards)
        return Empties(as_spaces, as_numbers=len(texts) < 2 or any(have_both))

    def _is_a_row(self, member: object) -> bool:
        """Whether this is a list of cells, and too few of them for a board."""
        if not isinstance(member, list) or len(member) == self._area:
            return False
        return all(cell is None or (isinstance(cell, str) and len(cell) < 2) for cell in member)

    def _row_resembles(self, fields: Sequence[str]) -> bool:
        """Whether half the fields are cells, or they vary as a board does, or one is a board."""
        marks = sum(self._mark(field) != STRAY for field in fields if field.strip())
        blanks = sum(not field.strip() for field in fields)
        is_half_cells = 2 * (marks + blanks) >= min(self._area, len(fields))
        if len(fields) > 2 and marks > 0 and is_half_cells:
            return True
        if self._vary_as_cells_do(fields):
            return True
        return any(self._text_resembles(field) for field in fields if self._could_be_whole(field))

    def _could_be_whole(self, field: str) -> bool:
        """Whether the field has over half of a board's cells, in marks or else in spaces."""
        length = len(field.replace(" ", "")) or len(field)
        return 2 * length > self._area

    def _text_resembles(self, text: str) -> bool:
        """Whether the text is mostly marks, or varies as a board does, or is a board."""
        cells = cells_in(text, self._reader)
        if not cells:  # spaces or punctuation may be a board, but `board =` or a fence is none
            return text != "" and bare(text) == text
        if mostly(lambda cell: self._mark(cell) != STRAY, cells) or self._vary_as_cells_do(cells):
            return True
        return not is_run(cells) and self.can_read(text)

    def _vary_as_cells_do(self, cells: Sequence[str]) -> bool:
        """Whether there are as many as a board has, of about as few kinds, as in `X**O*****`."""
        filled = [cell for cell in cells if cell]
        if len(cells) != self._area or len(filled) < 2:
            return False
        if is_run(cells):
            return self._empties.as_numbers and self.can_read(list(cells))
        kinds = set(filled)
        # A header may give each column's type, as one word or letter over and over.
        gives_types = len(kinds) == 1 and filled[0][0].isalpha()
        has_few_kinds = len(kinds) <= min(_MOST_KINDS, self._area // 2)
        return (has_few_kinds and not gives_types) or self.can_read(list(cells))
