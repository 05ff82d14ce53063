"""One theorem's result, as a value that prints and draws itself."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from ..board import Board, board_name
from ..display.words import printable
from ..game import Game
from ..validator import check


@dataclass(frozen=True, repr=False)
class Theorem:
    """A claim about some rules, and how it came out. It is true only if the claim is proved.

    Attributes:
        name: "sound", "complete", or the name of a rule that is claimed to be redundant.
        claim: The claim, in words.
        finding: What was found, in words.
        game: The counterexample's game; or else the game in question, or None for every size.
        counterexample: A board that shows the claim false, or None.
        method: What settled the claim, or why nothing did.

    >>> from inarow import prove
    >>> from inarow.rules import without
    >>> theorem = prove(Game(1, 2, 2), without("count_relation")).complete
    >>> theorem.outcome, theorem.counterexample
    ('false', <Board .O>)
    """

    name: str
    claim: str
    finding: str
    game: Game | None
    counterexample: Board | None
    method: str = ""
    undecided: bool = False
    about_one_rule: bool = False  # if so, the finding says "needed" or "redundant" by itself

    @property
    def outcome(self) -> Literal["proved", "false", "undecided"]:
        """How the claim came out."""
        if self.undecided:
            return "undecided"
        return "proved" if self.counterexample is None else "false"

    @property
    def holds(self) -> bool:
        """Whether the claim is proved."""
        return self.outcome == "proved"

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        if self.counterexample is None:
            return self._statement(self.finding)
        return self._statement(f"{self.finding}: {board_name(self.counterexample)}")

    def _repr_html_(self) -> str:
        text = f"<p>{escape(self._statement(self.finding))}</p>"
        if self.counterexample is None or self.game is None:
            return text
        return text + check(self.counterexample, self.game)._repr_html_()

    def _statement(self, finding: str) -> str:
        subject = self.name if self.about_one_rule else f"{self.name} ({self.claim})"
        method = f" [{self.method}]" if self.method else ""
        return printable(f"{subject}: {finding}{method}")
