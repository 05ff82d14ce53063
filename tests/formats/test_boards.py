import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inarow import Board, BoardError, Game, read_board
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
        ("..../..../....", "is 3x4.*--size 3x4"),
        ("XO./.../..Z", r"'Z' at cell \(2, 2\)"),
        ("X\u041e./.../...", r"CYRILLIC CAPITAL LETTER O\) at cell \(0, 1\)"),
        ("X\x1b./.../...", r"'\\x1b' at cell \(0, 1\)"),
        ("120000000", "--symbols"),
        ("000000000", "--symbols"),
        ("0../.../...", "--symbols"),
        ("XO0/000/000", "--symbols"),
        (["X", 0, 0, 0, 0, 0, 0, 0, 0], "--symbols"),
        ("  ", "empty text"),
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
    with pytest.raises(BoardError, match="--size"):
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
