"""Uniform draws from a set of boards that is easy to count, and that holds every reachable one.

The set is every shape that play can fill, coloured with the right number of each mark. Keeping the
draws that prove valid leaves each reachable board as likely as any other.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from ..formats.arrays import Flags, Marks
from ..game import Game, marks_after
from ..geometry import all_lines

MAX_SAMPLED_CELLS = 2_500


class UniformBoards:
    """Boards with one of `plies` marks. `owner` is given a line, where that is easy to count."""

    def __init__(self, game: Game, plies: Sequence[int], owner: str | None = None) -> None:
        if game.area > MAX_SAMPLED_CELLS:
            raise ValueError(
                f"sampling is limited to {MAX_SAMPLED_CELLS:,} cells, not {game.area:,}"
            )
        self.game = game
        self.owner = owner if owner and not game.gravity and self._lines.size else None
        counts = (marks_after(ply, first) for ply in plies for first in game.starters)
        splits = {(count["X"], count["O"]) for count in counts}
        sizes = {split: size for split in sorted(splits) if (size := self._size(*split))}
        self.total = sum(sizes.values())
        self._splits, self._odds = np.array(list(sizes)), [n / self.total for n in sizes.values()]

    def draw(self, size: int, chance: np.random.Generator) -> Marks:
        """Up to `size` boards."""
        game = self.game
        xs, os = self._splits[chance.choice(len(self._odds), size, p=self._odds)].T[:, :, None]
        # Cells are ranked at random, and the marks go to the lowest ranks.
        keys = chance.random((size, game.area))
        if game.gravity:
            keys += ~self._shapes((xs + os)[:, 0], chance)
        if self.owner:
            np.put_along_axis(
                keys, self._lines[chance.integers(len(self._lines), size=size)], -1, 1
            )
        ranks = np.empty(keys.shape, np.int16)
        np.put_along_axis(ranks, keys.argsort(1), np.arange(game.area, dtype=np.int16)[None], 1)
        early = ranks < (os if self.owner == "O" else xs)
        late = (ranks < xs + os) & ~early
        if self.owner:
            # A board with n lines can be drawn in n ways, so keep one such draw in n.
            kept = chance.random(size) * early[:, self._lines].all(2).sum(1) < 1
            early, late = early[kept], late[kept]
        early, late = (each.reshape(-1, game.rows, game.cols) for each in (early, late))
        return (late, early) if self.owner == "O" else (early, late)

    def _size(self, xs: int, os: int) -> int:
        """How many draws there are with that many of each mark."""
        area = self.game.area
        if self.game.gravity:
            return self._stackings[-1][xs + os] * comb(xs + os, xs)
        if not self.owner:
            return comb(area, xs) * comb(area - xs, os)
        own, other = (xs, os) if self.owner == "X" else (os, xs)
        if own < (k := self._lines.shape[1]):
            return 0
        return len(self._lines) * comb(area - k, own - k) * comb(area - own, other)

    def _shapes(self, plies: NDArray[np.intp], chance: np.random.Generator) -> Flags:
        """Choose each column's height in proportion to the ways that it leaves for the rest."""
        rows, heights = self.game.rows, []
        for limits in self._height_limits:
            heights.append((chance.random((len(plies), 1)) >= limits[plies]).sum(1))
            plies = plies - heights[-1]
        filled = np.arange(rows, 0, -1)[:, None] <= np.array(heights).T[:, None]
        return np.asarray(filled.reshape(len(plies), -1))

    @cached_property
    def _lines(self) -> NDArray[np.intp]:
        """The lines, unless they differ in length."""
        lines = list(all_lines(self.game))
        return np.array(lines if len(set(map(len, lines))) == 1 else [])

    @cached_property
    def _stackings(self) -> list[list[int]]:
        """By columns and marks, the ways to drop that many marks into that many columns."""
        table, rows = [[1] + [0] * self.game.area], self.game.rows
        for _ in range(self.game.cols):
            sums = [0, *accumulate(table[-1])]
            table.append([sums[n + 1] - sums[max(0, n - rows)] for n in range(len(table[0]))])
        return table

    @cached_property
    def _height_limits(self) -> list[NDArray[np.float64]]:
        """For each column, by marks left and height, the chance of that height or less."""
        heights, limits = range(self.game.rows), []
        for rest, whole in reversed(list(pairwise(self._stackings))):
            ways = (
                accumulate(rest[n - h] if h <= n else 0 for h in heights) for n in range(len(rest))
            )
            shares = ([w / (whole[n] or 1) for w in row] for n, row in enumerate(ways))
            limits.append(np.array(list(shares)))
        return limits
