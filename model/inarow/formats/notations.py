"""The one-line notations for moves. Each reads and writes them, and names one in a message."""

import re
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import Literal, NamedTuple

from ..board import Cell, Move
from ..errors import quote
from ..game import Game, Player
from .movers import Movers, in_turn

NotationName = Literal[
    "pairs", "pairs1", "cells0", "cells1", "columns0", "columns1", "letters", "psq", "sgf"
]

_HYPHEN = re.compile(r"(?<=\d)-(?=\d)")
_SEPARATOR = re.compile(rf"[,;]\s*|\s+(?:[,;]\s*)?|{_HYPHEN.pattern}")
_COORDINATES = re.compile(r"[\[(]?(-?[0-9]{1,9}(?:, ?-?[0-9]{1,9}){1,2})[\])]?")
_FLOAT_ENDING = ".0"  # on a whole number, as a data frame with blanks writes it
_MOST_DIGITS = 18  # a longer number is no move, and may be more than Python will convert


class Moves(NamedTuple):
    """A game as it was written down."""

    game: Game
    moves: Iterable[Move]  # lazily, so that the first fault is the one reported
    name: Callable[[Move], str]  # writes a move for a message
    result: str | None = None  # a record's own: X, O, A, B, draw, or what it says that is none
    movers: Movers | None = None  # where the moves name them

    @property
    def starter(self) -> Player:
        """Who moves first. If either may, the movers say, or else it is X."""
        if self.game.first == "either" and self.movers is not None:
            return self.movers.first_to_move() or self.game.starter
        return self.game.starter

    def in_turn(self, first: Player) -> Iterable[Move]:
        """The moves, with a fault at any that is out of turn if `first` is due to move."""
        if self.movers is None:
            return self.moves
        return in_turn(self.moves, self.movers, first, self.name)


class Notation:
    """Pairs of a row and a column, counted from `base`. The other notations fall back on it."""

    expected = "a (row, col) pair of whole numbers"

    def __init__(self, game: Game, base: int = 0) -> None:
        self.game = game
        self.base = base

    def words(self, text: str) -> Sequence[str]:
        """The text, cut into a word for each move."""
        return re.sub(r",\s+", ",", text).replace(";", " ").split()

    def coordinates(self, word: str) -> list[int] | None:
        """The two or three numbers of a word, as they are written; or None."""
        return coordinates_in(word)

    def read(self, word: str) -> Move | None:
        """The move that a word spells, on the board or off it, or None."""
        match self.coordinates(word):
            case [row, col]:
                return row - self.base, col - self.base
        return None

    def write(self, cells: Sequence[Cell]) -> str:
        """The moves as text."""
        pairs = (f"[{row + self.base},{col + self.base}]" for row, col in cells)
        return f"[{','.join(pairs)}]"

    def name(self, move: Move) -> str:
        """One move, for a message."""
        if isinstance(move, int):
            return f"column {quote(move)} (counting from 0)"
        pair = quote((move[0] + self.base, move[1] + self.base))
        needs_a_key = self.game.gravity or self.base == 1
        return f"{pair} (row and column, from {self.base})" if needs_a_key else pair


class NamedPairs(Notation):
    """Pairs, where the user has said so. Then `1-0` is one too, and is not two numbers."""

    def coordinates(self, word: str) -> list[int] | None:
        return coordinates_in(_HYPHEN.sub(",", word))


class _Numbers(Notation):
    """One number for each move, from among `choices` that are counted from `base`."""

    def __init__(self, game: Game, choices: int, base: int) -> None:
        super().__init__(game, base)
        self._are_single_digits = base + choices <= 10

    def words(self, text: str) -> Sequence[str]:
        digits = text.removesuffix(_FLOAT_ENDING)
        if self._are_single_digits and digits.isdecimal():  # they may be run together
            return digits
        text = text.strip(",; ")
        return _SEPARATOR.split(text) if text else []

    def _number(self, word: str) -> int | None:
        word = word.removesuffix(_FLOAT_ENDING)
        return int(word) - self.base if word.isdecimal() and len(word) <= _MOST_DIGITS else None


class CellNumbers(_Numbers):
    """A cell's number, counting row by row from the top left."""

    expected = "a cell's number"

    def __init__(self, game: Game, base: int) -> None:
        super().__init__(game, game.area, base)

    def read(self, word: str) -> Move | None:
        number = self._number(word)
        return None if number is None else divmod(number, self.game.cols)

    def write(self, cells: Sequence[Cell]) -> str:
        return " ".join(str(row * self.game.cols + col + self.base) for row, col in cells)

    def name(self, move: Move) -> str:
        assert not isinstance(move, int)
        return f"cell {self.write([move])} (counting from {self.base})"


class ColumnNumbers(_Numbers):
    """The number of the column that a mark is dropped into."""

    expected = "a column's number"

    def __init__(self, game: Game, base: int) -> None:
        if not game.gravity:
            raise ValueError(f"columns{base} needs a game with gravity, such as Connect Four")
        super().__init__(game, game.cols, base)

    def read(self, word: str) -> Move | None:
        return self._number(word)

    def write(self, cells: Sequence[Cell]) -> str:
        gap = " " if self.game.cols > 9 else ""
        return gap.join(str(col + self.base) for _, col in cells)

    def name(self, move: Move) -> str:
        column = move if isinstance(move, int) else move[1]
        return f"column {column + self.base} (counting from {self.base})"


class Letters(Notation):
    """A column's letter, and a row's number from 1 at the bottom."""

    expected = "a column's letter and a row's number, such as h8"

    def __init__(self, game: Game) -> None:
        if game.cols > len(ascii_lowercase):
            raise ValueError(f"letters can name 26 columns, and this game has {game.cols}")
        super().__init__(game)

    def words(self, text: str) -> Sequence[str]:
        return re.findall(r"[A-Za-z][0-9]+|[^\s,;]+", text)

    def read(self, word: str) -> Move | None:
        if not re.fullmatch("[A-Za-z][0-9]{1,9}", word):
            return None
        return self.game.rows - int(word[1:]), ascii_lowercase.index(word[0].lower())

    def write(self, cells: Sequence[Cell]) -> str:
        return " ".join(f"{ascii_lowercase[col]}{self.game.rows - row}" for row, col in cells)

    def name(self, move: Move) -> str:
        assert not isinstance(move, int)
        return self.write([move])


def coordinates_in(word: str) -> list[int] | None:
    """The two or three numbers of a word such as `0,1` or `(2, 0, 1)`, or None."""
    found = _COORDINATES.fullmatch(word)
    return list(map(int, found[1].split(","))) if found else None


def notation_of(name: str, game: Game) -> Notation:
    """The one-line notation of that name, or else pairs."""
    if name in ("cells0", "cells1"):
        return CellNumbers(game, base=int(name[-1]))
    if name in ("columns0", "columns1"):
        return ColumnNumbers(game, base=int(name[-1]))
    return Letters(game) if name == "letters" else NamedPairs(game, base=int(name == "pairs1"))


def usual_notation(game: Game) -> Notation:
    """How text is read when no notation is named: as pairs, or with gravity as columns from 1."""
    return ColumnNumbers(game, base=1) if game.gravity else Notation(game)


def moves_text(cells: Sequence[Cell], game: Game) -> str:
    """The moves in the game's usual notation."""
    return usual_notation(game).write(cells)
