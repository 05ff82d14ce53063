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
"""The price, X's marks and O's marks of one option from each choice."""

Branch = tuple[int, int, int, int, int]
"""A pick, then the last choice that it varies, and the step that it has reached in that choice.

These are plain tuples because a search makes a million of them.
"""


class PickTree:
    """Every pick, arranged so that each has one parent, which is no dearer.

    The root takes the cheapest option of each choice. A child differs from its parent at the last
    choice varied: it takes the next option there; or varies the next choice too; or varies the
    next choice instead.
    """

    def __init__(self, choices: list[list[Option]]) -> None:
        ranked = [sorted(choice, key=lambda option: option.price) for choice in choices]
        price, xs, os = map(sum, zip(*(choice[0] for choice in ranked), strict=True))
        self.root = Option(price, xs, os)
        # The choices that can vary, in order of what their second option adds.
        self.choices = [choice for choice in ranked if len(choice) > 1]
        self.choices.sort(key=lambda choice: choice[1].price - choice[0].price)
        self.steps = [_steps(choice) for choice in self.choices]

    def children_of_root(self) -> list[Branch]:
        """The root's one child, unless nothing can vary."""
        return [self._stepped(*self.root, choice=0, step=0)] if self.steps else []

    def children(self, node: Branch) -> list[Branch]:
        """The picks whose parent this is."""
        price, xs, os, choice, step = node
        steps = self.steps
        found = []
        if step + 1 < len(steps[choice]):
            found.append(self._stepped(price, xs, os, choice, step + 1))
        if choice + 1 < len(steps):
            found.append(self._stepped(price, xs, os, choice + 1, 0))
            if step == 0:
                added, x_change, o_change = steps[choice][0]
                instead = self._stepped(price - added, xs ^ x_change, os ^ o_change, choice + 1, 0)
                found.append(instead)
        return found

    def _stepped(self, price: int, xs: int, os: int, choice: int, step: int) -> Branch:
        added, x_change, o_change = self.steps[choice][step]
        return price + added, xs ^ x_change, os ^ o_change, choice, step


def cheapest_first(tree: PickTree) -> Iterator[Pick]:
    """Each pick, by best-first search. Among equals, earlier choices are varied first."""
    yield tree.root
    arrivals = count()
    heap = [(node[0], next(arrivals), node) for node in tree.children_of_root()]
    while heap:
        _, _, node = heappop(heap)
        yield node[:3]
        for child in tree.children(node):
            heappush(heap, (child[0], next(arrivals), child))


def _steps(choice: list[Option]) -> list[Option]:
    """What changes from each option to the next."""
    return [Option(b.price - a.price, a.xs ^ b.xs, a.os ^ b.os) for a, b in pairwise(choice)]
