"""Holds the rules against python-constraint's ordering model, which knows nothing of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import islice, product

from ..board import Board, board_name
from ..display.words import counted
from ..expr import Rule, rule_tuple
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game, player_at
from ..interpreters.compiled import broken, sides
from ..ordering import model_orders, ordering_model
from ..report import Report
from ..rules import RULES
from ..search.near_misses import mixed_boards
from ..search.witnesses import seeded
from ..validator import check, starters

LISTED_CELLS = 12  # up to this size, every board is tried
DEFAULT_SAMPLE, MAX_SAMPLED_CELLS = 1_000, 2_500

_MOST_MARKS = {False: 60, True: 12}  # by gravity: what the model is sure to finish
_MARKS_IN_ONE_PIECE = 12


@dataclass(frozen=True, repr=False)
class CrossCheck:
    """It is true if the rules and the model agree on every board tried.

    A near miss is an unreachable board that breaks no more than one of the standard rules.
    """

    game: Game
    rules: tuple[Rule, ...]
    boards: int
    reachable: int
    near_misses: int
    disagreements: list[Board]  # fewest marks first
    most_marks: int | None  # in a sampled board; None if every board was tried

    def __bool__(self) -> bool:
        return not self.disagreements

    def smallest(self) -> Report | None:
        """The report, by the rules given, on the first disagreement."""
        return check(self.disagreements[0], self.game, self.rules) if self.disagreements else None

    def __repr__(self) -> str:
        scope = "every board"
        if self.most_marks is not None:
            scope = f"a sample of up to {self.most_marks} marks, which the model can finish"
        verdict = (
            "the full verdict (rules, then gravity search)" if self.game.gravity else "the rules"
        )
        finding = (
            counted(len(self.disagreements), "disagreement") if not self else "no disagreement"
        )
        smallest = "".join(f"; the smallest is {board_name(b)}" for b in self.disagreements[:1])
        return (
            f"{self.game}: {verdict} against python-constraint, on {scope}\n"
            f"{counted(self.boards, 'board')}, of which {self.reachable:,} reachable and "
            f"{self.near_misses:,} near misses: {finding}{smallest}"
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
    if sample is None and game.area <= LISTED_CELLS:
        total, fillings = 3**game.area, product(".XO", repeat=game.area)
        boards: Iterable[Board] = (Board(game.rows, game.cols, "".join(c)) for c in fillings)
    else:
        if (total := DEFAULT_SAMPLE if sample is None else sample) < 1:
            raise ValueError(f"a sample has one board or more, not {total}")
        if game.area > MAX_SAMPLED_CELLS:
            raise ValueError(f"a cross-check is limited to {MAX_SAMPLED_CELLS:,} cells")
        most_marks = min(game.area, _MOST_MARKS[game.gravity])
        boards = islice(mixed_boards(game, seeded(seed or 0), most_marks), total)
    reachable = near_misses = 0
    disagreements = set()
    for done, board in enumerate(boards, 1):
        reached = any(_model_reaches(board, game, first) for first in game.starters)
        if reached != bool(starters(board.cells, game, rules, WORK_LIMIT)):
            disagreements.add(board)
        reachable += reached
        near_misses += not reached and any(
            len(broken(RULES, sides(board, p), game)) < 2 for p in game.starters
        )
        progress(done, total)
    ordered = sorted(disagreements, key=lambda board: (board.ply, board.cells[::-1]))
    return CrossCheck(game, rules, total, reachable, near_misses, ordered, most_marks)


def _model_reaches(board: Board, game: Game, first: str) -> bool:
    if board.ply <= _MARKS_IN_ONE_PIECE:
        return next(model_orders(board, game, first), None) is not None
    # To refute a large board in one piece takes the solver too long, so try each final mark.
    mover = player_at(board.ply, first)
    finals = (divmod(index, game.cols) for index, mark in enumerate(board.cells) if mark == mover)
    problems = (ordering_model(board, game, first, final=final) for final in finals)
    return any(problem and problem.getSolution() for problem in problems)
