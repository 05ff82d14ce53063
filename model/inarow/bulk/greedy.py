"""Settles the easy gravity boards of an array at once, by taking their marks back greedily.

A board that is emptied so has a move order. One that gets stuck may still have one, and is left to
the search.
"""

import numpy as np
from numpy.typing import NDArray

from ..speedups.array_lines import Flags

_TRIES = 3  # each settles most of what the last left; a fourth costs more than it saves
_JITTER_PER_TRY = 4  # rows by which each new try may misjudge a column, so as to take another path


def has_greedy_order(first: Flags, second: Flags, on_every_line: Flags) -> Flags:
    """Which boards are emptied, starting with a mark that is `on_every_line`."""
    _, cols, boards = first.shape
    emptied = np.zeros(boards, bool)
    chance = np.random.default_rng(0)
    for attempt in range(_TRIES):
        left = np.flatnonzero(~emptied)
        most_jitter = 1 + _JITTER_PER_TRY * attempt
        jitter = chance.integers(1, most_jitter + 1, (cols, len(left)), np.int16)
        emptied[left] = _take_back(
            first[..., left], second[..., left], on_every_line[..., left], jitter
        )
    return emptied


def _take_back(
    first: Flags, second: Flags, on_every_line: Flags, jitter: NDArray[np.int16]
) -> Flags:
    """Take from the tallest column that has the mover's mark on top, give or take `jitter`."""
    rows, cols, size = first.shape
    boards = np.arange(size)
    # By height from the floor: 1 for the first player, 2 for the second, 0 for neither.
    stacks = np.zeros((rows + 1, cols, size), np.uint8)
    stacks[1:] = (first + 2 * second.astype(np.uint8))[::-1]
    heights = (stacks > 0).sum(0, dtype=np.int16)
    plies = heights.sum(0)
    tops = np.take_along_axis(stacks, heights[None], 0)[0]
    may_take = np.take_along_axis(on_every_line[::-1], heights[None] - 1, 0)[0]
    for _ in range(plies.max(initial=0)):
        last_mover = 2 - plies % 2
        scores = (heights + jitter) * (may_take & (tops == last_mover))
        col = scores.argmax(0)
        took = scores.any(0)
        heights[col, boards] -= took
        tops[col, boards] = stacks[heights[col, boards], col, boards]
        plies = plies - took
        may_take = may_take | took  # once the lines are broken, any mark will do
    return np.asarray(plies == 0)
