"""Without gravity each player's marks are ordered apart, and then merged turn by turn."""

from array import array

from ..board import indices
from .base import Order


def move_list(marks: int) -> "array[int]":
    """A bitboard's cells, row by row, held compactly since there may be millions."""
    return array("I", indices(marks))


def interleave(next_movers: Order, repliers: Order, last: int) -> Order:
    """The two players' moves by turns, and then the last move."""
    order = array("I", [last]) * (len(next_movers) + len(repliers) + 1)
    for turn, moves in enumerate([next_movers, repliers]):
        if moves:  # an array takes the assignment of nothing for a deletion
            order[turn:-1:2] = array("I", moves)
    return order
