"""One theorem's result, as a value that prints and draws itself."""

from dataclasses import dataclass
from html import escape

from .board import Board
from .game import Game
from .validator import check
from .wording import printable


@dataclass(frozen=True, repr=False)
class Theorem:
    """A claim about some rules in `game`. It is true if it has no counterexample."""

    name: str
    claim: str
    finding: str
    game: Game
    counterexample: Board | None

    @property
    def holds(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        board = "" if self.holds else f": {self.counterexample}"
        return f"{self._statement()}{board}"

    def _repr_html_(self) -> str:
        picture = "" if self.holds else check(self.counterexample, self.game)._repr_html_()
        return f"<p><code>{escape(self._statement())}</code></p>{picture}"

    def _statement(self) -> str:
        return printable(f"{self.name} ({self.claim}): {self.finding}")
