"""A file that a program wrote reads as the truth, or is refused, and never gives another verdict.

For a larger run, set the environment variable ROUND_TRIPS to a multiple, such as 100.
"""

import os
import re
from functools import partial
from io import StringIO
from random import Random

import pytest

import inarow
import written_files
import written_logs
import written_tables
from inarow import BoardError, check_file, check_games

BATCHES = range(4 * int(os.environ.get("ROUND_TRIPS", 1)))
GAME_NAMES = ["tic_tac_toe", "gomoku", "connect_four", "qubic"]
FILES_IN_A_BATCH = 50
TABLES_IN_A_BATCH = 25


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


def found_in(source, write, options):
    if write is written_tables.boards:
        return [e.error or e.report.board.cells for e in check_file(source, **options)]
    return [e.reason or (e.report and e.report.witness) for e in check_games(source, **options)]


def answered(source, write, table):
    """What is read once each question has had the true one of the answers that it offers."""
    options = dict(table.options)
    while True:
        try:
            return found_in(source, write, options)
        except BoardError as error:
            question = str(error)
        offered = re.findall(r"(\w+)='([^']+)'", question)
        true = [(name, value) for name, value in offered if table.answers.get(name) == value]
        assert true, f"none of the answers to this is true: {question}"
        name, value = true[0]
        assert name not in options, f"this was asked twice: {question}"
        options[name] = value


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize("write", [written_tables.boards, written_tables.games, written_tables.log])
def test_a_table_gives_the_truth_or_a_question_that_offers_it(write, batch, tmp_path):
    for seed in range(batch * TABLES_IN_A_BATCH, (batch + 1) * TABLES_IN_A_BATCH):
        random = Random(seed)
        table = write(random)
        path = written_tables.saved(table.rows, tmp_path, random)
        assert answered(path, write, table) == table.truth, (seed, path.name, table.rows[:2])
        if write is not written_tables.boards:
            assert answered(table.rows, write, table) == table.truth, seed


def offers_in(message):
    """Each option that a message offers, as Python's name and value."""
    offered = re.findall(r"(?:pass|choose|or) (\w+)=('[^']*'|\{.*?\}|Game\(.*?\)|\w+)", message)
    names = {name: getattr(inarow, name) for name in ("Game", *map(str.upper, GAME_NAMES))}
    return [(name, eval(value, names)) for name, value in offered]


def is_true_of(log, name, value):
    if name == "where":
        return list(value) == [log.answers["where"]]
    return str(log.answers.get(name)) in (value, value.replace("-", ","))


def refereed(source, log):
    """Each game's entry, once every question has had a true answer; or None if it is refused."""
    options = {}
    while True:
        try:
            return list(check_games(source, log.game, **options))
        except BoardError as error:
            message = str(error)
        true = [offer for offer in offers_in(message) if is_true_of(log, *offer)]
        if "ISO 8601" in message and log.answers["ply"] is None:
            return None
        if not true:  # the field is none of the roles that were offered
            true = [offer for offer in offers_in(message) if offer[0] == "ignore"]
        assert true, message
        name, value = true[0]
        assert options.get(name) != value, f"this was asked twice: {message}"
        options[name] = value


@pytest.mark.parametrize("batch", BATCHES)
def test_a_damaged_log_read_with_no_options_gives_no_false_verdict(batch, tmp_path):
    judged = 0
    for seed in range(batch * TABLES_IN_A_BATCH, (batch + 1) * TABLES_IN_A_BATCH):
        random = Random(seed)
        log = written_logs.log(random)
        path = written_tables.saved(log.rows, tmp_path, random)
        entries = refereed(random.choice([path, path, log.rows]), log)
        if entries is None:
            continue
        assert {entry.id for entry in entries} == set(log.truth), (seed, path.name)
        for entry in entries:
            if entry.id in log.damaged:
                assert entry.error, (seed, path.name, entry.id)
            else:
                found = entry.error or (entry.report.witness, entry.illegal_move)
                assert found == log.truth[entry.id], (seed, path.name, entry.id)
        judged += 1
    assert judged > TABLES_IN_A_BATCH / 2


def is_read(read, source, options, depth=3):
    """Whether any record is judged. If there is a question, each answer to it must do as well."""
    try:
        errors = [entry.error for entry in read(source(), **options)]
    except BoardError as error:
        errors = [str(error)]
    offers = offers_in(errors[0] or "")
    for name, value in offers if depth > 0 else ():
        assert is_read(read, source, options | {name: value}, depth - 1), (errors[0], name, value)
    return None in errors or bool(offers)


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize(
    ("write", "read"), [(written_files.boards, check_file), (written_files.games, check_games)]
)
def test_every_option_that_is_offered_reads_the_file(write, read, batch):
    helped = 0
    for seed in range(batch * TABLES_IN_A_BATCH, (batch + 1) * TABLES_IN_A_BATCH):
        written = write(Random(seed))
        for kept in ([], ["game"]):
            options = {name: written.options[name] for name in kept}
            helped += is_read(read, partial(StringIO, written.text), options)
    assert helped > TABLES_IN_A_BATCH
