"""Which columns of a table could hold boards: a whole board in one, or a cell in each."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from string import digits

from ..boards import BoardReader
from ..cells import STRAY, token
from .columns import (
    AmbiguousColumnsError,
    Column,
    Columns,
    adjacent,
    ambiguous,
    columns_option,
    described,
    numbered_runs,
    runs,
)
from .subjects import mostly

_NAMES = ("board", "boards")
_LABEL = re.compile(r"(win(ner)?|won|result|outcome|class|label|target|(next_?)?(turn|player))$")
_ROWS_LOOKED_AT = 20  # to tell a column of whole boards
_MOST_CANDIDATES = 20  # each is scored on the whole sample

_Clue = Callable[[Column], object]


class BoardColumns:
    """Judges columns by what they hold, and by their names."""

    def __init__(self, reader: BoardReader) -> None:
        self._reader = reader
        self._mark = reader.alphabet.mark
        self._area = reader.game.area

    def named(self, columns: list[Column]) -> Columns:
        """The column named `board`, or else a board's worth of cells such as `c0` to `c8`."""
        so_named = [each for each in columns if each.key() in _NAMES and not self._is_an_id(each)]
        if len(so_named) > 1:
            raise ambiguous(so_named, "the board")
        if so_named:
            return tuple(so_named)
        of_an_area = [run for run in numbered_runs(columns) if len(run) == self._area > 1]
        of_marks = [run for run in of_an_area if self._of_marks(list(run)) == run]
        return of_marks[0] if len(of_marks) == 1 else ()

    def candidates(self, columns: list[Column]) -> list[Columns]:
        """Each column of whole boards, and each run of as many columns as a board has cells."""
        whole = self._of_whole_boards(columns)
        of_marks = self._of_marks(columns) if self._area > 1 else ()
        cells = tuple(column for column in of_marks if not _LABEL.match(column.stem()))
        if len(cells) < self._area:
            if len(of_marks) == self._area and not whole:
                raise AmbiguousColumnsError(
                    f"{described(of_marks)} could hold a board, but one is named as a label is; "
                    f"if they are all cells, choose them with {columns_option()}"
                )
            return whole
        run = cells if len(cells) == self._area else self._run_of_alike_columns(cells)
        if run is not None:
            return [*whole, run]
        found = [*whole, *islice(self._every_run(cells), _MOST_CANDIDATES)]
        if not found:
            raise ambiguous(cells, "cells")
        return found

    def _of_whole_boards(self, columns: list[Column]) -> list[Columns]:
        def is_board(text: str) -> bool:
            is_long_enough = 2 * len(text) >= self._area and text.strip() != ""
            return is_long_enough and self._reader.can_read(text)

        holds_boards = cache(lambda values: mostly(is_board, values))
        return [(column,) for column in columns if holds_boards(column.values[:_ROWS_LOOKED_AT])]

    def _is_an_id(self, column: Column) -> bool:
        """True of the `board` in `board,position`, which only numbers the boards."""

        def is_a_label(value: str) -> bool:
            is_short = 0 < 2 * len(value) < self._area
            return is_short and value.isalnum() and STRAY in map(self._mark, value)

        return len(column.values) > 0 and all(map(is_a_label, column.values))

    def _of_marks(self, columns: list[Column]) -> Columns:
        """The columns of mostly marks. Beside an X, a cell may be 0 for O, or its own number."""

        @cache  # in a wide table, most columns are alike
        def holds_marks(values: Sequence[str], also_allowed: str) -> bool:
            strays = {token(value) for value in set(values) if self._mark(value) == STRAY}
            if len(strays) == 1 and strays <= set(also_allowed):
                return True
            return mostly(lambda value: self._mark(value) != STRAY, values)

        marks = set(map(self._mark, {value for column in columns for value in column.values}))
        allowances = [""]
        if self._reader.alphabet.is_usual and "X" in marks:
            allowances = ["", "0", digits] if "O" in marks else ["0", digits]
        for also_allowed in allowances:
            found = tuple(column for column in columns if holds_marks(column.values, also_allowed))
            if len(found) >= self._area:
                break
        return found

    def _run_of_alike_columns(self, cells: Columns) -> Columns | None:
        """The one run of a board's length that is alike in a way in which its neighbours are not.

        Of `who,r0c0,...,r2c2`, the names show that `who` is no cell.
        """
        has_header = cells[0].name is not None
        strong: list[_Clue] = [Column.stem] if has_header else [self._has_words, _is_used]
        run = self._only_run(cells, strong)
        if run is not None or not has_header:
            return run
        run = self._only_run(cells, [_form_of_name, self._has_words, _is_used, self._has_empties])
        return None if run is None or self._drops_a_likelier_cell(run, cells) else run

    def _only_run(self, cells: Columns, clues: list[_Clue]) -> Columns | None:
        """The run of a board's length that the clues pick out, unless they disagree."""
        found = {run for clue in clues for run in runs(cells, clue) if len(run) == self._area}
        return found.pop() if len(found) == 1 else None

    def _every_run(self, cells: Columns) -> Iterator[Columns]:
        for stretch in adjacent(cells):
            for start in range(len(stretch) - self._area + 1):
                yield stretch[start : start + self._area]

    def _has_words(self, column: Column) -> bool:
        """True of a column of winners that has a `draw` among its X and O."""
        return any(len(each.strip()) > 2 and self._mark(each) == STRAY for each in column.values)

    def _has_empties(self, column: Column) -> bool:
        return "." in map(self._mark, column.values)

    def _drops_a_likelier_cell(self, run: Columns, cells: Columns) -> bool:
        """Whether a column just past one end shows empty cells, and the far end's never does.

        In `to,TL,...,BM,BottomR`, the first nine names look alike, but `to` is no cell.
        """
        shows_empties = {
            column.number
            for column in cells
            if "." in map(self._mark, filter(str.strip, column.values))
        }
        first = run[0].number
        last = run[-1].number
        should_move_right = last + 1 in shows_empties and first not in shows_empties
        should_move_left = first - 1 in shows_empties and last not in shows_empties
        return should_move_right or should_move_left


def _is_used(column: Column) -> bool:
    return any(map(str.strip, column.values))


def _form_of_name(column: Column) -> object:
    """What `NW`, `N` and `NE` have in common, and `won` has not."""
    stem = column.stem()
    is_short = len(stem) <= 2
    return re.sub("[a-z]+", "a", stem), is_short
