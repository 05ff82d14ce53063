"""Grades a contest solution, written in any language."""

from collections.abc import Callable, Sequence
from time import monotonic

from ..board import MOST_CELLS_LISTED, Board
from ..bulk.contests import answers
from ..formats.contests import contest_named
from ..game import Game
from .comparing import boards_to_try
from .findings import CRASH, TIMEOUT, Comparison, Disagreement, Failure
from .subprocesses import Runner

_Attempt = Callable[[list[Board], float], list[str] | Failure]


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
    boards = boards_to_try(game, sample=None if every_board or contest.most_boards > 1 else 0)
    truths = dict(zip(boards, answers(contest, game, [b.cells for b in boards]), strict=True))

    def attempt(batch: list[Board], limit: float) -> list[str] | Failure:
        printed = runner.run(command, contest.write(batch, game), limit)
        if isinstance(printed, Failure):
            return printed
        lines = list(filter(None, map(str.strip, printed.splitlines())))
        # Whatever follows the last answer is part of it, and so makes it wrong.
        lines[len(batch) - 1 :] = ["\n".join(lines[len(batch) - 1 :])]
        return lines + [""] * (len(batch) - len(lines))

    def answered(batch: list[Board]) -> tuple[list[Board], list[str] | Failure]:
        if isinstance(result := attempt(batch, time_limit), Failure) and len(batch) > 1:
            return _smaller_failure(batch, result, attempt, time_limit)
        return batch, result

    found, tried, size = list[Disagreement](), list[Board](), contest.most_boards
    with Runner(time_limit) as runner:
        batches = (boards[start : start + size] for start in range(0, len(boards), size))
        for batch, result in runner.map(answered, batches):
            if isinstance(result, Failure) and len(batch) > 1:
                detail = f"{result.detail}, on {len(batch):,} boards at once, but on none alone"
                return Comparison(
                    game,
                    found,
                    tried,
                    None,
                    Failure(result.kind, detail, contest.write(batch, game)),
                )
            for board, got in zip(
                batch, [result] if isinstance(result, Failure) else result, strict=True
            ):
                if got != truths[board]:
                    found.append(
                        Disagreement(board, truths[board], got, contest.write([board], game))
                    )
            tried += batch
            progress(len(tried), len(boards))
            if isinstance(result, Failure) and result.kind != CRASH:
                break  # every further run could take as long
    return Comparison(game, found, tried, None)


def _smaller_failure(
    batch: list[Board], failure: Failure, attempt: _Attempt, time_limit: float
) -> tuple[list[Board], Failure]:
    """The fewest boards that were seen to fail, by exponential search and then bisection.

    A part gets a few times as long as the last took, so that a loop does not cost the whole limit
    at each step. A timeout counts only when it has had the whole limit.
    """
    smallest, allowed = (batch, failure), time_limit

    def fails(part: list[Board], limit: float) -> bool:
        nonlocal smallest, allowed
        start = monotonic()
        if not isinstance(result := attempt(part, limit), Failure):
            allowed = min(time_limit, 0.5 + 4 * (monotonic() - start))
        elif result.kind != TIMEOUT or limit == time_limit:
            smallest = part, result
        return isinstance(result, Failure)

    parts = (batch[(1 << power) - 1 : (2 << power) - 1] for power in range(len(batch).bit_length()))
    suspects = next((part for part in parts if fails(part, allowed)), [])
    while half := len(suspects) // 2:
        suspects = suspects[:half] if fails(suspects[:half], allowed) else suspects[half:]
    if suspects and suspects != smallest[0]:
        fails(suspects, time_limit)
    return smallest
