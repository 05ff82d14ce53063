"""A verdict on a board, with no evidence. Many boards share one."""

from dataclasses import dataclass

from ..game import Game, Player, Status, player_at
from ..referee import outcome_of
from .labels import Result


@dataclass(frozen=True, eq=False)  # shared ones are counted by identity, which is quick
class Standing:
    """How a board stands, and which rules it breaks."""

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
