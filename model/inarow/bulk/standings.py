"""Says how each of some boards stands. A few are judged one by one, which saves loading NumPy."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..board import bitboard
from ..expr import FIRST, SECOND, Rule, applies
from ..game import OPPONENT, Game, Player, Status, player_at
from ..referee import outcome_of
from ..rules import has_line
from ..speedups.compiled import values_of
from .labels import Result

_MOST_CELLS_ONE_BY_ONE = 2**14


class Standing(NamedTuple):
    """A verdict with no evidence. Many boards share one."""

    status: Status
    starters: tuple[Player, ...]  # those from whom a game reaches the board
    broken: tuple[str, ...]  # the names of the rules that it breaks, or `move_order`

    @property
    def valid(self) -> bool:
        """Whether some game reaches the board."""
        return bool(self.starters)

    def result(self, game: Game) -> Result:
        """A, B, Draw, Pending or unreachable."""
        return outcome_of(self.status, game.starter) if self.valid else "unreachable"

    def next_players(self, marks: int) -> list[Player]:
        """Whose turn could follow so many marks, even if the game is over."""
        return [player_at(marks + 1, first) for first in self.starters]


def standings(
    boards: Sequence[str], game: Game, rules: tuple[Rule, ...], work_limit: int
) -> list[Standing | None]:
    """How each board stands, given its cells; or None if its search met the work limit."""
    are_few = len(boards) * game.area <= _MOST_CELLS_ONE_BY_ONE
    if are_few and game.rules_suffice and game.first != "either":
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
    for cells in boards:
        marks = bitboard(cells, first), bitboard(cells, OPPONENT[first])
        first_has_line, second_has_line, *kept = values_on(*marks)
        if all(kept):
            lines = {first: first_has_line, OPPONENT[first]: second_has_line}
            yield Standing(game.status(lines["X"], lines["O"], "." not in cells), (first,), ())
        else:
            broken = (
                rule.name for rule, is_kept in zip(in_force, kept, strict=True) if not is_kept
            )
            yield Standing(Status.UNREACHABLE, (), tuple(dict.fromkeys(broken)))
