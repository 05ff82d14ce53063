"""Holds the rules against python-constraint's ordering model, which knows nothing of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import islice

from ..board import MOST_CELLS_LISTED, Board, board_name, every_board
from ..display.words import counted
from ..evaluator import sides
from ..expr import Rule, rule_tuple
from ..game import TIC_TAC_TOE, Game, Player, check_game, player_at
from ..generating.near_misses import mixed_boards
from ..generating.uniform import MAX_SAMPLED_CELLS
from ..ordering import model_of, model_orders
from ..report import Report
from ..rules import RULES
from ..search.chance import seeded
from ..speedups.compiled import keeps_all, values_of
from ..validator import check, is_valid

DEFAULT_SAMPLE = 1_000

# The most marks on which python-constraint is sure to finish: with its last move given; and left
# to itself, or with gravity or exact runs.
_MOST_MARKS_BY_CASES = 60
_MOST_MARKS_IN_ONE_PIECE = 12


@dataclass(frozen=True, repr=False)
class CrossCheck:
    """What `cross_check` finds. It is true if the rules and the model agree on every board tried.

    Attributes:
        boards: How many boards were tried.
        reachable: How many of them the model reaches.
        near_misses: How many it does not, though they break one standard rule at most.
        disagreements: The boards that the rules get wrong, fewest marks first.
        wrongly_accepted: How many of those keep the rules, but are unreachable.
        wrongly_refused: How many of those are reachable, but break a rule.
        most_marks: The most marks in a sampled board, or None if every board was tried.
        search_only: With gravity or exact runs, the unreachable boards that keep the rules.

    >>> from inarow.rules import without
    >>> found = cross_check(Game(1, 2, 2), without("count_relation"))
    >>> found.wrongly_accepted, found.wrongly_refused
    (2, 0)
    """

    game: Game
    rules: tuple[Rule, ...]
    boards: int
    reachable: int
    near_misses: int
    disagreements: list[Board]
    most_marks: int | None
    search_only: int = 0
    wrongly_accepted: int = 0
    wrongly_refused: int = 0

    def __bool__(self) -> bool:
        return not self.disagreements

    def smallest(self) -> Report | None:
        """The report, by the rules given, on the first disagreement."""
        if not self.disagreements:
            return None
        return check(self.disagreements[0], self.game, self.rules)

    def __repr__(self) -> str:
        tested = "the rules"
        if not self.game.rules_suffice:
            tested = "the rules, alone and with the search,"
        scope = "every board"
        if self.most_marks is not None:
            scope = f"a sample of up to {self.most_marks} marks, which the model can finish"
        lines = [
            f"{self.game}: {tested} against python-constraint, on {scope}",
            f"{counted(self.boards, 'board')}, of which {self.reachable:,} reachable and "
            f"{self.near_misses:,} near misses: {self._finding()}",
        ]
        if not self.game.rules_suffice:
            lines.append(f"only the search refutes {counted(self.search_only, 'board')}")
        return "\n".join(lines)

    def _finding(self) -> str:
        if not self.disagreements:
            return "no disagreement"
        return (
            f"{counted(len(self.disagreements), 'disagreement')}, {self.wrongly_accepted:,} "
            f"wrongly accepted and {self.wrongly_refused:,} wrongly refused; "
            f"the smallest is {board_name(self.disagreements[0])}"
        )

    def _repr_html_(self) -> str:
        text = "".join(f"<p>{escape(line)}</p>" for line in repr(self).split("\n"))
        report = self.smallest()
        return text if report is None else text + report._repr_html_()


def cross_check(
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    sample: int | None = None,
    seed: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> CrossCheck:
    """Test some rules against python-constraint's search for a move order, board by board.

    Args:
        game: The game, of up to 2,500 cells.
        rules: The rules to test.
        sample: How many boards to try. By default, all of them up to 12 cells, and then 1,000.
        seed: Chooses the sample. It is 0 by default.
        progress: Called with the boards done so far, and their total.

    Returns:
        A `CrossCheck`, which is true if the two always agree.

    Raises:
        ValueError: If the game is too large, or the sample empty.

    >>> found = cross_check(Game(2, 3, 2))
    >>> bool(found), found.boards
    (True, 729)
    """
    check_game(game)
    rules = rule_tuple(rules)
    if sample is None and game.area <= MOST_CELLS_LISTED:
        total = 3**game.area
        most_marks = None
        boards = every_board(game.rows, game.cols)
    else:
        total = DEFAULT_SAMPLE if sample is None else sample
        if total < 1:
            raise ValueError(f"a sample has one board or more, not {total}")
        if game.area > MAX_SAMPLED_CELLS:
            raise ValueError(f"a cross-check is limited to {MAX_SAMPLED_CELLS:,} cells")
        within_reach = _MOST_MARKS_BY_CASES if game.rules_suffice else _MOST_MARKS_IN_ONE_PIECE
        most_marks = min(game.area, within_reach)
        boards = islice(mixed_boards(game, seeded(seed or 0), most_marks), total)

    tally = _Tally(game, rules)
    for done, board in enumerate(boards, 1):
        tally.add(board)
        progress(done, total)
    disagreements = tally.wrongly_accepted | tally.wrongly_refused
    return CrossCheck(
        game,
        rules,
        boards=total,
        reachable=tally.reachable,
        near_misses=tally.near_misses,
        disagreements=sorted(disagreements, key=lambda board: (board.ply, board.cells[::-1])),
        most_marks=most_marks,
        search_only=tally.search_only,
        wrongly_accepted=len(tally.wrongly_accepted),
        wrongly_refused=len(tally.wrongly_refused),
    )


class _Tally:
    """How the rules and the model have compared, on the boards so far."""

    def __init__(self, game: Game, rules: tuple[Rule, ...]) -> None:
        self.reachable = 0
        self.near_misses = 0
        self.search_only = 0
        self.wrongly_accepted: set[Board] = set()
        self.wrongly_refused: set[Board] = set()
        self._game = game
        self._rules = rules
        self._keeps_rules = keeps_all(rules, game)
        self._standard_verdicts = values_of([rule.formula for rule in RULES], game)

    def add(self, board: Board) -> None:
        game = self._game
        valid = is_valid(board, game, self._rules)
        if any(_model_reaches(board, game, first) for first in game.starters):
            self.reachable += 1
            if not valid:
                self.wrongly_refused.add(board)
            return

        readings = [sides(board, first) for first in game.starters]
        keeps_rules = any(self._keeps_rules(*marks) for marks in readings)
        standard_faults = min(self._standard_verdicts(*marks).count(False) for marks in readings)
        if standard_faults <= 1:
            self.near_misses += 1
        if keeps_rules and not game.rules_suffice:
            self.search_only += 1
        # The search would cover for a rule that is missing, so the rules also answer alone.
        if valid or (keeps_rules and standard_faults > 0):
            self.wrongly_accepted.add(board)


def _model_reaches(board: Board, game: Game, first: Player) -> bool:
    if board.ply <= _MOST_MARKS_IN_ONE_PIECE:
        return next(model_orders(board, game, first), None) is not None
    # To refute a large board in one piece takes the solver too long, so try each final mark.
    last_mover = player_at(board.ply, first)
    for index, mark in enumerate(board.cells):
        if mark == last_mover:
            problem = model_of(board, game, first, final=divmod(index, game.cols))
            if problem is not None and problem.getSolution():
                return True
    return False
