"""Seeded samples: of reachable positions, exactly uniform; or of near misses."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from ..board import MOST_CELLS_LISTED, Board
from ..bulk.judging import STATUSES, Judged
from ..errors import WorkLimitError, quote
from ..expr import Rule
from ..formats.arrays import CHUNK, cells_of, every_filling, marks_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Status, as_int
from ..generating.near_misses import Plan, planned_board, plans
from ..rules import MOVE_ORDER, RULES
from ..search.chance import seeded
from .listing import asked_for
from .uniform import MAX_SAMPLED_CELLS, UniformBoards

MAX_BOARDS = 1_000_000

# Effort is counted in cells drawn, not in seconds, so that a seed gives the same result anywhere.
_PATIENCE, _SEARCH_COST, _RARE = 30_000_000, 200, 400
_TRIAL_CELLS = 150_000  # drawn in all, to learn which plans give the nearest misses


def sample_boards(
    n: int,
    game: Game = TIC_TAC_TOE,
    *,
    ply: int | None = None,
    status: str | None = None,
    breaking: Rule | str | None = None,
    seed: int | None = None,
) -> list[Board]:
    """`n` independent draws, uniform over the reachable positions of that `ply` and `status`.

    With `breaking`, they are near misses: they break that rule, and as few others as can be.

    >>> [board.ply for board in sample_boards(3, status="draw", seed=1)]
    [9, 9, 9]
    """
    if as_int(n) is None or not 0 <= n <= MAX_BOARDS:
        raise ValueError(f"n is a number of boards, up to {MAX_BOARDS:,}, not {quote(n)}")
    if breaking is not None and status not in (None, Status.UNREACHABLE):
        raise ValueError("a board that breaks a rule is unreachable, and has no other status")
    plies, wanted = asked_for(game, ply, status if breaking is None else None)
    if breaking is None:
        found = _reachable(n, game, plies, wanted, generator(seed))
    else:
        found = _near_misses(game, plies, _name(breaking), seeded(seed))
    boards = [Board(game.rows, game.cols, cells) for cells in islice(found, n)]
    if len(boards) < n:
        asked = {"ply": ply, "status": status, "breaking": breaking and _name(breaking)}
        given = ", ".join(f"{key}={value}" for key, value in asked.items() if value is not None)
        raise ValueError(
            f"in {game}, boards with {given or 'no rule broken'} are impossible, or too rare to "
            f"sample: found {len(boards):,} of {n:,}"
        )
    return boards


def generator(seed: int | None) -> np.random.Generator:
    """NumPy's source of chance, from any seed that `sample_witness` takes."""
    return np.random.default_rng(seeded(seed).getrandbits(128))


def judged_draws(
    draws: UniformBoards, size: int, chance: np.random.Generator, wanted: Status | None = None
) -> Judged:
    """The verdicts on up to `size` draws, less those that could not have the status wanted."""
    judged = Judged(*draws.draw(size, chance), draws.game, RULES, WORK_LIMIT)
    if wanted is not None:
        kept = judged.standing == STATUSES.index(wanted)
        judged = Judged(judged.xs[kept], judged.os[kept], draws.game, RULES, WORK_LIMIT)
    if judged.starters and judged.undecided.any():  # to leave a board out would bias the sample
        raise WorkLimitError(f"in {draws.game}, a drawn board is past the search's work limit")
    return judged


def _reachable(
    n: int, game: Game, plies: list[int], wanted: Status | None, chance: np.random.Generator
) -> Iterator[str]:
    draws = UniformBoards(game, plies, wanted and game.line_maker(wanted))
    size, found, effort = 32, 0, 0
    while draws.total:
        judged = judged_draws(draws, size, chance, wanted)
        yield from cells_of(judged.xs[judged.valid], judged.os[judged.valid])
        found += int(judged.valid.sum())
        effort += (size + judged.searches * _SEARCH_COST) * game.area
        size = min(2 * size, CHUNK // game.area)
        is_rare = effort > _RARE * game.area * found * (1 if game.rules_suffice else 10)
        if effort > _PATIENCE and is_rare and effort * n > 3 * _PATIENCE * found:
            return


def _near_misses(game: Game, plies: list[int], rule: str, random: Random) -> Iterator[str]:
    if game.area > MAX_SAMPLED_CELLS:
        raise ValueError(f"sampling is limited to {MAX_SAMPLED_CELLS:,} cells, not {game.area:,}")
    if game.area <= MOST_CELLS_LISTED:
        judged = Judged(*every_filling(game), game, RULES, WORK_LIMIT)
        faults = _faults(judged, rule, plies)
        nearest = np.flatnonzero((faults > 0) & (faults == faults[faults > 0].min(initial=99)))
        boards = cells_of(judged.xs[nearest], judged.os[nearest])
        while boards:
            yield random.choice(boards)
        return

    def attempt(tried: list[Plan]) -> list[tuple[int, Plan, str]]:
        made = [
            (plan, planned_board(game, plan, random, _marks(plies, random)))
            for plan in tried
            if plies
        ]
        boards = [(plan, board.cells) for plan, board in made if board]
        judged = Judged(
            *marks_of([cells for _, cells in boards], game), game, RULES, WORK_LIMIT // 50
        )
        faults = _faults(judged, rule, plies).tolist()
        return [(count, *board) for count, board in zip(faults, boards, strict=True) if count]

    trial = attempt(plans(game) * max(4, _TRIAL_CELLS // (game.area * len(plans(game)))))
    fewest = min((count for count, _, _ in trial), default=0)
    fruitful = [plan for count, plan, _ in trial if count == fewest]
    while fruitful:
        found = attempt(random.choices(fruitful, k=50))
        yield from (cells for count, _, cells in found if count <= fewest)


def _marks(plies: list[int], random: Random) -> int:
    """Lean to the emptier boards, on which no line is made by accident."""
    return min(random.choices(plies, k=2))


def _faults(judged: Judged, rule: str, plies: list[int]) -> NDArray[np.intp]:
    """How many rules each board breaks; or 0 unless it breaks this one, at one of these plies."""
    broken = judged.broken
    fits = broken[rule] & np.isin(judged.plies, plies) & ~judged.undecided
    return np.asarray(np.sum(list(broken.values()), 0) * fits)


def _name(rule: Rule | str) -> str:
    names = [*(each.name for each in RULES), MOVE_ORDER]
    if rule not in RULES and rule not in names:
        raise ValueError(f"breaking is one of {', '.join(names)}, not {quote(rule)}")
    return rule if isinstance(rule, str) else rule.name
