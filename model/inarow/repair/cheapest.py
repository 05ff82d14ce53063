"""Lists each way to take one option of each choice, cheapest first. It knows nothing of games."""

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
"""The sum of one option from each choice."""


def cheapest_first(choices: list[list[Option]]) -> Iterator[Pick]:
    """Each pick. Among equals, earlier choices are varied first.

    This is best-first search. Start from each choice's cheapest option, and put the choices in
    order of what their next one adds. Every other pick then follows from exactly one that is no
    dearer, by a step at the last choice varied: take its next option; or vary the next choice too;
    or vary the next choice instead.
    """
    if not all(choices):
        return
    choices = [sorted(choice, key=lambda option: option.price) for choice in choices]
    price, xs, os = map(sum, zip(*(choice[0] for choice in choices), strict=True))
    yield price, xs, os
    steps = sorted(filter(None, map(_steps, choices)), key=lambda choice: choice[0].price)
    heap: list[tuple[int, int, int, int, int, int]] = []
    ticks = count()

    def take(choice: int, place: int, price: int, xs: int, os: int) -> None:
        more, x_change, o_change = steps[choice][place]
        heappush(heap, (price + more, next(ticks), choice, place, xs ^ x_change, os ^ o_change))

    if steps:
        take(0, 0, price, xs, os)
    while heap:
        price, _, choice, place, xs, os = heappop(heap)
        yield price, xs, os
        if place + 1 < len(steps[choice]):
            take(choice, place + 1, price, xs, os)
        if choice + 1 < len(steps):
            take(choice + 1, 0, price, xs, os)
            if not place:
                less, x_change, o_change = steps[choice][0]
                take(choice + 1, 0, price - less, xs ^ x_change, os ^ o_change)


def _steps(choice: list[Option]) -> list[Option]:
    """What changes from each option to the next."""
    return [Option(b.price - a.price, a.xs ^ b.xs, a.os ^ b.os) for a, b in pairwise(choice)]
