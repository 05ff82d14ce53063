"""Reads and writes a list of moves. Whether they are legal is for `play` to say."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache

from ..board import Cell
from ..errors import BoardError, IllegalMoveError, MalformedMovesError, quote
from ..game import GOMOKU, TIC_TAC_TOE, Game, as_int, check_game
from .cells import token, unwrap
from .notations import Move, Notation, notation_of
from .printed import bare, parse
from .records import PSQ_START, Moves, read_psq, read_sgf, write_psq, write_sgf
from .source import SGF_START

ONE_LINE = ("pairs", "cells0", "cells1", "columns0", "columns1", "letters")
NOTATIONS = (*ONE_LINE, "psq", "sgf")

MovesLike = str | Iterable[object]

_ASK = "needs a notation (in Python, notation=); say which, such as --notation"


class NotationError(MalformedMovesError):
    """These would be moves, if their notation were named."""


def read_moves(
    text: object, game: Game | None = None, *, notation: str | None = None
) -> list[Cell]:
    """The cells that the moves name. `game` is tic-tac-toe, or Gomoku for psq and SGF.

    >>> read_moves("5 1 9", notation="cells1")
    [(1, 1), (0, 0), (2, 2)]
    """
    game, moves, name, _ = MoveReader(game, notation).read(text)
    cells, landings = [], [game.rows - 1] * game.cols
    for number, move in enumerate(moves, 1):
        if isinstance(move, int):
            row, col = landings[move] if 0 <= move < game.cols else 0, move
        else:
            row, col = move
        if not (0 <= row < game.rows and 0 <= col < game.cols):
            full = isinstance(move, int) and row < 0
            problem = "full" if full else f"off the {game.rows}x{game.cols} board"
            raise IllegalMoveError(number, f"{name(move)} is {problem}")
        cells.append((row, col))
        landings[col] = row - 1
    return cells


def write_moves(moves: object, game: Game | None = None, notation: str = "pairs") -> str:
    """The moves as text that `read_moves` reads back.

    >>> write_moves([(7, 7), (8, 7)], GOMOKU, "letters")
    'h8 h7'
    """
    reader = MoveReader(game, notation)
    if notation in ("psq", "sgf"):
        write = write_psq if notation == "psq" else write_sgf
        return write(read_moves(moves, reader.record_game), reader.record_game)
    return notation_of(notation, reader.game).write(read_moves(moves, reader.game))


class MoveReader:
    """Reads games in one notation. With none named, it takes only spellings that say their own."""

    def __init__(
        self,
        game: Game | None,
        notation: str | None,
        record_game: Game | None = None,
        is_named: bool | None = None,
    ) -> None:
        if notation not in (None, *NOTATIONS):
            raise ValueError(f"the notations are {', '.join(NOTATIONS)}, not {quote(notation)}")
        self.game, self.notation = game or TIC_TAC_TOE, notation
        self.record_game = record_game or game or GOMOKU
        self._is_named = game is not None if is_named is None else is_named
        check_game(self.game)
        self._pairs = Notation(self.game)
        self._plain = notation_of(notation or ("columns1" if self.game.gravity else ""), self.game)
        self._read_word = lru_cache(1024)(self._plain.read)

    def read(self, spelling: object) -> Moves:
        """The game, or a `MalformedMovesError`, which may also come as its moves are taken."""
        if not isinstance(spelling, str):
            return self._read_list(spelling)
        notation = self._plain
        if not (spelling.isalnum() and self.notation not in ("psq", "sgf")):
            spelling = bare(spelling).strip()
            if (kind := self.record_kind(spelling)) is not None:
                game = self.record_game
                return (
                    read_psq(spelling, game)
                    if kind == "psq"
                    else read_sgf(spelling, game, self._is_named)
                )
            if spelling.startswith(("[", "(")):
                return self._read_list(_parsed(spelling))
            pairs = spelling.split()
            if not self.notation and len(pairs) > 1 and all(map(self._pairs.read, pairs)):
                return Moves(self.game, self._each(pairs, self._pairs), self._pairs.name)
        moves = list(map(self._read_word, words := notation.words(spelling)))
        if None not in moves:
            return Moves(self.game, moves, notation.name)  # type: ignore[arg-type]
        if not self.notation:
            raise self._unknown_notation(spelling)
        return Moves(self.game, self._each(words, notation), notation.name)

    def record_kind(self, text: str) -> str | None:
        """Which kind of record this is, psq or sgf, if it is one."""
        if self.notation:
            return None if self.notation in ONE_LINE else self.notation
        return "psq" if PSQ_START.match(text) else "sgf" if SGF_START.match(text) else None

    def fits(self, spelling: object) -> int | None:
        """How many moves there are, if they can all be read and are on the board."""
        try:
            game, found, _, _ = self.read(spelling)
            moves = list(found)
        except IllegalMoveError:
            return None
        cells = ((0, move) if isinstance(move, int) else move for move in moves)
        on_board = all(0 <= row < game.rows and 0 <= col < game.cols for row, col in cells)
        return len(moves) if on_board else None

    def _read_list(self, spelling: object) -> Moves:
        items = unwrap(spelling)
        if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping | Set):
            reason = f"moves are a list or text, not {quote(items)}"
            if items is None:
                reason = "there is no witness, so no moves: None stands for an unreachable board"
            raise MalformedMovesError(None, reason)
        if self.notation in (None, "pairs", "psq", "sgf"):
            return Moves(self.game, self._values(items), self._pairs.name)
        return Moves(self.game, self._each(map(token, items), self._plain), self._plain.name)

    def _each(self, words: Iterable[str], notation: Notation) -> Iterator[Move]:
        for number, word in enumerate(words, 1):
            if (move := notation.read(word)) is None:
                raise MalformedMovesError(number, f"{quote(word)} is not {notation.expected}")
            yield move

    def _values(self, items: Iterable[object]) -> Iterator[Move]:
        """Pairs; or, with gravity and no notation, columns from 0."""
        takes_columns = self.game.gravity and not self.notation
        for number, item in enumerate(map(unwrap, items), 1):
            if takes_columns and type(item) is int:
                yield item
                continue
            if isinstance(item, Mapping):
                keys = {token(key): value for key, value in item.items()}
                item = (keys["row"], keys["col"]) if {"row", "col"} <= set(keys) else item
            match list(map(as_int, item)) if isinstance(item, list | tuple) else None:
                case [int(row), int(col)]:
                    yield row, col
                case _:
                    fault = f"{quote(item)} is not {self._pairs.expected}"
                    if type(item) is int and not self.notation:
                        raise NotationError(number, f"{fault}, so it {_ASK} cells0 or cells1")
                    raise MalformedMovesError(
                        number, fault + (" or a column" if takes_columns else "")
                    )

    def _unknown_notation(self, text: str) -> MalformedMovesError:
        if names := [n for n in notations_for(self.game) if MoveReader(self.game, n).fits(text)]:
            return NotationError(None, f"{quote(text)} {_ASK} {' or '.join(names)}")
        example = "4453" if self.game.gravity else '[[0,0],[1,1]] or "0,0 1,1"'
        return MalformedMovesError(None, f"{quote(text)} is not a list of moves, such as {example}")


def notations_for(game: Game) -> list[str]:
    """The one-line notations that can write this game's moves."""
    names = [name for name in ONE_LINE if game.gravity or not name.startswith("columns")]
    return [name for name in names if name != "letters" or game.cols <= 26]


def _parsed(text: str) -> object:
    try:
        value = parse(text.replace("(", "[").replace(")", "]") if text[0] == "[" else f"[{text}]")
    except BoardError as error:
        raise MalformedMovesError(None, f"cannot read the moves: {error}") from None
    is_tuple_of_pairs = re.match(r"\(\s*[\[(]", text)
    return value[0] if is_tuple_of_pairs and len(value) == 1 else value
