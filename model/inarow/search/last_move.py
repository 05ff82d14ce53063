"""The shortcut without gravity: choose the final mark, and deal out the rest in any order.

Once the final mark lies on every line, no line can be complete early.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from math import factorial
from random import Random

from ..board import Board, bitboard
from ..game import OPPONENT, Game, player_at
from ..geometry import complete_lines, indices


class LastMoveSearch:
    """The ways to go from `start` to `board`, gravity aside. A move is its cell's index."""

    def __init__(self, board: Board, game: Game, first: str, start: Board | None = None) -> None:
        self._board, self._game, self._first, self._start = board, game, first, start
        done = start.ply if start else 0
        self._plies, self._opener = board.ply - done, player_at(done + 1, first)

    def finals(self) -> Iterator[int]:
        """The marks that can take the final ply."""
        board, ply = self._board, self._board.ply
        if board.count(self._first) != (ply + 1) // 2:
            return
        marks = self._marks(player_at(ply, self._first))
        # A cell lies on at most 4k lines, so one line more than that settles it as all would.
        lines = list(islice(complete_lines(board, self._game), 4 * self._game.k + 1))
        if lines:
            shared = (cell for cell in lines[0] if all(cell in line for line in lines))
            yield from (cell for cell in shared if marks >> cell & 1)
        else:
            yield from indices(marks)

    def orders_for_each_final(self) -> int:
        return factorial(self._plies // 2) * factorial((self._plies - 1) // 2)

    def order(self, final: int, random: Random | None = None) -> Sequence[int]:
        """One order that ends on `final`: row by row, or else shuffled."""
        hands = self._hands(final)
        if random:
            for hand in hands:
                random.shuffle(hand)
        return _deal(*hands, final)

    def orders(self, final: int) -> Iterator[Sequence[int]]:
        """Every order that ends on `final`."""
        openers, repliers = self._hands(final)
        for early in permutations(openers):
            yield from (_deal(early, late, final) for late in permutations(repliers))

    def _marks(self, player: str) -> int:
        played = bitboard(self._start.cells, player) if self._start else 0
        return bitboard(self._board.cells, player) & ~played

    def _hands(self, final: int) -> "tuple[array[int], array[int]]":
        """Each player's marks but the final one, starting with whoever is to move."""

        def hand(player: str) -> "array[int]":
            return array("I", indices(self._marks(player) & ~(1 << final)))

        return hand(self._opener), hand(OPPONENT[self._opener])


def _deal(openers: Sequence[int], repliers: Sequence[int], final: int) -> Sequence[int]:
    order = array("I", [final]) * (len(openers) + len(repliers) + 1)
    for turn, hand in enumerate([openers, repliers]):
        if hand:  # an array takes the assignment of nothing for a deletion
            order[turn:-1:2] = array("I", hand)
    return order
