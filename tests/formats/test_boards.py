import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inarow import CONNECT_FOUR, Board, BoardError, Game, read_board
from inarow.display.text import text
from inarow.explain.pictures import scene
from inarow.formats.boards import BoardReader
from strategies import games, games_and_boards

BOARD = Board(3, 3, "X.O.OX.X.")


@pytest.mark.parametrize(
    "spelling",
    [
        BOARD,
        "X.O/.OX/.X.",
        "x-o-ox-x-",
        "X O OX X ",
        "X_0/_0X/_X_",
        "\ufeffX.O.OX.X.\n",
        "  X.O.OX.X.  ",
        "X.O .OX .X.",
        "X.O,.OX,.X.",
        "X.O|.OX|.X.",
        "X . O . O X . X .",
        "X . O / . O X / . X .",
        "x, b, o, b, o, x, b, x, b",
        "X;;O;;O;X;;X;",
        "X\t\tO\n\tO\tX\n\tX\t",
        "X.O\r\n.OX\r\n.X.\r\n",
        "X O\n OX\n X ",
        "\n    X . O\n    . O X\n    . X .\n    ",
        "X| |O\n-----\n |O|X\n-----\n |X| ",
        "+-+-+-+\n|X| |O|\n+-+-+-+\n| |O|X|\n+-+-+-+\n| |X| |\n+-+-+-+",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │O│X│\n├─┼─┼─┤\n│ │X│ │\n└─┴─┴─┘",
        '["X O", " OX", " X "]',
        "['X O', ' OX', ' X ']",
        '{"board": "X.O.OX.X."}',
        ["X O", " OX", " X "],
        ("X.O", ".OX", ".X."),
        list("X O OX X "),
        [["X", None, "O"], ["", "O", "X"], [" ", "X", "-"]],
        np.array([list("X.O"), list(".OX"), list(".X.")]),
        'board = ["X O"," OX"," X "]',
        'Input: board = ["X O"," OX"," X "]',
        str(np.array([list("X O"), list(" OX"), list(" X ")])),
        repr(np.array([list("X O"), list(" OX"), list(" X ")])),
        repr([list(row) for row in np.array([list("X O"), list(" OX"), list(" X ")])]),
        "['X', ' ', 'O']\n[' ', 'O', 'X']\n[' ', 'X', ' ']",
        "(('X', None, 'O'), (None, 'O', 'X'), (None, 'X', None))",
        "{{'X',' ','O'},{' ','O','X'},{' ','X',' '}}",
        "3\u00d73 Matrix{Char}:\n 'X'  ' '  'O'\n ' '  'O'  'X'\n ' '  'X'  ' '",
        "[X][ ][O]\n[ ][O][X]\n[ ][X][ ]",
        r"X . O\n. O X\n. X .",
        "X2O/4OX/7X9",
        "X | 2 | O\n4 | O | X\n7 | X | 9",
        ["X", 2, "O", 4, "O", "X", 7, "X", 9],
        ["X", float("nan"), "O", None, "O", "X", "", "X", " "],
        "  a b c\n3 X . O\n2 . O X\n1 . X .",
        "3 X . O\n2 . O X\n1 . X .\n  a b c",
        "  123\nA X.O\nB .OX\nC .X.",
        "1: X.O\n2: .OX\n3: .X.",
        "0 1 2\nX . O\n. O X\n. X .",
        "   1   2   3\nA  X |   | O\n  ---+---+---\nB    | O | X\n  ---+---+---\nC    | X |  ",
        "    A   B   C\n1 | X |   | O |\n2 |   | O | X |\n3 |   | X |   |",
        "| |A|B|C|\n|---|---|---|---|\n| 1 | X |   | O |\n| 2 |   | O | X |\n| 3 |   | X |   |",
        ",a,b,c\n0,X,,O\n1,,O,X\n2,,X,",
    ],
    ids=repr,
)
def test_spellings(spelling):
    assert read_board(spelling) == BOARD


@pytest.mark.parametrize(
    ("spelling", "symbols"),
    [
        ([[1, 0, -1], [0, -1, 1], [0, 1, 0]], (1, -1, 0)),
        (np.array([1, 0, -1, 0, -1, 1, 0, 1, 0], float), "1,-1,0"),
        ("1 0 -1\n0 -1 1\n0 1 0", "1,-1,0"),
        ("1,0,-1,0,-1,1,0,1,0", "1,-1,0"),
        ("102021010", "1,2,0"),
        ("[+1 0 -1; 0 -1 +1; 0 +1 0]", "1,-1,0"),
        ("B = [1,0,-1;0,-1,1;0,1,0];", "1,-1,0"),
        ("ans =\n\n     1     0    -1\n     0    -1     1\n     0     1     0\n", "1,-1,0"),
        ("3\u00d73 Matrix{Float64}:\n 1.0  0.0 -1.0\n 0.0 -1.0  1.0\n 0.0  1.0  0.0", "1,-1,0"),
        ("Int8[1 0 -1; 0 -1 1; 0 1 0]", "+1,-1,0"),
        ("1.0e+00 0e0 -1.000e+00 0 -1 1 -0.0 1 0", (1, -1, 0)),
        (str(np.array([[1, 0, -1], [0, -1, 1], [0, 1, 0]], float)), "1,-1,0"),
        (repr(np.array([[1, 0, -1], [0, -1, 1], [0, 1, 0]], np.int8)), "1,-1,0"),
        ("tensor([[1., 0., -1.],\n [0., -1., 1.],\n [0., 1., 0.]], device='cuda:0')", "1,-1,0"),
        ("[[1. nan -1.]\n [nan -1. 1.]\n [nan 1. nan]]", "1,-1,nan"),
        ("   0  1  2\n0  1  0  2\n1  0  2  1\n2  0  1  0", "1,2,0"),
        ("021/210/202", "0,1,2"),
        ([True, None, False, None, False, True, None, True, None], (True, False, None)),
        ("R.Y/.YR/.R.", "r,y,."),
        ("B.W/.WB/.B.", "B,W,."),
    ],
    ids=repr,
)
def test_symbols(spelling, symbols):
    assert read_board(spelling, symbols=symbols) == BOARD


@pytest.mark.parametrize(
    ("spelling", "says"),
    [
        (["XO ", " X", "   "], r"row 1 .* has 2 cells, not 3"),
        ("XO./.../..", r"row 2 .* has 2 cells, not 3"),
        ("XO......", "8 cells found, 9 expected"),
        ("x,o,b,b,b,b,b,b,b,label", "10 cells found, 9 expected"),
        ("..../..../....", r"is 3x4.*Game\(3, 4, k\)"),
        ("XO./.../..Z", r"'Z' at cell \(2, 2\)"),
        ("X\u041e./.../...", r"CYRILLIC CAPITAL LETTER O\) at cell \(0, 1\)"),
        ("X\x1b./.../...", r"'\\x1b' at cell \(0, 1\)"),
        ("120000000", "symbols="),
        ("000000000", "symbols="),
        ("0../.../...", "symbols="),
        ("XO0/000/000", "symbols="),
        (["X", 0, 0, 0, 0, 0, 0, 0, 0], "symbols="),
        ("  ", "empty text"),
        ("X2O/4OX/7X8", "'8' at cell"),
        ("X2O/.OX/7X9", "'2' at cell"),
        ("[X O; . . . .; X O .]", "row 0"),
        ("[[X O .]\n [. . .]", "never closed"),
        ("  a b c\n1 X . O\n2 . O X\n4 . X .", "row"),
        ("/".join(["......."] * 6), "with CONNECT_FOUR"),
        ("." * 42, "CONNECT_FOUR"),
        (np.ma.masked_equal([list("XO."), list("..."), list("...")], "O"), "masked"),
        (None, "not None"),
        (b"XO.......", "text or a list"),
        ("[" * 100_000, "nested too deeply"),
        ("/".join(["."] * 2001), "limit of 2000x2000"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_malformed_board_is_refused_with_the_cause(spelling, says):
    with pytest.raises(BoardError, match=says):
        read_board(spelling)


@pytest.mark.parametrize("symbols", ["1,2", "1,1,0", ",O,.", (1, 2, 3, 4), 5])
def test_symbols_are_three_different_values(symbols):
    with pytest.raises(BoardError, match="three different values"):
        read_board("X........", symbols=symbols)


def test_with_any_size_delimited_rows_give_the_size():
    assert read_board("XO../....", any_size=True) == Board(2, 4, "XO......")
    with pytest.raises(BoardError, match="a game of that size"):
        read_board("." * 25, Game(k=5), any_size=True)


@given(games_and_boards(6))
def test_a_printed_board_reads_back_the_same(game_and_board):
    game, board = game_and_board
    rows = str(board).split("/")
    for printed in (str(board), "\n".join(rows), json.dumps(rows), board.cells):
        assert read_board(printed, game) == board


_texts = st.text("XO0.x-_ /|,;\n\t+[]\"'{}:1b", max_size=24) | st.text(max_size=12)
_anything = st.recursive(
    _texts | st.none() | st.integers() | st.floats() | st.booleans() | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(st.just("board") | _texts, inner),
    max_leaves=12,
)


@settings(max_examples=1000)
@given(_texts | _anything, games(3), st.sampled_from([None, "1,-1,0"]), st.booleans())
def test_anything_gives_a_board_or_a_board_error(spelling, game, symbols, any_size):
    try:
        board = read_board(spelling, game, symbols=symbols, any_size=any_size)
    except BoardError as error:
        message = str(error)
        assert message.isprintable()
        assert len(message) < 400
    else:
        assert any_size or (board.rows, board.cols) == (game.rows, game.cols)


@given(games_and_boards(5), st.booleans())
def test_each_order_reads_back_flat_and_nested(game_and_board, any_size):
    game, board = game_and_board
    grid = np.array(board)
    spelled = {"rows": grid, "rows-up": grid[::-1], "columns": grid.T, "columns-up": grid[::-1].T}
    for order, lines in spelled.items():
        assert read_board("".join(lines.ravel()), game, order=order) == board
        assert read_board(lines.tolist(), game, order=order, any_size=any_size) == board


@given(games_and_boards(12), st.booleans())
def test_the_grid_that_inarow_prints_reads_back(game_and_board, any_size):
    game, board = game_and_board
    grid = text(scene(board, game, framed=[(0, 0)]))
    assert read_board(grid, game, any_size=any_size and game.rows > 1) == board


def test_a_wrapped_flat_array_reads():
    cells = np.arange(42.0) % 3
    assert read_board(str(cells), CONNECT_FOUR, symbols="1,2,0").cells == ".XO" * 14


def test_labels_that_could_be_marks_are_not_guessed_to_be_labels():
    with pytest.raises(BoardError, match="4x3"):
        read_board("0 1 2\n0 0 0\n0 1 0\n0 0 0", symbols="1,2,0")


def test_a_size_hint_keeps_gravity():
    with pytest.raises(BoardError, match=r"Game\(3, 3, k, gravity=True"):
        read_board(".../.../...", CONNECT_FOUR)


def test_symbols_are_suggested_only_if_three_would_do():
    with pytest.raises(BoardError) as raised:
        read_board("120/340/000")
    assert "symbols" not in str(raised.value)


@settings(max_examples=1000)
@given(st.data(), games(3), st.sampled_from([None, "X,O,0", "b,-,_"]))
def test_the_quick_way_reads_what_the_long_way_reads(data, game, symbols):
    marks = st.sampled_from(
        data.draw(st.sampled_from(["XO.", "XO ", "Xo. -", "XO0", "b-_", "X./"]))
    )
    row = st.lists(marks, min_size=game.cols, max_size=game.cols)
    nested = data.draw(st.lists(row, min_size=game.rows, max_size=game.rows))
    rows, quick, slow = list(map("".join, nested)), *(BoardReader(game, symbols) for _ in "12")
    slow.plain_cells = lambda spelling: None
    for spelling in (nested, rows, "/".join(rows), "".join(rows), list("".join(rows))):
        if cells := quick.plain_cells(spelling):
            assert slow.read(spelling).cells == cells


_cell = st.sampled_from([*"XOxo.-_b0 ", "", "XO", "\u0425"])
_nine = st.lists(st.sampled_from("XO.b") | _cell, min_size=9, max_size=9)


@given(st.lists(_nine, min_size=1, max_size=2), st.sampled_from([tuple, "".join]))
def test_many_read_at_once_are_as_each_reads_alone(boards, spelled):
    reader = BoardReader(Game(), None)
    spellings = list(map(spelled, boards))
    at_once = reader.all_plain_cells(spellings)
    if set("".join(map("".join, boards))) <= set("XO.b") and all(map(all, boards)):
        assert at_once is not None or "XO" in sum(boards, [])  # noqa: RUF017
    assert at_once is None or at_once == [reader.read(each).cells for each in spellings]


@pytest.mark.parametrize("given", [(3, 3, None), (1, 1, ["X"]), (1, 1, b"X"), ("1", 1, "X")])
def test_the_constructor_refuses_values_of_other_types(given):
    with pytest.raises(BoardError):
        Board(*given)
