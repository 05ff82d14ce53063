"""What the rest of the code may ask about a game's board.

A set of cells is a bitboard: one integer, with bit `row * cols + col` for each.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from ..game import Game

Line = Sequence[int]
"""The indices of a line's cells, in order."""

LineSet = tuple[int, ...]
"""Some integers, with a bit for each line."""

_MOST_COUNTED = 2_000  # cells, and lines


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
        return 1 << row * game.cols + col if row < game.rows and col < game.cols else 0

    def supported(self, cells: int) -> int:
        """The floor, and each cell directly above one of `cells`."""
        return self.floor | cells >> self.game.cols

    def open_cells(self, taken: int) -> int:
        """The cells in which the next mark may land."""
        return (self.supported(taken) if self.game.gravity else self.everywhere) & ~taken

    @cached_property
    def places(self) -> LineSet:
        """Every place where a line can lie."""
        return self.filled(self.everywhere)

    @cached_property
    def counters(self) -> tuple[int, Sequence[int], int]:
        """A counter for each line, packed in one integer, so that a move is one addition.

        Gives their start, what a mark in each cell adds, and the bits that a full line sets. Where
        lines are too many for that to pay, they are always set, and `completes_a_line` must tell.
        """
        lines = self.places if self.game.area <= _MOST_COUNTED else None
        if lines is None or count_lines(lines) > _MOST_COUNTED:
            return 1, bytes(self.game.area), 1
        start, steps, full, place = 0, [0] * self.game.area, 0, 1
        for line in self.each(lines):
            top = place << len(line).bit_length()
            for index in line:
                steps[index] += place
            start, full, place = start + top - len(line) * place, full | top, 2 * top
        return start, steps, full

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
