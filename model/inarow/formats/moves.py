"""Reads and writes a list of moves. Whether they are legal is for `play` to say."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import get_args

from ..board import Array, Cell, Move
from ..errors import BoardError, IllegalMoveError, MalformedMovesError, option, quote
from ..game import GOMOKU, TIC_TAC_TOE, Game, as_int, check_game
from .cells import token, unwrap
from .notations import (
    Moves,
    Notation,
    NotationName,
    coordinates_in,
    notation_of,
    usual_notation,
)
from .printed import bare, parse
from .psq import PSQ_START, read_psq, write_psq
from .sgf import read_sgf, write_sgf
from .source import SGF_START

NOTATIONS: tuple[NotationName, ...] = get_args(NotationName)
RECORDS = ("psq", "sgf")  # the notations that take many lines, and say more than the moves

MovesLike = str | Iterable[Sequence[int] | int | str | Mapping[str, object] | Array] | Array
"""Any spelling of a game's moves: text, or a list of pairs, columns, words or objects."""


class NotationError(MalformedMovesError):
    """These would be moves, if their notation were named."""


def read_moves(
    text: MovesLike, game: Game | None = None, *, notation: NotationName | None = None
) -> list[Cell]:
    """Read a game's moves, without playing them.

    Args:
        text: The moves, as text or as a list.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.

    Returns:
        The (row, col) of each move.

    Raises:
        MalformedMovesError: If `text` is not a list of moves.
        IllegalMoveError: If a move is off the board, or into a full column.

    >>> read_moves("5 1 9", notation="cells1")
    [(1, 1), (0, 0), (2, 2)]
    """
    written = MoveReader(game, notation).read(text)
    game = written.game
    cells = []
    landing_rows = [game.rows - 1] * game.cols
    for number, move in enumerate(written.moves, 1):
        if not _is_on_the_board(move, game):
            problem = f"{written.name(move)} is off the {game.rows}x{game.cols} board"
            raise IllegalMoveError(number, problem)
        row, col = (landing_rows[move], move) if isinstance(move, int) else move
        if row < 0:
            raise IllegalMoveError(number, f"{written.name(move)} is full")
        cells.append((row, col))
        landing_rows[col] = row - 1
    return cells


def write_moves(
    moves: MovesLike, game: Game | None = None, notation: NotationName = "pairs"
) -> str:
    """Write a game's moves as text, which `read_moves` reads back.

    Args:
        moves: A list of (row, col), such as a witness.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: "pairs", "cells0", "cells1", "columns0", "columns1", "letters", "psq" or "sgf".

    Returns:
        The text.

    Raises:
        IllegalMoveError: If `moves` is not a list of moves on the board.
        ValueError: If the notation cannot write this game's moves.

    >>> write_moves([(7, 7), (8, 7)], GOMOKU, "letters")
    'h8 h7'
    """
    reader = MoveReader(game, notation)
    if notation in RECORDS:
        write = write_psq if notation == "psq" else write_sgf
        return write(read_moves(moves, reader.record_game), reader.record_game)
    return notation_of(notation, reader.game).write(read_moves(moves, reader.game))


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
        self.takes_coordinates = notation in (None, "pairs", *RECORDS)
        self._is_named = game is not None if is_named is None else is_named
        self._pairs = Notation(self.game)
        self._written = notation_of(notation, self.game) if notation else usual_notation(self.game)
        self._read_word = lru_cache(1024)(self._written.read)

    def read(self, spelling: object) -> Moves:
        """The game, or a `MalformedMovesError`, which may also come as its moves are taken."""
        if not isinstance(spelling, str):
            return self._read_list(spelling)
        if spelling.isalnum() and self.notation not in RECORDS:  # the commonest: "4453"
            return self._read_words(spelling)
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
        return len(moves) if all(_is_on_the_board(move, written.game) for move in moves) else None

    def is_coordinates(self, value: object) -> bool:
        """Whether this is one move, as a row and a column, or in a solid with a layer too."""
        if not self.takes_coordinates or not isinstance(value, list | tuple):
            return False
        is_right_length = len(value) == 2 or (len(value) == 3 and self.game.layers > 1)
        return is_right_length and all(type(number) is int for number in value)

    def is_one_word(self, text: str) -> bool:
        """Whether the text is one move in the reader's notation, on the board or off it."""
        words = self._written.words(text)
        return len(words) == 1 and self._written.read(words[0]) is not None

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
        if not self.takes_coordinates:
            return Moves(self.game, self._each_word(map(token, items)), self._written.name)
        first = items[0] if isinstance(items, list | tuple) and items else None
        has_layers = self.is_coordinates(first) and len(first or ()) == 3
        name = self._name_with_layer if has_layers else self._pairs.name
        return Moves(self.game, self._each_item(items), name)

    def _each_word(self, words: Iterable[str]) -> Iterator[Move]:
        for number, word in enumerate(words, 1):
            move = self._written.read(word)
            if move is None:
                raise MalformedMovesError(number, f"{quote(word)} is not {self._written.expected}")
            yield move

    def _each_item(self, items: Iterable[object]) -> Iterator[Move]:
        """Coordinates; or, with gravity and no notation, columns from 0."""
        takes_columns = self.game.gravity and self.notation is None
        for number, item in enumerate(map(unwrap, items), 1):
            if takes_columns and type(item) is int:
                yield item
                continue
            match _numbers_of(item):
                case [int(row), int(col)]:
                    yield row, col
                case [int(layer), int(row), int(col)] if self.game.layers > 1:
                    yield self._cell_in_a_layer(layer, row, col, number)
                case _:
                    raise self._not_a_move(item, number, takes_columns)

    def _cell_in_a_layer(self, layer: int, row: int, col: int, number: int) -> Cell:
        game = self.game
        height = game.rows // game.layers
        if not (0 <= layer < game.layers and 0 <= row < height and 0 <= col < game.cols):
            solid = f"{game.layers}x{height}x{game.cols}"
            raise IllegalMoveError(number, f"{quote((layer, row, col))} is off the {solid} board")
        return layer * height + row, col

    def _name_with_layer(self, move: Move) -> str:
        assert not isinstance(move, int)
        row, col = move
        layer, row_in_layer = divmod(row, self.game.rows // self.game.layers)
        return quote((layer, row_in_layer, col))

    def _not_a_move(self, item: object, number: int, takes_columns: bool) -> MalformedMovesError:
        fault = f"{quote(item)} is not {self._pairs.expected}"
        if type(item) is int and self.notation is None:
            return NotationError(number, f"{fault}, so it {_ask_for(['cells0', 'cells1'])}")
        if takes_columns:
            fault += " or a column"
        if self.game.layers > 1:
            fault += ", nor a (layer, row, col)"
        return MalformedMovesError(number, fault)

    def _unknown_notation(self, text: str) -> MalformedMovesError:
        names = notations_for(self.game)
        fitting = [name for name in names if MoveReader(self.game, name).fits(text)]
        if fitting:
            return NotationError(None, f"{quote(text)} {_ask_for(fitting)}")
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
    return f"needs a notation; say which, such as {option(in_python, in_a_command)}"


def _is_on_the_board(move: Move, game: Game) -> bool:
    row, col = (0, move) if isinstance(move, int) else move
    return 0 <= row < game.rows and 0 <= col < game.cols


def _numbers_of(item: object) -> list[int | None] | None:
    """What a list holds, or an object under `layer`, `row` and `col`, as whole numbers."""
    if isinstance(item, Mapping):
        values = {token(key): value for key, value in item.items()}
        if "row" not in values or "col" not in values:
            return None
        item = [values[key] for key in ("layer", "row", "col") if key in values]
    return list(map(as_int, item)) if isinstance(item, list | tuple) else None


def _parsed(text: str) -> object:
    """A printed list of moves. A row of bare pairs, such as `(0, 0) (1, 1)`, is one too."""
    as_a_list = text.replace("(", "[").replace(")", "]") if text[0] == "[" else f"[{text}]"
    try:
        value = parse(as_a_list)
    except BoardError as error:
        raise MalformedMovesError(None, f"cannot read the moves: {error}") from None
    is_tuple_of_pairs = re.match(r"\(\s*[\[(]", text)
    return value[0] if is_tuple_of_pairs and len(value) == 1 else value
