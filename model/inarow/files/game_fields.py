"""Games, as the `Subject` of a file: the fields that hold a whole game, or a move each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from operator import itemgetter
from typing import Any

from ..errors import BoardError, IllegalMoveError, MalformedMovesError
from ..formats.cells import token
from ..formats.move_objects import place_keys
from ..formats.move_reader import MoveReader, notations_for
from .choosing import could_be_data
from .fields import Field, Fields, mostly, numbered_runs, stretches
from .move_shapes import MoveShapes
from .names import is_a_result
from .notation_questions import doubt_about_the_count, notation_offers
from .questions import Offer, Question, doubt_if_most_fail
from .reading import Record
from .spread_moves import SpreadMoves, is_padding
from .subjects import Expected, Pick
from .values import as_text, is_number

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

    def expected(self) -> str:
        return "a field should hold a game's moves, or else one move in each row"

    def can_read(self, spelling: object) -> bool:
        return self.shapes.length(spelling) > 0 or self.shapes.single_move(spelling) is not None

    def resembles(self, texts: Sequence[str]) -> bool:
        # Alone on its line `h8` is a move, though among other fields it may be a column's name.
        if len(texts) == 1 and self.shapes.length(texts[0]) == 1:
            return True
        return any(map(self.shapes.resembles_a_game, texts))

    def are_several(self, members: list[object], expected: Expected) -> bool:
        shapes = self.shapes
        if expected is not Expected.SEVERAL and self._are_triples_with_movers(members):
            if expected is Expected.ONE:
                return False
            if self.reader.takes_coordinates:
                raise BoardError(
                    "the list could be one game of [row, col, player] triples, which are not read, "
                    "or games of three moves each; give each move as an object with row, col and "
                    "player, or put the games under a 'games' key"
                )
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
        places = self.places(fields)
        if whole:  # which may only count the moves
            return self._with_its_rivals(tuple(whole), fields)
        if len(places) == 1 == len(places[0]) and _numbers_the_moves(places[0][0]):
            return self._with_its_rivals(places[0], fields)
        return places

    def places(self, fields: Sequence[Field]) -> list[Fields]:
        """Each set of fields whose names say where a single move was played, unless all agree."""
        by_key = defaultdict[str, list[Field]](list)
        for field in fields:
            by_key[field.key].append(field)

        def holds_moves(key: str) -> bool:
            return mostly(self.shapes.could_be_a_move, by_key[key][0].values)

        reader = self.reader
        ways = place_keys(set(by_key), reader.notation, reader.game.gravity, holds_moves)
        found = [place for keys in ways for place in product(*map(by_key.__getitem__, keys))]
        readings = {str([field.values for field in place]) for place in found if len(found) > 1}
        return found if len(readings) > 1 else found[:1]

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
        labels = [field for field in fields if self._is_a_label_of_games(field)]
        return _without_settings([*spreads, *((field,) for field in [*of_games, *labels])])

    def picker(self, chosen: Fields) -> Pick:
        pick = itemgetter(*(field.number for field in chosen))
        if len(chosen) == 1:
            holds_numbers = not {int, float}.isdisjoint(map(type, chosen[0].values))
            return (lambda row: _as_spelling(pick(row))) if holds_numbers else pick
        sample = zip(*(map(as_text, field.values) for field in chosen), strict=False)
        spread = SpreadMoves(self.reader, sample)
        return lambda row: spread.spelling(list(map(as_text, pick(row))))

    def share_read(self, sample: Sequence[Record]) -> float:
        """A game that reads, but has a move off the board, counts for half."""
        read = [record for record in sample if self._error_in(record.spelling) is None]
        on_the_board = [each for each in read if self.reader.fits(each.spelling) is not None]
        return (len(read) + len(on_the_board)) / (2 * len(sample))

    def doubt_about(self, sample: Sequence[Record]) -> Question | None:
        whole = [each for each in sample if not isinstance(each.spelling, BoardError)]
        unread = doubt_if_most_fail(whole, self._error_in)
        if unread is not None or self.reader.notation is not None:
            return unread
        return doubt_about_the_count(sample, self.reader)

    def other_ways(self, values: Sequence[object]) -> Iterator[list[Offer]]:
        names = [name for name in notations_for(self.reader.game) if name != self.reader.notation]
        yield notation_offers(names)

    def with_option(self, name: str, value: Any) -> "Games":
        return Games(self.reader.in_notation(value))

    def holds_single_moves(self, chosen: Fields) -> bool:
        """Whether each row of these fields is one move, and none is a game of several."""
        if any(run == chosen for run in numbered_runs(chosen)):
            return False
        rows = list(zip(*(field.values for field in chosen), strict=False))
        if len(chosen) > 1:
            return mostly(self.reader.could_be_coordinates, rows)
        others = [value for (value,) in rows if not self.shapes.is_one_move(value)]
        return 2 * len(others) <= len(rows) and not any(map(self.shapes.length, others))

    def _are_triples_with_movers(self, members: list[Any]) -> bool:
        """Whether each is three numbers, of which the first or the last has only two values."""
        game = self.reader.game
        if game.layers > 1 or len(members) < 2:
            return False
        if not all(type(each) is list and list(map(type, each)) == [int] * 3 for each in members):
            return False
        first, middle, last = map(set, zip(*members, strict=True))
        ways = ((first, middle | last), (last, first | middle))
        side = max(game.rows, game.cols)
        return any(len(movers) <= 2 and max(places) <= side for movers, places in ways)

    def _with_its_rivals(self, doubtful: Fields, fields: Sequence[Field]) -> list[Fields]:
        others = [field for field in fields if field not in doubtful]
        return [doubtful, *self.candidates(others)]

    def _holds_a_game(self, field: Field) -> bool:
        return any(map(self.shapes.length, field.values))

    def _is_a_label_of_games(self, field: Field) -> bool:
        """True of a `target` that holds games. A result such as `1-0`, or a score, is too short."""
        is_a_label = is_a_result(field.name or "") and not any(map(is_number, field.values))
        lengths = list(map(self.shapes.length, field.values)) if is_a_label else []
        return bool(lengths) and mostly(lambda length: length > 2, lengths)

    def _error_in(self, spelling: object) -> ValueError | None:
        if isinstance(spelling, BoardError):
            return spelling
        try:
            list(self.reader.read(spelling).moves)
        except IllegalMoveError as error:
            return error if isinstance(error, MalformedMovesError) else None
        return None

    def _holds_a_move_each(self, field: Field) -> bool:
        given = [value for value in field.values if not is_padding(as_text(value))]
        return mostly(self.shapes.is_one_move, given)

    def _are_only_coordinates(self, fields: Sequence[Field]) -> bool:
        """Whether each whole row is a move, as under `down,across`."""
        is_headed = all(field.name for field in fields) and could_be_data(fields) == tuple(fields)
        return is_headed and not self.reader.game.gravity and self.holds_single_moves(tuple(fields))


def _without_settings(candidates: list[Fields]) -> list[Fields]:
    """The candidates, less any that is a bare number for a whole document, as `"rows": 6` is."""

    def is_a_setting(field: Field) -> bool:
        is_a_number = all(type(value) in (int, float) for value in field.values)
        return is_a_number and len(set(map(token, field.values))) == 1

    others = [each for each in candidates if not all(map(is_a_setting, each))]
    return others or [each for each in candidates if not all(map(_holds_small_numbers, each))]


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
