"""The census: every board of a game, judged by the rules and counted by ply and result.

A shape is a set of occupied cells. A shape with p cells has 2**p colourings, where bit j says
whether its j-th cell is X. Taking a mark away drops one cell and one bit, so the games that reach
each board add up from one ply to the next by reshaping arrays, with no board ever looked up.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from .arrays import CHUNK, Flags, holds, keep_all
from .expr import FIRST, SECOND, Rule
from .game import OPPONENT, TIC_TAC_TOE, Game, player_at
from .report import Status
from .rules import RULES, has_line

MAX_CELLS = 700_000_000  # boards times cells; 4x4 comes to 689 million
MAX_PLY = 20  # up to here a count of games fits in 64 bits

Shape = tuple[int, ...]
Ways = NDArray[np.int64]  # by shape and colouring, the games that reach a board
Tally = Counter[Status]

_ENDINGS = (Status.X_WON, Status.O_WON, Status.DRAW)
_RESULTS = (Status.PENDING, *_ENDINGS)


@dataclass(frozen=True)
class Census:
    """For each ply, a `Counter` by status of the positions, and one of the games that end there."""

    game: Game
    positions: list[Tally]
    games: list[Tally]

    @property
    def total_positions(self) -> int:
        return sum(tally.total() for tally in self.positions)

    @property
    def total_games(self) -> int:
        return sum(tally.total() for tally in self.games)

    def __repr__(self) -> str:
        def row(label: str, positions: Tally, games: Tally) -> list[str]:
            numbers = [positions.total(), *(positions[result] for result in _RESULTS)]
            numbers += [games.total(), *(games[result] for result in _ENDINGS)]
            return [label, *(f"{number:,}" for number in numbers)]

        rows = [["ply", "positions", *_RESULTS, "games", *_ENDINGS]]
        rows += map(row, map(str, range(len(self.games))), self.positions, self.games)
        rows.append(row("all", sum(self.positions, Counter()), sum(self.games, Counter())))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, texts, widths)) for texts in rows)


def census(
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    max_ply: int | None = None,
    symmetry: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Census:
    """Count the valid positions, and the complete games, up to `max_ply` marks.

    With `symmetry`, positions that turn or reflect into each other count once; games do not.
    `progress` is told how many boards are done, and of how many.
    """
    rules = tuple(rules)
    if symmetry and not set(rules) <= set(RULES):
        raise ValueError("symmetry needs the standard rules; another may tell left from right")
    plies = range(1 + (game.area if max_ply is None else min(max_ply, game.area)))
    done, total = 0, _boards_within_limit(game, plies)
    result = Census(game, [Counter() for _ in plies], [Counter() for _ in plies])
    turns = _symmetries(game) if symmetry else []
    shapes: list[Shape] = []
    live: dict[str, Ways] = {}
    for ply in plies:
        parents = {shape: number for number, shape in enumerate(shapes)}
        shapes = _grown(shapes, game) if ply else [()]
        before = live
        # The spare row of zeros is the parent that gravity does not allow.
        live = {p: np.zeros((len(shapes) + 1, 2**ply), np.int64) for p in game.starters}
        step = max(1, CHUNK // (game.area << ply))
        for start in range(0, len(shapes), step):
            some = shapes[start : start + step]
            ways = {
                p: _ways(some, parents, before.get(p), player_at(ply, p)) for p in game.starters
            }
            pending = _count(result, some, ways, rules, turns)
            for first in game.starters:
                live[first][start : start + len(some)] = (ways[first] * pending).reshape(
                    len(some), -1
                )
            progress(done := done + len(pending), total)
        for status in result.positions[ply]:  # Burnside: the mean number that a symmetry fixes
            result.positions[ply][status] //= len(turns) + 1
    return result


def _count(
    result: Census,
    shapes: list[Shape],
    ways: dict[str, Ways],
    rules: tuple[Rule, ...],
    turns: list[NDArray[np.intp]],
) -> Flags:
    """Add every colouring of these shapes to the census, and say which are unfinished."""
    game, ply = result.game, len(shapes[0])
    marks = _colourings(shapes, game)
    valid = np.zeros(len(shapes) << ply, bool)
    for first in game.starters:
        kept = keep_all(rules, game, marks[first], marks[OPPONENT[first]])
        valid |= kept & (ways[first] > 0) if game.gravity else kept
    x_won, o_won = holds([has_line(FIRST), has_line(SECOND)], game, marks["X"], marks["O"])
    no_line = ~(x_won | o_won)
    open_ended = Status.DRAW if ply == game.area else Status.PENDING
    for status, boards in {
        Status.X_WON: x_won,
        Status.O_WON: o_won & ~x_won,
        open_ended: no_line,
    }.items():
        chosen = np.flatnonzero(boards & valid)
        result.positions[ply][status] += len(chosen) + _fixed(marks, chosen, turns)
        if status is not Status.PENDING:
            result.games[ply][status] += sum(int(each[chosen].sum()) for each in ways.values())
    return no_line


def _colourings(shapes: list[Shape], game: Game) -> dict[str, Flags]:
    ply = len(shapes[0])
    xs, os = np.zeros((2, game.area, len(shapes), 2**ply), bool)
    for bit, cells in enumerate(zip(*shapes, strict=True)):
        is_x = np.tile(np.repeat([False, True], 2**bit), 2 ** (ply - 1 - bit))
        xs[cells, range(len(shapes))], os[cells, range(len(shapes))] = is_x, ~is_x
    return {"X": xs.reshape(game.rows, game.cols, -1), "O": os.reshape(game.rows, game.cols, -1)}


def _ways(shapes: list[Shape], parents: dict[Shape, int], before: Ways | None, mover: str) -> Ways:
    """The games that reach each board: a sum over which of the mover's marks came last."""
    if before is None:
        return np.ones(1, np.int64)
    ways = np.zeros(len(shapes) << len(shapes[0]), np.int64)
    for bit in range(len(shapes[0])):
        rows = [parents.get(shape[:bit] + shape[bit + 1 :], -1) for shape in shapes]
        ways.reshape(-1, 2, 2**bit)[:, int(mover == "X")] += before[rows].reshape(-1, 2**bit)
    return ways


def _grown(shapes: list[Shape], game: Game) -> list[Shape]:
    """The shapes one move on."""

    def playable(shape: Shape) -> Iterator[int]:
        for cell in range(game.area):
            below = cell + game.cols
            if cell not in shape and (not game.gravity or below >= game.area or below in shape):
                yield cell

    return sorted({tuple(sorted((*shape, cell))) for shape in shapes for cell in playable(shape)})


def _symmetries(game: Game) -> list[NDArray[np.intp]]:
    """Each turn or reflection that maps the game to itself, as a shuffle of the cells."""
    cells = np.arange(game.area).reshape(game.rows, game.cols)
    images = [cells, cells[:, ::-1]]
    if not game.gravity:
        images += [image[::-1] for image in images]
        images += [image.T for image in images if game.rows == game.cols]
    return [image.ravel() for image in images[1:]]


def _fixed(marks: dict[str, Flags], chosen: NDArray[np.intp], turns: list[NDArray[np.intp]]) -> int:
    """How many of the chosen boards each turn leaves as they are, summed over the turns."""
    if not turns:
        return 0
    xs, os = (flags.reshape(len(turns[0]), -1)[:, chosen] for flags in marks.values())
    return sum(int(((xs == xs[turn]) & (os == os[turn])).all(0).sum()) for turn in turns)


def _boards_within_limit(game: Game, plies: range) -> int:
    """How many boards there are to judge. Without gravity, each cell is a column one high."""
    if not plies:
        raise ValueError("the last ply cannot be negative")
    columns, height = (game.cols, game.rows) if game.gravity else (game.area, 1)
    boards = 0
    for ply in plies:
        shapes = sum(  # inclusion and exclusion over the columns that overflow
            (-1) ** over
            * comb(columns, over)
            * comb(ply - over * (height + 1) + columns - 1, columns - 1)
            for over in range(ply // (height + 1) + 1)
        )
        boards += shapes << ply
        if boards * game.area > MAX_CELLS or ply > MAX_PLY:
            raise ValueError(
                f"a census of {game.rows}x{game.cols} is past the limit of {MAX_CELLS:,} cells "
                f"over all its boards, or {MAX_PLY} plies; "
                f"stop early with --max-ply {ply - 1} or max_ply={ply - 1}"
            )
    return boards
