"""Says how each of some boards stands. A few are judged one by one, which saves loading NumPy."""

from collections.abc import Iterator, Sequence
from functools import cache

from ..board import bitboard
from ..expr import FIRST, SECOND, Rule, applies
from ..game import OPPONENT, Game, Status
from ..rules import has_line
from ..speedups.compiled import values_of
from .standing import Standing

_MOST_CELLS_ONE_BY_ONE = 2**14


def are_few(boards: int, game: Game) -> bool:
    """Whether so many boards can be judged in less time than NumPy takes to load."""
    return boards * game.area <= _MOST_CELLS_ONE_BY_ONE and game.rules_suffice


def standings(
    boards: Sequence[str], game: Game, rules: tuple[Rule, ...], work_limit: int
) -> list[Standing | None]:
    """How each board stands, given its cells; or None if its search met the work limit."""
    if are_few(len(boards), game) and game.first != "either":
        return list(_by_the_rules_alone(boards, game, rules))
    from ..formats.arrays import marks_of
    from .judging import Judged

    return Judged(*marks_of(boards, game), game, rules, work_limit).standings


def _by_the_rules_alone(
    boards: Sequence[str], game: Game, rules: tuple[Rule, ...]
) -> Iterator[Standing]:
    first = game.starter
    in_force = [rule for rule in rules if applies(rule, game.gravity)]
    formulas = [has_line(FIRST), has_line(SECOND), *(rule.formula for rule in in_force)]
    values_on = values_of(formulas, game)

    @cache
    def standing(is_full: bool, first_wins: bool, second_wins: bool, *kept: bool) -> Standing:
        broken = [rule.name for rule, is_kept in zip(in_force, kept, strict=True) if not is_kept]
        if broken:
            return Standing(Status.UNREACHABLE, (), tuple(dict.fromkeys(broken)))
        wins = {first: first_wins, OPPONENT[first]: second_wins}
        return Standing(game.status(wins["X"], wins["O"], is_full), (first,), ())

    for cells in boards:
        marks = bitboard(cells, first), bitboard(cells, OPPONENT[first])
        yield standing("." not in cells, *values_on(*marks))
