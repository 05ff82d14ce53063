"""A small set of boards that tells each of many wrong solutions from the truth."""

from __future__ import annotations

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
from ..geometry.base import Line
from ..rules import RULES
from .draws import drawn_board
from .mistakes import Mistakes
from .near_misses import Plan, planned_board, plans
from .wrong_lines import imagined, lines_by_direction, overlooked

MAX_EDGE_CASE_CELLS = 400
ENOUGH = 100  # a second round of boards stops here; the first goes on until it is done

_MOST_CELLS_FOR_EVERY_BOARD = 9  # past this size, the pool to choose from is near misses
_POOL_CELLS = 150_000  # over the boards drawn to plans, which then take about a second
_POOL_WORK_LIMIT = WORK_LIMIT // 100  # a board that is hard to judge makes a poor test
_CROSSINGS = 60  # sets of lines through one cell, for each player and lead
_TRIES_WITH_GRAVITY = 4  # since the marks beneath a line often spoil the board


@dataclass(frozen=True)
class Case:
    """A test case, as `edge_cases` gives it.

    Attributes:
        board: The board to ask about.
        valid: The right answer: whether a legal game reaches it.
        why: What it tests, in a sentence.

    >>> edge_cases()[0].valid
    True
    """

    board: Board
    valid: bool
    why: str


def edge_cases(game: Game = TIC_TAC_TOE) -> list[Case]:
    """A few boards that catch the mistakes which people make in writing a validator.

    Args:
        game: The game, of up to 400 cells.

    Returns:
        About 100 cases, fewest marks first, and the same on every run.

    Raises:
        ValueError: If the game is too large.

    >>> edge_cases()[0]
    Case(board=<Board .../.../...>, valid=True, why='It catches code that refuses the empty board.')
    """
    check_game(game)
    if game.area > MAX_EDGE_CASE_CELLS:
        raise ValueError(
            f"edge cases are limited to {MAX_EDGE_CASE_CELLS} cells, not {game.area:,}"
        )
    return list(_edge_cases(game))


@lru_cache(maxsize=8)
def _edge_cases(game: Game) -> list[Case]:
    if game.area <= _MOST_CELLS_FOR_EVERY_BOARD:
        xs, os = every_filling(game)
    else:
        xs, os = marks_of(list(dict.fromkeys(board.cells for board in _pool(game))), game)
    pool = Judged(xs, os, game, RULES, _POOL_WORK_LIMIT)
    mistakes, shows = _distinct_mistakes(pool)
    plies = pool.plies

    # Sparse boards are the easiest to read. Crowded ones catch what nobody thought of.
    chosen = dict(_cover(shows, preference=-plies))
    shows[:, list(chosen)] = False
    room = max(0, ENOUGH - len(chosen))
    chosen.update(islice(_cover(shows, preference=plies), room))

    cases = []
    for index in sorted(chosen, key=lambda index: (plies[index], index)):
        why = f"It catches code that {mistakes[chosen[index]]}."
        cases.append(Case(pool.board(index), bool(pool.valid[index]), why))
    return cases


def _distinct_mistakes(pool: Judged) -> tuple[list[str], Flags]:
    """Each mistake in words, and a table of which boards show which. No two rows are the same."""
    descriptions = []
    rows = []
    seen = set()
    for mistake in Mistakes(pool):
        shown_by = mistake.shown_by & ~pool.undecided
        fingerprint = np.packbits(shown_by).tobytes()
        if shown_by.any() and fingerprint not in seen:
            seen.add(fingerprint)
            descriptions.append(mistake.description)
            rows.append(shown_by)
    return descriptions, np.array(rows)


def _cover(shows: Flags, preference: NDArray[np.intp]) -> Iterator[tuple[int, int]]:
    """Boards and the mistakes that they were chosen for, by greedy set cover.

    The mistake that is hardest to catch goes first, and gets the board that catches most others.
    """
    boards_per_mistake = shows.sum(1)
    uncaught = boards_per_mistake > 0
    catches = shows.sum(0)
    for mistake in boards_per_mistake.argsort(kind="stable").tolist():
        if uncaught[mistake]:
            merit = catches * 1000 + preference  # which, being under 1000, only breaks ties
            board = int(np.where(shows[mistake], merit, -1).argmax())
            yield board, mistake
            catches -= shows[uncaught & shows[:, board]].sum(0)
            uncaught &= ~shows[:, board]


def _pool(game: Game) -> Iterator[Board]:
    """Boards to every plan, and round every line that could be overlooked or imagined."""
    random = Random(0)
    kinds = plans(game)
    rounds = max(2, _POOL_CELLS // (len(kinds) * game.area * 3))
    for plan in kinds * rounds:
        yield from _sparse_to_full(game, plan, random)

    for marks, lead in product([*range(9), game.area - 1], (-1, 0, 1)):
        yield from filter(None, [planned_board(game, Plan("", lead), random, marks)])
    yield from filter(None, [drawn_board(game, random)])

    leads = (0, 1) if game.first == "X" else (-1, 0, 1)
    groups = [*overlooked(game).values(), *imagined(game).values()]
    tries = _TRIES_WITH_GRAVITY if game.gravity else 1
    for group, player, lead, _ in product(groups, "XO", leads, range(tries)):
        yield from _sparse_to_full(game, Plan(player, lead), random, [random.choice(group)])

    lines = [line for each in lines_by_direction(game).values() for line in each]
    if lines:
        for player, lead, _ in product("XO", leads, range(_CROSSINGS)):
            crossing = _lines_through_one_cell(lines, random)
            yield from _sparse_to_full(game, Plan(player * len(crossing), lead), random, crossing)


def _sparse_to_full(
    game: Game, plan: Plan, random: Random, lines: Sequence[Line] = ()
) -> Iterator[Board]:
    """Up to four boards to one plan: two as empty as can be, one at random, and one as full."""
    fullest = game.area - (game.area + plan.lead) % 2
    for marks in (0, 0, random.randint(0, game.area), fullest):
        board = planned_board(game, plan, random, marks, lines)
        if board is not None:
            yield board


def _lines_through_one_cell(lines: Sequence[Line], random: Random) -> list[Line]:
    shared_cell = random.choice(random.choice(lines))
    how_many = random.choice((2, 2, 3))
    return random.choices([line for line in lines if shared_cell in line], k=how_many)
