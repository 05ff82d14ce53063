"""Holds the rules against python-constraint's ordering model, which knows nothing of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import islice

from ..board import MOST_CELLS_LISTED, Board, board_name, fillings
from ..display.words import counted
from ..evaluator import sides
from ..expr import Rule, rule_tuple
from ..game import TIC_TAC_TOE, Game, check_game, player_at
from ..interpreters.compiled import keeps_all, values_of
from ..ordering import model_orders, ordering_model
from ..report import Report
from ..rules import RULES
from ..search.near_misses import mixed_boards
from ..search.witnesses import seeded
from ..validator import check, is_valid

DEFAULT_SAMPLE, MAX_SAMPLED_CELLS = 1_000, 2_500

_MOST_MARKS, _MOST_SEARCHED_MARKS = 60, 12  # what the model is sure to finish
_MARKS_IN_ONE_PIECE = 12


@dataclass(frozen=True, repr=False)
class CrossCheck:
    """It is true if the rules and the model agree on every board tried.

    A near miss is an unreachable board that breaks no more than one of the standard rules.
    `search_only` counts the unreachable boards that keep the rules given.
    """

    game: Game
    rules: tuple[Rule, ...]
    boards: int
    reachable: int
    near_misses: int
    disagreements: list[Board]  # fewest marks first
    most_marks: int | None  # in a sampled board; None if every board was tried
    search_only: int = 0

    def __bool__(self) -> bool:
        return not self.disagreements

    def smallest(self) -> Report | None:
        """The report, by the rules given, on the first disagreement."""
        return check(self.disagreements[0], self.game, self.rules) if self.disagreements else None

    def __repr__(self) -> str:
        scope = "every board"
        if self.most_marks is not None:
            scope = f"a sample of up to {self.most_marks} marks, which the model can finish"
        verdict, alone = "the rules", ""
        if not self.game.rules_suffice:
            verdict = "the rules, alone and with the search,"
            alone = f"\nonly the search refutes {counted(self.search_only, 'board')}"
        finding = (
            counted(len(self.disagreements), "disagreement") if not self else "no disagreement"
        )
        smallest = "".join(f"; the smallest is {board_name(b)}" for b in self.disagreements[:1])
        return (
            f"{self.game}: {verdict} against python-constraint, on {scope}\n"
            f"{counted(self.boards, 'board')}, of which {self.reachable:,} reachable and "
            f"{self.near_misses:,} near misses: {finding}{smallest}{alone}"
        )

    def _repr_html_(self) -> str:
        picture = "" if (report := self.smallest()) is None else report._repr_html_()
        return "".join(f"<p>{escape(line)}</p>" for line in repr(self).split("\n")) + picture


def cross_check(
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    sample: int | None = None,
    seed: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> CrossCheck:
    """Compare on every board of up to 12 cells, or else on a sample. With no seed, the seed is 0.

    >>> found = cross_check(Game(2, 3, 2))
    >>> bool(found), found.boards
    (True, 729)
    """
    check_game(game)
    rules, most_marks = rule_tuple(rules), None
    if sample is None and game.area <= MOST_CELLS_LISTED:
        total = 3**game.area
        boards: Iterable[Board] = (Board(game.rows, game.cols, c) for c in fillings(game.area))
    else:
        if (total := DEFAULT_SAMPLE if sample is None else sample) < 1:
            raise ValueError(f"a sample has one board or more, not {total}")
        if game.area > MAX_SAMPLED_CELLS:
            raise ValueError(f"a cross-check is limited to {MAX_SAMPLED_CELLS:,} cells")
        most_marks = min(game.area, _MOST_MARKS if game.rules_suffice else _MOST_SEARCHED_MARKS)
        boards = islice(mixed_boards(game, seeded(seed or 0), most_marks), total)
    reachable = near_misses = search_only = 0
    disagreements, keeps = set(), keeps_all(rules, game)
    standard = values_of([rule.formula for rule in RULES], game)
    for done, board in enumerate(boards, 1):
        marks = [sides(board, first) for first in game.starters]
        reached = any(_model_reaches(board, game, first) for first in game.starters)
        faults = min(standard(*each).count(False) for each in marks)
        let_through = not reached and any(keeps(*each) for each in marks)
        # The search would cover for a rule that is missing, so the rules also answer alone.
        if reached != is_valid(board, game, rules) or (let_through and faults):
            disagreements.add(board)
        reachable += reached
        near_misses += not reached and faults < 2
        search_only += let_through and not game.rules_suffice
        progress(done, total)
    ordered = sorted(disagreements, key=lambda board: (board.ply, board.cells[::-1]))
    return CrossCheck(game, rules, total, reachable, near_misses, ordered, most_marks, search_only)


def _model_reaches(board: Board, game: Game, first: str) -> bool:
    if board.ply <= _MARKS_IN_ONE_PIECE:
        return next(model_orders(board, game, first), None) is not None
    # To refute a large board in one piece takes the solver too long, so try each final mark.
    mover = player_at(board.ply, first)
    finals = (divmod(index, game.cols) for index, mark in enumerate(board.cells) if mark == mover)
    problems = (ordering_model(board, game, first, final=final) for final in finals)
    return any(problem and problem.getSolution() for problem in problems)
