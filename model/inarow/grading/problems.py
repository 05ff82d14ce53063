"""The problems for a class: what is asked, in what order, and how the answers are scored."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from math import floor
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..board import Board
from ..bulk.many import check_many
from ..game import TIC_TAC_TOE, Status
from ..generating.edges import edge_cases
from ..generating.questions import Kind, boards_to_try, questions
from ..rules import RULES
from .worker import MODEL

SEVERAL = "several_rules"

_KINDS: dict[str, Kind] = {"validTicTacToe": "valid", "tictactoe": "winner", MODEL: "model"}


class Question(NamedTuple):
    """One board to ask about. Its `kind` is how it stands, or the rule that it breaks."""

    board: Board
    argument: object
    answer: object
    kind: str
    simplicity: int  # its place among all the boards, fewest marks first


class Problem(NamedTuple):
    """Every question, in the order of asking. The first few are the edge cases."""

    questions: list[Question]
    edge_cases: int


@cache
def problem_for(method: str) -> Problem:
    """The edge cases, and then each kind of board in turn, so that a slow solution meets all."""
    asked = questions(boards_to_try(TIC_TAC_TOE), TIC_TAC_TOE, _KINDS[method])
    boards = list(asked.answers)
    edge_boards = {case.board for case in edge_cases()}
    edges = []
    by_kind = defaultdict[str, list[Question]](list)
    for place, (board, kind) in enumerate(zip(boards, _kinds(boards), strict=True)):
        question = Question(board, asked.argument_for(board), asked.answers[board], kind, place)
        if board in edge_boards:
            edges.append(question)
        else:
            by_kind[kind].append(question)
    for group in by_kind.values():
        Random(0).shuffle(group)  # so that any first part is a fair sample of its kind
    rest = [each for turn in zip_longest(*by_kind.values()) for each in turn if each is not None]
    return Problem(edges + rest, len(edges))


@cache
def kind_names(method: str = "validTicTacToe") -> list[str]:
    """The kinds of board that a problem has: each result, and then each rule."""
    present = {question.kind for question in problem_for(method).questions}
    names = [*map(str, Status), *(rule.name for rule in RULES), SEVERAL]
    return [name for name in names if name in present]


def score(answered: Sequence[Question], wrong: Counter[str]) -> float:
    """Balanced accuracy, adjusted so that a constant answer gets 0, over each kind's credit.

    A kind with any wrong answer keeps only half of its share of right ones.
    """
    sizes = Counter(question.kind for question in answered)
    answer_of_kind = {question.kind: question.answer for question in answered}
    credits = defaultdict[object, list[float]](list)
    for kind, answer in answer_of_kind.items():
        share_right = 1 - wrong[kind] / sizes[kind]
        credits[answer].append(1 if wrong[kind] == 0 else share_right / 2)
    adjusted = (sum(map(fmean, credits.values())) - 1) / (len(credits) - 1)
    return max(0, adjusted)


def rounded_down(mark: float) -> float:
    """To three places, so that no slip rounds up to full marks; but not for a float's own error."""
    return floor(1000 * mark + 1e-9) / 1000


def _kinds(boards: list[Board]) -> list[str]:
    """Each board's kind. A rule's is the boards that break it, and as few others as can be."""
    verdicts = check_many(boards)
    kinds = np.where(verdicts.valid, verdicts.status, SEVERAL).astype(object)
    faults = np.sum(list(verdicts.broken.values()), 0)
    for rule, breaks_it in verdicts.broken.items():
        if breaks_it.any():
            kinds[breaks_it & (faults == faults[breaks_it].min())] = rule
    return list(kinds)
