"""Estimates the number of positions, where there are too many to count."""

from __future__ import annotations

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
    """What `estimate_positions` finds.

    Attributes:
        positions: The best guess at the number of reachable positions.
        low: The lower end of Wilson's 95% interval.
        high: Its upper end.
        sample: How many boards were drawn.
        reachable: How many of them were reachable.

    >>> estimate_positions(Game(1, 2, 2), sample=100).positions
    5
    """

    positions: int
    low: int
    high: int
    sample: int
    reachable: int

    def __repr__(self) -> str:
        return (
            f"about {_rounded(self.positions)} positions; "
            f"95% interval {_rounded(self.low)} to {_rounded(self.high)}\n"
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
    """Estimate how many positions are reachable, in a game that is too large for `census`.

    It is the reachable share of a sample, times the size of the set that it was drawn from.

    Args:
        game: The game, of up to 2,500 cells.
        sample: How many boards to draw.
        max_ply: Count only the positions with up to this many marks.
        seed: Chooses the sample. It is 0 by default.
        progress: Called with the boards done so far, and their total.

    Returns:
        An `Estimate`, with its 95% interval.

    Raises:
        ValueError: If the game is too large, or the sample empty.
        WorkLimitError: If a board that is drawn cannot be judged.

    >>> found = estimate_positions(sample=10_000)
    >>> found.low < 5478 < found.high
    True
    """
    check_game(game)
    last_ply = game.area if max_ply is None else min(max_ply, game.area)
    if sample < 1 or last_ply < 0:
        raise ValueError("a sample has one board or more, and the last ply cannot be negative")
    draws = UniformBoards(game, range(last_ply + 1))
    chance = generator(seed or 0)
    batch = CHUNK // game.area
    reachable = 0
    for done in range(0, sample, batch):
        size = min(batch, sample - done)
        reachable += int(judged_draws(draws, size, chance).valid.sum())
        progress(done + size, sample)

    # The total may have hundreds of digits, so it is multiplied by fractions and never by floats.
    low_share, high_share = _wilson_interval(reachable, sample)
    positions = round(Fraction(draws.total * reachable, sample))
    low = min(positions, max(0, floor(draws.total * low_share)))
    high = min(draws.total, max(positions, ceil(draws.total * high_share)))
    return Estimate(positions, low, high, int(sample), reachable)


def _wilson_interval(successes: int, trials: int) -> tuple[Fraction, Fraction]:
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * sqrt(successes * (1 - successes / trials) + _Z**2 / 4) / (trials + _Z**2)
    return Fraction(centre - reach), Fraction(centre + reach)


def _rounded(number: int) -> str:
    return f"{Decimal(number):.4g}"
