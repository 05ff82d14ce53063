"""Passes over the candidates that leave a player too far ahead, as when a camera misses a colour.

Dynamic programming gives the least that it can cost to take away the excess lead. That is a lower
bound for a whole branch of the tree, so both searches here stay exact. Each gives the candidates
that have no excess cheapest first, among the few others that it passes on its way.
"""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import comb, inf

from .cheapest import Candidate, CandidateTree, Choice, Option


def excess_lead(xs: int, os: int, leads: range) -> int:
    """How far X's lead over O lies outside `leads`, on either side."""
    lead = xs.bit_count() - os.bit_count()
    return max(lead - leads[-1], leads[0] - lead, 0)


class LeadBound:
    """The least price of any candidate in a branch of `tree` that lacks the root's excess lead."""

    def __init__(self, tree: CandidateTree, leads: range) -> None:
        self.tree = tree
        root = tree.root
        x_is_ahead = root.xs.bit_count() - root.os.bit_count() > leads[-1]
        self._sign = 1 if x_is_ahead else -1
        self._allowed_lead = leads[-1] if x_is_ahead else -leads[0]
        self._excess = excess_lead(root.xs, root.os, leads)

        # _least[choice][excess] is the least that this choice and the later ones add, to be rid
        # of that much excess.
        least: list[float] = [0] + [inf] * self._excess
        self._least = [least]
        for choice in reversed(tree.choices):
            least = self._least_with(choice, least)
            self._least.append(least)
        self._least.reverse()
        self.of_root = root.price + least[self._excess]

    def of(self, candidate: Candidate) -> float:
        """The bound for this candidate's branch, all of which shares its earlier choices."""
        price, xs, os, choice, step = candidate
        options = self.tree.choices[choice]
        cheapest = options[0]
        taken = options[step + 1]
        price_before = price - taken.price + cheapest.price
        lead_before = self._lead(xs, os) + self._lead_lost(cheapest, taken)
        excess = min(max(lead_before - self._allowed_lead, 0), self._excess)
        return max(price, price_before + self._least[choice][excess])

    def cheaper_candidates_outnumber(self, most: int) -> bool:
        """Whether over `most` candidates are sure to cost less than any without the excess."""
        first_steps = [steps[0].extra for steps in self.tree.steps]
        budget = self.of_root - self.tree.root.price
        for varied in range(1, self._excess):
            affordable = bisect_left(first_steps, budget / varied)
            if comb(affordable, varied) > most:
                return True
        return False

    def _lead(self, xs: int, os: int) -> int:
        """The lead of the player who is too far ahead at the root."""
        return self._sign * (xs.bit_count() - os.bit_count())

    def _lead_lost(self, cheapest: Option, other: Option) -> int:
        return self._lead(cheapest.xs, cheapest.os) - self._lead(other.xs, other.os)

    def _least_with(self, choice: Choice, without: list[float]) -> list[float]:
        """One more row of the table: the least for each excess, if this choice may vary too."""
        cheapest = choice[0]
        cheapest_by_loss: dict[int, int] = {}
        for option in choice:
            cheapest_by_loss.setdefault(
                self._lead_lost(cheapest, option), option.price - cheapest.price
            )
        least = list(without)
        for loss, price in cheapest_by_loss.items():
            if loss > 0:
                for excess in range(1, len(least)):
                    least[excess] = min(least[excess], price + without[max(excess - loss, 0)])
        return least


def in_plain_order(bound: LeadBound) -> Iterator[Candidate]:
    """The candidates of `cheapest_first`, in the same order, less the branches past a ceiling.

    This is iterative deepening: when a pass runs out, the next starts over with a higher ceiling,
    and gives only what is new.
    """
    tree = bound.tree
    yield tree.root
    last_ceiling = -inf
    ceiling = bound.of_root
    while ceiling < inf:
        least_cut = inf
        arrivals = count()
        heap: list[tuple[int, int, float, Candidate]] = []
        children = tree.children_of_root()
        parents_bound = bound.of_root
        while True:
            for child in children:
                least = max(parents_bound, bound.of(child))
                if least <= ceiling:
                    heappush(heap, (child.price, next(arrivals), least, child))
                else:
                    least_cut = min(least_cut, least)
            if not heap:
                break
            _, _, parents_bound, candidate = heappop(heap)
            if parents_bound > last_ceiling:
                yield candidate
            children = tree.children(candidate)
        last_ceiling = ceiling
        # The room above the root's bound doubles, so that fine prices do not need many passes.
        ceiling = max(least_cut, 2 * ceiling - bound.of_root)


def deepest_first(bound: LeadBound) -> Iterator[Candidate]:
    """The candidates by A* search. Among equals the newest goes first, so it dives to a repair."""
    tree = bound.tree
    yield tree.root
    arrivals = count()
    heap: list[tuple[float, int, Candidate]] = []
    children = tree.children_of_root()
    parents_bound = bound.of_root
    while True:
        for child in children:
            least = max(parents_bound, bound.of(child))
            if least < inf:
                heappush(heap, (least, -next(arrivals), child))
        if not heap:
            return
        parents_bound, _, candidate = heappop(heap)
        yield candidate
        children = tree.children(candidate)
