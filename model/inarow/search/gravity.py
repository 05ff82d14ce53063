"""The shortcut with gravity: a depth-first search over column heights that remembers dead ends.

It can climb from the empty board or descend from the full one. A board that is hard from one end is
often easy from the other, so it is a bidirectional search: the two take a step each in turn.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from .last_move import LastMoveSearch
from .stacks import DOWN, UP, Heights, Key, Stacks


class _Step(NamedTuple):
    col: int
    key: Key
    untried: Iterator[tuple[int, Heights]]


_Path = list[_Step]  # where a walk began, and then each step of it


class GravitySearch(LastMoveSearch):
    """The marks are dropped into their columns."""

    @cached_property
    def _cost(self) -> int:
        return -(-self._board.cols // 8)  # a wide position takes more time and memory

    @cached_property
    def _stacks(self) -> Stacks:
        self._work.foresee(self._plies * self._cost)
        return Stacks(self._board, self._game, self._first, self._start)

    def exists(self) -> bool:
        """A greedy descent, which never backtracks, settles most boards that play has made."""
        if not self.finals or (stacks := self._stacks).has_gap:
            return False
        heights = stacks.full
        for ply in range(self._plies, 0, -1):
            if (move := next(stacks.moves(heights, ply, DOWN), None)) is None:
                return ply < self._plies and self.order() is not None
            heights = move[1]
        return True

    def order(self) -> list[int] | None:
        if not self.finals or self._stacks.has_gap:
            return None
        descent = self._walk(self._stacks.full, DOWN, set())
        for ahead, behind in zip(self._climb(), descent, strict=False):
            if len(ahead) > self._plies:
                return self._cells(ahead, UP)
            if len(behind) > self._plies:
                return self._cells(behind, DOWN)
            self._work.spend(self._cost)
        return None

    def orders(self) -> Iterator[list[int]]:
        """Every move order. The work limit holds from each to the next."""
        if self.order() is not None:
            self._work.restart()
            for path in self._climb():
                if len(path) > self._plies:
                    yield self._cells(path, UP)
                    self._work.restart()
                self._work.spend(self._cost)

    def last_moves(self) -> Iterator[int]:
        """Each mark that can be taken back to leave a board with an order."""
        stacks, dead, alive = self._stacks, set[Key](), set[Key]()
        for col, heights in stacks.moves(stacks.full, self._plies, DOWN):
            cell = stacks.cell(col, heights[col])
            if self._is_alive(heights, cell, dead, alive):
                yield cell

    def furthest(self) -> list[int]:
        """A longest sequence of moves towards a board that has no order."""
        longest: _Path = []
        for ahead, behind in zip(self._climb(), self._retreat(), strict=False):
            if behind:
                return self._cells(behind, DOWN)
            if len(ahead) > len(longest):
                longest = ahead.copy()
            self._work.spend(self._cost)
        return self._cells(longest, UP)

    def count(self) -> int:
        if self.order() is None:
            return 0
        return self._endings[self._stacks.key(self._stacks.empty, UP)]

    shares = count

    def sample(self, share: int, random: Random) -> list[int]:
        stacks, heights, cols = self._stacks, self._stacks.empty, []
        for ply in range(self._plies):
            for col, after in stacks.moves(heights, ply, UP):
                if share < (endings := self._endings[stacks.key(after, UP)]):
                    cols.append(col)
                    heights = after
                    break
                share -= endings
        return stacks.cells(cols)

    def _walk(self, start: Heights, way: int, dead: set[Key]) -> Iterator[_Path]:
        """Search depth first, and yield the path at each visit. Dead ends go into `dead`."""
        stacks, ply = self._stacks, sum(start)
        path = [_Step(-1, stacks.key(start, way), stacks.moves(start, ply, way))]
        fruitful = 0  # this many steps of the path have led to an order, so are no dead ends
        yield path
        while path:
            for col, after in path[-1].untried:
                if (key := stacks.key(after, way)) not in dead:
                    path.append(_Step(col, key, stacks.moves(after, ply + way * len(path), way)))
                    if len(path) > self._plies:
                        fruitful = len(path)
                    yield path
                    break
            else:
                if len(path) > fruitful:
                    dead.add(path[-1].key)
                path.pop()
                fruitful = min(fruitful, len(path))

    def _climb(self) -> Iterator[_Path]:
        return self._walk(self._stacks.empty, UP, set())

    def _is_alive(self, heights: Heights, cell: int, dead: set[Key], alive: set[Key]) -> bool:
        """Whether the board less `cell` has an order. The descents share what they learn."""

        def climb() -> Iterator[_Path]:
            yield []  # most descents end at once, before the smaller board need be made
            before = self._board.with_mark(divmod(cell, self._board.cols), ".")
            yield from GravitySearch(before, self._game, self._first, self._work)._climb()

        for behind, ahead in zip(self._walk(heights, DOWN, dead), climb(), strict=False):
            if len(behind) == self._plies or behind[-1].key in alive:
                alive.update(step.key for step in behind)
                return True
            if len(ahead) == self._plies:
                return True
            self._work.spend(self._cost)
        return False

    def _retreat(self) -> Iterator[_Path | None]:
        """Leave out ever more top marks. Yield None at each step, until the rest has an order."""
        full, dead = self._stacks.full, set[Key]()
        for ply in reversed(range(self._plies)):
            for cols in combinations_with_replacement(range(len(full)), self._plies - ply):
                yield None
                heights = tuple(height - cols.count(col) for col, height in enumerate(full))
                if min(heights) >= 0 and self._stacks.is_in_play(heights):
                    for path in self._walk(heights, DOWN, dead):
                        yield path if len(path) > ply else None

    @cached_property
    def _endings(self) -> dict[Key, int]:
        """For each position on the way up, the number of ways to finish from it."""
        stacks = self._stacks
        self._work.restart()
        # Forwards, list the positions at each ply; then backwards, add up their endings.
        layers = [{stacks.key(stacks.empty, UP): stacks.empty}]
        for ply in range(self._plies):
            layer: dict[Key, Heights] = {}
            for heights in layers[ply].values():
                known = len(layer)
                for _, after in stacks.moves(heights, ply, UP):
                    layer[stacks.key(after, UP)] = after
                self._work.spend((len(layer) - known) * self._cost)
            layers.append(layer)
        endings = dict.fromkeys(layers.pop(), 1)
        for ply in reversed(range(self._plies)):
            for key, heights in layers.pop().items():
                moves = stacks.moves(heights, ply, UP)
                endings[key] = sum(endings[stacks.key(after, UP)] for _, after in moves)
        return endings

    def _cells(self, path: _Path, way: int) -> list[int]:
        return self._stacks.cells([step.col for step in path[1:]][::way])
