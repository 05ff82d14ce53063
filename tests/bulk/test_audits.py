"""Recorded results, dirty rows, and data sets in several files."""

import gzip
import json
from io import StringIO

import numpy as np
import pandas as pd
import polars as pl
import pytest

import forward
from inarow import BoardError, Game, check_file, check_many, read_board

ROWS = {
    "id": [1, 2, 3, 4, 5, 6],
    "board": ["XXXOO....", "XXXOO....", "XX.......", "XO.......", None, "I cannot answer"],
    "winner": ["X", "O", "X", "X", "X", "X"],
}
CELLS = np.array([[1, 1, 1, -1, -1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0, 0]])
FRAMES = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])


def lines_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


@FRAMES
def test_a_dirty_row_is_marked_or_raises(frame):
    found = check_many(frame(ROWS), columns="board", result="winner", errors="mark")
    assert found.wrong_result.tolist() == [0, 1, 0, 1, 0, 0]
    assert found.unreadable.tolist() == [0, 0, 0, 0, 1, 1]
    assert found.valid.tolist() == [1, 1, 0, 1, 0, 0]
    assert sum(found.broken.values()).tolist() == [0, 0, 1, 0, 0, 0]
    assert found.status[-1] == "unreadable"
    with pytest.raises(BoardError, match="board 4"):
        check_many(frame(ROWS), columns="board")
    with pytest.raises(BoardError, match="no column is 'grid'"):
        check_many(frame(ROWS), columns="grid", errors="mark")


@FRAMES
@pytest.mark.parametrize("columns", [None, "a-i", "1-9", list("abcdefghi")])
@pytest.mark.parametrize("symbols", [("x", "o", "b"), (1, -1, 0)])
def test_a_null_cell_is_no_empty_cell(frame, columns, symbols):
    x, o, empty = symbols
    rows = [[x, x, x, o, o, *[empty] * 4], [x, None, *[empty] * 7]]
    data = dict(zip("abcdefghi", map(list, zip(*rows, strict=True)), strict=True))
    options = {"symbols": symbols if x == 1 else None, "labels": (1, -1, 0), "errors": "mark"}
    found = check_many(frame(data | {"won": [-1, 0]}), columns=columns, result="won", **options)
    assert (found.unreadable.tolist(), found.wrong_result.tolist()) == ([0, 1], [1, 0])


def test_every_ending_is_held_to_its_label_and_a_word_may_repeat(run, saved):
    ended = {b: r.status for b, r in forward.reachable(Game()).items() if r.status != "pending"}
    text = "".join(f"{board},{'yes' if s == 'x_won' else 'no'}\n" for board, s in ended.items())
    audit = "check", "--file", saved(text), "--result", "2", "--labels"
    assert run(*audit, "yes,no,no").code == 0
    code, out, _ = run(*audit, "yes,no,yes")
    assert (code, out.count("recorded as o_won, but is draw")) == (1, 16)
    entries = check_file(StringIO(text), result="2", labels="no,yes,no")
    assert sum(entry.wrong_result for entry in entries) == 626 + 316


@pytest.mark.parametrize(
    ("command", "text", "options", "says"),
    [
        ("check", "board,w\nX........,1\nXO.......,1\n", "--result w", "--labels"),
        ("check", "board,w\nX........,\n", "--result w", "checked nothing"),
        ("moves", "(;GM[4]RE[maybe];B[aa])", "--result RE", "maybe"),
        ("moves", "(;GM[4];B[aa])", "--result RE", "checked nothing"),
        ("moves", "Piskvorky 15x15, 0:0, 0\n1,1,0\n", "--result who", "winner"),
    ],
)
def test_an_audit_that_checks_nothing_is_an_error(run, saved, command, text, options, says):
    code, _, err = run(command, "--file", saved(text), *options.split())
    assert (code, err.count(says)) == (2, 1)


def test_a_draw_may_be_agreed_in_a_record(run, saved):
    assert run("moves", "--file", saved("(;GM[4];B[aa];W[bb]RE[Draw])"), "--result", "RE").code == 0


def test_each_kind_of_data_set_gives_the_same_boards(run, tmp_path):
    boards = ["XXX/OO./...", "XX./.../..."]
    table = pd.DataFrame(CELLS, columns=[f"c{n}" for n in range(9)]).assign(winner=["O", "X"])
    table.to_parquet(tmp_path / "a.parquet")
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(table.to_csv(index=False).encode()))
    np.savez(tmp_path / "c.npz", cells=CELLS, winner=["O", "X"])
    found = lines_of(
        run("check", "--file", tmp_path, "--symbols", "1,-1,0", "--result", "winner", "--json")
    )
    assert [(each["board"], each["wrong_result"]) for each in found] == [
        (boards[0], 1),
        (boards[1], 0),
    ] * 3
    assert [each["file"][-3:] for each in found[::2]] == ["uet", ".gz", "npz"]
    code, _, err = run("check", "--file", tmp_path / "c.npz", "--symbols", "1,-1,0")
    assert (code, "--columns" in err) == (2, True)


@pytest.mark.parametrize("name", ["a.gz", "a.npz", "a.npy", "a.parquet"])
@pytest.mark.parametrize("content", [b"", b"XO.......\n"])
def test_a_file_that_is_not_what_its_suffix_says_gets_one_line(run, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    code, out, err = run("check", "--file", tmp_path / name)
    assert (code, out, err.count("\n"), "unexpectedly" in err) == (2, "", 1, False)


def test_a_second_array_is_not_lost(run, tmp_path):
    with open(path := tmp_path / "two.npy", "wb") as file:
        np.save(file, CELLS)
        np.save(file, CELLS)
    assert "more after its first array" in run("check", "--file", path, "--symbols", "1,-1,0").err


def test_each_fault_names_its_file_and_a_bad_file_costs_only_itself(run, tmp_path):
    for name, text in [
        ("a.sgf", "(;GM[4];B[aa])"),
        ("b.sgf", "(;GM[4];B[aa];W[aa])"),
        ("c.txt", ""),
    ]:
        (tmp_path / name).write_text(text)
    code, out, err = run("moves", "--file", tmp_path, tmp_path / "gone.sgf")
    assert (code, "b.sgf: line 1: move 2" in out, "2 games checked" in out) == (2, True, True)
    assert ("c.txt: " in err, "gone.sgf: " in err, err.count("note:")) == (True, True, 1)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["check", "--sequence"], ["moves"]])
def test_a_file_in_which_nothing_reads_gets_one_message(run, saved, command):
    chess = '[Event "Club"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n'
    code, out, err = run(*command, "--file", saved(chess * 500))
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_the_reading_is_said(run, saved):
    text = "id,TL,TM,TR,ML,MM,MR,BL,BM,BR\n1,x,o,b,b,b,b,b,b,b\n"
    assert "boards from columns 2-10 (TL to BR)" in run("check", "--file", saved(text)).err


def test_a_board_in_a_code_fence_reads():
    assert str(read_board("```text\nXO.\n...\n...\n```")) == "XO./.../..."


def test_games_counted_from_the_other_base_get_a_hint(run, saved):
    text = "0 1 2\n" * 20 + "4 4\n"
    assert "--notation cells0" in run("moves", "--file", saved(text), "--notation", "cells1").out


def test_a_game_that_goes_on_after_an_overline_gets_a_hint(run):
    game = "moves", "--game", "gomoku", "--notation", "letters"
    assert "--exact" in run(*game, "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1 k3").err
    assert "--exact" not in run(*game, "a1 a3 b1 c3 c1 e3 e1 g3 d1 k3").err


@FRAMES
def test_a_column_of_nulls_is_marked(frame):
    assert check_many(frame({"board": [None, None]}), errors="mark").unreadable.tolist() == [1, 1]
