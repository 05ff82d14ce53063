"""The order of a log's moves, its lost and refused rows, and its roles."""

import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from enum import StrEnum
from io import StringIO
from itertools import pairwise

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet as pq
import pytest

from inarow import (
    CONNECT_FOUR,
    QUBIC,
    BoardError,
    IllegalMoveError,
    MalformedMovesError,
    check_file,
    check_games,
    read_moves,
    replay,
    write_moves,
)

MOVER_NAMES = ["mark", "symbol", "color", "colour", "side", "player"]
WIN = [0, 3, 1, 4, 2]
MOVES = [divmod(cell, 3) for cell in WIN]


def log(**columns):
    """One game's rows, with these further columns."""
    columns = {"game_id": "ggggg", "cell": WIN} | columns
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def as_csv(rows):
    return StringIO(pd.DataFrame(rows).to_csv(index=False))


def found(source, **options):
    entries = check_games(source, **{"notation": "cells0"} | options)
    return [each.error or each.reason or each.report.witness for each in entries]


NOON = datetime(2026, 3, 1, 12)
TIMES = [
    ["2026-03-01T10:00:00Z", *(f"2026-03-01T10:00:0{s}Z" for s in ("0.5", "1", "1.25", "2"))],
    [f"2026-10-25T02:{each}" for each in ("58+02:00", "59+02", "00+01:00", "01+0100", "02+01")],
    [f"2026/3/1 {each}" for each in ("9:58:00", "9:59:00", "10:00:00", "10:01:00", "10:02:00")],
    [f"2026-03-01 10:00:00.00000000{digit} UTC" for digit in range(5)],
    ["9:58", "9:59:30", "10:00", "10:00:00.5", "11:00"],
    ["PT9S", "PT10.5S", "PT1M", "PT1H", "P1D"],
    [-1, 0.5, 9, 10, 1e3],
    [NOON + timedelta(milliseconds=500 * n) for n in range(5)],
    [(NOON + timedelta(hours=7 * n)).replace(tzinfo=UTC) for n in range(5)],
    [timedelta(hours=9 * n) for n in range(5)],
    [time(8 + n) for n in range(5)],
    list(pd.to_datetime(1767225600 * 10**9 + np.arange(5))),
    list(pd.to_timedelta(np.arange(5) * 9, unit="h")),
]


@pytest.mark.parametrize("times", TIMES, ids=lambda times: str(times[1]))
def test_times_are_sorted_as_numbers_in_every_container(times, tmp_path):
    rows = [log(at=times)[place] for place in (3, 0, 4, 2, 1)]
    frame = pd.DataFrame(rows)
    frame.to_parquet(tmp_path / "log.parquet")
    for source in (rows, frame, as_csv(rows), tmp_path / "log.parquet", pa.table(frame)):
        assert found(source, sort_by="at") == [MOVES]


@pytest.mark.parametrize(
    ("times", "says"),
    [
        (["2026-03-01 10:00Z", *(f"2026-03-01 10:0{n}" for n in range(1, 5))], "no offset"),
        (["23:58", "23:59", "00:00", "00:01", "00:02"], "midnight"),
        ([1, 2, "soon", 4, 5], "'soon'"),
        *(([1, 2, blank, 4, 5], "has no 'at'") for blank in (np.nan, pd.NaT, pd.NA, "NaT", "NA")),
    ],
)
def test_a_game_whose_times_cannot_be_sorted_is_an_error(times, says):
    (error,) = found(log(at=times), sort_by="at")
    assert says in error


@pytest.mark.parametrize("spelling", ["1/2/2026 9:5{}", "1 Feb 2026 9:5{}", "9:5{}:00 PM"])
def test_times_that_are_not_read_are_never_passed_over(spelling):
    rows = log(at=list(map(spelling.format, range(5))))
    for options in ({}, {"sort_by": "at"}):
        with pytest.raises(BoardError, match="ISO 8601"):
            found(rows, **options)
    assert found(rows, ignore="at") == found(log(day=["1/2/2026"] * 5)) == [MOVES]


def test_equal_keys_keep_their_order_only_if_every_game_is_in_order():
    tied = log(at=[1, 1, 2, 3, 4])
    other = log(game_id="hhhhh", at=range(5))
    assert found(tied + other, sort_by="at") == [MOVES, MOVES]
    error, moves = found(tied + other[::-1], sort_by="at")
    assert ("which of two moves" in error, moves) == (True, MOVES)
    assert found(log(at=[1] * 5, ply=range(5))[::-1], sort_by="at") == [MOVES]


def test_all_games_start_at_one_number():
    late = log(ply=range(1, 6))
    error, moves = found(late + log(game_id="hhhhh", ply=range(5)))
    assert ("starts at 1" in error, moves, found(late)) == (True, MOVES, [MOVES])


@pytest.mark.parametrize(
    ("numbers", "says"),
    [([1, 2, 2, 3, 3], "only once"), ([1, 2, 4, 5, 6], "lost"), ([1, 3, 2, 4, 5], "different")],
)
def test_move_numbers_are_checked_though_a_time_sorts(numbers, says):
    assert says in found(log(ply=numbers, at=range(5)), sort_by="at")[0]
    assert says in found(log(step=numbers, at=range(5)), sort_by="at", ply="step")[0]


def test_a_field_that_numbers_only_some_games_is_asked_about():
    rows = log(step=range(5)) + log(game_id="hhhhh", step=[0, 1, 3, 4, 5])
    with pytest.raises(BoardError, match="ply='step'"):
        found(rows)
    assert found(log(n=range(5)) + log(game_id="hhhhh", n=range(5, 10))) == [MOVES, MOVES]


@pytest.mark.parametrize("columns", [[3, 3, 4], [0, 6]])
def test_a_bare_column_needs_a_notation_in_every_container(columns):
    rows = [{"game_id": 1, "col": column} for column in columns]
    for source in (rows, as_csv(rows), StringIO(json.dumps(rows))):
        with pytest.raises(BoardError, match="columns0") as question:
            list(check_games(source, CONNECT_FOUR))
        assert "cells" not in str(question.value)


@pytest.mark.parametrize(
    ("text", "game", "offered"),
    [
        ("0011223\n33", CONNECT_FOUR, "columns0"),
        ('{"moves": [4, 7]}', CONNECT_FOUR, "columns1"),
        ("[[1, 1], [3, 2]]", None, "pairs1"),
        ("[[1, 1, 1], [4, 2, 3]]", QUBIC, "pairs1"),
        ("0011\n77", CONNECT_FOUR, None),
        ("[[0, 1], [3, 2]]", None, None),
        ("[[1, 1], [5, 2]]", None, None),
    ],
)
def test_a_move_just_off_the_board_is_a_question_unless_another_rules_that_out(text, game, offered):
    if offered is None:
        assert next(check_games(StringIO(text), game)).illegal_move
        return
    with pytest.raises(BoardError, match=f"otherwise; [^;]*notation='{offered}'"):
        list(check_games(StringIO(text), game))
    assert all(each.outcome for each in check_games(StringIO(text), game, notation=offered))


@pytest.mark.parametrize("moves", ["1,1 3,2", "1-1 3-2", [[1, 1], [3, 2]], ["1,1", "3,2"]])
def test_pairs_from_1(moves):
    assert read_moves(moves, notation="pairs1") == [(0, 0), (2, 1)]
    assert write_moves([(0, 0), (2, 1)], notation="pairs1") == "[[1,1],[3,2]]"


@pytest.mark.parametrize(
    ("flag", "played", "refused"),
    [("valid", 1, 0), ("isLegal", True, False), ("accepted", "yes", "no"), ("illegal", "", "1")],
)
def test_refused_moves_are_asked_about_and_can_be_left_out(flag, played, refused):
    rows = log(**{flag: [played] * 5})
    rows[2:2] = [{"game_id": "g", "cell": "I pass", flag: refused}] * 7
    in_a_list = json.dumps({"moves": rows})
    for source in (lambda: rows, lambda: as_csv(rows), lambda: StringIO(in_a_list)):
        notes = []
        assert found(source(), where={flag: played}, on_layout=notes.append) == [MOVES]
        assert any("left out 7 records" in note for note in notes)
    late = [*log(game_id="hhhhh", **{flag: [played] * 5}) * 300, rows[2]]
    with pytest.raises(BoardError, match=rf"where=\{{'{flag}'"):
        found(late)


def test_where_chooses_boards_and_must_leave_some(run, saved):
    path = saved("board,model,run\nX........,a,1\nXX.......,b,1\nOO.......,a,2\n")
    code, _, err = run("check", "--file", path, "--where", "model=a", "--where", "run=1.0")
    assert (code, "left out 2 records" in err) == (0, True)
    assert len(list(check_file(path, where={"run": 1}))) == 2
    for where, says in [("model=c", "none of the 3"), ("mdl=a", "no column"), ("a", "FIELD=VALUE")]:
        code, out, err = run("check", "--file", path, "--where", where)
        assert (code, out, says in err) == (2, "", True)


def test_a_mover_that_is_blank_at_first_is_still_checked():
    blank = [row for n in range(50) for row in log(game_id=[n] * 5, player=[""] * 5)]
    assert found(blank) == [MOVES] * 50
    assert "out of turn" in found(blank + log(player="XOOXO"))[-1]


@pytest.mark.parametrize(
    ("columns", "answer"),
    [
        ({"player": "XOXOX", "mark": "XOOXO"}, {"mover": "player"}),
        ({"color": "rbbrb", "player": "ababa"}, {"mover": "player"}),
        ({"username": "ababa"}, {"mover": "username"}),
        ({"ply": range(5), "move_number": [1, 3, 2, 4, 5]}, {"ply": "ply"}),
        ({"session_id": "ststs"}, {"game_id": "game_id"}),
        ({"position": [8] * 5}, None),
    ],
)
def test_rival_fields_are_asked_about(columns, answer):
    if answer is None:  # the notation says which
        assert found(log(**columns)) == [MOVES]
        return
    ((name, value),) = answer.items()
    with pytest.raises(BoardError, match=f"{name}='{value}'"):
        found(log(**columns))
    assert found(log(**columns), **answer) == [MOVES]


@pytest.mark.parametrize(("key", "later"), list(pairwise(MOVER_NAMES)))
def test_of_two_movers_that_agree_the_plainer_name_is_given(key, later):
    notes = []
    found(log(**{later: "XOXOX", key: "XOXOX"}), on_layout=notes.append)
    assert notes[0].endswith(f"checked, by '{key}'")


@pytest.mark.parametrize("key", MOVER_NAMES)
def test_each_standard_name_for_the_mover_is_checked(key):
    rows = log(**{key: "XOOXO"})
    assert "out of turn" in found(rows)[0]
    with pytest.raises(IllegalMoveError, match="out of turn"):
        replay(rows, notation="cells0")


@pytest.mark.parametrize("names", ["mark", "color", "player"])
def test_marks_outrank_names_under_any_keys(names):
    assert "out of turn" in found(log(side="XOOXO", **{names: "ababa"}))[0]
    assert found(log(side="XOXOX", **{names: "aaaaa"})) == [MOVES]


def test_a_field_that_plainly_outranks_another_is_taken():
    assert found(log(session_id="ststs", ply=range(5))) == [MOVES]
    assert "out of turn" in found(log(color="rbrbr", player="XOOXO"))[0]
    assert found(log(game_id=["1", "1.0", "1", "1.0", "1.00"])) == [MOVES]


@pytest.mark.parametrize(
    "objects",
    [
        [{"x": 1, "y": 0}, {"x": 2, "y": 2}],
        [{"r": 0, "c": 1, "session_id": 1, "game_id": 1, "ply": 1}] * 1,
        [{"row": 0, "col": 1, "x": 0, "y": 0}],
        [{"row": 0, "col": n, "ply": ply} for n, ply in enumerate([1, 2, 2])],
        [{"row": 0, "col": n, "player": "XO"[n], "mark": "XX"[n]} for n in range(2)],
        [{"row": 0, "col": n, "player": "XX"[n], "color": "rb"[n]} for n in range(2)],
    ],
)
def test_a_move_object_means_the_same_in_a_list_and_in_a_log(objects):
    def meaning(read):
        try:
            return read()
        except (BoardError, MalformedMovesError):
            return "refused"
        except ValueError as error:
            return error.reason

    def as_a_log():
        (entry,) = check_games(objects)
        return "refused" if entry.error else entry.reason or entry.report.witness

    assert meaning(lambda: replay(objects).witness) == meaning(as_a_log)


def test_values_of_other_types_are_read_as_their_text():
    Mark = StrEnum("Mark", "X O")
    rows = log(game_id=np.array(list("ggggg")), player=[Mark.X, Mark.O] * 2 + [Mark.X])
    assert found(rows) == found(log(cell=[Decimal(f"{n}.00") for n in WIN])) == [MOVES]


def test_a_frames_index_is_a_field(tmp_path):
    frame = pd.DataFrame(log(ply=range(5))[::-1])
    assert found(frame.set_index("ply")) == found(frame.set_index("ply", drop=False)) == [MOVES]
    counted = frame.drop(columns="ply").set_index(pd.RangeIndex(4, -1, -1, name="ply"))
    counted.to_parquet(tmp_path / "log.parquet")
    assert found(tmp_path / "log.parquet") == [MOVES]


def test_two_columns_of_one_name_are_refused():
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        with pytest.raises(BoardError, match="2 columns are named 'cell'"):
            found(database.execute("select 1 as cell, 2 as cell"))


def test_parquet_parts_go_by_number_and_a_null_is_a_blank(tmp_path):
    folder = tmp_path / "log.parquet"
    folder.mkdir()
    for number, row in zip((1, 2, 10, 11, 100), log(), strict=True):
        pq.write_table(pa.Table.from_pylist([row]), folder / f"part-{number}.parquet")
    assert found(folder) == [MOVES]
    assert found(pyarrow.dataset.dataset(pa.Table.from_pylist(log()))) == [MOVES]
    games = pl.DataFrame({"id": [1, 2], "moves": ["0 3", None]})
    games.write_parquet(tmp_path / "games.parquet")
    assert found(tmp_path / "games.parquet") == found(StringIO(games.write_csv()))


def test_only_a_log_needs_sqlite(run, saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlite3", None)
    monkeypatch.delitem(sys.modules, "inarow.files.grouping", raising=False)
    assert run("moves", "--file", saved("moves\n0 3\n"), "--notation", "cells0").code == 0
    code, _, err = run("moves", "--file", saved(as_csv(log()).read()), "--notation", "cells0")
    assert (code, "sqlite3" in err, "pip" in err) == (2, True, False)
