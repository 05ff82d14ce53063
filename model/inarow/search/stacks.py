"""A gravity board as stacks of marks, so that a part-played game is just a height for each column.

This file says which moves lead where. `gravity` searches among them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import getitem

from ..board import Board
from ..game import Game, Player, marks_after, player_at
from ..geometry import complete_lines

Heights = tuple[int, ...]
Key = tuple[int, ...]  # the same for all positions that have the same work left to do
_Spot = tuple[int, int]  # a column, and a height within it

UP = 1  # play the game forwards
DOWN = -1  # take its moves back


class Stacks:
    """The marks to drop on `start` to make `board`. Heights count from the top of `start`."""

    def __init__(self, board: Board, game: Game, first: Player, start: Board | None = None) -> None:
        self._rows = board.rows
        self._cols = board.cols
        self._floors = list(map(len, _columns(start))) if start else [0] * board.cols
        self._first = player_at(sum(self._floors) + 1, first)
        # A gap under a mark stays in its stack as a dot, which neither player can play.
        stacks = [stack[floor:] for stack, floor in zip(_columns(board), self._floors, strict=True)]
        self.has_gap = "." in "".join(stacks)
        self.empty = (0,) * board.cols
        self.full = tuple(map(len, stacks))
        self.plies = sum(self.full)
        self._stacks = [stack + " " for stack in stacks]  # the space stops play at either end
        self._lines = [list(map(self._spot, line)) for line in complete_lines(board, game)]
        self._lines_at: dict[_Spot, list[list[_Spot]]] = defaultdict(list)
        for line in self._lines:
            for spot in line:
                self._lines_at[spot].append(line)

    def moves(self, heights: Heights, ply: int, way: int) -> Iterator[tuple[int, Heights]]:
        """Each column that can be played, or taken back, and the heights that follow."""
        stacks = self._stacks
        # Most marks left goes first: a column kept to the end has none to take turns with.
        if way == UP:
            player = player_at(ply + 1, self._first)
            cols = [col for col, height in enumerate(heights) if stacks[col][height] == player]
            cols.sort(key=lambda col: self.full[col] - heights[col], reverse=True)
        else:
            player = player_at(ply, self._first)
            cols = [col for col, height in enumerate(heights) if stacks[col][height - 1] == player]
            cols.sort(key=heights.__getitem__, reverse=True)
        for col in cols:
            after = (*heights[:col], heights[col] + way, *heights[col + 1 :])
            if not (self._lines and self._ends_early(after, ply + way, col, way)):
                yield col, after

    def key(self, heights: Heights, way: int) -> Key:
        """What is left to do. Columns with the same marks left are interchangeable."""
        return tuple(sorted(map(getitem, self._names_of_remains[way], heights)))

    def is_in_play(self, heights: Heights) -> bool:
        """Whether the marks up to these heights fit the turns, and hold no line."""
        marks = "".join(stack[:height] for stack, height in zip(self._stacks, heights, strict=True))
        fits_turns = marks.count(self._first) == marks_after(len(marks), self._first)[self._first]
        return fits_turns and not _any_stands(self._lines, heights)

    def cell(self, col: int, height: int) -> int:
        """The index of the cell in which a mark lands."""
        row = self._rows - 1 - self._floors[col] - height
        return row * self._cols + col

    def cells(self, cols: Iterable[int]) -> list[int]:
        """Where each mark lands, as these columns are played in turn."""
        heights = list(self.empty)
        cells = []
        for col in cols:
            cells.append(self.cell(col, heights[col]))
            heights[col] += 1
        return cells

    def _spot(self, index: int) -> _Spot:
        row, col = divmod(index, self._cols)
        return col, self._rows - 1 - row - self._floors[col]

    def _ends_early(self, heights: Heights, ply: int, col: int, way: int) -> bool:
        """Whether a line stands at these heights, just after a step in `col`, with marks to go."""
        if way == UP:
            lines_through_new_mark = self._lines_at.get((col, heights[col] - 1), [])
            return ply < self.plies and _any_stands(lines_through_new_mark, heights)
        # The first take-back must break every line, and then no later one can leave any.
        return ply == self.plies - 1 and _any_stands(self._lines, heights)

    @cached_property
    def _names_of_remains(self) -> dict[int, list[list[int]]]:
        return {way: self._name_remains(way) for way in (UP, DOWN)}

    def _name_remains(self, way: int) -> list[list[int]]:
        """For each column and height, a number that stands for the marks still to be moved.

        Equal runs of marks get equal numbers (hash consing), and no marks at all get 0.
        """
        numbers: dict[object, int] = {}
        table = []
        for col, stack in enumerate(self._stacks):
            heights = range(self.full[col])
            last_moved_first = reversed(heights) if way == UP else heights
            remains = [0]
            for height in last_moved_first:
                # A mark on a line can end the game, so it stands in for no other.
                mark = (col, height) if (col, height) in self._lines_at else stack[height]
                remains.append(numbers.setdefault((mark, remains[-1]), len(numbers) + 1))
            table.append(remains[::-1] if way == UP else remains)
        return table


def _columns(board: Board) -> list[str]:
    """Each column, from the floor to its highest mark."""
    return [board.cells[col :: board.cols][::-1].rstrip(".") for col in range(board.cols)]


def _any_stands(lines: list[list[_Spot]], heights: Heights) -> bool:
    """Whether some line has all its marks down, at these heights."""
    return any(all(height < heights[col] for col, height in line) for line in lines)
