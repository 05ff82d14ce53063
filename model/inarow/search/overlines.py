"""The shortcut where only exact runs win: take marks back, and never leave a run of exactly k.

Only the marks of overlines are constrained. Overlines that share a cell form a group, and each
group, like each player, is independent of the others. A set of marks is one player's bitboard.
"""

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import factorial, prod
from random import Random

from ..board import Board, bitboard_of, indices
from ..game import OPPONENT, Game, Player
from ..geometry.base import Line
from ..geometry.grid import ExactGrid
from .base import Order, Search
from .chance import holder_of, weighted_choice
from .turns import interleave, move_list
from .work import Work

# Work is counted so that the limit is met in about the same time on any board.
_CELLS_PER_UNIT_OF_WORK = 500  # a large bitboard takes more time and memory
_GROUPS_PER_UNIT_OF_WORK = 8


class OverlineSearch(Search):
    """For a board on which some player has a run of more than k."""

    _geometry: ExactGrid

    def __init__(
        self, board: Board, game: Game, first: Player, work: Work, start: Board | None = None
    ) -> None:
        super().__init__(board, game, first, work, start)
        self._step_cost = 2 + game.area // _CELLS_PER_UNIT_OF_WORK
        self._order_by_group: dict[int, list[int] | None] = {}
        self._count_by_group: dict[int, int] = {}

    def last_moves(self) -> Iterator[int]:
        others = self._marks[OPPONENT[self._last_mover]]
        if not self.finals or not self._can_be_played(others):
            return
        for index in indices(self.finals):
            if self._can_be_played(self._marks[self._last_mover] & ~(1 << index)):
                yield index

    def order(self) -> Order | None:
        last = next(self.last_moves(), None)
        if last is None:
            return None
        next_movers, repliers = map(self._one_order, self._marks_before(last))
        return interleave(next_movers, repliers, last)

    def orders(self) -> Iterator[Order]:
        for last in self.last_moves():
            next_movers, repliers = self._marks_before(last)
            for moves in self._every_order(next_movers):
                for replies in self._every_order(repliers):
                    yield interleave(moves, replies, last)

    def count(self) -> int:
        return sum(self._count_by_last_move.values())

    def sample(self, ticket: int, random: Random) -> Order:
        last, _ = holder_of(ticket, self._count_by_last_move)
        next_movers, repliers = (self._random_order(m, random) for m in self._marks_before(last))
        return interleave(next_movers, repliers, last)

    def blamed(self) -> list[Line]:
        """On a board with no order, the overlines that cannot be played, or that hold up a line."""
        found: list[Line] = []
        for marks in self._marks.values():
            on_lines = self._geometry.covered(self._geometry.lines(marks))
            for group in self._groups(marks):
                if group & on_lines or self._order_of_group(group) is None:
                    found += self._geometry.overlines(group)
        return found

    def _marks_before(self, last: int) -> list[int]:
        """Each player's marks before the last move: the next mover's, and then the other's."""
        players = self._next_mover, OPPONENT[self._next_mover]
        return [self._marks[player] & ~(1 << last) for player in players]

    def _unplayed(self, marks: int) -> int:
        return marks & ~self._played

    def _has_line(self, marks: int) -> bool:
        self._work.spend(self._step_cost)
        return any(self._geometry.lines(marks))

    def _groups(self, marks: int) -> list[int]:
        """The overlines among these marks, with any that share a cell merged."""
        groups: list[int] = []
        for overline in self._geometry.overlines(marks):
            merging_cost = len(overline) + len(groups) // _GROUPS_PER_UNIT_OF_WORK
            self._work.spend(self._step_cost + merging_cost)
            cells = bitboard_of(overline)
            touching = [group for group in groups if group & cells]
            apart = [group for group in groups if not group & cells]
            groups = [*apart, cells | sum(touching)]
        return groups

    def _take_backs(self, marks: int) -> Iterator[tuple[int, int]]:
        """Each mark that can be taken back without leaving a line, and the marks that are left."""
        for index in indices(self._unplayed(marks)):
            rest = marks & ~(1 << index)
            if not self._has_line(rest):
                yield index, rest

    def _can_be_played(self, marks: int) -> bool:
        """Whether the marks can be put down one by one, with no line at any time."""
        if self._has_line(marks):
            return False
        return all(self._order_of_group(group) is not None for group in self._groups(marks))

    def _one_order(self, marks: int) -> "array[int]":
        """An order for one player's marks, which are known to have one."""
        moves = move_list(self._unplayed(marks))
        for group in self._groups(marks):
            _rearrange(moves, self._order_of_group(group) or [])
        return moves

    def _order_of_group(self, group: int) -> list[int] | None:
        if group not in self._order_by_group:
            self._order_by_group[group] = self._search(group)
        return self._order_by_group[group]

    def _search(self, group: int) -> list[int] | None:
        """An order for a group, by depth-first search over its take-backs, or None."""
        path: list[int] = []  # the marks left at each depth, from the whole group down
        untried = [iter([group])]  # at each depth, the sets of marks still to try
        visited = set()  # no path comes back to a set, so one that is met again has failed
        while untried:
            marks = next(untried[-1], None)
            if marks is None:
                untried.pop()
                continue
            depth = len(untried) - 1
            path[depth:] = [marks]
            if not self._unplayed(marks):
                steps_forwards = pairwise(reversed(path))
                return [i for before, after in steps_forwards for i in indices(after & ~before)]
            if marks not in visited:
                visited.add(marks)
                self._work.spend(self._step_cost)
                untried.append(self._earlier_sets(marks))
        return None

    def _earlier_sets(self, marks: int) -> Iterator[int]:
        """The sets worth trying as the step before these marks."""
        # A mark that lengthens no run is only in the way, so it can always be taken back first.
        in_the_way = self._unplayed(marks) & ~self._geometry.lengthening(marks)
        if in_the_way:
            return iter([marks & ~in_the_way])
        return (rest for _, rest in self._take_backs(marks))

    def _every_order(self, marks: int) -> Iterator[list[int]]:
        """Each order of one player's marks, by depth-first search over their take-backs."""
        if not self._unplayed(marks):
            yield []
            self._work.restart()
            return
        taken_back: list[int] = []
        untried = [self._safe_take_backs(marks)]
        while untried:
            step = next(untried[-1], None)
            if step is None:
                untried.pop()
                continue
            index, rest = step
            depth = len(untried) - 1
            taken_back[depth:] = [index]
            if self._unplayed(rest):
                untried.append(self._safe_take_backs(rest))
            else:
                yield taken_back[::-1]
                self._work.restart()

    def _safe_take_backs(self, marks: int) -> Iterator[tuple[int, int]]:
        """The take-backs after which the marks that are left still have an order."""
        return ((i, rest) for i, rest in self._take_backs(marks) if self._can_be_played(rest))

    @cached_property
    def _count_by_last_move(self) -> dict[int, int]:
        return {
            last: prod(map(self._count_orders, self._marks_before(last)))
            for last in self.last_moves()
        }

    def _count_orders(self, marks: int) -> int:
        """The orders of one player's marks: each group's own, times the ways to merge them."""
        orders = factorial(self._unplayed(marks).bit_count())
        for group in self._groups(marks):
            size = self._unplayed(group).bit_count()
            if size > 0:
                orders = orders // factorial(size) * self._count_orders_of_group(group, size)
        return orders

    def _count_orders_of_group(self, group: int, size: int) -> int:
        if group not in self._count_by_group:
            self._work.foresee(size**3)  # the least that it takes; this also bounds the recursion
            counts = [self._count_orders(rest) for _, rest in self._take_backs(group)]
            self._count_by_group[group] = sum(counts)
        return self._count_by_group[group]

    def _random_order(self, marks: int, random: Random) -> "array[int]":
        """A uniformly random order for one player's marks: shuffle, and then mend each group."""
        moves = self._one_order(marks)
        random.shuffle(moves)
        for group in self._groups(marks):
            _rearrange(moves, self._random_order_of_group(group, random))
        return moves

    def _random_order_of_group(self, group: int, random: Random) -> list[int]:
        taken_back = []
        while self._unplayed(group):
            weights = {index: self._count_orders(rest) for index, rest in self._take_backs(group)}
            index = weighted_choice(weights, random)
            taken_back.append(index)
            group &= ~(1 << index)
        return taken_back[::-1]


def _rearrange(moves: "array[int]", order: list[int]) -> None:
    """Put the cells of `order` in that order, among the places that they have in `moves`."""
    places = sorted(map(moves.index, order))
    for place, index in zip(places, order, strict=True):
        moves[place] = index
