"""Counts positions by judging every board, which suits any rules and any game that is small.

It goes a ply at a time, with a table that has a row for each shape and a column for each colouring.
The table holds the number of games that reach each board, which is a sum over the boards one move
before. Taking a mark away drops one cell of the shape and one bit of the colouring, so that sum is
made by reshaping arrays, and no board is ever looked up.

The counts are 64-bit. Within the census's limit on boards none can overflow: only a board of two or
three columns with gravity gets past 20 plies, and 3**24 is under 2**39.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bulk.judging import STATUSES, status_codes
from ..expr import FIRST, SECOND, Rule
from ..formats.arrays import CHUNK, Flags
from ..game import OPPONENT, PLAYERS, Game, Player, Status, player_at
from ..rules import has_line
from ..speedups.arrays import Arrays
from .shapes import Shape, Symmetry, coloured, grown, symmetries
from .tallies import Census, Tally

_FEWEST_AT_ONCE = 512  # boards; NumPy works along them, and is slow on a short axis

_Table = NDArray[Any]


def count_by_boards(
    game: Game,
    rules: tuple[Rule, ...],
    last_ply: int,
    up_to_symmetry: bool,
    progress: Callable[[int], object],
) -> Census:
    """The census. `progress` is told how many boards are done."""
    merging = symmetries(game) if up_to_symmetry else []
    result = Census(game, [], [])
    layer = _Layer(game, None)
    done = 0
    for ply in range(last_ply + 1):
        if ply > 0:
            layer = _Layer(game, layer)
        positions = Tally()
        games = Tally()
        for block in layer.blocks():
            counted = layer.judge(block, rules)
            for status, boards in counted.boards_by_status():
                positions[status] += len(boards) + _left_alone(counted.marks, boards, merging)
                if status is not Status.PENDING:
                    games[status] += int(counted.ways[boards].sum())
            progress(done + block.shapes.start * 2**ply)
        done += len(layer.shapes) * 2**ply
        progress(done)
        # Burnside's lemma: the classes are the mean number of boards that a symmetry leaves alone.
        group_size = 1 + len(merging)
        result.positions.append(Tally({each: positions[each] // group_size for each in positions}))
        result.games.append(games)
    return result


class _Block(NamedTuple):
    """A part of a ply's table."""

    shapes: slice
    colourings: NDArray[np.intp]


class _Judged(NamedTuple):
    """A block's boards, with a place for each in every array."""

    marks: dict[str, Flags]
    valid: Flags
    codes: NDArray[np.uint8]
    ways: NDArray[np.int64]  # the games that reach each

    def boards_by_status(self) -> Iterator[tuple[Status, NDArray[np.intp]]]:
        """The places of the valid boards, for each status that has some."""
        for code, status in enumerate(STATUSES):
            boards = np.flatnonzero(self.valid & (self.codes == code))
            if len(boards) > 0:
                yield status, boards


class _Layer:
    """The boards of one ply. For each starter, tables by shape and colouring say how they arise.

    `ways` counts the games that keep the rules all along. Where the rules do not suffice,
    `reached` is true where there is any move order, which is the search's part of the verdict.
    """

    def __init__(self, game: Game, before: "_Layer | None") -> None:
        self.game = game
        self.shapes: list[Shape] = [()] if before is None else grown(before.shapes, game)
        self.ply = len(self.shapes[0])
        self.ways: dict[Player, _Table] = {}
        self.reached: dict[Player, _Table] = {}
        for first in game.starters:
            if before is None:
                self.ways[first] = np.ones((1, 1), np.int64)
                if not game.rules_suffice:
                    self.reached[first] = np.ones((1, 1), bool)
            else:  # each earlier table is let go as soon as it is used, to save memory
                self.ways[first] = self._after_a_move(before.ways.pop(first), before, first)
                if not game.rules_suffice:
                    reached = before.reached.pop(first)
                    self.reached[first] = self._after_a_move(reached, before, first)

    def blocks(self) -> Iterator[_Block]:
        """Parts of the table, each small enough to judge at once, less colourings not reached."""
        most_boards = max(_FEWEST_AT_ONCE, CHUNK // self.game.area)
        most_shapes = max(1, most_boards // 2**self.ply)
        for start in range(0, len(self.shapes), most_shapes):
            shapes = slice(start, start + most_shapes)
            if self.reached:
                is_reached = sum(table[shapes].any(0) for table in self.reached.values())
                colourings = np.flatnonzero(is_reached)
            else:
                colourings = np.arange(2**self.ply)
            for place in range(0, len(colourings), most_boards):
                yield _Block(shapes, colourings[place : place + most_boards])

    def judge(self, block: _Block, rules: tuple[Rule, ...]) -> _Judged:
        """Judge a block, and clear from the tables the boards that play does not go on from."""
        game = self.game
        marks = coloured(self.shapes[block.shapes], block.colourings, game)
        arrays = {first: Arrays(game, marks[first], marks[OPPONENT[first]]) for first in PLAYERS}
        x_has_line = arrays["X"].holds(has_line(FIRST))
        o_has_line = arrays["X"].holds(has_line(SECOND))
        codes = status_codes(game, x_has_line, o_has_line, full=self.ply == game.area)
        pending = (codes == STATUSES.index(Status.PENDING)).reshape(-1, len(block.colourings))

        valid = np.zeros_like(pending)
        ways = np.zeros(pending.shape, np.int64)
        for first in game.starters:
            accepted = arrays[first].keep_all(rules).reshape(pending.shape)
            if self.reached:
                accepted = accepted & self.reached[first][block]
                self.reached[first][block] &= pending
            arriving = self.ways[first][block] * accepted
            self.ways[first][block] = arriving * pending
            valid |= accepted
            ways += arriving
        return _Judged(marks, valid.ravel(), codes, ways.ravel())

    def _after_a_move(self, earlier: _Table, before: "_Layer", first: Player) -> _Table:
        """This ply's table, in which each board has the sum of those one move before it."""
        table = np.zeros((len(self.shapes), 2**self.ply), earlier.dtype)
        row_of_shape = {shape: row for row, shape in enumerate(before.shapes)}
        movers_bit = 1 if player_at(self.ply, first) == "X" else 0
        for row, shape in enumerate(self.shapes):
            for bit in range(self.ply):
                parent = row_of_shape.get(shape[:bit] + shape[bit + 1 :])
                if parent is not None:
                    # The colourings in which this cell is the mover's, less that bit.
                    moved_here = table[row].reshape(-1, 2, 2**bit)[:, movers_bit]
                    moved_here += earlier[parent].reshape(-1, 2**bit)
        return table


def _left_alone(marks: dict[str, Flags], boards: NDArray[np.intp], merging: list[Symmetry]) -> int:
    """How many of the boards each symmetry leaves as they are, summed over the symmetries."""
    if not merging:
        return 0
    area = len(merging[0])
    xs = marks["X"].reshape(area, -1)[:, boards]
    os = marks["O"].reshape(area, -1)[:, boards]
    unchanged = (((xs == xs[each]) & (os == os[each])).all(0) for each in merging)
    return sum(int(flags.sum()) for flags in unchanged)
