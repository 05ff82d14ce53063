"""Lists every way to pick one option from each slot, cheapest first. It knows nothing of games."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple


class Option(NamedTuple):
    """Marks for some cells, as two bitboards, and their price."""

    price: int
    xs: int
    os: int


Pick = tuple[int, int, int]
"""The sum of one option from each slot."""


def cheapest_first(slots: list[list[Option]]) -> Iterator[Pick]:
    """Each pick. Among equals, earlier slots are varied first.

    Start from each slot's cheapest option, and put the slots in order of what their next one adds.
    Every other pick then follows from exactly one that is no dearer, by a step at the last slot
    varied: take its next option; or vary the next slot too; or vary the next slot instead.
    """
    if not all(slots):
        return
    slots = [sorted(slot, key=lambda option: option.price) for slot in slots]
    price, xs, os = map(sum, zip(*(slot[0] for slot in slots), strict=True))
    yield price, xs, os
    steps = sorted(filter(None, map(_steps, slots)), key=lambda slot: slot[0].price)
    heap: list[tuple[int, int, int, int, int, int]] = []
    ticks = count()

    def take(slot: int, place: int, price: int, xs: int, os: int) -> None:
        more, x_change, o_change = steps[slot][place]
        heappush(heap, (price + more, next(ticks), slot, place, xs ^ x_change, os ^ o_change))

    if steps:
        take(0, 0, price, xs, os)
    while heap:
        price, _, slot, place, xs, os = heappop(heap)
        yield price, xs, os
        if place + 1 < len(steps[slot]):
            take(slot, place + 1, price, xs, os)
        if slot + 1 < len(steps):
            take(slot + 1, 0, price, xs, os)
            if not place:
                less, x_change, o_change = steps[slot][0]
                take(slot + 1, 0, price - less, xs ^ x_change, os ^ o_change)


def _steps(slot: list[Option]) -> list[Option]:
    """What changes from each option to the next."""
    return [Option(b.price - a.price, a.xs ^ b.xs, a.os ^ b.os) for a, b in pairwise(slot)]
