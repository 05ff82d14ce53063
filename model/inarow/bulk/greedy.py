"""Settles the easy gravity boards of an array at once, by taking their marks back greedily.

A board that is emptied so has a move order. One that gets stuck may still have one, and is left to
the search.
"""

import numpy as np
from numpy.typing import NDArray

from ..speedups.array_lines import Flags

_TRIES = 3


def has_greedy_order(first: Flags, second: Flags, on_every_line: Flags) -> Flags:
    """Which boards are emptied, starting with a mark that is `on_every_line`."""
    emptied, chance = np.zeros(first.shape[2], bool), np.random.default_rng(0)
    for attempt in range(_TRIES):
        left = np.flatnonzero(~emptied)
        jitter = chance.integers(1, 2 + 4 * attempt, (first.shape[1], len(left)), np.int16)
        emptied[left] = _take_back(
            first[..., left], second[..., left], on_every_line[..., left], jitter
        )
    return emptied


def _take_back(
    first: Flags, second: Flags, on_every_line: Flags, jitter: NDArray[np.int16]
) -> Flags:
    """Take from the tallest column that has the mover's mark on top, give or take `jitter`."""
    rows, cols, size = first.shape
    # By height from the floor: 1 for the first player, 2 for the second, 0 for neither.
    stacks = np.zeros((rows + 1, cols, size), np.uint8)
    stacks[1:] = (first + 2 * second.astype(np.uint8))[::-1]
    heights = (stacks > 0).sum(0, dtype=np.int16)
    plies, boards = heights.sum(0), np.arange(size)
    tops = np.take_along_axis(stacks, heights[None], 0)[0]
    allowed = np.take_along_axis(on_every_line[::-1], heights[None] - 1, 0)[0]
    for _ in range(plies.max(initial=0)):
        scores = (heights + jitter) * (allowed & (tops == 2 - plies % 2))
        col, moved = scores.argmax(0), scores.any(0)
        heights[col, boards] -= moved
        tops[col, boards] = stacks[heights[col, boards], col, boards]
        plies, allowed = plies - moved, allowed | moved
    return np.asarray(plies == 0)
