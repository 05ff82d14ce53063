"""Lists each way to take one option of each choice, cheapest first. It knows nothing of games.

A *choice* is a list of *options*, and a *candidate* takes one option of each choice. A *step* goes
from one option to the next dearer. A *branch* is a candidate, with all that lie below it in a tree.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple


class Option(NamedTuple):
    """Marks for some cells, as two bitboards, and their price."""

    price: int
    xs: int
    os: int


Choice = list[Option]


class Step(NamedTuple):
    """What an option costs more than the one before it, and the cells in which they differ."""

    extra: int
    x_changes: int
    o_changes: int


class Candidate(NamedTuple):
    """Marks for the whole board and their price; and its place in the tree."""

    price: int
    xs: int
    os: int
    choice: int = 0  # the last choice that it varies
    step: int = 0  # the last step that it has taken in that choice


class CandidateTree:
    """Every candidate, arranged so that each has one parent, which is no dearer.

    The root takes the cheapest option of each choice. A child differs from its parent at the last
    choice varied: it takes the next step there; or varies the next choice too; or varies the
    next choice instead.
    """

    def __init__(self, choices: list[Choice]) -> None:
        ranked = [sorted(choice, key=lambda option: option.price) for choice in choices]
        price, xs, os = map(sum, zip(*(choice[0] for choice in ranked), strict=True))
        self.root = Candidate(price, xs, os)
        # The choices that can vary, in order of what their first step adds.
        self.choices = [choice for choice in ranked if len(choice) > 1]
        self.choices.sort(key=lambda choice: choice[1].price - choice[0].price)
        self.steps = [_steps(choice) for choice in self.choices]

    def children_of_root(self) -> list[Candidate]:
        """The root's one child, unless nothing can vary."""
        root = self.root
        return [self._stepped(root.price, root.xs, root.os, choice=0, step=0)] if self.steps else []

    def children(self, parent: Candidate) -> list[Candidate]:
        """The children of any candidate but the root."""
        price, xs, os, choice, step = parent
        steps = self.steps
        found = []
        if step + 1 < len(steps[choice]):
            found.append(self._stepped(price, xs, os, choice, step + 1))
        if choice + 1 < len(steps):
            found.append(self._stepped(price, xs, os, choice + 1, 0))
            if step == 0:
                extra, x_changes, o_changes = steps[choice][0]
                undone = price - extra, xs ^ x_changes, os ^ o_changes
                found.append(self._stepped(*undone, choice + 1, 0))
        return found

    def _stepped(self, price: int, xs: int, os: int, choice: int, step: int) -> Candidate:
        extra, x_changes, o_changes = self.steps[choice][step]
        return Candidate(price + extra, xs ^ x_changes, os ^ o_changes, choice, step)


def cheapest_first(tree: CandidateTree) -> Iterator[Candidate]:
    """Each candidate, by best-first search. Among equals, earlier choices are varied first."""
    yield tree.root
    arrivals = count()
    heap = [(child.price, next(arrivals), child) for child in tree.children_of_root()]
    while heap:
        _, _, candidate = heappop(heap)
        yield candidate
        for child in tree.children(candidate):
            heappush(heap, (child.price, next(arrivals), child))


def _steps(choice: Choice) -> list[Step]:
    return [Step(b.price - a.price, a.xs ^ b.xs, a.os ^ b.os) for a, b in pairwise(choice)]
