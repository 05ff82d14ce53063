"""Lines on many boards at once. A set of them is a list of Boolean arrays, with the boards last.

On a grid there is an array for each direction, cut down to the cells at which a line can start.
Otherwise there is one array, with a row for each line.
"""

import operator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..board import Cell
from ..evaluator import Meanings
from ..game import MAX_LINES, Game
from ..geometry import all_lines, geometry_of
from ..geometry.grid import ExactGrid, directions, line_origins

Flags = NDArray[np.bool_]

_DIRECTIONS_ON_A_GRID = 4
_DIRECTIONS_IN_A_SOLID = 13


def total(game: Game, boards: int, *sets: Flags) -> NDArray[Any]:
    """For each board, the members of these arrays, in the narrowest type that can count them."""
    if game.is_grid:
        counter = np.min_scalar_type(_DIRECTIONS_ON_A_GRID * game.area)
    else:
        counter = np.min_scalar_type(_DIRECTIONS_IN_A_SOLID * MAX_LINES)
    counts = (flags.view(np.uint8).sum((0, 1), counter) for flags in sets)
    return sum(counts, np.zeros(boards, counter))


def line_meanings(game: Game, boards: int) -> Meanings:
    """The meanings of `lines` and `common`."""
    layout = _GridLines(game) if game.is_grid else _ListedLines(game)

    def lines(cells: Flags) -> list[Flags]:
        most_cells = total(game, boards, cells).max(initial=0)
        if most_cells < geometry_of(game).shortest:
            return []
        return layout.lines_within(cells)

    def common(lines: list[Flags]) -> Any:
        """A cell lies on every line when as many pass through it as there are in all."""
        shape = game.rows, game.cols, boards
        if not lines:
            return np.broadcast_to(True, shape)
        lines_missing_cell = np.broadcast_to(total(game, boards, *lines), shape).copy()
        layout.subtract_from_their_cells(lines, lines_missing_cell)
        return lines_missing_cell == 0

    return {"lines": lines, "common": common}


class _GridLines:
    """The lines of one direction are found all at once, by laying k slices over one another."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._is_exact = isinstance(geometry_of(game), ExactGrid)
        self._slices = {
            direction: [self._slice(direction, steps) for steps in range(game.k)]
            for direction in directions(game)
        }

    def lines_within(self, cells: Flags) -> list[Flags]:
        found = []
        for direction, slices in self._slices.items():
            starts = reduce(operator.and_, (cells[each] for each in slices))
            if self._is_exact:
                padded = np.pad(cells, ((1, 1), (1, 1), (0, 0)))
                before = padded[self._slice(direction, -1, margin=1)]
                after = padded[self._slice(direction, self._game.k, margin=1)]
                starts &= ~(before | after)
            found.append(starts)
        return found

    def subtract_from_their_cells(self, lines: list[Flags], counts: NDArray[Any]) -> None:
        for starts, slices in zip(lines, self._slices.values(), strict=True):
            for each in slices:
                counts[each] -= starts.view(np.uint8)

    def _slice(self, direction: Cell, steps: int, margin: int = 0) -> tuple[slice, slice]:
        """The cell that many steps along each line of a direction, on a board with that margin."""
        rows, cols = line_origins(self._game, direction)
        down, across = (step * steps + margin for step in direction)
        return (
            slice(rows.start + down, rows.stop + down),
            slice(cols.start + across, cols.stop + across),
        )


class _ListedLines:
    """Each line is found by itself, on all the boards at once."""

    def __init__(self, game: Game) -> None:
        self._area = game.area
        self._lines = [list(line) for line in all_lines(game)]

    def lines_within(self, cells: Flags) -> list[Flags]:
        if not self._lines:
            return []
        flat = cells.reshape(self._area, -1)
        complete = np.array([flat[line].all(0) for line in self._lines])
        return [complete[:, None]]  # with three axes, as a grid's arrays have

    def subtract_from_their_cells(self, lines: list[Flags], counts: NDArray[Any]) -> None:
        (complete,) = lines
        flat = counts.reshape(self._area, -1)
        for number in np.flatnonzero(complete.any((1, 2))):
            flat[self._lines[number]] -= complete[number].view(np.uint8)
