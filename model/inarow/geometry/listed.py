"""Any lines at all, as a list: those given, or the straight ones of a torus or a solid.

A set of lines is one integer, with a bit for each line of the list.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import and_, or_

from ..board import indices
from ..game import Game
from .base import Geometry, Line, LineSet


class ListedLines(Geometry):
    """Each line is a bitboard of its own."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        given = (tuple(row * game.cols + col for row, col in line) for line in game.lines or ())
        self._lines = sorted(set(_straight_lines(game) if game.lines is None else given))
        self._masks = [sum(1 << index for index in line) for line in self._lines]
        self._through: list[list[Line]] = [[] for _ in range(game.area)]
        for line in self._lines:
            for index in line:
                self._through[index].append(line)
        self.shortest = min(map(len, self._lines), default=game.k)

    def filled(self, cells: int) -> LineSet:
        return (sum([1 << n for n, mask in enumerate(self._masks) if cells & mask == mask]),)

    def common(self, lines: LineSet) -> int:
        return reduce(and_, map(self._masks.__getitem__, indices(lines[0])), self.everywhere)

    def covered(self, lines: LineSet) -> int:
        return reduce(or_, map(self._masks.__getitem__, indices(lines[0])), 0)

    def each(self, lines: LineSet) -> Iterator[Line]:
        return map(self._lines.__getitem__, indices(lines[0]))

    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        return any(all(cells[i] == cells[index] for i in line) for line in self._through[index])


def _straight_lines(game: Game) -> Iterator[tuple[int, ...]]:
    """Each k distinct cells that equal steps pass through, by layer, row and column."""
    sides = _, height, width = game.layers, game.rows // game.layers, game.cols
    ways = product(*((-1, 0, 1) if side > 1 else (0,) for side in sides))
    for way in [way for way in ways if way > (0, 0, 0)] or [(0, 0, 1)]:
        walks = [_walks(side, step, game) for side, step in zip(sides, way, strict=True)]
        for axes in product(*walks):
            cells = {(z * height + y) * width + x for z, y, x in zip(*axes, strict=True)}
            if len(cells) == game.k:
                yield tuple(sorted(cells))


def _walks(side: int, step: int, game: Game) -> list[list[int]]:
    """The ways to take k places in turn along one axis."""
    starts = (s for s in range(side) if game.wrap or 0 <= s + step * (game.k - 1) < side)
    return [[(start + step * i) % side for i in range(game.k)] for start in starts]
