"""Lines on many boards at once. A set of them is a list of Boolean arrays, with the boards last.

On a grid there is an array for each direction, cut down to the cells at which a line can start.
Otherwise there is one array, with a row for each line.
"""

import operator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..evaluator import Meanings
from ..game import MAX_LINES, Game
from ..geometry import all_lines, geometry_of
from ..geometry.grid import ExactGrid, directions, line_origins

Flags = NDArray[np.bool_]


def total(game: Game, boards: int, *sets: Flags) -> NDArray[Any]:
    """For each board, the members of these arrays."""
    counter = np.min_scalar_type(4 * game.area if game.is_grid else 13 * MAX_LINES)
    counts = (flags.view(np.uint8).sum((0, 1), counter) for flags in sets)
    return sum(counts, np.zeros(boards, counter))


def line_meanings(game: Game, boards: int) -> Meanings:
    """The meanings of `lines` and `common`."""
    find, subtract = _on_a_grid(game) if game.is_grid else _listed(game)

    def lines(cells: Flags) -> list[Flags]:
        too_few = total(game, boards, cells).max(initial=0) < geometry_of(game).shortest
        return [] if too_few else list(find(cells))

    def common(lines: list[Flags]) -> Any:
        """A cell lies on every line when as many pass through it as there are in all."""
        shape = game.rows, game.cols, boards
        if not lines:
            return np.broadcast_to(True, shape)
        missing = np.broadcast_to(total(game, boards, *lines), shape).copy()
        subtract(missing, lines)
        return missing == 0

    return {"lines": lines, "common": common}


def _on_a_grid(game: Game) -> tuple[Any, Any]:
    def shifted(way: tuple[int, int], steps: int, margin: int = 0) -> tuple[slice, ...]:
        """The cells that many steps along each line of one direction."""
        moves = zip(line_origins(game, way), way, strict=True)
        return tuple(
            slice(s.start + d * steps + margin, s.stop + d * steps + margin) for s, d in moves
        )

    ways = {way: [shifted(way, steps) for steps in range(game.k)] for way in directions(game)}

    def find(cells: Flags) -> Any:
        for way, places in ways.items():
            starts = reduce(operator.and_, (cells[place] for place in places))
            if isinstance(geometry_of(game), ExactGrid):
                padded = np.pad(cells, ((1, 1), (1, 1), (0, 0)))
                starts &= ~(padded[shifted(way, -1, 1)] | padded[shifted(way, game.k, 1)])
            yield starts

    def subtract(missing: NDArray[Any], lines: list[Flags]) -> None:
        for starts, places in zip(lines, ways.values(), strict=True):
            for place in places:
                missing[place] -= starts.view(np.uint8)

    return find, subtract


def _listed(game: Game) -> tuple[Any, Any]:
    every = list(map(list, all_lines(game)))

    def find(cells: Flags) -> Any:
        flat = cells.reshape(game.area, -1)
        if every:
            yield np.array([flat[line].all(0) for line in every])[:, None]

    def subtract(missing: NDArray[Any], lines: list[Flags]) -> None:
        for number in np.flatnonzero(lines[0].any((1, 2))):
            missing.reshape(game.area, -1)[every[number]] -= lines[0][number].view(np.uint8)

    return find, subtract
