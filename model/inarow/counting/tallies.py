"""The result of a census, and the table that it prints as."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..display.words import html_table
from ..game import Game, Status, StatusName

_ENDINGS = (Status.X_WON, Status.O_WON, Status.DRAW)
_RESULTS = (Status.PENDING, *_ENDINGS)


class Tally(Counter[Status | StatusName]):
    """Counts by status. A misspelt status is an error, where a plain `Counter` would say 0."""

    def __missing__(self, status: Status | StatusName) -> int:
        Status(status)
        return 0


@dataclass(frozen=True)
class Census:
    """What `census` finds. It prints as a table.

    Attributes:
        game: The game that was counted.
        positions: For each ply, a `Counter` of its positions by status.
        games: For each ply, a `Counter` by status of the complete games that end there.

    >>> from inarow import census
    >>> counted = census()
    >>> counted.positions[9]["draw"], counted.games[5]["x_won"]
    (16, 1440)
    """

    game: Game
    positions: list[Tally]
    games: list[Tally]

    @property
    def total_positions(self) -> int:
        """The positions of every ply."""
        return sum(tally.total() for tally in self.positions)

    @property
    def total_games(self) -> int:
        """The complete games of every length."""
        return sum(tally.total() for tally in self.games)

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, texts, widths)) for texts in rows)

    def _repr_html_(self) -> str:
        header = ["ply", "all", *_RESULTS, "all", *_ENDINGS]
        groups = [("", 1), ("positions", 5), ("games", 4)]
        return html_table(header, self._rows()[1:], groups)

    def _rows(self) -> list[list[str]]:
        def row(label: str, positions: Counter[Any], games: Counter[Any]) -> list[str]:
            numbers = [positions.total(), *(positions[result] for result in _RESULTS)]
            numbers += [games.total(), *(games[result] for result in _ENDINGS)]
            return [label, *(f"{number:,}" for number in numbers)]

        rows = [["ply", "positions", *_RESULTS, "games", *_ENDINGS]]
        rows += map(row, map(str, range(len(self.games))), self.positions, self.games)
        return [*rows, row("all", sum(self.positions, Counter()), sum(self.games, Counter()))]
