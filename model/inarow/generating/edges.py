"""A small set of boards that tells each of many wrong solutions from the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from random import Random

import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..bulk.judging import Judged
from ..formats.arrays import Flags, every_filling, marks_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..generating.near_misses import Plan, drawn_board, planned_board, plans
from ..rules import RULES
from .mistakes import Mistakes
from .wrong_lines import Line, imagined, lines_by_direction, overlooked

MAX_CELLS = 400
ENOUGH = 100  # a second round of boards stops here; the first goes on until it is done

_LISTED_CELLS = 9  # up to this size the pool is every board; past it, near misses
_POOL_CELLS = 150_000


@dataclass(frozen=True)
class Case:
    """A board, whether it is valid, and why it is worth testing."""

    board: Board
    valid: bool
    why: str


def edge_cases(game: Game = TIC_TAC_TOE) -> list[Case]:
    """Boards that catch the mistakes people make, fewest marks first.

    >>> edge_cases()[0]
    Case(board=<Board .../.../...>, valid=True, why='It catches code that refuses the empty board.')
    """
    check_game(game)
    if game.area > MAX_CELLS:
        raise ValueError(f"edge cases are limited to {MAX_CELLS} cells, not {game.area:,}")
    return list(_edge_cases(game))


@lru_cache(maxsize=8)
def _edge_cases(game: Game) -> list[Case]:
    small = game.area <= _LISTED_CELLS
    marks = every_filling(game) if small else marks_of(list(dict.fromkeys(_pool(game))), game)
    pool = Judged(*marks, game, RULES, WORK_LIMIT // 100)
    mistakes: dict[bytes, tuple[str, Flags]] = {}  # the same boards make the same mistake
    for words, boards in Mistakes(pool):
        if (shown := boards & ~pool.undecided).any():
            mistakes.setdefault(np.packbits(shown).tobytes(), (words, shown))
    names, shows = zip(*mistakes.values(), strict=True)
    table, ply = np.array(shows), pool.plies
    # Sparse boards are the easiest to read. Crowded ones catch what nobody thought of.
    chosen = dict(_cover(table, -ply))
    table[:, list(chosen)] = False
    chosen |= islice(_cover(table, ply), max(0, ENOUGH - len(chosen)))
    return [
        Case(pool.board(index), bool(pool.valid[index]), f"It catches code that {names[mistake]}.")
        for index, mistake in sorted(chosen.items(), key=lambda item: (ply[item[0]], item[0]))
    ]


def _cover(table: Flags, preference: NDArray[np.intp]) -> Iterator[tuple[int, int]]:
    """Greedy set cover: for the mistake that is hardest to catch, the board that catches most."""
    uncaught, catches = table.sum(1) > 0, table.sum(0)
    for mistake in table.sum(1).argsort(kind="stable").tolist():
        if uncaught[mistake]:
            board = int(np.where(table[mistake], catches * 1000 + preference, -1).argmax())
            yield board, mistake
            catches -= table[uncaught & table[:, board]].sum(0)
            uncaught &= ~table[:, board]


def _pool(game: Game) -> Iterator[str]:
    """Boards to every plan, and round every line that could be overlooked or imagined."""
    random, kinds = Random(0), plans(game)

    def planned(plan: Plan, lines: Sequence[Line] = ()) -> Iterator[str]:
        for marks in (0, 0, random.randint(0, game.area), game.area - (game.area + plan.lead) % 2):
            if board := planned_board(game, plan, random, marks, lines):
                yield board.cells

    for plan in kinds * max(2, _POOL_CELLS // (len(kinds) * game.area * 3)):
        yield from planned(plan)
    for marks, lead in product([*range(9), game.area - 1], (-1, 0, 1)):
        yield from (b.cells for b in [planned_board(game, Plan("", lead), random, marks)] if b)
    yield from (board.cells for board in [drawn_board(game, random)] if board)
    leads = (-1, 0, 1) if game.first != "X" else (0, 1)
    groups = [*overlooked(game).values(), *imagined(game).values()]
    for group, player, lead, _ in product(groups, "XO", leads, range(4 if game.gravity else 1)):
        yield from planned(Plan(player, lead), [random.choice(group)])
    every = [line for lines in lines_by_direction(game).values() for line in lines]
    for player, lead, _ in product("XO", leads, range(60 if every else 0)):
        hub = random.choice(random.choice(every))
        crossing = random.choices(
            [line for line in every if hub in line], k=random.choice((2, 2, 3))
        )
        yield from planned(Plan(player * len(crossing), lead), crossing)
