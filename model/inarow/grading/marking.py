"""Marks LeetCode submissions: each problem that a file solves, on the boards that it answered."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import partial

from ..game import TIC_TAC_TOE
from .comparing import agrees
from .findings import INCOMPLETE, TIMEOUT, Comparison, Disagreement, Failure
from .leetcode import PROBLEMS
from .problems import kind_names, problem_for, score
from .submissions import Answers, Unusable, Waiting, answers_of
from .subprocesses import TIME_LIMIT, Runner

LONGEST_WAIT = 300  # seconds, for a submission that keeps answering, if no time limit is given

_USUAL_METHOD = "validTicTacToe"


@dataclass(frozen=True)
class Grade:
    """One row of the mark sheet. `wrong` counts the wrong answers on each kind of board."""

    file: str
    problem: int | None  # None if the file did not load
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
    problem_for(_USUAL_METHOD)  # made once here, and not by each thread
    waiting = Waiting(LONGEST_WAIT if time_limit is None else time_limit, on_progress)
    with Runner(TIME_LIMIT if time_limit is None else time_limit) as runner:
        yield from runner.map(partial(_grades_of, runner, waiting), files)


def _grades_of(runner: Runner, waiting: Waiting, file: str) -> list[Grade]:
    """The usual problem is asked first, and its process says which methods the file has."""

    def ask(method: str) -> Answers:
        arguments = [question.argument for question in problem_for(method).questions]
        return answers_of(file, method, arguments, runner, waiting)

    usual = ask(_USUAL_METHOD)
    if not usual.methods and usual.failure is not None:
        return [Grade(file, None, 0, {}, Comparison(TIC_TAC_TOE, [], [], None, usual.failure))]
    return [
        _grade(file, method, usual if method == _USUAL_METHOD else ask(method))
        for method in usual.methods
    ]


def _grade(file: str, method: str, answers: Answers) -> Grade:
    problem = problem_for(method)
    answered = problem.questions[: len(answers.replies)]
    mistakes = [
        (question, got)
        for question, got in zip(answered, answers.replies, strict=False)
        if isinstance(got, Unusable) or not agrees(got, question.answer)
    ]
    mistakes.sort(key=lambda mistake: mistake[0].simplicity)
    wrong = Counter(question.kind for question, _ in mistakes)

    finished_edge_cases = len(answered) >= problem.edge_cases
    unanswered = len(problem.questions) - len(answered) if finished_edge_cases else 0
    is_incomplete = unanswered > 0 and not mistakes
    failure = None if finished_edge_cases else _stopped_short(answers, problem.edge_cases)
    if is_incomplete:
        failure = Failure(INCOMPLETE, "no failure seen")
    mark = score(answered, wrong) if finished_edge_cases else 0
    comparison = Comparison(
        TIC_TAC_TOE,
        [Disagreement(asked.board, asked.answer, got, asked.argument) for asked, got in mistakes],
        [question.board for question in answered],
        f"Solution().{method}",
        failure,
        _is_of_moves=method != _USUAL_METHOD,
    )
    return Grade(
        file,
        PROBLEMS[method],
        None if is_incomplete else mark,
        {kind: wrong[kind] for kind in kind_names(method)},
        comparison,
        unanswered,
    )


def _stopped_short(answers: Answers, edge_cases: int) -> Failure:
    """Why a submission has no score."""
    failure = answers.failure or Failure(TIMEOUT, "it stopped")
    detail = f"{failure.detail}, with {len(answers.replies):,} of {edge_cases} edge cases answered"
    if failure.kind == TIMEOUT:
        detail += "; raise --time-limit"
    return Failure(failure.kind, detail)
