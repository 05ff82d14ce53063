"""Games, as the `Subject` of a file: the fields that hold a whole game, or a move each."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

from ..errors import BoardError
from ..formats.cells import token
from ..formats.move_objects import place_keys
from ..formats.move_reader import MoveReader
from .choosing import could_be_data
from .fields import Field, Fields, mostly, numbered_runs, stretches
from .move_shapes import MoveShapes
from .spread_moves import SpreadMoves, is_padding
from .subjects import Expected, Pick
from .values import as_text, is_number

AXES = {
    "layer": "layer", "z": "layer",
    "row": "row", "r": "row", "y": "row",
    "col": "col", "column": "col", "c": "col", "x": "col",
}  # fmt: skip

_FIRST_OF_A_RUN = re.compile(r"(m|mv|moves?|turn|ply)[ _.-]?[01]\D*")
_FEWEST_IN_A_SPREAD = 3  # of fields with a move each; two small numbers may be an id and a score


class Games:
    """Games for this reader. They are found even if they need a notation, to ask for one."""

    noun = "game"
    key = "moves"
    plural_key = "games"
    may_be_ragged = True

    def __init__(self, reader: MoveReader) -> None:
        self.most_parts = 2 * reader.game.area
        self.reader = reader
        self.shapes = MoveShapes(reader)

    def can_read(self, spelling: object) -> bool:
        return self.shapes.length(spelling) > 0 or self.shapes.single_move(spelling) is not None

    def resembles(self, texts: Sequence[str]) -> bool:
        # Alone on its line `h8` is a move, though among other fields it may be a column's name.
        if len(texts) == 1 and self.shapes.length(texts[0]) == 1:
            return True
        return any(map(self.shapes.resembles_a_game, texts))

    def are_several(self, members: list[object], expected: Expected) -> bool:
        shapes = self.shapes
        if expected is Expected.ONE and mostly(shapes.could_be_a_move, members):
            return False
        if any(not shapes.could_be_a_move(each) and shapes.length(each) for each in members):
            return True
        if any(isinstance(each, list) and dict in map(type, each) for each in members):
            return True
        if expected is Expected.ONE:
            return False
        if expected is Expected.SEVERAL or any(isinstance(each, dict) for each in members):
            return True
        # Each member that reads at all could be a move, or else a very short game.
        games = [member for member in members if self.reader.fits(member) is not None]
        _refuse_numbered_movers([each for each in games if self.reader.is_mover_and_move(each)])
        return any(shapes.single_move(game) is None for game in games)

    def named(self, fields: Sequence[Field]) -> list[Fields]:
        """The field named `moves`; or a run such as `m1` to `m9`; or those of a move's place."""
        whole = [field for field in fields if field.key == self.key]
        runs = [run for run in numbered_runs(fields) if _FIRST_OF_A_RUN.fullmatch(run[0].key)]
        if whole and not _holds_small_numbers(whole[0]):
            return [(field,) for field in whole]
        if runs:
            return runs
        place = self.place(fields)
        if whole:  # which may only count the moves
            return self._with_its_rivals(tuple(whole), fields)
        if len(place) == 1 and _numbers_the_moves(place[0]):
            return self._with_its_rivals(place, fields)
        return [place] if place else []

    def place(self, fields: Sequence[Field]) -> Fields:
        """The fields whose names say where a single move was played, or none."""
        by_axis = {AXES[field.key]: field for field in fields if field.key in AXES}
        if self.reader.takes_coordinates and {"row", "col"} <= by_axis.keys():
            return tuple(by_axis[axis] for axis in ("layer", "row", "col") if axis in by_axis)
        by_key = {field.key: field for field in fields}
        for key in place_keys(by_key, self.reader.game.gravity):
            if mostly(self.shapes.could_be_a_move, by_key[key].values):
                return (by_key[key],)
        return ()

    def candidates(self, fields: Sequence[Field]) -> list[Fields]:
        """Each field in which any value is a game, after any stretch that has a move in each."""
        if len(fields) > 1 and self._are_only_coordinates(fields):
            return [tuple(fields)]
        of_games = [field for field in could_be_data(fields) if self._holds_a_game(field)]
        of_moves = stretches(field for field in of_games if self._holds_a_move_each(field))
        has_header = any(field.name is not None for field in fields)
        fewest = 2 if has_header else _FEWEST_IN_A_SPREAD
        spreads = [stretch for stretch in of_moves if len(stretch) >= fewest]
        if not has_header and not spreads:  # as in `4455667 3`, which is a game and its score
            of_games = [each for each in of_games if not _holds_small_numbers(each)] or of_games
        return [*spreads, *((field,) for field in of_games)]

    def picker(self, chosen: Fields) -> Pick:
        pick = itemgetter(*(field.number for field in chosen))
        if len(chosen) == 1:
            holds_numbers = not {int, float}.isdisjoint(map(type, chosen[0].values))
            return (lambda row: _as_spelling(pick(row))) if holds_numbers else pick
        sample = zip(*(map(as_text, field.values) for field in chosen), strict=False)
        spread = SpreadMoves(self.reader, sample)
        return lambda row: spread.spelling(list(map(as_text, pick(row))))

    def holds_single_moves(self, chosen: Fields) -> bool:
        """Whether each row of these fields is one move, and none is a game of several."""
        if any(run == chosen for run in numbered_runs(chosen)):
            return False
        rows = list(zip(*(field.values for field in chosen), strict=False))
        if len(chosen) > 1:
            return mostly(self.reader.could_be_coordinates, rows)
        others = [value for (value,) in rows if not self.shapes.is_one_move(value)]
        return 2 * len(others) <= len(rows) and not any(map(self.shapes.length, others))

    def _with_its_rivals(self, doubtful: Fields, fields: Sequence[Field]) -> list[Fields]:
        others = [field for field in fields if field not in doubtful]
        return [doubtful, *self.candidates(others)]

    def _holds_a_game(self, field: Field) -> bool:
        return any(map(self.shapes.length, field.values))

    def _holds_a_move_each(self, field: Field) -> bool:
        given = [value for value in field.values if not is_padding(as_text(value))]
        return mostly(self.shapes.is_one_move, given)

    def _are_only_coordinates(self, fields: Sequence[Field]) -> bool:
        """Whether each whole row is a move, as under `down,across`."""
        is_headed = all(field.name for field in fields) and could_be_data(fields) == tuple(fields)
        return is_headed and not self.reader.game.gravity and self.holds_single_moves(tuple(fields))


def _as_spelling(value: object) -> object:
    """A game such as 4453, which JSON gives as a number, as text."""
    return as_text(value) if type(value) in (int, float) else value


def _holds_small_numbers(field: Field) -> bool:
    return all(re.fullmatch(r"-?\d\d?", token(value)) for value in field.values)


def _numbers_the_moves(field: Field) -> bool:
    """Whether each value is 0 or 1, or one more than the last, as a move's number is."""
    words = list(map(token, field.values))
    if len(words) < 2 or not all(word.isdecimal() and len(word) < 9 for word in words):
        return False
    numbers = [-2, *map(int, words)]
    return all(later in (0, 1, earlier + 1) for earlier, later in pairwise(numbers))


def _refuse_numbered_movers(pairs: Sequence[object]) -> None:
    """With no key to say which, `[[1, 4], [2, 5]]` is two games, or one that names its movers."""
    movers = {token(pair[0]) for pair in pairs if isinstance(pair, list)}
    if pairs and len(movers) <= 2 and all(map(is_number, movers)):
        raise BoardError(
            "the list could be one game of [mover, move] pairs, or games of two moves each; "
            "put it under a 'moves' key for one, or a 'games' key for the other"
        )
