"""What pandas and others save by default, and the options that are offered for it."""

import csv
import json
import re
import shlex
from decimal import Decimal
from io import StringIO
from itertools import combinations
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pytest

import forward
from inarow import GOMOKU, BoardError, Game, check_file, check_games, check_many

RANDOM = Random(0)
BOARDS = [forward.random_game(Game(), RANDOM, 2 + n % 5)[0] for n in range(1500)]
ORIENTS = {
    **{each: lambda f, each=each: f.to_json(orient=each) for each in ("columns", "index", "split")},
    "table": lambda frame: frame.to_json(orient="table"),
    "lists": lambda frame: json.dumps(frame.to_dict("list"), indent=1),
}


def boards_in(text, **options):
    entries = check_file(StringIO(text), **options)
    return [each.error or each.report.board.cells for each in entries]


@pytest.mark.parametrize("orient", ORIENTS)
@pytest.mark.parametrize("rows", [1, 3, 9, 1500])
@pytest.mark.parametrize("names", [["board"], ["state"], [f"c{n}" for n in range(9)]])
@pytest.mark.parametrize("labels", [None, "g{}"])
def test_a_table_by_columns_reads_as_its_csv(orient, rows, names, labels):
    boards = BOARDS[:rows]
    frame = pd.DataFrame([list(each) if names[1:] else [each] for each in boards], columns=names)
    if labels:
        frame = frame.set_axis(list(map(labels.format, range(rows)))).assign(winner="X")
    assert boards_in(ORIENTS[orient](frame)) == boards


@pytest.mark.parametrize("orient", ORIENTS)
def test_ids_and_labels_keep_to_their_rows(orient):
    frame = pd.DataFrame({"id": [7, 8], "board": ["XXXOO...."] * 2, "winner": ["O", "X"]})
    entries = check_file(StringIO(ORIENTS[orient](frame)), result="winner")
    assert [(each.id, each.wrong_labels) for each in entries] == [("7", ("result",)), ("8", ())]


@pytest.mark.parametrize("spell", [list, lambda cells: dict(enumerate(cells))])
def test_what_could_be_a_table_or_boards_by_id_is_a_question(spell):
    by_id = {f"g{n}": spell(cells) for n, cells in enumerate(BOARDS[:9], 1)}
    with pytest.raises(BoardError, match=r"by id.*columns='g1-g9'"):
        boards_in(json.dumps(by_id))
    turned = list(map("".join, zip(*BOARDS[:9], strict=True)))
    assert boards_in(json.dumps(by_id), columns="g1-g9") == turned


@pytest.mark.parametrize("orient", ORIENTS)
def test_a_table_that_is_cut_short_gives_no_board_that_was_not_in_it(orient):
    boards = [board.replace("/", "") for board in map(str, BOARDS[:9])]
    text = ORIENTS[orient](pd.DataFrame(map(list, boards), columns=list("abcdefghi")))
    for length in range(2, len(text), 11):
        try:
            entries = list(check_file(StringIO(text[:length])))
        except BoardError:
            continue
        assert {entry.report.board.cells for entry in entries if not entry.error} <= set(boards)


@pytest.mark.parametrize("read", [check_file, check_games])
def test_an_empty_file_is_called_empty_whatever_is_asked_of_it(read):
    with pytest.raises(BoardError, match="is empty"):
        list(read(StringIO(), result="winner"))


@pytest.mark.parametrize(
    "layout", ["[%s]", '{"v": 1, "data": %s}', "%s\n%s", "%s%s", '{"meta": {"0": {}}, MEMBERS}']
)
def test_a_table_by_columns_among_other_values_is_not_read_as_a_board_a_column(layout):
    cells = [list(board.replace("/", "")) for board in BOARDS[:9]]
    table = pd.DataFrame(cells, columns=list("abcdefghi")).to_json()
    text = layout.replace("MEMBERS", table[1:-1]).replace("%s", table)
    with pytest.raises(BoardError, match="among other values"):
        boards_in(text)
    assert len(boards_in(f'{{"boards": {table}}}')) == 9


def test_columns_that_do_not_line_up_are_refused():
    columns = pd.DataFrame(map(list, BOARDS[:9])).add_prefix("c").to_dict()
    del columns["c4"][3]
    with pytest.raises(BoardError, match="different rows"):
        boards_in(json.dumps(columns))


@pytest.mark.parametrize("name", ["target", "label", "next"])
def test_a_label_that_holds_boards_is_a_rival(name):
    with pytest.raises(BoardError, match=f"columns='state'.*columns='{name}'"):
        boards_in(f"state,{name}\nX........,XX.......\n")
    assert boards_in(f"state,{name}\nX........,4\n") == ["X........"]


@pytest.mark.parametrize("name", ["winner", "result", "outcome", "class", "label", "score"])
def test_a_column_of_results_is_no_cell(name):
    assert boards_in(f"a,b,c,d,e,f,g,h,i,{name}\nX,X,X,O,O,.,.,.,.,X\n") == ["XXXOO...."]


@pytest.mark.parametrize(("rarer", "commoner"), list(combinations("\t;|, ", 2)))
def test_the_rarest_delimiter_is_tried_first(rarer, commoner):
    remarks = [commoner.join(["was", board, "before"]) for board in BOARDS[3:6]]
    rows = [rarer.join(["seen", *each]) for each in zip(BOARDS[:3], remarks, strict=True)]
    assert boards_in("\n".join(rows)) == BOARDS[:3]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frames_boards_are_found_as_a_files_are(make):
    columns = {"id": [1, 2], "state": ["X........", "XX......."]}
    assert check_many(make(columns)).valid.tolist() == [True, False]
    with pytest.raises(BoardError, match="columns='after'"):
        check_many(make(columns | {"after": BOARDS[:2]}))


def test_data_sets_indexes_and_decimals():
    frame = pd.DataFrame({"id": [1, 2], "board": ["X........", "XX......."]})
    decimals = pd.DataFrame([[Decimal(each) for each in row] for row in ("100000000", "110000000")])
    for boards in (pyarrow.dataset.dataset(pa.table(frame)), frame.set_index("id", drop=False)):
        assert check_many(boards).valid.tolist() == [True, False]
    assert check_many(decimals, symbols=(1, 2, 0)).valid.tolist() == [True, False]


@pytest.mark.parametrize("padding", [0, 65_490, 200_000])
@pytest.mark.parametrize("text", ["a NaN b", 'a\\" Infinity, "b', "None, True"])
def test_a_users_text_is_never_changed(text, padding):
    its_id = "x " * (padding // 2) + text
    records = [{"id": its_id, "in": {"board": "X........"}, "score": float("nan")}] * 2
    for spelled in (json.dumps(records), "\n".join(map(json.dumps, records))):
        assert [each.id for each in check_file(StringIO(spelled))] == [its_id] * 2


@pytest.mark.parametrize("depth", [60, 900, 5000])
@pytest.mark.parametrize("spell", ["{}", '{{"board": {}}}', '{{"a": 1}}\n{{"a": {}}}'])
@pytest.mark.parametrize("command", ["check", "moves"])
def test_deep_json_is_refused_with_the_limit(run, saved, depth, spell, command):
    for nested in ("[" * depth + "]" * depth, '{"a":' * depth + "1" + "}" * depth):
        code, _, err = run(command, "--json", "--file", saved(spell.format(nested)))
        assert (code, "Recursion" in err) == (2, False)
        assert "50 levels" in err or "\n" in spell


@pytest.mark.parametrize("head", ["GM[4]SZ[15];", "GM[4]", ""])
def test_several_moves_in_an_sgf_node_keep_their_order(head):
    (entry,) = check_games(StringIO(f"(;{head}B[hh]W[ig]B[hg]W[hi])"), GOMOKU)
    assert entry.report.witness == [(7, 7), (6, 8), (6, 7), (8, 7)]
    (entry,) = check_games(StringIO(f"(;{head}B[hh][hg]W[ig][hi])"), GOMOKU)
    assert "one node" in entry.error


@pytest.mark.parametrize("rows", [2, 1500])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_repeated_header_is_passed_over_with_a_note(rows, mark):
    part = pd.DataFrame(map(list, BOARDS[:rows])).add_prefix("c").assign(winner="X")
    notes = []
    joined = (mark + part.to_csv(index=False)) * 2
    assert boards_in(joined, on_layout=notes.append) == BOARDS[:rows] * 2
    assert "passed over 1 repeat of the header" in notes
    with pytest.raises(BoardError, match="another order"):
        boards_in(part.to_csv(index=False) + part.iloc[:, ::-1].to_csv(index=False))


def test_a_ragged_table_is_as_wide_as_its_header():
    text = "id,opening,ending\n1,X........\n2,.X.......,XXXOO....\n3,..X......\n"
    assert boards_in(text, columns="opening") == ["X........", ".X.......", "..X......"]
    assert boards_in(text, columns="ending")[:2] == ["2 fields found, 3 expected", "XXXOO...."]


def test_the_limit_on_a_csv_field_is_left_as_it_was():
    before = csv.field_size_limit(1000)
    try:
        assert boards_in(f'board,note\nX........,"{"a" * 5000}\nb"\n' * 1) == ["X........"]
        assert csv.field_size_limit() == 1000
    finally:
        csv.field_size_limit(before)


PLANES = json.dumps([{"board": np.zeros((3, 7, 6), int).tolist()}] * 2)
SETTINGS = '{"rows": 6, "cols": 7, "seed": 1234, "history": [3, 3, 4]}'


@pytest.mark.parametrize(
    ("command", "text", "offers"),
    [
        ("moves", "[[0,2,1],[1,0,2],[2,0,1]]", []),
        ("moves", '{"moves": [[0,2,1],[1,0,2],[2,0,1]]}', []),
        ("check --game connect-four", PLANES, []),
        ("check", "B..\n...\n...\n\nBBB\nWW.\n...\n\nBW.\n...\n...\n", ["--symbols B,W,."]),
        ("check", "id,state\n1,RY.......\n2,RYR......\n", ["--symbols R,Y,."]),
        ("check", "1,-1,0,0,1,0,0,0,0\n1,0,0,0,0,0,0,0,0\n", ["--symbols 1,-1,0"]),
        ("check", "XO../..../..../....\n" * 2, ["--size 4x4 -k 3"]),
        ("check", ("1" + "0" * 41 + "\n") * 2, ["--game connect-four"]),
        ("moves", "m1,m2,m3,m4,m5,m6\n0,3,1,4,2,?\n0,3,1,4,8,5\n", ["--notation cells0"]),
    ],
    ids=range(9),
)
def test_just_the_options_that_help_are_offered(run, saved, command, text, offers):
    command = *command.split(), "--file", saved(text)
    code, _, err = run(*command)
    offered = [each.split(";")[0].strip() for each in err.split(", pass ")[1:]]
    assert (code, offered, "--" in err) == (2, offers, bool(offers))
    for offer in offers:
        code, _, err = run(*command, *shlex.split(offer))
        assert code != 2 or "pass --symbols" in err


@pytest.mark.parametrize(
    ("arrays", "offers"),
    [
        ({"w": np.ones(2), "x": ["XO......."] * 2, "y": ["draw"] * 2}, ["columns='x'"]),
        ({"w": np.ones(2), "y": ["draw"] * 2}, []),
        ({"x": [[1, -1] + [0] * 7, [1] + [0] * 8]}, ["symbols='1,-1,0'"]),
        ({"x": np.zeros((2, 9))}, ["symbols='1,2,0'"]),
        ({"x": [range(1, 10)] * 2}, []),
    ],
)
def test_just_the_options_that_help_are_offered_for_arrays(tmp_path, arrays, offers):
    np.savez(tmp_path / "boards.npz", **arrays)
    with pytest.raises(BoardError) as refusal:
        list(check_file(tmp_path / "boards.npz"))
    assert re.findall(r"\w+=\S+", str(refusal.value)) == offers


def test_a_documents_settings_are_no_games(run, saved):
    code, out, _ = run("moves", "--game", "connect-four", "--file", saved(SETTINGS))
    assert (code, out.splitlines()[0]) == (0, "1 game checked")


def test_each_wrong_label_is_named_and_counted(run, saved):
    text = "board,won,legal,next\nXXXOO....,O,1,O\nX........,,0,X\nX........,pending,,O\n"
    labels = {"result": "won", "valid": "legal", "to_move": "next"}
    wrong = [("result",), ("valid", "to_move"), ()]
    assert [each.wrong_labels for each in check_file(StringIO(text), **labels)] == wrong
    found = check_many(pd.read_csv(StringIO(text)), **labels)
    assert {name: mask.tolist() for name, mask in found.wrong_labels.items()} == {
        name: [name in each for each in wrong] for name in labels
    }
    flags = "--result", "won", "--valid", "legal", "--to-move", "next"
    command = "check", "--file", saved(text), *flags
    lines = map(json.loads, run(*command, "--json").out.splitlines())
    assert [tuple(line["wrong_labels"]) for line in lines] == wrong
    summary = json.loads(run(*command, "--json", "--summary").out)
    assert summary["wrong_labels"] == dict.fromkeys(labels, 1)
    assert summary["blank_labels"] == {"result": 1, "valid": 1, "to_move": 0}
    for totals in (str(found), run(*command).out):
        assert all(row in totals for row in ("wrong to_move", "blank valid"))
