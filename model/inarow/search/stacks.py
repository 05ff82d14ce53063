"""A gravity board as stacks of marks, so that a part-played game is just a height for each column.

This file says which moves lead where. `gravity` searches among them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import getitem

from ..board import Board
from ..game import Game, marks_after, player_at
from ..geometry import complete_lines

Heights = tuple[int, ...]
Key = tuple[int, ...]  # the same for all positions that have the same work left to do
_Spot = tuple[int, int]  # a column, and a height within it

UP, DOWN = 1, -1  # play the game forwards, or take its moves back


class Stacks:
    """The marks to drop on `start` to make `board`. Heights count from the top of `start`."""

    def __init__(self, board: Board, game: Game, first: str, start: Board | None = None) -> None:
        self._rows, self._cols = board.rows, board.cols
        self._floors = list(map(len, _columns(start))) if start else [0] * board.cols
        self._first = player_at(sum(self._floors) + 1, first)
        # A gap under a mark stays in its stack as a dot, which neither player can play.
        stacks = [stack[floor:] for stack, floor in zip(_columns(board), self._floors, strict=True)]
        self.has_gap = "." in "".join(stacks)
        self.empty, self.full = (0,) * board.cols, tuple(map(len, stacks))
        self.plies = sum(self.full)
        self._stacks = [stack + " " for stack in stacks]  # the space stops play at either end
        self._lines = [list(map(self._spot, line)) for line in complete_lines(board, game)]
        self._lines_at: dict[_Spot, list[list[_Spot]]] = defaultdict(list)
        for line in self._lines:
            for spot in line:
                self._lines_at[spot].append(line)

    def moves(self, heights: Heights, ply: int, way: int) -> Iterator[tuple[int, Heights]]:
        """Each column that can be played, or taken back, and the heights that follow."""
        below = 0 if way == UP else 1
        player = player_at(ply + 1 - below, self._first)
        cols = [c for c, height in enumerate(heights) if self._stacks[c][height - below] == player]
        # Most marks left goes first: a column kept to the end has none to take turns with.
        cols.sort(key=lambda col: -heights[col] if below else heights[col] - self.full[col])
        for col in cols:
            after = (*heights[:col], heights[col] + way, *heights[col + 1 :])
            if not (self._lines and self._ends_early(after, ply + way, col, way)):
                yield col, after

    def key(self, heights: Heights, way: int) -> Key:
        """What is left to do. Columns with the same marks left are interchangeable."""
        return tuple(sorted(map(getitem, self._remains[way], heights)))

    def is_in_play(self, heights: Heights) -> bool:
        """Whether the marks up to these heights are in turn, and hold no line."""
        marks = "".join(map(getitem, self._stacks, map(slice, heights)))
        in_turn = marks.count(self._first) == marks_after(len(marks), self._first)[self._first]
        return in_turn and not _any_stands(self._lines, heights)

    def cell(self, col: int, height: int) -> int:
        """The index of the cell in which a mark lands."""
        return (self._rows - 1 - self._floors[col] - height) * self._cols + col

    def cells(self, cols: Iterable[int]) -> list[int]:
        """Where each mark lands, as these columns are played in turn."""
        heights, cells = list(self.empty), []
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
            lines = self._lines_at.get((col, heights[col] - 1), []) if ply < self.plies else []
        else:
            lines = self._lines if ply == self.plies - 1 else []
        return _any_stands(lines, heights)

    @cached_property
    def _remains(self) -> dict[int, list[list[int]]]:
        return {way: self._name_remains(way) for way in (UP, DOWN)}

    def _name_remains(self, way: int) -> list[list[int]]:
        """For each column and height, a number that stands for the marks still to be moved."""
        names: dict[object, int] = {}
        table = []
        for col, stack in enumerate(self._stacks):
            remains = [0]
            for height in range(self.full[col])[::-way]:
                # A mark on a line can end the game, so it stands in for no other.
                mark = (col, height) if (col, height) in self._lines_at else stack[height]
                remains.append(names.setdefault((mark, remains[-1]), len(names) + 1))
            table.append(remains[::-way])
        return table


def _columns(board: Board) -> list[str]:
    """Each column, from the floor to its highest mark."""
    return [board.cells[col :: board.cols][::-1].rstrip(".") for col in range(board.cols)]


def _any_stands(lines: list[list[_Spot]], heights: Heights) -> bool:
    return any(all(height < heights[col] for col, height in line) for line in lines)
