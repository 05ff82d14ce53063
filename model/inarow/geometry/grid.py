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
    found = []
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        fits_down = down == 0 or game.k <= game.rows
        fits_across = across == 0 or game.k <= game.cols
        if fits_down and fits_across:
            found.append((down, across))
    return found


def line_origins(game: Game, direction: Cell) -> tuple[range, range]:
    """The rows and the columns from which a line in `direction` stays on the board."""
    down, across = (step * (game.k - 1) for step in direction)
    rows = range(game.rows - down)
    cols = range(max(0, -across), game.cols - max(0, across))
    return rows, cols


class Grid(Geometry):
    """Any k cells in a row are a line."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.shortest = game.k
        self.directions = directions(game)
        # For each direction: what a step adds to a cell's index, and the shifts that find a run.
        self._steps = [down * game.cols + across for down, across in self.directions]
        self._shifts = [[hop * step for hop in _doubling_hops(game.k)] for step in self._steps]
        origins = [self._rectangle(*line_origins(game, way)) for way in self.directions]
        self._shifts_and_origins = list(zip(self._shifts, origins, strict=True))
        self._runs = {ord(mark): mark.encode() * game.k for mark in "XO"}
        self._stretches = lru_cache(4096)(self._stretches_through)  # every cell, up to 64x64
        # A small board has few sets of cells. On any, an explanation asks for the same two often.
        remembered = None if game.area <= MOST_CELLS_LISTED else 2
        self.lines = lru_cache(remembered)(self.lines)  # type: ignore[method-assign]

    def filled(self, cells: int) -> LineSet:
        found = []
        for shifts, origins in self._shifts_and_origins:
            runs = cells
            for shift in shifts:
                runs &= runs >> shift
            found.append(runs & origins)
        return tuple(found)

    lines = filled  # the same as the inherited method, less a call

    def common(self, lines: LineSet) -> int:
        shared = self.everywhere
        if not any(lines):
            return shared
        for starts, shifts in zip(lines, self._shifts, strict=True):
            if starts:
                shared &= _common_to_parallel_lines(starts, shifts)
        return shared

    def covered(self, lines: LineSet) -> int:
        return reduce(or_, self.covered_by_direction(lines), 0)

    def covered_by_direction(self, lines: LineSet) -> list[int]:
        """For each direction, the cells on some line that runs that way."""
        return list(map(_extend, lines, self._shifts))

    def each(self, lines: LineSet) -> Iterator[Line]:
        for starts, step in zip(lines, self._steps, strict=True):
            for start in indices(starts):
                yield range(start, start + self.game.k * step, step)

    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        run = self._runs[cells[index]]
        return any(run in cells[stretch] for stretch in self._stretches(index))

    def _stretches_through(self, index: int) -> list[slice]:
        """In each direction that has room for a line, the cells within k steps of this one."""
        found = []
        for (down, across), step in zip(self.directions, self._steps, strict=True):
            behind = self._steps_on_board(index, -down, -across)
            ahead = self._steps_on_board(index, down, across)
            if behind + 1 + ahead >= self.game.k:
                found.append(slice(index - behind * step, index + ahead * step + 1, step))
        return found

    def _steps_on_board(self, index: int, down: int, across: int) -> int:
        """How many steps, up to k, can be taken from a cell without leaving the board."""
        game = self.game
        row, col = divmod(index, game.cols)
        vertically = {-1: row, 0: game.k, 1: game.rows - 1 - row}[down]
        sideways = {-1: col, 0: game.k, 1: game.cols - 1 - col}[across]
        return min(game.k, vertically, sideways)

    def _rectangle(self, rows: range, cols: range) -> int:
        """The cells in these columns of the top rows."""
        row = "0" * (self.game.cols - cols.stop) + "1" * len(cols) + "0" * cols.start
        return int(row * len(rows), 2)


class ExactGrid(Grid):
    """A line is a run of exactly k. A longer run is an overline, and holds none."""

    def lines(self, cells: int) -> LineSet:
        # In an overline, each k in a row start next to some other k in a row.
        return tuple(
            starts & ~(starts >> step) & ~(starts << step)
            for starts, step in zip(self.filled(cells), self._steps, strict=True)
        )

    def ends(self, line: Line) -> list[int]:
        game = self.game
        found = []
        for end, inner in [(line[0], line[1]), (line[-1], line[-2])]:
            end_row, end_col = divmod(end, game.cols)
            inner_row, inner_col = divmod(inner, game.cols)
            row = end_row + (end_row - inner_row)
            col = end_col + (end_col - inner_col)
            if 0 <= row < game.rows and 0 <= col < game.cols:
                found.append(row * game.cols + col)
        return found

    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        run = self._runs[cells[index]]
        opponent = b"O" if cells[index] == ord("X") else b"X"
        for stretch in self._stretches(index):
            own_runs = cells[stretch].replace(opponent, b".").split(b".")
            if run in own_runs:
                return True
        return False

    def overlines(self, cells: int) -> Iterator[Line]:
        """Each run of more than k within `cells`, whole."""
        for starts, step in zip(self.filled(cells), self._steps, strict=True):
            followed = starts & (starts >> step)
            preceded = starts << step
            for first_start in indices(followed & ~preceded):
                last_start = first_start
                while (starts >> (last_start + step)) & 1:
                    last_start += step
                yield range(first_start, last_start + self.game.k * step, step)

    def lengthening(self, cells: int) -> int:
        """Those of `cells` that lie just past an end of some k others in a row."""
        found = 0
        for starts, step in zip(self.filled(cells), self._steps, strict=True):
            near_ends = starts & (starts >> step)  # of each k + 1 in a row
            far_ends = near_ends << (self.game.k * step)
            found |= near_ends | far_ends
        return found


def _doubling_hops(k: int) -> list[int]:
    """Lengths that grow a run from one cell to k. Each may double it, so there are log k."""
    hops = []
    length = 1
    while length < k:
        hops.append(min(length, k - length))
        length += hops[-1]
    return hops


def _extend(starts: int, shifts: list[int]) -> int:
    """The cells of the lines that start here."""
    for shift in shifts:
        starts |= starts << shift
    return starts


def _common_to_parallel_lines(starts: int, shifts: list[int]) -> int:
    """The cells on all the lines of one direction: none, unless all start within the earliest."""
    lowest_bit = starts & -starts
    earliest = _extend(lowest_bit, shifts)
    if starts & ~earliest:
        return 0
    highest_bit = 1 << (starts.bit_length() - 1)
    return earliest & _extend(highest_bit, shifts)
