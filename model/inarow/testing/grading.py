"""Grades a contest solution, written in any language."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from ..board import Board
from ..bulk.contests import answers
from ..formats.contests import contest_named
from ..game import Game
from .comparing import boards_to_try
from .findings import CRASH, Comparison, Disagreement, Failure
from .subprocesses import run

TIME_LIMIT = 10  # seconds for each run


def grade(
    command: Sequence[str],
    game: Game,
    format: str,
    time_limit: float = TIME_LIMIT,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Comparison:
    """Give the program every board in one input; or, where an input holds one, each edge case."""
    if not time_limit > 0:
        raise ValueError(f"the time limit is a number of seconds, not {time_limit}")
    contest = contest_named(format, game)
    boards = boards_to_try(game, sample=0 if contest.most_boards == 1 else None)
    truths = dict(zip(boards, answers(contest, game, [b.cells for b in boards]), strict=True))

    def attempt(batch: list[Board]) -> list[str] | Failure:
        printed = run(command, contest.write(batch, game), time_limit)
        if isinstance(printed, Failure):
            return printed
        lines = list(filter(None, map(str.strip, printed.splitlines())))
        # Whatever follows the last answer is part of it, and so makes it wrong.
        return [*lines[: len(batch) - 1], "\n".join(lines[len(batch) - 1 :])]

    found, tried = list[Disagreement](), list[Board]()
    for start in range(0, len(boards), contest.most_boards):
        batch = boards[start : start + contest.most_boards]
        result = attempt(batch)
        if isinstance(result, Failure):
            batch, result = _culprit(batch, result, attempt)
        said = (
            [result] if isinstance(result, Failure) else result + [""] * (len(batch) - len(result))
        )
        for board, got in zip(batch, said, strict=True):
            if got != truths[board]:
                found.append(Disagreement(board, truths[board], got, contest.write([board], game)))
        tried += batch
        progress(len(tried), len(boards))
        if isinstance(result, Failure) and result.kind != CRASH:
            break  # every further run could take as long
    return Comparison(game, found, tried, None)


def _culprit(
    batch: list[Board], failure: Failure, attempt: Callable[[list[Board]], list[str] | Failure]
) -> tuple[list[Board], Failure]:
    """The board that brings a crash on, by halving the input. Other failures take too long."""
    if len(batch) == 1:
        return batch, failure
    if failure.kind != CRASH:
        return batch[:1], failure._replace(
            detail=f"{failure.detail}, on {len(batch):,} boards from this"
        )
    sizes = range(1, len(batch))
    place = bisect_left(sizes, True, key=lambda size: isinstance(attempt(batch[:size]), Failure))
    return [batch[place]], failure
