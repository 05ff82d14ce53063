"""Estimates the number of positions, where there are too many to count."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, sqrt

from ..formats.arrays import CHUNK
from ..game import TIC_TAC_TOE, Game, check_game
from .sampling import generator, judged_draws
from .uniform import UniformBoards

_Z = 1.959964  # standard deviations that hold 95%


@dataclass(frozen=True, repr=False)
class Estimate:
    """`reachable` of `sample` draws were. `low` and `high` are Wilson's 95% interval."""

    positions: int
    low: int
    high: int
    sample: int
    reachable: int

    def __repr__(self) -> str:
        middle, low, high = (f"{Decimal(n):.4g}" for n in (self.positions, self.low, self.high))
        return (
            f"about {middle} positions; 95% interval {low} to {high}\n"
            f"{self.reachable:,} of {self.sample:,} uniform draws were reachable"
        )


def estimate_positions(
    game: Game = TIC_TAC_TOE,
    sample: int = 100_000,
    *,
    max_ply: int | None = None,
    seed: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Estimate:
    """The reachable share of a sample, times the size of the set that it was drawn from.

    With no seed, the seed is 0.

    >>> found = estimate_positions(sample=10_000)
    >>> found.low < 5478 < found.high
    True
    """
    check_game(game)
    if sample < 1 or (max_ply or 0) < 0:
        raise ValueError("a sample has one board or more, and the last ply cannot be negative")
    draws = UniformBoards(
        game, range(1 + min(game.area, game.area if max_ply is None else max_ply))
    )
    chance, step, reachable = generator(seed or 0), CHUNK // game.area, 0
    for done in range(0, sample, step):
        reachable += int(judged_draws(draws, min(step, sample - done), chance).valid.sum())
        progress(min(done + step, sample), sample)
    centre = (reachable + _Z**2 / 2) / (sample + _Z**2)
    reach = _Z * sqrt(reachable * (1 - reachable / sample) + _Z**2 / 4) / (sample + _Z**2)
    least, most = (draws.total * Fraction(share) for share in (centre - reach, centre + reach))
    positions = round(Fraction(draws.total * reachable, sample))
    low, high = min(positions, max(0, floor(least))), min(draws.total, max(positions, ceil(most)))
    return Estimate(positions, low, high, int(sample), reachable)
