"""The shortcut with gravity: a depth-first search over column heights that remembers dead ends.

It can climb from the empty board or descend from the full one. A board that is hard from one end is
often easy from the other, so it is a bidirectional search: the two take a step each in turn.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations_with_replacement
from math import ceil
from random import Random
from typing import NamedTuple

from .base import Search
from .chance import holder_of
from .stacks import DOWN, UP, Heights, Key, Stacks

_COLUMNS_PER_UNIT_OF_WORK = 8  # a wider position takes more time and memory, so counts for more


class _Step(NamedTuple):
    col: int  # the column just played or taken back
    key: Key
    untried: Iterator[tuple[int, Heights]]


_Path = list[_Step]  # where a walk began, and then each step of it


class GravitySearch(Search):
    """For a board whose marks are dropped into their columns."""

    def exists(self) -> bool:
        """A greedy descent, which never backtracks, settles most boards that play has made."""
        if self._is_hopeless():
            return False
        stacks = self._stacks
        heights = stacks.full
        for ply in range(self._moves_to_play, 0, -1):
            take_back = next(stacks.moves(heights, ply, DOWN), None)
            if take_back is None:
                had_a_choice = ply < self._moves_to_play
                return had_a_choice and self.order() is not None
            _, heights = take_back
        return True

    def order(self) -> list[int] | None:
        if self._is_hopeless():
            return None
        descents = self._walk(self._stacks.full, DOWN, set())
        for climb, descent in zip(self._climbs(), descents, strict=False):
            if _steps(climb) == self._moves_to_play:
                return self._cells(climb, UP)
            if _steps(descent) == self._moves_to_play:
                return self._cells(descent, DOWN)
            self._work.spend(self._position_cost)
        return None

    def orders(self) -> Iterator[list[int]]:
        if self.order() is None:  # which is quicker to learn from both ends
            return
        self._work.restart()
        for climb in self._climbs():
            if _steps(climb) == self._moves_to_play:
                yield self._cells(climb, UP)
                self._work.restart()
            self._work.spend(self._position_cost)

    def last_moves(self) -> Iterator[int]:
        stacks = self._stacks
        dead: set[Key] = set()
        alive: set[Key] = set()
        for col, heights in stacks.moves(stacks.full, self._moves_to_play, DOWN):
            cell = stacks.cell(col, heights[col])
            if self._has_order_without(cell, heights, dead, alive):
                yield cell

    def furthest(self) -> list[int]:
        """A longest sequence of moves towards a board that has no order."""
        longest: _Path = []
        for climb, descent in zip(self._climbs(), self._retreats(), strict=False):
            if descent is not None:
                return self._cells(descent, DOWN)
            if len(climb) > len(longest):
                longest = climb.copy()
            self._work.spend(self._position_cost)
        return self._cells(longest, UP)

    def count(self) -> int:
        if self.order() is None:
            return 0
        return self._endings[self._stacks.key(self._stacks.empty, UP)]

    def sample(self, ticket: int, random: Random) -> list[int]:
        """The order whose number is `ticket`, among them all."""
        stacks = self._stacks
        heights = stacks.empty
        cols = []
        for ply in range(self._moves_to_play):
            moves = dict(stacks.moves(heights, ply, UP))
            endings = {col: self._endings[stacks.key(after, UP)] for col, after in moves.items()}
            col, ticket = holder_of(ticket, endings)
            cols.append(col)
            heights = moves[col]
        return stacks.cells(cols)

    @cached_property
    def _position_cost(self) -> int:
        return ceil(self._board.cols / _COLUMNS_PER_UNIT_OF_WORK)

    @cached_property
    def _stacks(self) -> Stacks:
        self._work.foresee(self._moves_to_play * self._position_cost)
        return Stacks(self._board, self._game, self._first, self._start)

    def _is_hopeless(self) -> bool:
        return not self.finals or self._stacks.has_gap

    def _walk(self, start: Heights, way: int, dead: set[Key]) -> Iterator[_Path]:
        """Search depth first, and yield the path at each visit. Dead ends go into `dead`."""
        stacks = self._stacks
        start_ply = sum(start)
        path = [_Step(-1, stacks.key(start, way), stacks.moves(start, start_ply, way))]
        fruitful = 0  # this many steps of the path have led to an order, so are no dead ends
        yield path
        while path:
            for col, after in path[-1].untried:
                key = stacks.key(after, way)
                if key not in dead:
                    ply = start_ply + way * len(path)
                    path.append(_Step(col, key, stacks.moves(after, ply, way)))
                    if len(path) > self._moves_to_play:
                        fruitful = len(path)
                    yield path
                    break
            else:  # no move is left to try from here
                if len(path) > fruitful:
                    dead.add(path[-1].key)
                path.pop()
                fruitful = min(fruitful, len(path))

    def _climbs(self) -> Iterator[_Path]:
        return self._walk(self._stacks.empty, UP, set())

    def _has_order_without(
        self, cell: int, heights: Heights, dead: set[Key], alive: set[Key]
    ) -> bool:
        """Whether the board less `cell`, which leaves these heights, has an order.

        The descents for all last moves share what they learn, in `dead` and `alive`.
        """

        def climbs() -> Iterator[_Path]:
            yield []  # most descents end at once, before the smaller board need be made
            before = self._board.with_mark(divmod(cell, self._board.cols), ".")
            yield from GravitySearch(before, self._game, self._first, self._work)._climbs()

        moves = self._moves_to_play - 1
        for descent, climb in zip(self._walk(heights, DOWN, dead), climbs(), strict=False):
            if _steps(descent) == moves or descent[-1].key in alive:
                alive.update(step.key for step in descent)
                return True
            if _steps(climb) == moves:
                return True
            self._work.spend(self._position_cost)
        return False

    def _retreats(self) -> Iterator[_Path | None]:
        """Leave out ever more top marks. Yield None at each step, until the rest has an order."""
        full = self._stacks.full
        dead: set[Key] = set()
        for left_out in range(1, self._moves_to_play + 1):
            for cols in combinations_with_replacement(range(len(full)), left_out):
                yield None
                heights = tuple(height - cols.count(col) for col, height in enumerate(full))
                if min(heights) < 0 or not self._stacks.is_in_play(heights):
                    continue
                for descent in self._walk(heights, DOWN, dead):
                    is_complete = _steps(descent) == self._moves_to_play - left_out
                    yield descent if is_complete else None

    @cached_property
    def _endings(self) -> dict[Key, int]:
        """For each position on the way up, the ways to finish from it, by dynamic programming."""
        stacks = self._stacks
        positions = self._positions_by_ply()
        endings = dict.fromkeys(positions.pop(), 1)
        for ply in reversed(range(self._moves_to_play)):
            for key, heights in positions.pop().items():
                moves = stacks.moves(heights, ply, UP)
                endings[key] = sum(endings[stacks.key(after, UP)] for _, after in moves)
        return endings

    def _positions_by_ply(self) -> list[dict[Key, Heights]]:
        """The positions that play can pass through, one for each key, by breadth-first search."""
        stacks = self._stacks
        self._work.restart()
        positions = [{stacks.key(stacks.empty, UP): stacks.empty}]
        for ply in range(self._moves_to_play):
            following: dict[Key, Heights] = {}
            for heights in positions[ply].values():
                known = len(following)
                for _, after in stacks.moves(heights, ply, UP):
                    following[stacks.key(after, UP)] = after
                self._work.spend((len(following) - known) * self._position_cost)
            positions.append(following)
        return positions

    def _cells(self, path: _Path, way: int) -> list[int]:
        """A path's cells, in the order of play."""
        cols = [step.col for step in path[1:]]
        return self._stacks.cells(cols if way == UP else reversed(cols))


def _steps(path: _Path) -> int:
    return len(path) - 1
