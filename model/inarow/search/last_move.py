"""The shortcut where only the last move is constrained: choose it, and play the rest in any order.

This is the argument that the rules are complete, worked by hand: the counts fit the turns, and the
last mark lies on every line. So it is no second opinion on the rules; the `ordering` model is.
"""

from array import array
from collections.abc import Iterator
from itertools import islice, permutations
from math import factorial
from random import Random

from ..board import indices
from ..game import OPPONENT, marks_after
from .base import Order, Search
from .turns import interleave, move_list


class LastMoveSearch(Search):
    """For a board with neither gravity nor an overline."""

    def last_moves(self) -> Iterator[int]:
        return indices(self.finals)

    def order(self) -> Order | None:
        last = next(self.last_moves(), None)
        if last is None:
            return None
        next_movers, repliers = self._moves_before(last)
        return interleave(next_movers, repliers, last)

    def orders(self) -> Iterator[Order]:
        for last in self.last_moves():
            next_movers, repliers = self._moves_before(last)
            for moves in permutations(next_movers):
                for replies in permutations(repliers):
                    yield interleave(moves, replies, last)

    def count(self) -> int:
        earlier = marks_after(self._moves_to_play - 1, self._next_mover)
        return self.finals.bit_count() * factorial(earlier["X"]) * factorial(earlier["O"])

    def tickets(self) -> int:
        """One for each last move, since all end equally many orders. It spares the factorials."""
        return self.finals.bit_count()

    def sample(self, ticket: int, random: Random) -> Order:
        last = next(islice(self.last_moves(), ticket, None))
        next_movers, repliers = self._moves_before(last)
        random.shuffle(next_movers)
        random.shuffle(repliers)
        return interleave(next_movers, repliers, last)

    def _moves_before(self, last: int) -> "list[array[int]]":
        """The cells to play before the last move: the next mover's, and then the other's."""
        settled = self._played | (1 << last)
        players = self._next_mover, OPPONENT[self._next_mover]
        return [move_list(self._marks[player] & ~settled) for player in players]
