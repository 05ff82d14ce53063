"""Every record of a file is judged or is an error, however it is spoiled."""

import csv
import json
from io import StringIO

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    QUBIC,
    BoardError,
    Game,
    check_file,
    check_games,
    check_many,
    write_moves,
)

JUNK = [
    "no answer given", "forfeit", "#NAME?", "#N/A", "#DIV/0!", "#VALUE!", "null", "n/a", "Пиме",
    "???", "XO", "1 2 oops",
]  # fmt: skip


def table(rows, delimiter=","):
    text = StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def layouts(key):
    """Each way to write a list of values, where a header or JSON would call one a `key`."""
    return {
        "a column": lambda values: table([[key], *zip(values)]),
        "ids": lambda values: table([["id", key], *enumerate(values, 1)]),
        "ids, with no header": lambda values: table(enumerate(values, 1)),
        "labels": lambda values: table([[key, "ok"], *((v, "yes") for v in values)], ";"),
        "a title": lambda values: "Results\n\n" + table([["id", key], *enumerate(values)], "\t"),
        "Markdown": lambda values: "".join(
            f"| {a} | {b} |\n" for a, b in [("id", key), ("--", "---"), *enumerate(values)]
        ),
        "a JSON list": lambda values: json.dumps(values, indent=1),
        "JSON objects": lambda values: json.dumps([{"id": 1, key: v} for v in values]),
        "JSON by name": lambda values: json.dumps(
            {f"n{n}": {key: v} for n, v in enumerate(values)}
        ),
        "JSON Lines": lambda values: "\n".join(json.dumps({key: v}) for v in values),
    }


@st.composite
def games(draw):
    """A few finished games, each as its cells and its moves."""
    random = draw(st.randoms(use_true_random=False))
    return [forward.random_game(Game(), random) for _ in range(draw(st.integers(4, 7)))]


def one_of(values):
    return st.sampled_from([0, len(values) - 1]) | st.integers(0, len(values) - 1)


def errors_in(entries):
    return [entry.error is not None for entry in entries]


def only(place, values):
    return [each == place for each in range(len(values))]


@pytest.mark.parametrize("layout", layouts("board"))
@settings(max_examples=40)
@given(games(), st.sampled_from(JUNK), st.data())
def test_a_spoiled_board_is_an_error(layout, played, junk, data):
    values = [cells for cells, _ in played]
    place = data.draw(one_of(values))
    values[place] = junk
    text = layouts("board")[layout](values)
    assert errors_in(check_file(StringIO(text))) == only(place, values)


@pytest.mark.parametrize("layout", layouts("moves"))
@settings(max_examples=40)
@given(games(), st.sampled_from(JUNK), st.data())
def test_a_spoiled_game_is_an_error(layout, played, junk, data):
    values = [write_moves(moves, notation="cells1") for _, moves in played]
    place = data.draw(one_of(values))
    values[place] = junk
    text = layouts("moves")[layout](values)
    assert errors_in(check_games(StringIO(text), notation="cells1")) == only(place, values)


@settings(max_examples=100)
@given(games(), st.sampled_from(JUNK), st.booleans(), st.data())
def test_a_bare_line_is_an_error_or_as_the_first_is_named(played, junk, of_games, data):
    values = [write_moves(moves) if of_games else cells for cells, moves in played]
    place = data.draw(one_of(values))
    values[place] = junk
    skipped = []
    read = check_games if of_games else check_file
    found = errors_in(read(StringIO("\n".join(values)), on_skip=skipped.append))
    if skipped:  # words on the first line may be a title
        assert (skipped, found) == ([1], [False] * (len(values) - 1))
        assert junk[0] != "#"
    else:
        assert found == only(place, values)


BY_CELLS = {
    "lines": lambda boards: "\n".join(map("".join, boards)),
    "cells": lambda boards: table(boards),
    "named cells": lambda boards: table([[*"abcdefghi", "ok"], *([*b, "yes"] for b in boards)]),
    "grids": lambda boards: "\n\n".join("{}{}{}\n{}{}{}\n{}{}{}".format(*b) for b in boards),
    "spaced grids": lambda boards: "\n\n".join(
        "{} {} {}\n{} {} {}\n{} {} {}".format(*b) for b in boards
    ),
    "grids of spaces": lambda boards: "\n\n".join(
        "{}{}{}\n{}{}{}\n{}{}{}".format(*b).replace(".", " ") for b in boards
    ),
    "grids back to back": lambda boards: "\n".join(
        "{}{}{}\n{}{}{}\n{}{}{}".format(*b) for b in boards
    ),
    "captioned grids": lambda boards: "\n\n".join(
        "Game {}:\n{}|{}|{}\n{}|{}|{}\n{}|{}|{}".format(n, *b) for n, b in enumerate(boards)
    ),
    "JSON cells": lambda boards: json.dumps(boards, indent=1),
}


@pytest.mark.parametrize("layout", BY_CELLS)
@settings(max_examples=60)
@given(games(), st.sampled_from("ZQ*\u0425"), st.integers(0, 9), st.data())
def test_a_board_with_mistyped_marks_is_an_error(layout, played, typo, cell, data):
    boards = [list(cells) for cells, _ in played]
    place = data.draw(one_of(boards))
    if cell < 9:
        boards[place][cell] = typo
    else:
        boards[place] = list("".join(boards[place]).translate(str.maketrans("XO", "\u0425\u041e")))
    assert errors_in(check_file(StringIO(BY_CELLS[layout](boards)))) == only(place, boards)


@pytest.mark.parametrize("key", ["board", "moves"])
@pytest.mark.parametrize("stray", [None, "oops", 7, {"bord": "XO......."}, {}, []], ids=str)
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("write", [json.dumps, lambda each: json.dumps({"cases": each}, indent=1)])
def test_any_member_of_a_json_list_of_records_counts(key, stray, place, write):
    records = [{key: "XO......." if key == "board" else "0,0 1,1"}] * 2
    records.insert(place, stray)
    read = check_file if key == "board" else check_games
    assert len(list(read(StringIO(write(records))))) == 3


def test_a_folders_files_are_read_or_named(run, tmp_path):
    for name in ("a.txt", "__b.txt", ".c.txt"):
        (tmp_path / name).write_text("XO.......\n")
    _, out, err = run("check", "--file", tmp_path)
    assert out.startswith("2 boards checked")
    assert ".c.txt" in err


def test_the_lines_passed_over_are_listed_up_to_a_few(run, saved):
    assert "lines 1 and 3 as" in run("check", "--file", saved("Title\nXO.......\n# note\n")).err
    err = run("check", "--file", saved("# note\nXO.......\n" * 20)).err
    assert "lines 1, 3, 5, 7, 9, 11, 13, 15 and 12 more" in err


def outcomes(text, *game, **options):
    entries = check_games(StringIO(text), *game, **options)
    return [entry.outcome or entry.illegal_move or entry.error for entry in entries]


@pytest.mark.parametrize("header", ["", "move\n", "My game\n\n"])
@pytest.mark.parametrize(
    ("moves", "game", "notation"),
    [
        ("0,0|1,0|0,1|1,1|0,2", None, None),
        ("(0, 0)|(1, 0)|(0, 1)|(1, 1)|(0, 2)", None, None),
        ("[0,0]|[1,0]|[0,1]|[1,1]|[0,2]", None, None),
        ("1|4|2|5|3", None, "cells1"),
        ("a3|a2|b3|b2|c3", None, "letters"),
        ("4|4|5|5|6|6|7", CONNECT_FOUR, None),
        ("0,0,0|0,1,0|1,1,1|0,1,1|2,2,2|0,1,2|3,3,3", QUBIC, None),
    ],
    ids=range(7),
)
def test_a_move_a_line_is_one_game(header, moves, game, notation):
    if header and moves.startswith("["):
        header = "# JSON takes only comments\n"
    assert outcomes(header + moves.replace("|", "\n"), game, notation=notation) == ["A"]


def test_a_move_a_line_still_needs_its_notation():
    with pytest.raises(BoardError, match="letters"):
        outcomes("h8\ni9\nh9", GOMOKU)


def test_a_move_in_a_solid_may_name_its_layer():
    game = "[[0,0,0],[0,1,0],[1,1,1],[0,1,1],[2,2,2],[0,1,2],[3,3,3]]"
    assert outcomes(f"{game}\n[[0,0,0],[0,4,0]]", QUBIC) == ["A", 2]


@pytest.mark.parametrize(("encoding", "name"), [("Shift_JIS", "\u8868"), ("Big5", "\u529f")])
def test_an_sgf_record_is_read_in_its_own_encoding(saved, encoding, name):
    assert name.encode(encoding).endswith(b"\\")
    moves = f";B[aa]C[{name}];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]"
    (entry,) = check_games(saved(f"(;GM[4]CA[{encoding}]SZ[15]{moves})".encode(encoding)))
    assert entry.outcome == "A"


def test_a_go_record_with_no_size_is_19_by_19():
    (entry,) = check_games(StringIO("(;GM[1];B[ss])"), GOMOKU)
    assert (entry.outcome, entry.report.board.rows) == ("Pending", 19)


@pytest.mark.parametrize("dash", "\u2013\u2014\u2212")
def test_a_dash_is_an_empty_cell(dash):
    (entry,) = check_file(StringIO("X - -\n- O -\n- - -".replace("-", dash)))
    assert entry.report.board.cells == "X...O...."


def test_a_fourth_label_is_an_unfinished_game():
    rows = [("XO.......", False), ("XXXOO....", False), ("XXXOO....", "X")]
    text = json.dumps([{"board": board, "won": won} for board, won in rows])
    entries = check_file(StringIO(text), result="won", labels="X,O,draw,false")
    assert [entry.wrong_result for entry in entries] == [False, True, False]


def test_a_number_is_a_position_with_a_note_if_it_is_also_a_name(run, saved):
    path = saved("0,1,2,3,4,5,6,7,8,9\nx,x,x,o,o,b,b,b,b,x\n")
    assert "for the column named '9', give 10" in run("check", "--file", path, "--result", 9).err
    code, _, err = run("check", "--file", path, "--columns", "0-8", "--result", 10)
    assert (code, "position" in err) == (0, False)


def test_parquet_is_read_as_a_table_is(tmp_path):
    def saved(frame, name="data.parquet", **options):
        frame.to_parquet(tmp_path / name, **options)
        return tmp_path / name

    def statuses(path, **options):
        return [entry.report.status for entry in check_file(path, **options)]

    as_numbers = saved(pd.DataFrame({"moves": [4455667, 1111111]}))
    assert [entry.illegal_move for entry in check_games(as_numbers, CONNECT_FOUR)] == [None, 7]
    boards = {"board": [b"XO.......", b"XX......."], "split": ["test", "train"]}
    far_off = pa.array([2**62, 1], pa.timestamp("ms"))
    boards["seen"] = pd.arrays.ArrowExtensionArray(far_off)
    assert statuses(saved(pd.DataFrame(boards))) == ["pending", "unreachable"]
    del boards["seen"]
    in_parts = saved(pd.DataFrame(boards), "parts", partition_cols=["split"])
    assert statuses(in_parts) == ["pending", "unreachable"]
    cells = pd.DataFrame([[1, -1, *[0] * 7], [1, 1, *[0] * 7]], [1, 0], list("abcdefghi"))
    assert statuses(saved(cells, index=True), symbols=(1, -1, 0)) == ["pending", "unreachable"]


def test_frames_of_other_kinds():
    with_a_null = pl.Series([[0] * 9, None], dtype=pl.Array(pl.Int8, 9))
    found = check_many(with_a_null, symbols=(1, -1, 0), errors="mark")
    assert found.status.tolist() == ["pending", "unreadable"]
    assert check_many(pa.table({"board": ["XX......."]})).status.tolist() == ["unreachable"]
    with pytest.raises(BoardError, match="collect"):
        check_many(pl.LazyFrame({"board": ["XO......."]}))
