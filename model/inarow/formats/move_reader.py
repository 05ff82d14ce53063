"""Reads a game's moves, however they are spelled. Whether they are legal is for others to say."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple, get_args

from ..board import Cell, Move
from ..errors import BoardError, IllegalMoveError, MalformedMovesError, NotationError, option, quote
from ..game import GOMOKU, TIC_TAC_TOE, Game, Starter, as_int, check_game
from .cells import NUMBER, token, unwrap
from .fences import outside_the_fence
from .move_objects import (
    MoveObject,
    as_move_object,
    coordinate_keys,
    movers_of_one_game,
    place_keys,
)
from .movers import Movers
from .notations import (
    Moves,
    Notation,
    NotationName,
    coordinates_in,
    notation_of,
    usual_notation,
)
from .printed import bare, parse
from .psq import PSQ_START, read_psq
from .sgf import read_sgf
from .source import SGF_START

NOTATIONS: tuple[NotationName, ...] = get_args(NotationName)
RECORDS = ("psq", "sgf")  # the notations that take many lines, and say more than the moves
MOST_MOVES_PAST_THE_END = 100_000  # of a game that must be held whole

# Within prose, `0,0 1,1`, `h8 i9` and `4453` may be games, but `Game 12` and `at (0, 2)` are none.
_MOVES_IN_PROSE = re.compile(r"(?i)(?<!\w)[\[(]*[a-z]?\d(?:[\d,;()\[\] ]|[a-z]\d)*")
_FEWEST_DIGITS_IN_PROSE = 3


class MovesByMovers(NamedTuple):
    """A game that has been put together from rows: each move's place, and any movers."""

    places: list[object]
    movers: Movers | None


class MoveReader:
    """Reads games in one notation. With none named, it takes only spellings that say their own.

    `record_game` is what a psq or SGF record is taken to be of. If the game `is_named` by the
    user, an SGF record may say that it is of another.
    """

    def __init__(
        self,
        game: Game | None,
        notation: NotationName | None,
        record_game: Game | None = None,
        is_named: bool | None = None,
    ) -> None:
        if notation not in (None, *NOTATIONS):
            raise ValueError(f"the notations are {', '.join(NOTATIONS)}, not {quote(notation)}")
        self.game = game or TIC_TAC_TOE
        check_game(self.game)
        self.notation = notation
        self.record_game = record_game or game or GOMOKU
        self.takes_coordinates = notation in (None, "pairs", "pairs1", *RECORDS)
        self._is_named = game is not None if is_named is None else is_named
        self._pairs = Notation(self.game, base=int(notation == "pairs1"))
        self._written = notation_of(notation, self.game) if notation else usual_notation(self.game)
        self._read_word = lru_cache(1024)(self._written.read)

    def read(self, spelling: object) -> Moves:
        """The game, or a `MalformedMovesError`, which may also come as its moves are taken."""
        if not isinstance(spelling, str):
            if isinstance(spelling, MovesByMovers):
                return self._read_by_movers(*spelling)
            return self._read_list(spelling)
        if spelling.isalnum() and self.notation not in RECORDS:  # the commonest: "4453"
            return self._read_words(spelling)
        if any(map(self._shows_a_game, outside_the_fence(spelling))):
            reason = "there are moves within the code fence, and more outside it; give one game"
            raise MalformedMovesError(None, reason)
        text = bare(spelling).strip()
        match self.record_kind(text):
            case "psq":
                return read_psq(text, self.record_game)
            case "sgf":
                return read_sgf(text, self.record_game, self._is_named)
        if text.startswith(("[", "(")):
            return self._read_list(_parsed(text))
        coordinates = self._coordinates_in(text)
        return self._read_words(text) if coordinates is None else self._read_list(coordinates)

    def started_by(self, first: Starter) -> "MoveReader":
        """A reader like this one, of games that `first` starts."""
        record_game = self.record_game.started_by(first)
        return MoveReader(self.game.started_by(first), self.notation, record_game, self._is_named)

    def in_notation(self, notation: NotationName) -> "MoveReader":
        """A reader like this one, of that notation."""
        return MoveReader(self.game, notation, self.record_game, self._is_named)

    def record_kind(self, text: str) -> str | None:
        """Which kind of record this is, psq or sgf, if it is one."""
        if self.notation is not None:
            return self.notation if self.notation in RECORDS else None
        if PSQ_START.match(text):
            return "psq"
        return "sgf" if SGF_START.match(text) else None

    def fits(self, spelling: object) -> int | None:
        """How many moves there are, if they can all be read and are on the board."""
        try:
            written = self.read(spelling)
            moves = list(written.moves)
        except IllegalMoveError:
            return None
        return len(moves) if all(is_on_the_board(move, written.game) for move in moves) else None

    def is_coordinates(self, value: object) -> bool:
        """Whether this is one move, as a row and a column, or in a solid with a layer too."""
        if not self.takes_coordinates or not isinstance(value, list | tuple):
            return False
        is_right_length = len(value) == 2 or (len(value) == 3 and self.game.layers > 1)
        return is_right_length and all(type(number) is int for number in value)

    def could_be_coordinates(self, value: Sequence[object]) -> bool:
        """True too of `["0", "0"]` and `[0.0, 0.0]`."""
        return self.is_coordinates(list(map(_as_coordinate, value)))

    def is_one_word(self, text: str) -> bool:
        """Whether the text is one move in the reader's notation, on the board or off it."""
        words = self._written.words(text)
        return len(words) == 1 and self._written.read(words[0]) is not None

    def is_mover_and_move(self, value: object) -> bool:
        """Whether this is `[mover, move]`. Two numbers are that only where a move is one word."""
        if not isinstance(value, list | tuple) or len(value) != 2:
            return False
        mover, move = value
        if isinstance(mover, str) and not NUMBER.fullmatch(token(mover)):
            return not self.fits(mover)
        if not isinstance(mover, str) and as_int(mover) is None:
            return False
        return not self.takes_coordinates or len(self._numbers_of(move) or []) > 1

    def _place_in(self, move: MoveObject, number: int) -> object:
        """What an object gives as its move."""
        places = partial(place_keys, move, self.notation, self.game.gravity)
        ways = places(lambda key: True) or coordinate_keys(move)
        if len(ways) > 1:  # such as a `position` that is a whole board
            ways = places(lambda key: self.fits([move[key]]) is not None) or ways
        if not ways:
            keys = (
                "cell, col, column, position, move" if self.game.gravity else "cell, position, move"
            )
            problem = f"{quote(move)} has no key for its place; those are row with col, or {keys}"
            raise MalformedMovesError(number, problem)
        first, *others = ([unwrap(move[key]) for key in keys] for keys in ways)
        if any(other != first for other in others):
            named = " and ".join(map(quote, map(",".join, ways)))
            raise MalformedMovesError(number, f"{named} both give its place, and they disagree")
        return first if len(first) > 1 else first[0]

    def _shows_a_game(self, prose: str) -> bool:
        """Whether the text has a line that is a game, or several moves among its words."""
        runs = [run.strip(",; ") for run in _MOVES_IN_PROSE.findall(prose)]
        long_runs = [run for run in runs if sum(map(str.isalnum, run)) >= _FEWEST_DIGITS_IN_PROSE]
        has_a_line = any(map(self.fits, [prose, *prose.split("\n")]))
        return has_a_line or any((self.fits(run) or 0) > 1 for run in long_runs)

    def _coordinates_in(self, text: str) -> list[list[int] | None] | None:
        """The moves of text such as `0,0 1,1`. With gravity, a lone `3,4` is two columns."""
        if not self.takes_coordinates:
            return None
        words = text.split()
        if not words or (len(words) == 1 and self.game.gravity):
            return None
        moves = list(map(coordinates_in, words))
        return moves if all(map(self.is_coordinates, moves)) else None

    def _read_words(self, text: str) -> Moves:
        words = self._written.words(text)
        moves = list(map(self._read_word, words))
        if None not in moves:
            return Moves(self.game, moves, self._written.name)  # type: ignore[arg-type]
        if self.notation is None:
            raise self._unknown_notation(text)
        return Moves(self.game, self._each_word(words), self._written.name)

    def _read_list(self, spelling: object) -> Moves:
        items = unwrap(spelling)
        if items is None:
            reason = "there is no witness, so no moves: None stands for an unreachable board"
            raise MalformedMovesError(None, reason)
        if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping | Set):
            raise MalformedMovesError(None, f"moves are a list or text, not {quote(items)}")
        if not isinstance(items, list | tuple):
            items = self._listed_if_detailed(iter(items))
        if not isinstance(items, list | tuple) or not any(map(self._is_detailed, items)):
            return self._read_places(items)
        return self._read_detailed(items)

    def _is_detailed(self, item: object) -> bool:
        """Whether a move may say more than its place."""
        return type(item) is not int and (self.is_mover_and_move(item) or isinstance(item, Mapping))

    def _listed_if_detailed(self, items: Iterator[object]) -> Iterable[object]:
        """Plain moves are taken as they are played, but movers can only be known all together."""
        first = list(islice(items, 1))
        if not any(map(self._is_detailed, first)):
            return chain(first, items)
        return [*first, *islice(items, self.game.area + MOST_MOVES_PAST_THE_END)]

    def _read_detailed(self, items: Sequence[Any]) -> Moves:
        """Objects, or pairs of a mover and a move."""
        objects: list[MoveObject] = []
        for item in items:
            if isinstance(item, Mapping):
                objects.append(as_move_object(item))
            elif self.is_mover_and_move(item):
                objects.append({"player": item[0], "move": item[1]})
            else:
                objects.append({"move": item})
        movers = movers_of_one_game(objects)
        if movers is not None and not any(isinstance(item, Mapping) for item in items):
            movers = Movers(movers.names, "the first of each pair")
        places = [self._place_in(move, number) for number, move in enumerate(objects, 1)]
        return self._read_by_movers(places, movers)

    def _read_by_movers(self, places: list[object], movers: Movers | None) -> Moves:
        for number, place in enumerate(places, 1):
            if isinstance(place, Mapping):
                places[number - 1] = self._place_in(as_move_object(place), number)
        are_words = all(isinstance(place, str) and "," not in place for place in places)
        if are_words and self.notation is None and self.game.gravity:  # columns from 1, as text is
            words = self._each_word(map(token, places))
            return Moves(self.game, words, self._written.name, movers=movers)
        return self._read_places(places)._replace(movers=movers)

    def _read_places(self, items: Iterable[object]) -> Moves:
        if not self.takes_coordinates:
            return Moves(self.game, self._each_word(map(token, items)), self._written.name)
        first = items[0] if isinstance(items, list | tuple) and items else None
        numbers = self._numbers_of(first) or []
        has_layers = len(numbers) == 3 and self.game.layers > 1
        name = self._name_with_layer if has_layers else self._pairs.name
        return Moves(self.game, self._each_item(items), name)

    def _each_word(self, words: Iterable[str]) -> Iterator[Move]:
        for number, word in enumerate(words, 1):
            move = self._read_word(word)
            if move is None:
                raise MalformedMovesError(number, f"{quote(word)} is not {self._written.expected}")
            yield move

    def _each_item(self, items: Iterable[object]) -> Iterator[Move]:
        """Coordinates; or, with gravity and no notation, columns from 0."""
        takes_columns = self.game.gravity and self.notation is None
        base = self._pairs.base
        for number, item in enumerate(map(unwrap, items), 1):
            if takes_columns and type(item) is int:
                yield item
                continue
            match self._numbers_of(item):
                case [int(row), int(col)]:
                    yield row - base, col - base
                case [int(layer), int(row), int(col)] if self.game.layers > 1:
                    yield self._cell_in_a_layer(layer - base, row - base, col - base, number)
                case _:
                    raise self._not_a_move(item, number, takes_columns)

    def _numbers_of(self, item: object) -> Sequence[int | None] | None:
        """The whole numbers that a list holds, or text such as "1,0"."""
        if isinstance(item, str):
            return self._written.coordinates(item.strip())
        return list(map(_as_coordinate, item)) if isinstance(item, list | tuple) else None

    def _cell_in_a_layer(self, layer: int, row: int, col: int, number: int) -> Cell:
        game = self.game
        height = game.rows // game.layers
        if not (0 <= layer < game.layers and 0 <= row < height and 0 <= col < game.cols):
            solid = f"{game.layers}x{height}x{game.cols}"
            raise IllegalMoveError(
                number, f"{self._as_written(layer, row, col)} is off the {solid} board"
            )
        return layer * height + row, col

    def _name_with_layer(self, move: Move) -> str:
        assert not isinstance(move, int)
        row, col = move
        layer, row_in_layer = divmod(row, self.game.rows // self.game.layers)
        return self._as_written(layer, row_in_layer, col)

    def _as_written(self, *coordinates: int) -> str:
        return quote(tuple(each + self._pairs.base for each in coordinates))

    def _not_a_move(self, item: object, number: int, takes_columns: bool) -> MalformedMovesError:
        fault = f"{quote(item)} is not {self._pairs.expected}"
        if type(item) is int and self.notation is None:
            return NotationError(
                number, f"{fault}, so it needs a notation", _ask_for(["cells0", "cells1"])
            )
        if isinstance(item, str) and self.notation is None and self._notations_that_fit([item]):
            advice = _ask_for(self._notations_that_fit([item]))
            return NotationError(number, f"{fault}, so it needs a notation", advice)
        if takes_columns:
            fault += " or a column"
        if self.game.layers > 1:
            fault += ", nor a (layer, row, col)"
        return MalformedMovesError(number, fault)

    def _notations_that_fit(self, spelling: object) -> list[NotationName]:
        names = notations_for(self.game)
        return [name for name in names if MoveReader(self.game, name).fits(spelling)]

    def _unknown_notation(self, text: str) -> MalformedMovesError:
        fitting = self._notations_that_fit(text)
        if fitting:
            return NotationError(None, f"{quote(text)} needs a notation", _ask_for(fitting))
        example = "4453" if self.game.gravity else '[[0,0],[1,1]] or "0,0 1,1"'
        return MalformedMovesError(None, f"{quote(text)} is not a list of moves, such as {example}")


def notations_for(game: Game) -> list[NotationName]:
    """The one-line notations that can write this game's moves."""
    unfit = set(RECORDS)
    if not game.gravity:
        unfit |= {"columns0", "columns1"}
    if game.cols > 26:
        unfit.add("letters")
    return [name for name in NOTATIONS if name not in unfit]


def _ask_for(names: Sequence[str]) -> str:
    in_python = "notation=" + " or ".join(f'"{name}"' for name in names)
    in_a_command = "--notation " + " or ".join(names)
    return f"say which, such as {option(in_python, in_a_command)}"


def is_on_the_board(move: Move, game: Game) -> bool:
    """Whether the cell, or the column, is one of the game's."""
    row, col = (0, move) if isinstance(move, int) else move
    return 0 <= row < game.rows and 0 <= col < game.cols


def _as_coordinate(value: object) -> int | None:
    """A whole number, which a form may have given as text, or a data frame as a float."""
    if isinstance(value, str | float):
        text = token(value)
        return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else None
    return as_int(value)


def _parsed(text: str) -> object:
    """A printed list of moves. A row of bare pairs, such as `(0, 0) (1, 1)`, is one too."""
    as_a_list = text.replace("(", "[").replace(")", "]") if text[0] == "[" else f"[{text}]"
    try:
        value = parse(as_a_list)
    except BoardError as error:
        raise MalformedMovesError(None, f"cannot read the moves: {error}") from None
    is_tuple_of_pairs = re.match(r"\(\s*[\[(]", text)
    return value[0] if is_tuple_of_pairs and len(value) == 1 else value
