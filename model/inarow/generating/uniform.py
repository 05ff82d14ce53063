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


def check_sampled_size(game: Game) -> None:
    """Refuse a game that is too large to sample."""
    if game.area > MAX_SAMPLED_CELLS:
        raise ValueError(f"sampling is limited to {MAX_SAMPLED_CELLS:,} cells, not {game.area:,}")


class UniformBoards:
    """Boards with one of `plies` marks. `owner` is given a line, where that is easy to count."""

    def __init__(self, game: Game, plies: Sequence[int], owner: str | None = None) -> None:
        check_sampled_size(game)
        self.game = game
        can_give_a_line = owner is not None and not game.gravity and self._lines.size > 0
        self._owner = owner if can_give_a_line else None

        # A split is how many X and how many O there are.
        counts = (marks_after(ply, first) for ply in plies for first in game.starters)
        splits = sorted({(count["X"], count["O"]) for count in counts})
        sizes = {split: self._draws_with(*split) for split in splits}
        possible = [split for split in splits if sizes[split] > 0]
        self.total = sum(sizes.values())
        self._splits = np.array(possible)
        self._odds = [sizes[split] / self.total for split in possible]

    def draw(self, size: int, chance: np.random.Generator) -> Marks:
        """Up to `size` boards. Cells are ranked at random, and the marks go to the lowest ranks."""
        splits = self._splits[chance.choice(len(self._odds), size, p=self._odds)]
        x_counts = splits[:, :1]
        o_counts = splits[:, 1:]
        plies = x_counts + o_counts
        ranks = self._ranks(plies[:, 0], chance)
        marked = ranks < plies
        # The owner's line has the very lowest ranks, so the owner is served first.
        served_first = ranks < (o_counts if self._owner == "O" else x_counts)
        served_second = marked & ~served_first
        if self._owner is not None:
            # A board with n lines can be drawn in n ways, so keep one such draw in n.
            lines_made = served_first[:, self._lines].all(2).sum(1)
            kept = chance.random(size) * lines_made < 1
            served_first = served_first[kept]
            served_second = served_second[kept]
        shape = -1, self.game.rows, self.game.cols
        if self._owner == "O":
            return served_second.reshape(shape), served_first.reshape(shape)
        return served_first.reshape(shape), served_second.reshape(shape)

    def _ranks(self, plies: NDArray[np.intp], chance: np.random.Generator) -> NDArray[np.int16]:
        """For each board, its cells in a random order, with any that must be marked the lowest."""
        game = self.game
        size = len(plies)
        keys = chance.random((size, game.area))
        if game.gravity:
            keys[~self._shapes(plies, chance)] += 1
        if self._owner is not None:
            lines = self._lines[chance.integers(len(self._lines), size=size)]
            np.put_along_axis(keys, lines, values=-1, axis=1)
        ranks = np.empty(keys.shape, np.int16)
        places = np.arange(game.area, dtype=np.int16)[None]
        np.put_along_axis(ranks, keys.argsort(1), places, axis=1)
        return ranks

    def _draws_with(self, xs: int, os: int) -> int:
        """How many draws there are with that many of each mark."""
        area = self.game.area
        if self.game.gravity:
            return self._stackings[-1][xs + os] * comb(xs + os, xs)
        if self._owner is None:
            return comb(area, xs) * comb(area - xs, os)
        own, other = (xs, os) if self._owner == "X" else (os, xs)
        lines, length = map(int, self._lines.shape)
        if own < length:
            return 0
        return lines * comb(area - length, own - length) * comb(area - own, other)

    def _shapes(self, plies: NDArray[np.intp], chance: np.random.Generator) -> Flags:
        """Choose each column's height in proportion to the ways that it leaves for the rest."""
        heights = []
        marks_left = plies
        for chances in self._height_chances:
            height = (chance.random((len(plies), 1)) >= chances[marks_left]).sum(1)
            heights.append(height)
            marks_left = marks_left - height
        height_of_row = np.arange(self.game.rows, 0, -1)[:, None]
        filled = height_of_row <= np.array(heights).T[:, None]
        return np.asarray(filled.reshape(len(plies), -1))

    @cached_property
    def _lines(self) -> NDArray[np.intp]:
        """The game's lines; or none, if they differ in length."""
        lines = list(all_lines(self.game))
        lengths = set(map(len, lines))
        return np.array(lines if len(lengths) == 1 else [])

    @cached_property
    def _stackings(self) -> list[list[int]]:
        """By columns and marks, the ways to drop that many marks into that many columns."""
        game = self.game
        table = [[1] + [0] * game.area]
        for _ in range(game.cols):
            # A new column takes from none to `rows` of the marks: a window of running sums.
            sums = [0, *accumulate(table[-1])]
            table.append([sums[n + 1] - sums[max(0, n - game.rows)] for n in range(game.area + 1)])
        return table

    @cached_property
    def _height_chances(self) -> list[NDArray[np.float64]]:
        """For each column, by marks left and height, the chance of that height or less."""
        by_column = []
        for without_column, with_column in reversed(list(pairwise(self._stackings))):
            chances = []
            for marks, total in enumerate(with_column):
                heights = range(self.game.rows)
                ways = (without_column[marks - each] if each <= marks else 0 for each in heights)
                chances.append([so_far / max(total, 1) for so_far in accumulate(ways)])
            by_column.append(np.array(chances))
        return by_column
