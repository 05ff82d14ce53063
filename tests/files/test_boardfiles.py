import json
import tracemalloc
from io import StringIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inarow import BoardError, Game, check_file
from inarow.files.json_events import PIECE

BOARDS = ["XXXOO....", "O.X.X.O.X", "XOXXOOOXX", ".O.....X."]
NAMES = [f"cell{number}" for number in range(9)]


def rows(cells):
    return [cells[:3], cells[3:6], cells[6:]]


def table(delimiter=",", header=None, before=(), after=(), marks="xob"):
    spell = dict(zip("XO.", marks, strict=True))
    lines = [header] if header else []
    for number, cells in enumerate(BOARDS):
        left, right = ([column[number] for column in side] for side in (before, after))
        lines.append([*left, *map(spell.get, cells), *right])
    return "".join(delimiter.join(line) + "\n" for line in lines)


def read(text, **options):
    """Each entry's line, and its board's cells or its error."""
    entries = check_file(StringIO(text), **options)
    return [(e.line, e.error or e.report.board.cells) for e in entries]


INDEX, WINNER, CLASS = "0123", ["x", "o", "draw", "x"], ["yes", "no", "no", "no"]
TEXT_FILES = {
    "lines": "\n".join(BOARDS),
    "lines with spaces": "\n".join(BOARDS).replace(".", " "),
    "slashes under a comment": "# boards\n" + "\n".join("/".join(rows(b)) for b in BOARDS),
    "rows in columns": "\n".join(",".join(rows(b)) for b in BOARDS),
    "grids": "\n\n".join("\n".join(rows(b)) for b in BOARDS),
    "grids with spaces": "\n\n".join("\n".join(rows(b)) for b in BOARDS).replace(".", " "),
    "captioned grids": "\n\n".join("Game 1:\n" + "\n".join(map(" ".join, rows(b))) for b in BOARDS),
    "drawn grids": "\n\n".join(
        "\n---------\n".join(map(" | ".join, rows(b.replace(".", " ")))) for b in BOARDS
    ),
    "cells": table(),
    "cells and a label": table(after=[CLASS]),
    "semicolons and an index": table(";", before=[INDEX], after=[CLASS]),
    "tabs and a header": table("\t", ["", *NAMES, "class"], [INDEX], [CLASS]),
    "a header of numbers": table(header=list("012345678")),
    "a winner that can be a draw": table(before=[WINNER]),
    "a winner under a header": table(header=[*"abcdefghi", "Winner"], after=["xoxo"]),
    "an odd name out": table(header=["who", *NAMES], before=["xoxo"]),
    "a label set apart": table(after=[INDEX, "xoxo"]),
    "blank cells": table(header=[*NAMES, "class"], after=[CLASS], marks=["X", "O", ""]),
    "zeros for O": table(after=["0101"], marks="X0.", header=[*NAMES, "won"]),
    "quoted cells": table(", ", marks=['"x"', '"o"', '"b"'], after=[CLASS]),
    "blank columns": table(after=[CLASS, [""] * 4, [""] * 4]),
    "a rare remark": table(after=[["odd", "", "", ""]]),
    "no notes yet": table(header=[*"abcdefghi", "Notes"], after=[[""] * 4]),
    "a board column": "id,board,ok\n" + "".join(f"{n},{b},1\n" for n, b in enumerate(BOARDS)),
    "a board column alone": "board\n" + "\n".join(BOARDS),
    "a board and a word": "".join(f"{b} yes\n" for b in BOARDS),
    "a quoted board column": "".join(f'7,"{",".join(b)}",1\n' for b in BOARDS),
    "grids in a column": "".join('7,"{}"\n'.format("\n".join(rows(b))) for b in BOARDS),
    "a column of grids": "board\n" + "".join('"{}"\n'.format("\n".join(rows(b))) for b in BOARDS),
    "escaped line ends": "".join('7,"{}"\n'.format("\\n".join(rows(b))) for b in BOARDS),
    "ids like comments": "id,board\n" + "".join(f"#{n},{b}\n" for n, b in enumerate(BOARDS)),
    "spaced ids like comments": "".join(f"{'# ' * n}{n},{b}\n" for n, b in enumerate(BOARDS)),
    "notes like comments": "".join(f'"see\n# this\n@that",{b}\n' for b in BOARDS),
    "a comment with a quote": '# a 5","board\n' + "".join(f'"a",{b}\n' for b in BOARDS),
    "three headers": "\t".join([*NAMES, "y"])
    + "\n"
    + "d\t" * 9
    + "d\n"
    + "\t" * 9
    + "class\n"
    + table("\t", after=[CLASS]),
    "ARFF": "@relation 'a game'\n@attribute a {x,o,b}\n@data\n"
    + table(marks=["'x'", "'o'", "'b'"], after=[["'yes, X'"] * 4]),
    "a header from 1 to 9": table(header=list("123456789")),
    "the same, spaced, beside a label": table("; ", ["x", *"123456789"], before=[CLASS]),
    "short names and a winner": table(
        header=[*["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"], "won"], after=["xoxo"]
    ),
    "zeros for O and a winner": table(
        marks="X0-",
        header=["id", *NAMES, "winner"],
        before=[INDEX],
        after=[["X", "0", "draw", "X"]],
    ),
    "commas between rows": "\n".join(",".join(map("|".join, rows(b))) for b in BOARDS),
    "commas within rows": "\n".join(";".join(map(",".join, rows(b))) for b in BOARDS),
    "numbered empties": "".join(
        ",".join(m.replace(".", str(n)) for n, m in enumerate(b, 1)) + ",yes\n" for b in BOARDS
    ),
    "assignments": "".join(f"board = {json.dumps(rows(b))}\n" for b in BOARDS),
    "rows and answers": "".join(f"{json.dumps(rows(b))}\ttrue\n" for b in BOARDS),
    "labelled grids": "\n\n".join(
        "  a b c\n" + "\n".join(f"{n} {' '.join(r)}" for n, r in enumerate(rows(b), 1))
        for b in BOARDS
    ),
}
JSON_FILES = {
    "NumPy's prints": "\n".join(str(np.array(list(map(list, rows(b))))) for b in BOARDS),
    "a row a line": "\n\n".join("\n".join(str(list(r)) for r in rows(b)) for b in BOARDS),
    "odd numbers": json.dumps(
        [{"a": float("nan"), "id": 10**30, "board": b} for b in BOARDS], indent=1
    ),
    "an array": json.dumps(BOARDS),
    "an indented array": json.dumps([[list(r) for r in rows(b)] for b in BOARDS], indent=1),
    "objects": json.dumps([{"id": 1, "Board": rows(b), "tags": [{}]} for b in BOARDS], indent=1),
    "an object of boards": json.dumps({"title": "Boards", "boards": BOARDS}),
    "nested cases": json.dumps({"cases": [{"input": {"board": b}} for b in BOARDS]}, indent=2),
    "lines of arrays": "\n".join(json.dumps(rows(b)) for b in BOARDS),
    "lines of objects": "\n".join(json.dumps({"board": b, "ok": True}) for b in BOARDS),
    "lines from Python": "\n".join(str(rows(b)) for b in BOARDS),
    "lines of strings": "\n".join(map(json.dumps, BOARDS)),
}
SAVED = {
    "clean": lambda text: text,
    "from Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "padded": lambda text: f"\n\n{text}\n\n\n",
    "from a chat": lambda text: f"```text\n{text}\n```\n",
    "upper case": lambda text: text.replace("x", "X").replace("o", "O").replace("b", "B"),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", [*TEXT_FILES, *JSON_FILES])
def test_every_layout_gives_the_same_boards(name, how, saved):
    entries = list(check_file(saved(SAVED[how]((TEXT_FILES | JSON_FILES)[name]))))
    assert [entry.error or entry.report.board.cells for entry in entries] == BOARDS


@pytest.mark.parametrize("title", ["My boards, 2nd try\n", "My boards\n\n", "Boards,,,,,,,,,\n"])
@pytest.mark.parametrize("name", TEXT_FILES)
def test_a_title_is_passed_over_and_noted(name, title):
    skipped = []
    assert [cells for _, cells in read(title + TEXT_FILES[name], on_skip=skipped.append)] == BOARDS
    assert 1 in skipped


def test_comments_above_json_are_noted_and_keep_their_lines():
    skipped = []
    found = read(f"# one\n\n// two\n{JSON_FILES['an array']}", on_skip=skipped.append)
    assert (skipped, found) == ([1, 3], [(4, cells) for cells in BOARDS])


@pytest.mark.parametrize("name", ["cells", "cells and a label", "blank cells", "a board column"])
def test_a_spreadsheets_empty_rows_change_nothing(name):
    lines = TEXT_FILES[name].splitlines()
    empty = "," * lines[-1].count(",")
    assert [cells for _, cells in read(f"\n{empty}\n".join([*lines, ""]))] == BOARDS


def test_empty_boards_made_of_spaces_are_not_taken_for_blank_lines():
    assert read("X        \n         \n\n") == [(1, "X........"), (2, ".........")]
    assert read("X  \n   \n  O\n\n   \n   \n   \n") == [(1, "X.......O"), (5, ".........")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (TEXT_FILES["grids"], [1, 5, 9, 13]),
        (TEXT_FILES["grids in a column"], [1, 4, 7, 10]),
        ("Title\n\n" + TEXT_FILES["a board column"], [4, 5, 6, 7]),
        (json.dumps(BOARDS, indent=1), [2, 3, 4, 5]),
        (json.dumps(rows(BOARDS[0]), indent=1), [1]),
    ],
    ids=range(5),
)
def test_line_numbers(text, lines):
    assert [line for line, _ in read(text)] == lines


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize(
    ("name", "bad", "says"),
    [
        ("lines", "XO..X...", "8 cells found"),
        ("lines", "XO..Q...O", "'Q' at cell (1, 1)"),
        ("lines", "X**O*****", "'*' at cell (0, 1)"),
        ("lines", "#XO......", "'#' at cell (0, 0)"),
        ("lines", "120000000", "is a number"),
        ("lines", "XO\udce9......", "not UTF-8"),
        ("cells and a label", "x,*,*,o,*,*,*,*,*,no", "'*' at cell (0, 1)"),
        ("cells and a label", "x,o,b,b,b,b,b,b,b,caf\udce9", "not UTF-8"),
        ("lines of objects", '{"board": "XO.......", "by": "\udce9"}', "not UTF-8"),
        ("cells and a label", "x,o,q,b,b,b,b,b,b,no", "'q' at cell (0, 2)"),
        ("cells and a label", "x,o,b,b,b,b,b,b,no", "9 fields found, 10 expected"),
        ("cells and a label", "x,o,b", "3 fields found"),
        ("cells and a label", "x,o,,b,b,b,b,b,b,no", "column 3 is blank"),
        ("cells and a label", 'x,"o,b,b,b,b,b,b,b,no', "fields found"),
        ("lines of arrays", '["XO.", "...", ', "not valid JSON"),
        ("lines of objects", '{"bord": "XO......."}', "no 'board' key"),
        ("lines of objects", '{"board": null}', "not None"),
    ],
)
def test_a_malformed_row_is_reported_and_the_others_are_judged(name, bad, says, at):
    lines = (TEXT_FILES | JSON_FILES)[name].splitlines()
    lines.insert(at, bad)
    found = read("\n".join(["", *lines]))
    line, error = found.pop(at)
    assert (line, [cells for _, cells in found]) == (at + 2, BOARDS)
    assert says in error
    assert "symbols" not in error


def test_malformed_members_of_a_json_array():
    found = read(json.dumps(["XO", {"id": 1}, *BOARDS, 7], indent=1))
    assert [line for line, cells in found if cells not in BOARDS] == [2, 3, 10]
    assert [cells for _, cells in found[2:6]] == BOARDS


def test_a_json_document_cut_short_gives_its_boards_and_then_an_error():
    *found, (line, error) = read(json.dumps(BOARDS, indent=1)[:-6])
    assert (len(found), line) == (3, 5)
    assert "not valid JSON" in error


def test_an_ambiguous_table_is_settled_by_columns():
    text = table(after=["xoxo"])
    with pytest.raises(BoardError, match="columns="):
        read(text)
    assert [cells for _, cells in read(text, columns="1-9")] == BOARDS


@pytest.mark.parametrize("columns", ["3", "after", "AFTER"])
def test_one_of_two_board_columns_is_chosen(columns):
    text = "id;before;after\n" + "".join(f"1,5;.........;{cells}\n" for cells in BOARDS)
    with pytest.raises(BoardError, match=r"columns='before' .*; or columns='after'"):
        read(text)
    assert [cells for _, cells in read(text, columns=columns)] == BOARDS


def test_columns_by_name_and_by_json_key():
    text = table(header=["id", *NAMES], before=[INDEX])
    assert read(text, columns="cell0-cell8") == read(text, columns=",".join(NAMES)) == read(text)
    assert read('{"state": "XXXOO...."}', columns="state") == [(1, BOARDS[0])]
    with pytest.raises(BoardError, match="no column is 'cell9'"):
        read(text, columns="cell9")


@pytest.mark.parametrize("marks", [("1", "3", "2"), ("1", "-1", "0"), ("1.0", "2.0", "0.0")])
def test_numbers_are_never_guessed(marks):
    text = table(header=[*NAMES, "class"], after=["1211"], marks=marks)
    with pytest.raises(BoardError, match="symbols="):
        read(text)
    assert [cells for _, cells in read(text, symbols=marks)] == BOARDS


def test_grids_of_another_size():
    text = "XO..\n....\n....\n....\n\nX....\n.....\n"
    assert "the board is 4x4" in read(text)[0][1]
    assert [len(cells) for _, cells in read(text, any_size=True)] == [16, 10]


def test_one_grid_larger_than_the_sample():
    text = ("." * 600 + "\n") * 600
    assert read(text, game=Game(600, 600, 5)) == read(text, any_size=True) == [(1, "." * 360_000)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "json"])
def test_memory_does_not_grow_with_the_file(kind, saved):
    def peak(count):
        row = {"board": BOARDS[0], "note": "n" * 500}
        text = (
            json.dumps([row] * count)
            if kind == "json"
            else "{board},{note}\n".format(**row) * count
        )
        path = saved(text)
        tracemalloc.start()
        assert sum(entry.report.valid for entry in check_file(path)) == count
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    # The chunks double in size at first, so even the smaller file must hold two full ones.
    assert peak(7_000) * 1.5 > peak(28_000)


_pieces = st.sampled_from([*BOARDS, "x", "o", "b", "1", "board", *',,;\t \n\n\n"[]{}:#/|'])


@settings(max_examples=500)
@given(
    st.lists(_pieces, max_size=30).map("".join), st.booleans(), st.sampled_from([None, None, "2"])
)
def test_any_text_gives_entries_or_a_board_error(text, any_size, columns):
    try:
        entries = list(check_file(StringIO(text), any_size=any_size, columns=columns))
    except BoardError:
        return
    assert entries
    assert all((entry.report is None) != (entry.error is None) for entry in entries)
    assert all(1 <= entry.line <= text.count("\n") + 1 for entry in entries)


def test_a_first_grid_of_strange_cells_is_no_title():
    (line, error), _ = read("X**\n*O*\n***\n\nXO.\n...\n...")
    assert (line, "'*'" in error) == (1, True)


def test_the_empty_board_by_its_numbers_is_data_where_others_are_numbered():
    found = read("1,2,3,4,5,6,7,8,9\n1,2,3,4,X,6,7,8,9\n")
    assert found == [(1, "........."), (2, "....X....")]


@pytest.mark.parametrize("text", ["id,score\n1,2500\n2,3100\n3,4700", "1 2 3 4 5 6 7 8 9 10\n" * 3])
def test_symbols_are_not_suggested_where_they_cannot_help(run, saved, text):
    code, _, err = run("check", "--file", saved(text))
    assert (code, "--symbols" in err) == (2, False)


def test_a_wide_row_is_read_or_refused():
    assert read(",".join("." * 40_000) + ",label", game=Game(200, 200, 5)) == [(1, "." * 40_000)]
    with pytest.raises(BoardError, match="more than one place"):
        read("X," * 30_000)


def test_a_huge_number_in_a_document_is_an_error():
    assert "huge number" in read('[\n"XO.......",\n' + "9" * 5000 + "\n]")[-1][1]


@pytest.mark.parametrize("header", ["", "id,board,ok\n"])
@pytest.mark.parametrize("junk", ["not played", "Пиме Русуму", "n/a"])
def test_a_first_row_that_is_labelled_like_the_others_is_data(header, junk):
    found = read(f"{header}1,{junk},yes\n2,XO.......,no\n3,X........,yes\n")
    assert [cells for _, cells in found[1:]] == ["XO.......", "X........"]
    assert found[0][0] == 1 + bool(header)


def test_broken_json_is_called_so_and_not_given_a_size():
    *boards, (_, error) = read('[{"board": "X........"}, {"board": "XO......."},]')
    assert (len(boards), error.startswith("not valid JSON")) == (2, True)


def test_grids_with_no_gap_between_them_are_cut_apart():
    text = "\n".join(row for board in BOARDS for row in rows(board))
    assert read(text) == list(zip([1, 4, 7, 10], BOARDS, strict=True))


def test_one_mistyped_row_among_many_grids_with_no_gap_spoils_only_its_own():
    lines = [",".join(row) for board in BOARDS * 25 for row in rows(board)]
    lines[196] = "Z,Z,X"
    found = [cells for _, cells in read("\n".join(lines))]
    assert [place for place, cells in enumerate(found) if cells != BOARDS[place % 4]] == [65]


def test_the_top_of_a_grid_is_not_taken_for_a_board_a_line():
    # Each line alone would be a board of the game, but for its length.
    game = Game(300, 9, 5)
    assert read("X........\n" + ".........\n" * 299, game=game) == [(1, "X" + "." * 2699)]
    spaced = "\n".join([" ".join("." * 9)] * 300)
    assert read(spaced, game=game) == [(1, "." * 2700)]


def test_a_lone_ruler_between_grids_is_passed_over():
    skipped = []
    text = "\n\n=====\n\n".join("\n".join(rows(board)) for board in BOARDS)
    assert [cells for _, cells in read(text, on_skip=skipped.append)] == BOARDS
    assert skipped == [5, 11, 17]


@pytest.mark.parametrize("shift", range(-3, 3))
def test_a_nan_at_the_end_of_a_piece_of_a_long_line_is_still_one(shift):
    start = '[{"board": "XO.......", "note": "'
    middle = '", "score": '
    for piece_ends in (PIECE, 2 * PIECE):
        padding = "n" * (piece_ends + shift - len(start) - len(middle))
        assert read(start + padding + middle + "NaN}]") == [(1, "XO.......")]


@pytest.mark.parametrize("title", ["My data", "Results 2024\n"])
def test_a_title_with_as_many_words_as_the_columns_is_not_the_header(title):
    text = f"{title}\nname position\n" + "".join(f"ann {board}\n" for board in BOARDS)
    assert [cells for _, cells in read(text)] == BOARDS
