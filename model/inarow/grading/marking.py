"""Marks submissions: each problem that a file solves, on the boards that it answered."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean

from ..game import TIC_TAC_TOE
from .comparing import agrees
from .findings import INCOMPLETE, TIMEOUT, Comparison, Disagreement, Failure
from .leetcode import PROBLEMS
from .model_findings import ModelComparison
from .models import NO_SOLUTION, ModelFault
from .problems import Question, kind_names, problem_for, rounded_down, score
from .submissions import Answers, Waiting, answers_of
from .subprocesses import TIME_LIMIT, Runner
from .worker import MODEL

LONGEST_WAIT = 300  # seconds, for a submission that keeps answering, if no time limit is given

_SIGN_OF_A_MODEL = re.compile(rb"^(def model\b|(from|import) constraint\b)", re.MULTILINE)

_Ask = Callable[[str, Sequence[Question]], Answers]


@dataclass(frozen=True)
class Grade:
    """One row of the mark sheet. `wrong` counts the wrong answers on each kind of board."""

    file: str
    problem: int | str | None  # None if the file did not load
    score: float | None  # None if it is incomplete
    wrong: dict[str, int]
    comparison: Comparison
    unanswered: int = 0  # the boards that a mark leaves out, as the time ran out


def grades(
    files: Sequence[str], time_limit: float | None, on_progress: Callable[[str, int, int], object]
) -> Generator[list[Grade], None, None]:
    """For each file in order, a grade for each problem that it solves; maybe none.

    `on_progress` is told now and then of a slow file, its answers so far, and the questions.
    """
    expected = MODEL if any(map(_looks_like_a_model, files)) else "validTicTacToe"
    problem_for(expected)  # made once here, and not by each thread
    waiting = Waiting(LONGEST_WAIT if time_limit is None else time_limit, on_progress)
    with Runner(TIME_LIMIT if time_limit is None else time_limit) as runner:
        yield from runner.map(partial(_grades_of, runner, waiting, expected), files)


def _looks_like_a_model(file: str) -> bool:
    with suppress(OSError):  # which its own row will tell of
        return _SIGN_OF_A_MODEL.search(Path(file).read_bytes()) is not None
    return False


def _grades_of(runner: Runner, waiting: Waiting, expected: str, file: str) -> list[Grade]:
    """The expected problem is asked first, and its process says which methods the file has."""

    def ask(method: str, questions: Sequence[Question]) -> Answers:
        if method == MODEL:
            arguments: list[object] = [(each.board.cells, each.answer) for each in questions]
        else:
            arguments = [each.argument for each in questions]
        return answers_of(file, method, arguments, runner, waiting)

    first = ask(expected, problem_for(expected).questions)
    if not first.methods and first.failure is not None:
        return [Grade(file, None, 0, {}, Comparison(TIC_TAC_TOE, [], [], None, first.failure))]
    found = []
    for method in first.methods:
        answers = first if method == expected else ask(method, problem_for(method).questions)
        found.append(_grade(file, method, answers, ask))
    return found


def _grade(file: str, method: str, answers: Answers, ask: _Ask) -> Grade:
    problem = problem_for(method)
    answered = problem.questions[: len(answers.replies)]
    replies = list(zip(answered, answers.replies, strict=False))
    mistakes = [(asked, got) for asked, got in replies if not _is_right(method, asked, got)]
    mistakes.sort(key=lambda mistake: mistake[0].simplicity)
    wrong = Counter(question.kind for question, _ in mistakes)

    finished_edge_cases = len(answered) >= problem.edge_cases
    unanswered = len(problem.questions) - len(answered) if finished_edge_cases else 0
    is_incomplete = unanswered > 0 and not mistakes
    failure = None if finished_edge_cases else _stopped_short(answers, problem.edge_cases)
    if is_incomplete:
        failure = Failure(INCOMPLETE, "no failure seen")

    boards = [question.board for question in answered]
    disagreements = [Disagreement(q.board, q.answer, got, q.argument) for q, got in mistakes]
    comparison: Comparison
    if method == MODEL:
        solutions = {asked.board: got for asked, got in replies if isinstance(got, int)}
        comparison = ModelComparison(
            TIC_TAC_TOE, disagreements, boards, MODEL, failure, _solutions=solutions
        )
        wrong_verdicts = Counter(q.kind for q, got in mistakes if not _has_the_verdict(q, got))
        tallies = [wrong, wrong_verdicts]  # so that one slip in every order does not score 0
    else:
        tallies = [wrong]
        name = f"Solution().{method}"
        is_of_moves = method == "tictactoe"
        comparison = Comparison(TIC_TAC_TOE, disagreements, boards, name, failure, is_of_moves)
    mark = fmean(score(answered, each) for each in tallies) if finished_edge_cases else 0
    if mistakes and _passes_afresh(method, *mistakes[0], ask):
        comparison = replace(comparison, _passes_afresh=True)
    return Grade(
        file,
        PROBLEMS.get(method, method),
        None if is_incomplete else rounded_down(mark),
        {kind: wrong[kind] for kind in kind_names(method)},
        comparison,
        unanswered,
    )


def _is_right(method: str, question: Question, got: object) -> bool:
    """A model has been judged in its process, which gives a right one's number of solutions."""
    return isinstance(got, int) if method == MODEL else agrees(got, question.answer)


def _has_the_verdict(question: Question, got: object) -> bool:
    """Whether a model that is at fault at least gives a reachable board some order."""
    has_an_order = isinstance(got, ModelFault) and bool(got.plies) and got.kind != NO_SOLUTION
    return has_an_order and bool(question.answer)


def _passes_afresh(method: str, question: Question, got: object, ask: _Ask) -> bool:
    """Whether a new process gets the question right. A loop is not waited for again."""
    if isinstance(got, Failure) and got.kind == TIMEOUT:
        return False
    return any(_is_right(method, question, again) for again in ask(method, [question]).replies)


def _stopped_short(answers: Answers, edge_cases: int) -> Failure:
    """Why a submission has no score."""
    failure = answers.failure or Failure(TIMEOUT, "it stopped")
    detail = f"{failure.detail}, with {len(answers.replies):,} of {edge_cases} edge cases answered"
    if failure.kind == TIMEOUT:
        detail += "; raise --time-limit"
    return Failure(failure.kind, detail)
