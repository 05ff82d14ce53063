"""The one-line notations for moves. Each reads and writes them, and names one in a message."""

import re
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import Literal, NamedTuple

from ..board import Cell
from ..errors import quote
from ..game import Game

Move = Cell | int
"""A cell, or with gravity a column from 0."""

NotationName = Literal["pairs", "cells0", "cells1", "columns0", "columns1", "letters", "psq", "sgf"]

_SEPARATOR = re.compile(r"[,;]\s*|\s+(?:[,;]\s*)?|(?<=\d)-(?=\d)")


class Moves(NamedTuple):
    """A game as it was written down."""

    game: Game
    moves: Iterable[Move]  # lazily, so that the first fault is the one reported
    name: Callable[[Move], str]  # writes a move for a message
    result: str | None = None  # a record's own: X, O, A, B, draw, or what it says that is none


class Notation:
    """Pairs of a row and a column from 0, which is also what the others fall back on."""

    expected = "a (row, col) pair of whole numbers"

    def __init__(self, game: Game) -> None:
        self.game = game

    def words(self, text: str) -> Sequence[str]:
        """The text, cut into a word for each move."""
        return re.sub(r",\s+", ",", text).replace(";", " ").split()

    def read(self, word: str) -> Move | None:
        """The move that a word spells, on the board or off it, or None."""
        found = re.fullmatch(r"[\[(]?(-?[0-9]{1,9}), ?(-?[0-9]{1,9})[\])]?", word)
        return (int(found[1]), int(found[2])) if found else None

    def write(self, cells: Sequence[Cell]) -> str:
        return "[" + ",".join(f"[{row},{col}]" for row, col in cells) + "]"

    def name(self, move: Move) -> str:
        if isinstance(move, int):
            return f"column {quote(move)} (counting from 0)"
        return f"{quote(move)} (row and column, from 0)" if self.game.gravity else quote(move)


class _Numbers(Notation):
    """One number for each move, counted from `base`."""

    def __init__(self, game: Game, base: int) -> None:
        super().__init__(game)
        self.base = base

    def _split(self, text: str, choices: int) -> Sequence[str]:
        """Where every move is a single digit, they may be run together."""
        if choices + self.base <= 10 and text.isdecimal():
            return text
        return _SEPARATOR.split(text) if (text := text.strip(",; ")) else []

    def _number(self, word: str) -> int | None:
        word = word.removesuffix(".0")  # as a data frame with blanks writes it
        return int(word) - self.base if word.isdecimal() and len(word) < 19 else None


class CellNumbers(_Numbers):
    expected = "a cell's number"

    def words(self, text: str) -> Sequence[str]:
        return self._split(text, self.game.area)

    def read(self, word: str) -> Move | None:
        return None if (number := self._number(word)) is None else divmod(number, self.game.cols)

    def write(self, cells: Sequence[Cell]) -> str:
        return " ".join(str(row * self.game.cols + col + self.base) for row, col in cells)

    def name(self, move: Move) -> str:
        assert not isinstance(move, int)
        return f"cell {self.write([move])} (counting from {self.base})"


class Columns(_Numbers):
    expected = "a column's number"

    def __init__(self, game: Game, base: int) -> None:
        if not game.gravity:
            raise ValueError(f"columns{base} needs a game with gravity, such as connect-four")
        super().__init__(game, base)

    def words(self, text: str) -> Sequence[str]:
        return self._split(text, self.game.cols)

    def read(self, word: str) -> Move | None:
        return self._number(word)

    def write(self, cells: Sequence[Cell]) -> str:
        gap = " " if self.game.cols > 9 else ""
        return gap.join(str(col + self.base) for _, col in cells)

    def name(self, move: Move) -> str:
        column = move if isinstance(move, int) else move[1]
        return f"column {column + self.base} (counting from {self.base})"


class Letters(Notation):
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


def notation_of(name: str, game: Game) -> Notation:
    """The one-line notation of that name."""
    if name in ("cells0", "cells1", "columns0", "columns1"):
        return (CellNumbers if name.startswith("cells") else Columns)(game, int(name[-1]))
    return Letters(game) if name == "letters" else Notation(game)


def moves_text(cells: Sequence[Cell], game: Game) -> str:
    """Moves as they are read with no notation named: pairs, or with gravity columns from 1."""
    return notation_of("columns1" if game.gravity else "pairs", game).write(cells)
