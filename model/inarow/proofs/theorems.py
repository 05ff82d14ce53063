"""One theorem's result, as a value that prints and draws itself."""

from dataclasses import dataclass
from html import escape

from ..board import Board, board_name
from ..display.words import printable
from ..game import Game
from ..validator import check


@dataclass(frozen=True, repr=False)
class Theorem:
    """A claim about some rules, and the `method` that settled it. It is true only if proved.

    `game` is the counterexample's; or else the game in question, which is None for every size.
    """

    name: str
    claim: str
    finding: str
    game: Game | None
    counterexample: Board | None
    method: str = ""
    undecided: bool = False

    @property
    def outcome(self) -> str:
        """One of "proved", "false" and "undecided"."""
        return "undecided" if self.undecided else "false" if self.counterexample else "proved"

    @property
    def holds(self) -> bool:
        return self.outcome == "proved"

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        board = self.counterexample
        if board is None:
            return self._statement("")
        return self._statement(f": {board_name(board)}")

    def _repr_html_(self) -> str:
        board, game = self.counterexample, self.game
        picture = check(board, game)._repr_html_() if board and game else ""
        return f"<p>{escape(self._statement(''))}</p>{picture}"

    def _statement(self, board: str) -> str:
        method = f" [{self.method}]" if self.method else ""
        return printable(f"{self.name} ({self.claim}): {self.finding}{board}{method}")
