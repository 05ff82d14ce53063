"""Asks a submission about boards, in a process of its own, and goes on after a loop."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

from . import worker
from .findings import CRASH, TIMEOUT, Failure
from .models import ModelFault
from .subprocesses import Runner

# The first board to hang may have the whole limit, since a right solution may build a table. If it
# has had most of that and not answered, it is failed, and the limit starts again for the others.
# After that a loop is the likelier cause, and a board has only a little of the limit, or a few
# times as long as the slowest answer so far.
_SHARE_OF_A_HANG = 1 / 2
_LATER_SHARE = 1 / 50
_SLOWDOWN = 4
_SECONDS_BETWEEN_REPORTS = 12  # of progress; a submission that hangs has been stopped by then


class Unusable(str):
    """The `repr` of an answer that is of no use, such as a list."""

    __repr__ = str.__str__


class Waiting(NamedTuple):
    """How long a submission that keeps answering may take, and who is told how far it has got."""

    seconds: float
    on_progress: Callable[[str, int, int], object]  # the file, its answers, and the questions


class Answers(NamedTuple):
    """What a submission made of one problem, within its time limit."""

    methods: list[str]  # those that it has
    replies: list[object]  # for each of the first boards, an answer or a `Failure`
    failure: Failure | None = None  # why there are no more, if there should be


def answers_of(
    file: str, method: str, arguments: Sequence[object], runner: Runner, waiting: Waiting
) -> Answers:
    """The method's answer to each argument; or none, if the file has no such method.

    A board on which the process loops or dies is failed, and a new process takes the next.
    """
    deadline = monotonic() + waiting.seconds
    pace = _Pace(runner.time_limit)
    methods: list[str] = []
    replies: list[object] = []

    def on_wait(answered: int) -> None:
        waiting.on_progress(file, len(replies) + answered, len(arguments))

    while True:
        request = json.dumps([method, arguments[len(replies) :]])
        run = _run_once(file, request, runner, deadline - monotonic(), pace, on_wait)
        methods = run.methods or methods
        replies += run.replies
        if not run.methods:  # it solves no problem, or it did not load
            return Answers(methods, replies, run.failure)
        if method not in methods or len(replies) >= len(arguments):
            return Answers(methods, replies)
        if pace.is_at_its_first_hang():
            pace.expect_loops()
            deadline = monotonic() + runner.time_limit
        elif monotonic() >= deadline:  # so the board in hand is not to blame
            return Answers(methods, replies, run.failure)
        deadline = min(
            deadline, monotonic() + runner.time_limit
        )  # it has failed, so wait no longer
        replies.append(run.failure)


class _Pace:
    """Watches a file of answers grow, and objects when one answer takes too long."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._expects_loops = False
        self._slowest = 0.0
        self._size = 0
        self._last_growth = self._last_report = monotonic()

    def restart(self) -> None:
        self._size = 0
        self._last_growth = monotonic()

    def is_due_to_report(self) -> bool:
        is_due = monotonic() - self._last_report > _SECONDS_BETWEEN_REPORTS
        if is_due:
            self._last_report = monotonic()
        return is_due and not self._expects_loops

    def is_at_its_first_hang(self) -> bool:
        waited = monotonic() - self._last_growth
        return not self._expects_loops and waited > self._time_limit * _SHARE_OF_A_HANG

    def expect_loops(self) -> None:
        self._expects_loops = True

    def objection(self, answers: Path) -> Failure | None:
        size = answers.stat().st_size if answers.exists() else self._size
        waited = monotonic() - self._last_growth
        if size == self._size and waited > self._time_limit:
            return Failure(TIMEOUT, f"still running after {self._time_limit:g} s")
        if size == 0:
            return None  # it is still loading, which no board is to blame for
        if size != self._size:
            if self._size > 0:
                self._slowest = max(self._slowest, waited)
            self._size = size
            self._last_growth = monotonic()
            return None
        patience = max(self._time_limit * _LATER_SHARE, self._slowest * _SLOWDOWN)
        if not self._expects_loops or waited <= patience:
            return None
        return Failure(TIMEOUT, f"no answer after {patience:.2g} s of the {self._time_limit:g} s")


def _run_once(
    file: str,
    request: str,
    runner: Runner,
    seconds: float,
    pace: _Pace,
    on_wait: Callable[[int], object],
) -> Answers:
    """One process's answers, and what ended it."""
    pace.restart()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        answers = Path(folder, "answers")
        answers.touch()
        python = [sys.executable, "-P", "-X", "utf8"]
        command = [*python, "-m", worker.__name__, os.path.abspath(file), str(answers)]

        def watch() -> Failure | None:
            if pace.is_due_to_report():
                on_wait(max(0, len(_read(answers)) - 1))
            return pace.objection(answers)

        ended = runner.run(command, request, seconds, watch)
        records = _read(answers)

    failure = ended if isinstance(ended, Failure) else Failure(CRASH, "it ended its own process")
    if failure.detail.startswith("still running"):  # this process had only what was left
        failure = Failure(TIMEOUT, f"still running after {runner.time_limit:g} s")
    match records:
        case [[]]:
            return Answers([], [])
        case [list(methods), *replies]:
            return Answers(methods, replies, failure)
        case [Failure() as cannot_load]:
            return Answers([], [], cannot_load)
    return Answers([], [], failure)


def _read(answers: Path) -> list[object]:
    """Each whole line of the file, as a value."""
    try:
        *lines, _unfinished = answers.read_text().split("\n")
        return list(json.loads(f"[{','.join(lines)}]", object_hook=_reply))
    except (OSError, ValueError):  # the solution has removed the file, or written to it too
        return []


def _reply(fields: dict[str, Any]) -> object:
    if "fault" in fields:
        kind, account, plies, blamed = fields["fault"]
        return ModelFault(kind, account, tuple(plies), tuple(map(tuple, blamed)))
    if "raised" in fields:
        return Failure(CRASH, fields["raised"])
    return Unusable(fields.get("gave"))
