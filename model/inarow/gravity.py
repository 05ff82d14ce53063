"""Move orders under gravity, where a part-played game is just its column heights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations_with_replacement
from operator import getitem

from .board import Board, Cell
from .errors import WorkLimitError
from .game import Game, player_at
from .geometry import complete_lines

Heights = tuple[int, ...]
_Spot = tuple[int, int]  # a column, and a height within it

_UP, _DOWN = 1, -1  # play the game forwards, or take its moves back


class Drops:
    """The ways to build one board by dropping marks, with `first` moving first."""

    def __init__(self, board: Board, game: Game, first: str, work_limit: int) -> None:
        self._rows, self._first, self._work_limit = board.rows, first, work_limit
        self._cost = -(-board.cols // 8)  # a wide position takes more time and memory
        self._check_work(board.ply)
        # A gap under a mark stays in its column as a dot, which neither player can play.
        stacks = [board.cells[col :: board.cols][::-1].rstrip(".") for col in range(board.cols)]
        self._empty, self._full = (0,) * board.cols, tuple(map(len, stacks))
        self._plies = sum(self._full)
        self._stacks = [stack + " " for stack in stacks]  # the space stops play at either end
        self._lines = [
            [(index % board.cols, board.rows - 1 - index // board.cols) for index in line]
            for line in complete_lines(board, game)
        ]
        self._lines_at: dict[_Spot, list[list[_Spot]]] = defaultdict(list)
        for line in self._lines:
            for spot in line:
                self._lines_at[spot].append(line)
        self._remains = {step: self._name_remains(step) for step in (_UP, _DOWN)}

    def order(self) -> list[Cell] | None:
        """One move order, or None.

        A board can be easy from one end and a maze from the other, so both ends race.
        """
        for ahead, behind in zip(self._climb(), self._walk(self._full, _DOWN, set()), strict=False):
            if len(ahead) == self._plies:
                return self._cells(ahead)
            if len(behind) == self._plies:
                return self._cells(reversed(behind))
        return None

    def orders(self) -> Iterator[list[Cell]]:
        """Every move order."""
        if self.order() is not None:
            yield from (self._cells(path) for path in self._climb() if len(path) == self._plies)

    def furthest(self) -> list[Cell]:
        """A longest sequence of moves towards a board that has no order. Again both ends race."""
        longest: list[int] = []
        for ahead, behind in zip(self._climb(), self._retreat(), strict=False):
            if behind is not None:
                return self._cells(reversed(behind))
            if len(ahead) > len(longest):
                longest = ahead.copy()
        return self._cells(longest)

    def count(self) -> int:
        """How many move orders there are."""
        return 0 if self.order() is None else self._endings[self._key(self._empty, _UP)]

    def order_number(self, number: int) -> list[Cell]:
        """The move order with this number, from 0 up to `count`."""
        heights, path = self._empty, []
        for ply in range(self._plies):
            for col, after in self._moves(heights, ply, _UP):
                if number < (share := self._endings[self._key(after, _UP)]):
                    path.append(col)
                    heights = after
                    break
                number -= share
        return self._cells(path)

    def _moves(self, heights: Heights, ply: int, step: int) -> Iterator[tuple[int, Heights]]:
        """Each column that can be played, or taken back, and the heights that follow."""
        below = 0 if step == _UP else 1
        player = player_at(ply + 1 - below, self._first)
        cols = [c for c, height in enumerate(heights) if self._stacks[c][height - below] == player]
        # Most marks left goes first: a column kept to the end has none to take turns with.
        cols.sort(key=lambda col: -heights[col] if below else heights[col] - self._full[col])
        for col in cols:
            after = (*heights[:col], heights[col] + step, *heights[col + 1 :])
            if not (self._lines and self._ends_early(after, ply + step, col, step)):
                yield col, after

    def _ends_early(self, heights: Heights, ply: int, col: int, step: int) -> bool:
        """Whether a line stands at these heights, just after a step in `col`, with marks to go."""
        if step == _UP:
            lines = self._lines_at.get((col, heights[col] - 1), []) if ply < self._plies else []
        else:
            lines = self._lines if ply == self._plies - 1 else []
        return _any_stands(lines, heights)

    def _climb(self) -> Iterator[list[int]]:
        return self._walk(self._empty, _UP, set())

    def _retreat(self) -> Iterator[list[int] | None]:
        """Leave out ever more top marks. Yield None at each step, until the rest comes apart."""
        dead: set[Heights] = set()
        for ply in reversed(range(self._plies)):
            for cols in combinations_with_replacement(range(len(self._full)), self._plies - ply):
                yield None
                heights = tuple(full - cols.count(col) for col, full in enumerate(self._full))
                marks = "".join(map(getitem, self._stacks, map(slice, heights)))
                in_turn = marks.count(self._first) == (ply + 1) // 2
                if min(heights) >= 0 and in_turn and not _any_stands(self._lines, heights):
                    for path in self._walk(heights, _DOWN, dead):
                        yield path if len(path) == ply else None

    def _walk(self, start: Heights, step: int, dead: set[Heights]) -> Iterator[list[int]]:
        """Search depth first, remembering dead ends, and yield the columns played at each visit."""
        start_ply = sum(start)
        path: list[int] = []
        trail = [(self._key(start, step), self._moves(start, start_ply, step))]
        fruitful = visits = 0  # the first `fruitful` positions of the trail have led to an order
        yield path
        while trail:
            for col, after in trail[-1][1]:
                if (key := self._key(after, step)) not in dead:
                    path.append(col)
                    trail.append((key, self._moves(after, start_ply + step * len(path), step)))
                    self._check_work(visits := visits + 1)
                    if len(path) == self._plies:
                        fruitful, visits = len(trail), 0
                    yield path
                    break
            else:
                if len(trail) > fruitful:
                    dead.add(trail[-1][0])
                trail.pop()
                del path[-1:]
                fruitful = min(fruitful, len(trail))

    @cached_property
    def _endings(self) -> dict[Heights, int]:
        """For each position on the way up, the number of ways to finish from it."""
        layers = [{self._key(self._empty, _UP): self._empty}]
        visits = 0
        for ply in range(self._plies):
            layer: dict[Heights, Heights] = {}
            for heights in layers[ply].values():
                for _, after in self._moves(heights, ply, _UP):
                    layer[self._key(after, _UP)] = after
                self._check_work(visits + len(layer))
            layers.append(layer)
            visits += len(layer)
        endings = dict.fromkeys(layers.pop(), 1)
        for ply in reversed(range(self._plies)):
            for key, heights in layers.pop().items():
                moves = self._moves(heights, ply, _UP)
                endings[key] = sum(endings[self._key(after, _UP)] for _, after in moves)
        return endings

    def _key(self, heights: Heights, step: int) -> Heights:
        """What is left to do. Columns with the same marks left are interchangeable."""
        return tuple(sorted(map(getitem, self._remains[step], heights)))

    def _name_remains(self, step: int) -> list[list[int]]:
        """For each column and height, a number that stands for the marks still to be moved."""
        names: dict[object, int] = {}
        table = []
        for col, stack in enumerate(self._stacks):
            remains = [0]
            for height in range(self._full[col])[::-step]:
                # A mark on a line can end the game, so it stands in for no other.
                mark = (col, height) if (col, height) in self._lines_at else stack[height]
                remains.append(names.setdefault((mark, remains[-1]), len(names) + 1))
            table.append(remains[::-step])
        return table

    def _cells(self, path: Iterable[int]) -> list[Cell]:
        tops = [self._rows] * len(self._full)
        cells = []
        for col in path:
            tops[col] -= 1
            cells.append((tops[col], col))
        return cells

    def _check_work(self, positions: int) -> None:
        if positions * self._cost > self._work_limit:
            raise WorkLimitError(
                f"undecided: the search needs more than its work limit of {self._work_limit:,} "
                "positions; raise it with --work-limit or work_limit="
            )


def _any_stands(lines: list[list[_Spot]], heights: Heights) -> bool:
    return any(all(height < heights[col] for col, height in line) for line in lines)
