"""Which columns of a table hold games: a whole game in one, a move in each, or a move a row."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ..decorations import is_run
from ..move_objects import MOVER_KEYS, game_id_keys, is_context, is_ply, place_keys
from .columns import Column, Columns, ambiguous, numbered_runs
from .game_shapes import GameShapes
from .spread_moves import is_padding
from .subjects import mostly

_FEWEST_MOVES = 4  # an id or a score can look like a game, but only like a shorter one
_FEWEST_IN_A_RUN = 3  # `player1,player2` are no moves
_ROWS_LOOKED_AT = 40
_AXES = {
    "layer": "layer", "z": "layer",
    "row": "row", "r": "row", "y": "row",
    "col": "col", "column": "col", "c": "col", "x": "col",
}  # fmt: skip
_NAMED_AS_A_MOVE = re.compile(r"(m|mv|moves?|turn|ply)[ _.-]?#.*")
_ID = re.compile(r"(.*[ _-])?(id|no|index)|unnamed: \d+")


class GameColumns:
    """Judges columns by their names, or failing that by what they hold."""

    def __init__(self, shapes: GameShapes) -> None:
        self._shapes = shapes
        self._reader = shapes.reader

    def named(self, columns: list[Column]) -> Columns:
        """The column named `moves`; or a run such as `m1` to `m9`; or those of a move a row."""
        whole = [column for column in columns if column.key() == "moves"]
        if len(whole) > 1:
            raise ambiguous(whole, "the moves")
        if whole and not _is_a_count(whole[0]):
            return tuple(whole)
        return self._numbered(columns) or self._of_a_move_a_row(columns) or tuple(whole)

    def guessed(self, columns: list[Column]) -> Columns:
        """The one column that reads as long games, or else as short ones, or else as moves."""
        free = [column for column in columns if not _is_named_as_an_id(column)]
        lengths = {column: self._usual_length(column) for column in free}
        readable = [column for column in free if lengths[column] > 0]
        for fewest in (_FEWEST_MOVES, 2):
            games = [column for column in readable if lengths[column] >= fewest]
            if len(games) == 1:
                self._refuse_if_an_id(games[0], readable)
                return tuple(games)
        if len(columns) < 2 or not readable or columns[0].name is None:
            return ()
        if len(readable) == 1:
            return tuple(readable)
        if self._are_only_coordinates(columns):
            return tuple(columns)
        raise ambiguous(readable, "moves")

    def has_a_move_a_row(self, chosen: Columns, others: Columns) -> bool:
        """Whether the rows are moves, and not games that happen to be short."""
        if any(run == chosen for run in numbered_runs(chosen)):
            return False
        rows = _rows(chosen)
        if self._are_axes(chosen):
            return True
        if not mostly(self._shapes.is_one_move, rows):
            return False
        id_keys, any_id_repeats = _game_ids(others)
        if any_id_repeats or self._is_named_as_a_place(chosen):
            return True
        names_a_turn = any(each.key() in MOVER_KEYS or is_ply(each.key()) for each in others)
        is_named_as_games = chosen[0].key() == "moves" and others and not names_a_turn
        if id_keys or is_named_as_games:
            return False
        return all(self._shapes.is_one_move(row) or not self._shapes.length(row) for row in rows)

    def _numbered(self, columns: list[Column]) -> Columns:
        """A numbered run that is named as moves are, or is the only thing that holds any."""
        runs = numbered_runs(columns)
        found = [run for run in runs if _NAMED_AS_A_MOVE.fullmatch(run[0].stem())]
        if len(found) != 1:
            found = [run for run in found or runs if self._holds_a_move_each(run)]
            if found and self._of_long_games(columns):  # as beside `score1` to `score3`
                return ()
        if len(found) > 1:
            raise ambiguous([column for run in found for column in run], "moves")
        return found[0] if found else ()

    def _holds_a_move_each(self, run: Columns) -> bool:
        values = [value for column in run for value in column.values[:_ROWS_LOOKED_AT]]
        given = [value for value in values if not is_padding(value)]
        return len(run) >= _FEWEST_IN_A_RUN and mostly(self._shapes.is_one_move, given)

    def _of_a_move_a_row(self, columns: list[Column]) -> Columns:
        """The columns that are named as a move's place, unless a whole game stands beside it."""
        place = self._axes(columns) or self._place(columns)
        others = tuple(column for column in columns if column not in place)
        games = self._of_long_games(others) if place else []
        _, any_id_repeats = _game_ids(others)
        if not games or any_id_repeats or any(is_ply(each.key()) for each in others):
            return place
        if any(each.key() in MOVER_KEYS for each in others):
            raise ambiguous([*place, *games], "moves")
        return ()  # as in `sequence,move`, where the move is the best reply

    def _axes(self, columns: Sequence[Column]) -> Columns:
        by_axis = {_AXES[each.key()]: each for each in columns if each.key() in _AXES}
        if not self._reader.takes_coordinates or "row" not in by_axis or "col" not in by_axis:
            return ()
        return tuple(by_axis[axis] for axis in ("layer", "row", "col") if axis in by_axis)

    def _are_axes(self, chosen: Columns) -> bool:
        return len(self._axes(chosen)) == len(chosen)

    def _place(self, columns: list[Column]) -> Columns:
        """The likeliest column that is named as a place is, and holds moves."""
        by_key = {column.key(): column for column in columns}
        for key in place_keys(by_key, self._reader.game.gravity):
            values = by_key[key].values[:_ROWS_LOOKED_AT]
            is_the_moves_number = key == "move" and len(columns) > 1 and _counts_up(values)
            if mostly(self._shapes.is_one_move, values) and not is_the_moves_number:
                return (by_key[key],)
        return ()

    def _is_named_as_a_place(self, chosen: Columns) -> bool:
        return bool(place_keys([column.key() for column in chosen], self._reader.game.gravity))

    def _of_long_games(self, columns: Sequence[Column]) -> list[Column]:
        free = [column for column in columns if not _is_named_as_an_id(column)]
        return [column for column in free if self._usual_length(column) >= _FEWEST_MOVES]

    def _usual_length(self, column: Column) -> float:
        lengths = list(map(self._shapes.length, column.values[:_ROWS_LOOKED_AT]))
        return median(lengths) if lengths else 0

    def _refuse_if_an_id(self, games: Column, readable: list[Column]) -> None:
        """In `1234,4,4,5` the number may be an id; so it may if the next row has `1235`."""
        rivals = [column for column in readable if column != games]
        if not all(map(str.isdecimal, games.values)) or not rivals:
            return
        is_beside_moves = games.name is None and len(rivals) >= _FEWEST_IN_A_RUN
        if is_beside_moves or _are_consecutive(games.values):
            raise ambiguous(readable, "moves")

    def _are_only_coordinates(self, columns: list[Column]) -> bool:
        """Whether each whole row is a move, as under `down,across`."""
        return not _counts_up(columns[0].values) and mostly(
            self._shapes.is_one_move, _rows(tuple(columns))
        )


def _rows(columns: Columns) -> list[object]:
    """The first rows: each a field, or a tuple of several."""
    rows = zip(*(column.values[:_ROWS_LOOKED_AT] for column in columns), strict=True)
    return [row if len(row) > 1 else row[0] for row in rows]


def _game_ids(columns: Columns) -> tuple[list[str], bool]:
    """The columns that tell the games apart, and whether any game has several rows."""
    context = [column for column in columns if is_context(column.key())]
    keys = [column.key() for column in context]
    rows = zip(*(column.values for column in context), strict=True)
    moves = [dict(zip(keys, row, strict=True)) for row in rows]
    id_keys = game_id_keys(moves)
    ids = {tuple(move[key] for key in id_keys) for move in moves}
    return id_keys, bool(id_keys) and len(ids) < len(moves)


def _is_named_as_an_id(column: Column) -> bool:
    """True too of an index column with no name, as pandas and R write one."""
    return column.name is not None and (column.key() == "" or bool(_ID.fullmatch(column.key())))


def _is_a_count(column: Column) -> bool:
    """True of the `moves` in `moves,m1,m2,m3`, which says how many there are."""
    return all(value.isdecimal() and len(value) <= 2 for value in column.values)


def _counts_up(values: Sequence[str]) -> bool:
    return len(values) > 2 and is_run(values)


def _are_consecutive(values: Sequence[str]) -> bool:
    if len(values) < 2 or max(map(len, values)) > 18:
        return False
    return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(values))
