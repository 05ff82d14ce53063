"""What a theorem claims, put as what a counterexample would be."""

from dataclasses import dataclass

from ..board import MOST_CELLS_LISTED, Board
from ..evaluator import evaluator
from ..expr import BOARD, Cells, Formula, Rule, all_of, supported
from ..game import WORK_LIMIT, Game
from ..geometry import cells_on
from ..play import play
from ..rules import RULES, marks
from ..search.orders import Orders

SOUND = "sound"
COMPLETE = "complete"
REDUNDANT = "redundant"


class Unconfirmed(Exception):
    """A solver's board is neither a counterexample nor explained, so one of the parts is wrong."""

    def __init__(self, board: Board) -> None:
        super().__init__(f"the solver offered {board!r}, which could not be confirmed")


def keeping(rules: tuple[Rule, ...]) -> Formula:
    """The formula that says that a board keeps every one of the rules."""
    return all_of(rule.formula for rule in rules)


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
        """A formula that is true of every counterexample, if the standard rules are right."""
        if self.kind == SOUND:
            return keeping(RULES) & ~keeping(self.rules)
        if self.kind == REDUNDANT:
            return keeping(self.rules) & ~keeping(self.goal)
        if game.rules_suffice:
            return keeping(self.rules) & ~keeping(RULES)
        return keeping(self.rules)

    def is_refuted_by(self, board: Board, game: Game) -> bool:
        """Whether the evaluator and the search confirm a counterexample."""
        keeps_rules = not broken(self.rules, board, game)
        if self.kind == REDUNDANT:
            breaks_goal = len(broken(self.goal, board, game)) > 0
            return keeps_rules and breaks_goal
        if self.kind == SOUND:
            return not keeps_rules and _searches_agree(board, game, reachable=True)
        return keeps_rules and _searches_agree(board, game, reachable=False)

    def is_upheld_by(self, board: Board, game: Game) -> bool:
        """Whether a solver could rightly offer this board, though it is no counterexample.

        That can be only where the rules do not suffice, as a solver cannot search for an order.
        """
        if game.rules_suffice or self.kind == REDUNDANT:
            return False
        keeps_rules = not broken(self.rules, board, game)
        if self.kind == SOUND:
            return not keeps_rules and _searches_agree(board, game, reachable=False)
        return keeps_rules and _play_reaches(board, game)

    def refutation(self, board: Board, game: Game, name_starter: bool) -> str:
        """What a counterexample shows. With `name_starter`, it says who is taken to start."""
        starter = f" with {game.first} first" if name_starter else ""
        if self.kind == SOUND:
            names = " and ".join(rule.name for rule in broken(self.rules, board, game))
            return f"false: this board is reachable{starter}, but breaks {names}"
        if self.kind == COMPLETE:
            return f"false: this board keeps the rules, but no game{starter} reaches it"
        return f"needed: only it rejects this board{starter}"


def _searches_agree(board: Board, game: Game, reachable: bool) -> bool:
    """Whether the shortcuts, and on a small board python-constraint too, give this answer."""
    orders = Orders(board, game, WORK_LIMIT)
    if orders.exist_by_shortcut() != reachable:
        return False
    return game.area > MOST_CELLS_LISTED or orders.exist_by_model() == reachable


def _play_reaches(board: Board, game: Game) -> bool:
    """Whether the search finds moves which, played forwards, make this board."""
    order = Orders(board, game, WORK_LIMIT).one()
    return order is not None and play(cells_on(order, game), game).board == board
