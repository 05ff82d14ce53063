"""What a file says of itself outranks what its contents suggest."""

import json
from io import StringIO

import pandas as pd
import pytest

from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    BoardError,
    MalformedMovesError,
    check_file,
    check_games,
    read_board,
    replay,
)

CELLS = {"notation": "cells1"}
BLANK = ["", "", ""]


def boards(text, **options):
    file = StringIO(text) if isinstance(text, str) else text
    return [None if e.error else str(e.report.board) for e in check_file(file, **options)]


def games(text, **options):
    """Each game's number of moves; or the number of its illegal move, negated; or None."""
    entries = list(check_games(StringIO(text), **options))
    return [e.report and (-e.illegal_move if e.reason else e.report.board.ply) for e in entries]


@pytest.mark.parametrize(
    ("value", "found"),
    [
        ([{"board": [["X", "X", ""], BLANK, BLANK]}], ["XX./.../..."]),
        ([{"board": [["X", "Q", ""], BLANK, BLANK]}], [None]),
        ([BLANK, ["", "X", ""], BLANK], [".../.X./..."]),
        ([["X  ", "   ", "   "]] * 3, ["X../.../..."] * 3),
        ({"board": ["XO.......", "junk"]}, ["XO./.../...", None]),
        ({"board": {"0": "XO.......", "1": None}}, ["XO./.../...", None]),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_a_value_with_the_shape_of_one_board_is_one(value, found, indent):
    assert boards(json.dumps(value, indent=indent)) == found


@pytest.mark.parametrize("header", ["", "id,board\n"])
@pytest.mark.parametrize("rows", [1, 198, 199, 200, 201, 5000])
def test_the_number_of_rows_never_changes_the_layout(header, rows):
    text = header + "".join(f"{number},XO./.X./...\n" for number in range(1, rows + 1))
    assert boards(text) == ["XO./.X./..."] * rows


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("board,after\nno answer,XO.......\n", [None]),
        ("board,position\n1,XO.......\n", ["XO./.../..."]),
        ("c9,c8,c7,c6,c5,c4,c3,c2,c1\nb,b,b,b,b,b,b,o,x\n", ["XO./.../..."]),
        ("Final board\nX O .\n. . .\n. . .\n", ["XO./.../..."]),
        ('["", "", ""]\n["", "X", ""]\n["", "", ""]\n', [".../.X./..."]),
    ],
)
def test_a_header_settles_where_the_boards_are(text, found):
    assert boards(text) == found


@pytest.mark.parametrize(
    ("text", "options", "found"),
    [
        ("id,m1,m2,m3\n1234,4,4,5\n1235,4,,\n", {"game": CONNECT_FOUR}, [3, 1]),
        ("id,play\n1234,44\n1235,455\n", {"game": CONNECT_FOUR}, [2, 3]),
        ("id,moves\n1,4\n2,4\n", {"game": CONNECT_FOUR}, [1, 1]),
        ("id,moves\n1,4,4,5\n", {"game": CONNECT_FOUR}, [None]),
        ("moves,m1,m2,m3\n3,1,2,3\n2,1,1,NA\n", CELLS, [3, -2]),
        ("m1,t1,m2,t2,m3,t3\n1,33,2,44,2,1\n", CELLS, [-3]),
        ("m1,m2,m3\nh8,h9,h10\n", {"game": GOMOKU, "notation": "letters"}, [3]),
        ("a1,a2,a3\nb1,b2,b3\n", {"notation": "letters"}, [3, 3]),
        ("m1,m2,m3,m4,m5\n1,4,2,5,3\n1,4,2,5,?\n", CELLS, [5, None]),
        ("m1,m2,m3,m4,m5,m6\n1,4,2,5,3,?\n1,4,?,?,?,?\n", CELLS, [5, 2]),
        ('[{"moves": [3, 4]}, {"moves": [3, 3]}]', {"game": CONNECT_FOUR}, [2, 2]),
        ('{"games": ["4", "5"]}', {"game": CONNECT_FOUR}, [1, 1]),
        ('{"moves": ["4455", "4466"]}', {"game": CONNECT_FOUR}, [4, 4]),
        ('{"moves": ["1", "10"]}', {"notation": "cells0"}, [-2]),
        ('[{"play": [3, 4]}, {"play": [3]}]', {"game": CONNECT_FOUR, "columns": "play"}, [2, 1]),
        (json.dumps({"moves": [{"row": 0, "col": n} for n in range(40)]}), {}, [-4]),
    ],
)
def test_a_header_or_a_key_settles_where_the_moves_are(text, options, found):
    assert games(text, **options) == found


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1234,4,4,4\n1277,4,4,5\n", "columns='2-4'.*columns='1'"),
        ("sequence,player,move\n4455,X,3\n44556,O,2\n", "columns='sequence'"),
        ("[[1, 4], [2, 3]]", "one game of .* or games of two moves"),
    ],
)
def test_two_readings_are_a_question(text, says):
    with pytest.raises(BoardError, match=says):
        games(text, game=CONNECT_FOUR, notation="columns1")


def test_an_object_with_no_board_is_an_error_or_is_named(run, saved):
    text = '{"g1": {"board": "X........"}, "g2": {"baord": "XO......."}}'
    assert boards(text.replace("XO.......", "?")) == ["X../.../...", None]
    assert "the key 'meta'" in run("check", "--file", saved(text.replace("g2", "meta"))).err


@pytest.mark.parametrize("other", ["XO.......", ["XO.", "...", "..."]])
def test_a_board_under_another_key_is_named(run, saved, other):
    path = saved(json.dumps({"a": {"board": "X........"}, "zzz": [1, 2], "b": other}))
    code, _, err = run("check", "--file", path)
    assert (code, "the key 'b'" in err, "zzz" in err) == (0, True, False)


@pytest.mark.parametrize("text", ['{"state": 1}', "id,score\n1,25\n2,31\n", ""])
def test_a_file_with_no_boards_is_told_so(run, saved, text):
    code, _, err = run("check", "--file", saved(text))
    assert (code, "no boards" in err or "no 'board' key" in err) == (2, True)


@pytest.mark.parametrize(
    "outside", ["XX./.../...", "Or `XX.......`.", "XX.\n...\n...", 'or ["XX.", "...", "..."]']
)
@pytest.mark.parametrize("write", ["{}\n```\nXO.......\n```", "```\nXO.......\n```\n{}"])
def test_a_second_board_outside_a_fence_is_ambiguous(outside, write):
    with pytest.raises(BoardError, match="outside the code fence"):
        read_board(write.format(outside))
    prose = "Here is the board, with X to move.\n---------\nWell........."
    assert read_board(write.format(prose)).cells == "XO......."


@pytest.mark.parametrize("outside", ["2,2", "Or perhaps 0,1 2,2.", "[[0, 1], [2, 2]] is better"])
def test_a_second_game_outside_a_fence_is_ambiguous(outside):
    with pytest.raises(MalformedMovesError, match="outside it"):
        replay(f"```\n0,0 1,1\n```\n{outside}")
    assert replay("Game 12, where O took (1, 1):\n```\n0,0 1,1\n```").board.ply == 2
    assert replay("Game 12:\n```\n4455\n```", CONNECT_FOUR).board.ply == 4


def test_boards_in_a_pandas_index(tmp_path):
    frame = pd.DataFrame({"value": [0.5, 0.1]}, index=["XO.......", "XX......."])
    frame.to_parquet(tmp_path / "values.parquet")
    assert boards(tmp_path / "values.parquet") == ["XO./.../...", "XX./.../..."]


@pytest.mark.parametrize(
    "names",
    [
        ["lr=0.1.parquet", "lr=0.2.csv"],
        ["a.parquet", "_b.parquet", "_SUCCESS"],
        ["k=1/a.parquet", "k=2/_b.parquet", "k=2/_metadata"],
    ],
)
def test_every_part_of_a_parquet_folder_is_read_or_named(run, tmp_path, names):
    for place, name in enumerate(names):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        frame = pd.DataFrame({"board": ["XO......."], "note": [None, "a remark", None][place]})
        (frame.to_parquet if name.endswith(".parquet") else frame.to_csv)(path)
    code, out, err = run("check", "--file", tmp_path)
    assert (code, out.startswith("2 boards checked")) == (0, True)
    assert all(name.rpartition("/")[2] in err for name in names[2:])


@pytest.mark.parametrize("slips", [1, 10, 39])
def test_no_number_of_slips_hands_a_table_to_another_column(slips):
    rows = ["XO......?!,XOX......"] * slips + ["XO.......,XOX......"] * (40 - slips)
    with pytest.raises(BoardError, match="more than one place"):
        boards("\n".join(rows[::-1]))


def test_under_one_name_a_space_parts_moves_and_not_columns():
    assert games("moves\n9\n8\n7 9 5\n2\n", **CELLS) == [1, 1, 3, 1]


@pytest.mark.parametrize(("others", "found"), [(115, [9]), (1015, [9])])
def test_an_object_is_never_judged_by_a_part_of_its_keys(others, found):
    features = {f"feature {number}a{number}": "n" for number in range(others)}
    moves = {f"m{ply}": cell for ply, cell in enumerate("123546879", 1)}
    assert games(json.dumps([features | moves]), **CELLS) == found


@pytest.mark.parametrize(
    ("by_id", "found"),
    [({"g1": "2,2"}, [1]), ({"g1": [[2, 2]]}, [1]), ({"won": 2}, [None])],
)
def test_under_games_even_a_single_move_is_a_game(by_id, found):
    assert games(json.dumps({"games": by_id})) == found


@pytest.mark.parametrize("wrapping", ["[{0}, {0}]", "{0}\n{0}", '{{"a": {0}}}\n{{"a": {0}}}'])
@pytest.mark.parametrize(
    ("cell", "found"), [("NaN", "XO./.../..."), ("Infinity", None), ("-Infinity", None)]
)
def test_in_any_json_nan_is_an_empty_cell_and_infinity_is_an_error(wrapping, cell, found):
    record = f'{{"board": [["X", "O", {cell}], [null, null, null], [null, null, null]]}}'
    assert boards(wrapping.format(record)) == [found, found]
