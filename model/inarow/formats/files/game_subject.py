"""Games, as the `Subject` of a file: what is one, and which columns could hold them."""

import re
from collections.abc import Sequence
from statistics import median

from ...errors import BoardError, quote
from ..cells import token
from ..decorations import is_run
from ..moves import MoveReader, notations_for
from ..printed import bare
from ..psq import PSQ_START
from ..source import SGF_START
from .columns import Column, Columns, ambiguous, runs
from .single_moves import single_move
from .subjects import mostly

_FEWEST_MOVES = 4  # an id or a score can look like a game, but only like a shorter one
_ROWS_LOOKED_AT = 40  # to tell a column of games
_LONGEST_LOOK = 1000  # characters of a field, which are enough to tell what it is
_AXES = {
    "layer": "layer", "z": "layer",
    "row": "row", "r": "row", "y": "row",
    "col": "col", "column": "col", "c": "col", "x": "col",
}  # fmt: skip
_GAME_ID = re.compile(r"(game|match|episode)[ _-]?(id|no|number|#)?$")


def starts_a_record(text: str) -> bool:
    """Whether the text starts as a psq or SGF record does."""
    return bool(PSQ_START.match(text) or SGF_START.match(text))


def unspread(spelling: object, reader: MoveReader) -> object:
    """A game from a row's several columns, without the blanks that pad it."""
    if type(spelling) is not tuple:
        return spelling
    words = list(map(token, spelling))
    while words and not any(map(str.isalnum, words[-1])):
        words.pop()
    if reader.notation in (None, "pairs"):
        return " ".join(word.replace(" ", "") or "(blank)" for word in words)
    return words


class Games:
    """Games for this reader. They are found even if they need a notation, to ask for one."""

    noun = "game"
    keys: Sequence[str] = ("moves", "games")
    part_keys: Sequence[str] = ("layer", "row", "col")
    may_be_ragged = True

    def __init__(self, reader: MoveReader) -> None:
        self.most_parts = 2 * reader.game.area
        self._reader = reader
        self._readers = [reader]
        if reader.notation is None:
            self._readers += [MoveReader(reader.game, name) for name in notations_for(reader.game)]
        letter = "[a-z]?" if reader.notation == "letters" else ""
        self._start_of_a_move = re.compile(rf"[\[(]*{letter}-?\d", re.IGNORECASE)

    def can_read(self, spelling: object) -> bool:
        return self._length(spelling) > 0 or single_move(spelling, self._reader) is not None

    def stands_alone(self, member: object) -> bool:
        if self._reader.is_coordinates(member):
            return False
        fewest_moves = 2 if isinstance(member, str) else 1  # "h8" in a list is only a move
        return self._length(member) >= fewest_moves

    def resembles(self, fields: Sequence[str]) -> bool:
        # Alone on its line `h8` is a move, though among other fields it may be a column's name.
        if len(fields) == 1 and self._length(fields[0]) == 1:
            return True
        return any(map(self._field_resembles, fields))

    def candidates(self, columns: list[Column]) -> list[Columns]:
        """The one column of games, the columns numbered as moves, or those of a move a row."""
        lengths = {
            column.number: median(map(self._length, column.values[:_ROWS_LOOKED_AT]))
            for column in columns
        }
        named_moves = [column for column in columns if column.stem() == "moves"]
        long_games = [column for column in columns if lengths[column.number] >= _FEWEST_MOVES]
        for chosen in (named_moves, long_games):
            if len(chosen) == 1:
                return [tuple(chosen)]
        of_one_move = self._of_one_move(columns)
        if of_one_move:
            _refuse_several_games(columns)
            return [of_one_move]
        short_games = [column for column in columns if lengths[column.number] > 1]
        if len(short_games) == 1:
            return [tuple(short_games)]

        readable = [column for column in columns if lengths[column.number] > 0]
        return self._of_bare_numbers(columns, readable)

    def _of_bare_numbers(self, columns: list[Column], readable: list[Column]) -> list[Columns]:
        """Where no field is more than a move: columns such as m1 to m9, or else a move a row."""
        if len(columns) < 2 or not readable or columns[0].name is None:
            return []
        numbered = [run for run in runs(columns, Column.stem) if len(run) > 2]
        if len(numbered) == 1:
            return numbered
        if len(readable) == 1 or self._are_only_coordinates(columns):
            _refuse_several_games(columns)
            return [tuple(readable if len(readable) == 1 else columns)]
        raise ambiguous(readable, "moves")

    def may_be_blank(self, columns: Columns) -> bool:
        return True

    def _length(self, spelling: object) -> int:
        """How many moves it has; 0 unless it is plainly a game and nothing else."""
        if isinstance(spelling, BoardError):
            return 0
        if isinstance(spelling, str) and _mixes_separators(spelling):
            return 0
        for reader in self._readers:
            length = reader.fits(unspread(spelling, reader))
            if length:
                return length
        return 0

    def _field_resembles(self, field: str) -> bool:
        words = re.findall(r"[^\s,;]+", bare(field[:_LONGEST_LOOK]))
        like_moves = [word for word in words if self._start_of_a_move.match(word)]
        return 2 * len(like_moves) > len(words) or starts_a_record(field) or self._length(field) > 1

    def _of_one_move(self, columns: list[Column]) -> Columns:
        """The columns whose names say that they hold a move, as `row` and `col` do, or `move`."""
        by_axis = {_AXES[each.stem()]: each for each in columns if each.stem() in _AXES}
        if self._reader.takes_coordinates and "row" in by_axis and "col" in by_axis:
            return tuple(by_axis[axis] for axis in self.part_keys if axis in by_axis)
        names = ("move", "col", "column") if self._reader.game.gravity else ("move", "cell")
        so_named = [
            column
            for column in columns
            if column.stem() in names and not is_run(column.values)  # which is the move's number
        ]
        return tuple(so_named) if len(so_named) == 1 else ()

    def _are_only_coordinates(self, columns: list[Column]) -> bool:
        """Whether each whole row is a move, whatever the header calls its parts."""
        rows = list(zip(*(column.values for column in columns), strict=True))
        if len(rows) > 2 and is_run(columns[0].values):
            return False
        return mostly(lambda row: single_move(row, self._reader) is not None, rows)


def _mixes_separators(text: str) -> bool:
    """True of `7,1 5 9`, which is an id and a game, since one game keeps to one separator."""
    separators = set(re.findall(r"\b([,;]|\s)\s*\b", text))
    is_coordinates_or_a_list = re.fullmatch(r"(\s*\d++(,\d++){1,2};?)+\s*|.*[\])]\s*", text)
    return len(separators) > 1 and not is_coordinates_or_a_list


def _refuse_several_games(columns: list[Column]) -> None:
    """A move a row is read as one game, which would be wrong of a table with several."""
    for column in columns:
        if _GAME_ID.match(column.stem()) and len(set(column.values)) > 1:
            raise BoardError(
                f"there is a move a row, and the column {quote(column.name)} tells of several "
                "games; put each game on one row, or in a file of its own"
            )
