"""Reads a game whose moves are spread over a row's columns, and padded to fill them."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from ..errors import IllegalMoveError
from ..formats.cells import token
from ..formats.move_reader import MoveReader
from ..game import Status
from ..play import play
from .values import is_missing_value


def is_padding(field: str) -> bool:
    """Whether a field plainly holds no move: it is blank, dashes or dots, or such as `NA`."""
    return token(field).strip("-._") == "" or is_missing_value(field)


class SpreadMoves:
    """A symbol such as `?` may be a move that nobody knows. So it is padding only after the end
    of a game, or in a table whose first `rows` use it so.
    """

    def __init__(self, reader: MoveReader, rows: Iterable[Sequence[str]] = ()) -> None:
        self._reader = reader
        self._padding: set[str] = set()
        for row in rows:
            self._padding |= self._symbols_past_the_end(self._unpadded(row))

    def spelling(self, fields: Sequence[str]) -> object:
        """The game in a row's fields."""
        words = self._unpadded(fields)
        if self._symbols_past_the_end(words):
            words = _before_any_symbols(words)
        return self._joined(words)

    def _unpadded(self, fields: Sequence[str]) -> list[str]:
        backwards = dropwhile(self._is_padding, reversed(fields))
        return [token(field) for field in backwards][::-1]

    def _is_padding(self, field: str) -> bool:
        return is_padding(field) or field.strip() in self._padding

    def _symbols_past_the_end(self, words: list[str]) -> set[str]:
        moves = _before_any_symbols(words)
        if len(moves) == len(words):
            return set()
        try:
            written = self._reader.read(self._joined(moves))
        except IllegalMoveError:
            return set()
        is_over = play(written.moves, written.game).status is not Status.PENDING
        return set(words[len(moves) :]) if is_over else set()

    def _joined(self, words: list[str]) -> object:
        """Bare numbers are read as in text, where columns count from 1; all else as a list."""
        if self._reader.notation is not None or any("," in word for word in words):
            return words
        return " ".join(word.replace(" ", "") or "(blank)" for word in words)


def _before_any_symbols(words: list[str]) -> list[str]:
    backwards = dropwhile(lambda word: not any(map(str.isalnum, word)), reversed(words))
    return list(backwards)[::-1]
