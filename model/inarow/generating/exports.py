"""Writes test cases, with their answers, for tools that have no inarow."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from ..board import Board
from ..bulk.many import check_many
from ..errors import WorkLimitError
from ..game import Game
from ..search.chance import seeded
from ..validator import check, is_valid
from .edges import Case
from .near_misses import mixed_boards
from .questions import questions
from .sampling import MAX_SAMPLED_BOARDS, without_repeats
from .uniform import MAX_SAMPLED_CELLS

_PYTEST = '''\
"""Is a board reachable in {game}? Put your function in solution.py, as is_valid."""

import pytest
from solution import is_valid

CASES = [
{cases}
]


@pytest.mark.parametrize(("board", "valid", "why"), CASES)
def test_is_valid(board, valid, why):
    assert is_valid(list(board)) == valid, why'''


def random_cases(
    n: int, game: Game, seed: int | None, distinct: bool = False, played: bool = False
) -> list[Case]:
    """A mix of reachable boards and near misses. If `played`, just boards that moves have made."""
    if not 1 <= n <= MAX_SAMPLED_BOARDS or game.area > MAX_SAMPLED_CELLS:
        raise ValueError(
            f"a sample has 1 to {MAX_SAMPLED_BOARDS:,} boards, of up to {MAX_SAMPLED_CELLS:,} cells"
        )
    drawn = mixed_boards(game, seeded(seed), game.area)
    if distinct:
        drawn = without_repeats(drawn)
    if played:
        drawn = (board for board in drawn if board.ply > 0 and is_valid(board, game))
    boards = list(islice(drawn, n))
    if len(boards) < n:
        raise ValueError(f"found only {len(boards):,} such boards of {game}; ask for fewer")
    return list(_as_cases(boards, game))


def _as_cases(boards: list[Board], game: Game) -> Iterator[Case]:
    verdicts = check_many(boards, game)
    for index, board in enumerate(boards):
        broken = [name for name, mask in verdicts.broken.items() if mask[index]]
        if broken:
            yield Case(board, False, f"It breaks {' and '.join(broken)}.")
        else:
            yield Case(board, True, f"It is reachable, with status {verdicts.status[index]}.")


def leetcode(cases: Sequence[Case], game: Game) -> Iterator[str]:
    """A list of rows on each line, then a tab and the answer."""
    for case in cases:
        yield _tab_separated(_rows(case), case.valid)


def leetcode_1275(cases: Sequence[Case], game: Game) -> Iterator[str]:
    """For each board that moves can make, a list of them, then a tab and the outcome."""
    asked = questions([case.board for case in cases], game, "winner")
    for case in cases:
        if case.board in asked.answers:
            yield _tab_separated(asked.argument_for(case.board), asked.answers[case.board])


def json_lines(cases: Sequence[Case], game: Game) -> Iterator[str]:
    """An object on each line. Its witness is null if there is none within the work limit."""
    for case in cases:
        report = check(case.board, game)
        try:
            witness = report.witness
        except WorkLimitError:
            witness = None
        fields = {"board": str(case.board), "valid": case.valid, "why": case.why}
        yield json.dumps(fields | {"status": report.status, "witness": witness})


def pytest_file(cases: Sequence[Case], game: Game) -> Iterator[str]:
    """A test file for a function `is_valid`, which runs without inarow."""
    lines = (f"    {(_rows(case), case.valid, case.why)!r}," for case in cases)
    yield _PYTEST.format(game=game, cases="\n".join(lines))


WRITERS = {
    "jsonl": json_lines,
    "leetcode": leetcode,
    "leetcode-1275": leetcode_1275,
    "pytest": pytest_file,
}


def _tab_separated(argument: object, answer: object) -> str:
    return f"{json.dumps(argument, separators=(',', ':'))}\t{json.dumps(answer)}"


def _rows(case: Case) -> list[str]:
    return [row.replace(".", " ") for row in case.board]
