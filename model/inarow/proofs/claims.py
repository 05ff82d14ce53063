"""What a theorem claims, put as what a counterexample would be."""

from dataclasses import dataclass
from functools import reduce
from operator import and_

from ..board import Board
from ..evaluator import evaluator
from ..expr import BOARD, FIRST, Cells, Formula, Rule, count, supported
from ..game import WORK_LIMIT, Game
from ..geometry import cells_on
from ..play import play
from ..rules import RULES, marks
from ..search.orders import Orders

SOUND, COMPLETE, REDUNDANT = "sound", "complete", "redundant"


class Unconfirmed(Exception):
    """A solver's board is neither a counterexample nor explained, so one of the parts is wrong."""

    def __init__(self, board: Board) -> None:
        super().__init__(f"the solver offered {board!r}, which could not be confirmed")


def all_of(rules: tuple[Rule, ...]) -> Formula:
    return reduce(and_, [rule.formula for rule in rules] or [count(FIRST) >= 0])


def landings(game: Game) -> Cells:
    """Where a mark may land, if the cell is empty."""
    return supported(marks) if game.gravity else BOARD


def broken(rules: tuple[Rule, ...], board: Board, game: Game) -> list[Rule]:
    """The rules that the evaluator finds broken. `game` names the starter."""
    value = evaluator(board, game, game.first)
    return [rule for rule in rules if not value(rule.formula)]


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

    def suspects(self, game: Game) -> Formula:
        """True of every counterexample, given that the standard rules are right."""
        if self.kind == SOUND:
            return all_of(RULES) & ~all_of(self.rules)
        if self.kind == COMPLETE:
            return all_of(self.rules) & ~all_of(RULES) if game.rules_suffice else all_of(self.rules)
        return all_of(self.rules) & ~all_of(self.goal)

    def is_refuted_by(self, board: Board, game: Game) -> bool:
        """Whether the evaluator and the search confirm a counterexample."""
        kept, orders = not broken(self.rules, board, game), Orders(board, game, WORK_LIMIT)
        if self.kind == REDUNDANT:
            return kept and bool(broken(self.goal, board, game))
        return kept == (self.kind == COMPLETE) != orders.exist() == orders.reach()

    def is_upheld_by(self, board: Board, game: Game) -> bool:
        """Whether a solver could rightly offer this board, though it is no counterexample.

        That can be only where the rules do not suffice, as a solver cannot search for an order.
        """
        kept, orders = not broken(self.rules, board, game), Orders(board, game, WORK_LIMIT)
        if game.rules_suffice or self.kind == REDUNDANT or kept != (self.kind == COMPLETE):
            return False
        if self.kind == SOUND:
            return not (orders.exist() or orders.reach())
        return play(cells_on(orders.one() or (), game), game).board == board

    def refutation(self, board: Board, game: Game) -> str:
        """What a counterexample shows."""
        if self.kind == SOUND:
            names = (rule.name for rule in broken(self.rules, board, game))
            return f"false: this board is reachable, but breaks {' and '.join(names)}"
        if self.kind == COMPLETE:
            return "false: this board keeps the rules, but no game reaches it"
        return "false, so it is needed: only it rejects this board"
