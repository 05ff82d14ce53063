"""Writes test cases, with their answers, for tools that have no inarow."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from ..board import Board
from ..bulk.many import check_many
from ..game import Game
from ..generating.near_misses import mixed_boards
from ..grading.comparing import questions
from ..search.chance import seeded
from ..validator import is_valid
from .edges import Case
from .sampling import MAX_BOARDS
from .uniform import MAX_SAMPLED_CELLS

_PATIENCE = 5_000  # draws in a row that give no new board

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
    if not 1 <= n <= MAX_BOARDS or game.area > MAX_SAMPLED_CELLS:
        raise ValueError(
            f"a sample has 1 to {MAX_BOARDS:,} boards, of up to {MAX_SAMPLED_CELLS:,} cells"
        )
    drawn, boards, seen = mixed_boards(game, seeded(seed), game.area), list[Board](), set[Board]()

    def is_wanted(board: Board) -> bool:
        return board not in seen and not (played and not (board.ply and is_valid(board, game)))

    while len(boards) < n:
        if (board := next(filter(is_wanted, islice(drawn, _PATIENCE)), None)) is None:
            raise ValueError(f"found only {len(boards):,} such boards of {game}; ask for fewer")
        boards.append(board)
        seen.update([board] if distinct else [])
    verdicts, cases = check_many(boards, game), []
    for index, (board, status) in enumerate(zip(boards, verdicts.status, strict=True)):
        broken = " and ".join(name for name, mask in verdicts.broken.items() if mask[index])
        why = f"It breaks {broken}." if broken else f"It is reachable, with status {status}."
        cases.append(Case(board, not broken, why))
    return cases


def leetcode(cases: Sequence[Case], game: Game) -> Iterator[str]:
    """A list of rows on each line, then a tab and the answer."""
    for case in cases:
        yield f"{json.dumps(_rows(case), separators=(',', ':'))}\t{json.dumps(case.valid)}"


def leetcode_1275(cases: Sequence[Case], game: Game) -> Iterator[str]:
    """For each board that moves can make, a list of them, then a tab and the outcome."""
    outcomes, moves = questions([case.board for case in cases], game, "winner")
    for board in (case.board for case in cases if case.board in outcomes):
        yield f"{json.dumps(moves(board), separators=(',', ':'))}\t{json.dumps(outcomes[board])}"


def json_lines(cases: Sequence[Case], game: Game) -> Iterator[str]:
    for case in cases:
        yield json.dumps({"board": str(case.board), "valid": case.valid, "why": case.why})


def pytest_file(cases: Sequence[Case], game: Game) -> Iterator[str]:
    lines = (f"    {(_rows(case), case.valid, case.why)!r}," for case in cases)
    yield _PYTEST.format(game=game, cases="\n".join(lines))


WRITERS = {
    "jsonl": json_lines,
    "leetcode": leetcode,
    "leetcode-1275": leetcode_1275,
    "pytest": pytest_file,
}


def _rows(case: Case) -> list[str]:
    return [row.replace(".", " ") for row in case.board]
