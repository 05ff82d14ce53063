"""Moves that are played on from a stored board."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    BoardError,
    Game,
    IllegalMoveError,
    MalformedMovesError,
    Rule,
    check,
    outcome,
    replay,
)
from inarow.expr import SECOND, some
from strategies import games

EITHER = Game(first="either")


@given(games(12), st.integers(0, 999), st.data())
def test_a_game_cut_in_two_ends_the_same(game, seed, data):
    game = game.started_by("X")
    cells, moves = forward.random_game(game, Random(seed))
    cut = data.draw(st.integers(0, len(moves) - 1))
    report = replay(moves[cut:], game, start=replay(moves[:cut], game).board)
    assert (report.board.cells, report.status) == (cells, forward.status(cells, game))
    assert report.witness[cut:] == moves[cut:]
    assert replay(report.witness, game).board == report.board


@pytest.mark.parametrize(
    ("moves", "start", "says"),
    [
        ([(2, 2)], "XXX/OO./...", "move 1: at the start, the game is over: X has won"),
        ([], "XOX/XOO/OXX", "the game is over: the board is full"),
        ([(2, 2)], "XX./.../...", "the start is unreachable: count_relation"),
        ([(2, 2), (0, 0)], "XO./.../...", r"move 2: \(0, 0\) is already taken"),
        ([{"player": "X", "row": 2, "col": 2}], "X../.../...", "move 1: X is out of turn"),
    ],
)
def test_what_cannot_be_played_says_why(moves, start, says):
    with pytest.raises(IllegalMoveError, match=says):
        replay(moves, start=start)


def test_the_start_and_the_movers_say_who_started():
    o_moves = [{"player": "O", "row": 2, "col": 2}]
    assert replay([(2, 2)], EITHER, start="O../.../...").board[2, 2] == "X"
    assert replay([(2, 2)], EITHER, start="OX./.../...").board[2, 2] == "X"
    assert replay(o_moves, EITHER, start=".../.../...").game.first == "O"
    assert outcome([(0, 2)], EITHER, start="OO./XX./X..") == "B"
    with pytest.raises(IllegalMoveError, match="out of turn"):
        replay(o_moves, Game(first="either", gravity=True), start=".../O../X..")


def test_the_start_is_any_spelling():
    start = [[0] * 7] * 5 + [[1, 0, 0, 0, 0, 0, 0]]
    report = replay([0], CONNECT_FOUR, start=start[::-1], symbols=(1, 2, 0), order="rows-up")
    assert report.witness == [(5, 0), (4, 0)]
    with pytest.raises(BoardError):
        replay([0], CONNECT_FOUR, start="XO.......")


def test_the_command(run):
    code, out, _ = run("moves", "0,2", "--from", "110220000", "--symbols", "1,2,0", "--json")
    fields = json.loads(out)
    assert (code, fields["outcome"], fields["winner"]) == (0, "A", "X")
    assert fields["lines"] == [[[0, 0], [0, 1], [0, 2]]]
    assert run("moves", "0,3", "--from", "X.../....", "-k", 3).out == "Pending\n"
    assert run("moves", "2,2", "--from", "XX.......").code == 1
    assert run("moves", "2,2", "--from", "XX").code == 2
    assert run("moves", "--file", "-", "--from", "X........").code == 2


def test_lines_past_their_limit_are_null():
    fields = check("X" * 10**6, Game(1000, 1000, 5)).as_dict()
    assert (fields["winner"], fields["lines"]) == (None, None)


def test_a_report_agrees_with_itself_where_a_rule_chooses_the_starter():
    report = check("X../.../...", EITHER, [Rule("r", "r", some(SECOND))])
    assert (report.valid, report.game.first) == (True, "O")
    assert (report.reachable, report.witness) == (False, None)
    assert "witness" not in str(report)


@pytest.mark.parametrize("mover", ["alice", None, "", 1])
def test_from_a_board_a_mover_must_be_a_mark(mover):
    with pytest.raises(IllegalMoveError, match="a mover is X or O"):
        replay([{"player": mover, "column": 3}], CONNECT_FOUR, start="." * 42)


def test_a_named_mover_is_not_taken_on_trust_from_a_level_board():
    either = Game(first="either")
    start = replay([["X", 0], ["O", 3]], either, notation="cells0").board
    for mover in "XO":
        with pytest.raises(MalformedMovesError, match=r"store who moved first.*first="):
            replay([[mover, 4]], either, notation="cells0", start=start)
    assert replay([["O", 4]], either, notation="cells0", start="." * 9).game.first == "O"
    assert replay([["O", 4]], either, notation="cells0", start="X........").to_move == "X"
