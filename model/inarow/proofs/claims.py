"""What a theorem claims, put as what a counterexample would be."""

from dataclasses import dataclass
from functools import reduce
from operator import and_

from ..board import Board
from ..expr import FIRST, Formula, Rule, count
from ..game import WORK_LIMIT, Game
from ..interpreters.compiled import broken, sides
from ..rules import RULES
from ..search.orders import Orders

SOUND, COMPLETE, REDUNDANT = "sound", "complete", "redundant"


def all_of(rules: tuple[Rule, ...]) -> Formula:
    return reduce(and_, [rule.formula for rule in rules] or [count(FIRST) >= 0])


@dataclass(frozen=True)
class Claim:
    """That `rules` are sound, or complete; or that `goal` follows from them."""

    kind: str
    rules: tuple[Rule, ...]
    goal: tuple[Rule, ...] = ()

    @property
    def name(self) -> str:
        return self.goal[0].name if self.goal else self.kind

    @property
    def sentence(self) -> str:
        return {
            SOUND: "every reachable board keeps the rules",
            COMPLETE: "every board that keeps the rules is reachable",
            REDUNDANT: "it follows from the other rules",
        }[self.kind]

    def suspects(self, gravity: bool) -> Formula:
        """True of every counterexample, given that the standard rules are right."""
        if self.kind == SOUND:
            return all_of(RULES) & ~all_of(self.rules)
        if self.kind == COMPLETE:
            return all_of(self.rules) if gravity else all_of(self.rules) & ~all_of(RULES)
        return all_of(self.rules) & ~all_of(self.goal)

    def is_refuted_by(self, board: Board, game: Game) -> bool:
        """Whether the evaluator and the search confirm a counterexample."""
        marks = sides(board, game.first)
        kept = not broken(self.rules, marks, game)
        if self.kind == REDUNDANT:
            return kept and bool(broken(self.goal, marks, game))
        return kept == (self.kind == COMPLETE) != Orders(board, game, WORK_LIMIT).exist()

    def refutation(self, board: Board, game: Game) -> str:
        """What a counterexample shows."""
        if self.kind == SOUND:
            names = (rule.name for rule in broken(self.rules, sides(board, game.first), game))
            return f"false: this board is reachable, but breaks {' and '.join(names)}"
        if self.kind == COMPLETE:
            return "false: this board keeps the rules, but no game reaches it"
        return "false, so it is needed: only it rejects this board"
