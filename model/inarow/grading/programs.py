"""Grades a contest solution, written in any language."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from ..board import MOST_CELLS_LISTED, Board
from ..bulk.contests import answers
from ..formats.contests import Contest, contest_named
from ..game import Game
from ..generating.questions import boards_to_try
from .findings import CRASH, TIMEOUT, Comparison, Disagreement, Failure
from .subprocesses import Runner

# While narrowing a failure, a part may take this long: a start-up, and a few times the last part.
_START_UP_SECONDS = 0.5
_SLOWDOWN = 4
_MOST_RUNS_TO_SHRINK = 100


class _Run(NamedTuple):
    """Some boards in one input, and the program's line for each, or what it did instead."""

    boards: list[Board]
    result: list[str] | Failure


def grade(
    command: Sequence[str],
    game: Game,
    format: str,
    time_limit: float,
    every_board: bool,
    progress: Callable[[int, int], object],
) -> Comparison:
    """Give the program every board in one input. Where an input holds one, each edge case."""
    contest = contest_named(format, game)
    if every_board and game.area > MOST_CELLS_LISTED:
        raise ValueError(
            f"--all is limited to {MOST_CELLS_LISTED} cells, and this game has {game.area:,}"
        )
    size = contest.most_boards
    boards = boards_to_try(game, sample=None if every_board or size > 1 else 0)
    right_lines = answers(contest, game, [board.cells for board in boards])
    expected = dict(zip(boards, right_lines, strict=True))
    batches = (boards[start : start + size] for start in range(0, len(boards), size))

    found: list[Disagreement] = []
    tried: list[Board] = []
    with Runner(time_limit) as runner:
        program = _Program(command, contest, game, runner)
        for batch, result in runner.map(program.run_and_narrow, batches):
            if isinstance(result, Failure) and len(batch) > 1:
                detail = f"{result.detail}, on {len(batch):,} boards at once, but on none alone"
                failure = Failure(result.kind, detail, contest.write(batch, game))
                return Comparison(game, found, tried, None, failure)
            replies = [result] if isinstance(result, Failure) else result
            for board, got in zip(batch, replies, strict=True):
                if got != expected[board]:
                    given = contest.write([board], game)
                    found.append(Disagreement(board, expected[board], got, given))
            tried += batch
            if found and len(batch) > 1 and found[0].board in batch:
                together = program.failing_together(batch, found[0])
                if together is not None:
                    return _failing_only_together(found, together, tried, contest, game)
            progress(len(tried), len(boards))
            if isinstance(result, Failure) and result.kind != CRASH:
                break  # every further run could take as long
    return Comparison(game, found, tried, None)


def _failing_only_together(
    found: list[Disagreement], together: _Run, tried: list[Board], contest: Contest, game: Game
) -> Comparison:
    """The first failure has the input that repeats it. The others may pass alone, so have none."""
    first, *others = found
    got = together.result if isinstance(together.result, Failure) else together.result[-1]
    first = first._replace(got=got, given=contest.write(together.boards, game))
    disagreements = [first, *(each._replace(given=None) for each in others)]
    return Comparison(game, disagreements, tried, None, _earlier_boards=len(together.boards) - 1)


class _Program:
    """A command that reads a contest's input."""

    def __init__(self, command: Sequence[str], contest: Contest, game: Game, runner: Runner):
        self.time_limit = runner.time_limit
        self._command = command
        self._contest = contest
        self._game = game
        self._runner = runner

    def run(self, boards: list[Board], time_limit: float) -> list[str] | Failure:
        """A line for each board, which is blank if the program printed too few."""
        given = self._contest.write(boards, self._game)
        printed = self._runner.run(self._command, given, time_limit)
        if isinstance(printed, Failure):
            return printed
        lines = [line.strip() for line in printed.splitlines() if line.strip()]
        # Whatever follows the last answer is part of it, and so makes it wrong.
        last = len(boards) - 1
        replies = [*lines[:last], "\n".join(lines[last:])]
        return replies + [""] * (len(boards) - len(replies))

    def failing_together(self, batch: list[Board], wrong: Disagreement) -> _Run | None:
        """A few earlier boards after which a wrong answer comes again; or None if it fails alone.

        They are found by delta debugging: drop a half, then a quarter, and so on down to one board.
        """
        last, expected, got, _ = wrong

        def failure(boards: list[Board]) -> _Run | None:
            result = self.run([*boards, last], self.time_limit)
            is_right = not isinstance(result, Failure) and result[-1] == expected
            return None if is_right else _Run([*boards, last], result)

        if failure([]) is not None:
            return None
        earlier = batch[: batch.index(last)]
        smallest = failure(earlier)
        if smallest is None:  # it needs the later boards too, or is wrong only now and then
            return _Run(batch, [str(got)])
        size = len(earlier)
        runs_left = _MOST_RUNS_TO_SHRINK
        while size > 1 and runs_left > 0:
            size = (size + 1) // 2
            start = 0
            while start < len(earlier) and runs_left > 0:
                runs_left -= 1
                fewer = earlier[:start] + earlier[start + size :]
                still_fails = failure(fewer)
                if still_fails is None:
                    start += size
                else:
                    earlier = fewer
                    smallest = still_fails
        return smallest

    def run_and_narrow(self, boards: list[Board]) -> _Run:
        """The run on all the boards; or if that fails, on the fewest that were seen to fail."""
        run = _Run(boards, self.run(boards, self.time_limit))
        if isinstance(run.result, Failure) and len(boards) > 1:
            return _Narrowing(self, run).smallest_failure()
        return run


class _Narrowing:
    """Traces a failure to a few boards, by exponential search and then bisection.

    A part gets a few times as long as the last took, so that a loop does not cost the whole limit
    at each step. A timeout counts only when it has had the whole limit.
    """

    def __init__(self, program: _Program, failed: _Run) -> None:
        self._program = program
        self._smallest = failed
        self._seconds_allowed = program.time_limit

    def smallest_failure(self) -> _Run:
        parts = _doubling_parts(self._smallest.boards)
        suspects = next((part for part in parts if self._fails(part, self._seconds_allowed)), [])
        while len(suspects) > 1:
            half = len(suspects) // 2
            if self._fails(suspects[:half], self._seconds_allowed):
                suspects = suspects[:half]
            else:
                suspects = suspects[half:]
        if suspects and suspects != self._smallest.boards:
            self._fails(suspects, self._program.time_limit)
        return self._smallest

    def _fails(self, boards: list[Board], seconds: float) -> bool:
        whole_limit = self._program.time_limit
        start = monotonic()
        result = self._program.run(boards, seconds)
        if not isinstance(result, Failure):
            taken = monotonic() - start
            self._seconds_allowed = min(whole_limit, _START_UP_SECONDS + _SLOWDOWN * taken)
            return False
        if result.kind != TIMEOUT or seconds == whole_limit:
            self._smallest = _Run(boards, result)
        return True


def _doubling_parts(boards: list[Board]) -> Iterator[list[Board]]:
    """The first board, the next two, the next four, and so on."""
    start = 0
    size = 1
    while start < len(boards):
        yield boards[start : start + size]
        start += size
        size *= 2
