"""What the rest of the code may ask about a game's board.

A set of cells is a bitboard: one integer, with bit `row * cols + col` for each.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..game import Game

Line = Sequence[int]
"""The indices of a line's cells, in order."""

LineSet = tuple[int, ...]
"""Some integers, with a bit for each line."""

# Past this many cells or lines, adding to every line's counter is slower than looking at the board.
_MOST_COUNTED = 2_000


class LineCounters(NamedTuple):
    """A counter for each line, packed in one integer, so that a move is a single addition.

    Each counter starts just so far below a power of two that it gets there when its line is full.
    """

    start: int
    steps: Sequence[int]  # what a mark in each cell adds
    full: int  # the bits that full lines set


def count_lines(lines: LineSet) -> int:
    """How many lines there are."""
    return sum(map(int.bit_count, lines))


class Geometry(ABC):
    """Where lines lie, and where a mark may land."""

    shortest: int  # the cells in the shortest line

    def __init__(self, game: Game) -> None:
        self.game = game
        self.everywhere = (1 << game.area) - 1
        self.floor = self.everywhere ^ (self.everywhere >> game.cols)

    def at(self, row: int, col: int) -> int:
        """That cell, if the board has it."""
        game = self.game
        if row >= game.rows or col >= game.cols:
            return 0
        return 1 << (row * game.cols + col)

    def supported(self, cells: int) -> int:
        """The floor, and each cell directly above one of `cells`."""
        return self.floor | (cells >> self.game.cols)

    def open_cells(self, taken: int) -> int:
        """The cells in which the next mark may land."""
        within_reach = self.supported(taken) if self.game.gravity else self.everywhere
        return within_reach & ~taken

    @cached_property
    def places(self) -> LineSet:
        """Every place where a line can lie."""
        return self.filled(self.everywhere)

    @cached_property
    def counters(self) -> LineCounters:
        """A quick way to rule out a line during play. `completes_a_line` has the last word."""
        area = self.game.area
        if area > _MOST_COUNTED or count_lines(self.places) > _MOST_COUNTED:
            return LineCounters(start=1, steps=bytes(area), full=1)  # which rules nothing out
        start = 0
        steps = [0] * area
        full = 0
        unit = 1  # the lowest bit of the next line's counter
        for line in self.each(self.places):
            top_bit = unit << len(line).bit_length()
            start += top_bit - len(line) * unit
            full |= top_bit
            for index in line:
                steps[index] += unit
            unit = 2 * top_bit
        return LineCounters(start, steps, full)

    @abstractmethod
    def filled(self, cells: int) -> LineSet:
        """The places for a line that lie wholly within `cells`."""

    def lines(self, cells: int) -> LineSet:
        """The lines that `cells` make: each place that they fill, unless they hold an end of it."""
        return self.filled(cells)

    def ends(self, line: Line) -> list[int]:
        """The cells that would make the line too long to count."""
        return []

    @abstractmethod
    def common(self, lines: LineSet) -> int:
        """The cells on every line: the whole board when there is none."""

    @abstractmethod
    def covered(self, lines: LineSet) -> int:
        """The cells on some line."""

    @abstractmethod
    def each(self, lines: LineSet) -> Iterator[Line]:
        """The lines one at a time."""

    @abstractmethod
    def completes_a_line(self, cells: bytearray, index: int) -> bool:
        """Whether the mark at `index` lies on a line. `cells` has a letter for each cell."""
