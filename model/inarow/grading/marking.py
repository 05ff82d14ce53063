"""Marks LeetCode submissions, each in a process of its own, and scores them by kind of board."""

import json
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import floor
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from ..board import Board
from ..bulk.many import check_many
from ..game import TIC_TAC_TOE, Status
from ..rules import RULES
from . import leetcode
from .comparing import agrees, boards_to_try, questions
from .findings import CRASH, TIMEOUT, Comparison, Disagreement, Failure
from .subprocesses import Runner

SEVERAL = "several_rules"
_CONFIRMING = 1  # second in which an input, given alone, may show that it was not to blame


class Problem(NamedTuple):
    boards: list[Board]
    arguments: list[object]
    answers: list[object]
    kinds: list[str]


class _Unexpected(str):
    """The `repr` of an answer that is of no use."""

    __repr__ = str.__str__


@dataclass(frozen=True)
class Mark:
    """`wrong` counts the boards of each kind that got a wrong answer, or none."""

    file: str
    problem: int | None
    score: float
    wrong: dict[str, int]
    comparison: Comparison


def marks(files: Sequence[str], time_limit: float) -> Generator[Mark, None, None]:
    """Each file's mark, in order."""
    inputs = json.dumps({method: _problem(method).arguments for method in leetcode.PROBLEMS})
    with Runner(time_limit) as runner:
        yield from runner.map(partial(_mark, runner, inputs), files)


def score(problem: Problem, wrong: Counter[str]) -> float:
    """Balanced accuracy, adjusted so that a constant answer gets 0, over each kind's credit.

    A kind with any wrong answer keeps only half of its share of right ones.
    """
    sizes, credits = Counter(problem.kinds), defaultdict(list)
    for kind, answer in dict(zip(problem.kinds, problem.answers, strict=True)).items():
        credits[answer].append((1 - wrong[kind] / sizes[kind]) / 2 if wrong[kind] else 1)
    adjusted = (sum(map(fmean, credits.values())) - 1) / (len(credits) - 1)
    return floor(1000 * max(0, adjusted) + 1e-9) / 1000


@cache
def kind_names() -> list[str]:
    """Each result, and then each rule."""
    present = set(_problem("validTicTacToe").kinds)
    return [
        str(name) for name in (*Status, *(rule.name for rule in RULES), SEVERAL) if name in present
    ]


@cache
def _problem(method: str) -> Problem:
    """A rule's kind is the boards that break it, and as few others as can be."""
    asks = "valid" if method == "validTicTacToe" else "winner"
    truths, spell = questions(boards_to_try(TIC_TAC_TOE), TIC_TAC_TOE, asks)
    verdicts = check_many(list(truths))
    kinds = np.where(verdicts.valid, verdicts.status, SEVERAL).astype(object)
    faults = np.sum(list(verdicts.broken.values()), 0)
    for rule, mask in verdicts.broken.items():
        kinds[mask & (faults == faults[mask].min(initial=len(verdicts.broken)))] = rule
    return Problem(list(truths), list(map(spell, truths)), list(truths.values()), kinds.tolist())


def _mark(runner: Runner, inputs: str, file: str) -> Mark:
    failure: Failure | None
    (method, *replies), failure = _run(runner, file, inputs, runner.time_limit)
    if not isinstance(method, str):
        return Mark(file, None, 0, {}, Comparison(TIC_TAC_TOE, [], [], None, method or failure))
    problem = _problem(method)
    if len(replies) < len(problem.boards):
        alone = json.dumps({method: [problem.arguments[len(replies)]]})
        (started, *answer), _ = _run(runner, file, alone, min(runner.time_limit, _CONFIRMING))
        if not started:  # it is slow even to load
            (started, *answer), _ = _run(runner, file, alone, runner.time_limit)
        if started and not answer:
            replies, failure = [*replies, failure], None
        else:
            done = f"{failure.detail}, with {len(replies):,} of {len(problem.boards):,} answered"
            advice = "; raise --time-limit" if failure.kind == TIMEOUT else ""
            failure = failure._replace(detail=done + advice)
    else:
        failure = None
    found, wrong = list[Disagreement](), Counter(problem.kinds[len(replies) :])
    for board, given, expected, kind, got in zip(*problem, replies, strict=False):
        if isinstance(got, _Unexpected) or not agrees(got, expected):
            found.append(Disagreement(board, expected, got, given))
            wrong[kind] += 1
    tried = problem.boards[: len(replies)]
    comparison = Comparison(TIC_TAC_TOE, found, tried, f"Solution().{method}", failure)
    counts = {kind: wrong[kind] for kind in kind_names() if kind in problem.kinds}
    return Mark(file, leetcode.PROBLEMS[method], score(problem, wrong), counts, comparison)


def _run(runner: Runner, file: str, inputs: str, time_limit: float) -> tuple[list[Any], Failure]:
    """The replies, or just None; and what to say if they stop short."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (answers := Path(folder, "answers")).touch()
        script = [sys.executable, "-I", "-X", "utf8", leetcode.__file__]
        ended = runner.run([*script, os.path.abspath(file), str(answers)], inputs, time_limit)
        lines = answers.read_text().split("\n")[:-1] if answers.exists() else []
    try:
        replies = json.loads(f"[{','.join(lines)}]", object_hook=_reply)
    except ValueError:  # the solution has written to the file too
        replies = []
    early = Failure(CRASH, "it ended its own process")
    return replies or [None], ended if isinstance(ended, Failure) else early


def _reply(fields: dict[str, str]) -> object:
    return (
        Failure(CRASH, fields["raised"]) if "raised" in fields else _Unexpected(fields.get("gave"))
    )
