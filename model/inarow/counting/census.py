"""The census: every board of a game, judged by the rules and counted by ply and result.

It goes a ply at a time, with a table that has a row for each shape and a column for each colouring.
The table holds the number of games that reach each board, which is a sum over the boards one move
before. Taking a mark away drops one cell of the shape and one bit of the colouring, so that sum is
made by reshaping arrays, and no board is ever looked up.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bulk.judging import STATUSES, status_codes
from ..expr import FIRST, SECOND, Rule, rule_tuple
from ..formats.arrays import CHUNK, Flags
from ..game import OPPONENT, TIC_TAC_TOE, Game, Status, check_game, player_at
from ..geometry import geometry_of
from ..geometry.base import count_lines
from ..rules import RULES, has_line
from ..speedups.arrays import Arrays
from .shapes import Shape, coloured, grown, shapes_at, symmetries
from .tallies import Census, Tally

MAX_CELLS = 700_000_000  # boards times cells; 4x4 comes to 689 million
MAX_PLY = 20  # up to here a count of games fits in 64 bits

_FEWEST_AT_ONCE = 512  # boards; NumPy works along them, and is slow on a short axis

Table = NDArray[Any]


def census(
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    max_ply: int | None = None,
    symmetry: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Census:
    """Count the valid positions up to `max_ply` marks, and the complete games that keep to them.

    With `symmetry`, positions that turn or reflect into each other count once; games do not.
    `progress` is told how many boards are done, and of how many.

    >>> counted = census()
    >>> counted.total_positions, counted.total_games
    (5478, 255168)
    """
    check_game(game)
    rules = rule_tuple(rules)
    if symmetry and not set(rules) <= set(RULES):
        raise ValueError("symmetry needs the standard rules; another may tell left from right")
    plies = range(1 + (game.area if max_ply is None else min(max_ply, game.area)))
    done, total = 0, _boards_within_limit(game, plies)
    result, turns = Census(game, [], []), symmetries(game) if symmetry else []
    layer = _Layer(game, None)
    for ply in plies:
        layer = _Layer(game, layer) if ply else layer
        positions, games = Tally(), Tally()
        for rows, colourings in layer.blocks():
            layer.count(rows, colourings, rules, turns, positions, games)
            progress(done + (rows.start << ply), total)
        progress(done := done + (len(layer.shapes) << ply), total)
        # Burnside's lemma: the classes are the mean number of boards that a symmetry leaves alone.
        result.positions.append(Tally({s: n // (len(turns) + 1) for s, n in positions.items()}))
        result.games.append(games)
    return result


class _Layer:
    """The boards of one ply. For each starter, tables by shape and colouring say how they arise.

    `ways` counts the games that keep the rules all along. Where the rules do not suffice,
    `reached` is true where there is any move order, which is the search's part of the verdict.
    """

    def __init__(self, game: Game, before: "_Layer | None") -> None:
        self.game = game
        self.shapes: list[Shape] = grown(before.shapes, game) if before else [()]
        self.ply = len(self.shapes[0])
        self.ways = {first: np.ones((1, 1), np.int64) for first in game.starters}
        self.reached = {p: np.ones((1, 1), bool) for p in game.starters if not game.rules_suffice}
        if before:
            for tables, earlier in ((self.ways, before.ways), (self.reached, before.reached)):
                for first in tables:
                    tables[first] = self._sum_over_last_moves(earlier.pop(first), before, first)

    def blocks(self) -> Iterator[tuple[slice, NDArray[np.intp]]]:
        """Rows and colourings, few enough to judge at once. Any not `reached` are left out."""
        room = max(_FEWEST_AT_ONCE, CHUNK // self.game.area)
        for start in range(0, len(self.shapes), step := max(1, room >> self.ply)):
            rows, colourings = slice(start, start + step), np.arange(2**self.ply)
            if self.reached:
                colourings = np.flatnonzero(sum(t[rows].any(0) for t in self.reached.values()))
            yield from ((rows, colourings[i : i + room]) for i in range(0, len(colourings), room))

    def count(
        self,
        rows: slice,
        colourings: NDArray[np.intp],
        rules: tuple[Rule, ...],
        turns: list[NDArray[np.intp]],
        positions: Tally,
        games: Tally,
    ) -> None:
        """Add a block to the tallies, and clear the boards that play does not go on from."""
        game, marks = self.game, coloured(self.shapes[rows], colourings, self.game)
        sides = {first: Arrays(game, marks[first], marks[OPPONENT[first]]) for first in "XO"}
        x_line, o_line = (sides["X"].holds(has_line(player)) for player in (FIRST, SECOND))
        codes = status_codes(game, x_line, o_line, self.ply == game.area)
        codes = codes.reshape(-1, len(colourings))
        pending = codes == STATUSES.index(Status.PENDING)
        valid, ways = np.zeros_like(pending), np.zeros(pending.shape, np.int64)
        for first in game.starters:
            kept = sides[first].keep_all(rules).reshape(codes.shape)
            if self.reached:
                kept = kept & self.reached[first][rows, colourings]
                self.reached[first][rows, colourings] &= pending
            arriving = self.ways[first][rows, colourings] * kept
            self.ways[first][rows, colourings] = arriving * pending
            valid, ways = valid | kept, ways + arriving
        for code, status in enumerate(STATUSES):
            if len(chosen := np.flatnonzero(valid & (codes == code))):
                positions[status] += len(chosen) + _fixed(marks, chosen, turns)
                games[status] += int(ways.ravel()[chosen].sum()) * (status is not Status.PENDING)

    def _sum_over_last_moves(self, earlier: Table, before: "_Layer", first: str) -> Table:
        table = np.zeros((len(self.shapes), 2**self.ply), earlier.dtype)
        places = {shape: row for row, shape in enumerate(before.shapes)}
        mover_is_x = int(player_at(self.ply, first) == "X")
        for row, shape in enumerate(self.shapes):
            for bit in range(self.ply):
                if (parent := places.get(shape[:bit] + shape[bit + 1 :])) is not None:
                    # The colourings in which this cell is the mover's, less that bit.
                    moved = table[row].reshape(-1, 2, 2**bit)[:, mover_is_x]
                    moved += earlier[parent].reshape(-1, 2**bit)
        return table


def _fixed(marks: dict[str, Flags], chosen: NDArray[np.intp], turns: list[NDArray[np.intp]]) -> int:
    """How many of the chosen boards each turn leaves as they are, summed over the turns."""
    if not turns:
        return 0
    xs, os = (flags.reshape(len(turns[0]), -1)[:, chosen] for flags in marks.values())
    return sum(int(((xs == xs[turn]) & (os == os[turn])).all(0).sum()) for turn in turns)


def _boards_within_limit(game: Game, plies: range) -> int:
    """How many boards there are to judge."""
    if not plies:
        raise ValueError("the last ply cannot be negative")
    geometry, boards = geometry_of(game), 0
    # Where lines are long and many, they cost more than the cells do.
    cost = max(game.area, count_lines(geometry.places) * geometry.shortest // 8)
    for ply in plies:
        boards += shapes_at(ply, game) << ply
        if boards * cost > MAX_CELLS or ply > MAX_PLY:
            advice = f"; stop early with --max-ply {ply - 1} or max_ply={ply - 1}" if ply else ""
            raise ValueError(
                f"a census of {game.rows}x{game.cols} is past the limit of {MAX_CELLS:,} cells "
                f"over all its boards, or {MAX_PLY} plies{advice}"
            )
    return boards
