"""Counts pairs of disjoint sets by their classes. It knows nothing of games.

The subset-sum (zeta) transform gives, for every set at once, how many sets of one class lie within
it. Read at a set's complement, that is how many are disjoint from it.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pair = tuple[int, int]

_BLOCK = 64  # columns transformed together: enough for NumPy's speed, few enough for the cache


def count_disjoint_pairs(
    class_of_set: NDArray[np.uint16], pairs: set[Pair], progress: Callable[[int, int], object]
) -> dict[Pair, int]:
    """For each pair of classes, the ways to take a set of each so that they share no member."""
    counts = {}
    transformed = _covering_classes(pairs)
    for done, number in enumerate(transformed, 1):
        for other, ways in enumerate(_disjoint_from_class(class_of_set, number)):
            counts[number, other] = counts[other, number] = ways
        progress(done, len(transformed))
    return {pair: counts[pair] for pair in pairs}


def _covering_classes(pairs: set[Pair]) -> list[int]:
    """A few classes, of which every pair has one, by greedy vertex cover."""
    chosen = []
    while pairs:
        uses = Counter(number for pair in sorted(pairs) for number in set(pair))
        busiest = max(uses, key=uses.__getitem__)
        chosen.append(busiest)
        pairs = {pair for pair in pairs if busiest not in pair}
    return chosen


def _disjoint_from_class(class_of_set: NDArray[np.uint16], number: int) -> list[int]:
    """For each class, the pairs of one of its sets and a disjoint set of class `number`.

    The sets are laid out as a square, by their high bits and their low. The transform goes over
    each half of the bits in turn, and always down whole columns, where NumPy is quick.
    """
    low_bits = (len(class_of_set).bit_length() - 1) // 2
    square = class_of_set.reshape(-1, 2**low_bits)
    height, width = square.shape

    by_low_bits = np.empty(square.shape, np.uint16)  # each is at most `width`
    for top in range(0, height, _BLOCK):
        members = square[top : top + _BLOCK] == number
        block = np.ascontiguousarray(members.T, np.uint16)
        _sum_over_subsets(block)
        by_low_bits[top : top + _BLOCK] = block.T

    class_of_complement = square[::-1, ::-1]
    classes = int(class_of_set.max()) + 1
    totals = np.zeros(classes)  # floats hold whole numbers exactly up to 2**53, far past 3**27
    for left in range(0, width, _BLOCK):
        block = by_low_bits[:, left : left + _BLOCK].astype(np.uint32)
        _sum_over_subsets(block)
        owners = class_of_complement[:, left : left + _BLOCK]
        totals += np.bincount(owners.ravel(), block.ravel(), classes)
    return [int(total) for total in totals]


def _sum_over_subsets(block: NDArray[Any]) -> None:
    """Replace each row by the sum of the rows whose numbers, as sets of bits, are within its."""
    rows, cols = block.shape
    for bit in range(rows.bit_length() - 1):
        by_that_bit = block.reshape(-1, 2, cols << bit)
        by_that_bit[:, 1] += by_that_bit[:, 0]
