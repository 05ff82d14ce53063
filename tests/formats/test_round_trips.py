"""A file that a program wrote reads as the truth, or is refused, and never gives another verdict.

For a larger run, set the environment variable ROUND_TRIPS to a multiple, such as 100.
"""

import os
from io import StringIO
from random import Random

import pytest

import written_files
from inarow import BoardError, check_file, check_games

BATCHES = range(4 * int(os.environ.get("ROUND_TRIPS", 1)))
FILES_IN_A_BATCH = 50


def boards_in(written):
    entries = check_file(StringIO(written.text), **written.options)
    return [None if entry.error else entry.report.board.cells for entry in entries]


def games_in(written):
    entries = check_games(StringIO(written.text), **written.options)
    return [None if e.error else (e.report.witness, e.illegal_move) for e in entries]


def verdict_on(written, read):
    """Whether the file is read rightly, refused in whole or in part, or misread."""
    try:
        found = read(written)
    except BoardError:
        return "refused"
    if found == written.truth:
        return "right"
    is_row_for_row = len(found) == len(written.truth)
    truth = written.truth if is_row_for_row else [None] * len(found)
    is_never_wrong = all(each in (None, true) for each, true in zip(found, truth, strict=True))
    return "refused" if is_never_wrong else "misread"


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize(
    ("write", "read"), [(written_files.boards, boards_in), (written_files.games, games_in)]
)
def test_a_written_file_is_read_back(write, read, batch):
    for seed in range(batch * FILES_IN_A_BATCH, (batch + 1) * FILES_IN_A_BATCH):
        written = write(Random(seed))
        allowed = ["right"] if written.is_named else ["right", "refused"]
        assert verdict_on(written, read) in allowed, (seed, written.options, written.text[:300])
