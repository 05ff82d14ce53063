"""The straight lines of a flat board, found by shifting bitboards.

A set of lines is an integer for each direction: the cells at which a line starts. No work is done
line by line, so a board with millions of lines costs what any other does.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_

from ..board import MOST_CELLS_LISTED, Cell, indices
from ..game import Game
from .base import Geometry, Line, LineSet


def directions(game: Game) -> list[Cell]:
    """The (row, col) steps along which a line fits on the board."""
    if game.k == 1:
        return [(0, 1)]  # one cell is one line, not four
    return [
        (down, across)
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if (not down or game.k <= game.rows) and (not across or game.k <= game.cols)
    ]


def line_origins(game: Game, direction: Cell) -> tuple[range, range]:
    """The rows and the columns from which a line in `direction` stays on the board."""
    down, across = (step * (game.k - 1) for step in direction)
    return range(game.rows - down), range(max(0, -across), game.cols - max(0, across))


class Grid(Geometry):
    """Any k cells in a row are a line."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.shortest, self.directions = game.k, directions(game)
        self._steps = [down * game.cols + across for down, across in self.directions]
        origins = [self._rectangle(*line_origins(game, way)) for way in self.directions]
        # A run doubles in length with each hop, so a line of k cells takes log k of them.
        hops = [min(2**i, game.k - 2**i) for i in range((game.k - 1).bit_length())]
        self._shifts = [[hop * step for hop in hops] for step in self._steps]
        self._ways = list(zip(self._shifts, origins, strict=True))
        self._runs = {ord(mark): mark.encode() * game.k for mark in "XO"}
        self._stretches = lru_cache(4096)(self._stretches_through)
        # A small board has few sets of cells. On any, an explanation asks for the same two often.
        remembered = None if game.area <= MOST_CELLS_LISTED else 2
        self.lines = lru_cache(remembered)(self.lines)  # type: ignore[method-assign]

    def filled(self, cells: int) -> LineSet:
        found = []
        for shifts, origins in self._ways:
            runs = cells
            for shift in shifts:
                runs &= runs >> shift
            found.append(runs & origins)
        return tuple(found)

    lines = filled

    def common(self, lines: LineSet) -> int:
        shared = self.everywhere
        for starts, shifts in zip(lines, self._shifts, strict=True) if any(lines) else ():
            if starts:
                # Parallel lines meet only if they all start within the earliest of them.
                earliest = _extend(starts & -starts, shifts)
                latest = _extend(1 << starts.bit_length() - 1, shifts)
                shared &= 0 if starts & ~earliest else earliest & latest
        return shared

    def covered(self, lines: LineSet) -> int:
        return reduce(or_, self.covered_by_direction(lines), 0)

    def covered_by_direction(self, lines: LineSet) -> list[int]:
        return list(map(_extend, lines, self._shifts))

    def each(self, lines: LineSet) -> Iterator[Line]:
        for starts, step in zip(lines, self._steps, strict=True):
            for start in indices(starts):
                yield range(start, start + self.game.k * step, step)

    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        run = self._runs[cells[index]]
        return any(run in cells[stretch] for stretch in self._stretches(index))

    def _stretches_through(self, index: int) -> list[slice]:
        """In each direction, the cells within k steps of this one."""
        game, found = self.game, []
        row, col = divmod(index, game.cols)
        for (down, across), step in zip(self.directions, self._steps, strict=True):
            left, right = (col, game.cols - 1 - col)[:: across or 1] if across else (game.k,) * 2
            above, below = (row, game.rows - 1 - row) if down else (game.k,) * 2
            back, on = min(game.k, left, above), min(game.k, right, below)
            if back + on + 1 >= game.k:
                found.append(slice(index - back * step, index + on * step + 1, step))
        return found

    def _rectangle(self, rows: range, cols: range) -> int:
        row = "0" * (self.game.cols - cols.stop) + "1" * len(cols) + "0" * cols.start
        return int(row * len(rows), 2)


class ExactGrid(Grid):
    """A line is a run of exactly k. A longer run is an overline, and holds none."""

    def lines(self, cells: int) -> LineSet:
        return tuple(
            starts & ~(starts >> step) & ~(starts << step)
            for starts, step in zip(self.filled(cells), self._steps, strict=True)
        )

    def ends(self, line: Line) -> list[int]:
        rows, cols = self.game.rows, self.game.cols
        pairs = ((divmod(line[a], cols), divmod(line[b], cols)) for a, b in ((0, 1), (-1, -2)))
        beyond = ((2 * end[0] - inner[0], 2 * end[1] - inner[1]) for end, inner in pairs)
        return [row * cols + col for row, col in beyond if 0 <= row < rows and 0 <= col < cols]

    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        run, others = self._runs[cells[index]], b"O" if cells[index] == ord("X") else b"X"
        stretches = (cells[stretch].replace(others, b".") for stretch in self._stretches(index))
        return any(run in stretch.split(b".") for stretch in stretches)

    def overlines(self, cells: int) -> Iterator[Line]:
        """Each run of more than k within `cells`, whole."""
        for starts, step in zip(self.filled(cells), self._steps, strict=True):
            for first in indices(starts & starts >> step & ~(starts << step)):
                last = first
                while starts >> last + step & 1:
                    last += step
                yield range(first, last + self.game.k * step, step)

    def lengthening(self, cells: int) -> int:
        """Those of `cells` that lie just past an end of some k others in a row."""
        found = 0
        for starts, step in zip(self.filled(cells), self._steps, strict=True):
            longer = starts & starts >> step
            found |= longer | longer << self.game.k * step
        return found


def _extend(starts: int, shifts: list[int]) -> int:
    """The cells of the lines that start here."""
    for shift in shifts:
        starts |= starts << shift
    return starts
