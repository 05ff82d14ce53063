"""Boards, as the `Subject` of a file: the fields that hold a whole board, or a cell each."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from string import digits
from typing import Any

from ..errors import BoardError, option
from ..formats.boards import BoardReader, reader_of
from ..formats.cells import STRAY, symbols_needed, token
from ..game import MAX_SIDE
from .board_options import board_offers
from .board_shapes import BoardShapes, Empties
from .choosing import could_be_data
from .fields import Field, Fields, mostly, numbered_runs, stretches
from .names import is_a_player, is_a_result
from .questions import Offer, Question, doubt_if_most_fail
from .reading import Record
from .subjects import Expected, Pick
from .values import as_text, is_blank, is_number

_MOST_WINDOWS = 12  # of a stretch that is longer than a board, each of which could be the board


class Boards:
    """Boards for this reader, in a file that shows its empty cells so."""

    noun = "board"
    key = "board"
    plural_key = "boards"
    may_be_ragged = False

    def __init__(self, reader: BoardReader, empties: Empties | None = None) -> None:
        self.most_parts = max(reader.game.area, MAX_SIDE if reader.any_size else 0)
        self.shapes = BoardShapes(reader, empties or Empties())
        self.reader = reader
        self._mark = reader.alphabet.mark
        self._area = reader.game.area

    def expected(self) -> str:
        cells = f"no {self._area:,} neighbouring fields hold a board's cells"
        columns = option("columns=", "--columns")
        return f"{cells}, and no single field is a board (even with {columns})"

    def can_read(self, spelling: object) -> bool:
        return self.reader.can_read(spelling)

    def resembles(self, texts: Sequence[str]) -> bool:
        return self.shapes.resembles(texts)

    def are_several(self, members: list[object], expected: Expected) -> bool:
        if expected is Expected.ONE and self.can_read(members):
            return False
        has_objects = any(isinstance(member, dict) for member in members)
        is_too_long = len(members) > self.most_parts
        return has_objects or is_too_long or any(map(self.shapes.is_whole, members))

    def named(self, fields: Sequence[Field]) -> list[Fields]:
        """The field named `board`; or else a numbered run of cells, such as `c0` to `c8`."""
        so_named = [field for field in fields if field.key in (self.key, self.plural_key)]
        whole: list[Fields] = [(field,) for field in so_named if not self._holds_ids(field)]
        runs = [run for run in numbered_runs(fields) if len(run) == self._area > 1]
        return whole or [run for run in runs if self._of_marks(run) == run]

    def candidates(self, fields: Sequence[Field]) -> list[Fields]:
        """Each field that holds a whole board, and each board's length of neighbouring marks.

        A field that is named as a label, such as `target`, is one too if it holds boards. One with
        another's name, such as a frame's index, is one only if there is no other.
        """
        free = could_be_data(fields)
        found: list[Fields] = [
            (field,)
            for field in fields
            if (self._holds_a_board(field) if field in free else self._is_a_label_of_boards(field))
        ]
        for stretch in stretches(self._of_marks(free) if self._area > 1 else ()):
            found += _windows(stretch, self._area)
        if not found and self.reader.alphabet.is_usual and self._has_numbers_for_cells(free):
            raise symbols_needed()
        return found or [(field,) for field in fields if any(map(self.can_read, _filled(field)))]

    def picker(self, chosen: Fields) -> Pick:
        pick = itemgetter(*(field.number for field in chosen))
        if len(chosen) == 1:
            holds_numbers = int in map(type, chosen[0].values)  # as JSON gives 120000000
            return (lambda row: as_text(pick(row))) if holds_numbers else pick
        if self.may_be_blank(chosen):
            return pick

        def pick_unless_blank(row: Sequence[object]) -> object:
            cells = pick(row)
            if all(cells) and " " not in cells:
                return cells
            if "" not in cells and " " not in cells and None not in cells:  # JSON's 0 is no blank
                return cells
            blank = next(field for field in chosen if is_blank(row[field.number]))
            return BoardError(
                f"column {blank.number + 1} is blank, but other empty cells are marked"
            )

        return pick_unless_blank

    def share_read(self, sample: Sequence[Record]) -> float:
        return sum(self.can_read(record.spelling) for record in sample) / len(sample)

    def doubt_about(self, sample: Sequence[Record]) -> Question | None:
        """Where most boards do not read, those that do may be misread, as `B..` is for empty."""
        return doubt_if_most_fail(sample, self._error_in)

    def other_ways(self, values: Sequence[object]) -> Iterator[list[Offer]]:
        return ([offer] for offer in board_offers(self.reader, values))

    def with_option(self, name: str, value: Any) -> "Boards":
        reader = self.reader
        settings = {"game": reader.game, "symbols": reader.symbols, "order": reader.order}
        changed: Any = settings | {name: value}
        return Boards(reader_of(**changed, any_size=reader.any_size))

    def may_be_blank(self, fields: Sequence[Field]) -> bool:
        """Whether a blank is an empty cell, as it is where no other symbol stands for one."""
        shown = _words_in(fields) - {""}
        return self._mark("") == "." and "." not in map(self._mark, shown)

    def _holds_a_board(self, field: Field) -> bool:
        texts = dict.fromkeys(map(as_text, field.values))
        long_enough = (text for text in texts if 2 * len(text) >= self._area and text.strip())
        # Under the usual symbols, an id such as 100000001 would pass for a board of numbers.
        is_board = self.shapes.is_whole if field.name is not None else self.can_read
        return any(map(is_board, long_enough))

    def _is_a_label_of_boards(self, field: Field) -> bool:
        name = field.name or ""
        filled = _filled(field)
        is_a_label = is_a_result(name) or is_a_player(name)
        return is_a_label and bool(filled) and mostly(self._is_whole_and_reads, filled)

    def _is_whole_and_reads(self, value: object) -> bool:
        return 2 * len(as_text(value)) >= self._area and self.can_read(value)

    def _error_in(self, spelling: object) -> BoardError | None:
        try:
            self.reader.cells(spelling)
        except BoardError as error:
            return error
        return None

    def _holds_ids(self, field: Field) -> bool:
        """True of the `board` in `board,position`, which only numbers the boards."""

        def is_an_id(value: str) -> bool:
            is_short = 0 < 2 * len(value) < self._area
            return is_short and value.isalnum() and STRAY in map(self._mark, value)

        return len(field.values) > 0 and all(map(is_an_id, map(as_text, field.values)))

    def _of_marks(self, fields: Fields) -> Fields:
        """The fields of mostly marks. Beside an X, a cell may be 0 for O, or its own number."""

        @cache  # in a wide table, most fields are alike
        def holds_marks(texts: tuple[str, ...], also_allowed: str) -> bool:
            strays = {token(text) for text in set(texts) if self._mark(text) == STRAY}
            if len(strays) == 1 and strays <= set(also_allowed):
                return True
            return mostly(lambda text: self._mark(text) != STRAY, texts)

        marks = set(map(self._mark, _words_in(fields)))
        allowances = [""]
        if self.reader.alphabet.is_usual and "X" in marks:
            allowances = ["", "0", digits] if "O" in marks else ["0", digits]
        for also_allowed in allowances:
            found = [each for each in fields if holds_marks(_texts_of(each), also_allowed)]
            if len(found) >= self._area:
                break
        if self.may_be_blank(found):
            return tuple(found)
        return tuple(field for field in found if not _is_mostly_blank(field))

    def _has_numbers_for_cells(self, fields: Fields) -> bool:
        """Whether a board's length of neighbouring fields hold three numbers or fewer each."""
        numeric = [
            field
            for field in fields
            if len(_words_in([field])) <= 3 and all(map(is_number, field.values))
        ]
        windows = (stretch[: self._area] for stretch in stretches(numeric))
        return any(len(each) == self._area and len(_words_in(each)) <= 4 for each in windows)


def _windows(stretch: Fields, area: int) -> list[Fields]:
    """Each way to take a board's length of the stretch, from its two ends inwards."""
    starts = range(len(stretch) - area + 1)
    from_both_ends = sorted(starts, key=lambda start: min(start, starts[-1] - start))
    return [stretch[start : start + area] for start in from_both_ends[:_MOST_WINDOWS]]


def _filled(field: Field) -> list[object]:
    return [value for value in field.values if not is_blank(value)]


def _is_mostly_blank(field: Field) -> bool:
    return 2 * len(_filled(field)) < len(field.values)


def _texts_of(field: Field) -> tuple[str, ...]:
    return tuple(map(as_text, field.values))


def _words_in(fields: Sequence[Field]) -> set[str]:
    return set(map(token, {text for field in fields for text in _texts_of(field)}))
