"""The shortcut where only the last move is constrained: choose it, and play the rest in any order.

This is the argument that the rules are complete, worked by hand: the counts fit the turns, and the
last mark lies on every line. So it is no second opinion on the rules; the `ordering` model is.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from math import factorial
from random import Random

from ..board import Board, bitboard, indices
from ..game import OPPONENT, Game, marks_after, player_at
from ..geometry import geometry_of
from .work import Work

Order = Sequence[int]
"""The index of each cell played."""


class LastMoveSearch:
    """The ways to go from `start` to `board`, in one move or more. The other searches extend it."""

    def __init__(
        self, board: Board, game: Game, first: str, work: Work, start: Board | None = None
    ) -> None:
        self._board, self._game, self._first, self._work = board, game, first, work
        self._start, self._geometry, ply = start, geometry_of(game), board.ply
        self._plies = ply - (start.ply if start else 0)
        self._opener, self._closer = player_at(ply - self._plies + 1, first), player_at(ply, first)
        self._marks = {player: bitboard(board.cells, player) for player in "XO"}
        self._played = bitboard(start.cells, "X") | bitboard(start.cells, "O") if start else 0
        self.finals = 0  # the marks that the counts and the lines allow to have come last
        if board.count(first) == marks_after(ply, first)[first]:
            self.finals = self._marks[self._closer] & ~self._played
            for marks in self._marks.values():
                self.finals &= self._geometry.common(self._geometry.lines(marks))

    def exists(self) -> bool:
        """Whether there is an order."""
        return next(self.last_moves(), None) is not None

    def last_moves(self) -> Iterator[int]:
        """Each mark that ends some order."""
        return indices(self.finals)

    def order(self) -> Order | None:
        """One order, or None."""
        return next((interleave(*self._hands(last), last) for last in self.last_moves()), None)

    def orders(self) -> Iterator[Order]:
        """Every order."""
        for last in self.last_moves():
            openers, repliers = self._hands(last)
            for early in permutations(openers):
                yield from (interleave(early, late, last) for late in permutations(repliers))

    def count(self) -> int:
        """How many orders there are."""
        hands = marks_after(self._plies - 1, self._opener)
        return self.finals.bit_count() * factorial(hands["X"]) * factorial(hands["O"])

    def shares(self) -> int:
        """The orders fall into this many equal shares, for `sample`."""
        return self.finals.bit_count()

    def sample(self, share: int, random: Random) -> Order:
        """A uniformly random order, given a uniformly random share."""
        hands = self._hands(last := next(islice(self.last_moves(), share, None)))
        for hand in hands:
            random.shuffle(hand)
        return interleave(*hands, last)

    def _before(self, last: int) -> list[int]:
        """Each player's marks before the last move, starting with whoever is first to move."""
        return [self._marks[p] & ~(1 << last) for p in (self._opener, OPPONENT[self._opener])]

    def _hands(self, last: int) -> "tuple[array[int], array[int]]":
        """The marks that each has to play before the last move, row by row."""
        openers, repliers = (indices(marks & ~self._played) for marks in self._before(last))
        return array("I", openers), array("I", repliers)


def interleave(openers: Order, repliers: Order, last: int) -> Order:
    """The two players' moves by turns, and then the last."""
    order = array("I", [last]) * (len(openers) + len(repliers) + 1)
    for turn, hand in enumerate([openers, repliers]):
        if hand:  # an array takes the assignment of nothing for a deletion
            order[turn:-1:2] = array("I", hand)
    return order
