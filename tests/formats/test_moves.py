from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    TIC_TAC_TOE,
    Game,
    IllegalMoveError,
    MalformedMovesError,
    outcome,
    read_moves,
    replay,
    write_moves,
)
from inarow.formats.move_reader import NOTATIONS
from strategies import games

PSQ = "Piskvorky 20x15, 11:11, 0\n3,1,0\n20,15,1200\none.zip\ntwo.zip\n-1\n"


@pytest.mark.parametrize("notation", NOTATIONS)
@given(games(12), st.sampled_from("XO"), st.integers(0, 999), st.integers(0, 30))
def test_every_notation_round_trips(notation, game, first, seed, most):
    game = Game(game.rows, game.cols, game.k, first, game.gravity or "columns" in notation)
    moves = forward.random_game(game, Random(seed), most)[1]
    text = write_moves(moves, game, notation)
    assert read_moves(text, game, notation=notation) == moves
    assert replay(text, game, notation=notation).witness == moves


@pytest.mark.parametrize(
    ("notation", "game", "text", "moves"),
    [
        ("pairs", TIC_TAC_TOE, "0, 1; 2, 0", [(0, 1), (2, 0)]),
        ("pairs", CONNECT_FOUR, "5,3", [(5, 3)]),
        (None, TIC_TAC_TOE, "moves = [[0,1],[2,0]]", [(0, 1), (2, 0)]),
        (None, TIC_TAC_TOE, "0,1", [(0, 1)]),
        (None, TIC_TAC_TOE, "((0, 1), (2, 0))", [(0, 1), (2, 0)]),
        (None, CONNECT_FOUR, "4,4,5", [(5, 3), (4, 3), (5, 4)]),
        (None, CONNECT_FOUR, "[4,4,5]", [(5, 4), (4, 4), (5, 5)]),
        ("cells0", TIC_TAC_TOE, "16", [(0, 1), (2, 0)]),
        ("cells1", TIC_TAC_TOE, "[2, 7]", [(0, 1), (2, 0)]),
        ("cells1", GOMOKU, "16", [(1, 0)]),
        ("columns0", CONNECT_FOUR, "3 3", [(5, 3), (4, 3)]),
        ("columns1", CONNECT_FOUR, [4, 4], [(5, 3), (4, 3)]),
        ("letters", GOMOKU, "H8i15, a1", [(7, 7), (0, 8), (14, 0)]),
        ("psq", None, PSQ, [(0, 2), (14, 19)]),
        (None, GOMOKU, PSQ.replace(",1200", "") + "1,Freestyle15_2", [(0, 2), (14, 19)]),
        ("sgf", None, "(;GM[4]SZ[20]C[a \\] b];B[ca](;W[tt])(;W[aa]))", [(0, 2), (19, 19)]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_each_notation_means(notation, game, text, moves):
    assert read_moves(text, game, notation=notation) == moves


def test_a_record_gives_its_size_and_means_gomoku():
    assert replay(PSQ).game == Game(15, 20, 5)
    assert replay(PSQ, Game(15, 15, 6)).game == Game(15, 20, 6)
    with pytest.raises(MalformedMovesError, match="the record is 15x20, but the game is 3x3"):
        replay(PSQ, TIC_TAC_TOE)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("(;GM[4]SZ[15]AB[aa];W[bb])", "set-up stones"),
        ("(;GM[4]SZ[15];B[aa];W[])", "a pass"),
        ("(;GM[4]SZ[15];B[aa];W[tt])", "a pass"),
        ("(;GM[4]RU[Renju];B[aa])", "Renju"),
        ("(;GM[1]SZ[19];B[aa])", r"GM\[1\]"),
        ("(;GM[4]SZ[99999];B[aa])", "limit"),
        ("(;GM[4];B[aa]", "not an SGF record"),
        ("(;GM[4];B[aa])(;GM[4])", "check_games"),
        ("(;GM[4];B[a1])", "not an SGF point"),
        ("(;" * 600_000, "limit"),
        ("(;" * 100_000, "not an SGF record"),
        (PSQ + "1,Caro", "Caro"),
        (PSQ + "4,Renju", "Renju"),
        (PSQ.replace("20,15", "20,x"), "not a psq move"),
        (PSQ.replace("20,15,1200", "what\n20,15"), "not a psq move"),
        ("1 5 9", "notation=.*cells1"),
        ("[1, 5, 9]", "notation="),
        ("b2 a1", "notation=.*letters"),
    ],
    ids=lambda value: value[:25],
)
def test_what_is_not_modelled_or_not_clear_is_refused_by_name(text, says):
    with pytest.raises(MalformedMovesError, match=says):
        outcome(text)


@pytest.mark.parametrize(
    ("notation", "game", "text", "message"),
    [
        ("sgf", None, "(;GM[4];B[aa];B[bb])", r"move 2: B\[bb\] is out of turn"),
        ("sgf", None, "(;GM[4];B[ab];W[ab])", r"move 2: \[ab\] is already taken"),
        (
            "psq",
            None,
            PSQ.replace("20,15", "21,15"),
            r"move 2: 21,15 \(column and row, from 1\) is off",
        ),
        ("letters", GOMOKU, "h8 h16", "move 2: h16 is off"),
        ("cells1", TIC_TAC_TOE, "5 0", r"move 2: cell 0 \(counting from 1\) is off"),
        ("cells0", TIC_TAC_TOE, "9", r"move 1: cell 9 \(counting from 0\) is off"),
        ("columns0", CONNECT_FOUR, "0000000", r"move 7: column 0 \(counting from 0\) is full"),
    ],
)
def test_an_illegal_move_is_named_in_the_users_notation(notation, game, text, message):
    with pytest.raises(IllegalMoveError, match=message) as raised:
        outcome(text, game, notation=notation)
    assert raised.type is IllegalMoveError


def test_a_move_that_names_no_cell_cannot_be_read():
    for text in ("1111111", "8"):
        with pytest.raises(IllegalMoveError, match=f"move {len(text)}"):
            read_moves(text, CONNECT_FOUR)
