"""The questions that each shortcut answers, and the facts about the board that all begin from."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from ..board import Board, bitboard
from ..game import PLAYERS, Game, Player, marks_after, player_at
from ..geometry import geometry_of
from .work import Work

Order = Sequence[int]
"""The index of each cell played."""


class Search(ABC):
    """The ways to go from `start`, or from the empty board, to `board` in one move or more.

    `start` must be reachable, unfinished and within `board`.
    """

    def __init__(
        self, board: Board, game: Game, first: Player, work: Work, start: Board | None = None
    ) -> None:
        self._board = board
        self._game = game
        self._first = first
        self._work = work
        self._start = start
        self._geometry = geometry_of(game)
        self._marks = {player: bitboard(board.cells, player) for player in PLAYERS}

        ply = board.ply
        self._played = 0  # the cells that `start` has filled
        if start is not None:
            self._played = bitboard(start.cells, "X") | bitboard(start.cells, "O")
        start_ply = self._played.bit_count()
        self._moves_to_play = ply - start_ply
        self._next_mover = player_at(start_ply + 1, first)
        self._last_mover = player_at(ply, first)

        self.finals = 0  # the marks that the counts and the lines allow to have come last
        if self._marks[first].bit_count() == marks_after(ply, first)[first]:
            self.finals = self._marks[self._last_mover] & ~self._played
            for marks in self._marks.values():
                self.finals &= self._geometry.common(self._geometry.lines(marks))

    def exists(self) -> bool:
        """Whether there is an order."""
        return next(self.last_moves(), None) is not None

    @abstractmethod
    def last_moves(self) -> Iterator[int]:
        """Each mark that ends some order."""

    @abstractmethod
    def order(self) -> Order | None:
        """One order, or None."""

    @abstractmethod
    def orders(self) -> Iterator[Order]:
        """Every order. The work limit holds from each to the next."""

    @abstractmethod
    def count(self) -> int:
        """How many orders there are."""

    def tickets(self) -> int:
        """How many tickets `sample` draws from. Each stands for equally many orders."""
        return self.count()

    @abstractmethod
    def sample(self, ticket: int, random: Random) -> Order:
        """A uniformly random order, given a uniformly random ticket."""
