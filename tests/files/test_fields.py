"""The data is where the user says, or the names say, or in the only place that could hold it."""

import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from io import StringIO

import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    BoardError,
    MalformedMovesError,
    check_file,
    check_games,
    replay,
)


def boards(text, **options):
    return [e.error or e.report.board.cells for e in check_file(StringIO(text), **options)]


def moves(text, *game, **options):
    return [e.error or e.report.witness for e in check_games(StringIO(text), *game, **options)]


def test_two_runs_of_cells_are_a_question():
    names = [f"{mark}{number}" for mark in "xo" for number in range(1, 10)]
    with pytest.raises(BoardError, match=r"columns='x1-x9' .* columns='o1-o9'"):
        boards(",".join(names) + "\n1" + ",0" * 17, symbols="1,-1,0")


def test_a_count_is_not_played_as_the_game():
    with pytest.raises(BoardError, match=r"columns='seq'.*'4455667'"):
        moves("id,moves,seq\n1,7,4455667\n", CONNECT_FOUR)


@pytest.mark.parametrize("names", ["x,y", "y,x", "col,row", "r,c"])
def test_x_is_the_column_and_y_the_row(names):
    row_is_first = names[0] in "yr"
    assert moves(f"{names}\n0,2\n") == [[(0, 2) if row_is_first else (2, 0)]]


def test_a_moves_number_is_not_read_as_the_move():
    assert moves("move,cell\n1,8\n2,0\n3,4\n", notation="cells0") == [[(2, 2), (0, 0), (1, 1)]]
    with pytest.raises(BoardError, match="columns='square'"):
        moves("move,square\n1,8\n2,0\n3,4\n", notation="cells0")


def test_the_key_of_a_place_in_two_lists_is_a_question():
    game = {"moves": [{"square": "h8"}, {"square": "h9"}], "five": [{"square": "h8"}]}
    text = json.dumps([game, game])
    with pytest.raises(BoardError, match=r"moves\.square"):
        moves(text, GOMOKU, notation="letters", columns="square")
    assert moves(text, GOMOKU, notation="letters", columns="moves.square") == [[(7, 7), (6, 7)]] * 2


def test_every_board_on_a_line_of_json_is_read():
    line = json.dumps({"board": "X........", "next": {"board": "XO......."}})
    assert boards(f"{line}\n{line}") == ["X........", "XO......."] * 2


def test_the_sample_does_not_end_within_a_field():
    reply = "I think so\n" * 300
    assert boards("state,reply\n" + f'XO.......,"{reply}"\n' * 3) == ["XO......."] * 3


@pytest.mark.parametrize("first", ["d1 d2 d3 e1", "a1 a2 a3", "a1,b1,c1"])
def test_a_line_that_is_a_game_is_no_header(first):
    assert len(moves(f"{first}\nd1 d2\n", CONNECT_FOUR, notation="letters")) == 2


@pytest.mark.parametrize("pair", [["0", "2"], [0.0, 2.0]])
def test_coordinates_may_be_text_or_floats(pair):
    assert moves(json.dumps({"moves": [pair]})) == [replay([pair]).witness] == [[(0, 2)]]


def test_sgf_with_no_game_type_is_go():
    with pytest.raises(MalformedMovesError, match="Go"):
        replay("(;SZ[19];B[pd])")
    assert replay("(;SZ[19];B[pd])", GOMOKU).board.ply == 1


def test_a_move_with_no_known_key_is_told_the_keys():
    (error,) = moves('{"moves": [{"spot": "a1"}]}')
    assert "row with col, or cell, position, move" in error


def test_a_workbook_and_a_database_are_named(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as workbook:
        workbook.writestr("sheet.xml", "XO.......")
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        database.execute("create table moves (cell)")
    for name, says in [("a.xlsx", "workbook"), ("a.db", "SQLite")]:
        code, _, err = run("moves", "--file", tmp_path / name)
        assert (code, says in err, "CSV" in err) == (2, True, True)


def test_a_header_has_no_note_but_python_is_told_of_it(run, saved):
    path = saved("id,state\n7,XO.......\n")
    assert run("check", "--file", path).err == "inarow: note: read boards from column 2 (state)\n"
    told = []
    (entry,) = check_file(path, on_skip=told.append, on_layout=told.append)
    assert (told, entry.id) == (["read boards from column 2 (state)", 1], "7")


def test_a_hint_is_checked_on_the_rows_with_errors_too(run, saved):
    text = "".join(f"{json.dumps([mark] + [0] * 8)}\n" for mark in [0, 1, 1, 1])
    _, out, err = run("check", "--file", saved(text))
    assert "X,O,0" not in out + err


def test_partitions_as_polars_and_pyarrow_leave_them(tmp_path):
    data = {"board": ["XO.......", "XX......."], "fold": [1, 2]}
    pl.DataFrame(data).write_parquet(tmp_path / "polars", partition_by="fold")
    (tmp_path / "arrow").mkdir()
    pd.DataFrame(data).to_parquet(tmp_path / "arrow" / "part.parquet")
    schema = pq.read_schema(tmp_path / "arrow" / "part.parquet")
    pq.write_metadata(schema, tmp_path / "arrow" / "_common_metadata")
    for name in ("polars", "arrow"):
        assert [entry.report.valid for entry in check_file(tmp_path / name)] == [True, False]


def test_ijson_in_pure_python_gives_one_line_for_a_bad_escape(saved):
    path = saved('[\n{"board": "XO......."},\n{"board": "\\q"}\n]')
    command = [sys.executable, "-m", "inarow", "check", "--file", path]
    env = os.environ | {"IJSON_BACKEND": "python"}
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert (done.returncode, "not valid JSON" in done.stderr) == (2, True)
    assert "Traceback" not in done.stderr
