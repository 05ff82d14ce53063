"""Any lines at all, as a list: those given, or the straight ones of a torus or a solid.

A set of lines is one integer, with a bit for each line of the list.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import and_, or_

from ..board import bitboard_of, indices
from ..game import Game
from .base import Geometry, Line, LineSet


class ListedLines(Geometry):
    """Each line is a bitboard of its own."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if game.lines is None:
            lines = set(_straight_lines(game))
        else:
            lines = {tuple(row * game.cols + col for row, col in line) for line in game.lines}
        self._lines = sorted(lines)
        self._masks = [bitboard_of(line) for line in self._lines]
        self._through: list[list[Line]] = [[] for _ in range(game.area)]
        for line in self._lines:
            for index in line:
                self._through[index].append(line)
        self.shortest = min(map(len, self._lines), default=game.k)

    def filled(self, cells: int) -> LineSet:
        bits = [1 << number for number, mask in enumerate(self._masks) if (cells & mask) == mask]
        return (sum(bits),)

    def common(self, lines: LineSet) -> int:
        return reduce(and_, self._masks_of(lines), self.everywhere)

    def covered(self, lines: LineSet) -> int:
        return reduce(or_, self._masks_of(lines), 0)

    def each(self, lines: LineSet) -> Iterator[Line]:
        return (self._lines[number] for number in indices(lines[0]))

    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        mark = cells[index]
        return any(all(cells[other] == mark for other in line) for line in self._through[index])

    def _masks_of(self, lines: LineSet) -> Iterator[int]:
        return (self._masks[number] for number in indices(lines[0]))


def _straight_lines(game: Game) -> Iterator[tuple[int, ...]]:
    """Each k distinct cells that equal steps pass through, by layer, row and column."""
    height = game.rows // game.layers
    sides = game.layers, height, game.cols
    for direction in _directions(sides):
        walks = [_walks(side, step, game) for side, step in zip(sides, direction, strict=True)]
        for layers, rows, cols in product(*walks):
            points = zip(layers, rows, cols, strict=True)
            cells = {(layer * height + row) * game.cols + col for layer, row, col in points}
            if len(cells) == game.k:  # a wrapped walk may come back to a cell
                yield tuple(sorted(cells))


def _directions(sides: tuple[int, int, int]) -> list[tuple[int, ...]]:
    """The steps through a solid with these sides, but only one of each opposite pair."""
    steps = product(*((-1, 0, 1) if side > 1 else (0,) for side in sides))
    forwards = [step for step in steps if step > (0, 0, 0)]
    return forwards or [(0, 0, 1)]  # a board of one cell has a line if k is 1


def _walks(side: int, step: int, game: Game) -> list[list[int]]:
    """The ways to take k places in turn along one axis."""
    reach = step * (game.k - 1)
    starts = [start for start in range(side) if game.wrap or 0 <= start + reach < side]
    return [[(start + step * taken) % side for taken in range(game.k)] for start in starts]
