"""The shortcut where only exact runs win: take marks back, and never leave a run of exactly k.

Only the marks of overlines are constrained. Overlines that share a cell form a group, and each
group, like each player, is independent of the others.
"""

from array import array
from collections.abc import Iterator
from functools import cached_property
from math import factorial, prod
from random import Random

from ..board import indices
from ..game import OPPONENT
from ..geometry.base import Line
from ..geometry.grid import ExactGrid
from .last_move import LastMoveSearch, Order, interleave


class OverlineSearch(LastMoveSearch):
    """A set of marks is one player's, as a bitboard."""

    _geometry: ExactGrid

    def last_moves(self) -> Iterator[int]:
        if self.finals and self._can_be_played(self._marks[OPPONENT[self._closer]]):
            marks = self._marks[self._closer]
            yield from (i for i in indices(self.finals) if self._can_be_played(marks & ~(1 << i)))

    def orders(self) -> Iterator[Order]:
        for last in self.last_moves():
            openers, repliers = self._before(last)
            for early in self._every_order(openers):
                yield from (interleave(early, late, last) for late in self._every_order(repliers))

    def count(self) -> int:
        return sum(self._counts.values())

    shares = count

    def sample(self, share: int, random: Random) -> Order:
        last = _holder(share, self._counts)
        hands = super()._hands(last)
        for hand, marks in zip(hands, self._before(last), strict=True):
            random.shuffle(hand)
            for group in self._groups(marks):
                _put_in_order(hand, self._random_order(group, random))
        return interleave(*hands, last)

    def blamed(self) -> list[Line]:
        """On a board with no order, the overlines that cannot be played, or that hold up a line."""
        found: list[Line] = []
        for marks in self._marks.values():
            on_lines = self._geometry.covered(self._geometry.lines(marks))
            for group in self._groups(marks):
                if group & on_lines or self._order_of(group) is None:
                    found += self._geometry.overlines(group)
        return found

    def _hands(self, last: int) -> "tuple[array[int], array[int]]":
        hands = super()._hands(last)
        for hand, marks in zip(hands, self._before(last), strict=True):
            for group in self._groups(marks):
                _put_in_order(hand, self._order_of(group) or [])
        return hands

    def _step(self) -> None:
        self._work.spend(2 + self._game.area // 500)  # a large bitboard takes more time and memory

    def _has_line(self, marks: int) -> bool:
        self._step()
        return any(self._geometry.lines(marks))

    def _groups(self, marks: int) -> list[int]:
        groups: list[int] = []
        for overline in self._geometry.overlines(marks):
            self._work.spend(len(overline) + len(groups) // 8)
            self._step()
            cells = sum(1 << index for index in overline)
            joined = cells | sum(group for group in groups if group & cells)
            groups = [*(group for group in groups if not group & cells), joined]
        return groups

    def _take_backs(self, marks: int) -> Iterator[tuple[int, int]]:
        """Each mark that can be taken back without leaving a line, and the marks that are left."""
        for index in indices(marks & ~self._played):
            if not self._has_line(rest := marks ^ 1 << index):
                yield index, rest

    def _can_be_played(self, marks: int) -> bool:
        return not self._has_line(marks) and None not in map(self._order_of, self._groups(marks))

    @cached_property
    def _known_orders(self) -> dict[int, list[int] | None]:
        return {}

    def _order_of(self, group: int) -> list[int] | None:
        if group not in self._known_orders:
            self._known_orders[group] = self._search(group)
        return self._known_orders[group]

    def _search(self, group: int) -> list[int] | None:
        """Depth first, with a memo of dead ends."""
        path, trail, dead = list[int](), [iter([group])], set[int]()
        while trail:
            if (marks := next(trail[-1], None)) is None:
                trail.pop()
                continue
            path[len(trail) - 1 :] = [marks]
            if not marks & ~self._played:
                steps = zip(path[-2::-1], path[::-1], strict=False)
                return [index for after, before in steps for index in indices(after ^ before)]
            if marks not in dead:
                dead.add(marks)  # no path comes back to it, so if it is met again it has failed
                self._step()
                # A mark that lengthens no run is only in the way, so it can always go first.
                spare = marks & ~self._played & ~self._geometry.lengthening(marks)
                following = [(0, marks ^ spare)] if spare else self._take_backs(marks)
                trail.append(rest for _, rest in following)
        return None

    def _every_order(self, marks: int) -> Iterator[list[int]]:
        """The work limit holds from each to the next."""
        taken, trail = list[int](), [iter([(-1, marks)])]
        while trail:
            if (step := next(trail[-1], None)) is None:
                trail.pop()
                continue
            taken[len(trail) - 1 :], rest = step[:1], step[1]
            if rest & ~self._played:
                trail.append(s for s in self._take_backs(rest) if self._can_be_played(s[1]))
            else:
                yield taken[:0:-1]
                self._work.restart()

    @cached_property
    def _counts(self) -> dict[int, int]:
        """For each last move, the number of orders that end on it."""
        return {last: prod(map(self._ways, self._before(last))) for last in self.last_moves()}

    @cached_property
    def _known_ways(self) -> dict[int, int]:
        return {}

    def _ways(self, marks: int) -> int:
        """The orders of one player's marks: each group's own, times the ways to merge them."""
        ways = factorial((marks & ~self._played).bit_count())
        for group in self._groups(marks):
            if size := (group & ~self._played).bit_count():
                if group not in self._known_ways:
                    self._work.foresee(size**3)  # which also bounds the recursion
                    rests = (rest for _, rest in self._take_backs(group))
                    self._known_ways[group] = sum(map(self._ways, rests))
                ways = ways // factorial(size) * self._known_ways[group]
        return ways

    def _random_order(self, group: int, random: Random) -> list[int]:
        taken = []
        while ways := {index: self._ways(rest) for index, rest in self._take_backs(group)}:
            taken.append(_holder(random.randrange(sum(ways.values())), ways))
            group ^= 1 << taken[-1]
        return taken[::-1]


def _holder(share: int, shares: dict[int, int]) -> int:
    """The key that has this share, when each in turn has so many."""
    for key, size in shares.items():
        if (share := share - size) < 0:
            return key
    raise IndexError(share)


def _put_in_order(hand: "array[int]", order: list[int]) -> None:
    """Rearrange those marks among the places that they have in the hand."""
    for place, index in zip(sorted(map(hand.index, order)), order, strict=True):
        hand[place] = index
