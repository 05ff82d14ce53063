"""Writes test cases, with their answers, for tools that have no inarow."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from ..bulk.many import check_many
from ..game import Game
from ..search.near_misses import mixed_boards
from ..search.witnesses import seeded
from .edges import Case
from .sampling import MAX_BOARDS
from .uniform import MAX_CELLS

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


def random_cases(n: int, game: Game, seed: int | None) -> list[Case]:
    """A mix of reachable boards and near misses."""
    if not 1 <= n <= MAX_BOARDS or game.area > MAX_CELLS:
        raise ValueError(f"a sample has 1 to {MAX_BOARDS:,} boards, of up to {MAX_CELLS:,} cells")
    boards = list(islice(mixed_boards(game, seeded(seed), game.area), n))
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


def json_lines(cases: Sequence[Case], game: Game) -> Iterator[str]:
    for case in cases:
        yield json.dumps({"board": str(case.board), "valid": case.valid, "why": case.why})


def pytest_file(cases: Sequence[Case], game: Game) -> Iterator[str]:
    lines = (f"    {(_rows(case), case.valid, case.why)!r}," for case in cases)
    yield _PYTEST.format(game=game, cases="\n".join(lines))


WRITERS = {"jsonl": json_lines, "leetcode": leetcode, "pytest": pytest_file}


def _rows(case: Case) -> list[str]:
    return [row.replace(".", " ") for row in case.board]
