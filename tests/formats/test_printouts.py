"""Grids as programs print them, and records as programs save them."""

import json
from io import StringIO
from itertools import product

import pytest

from inarow import GOMOKU, Game, check_file, check_games, outcome, write_moves

BOARDS = ["X../.../...", "X../.O./...", "XXX/OO./...", "XOX/XOO/OXX"]
STYLES = {
    "bare": lambda rows: ["".join(row).replace(" ", ".") for row in rows],
    "dashes": lambda rows: "\n---------\n".join(" | ".join(row) for row in rows).split("\n"),
    "framed": lambda rows: ["---------", *(f"| {' '.join(row)} |" for row in rows), "---------"],
    "boxed": lambda rows: [
        *(text for row in rows for text in ("+---+---+---+", f"| {' | '.join(row)} |")),
        "+---+---+---+",
    ],
    "markdown": lambda rows: [
        f"| {' | '.join(rows[0])} |  ",
        "|---|---|---|  ",
        *(f"| {' | '.join(row)} |  " for row in rows[1:]),
    ],
    "double": lambda rows: "\n\n".join(" ".join(r.replace(" ", ".")) for r in rows).split("\n"),
}


def printed(style, between):
    grids = ("\n".join(STYLES[style](board.replace(".", " ").split("/"))) for board in BOARDS)
    return f"\n{between}\n".join(grids) + "\n"


@pytest.mark.parametrize(
    ("style", "between"), list(product(STYLES, ["\n", "Player X, enter your move (1-9): 5"]))
)
def test_grids_read_in_any_style_with_prose_between(style, between):
    entries = check_file(StringIO(printed(style, between)))
    assert [entry.error or str(entry.report.board) for entry in entries] == BOARDS


@pytest.mark.parametrize("style", STYLES)
def test_a_mistyped_row_is_an_error_and_no_prose(style):
    text = printed(style, "Your move, please").replace("O", "Q", 1)
    assert [bool(entry.error) for entry in check_file(StringIO(text))] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "to,TL,TM,TR,ML,MM,MR,BL,BM,Corner\nx,x,o,b,b,b,b,b,b,b\no,x,o,b,b,x,b,b,b,b\n",
        "a,b,c,d,e,f,g,h,winner\nx,x,x,o,o,b,b,b,x\n",
    ],
)
def test_a_label_is_not_taken_for_a_cell(run, saved, text):
    code, out, err = run("check", "--file", saved(text))
    assert (code, out, "--columns" in err) == (2, "", True)


def test_json_survives_nan_across_pieces_and_lone_surrogates():
    rows = [{"board": "XO.......", "score": float("nan"), "by": "\ud83d"}] * 9000
    assert sum(bool(entry.report) for entry in check_file(StringIO(json.dumps(rows)))) == 9000


def test_a_json_row_that_starts_with_backticks_is_not_lost():
    text = '{"board": "X........"}\n' * 2 + '```{"board": "XX......."}\n'
    assert len(list(check_file(StringIO(text)))) == 3


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ('note,board\n"a, ""b""","   XO    "\nc,   XO    \n', ".../XO./..."),
        ("@relation r\n@data\n'it\\'s, so',XO.......\n'b',XO.......\n", "XO./.../..."),
    ],
)
def test_quotes_in_another_field_do_no_harm(text, board):
    assert [str(entry.report.board) for entry in check_file(StringIO(text))] == [board] * 2


@pytest.mark.parametrize(
    ("record", "found"),
    [
        (b"(;GM[4]PB[Jos\xe9]PW[\xd5\xc5];B[aa])", "Pending"),
        (b"( \n;GM[4];B[aa])", "Pending"),
        (b"(;GM[1];B[aa])", "Pending"),
        (b"(;GM[4];B[aa];RU[Renju];W[bb])", None),
        (b"(;GM[4];B[aa];w[hh])", None),
        (b"Piskvorky 15x15, 0:0, 0\n1,1,0\n2,2x,0\n", None),
    ],
)
def test_a_record_reads_or_is_refused_but_loses_nothing(saved, record, found):
    assert [entry.outcome for entry in check_games(saved(record), GOMOKU)] == [found]


@pytest.mark.parametrize("notation", ["psq", "sgf"])
def test_a_record_is_judged_by_the_rule_that_it_declares(notation):
    six = [(0, 0), (2, 0), (0, 1), (2, 2), (0, 2), (2, 4), (0, 4), (2, 6), (0, 5), (2, 8), (0, 3)]
    written = (write_moves(six, Game(15, 15, 5, exact=exact), notation) for exact in (False, True))
    assert list(map(outcome, written)) == ["A", "Pending"]


def test_moves_as_objects_and_in_ten_columns():
    assert outcome([{"row": 0, "col": 0}, {"col": 1, "row": 1}]) == "Pending"
    assert outcome("9090909", Game(6, 10, 4, gravity=True), notation="columns0") == "A"


def test_a_header_that_numbers_its_columns_is_no_board_beside_an_id_of_12():
    text = "id,turn,1,2,3,4,5,6,7,8,9\n12,o,x,o,x,o,x,x,b,o,x\n13,x,x,o,b,b,b,b,b,b,b\n"
    assert [entry.line for entry in check_file(StringIO(text))] == [2, 3]
