"""Seeded samples: of reachable positions, exactly uniform; or of near misses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..board import MOST_CELLS_LISTED, Board
from ..bulk.judging import STATUSES, Judged
from ..errors import WorkLimitError, quote
from ..expr import Rule
from ..formats.arrays import CHUNK, cells_of, every_filling, marks_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Status, StatusName, as_int
from ..rules import MOVE_ORDER, RULES, RuleName
from ..search.chance import seeded
from .listing import asked_for
from .near_misses import Plan, planned_board, plans
from .uniform import UniformBoards, check_sampled_size

MAX_SAMPLED_BOARDS = 1_000_000

# Effort is counted in cells drawn, not in seconds, so that a seed gives the same result anywhere.
_PATIENCE = 30_000_000  # about a second's worth
_DRAWS_PER_SEARCH = 200  # a search for a move order takes as long as this many draws
_RARE = 400  # draws for each board found; the usual kinds of board take far fewer
_RARE_WITH_SEARCH = 10 * _RARE
_FIRST_BATCH = 32  # small, since a few boards are often all that is wanted; each batch doubles

# If one board is left among n that are equally likely, 20 n draws miss it once in 500 million.
_REPEATS_PER_BOARD = 20
_FEWEST_REPEATS = 5_000

_Drawn = TypeVar("_Drawn")

_TRIAL_CELLS = 150_000  # drawn in all, to learn which plans give the nearest misses
_PLANS_PER_BATCH = 50
_NEAR_MISS_WORK_LIMIT = WORK_LIMIT // 50  # a board that is hard to judge is simply left out


def sample_boards(
    n: int,
    game: Game = TIC_TAC_TOE,
    *,
    ply: int | None = None,
    status: Status | StatusName | None = None,
    breaking: Rule | RuleName | Literal["move_order"] | None = None,
    seed: int | None = None,
    distinct: bool = False,
) -> list[Board]:
    """Random reachable boards, with each as likely as any other; or else near misses.

    Args:
        n: How many boards to draw, up to a million. Each draw is independent, so some may repeat.
        game: The game, of up to 2,500 cells.
        ply: Draw only boards with this many marks.
        status: Draw only boards that stand so: "x_won", "o_won", "draw" or "pending".
        breaking: Draw boards that break this standard rule, and as few others as can be.
        seed: The same seed gives the same boards.
        distinct: Whether to leave out any board that has been drawn already.

    Returns:
        A list of `n` boards.

    Raises:
        ValueError: If such boards are impossible, or too rare to sample. `find` can tell which.
            Also if there are not `n` distinct ones to be found.

    >>> [board.ply for board in sample_boards(3, status="draw", seed=1)]
    [9, 9, 9]
    """
    if as_int(n) is None or not 0 <= n <= MAX_SAMPLED_BOARDS:
        raise ValueError(f"n is a number of boards, up to {MAX_SAMPLED_BOARDS:,}, not {quote(n)}")
    if breaking is not None and status not in (None, Status.UNREACHABLE):
        raise ValueError("a board that breaks a rule is unreachable, and has no other status")
    plies, wanted = asked_for(game, ply, status if breaking is None else None)
    rule = None if breaking is None else _name_of(breaking)
    if rule is None:
        found = _reachable(n, game, plies, wanted, generator(seed))
    else:
        found = _near_misses(game, plies, rule, seeded(seed))
    if distinct:
        found = without_repeats(found)
    boards = [Board(game.rows, game.cols, cells) for cells in islice(found, n)]
    if len(boards) == n:
        return boards

    asked = {"ply": ply, "status": status, "breaking": rule}
    given = ", ".join(f"{name}={value}" for name, value in asked.items() if value is not None)
    advice = "; find gives one such board, or proves that there is none" if rule is None else ""
    if distinct and boards:
        raise ValueError(f"found only {len(boards):,} such boards of {game}; ask for fewer")
    raise ValueError(
        f"in {game}, boards with {given or 'no rule broken'} are impossible, or too rare to "
        f"sample: found {len(boards):,} of {n:,}{advice}"
    )


def without_repeats(draws: Iterable[_Drawn]) -> Iterator[_Drawn]:
    """Each draw that is new, until so many in a row are not that no other is likely to be left."""
    seen: set[_Drawn] = set()
    repeats = 0
    for drawn in draws:
        if drawn not in seen:
            seen.add(drawn)
            repeats = 0
            yield drawn
        elif (repeats := repeats + 1) > max(_FEWEST_REPEATS, _REPEATS_PER_BOARD * len(seen)):
            return


def generator(seed: int | None) -> np.random.Generator:
    """NumPy's source of chance, from any seed that `sample_witness` takes."""
    return np.random.default_rng(seeded(seed).getrandbits(128))


def judged_draws(
    draws: UniformBoards, size: int, chance: np.random.Generator, wanted: Status | None = None
) -> Judged:
    """The verdicts on up to `size` draws, less those that could not have the status wanted."""
    xs, os = draws.draw(size, chance)
    judged = Judged(xs, os, draws.game, RULES, WORK_LIMIT)
    if wanted is not None:
        kept = judged.standing == STATUSES.index(wanted)
        judged = Judged(xs[kept], os[kept], draws.game, RULES, WORK_LIMIT)
    if judged.undecided.any():  # to leave a board out would bias the sample
        raise WorkLimitError(f"in {draws.game}, a drawn board is past the search's work limit")
    return judged


def _reachable(
    n: int, game: Game, plies: list[int], wanted: Status | None, chance: np.random.Generator
) -> Iterator[str]:
    """Reachable boards by rejection sampling, until it is plain that `n` would take too long."""
    owner = None if wanted is None else game.line_maker(wanted)
    draws = UniformBoards(game, plies, owner)
    if draws.total == 0:
        return
    batch = _FIRST_BATCH
    found = 0
    effort = 0
    while not _is_hopeless(game, effort, found, n):
        judged = judged_draws(draws, batch, chance, wanted)
        boards = cells_of(judged.xs[judged.valid], judged.os[judged.valid])
        yield from boards
        found += len(boards)
        effort += (batch + judged.searches * _DRAWS_PER_SEARCH) * game.area
        batch = min(2 * batch, CHUNK // game.area)


def _is_hopeless(game: Game, effort: int, found: int, wanted: int) -> bool:
    """Whether to give up: after a fair try, the boards are rare, and the rest would be slow.

    A large sample of common boards is slow too, but is what the caller asked for.
    """
    if effort <= _PATIENCE:
        return False
    if found == 0:
        return True
    draws_per_board = effort / game.area / found
    are_rare = draws_per_board > (_RARE if game.rules_suffice else _RARE_WITH_SEARCH)
    expected_effort = effort * wanted / found
    return are_rare and expected_effort > 3 * _PATIENCE


class _NearMiss(NamedTuple):
    cells: str
    plan: Plan
    faults: int


def _near_misses(game: Game, plies: list[int], rule: str, random: Random) -> Iterator[str]:
    """Boards without end that break the rule and as few others as can be, if there are any."""
    check_sampled_size(game)
    if game.area <= MOST_CELLS_LISTED:
        boards = _every_nearest_miss(game, plies, rule)
        while boards:
            yield random.choice(boards)
        return
    if not plies:
        return
    kinds = plans(game)
    rounds = max(4, _TRIAL_CELLS // (game.area * len(kinds)))
    trial = _misses_from(kinds * rounds, game, plies, rule, random)
    fewest = min((miss.faults for miss in trial), default=0)
    fruitful = [miss.plan for miss in trial if miss.faults == fewest]
    while fruitful:
        batch = random.choices(fruitful, k=_PLANS_PER_BATCH)
        for miss in _misses_from(batch, game, plies, rule, random):
            if miss.faults <= fewest:
                yield miss.cells


def _every_nearest_miss(game: Game, plies: list[int], rule: str) -> list[str]:
    xs, os = every_filling(game)
    faults = _faults(Judged(xs, os, game, RULES, WORK_LIMIT), rule, plies)
    if not faults.any():
        return []
    nearest = faults == faults[faults > 0].min()
    return cells_of(xs[nearest], os[nearest])


def _misses_from(
    tried: list[Plan], game: Game, plies: list[int], rule: str, random: Random
) -> list[_NearMiss]:
    """Draw a board to each plan, and keep those that break the rule."""
    drawn = []
    for plan in tried:
        # The lesser of two leans to emptier boards, on which no line is made by accident.
        marks = min(random.choices(plies, k=2))
        board = planned_board(game, plan, random, marks)
        if board is not None:
            drawn.append((board.cells, plan))
    xs, os = marks_of([cells for cells, _ in drawn], game)
    faults = _faults(Judged(xs, os, game, RULES, _NEAR_MISS_WORK_LIMIT), rule, plies).tolist()
    misses = [_NearMiss(*each, count) for each, count in zip(drawn, faults, strict=True)]
    return [miss for miss in misses if miss.faults > 0]


def _faults(judged: Judged, rule: str, plies: list[int]) -> NDArray[np.intp]:
    """How many rules each board breaks; or 0 unless it breaks this one, at one of these plies."""
    broken = judged.broken
    fits = broken[rule] & np.isin(judged.plies, plies) & ~judged.undecided
    return np.where(fits, np.sum(list(broken.values()), 0), 0)


def _name_of(rule: Rule | str) -> str:
    names = [*(each.name for each in RULES), MOVE_ORDER]
    if rule not in RULES and rule not in names:
        raise ValueError(f"breaking is one of {', '.join(names)}, not {quote(rule)}")
    return rule if isinstance(rule, str) else rule.name
