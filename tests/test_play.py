import re
from itertools import repeat
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    Game,
    IllegalMoveError,
    MalformedMovesError,
    WorkLimitError,
    check,
    legal_moves,
    outcome,
    replay,
)
from inarow.play import play
from strategies import games

DIAGONAL = [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]
DRAWN = [[0, 0], [1, 1], [2, 0], [1, 0], [1, 2], [2, 1], [0, 1], [0, 2], [2, 2]]


@pytest.mark.parametrize("first", ["X", "O", "either"])
@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (DIAGONAL, "A"),
        ([[0, 0], [1, 1], [0, 1], [0, 2], [1, 0], [2, 0]], "B"),
        (DRAWN, "Draw"),
        (DIAGONAL[:4], "Pending"),
        ([], "Pending"),
    ],
)
def test_a_is_whoever_moves_first(moves, expected, first):
    assert outcome(moves, Game(first=first)) == expected


@pytest.mark.parametrize(
    ("moves", "number", "reason"),
    [
        ([[0, 0], [0, 0]], 2, "already taken by X"),
        ([[3, 0]], 1, "off the 3x3 board"),
        ([[0, 0], [0, -1]], 2, "off the 3x3 board"),
        ([[0, 10**5000]], 1, "off the 3x3 board"),
        ([*DIAGONAL, [0, 1]], 6, "X has won"),
        ([*DRAWN, [0, 0]], 10, "the board is full"),
        ([[0, 0], [0, 0], "junk"], 2, "already taken"),
        *(
            ([[0, 0], bad], 2, "not a")
            for bad in ([1], [1, 1, 1], [1.5, 1], [True, 0], "11", 4, None)
        ),
        *((bad, None, "moves") for bad in (None, 7, "44x", "[[0,0]", {(0, 0)}, "[" * 10**5)),
    ],
    ids=lambda value: "",
)
def test_an_illegal_move_is_named_with_its_reason(moves, number, reason):
    with pytest.raises(IllegalMoveError, match=reason) as raised:
        outcome(moves)
    assert raised.value.number == number


@pytest.mark.parametrize(
    "moves",
    ["[[0, 0], [2, 1]]", "0,0 2,1", "(0, 0), (2, 1)", "(0,0) (2,1)", np.array([[0, 0], [2, 1]])],
)
def test_spellings_of_cells(moves):
    assert replay(moves).witness == [(0, 0), (2, 1)]


@pytest.mark.parametrize(
    "moves", ["4453", "4 4 5 3", "4,4,5,3", [3, 3, 4, 2], "5,3 4,3 5,4 5,2", [(5, 3), 3, 4, (5, 2)]]
)
def test_spellings_of_columns(moves):
    assert replay(moves, CONNECT_FOUR).witness == [(5, 3), (4, 3), (5, 4), (5, 2)]


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("1111111", r"move 7: column 1 .* is full"),
        ("48", r"move 2: column 8 .* is off"),
        ("0", r"move 1: column 0 .* is off"),
        ([(4, 0)], r"move 1: \(4, 0\) \(row and column, from 0\) is in mid-air"),
        ([0] * 7, r"move 7: column 0 \(counting from 0\) is full"),
        ("12121212", "move 8: the game is over"),
    ],
)
def test_illegal_drops(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        replay(moves, CONNECT_FOUR)


@given(games(7), st.integers(0, 10**6), st.integers(0, 60))
def test_replay_agrees_with_plain_play_and_with_the_rules(game, seed, most):
    cells, moves = forward.random_game(game, Random(seed), most)
    report = replay(moves, game)
    assert (report.board.cells, report.status) == (cells, forward.status(cells, game))
    assert report == check(report.board, game)
    assert not moves or moves[-1] in report.last_moves


@given(st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), max_size=11), st.booleans())
def test_any_moves_are_played_up_to_the_first_that_plain_play_refuses(moves, gravity):
    game, cells = Game(k=2 + len(moves) % 2, gravity=gravity), "." * 9
    for number, (row, col) in enumerate(moves, 1):
        legal = [divmod(index, 3) for index in forward.legal_moves(cells, game)]
        if forward.status(cells, game) != "pending" or (row, col) not in legal:
            with pytest.raises(IllegalMoveError) as raised:
                replay(moves, game)
            assert (raised.type, raised.value.number) == (IllegalMoveError, number)
            return
        cells = cells[: 3 * row + col] + "OX"[number % 2] + cells[3 * row + col + 1 :]
    assert replay(moves, game).board.cells == cells


@given(st.text('[](),0123-. e"', max_size=12))
def test_text_is_played_as_the_numbers_in_it_or_else_refused(text):
    try:
        moves = replay(text).witness
    except IllegalMoveError as error:
        moves = error
    numbers = [int(number) for number in re.findall(r"-?\d+", text)]
    if isinstance(moves, list):
        assert [number for move in moves for number in move] == numbers
    elif not isinstance(moves, MalformedMovesError):
        assert 2 * moves.number <= len(numbers)


@pytest.mark.parametrize(
    "moves", ['[[0,0],[1,"a"]]', [[0, 0], [1]], "hello", "[[0,0]", [[0, 0], 4]]
)
def test_malformed_is_not_illegal_but_is_caught_as_it(moves):
    with pytest.raises(MalformedMovesError) as raised:
        replay(moves)
    assert isinstance(raised.value, IllegalMoveError)


def test_moves_long_after_a_win_are_refused_at_the_first():
    with pytest.raises(IllegalMoveError, match="move 8: the game is over: X has won"):
        replay("1212121234343455", CONNECT_FOUR)


def test_endless_moves_come_to_an_end():
    with pytest.raises(IllegalMoveError, match="move 7"):
        replay(repeat(0), CONNECT_FOUR)


@pytest.mark.parametrize("game", [Game(2, 3, 2), Game(3, 2, 3, "either", gravity=True)], ids=str)
def test_legal_moves_agree_with_forward_play(game):
    truth = forward.reachable(game)
    for cells in forward.fillings(game):
        goes_on = cells in truth and truth[cells].status == "pending"
        expected = [divmod(i, game.cols) for i in forward.legal_moves(cells, game) if goes_on]
        assert legal_moves(cells, game) == expected


def test_legal_moves_takes_symbols_and_a_work_limit():
    assert legal_moves("aba/bab/---", symbols=("a", "b", "-")) == [(2, 0), (2, 1), (2, 2)]
    with pytest.raises(WorkLimitError):
        legal_moves(replay("44533266", CONNECT_FOUR).board, CONNECT_FOUR, work_limit=1)


@pytest.mark.parametrize(("ply", "expected"), [(3, "A"), (4, "B"), (5, "A"), (6, "B")])
def test_the_winner_is_whoever_moved_last(ply, expected):
    k = (ply + 1) // 2
    firsts = [(0, 2 * turn) if ply % 2 == 0 else (0, turn) for turn in range(k)]
    moves = [move for turn in range(k) for move in (firsts[turn], (2, turn))]
    assert outcome(moves[:ply], Game(3, 7, k)) == expected


@pytest.mark.parametrize(
    ("moves", "kept", "status", "refused", "reason"),
    [
        ([(1, 2), (1, 2)], 1, "pending", (1, 2), "(1, 2) is already taken by X"),
        ([*DIAGONAL, (1, 2), (0, 1)], 5, "x_won", (1, 2), "the game is over: X has won"),
        ([*DIAGONAL, (0, 0)], 5, "x_won", (0, 0), "the game is over: X has won"),
        ([*DRAWN, (0, 0)], 9, "draw", (0, 0), "the game is over: the board is full"),
    ],
)
def test_play_keeps_the_legal_part_of_a_game(moves, kept, status, refused, reason):
    played = play(map(tuple, moves), Game())
    assert played.board == replay(moves[:kept]).board
    assert played.order == [3 * row + col for row, col in moves[:kept]]
    assert (played.status, played.refused) == (status, refused)
    assert str(played.fault) == f"move {kept + 1}: {reason}"


def test_a_mark_in_mid_air_is_told_where_it_would_land():
    with pytest.raises(IllegalMoveError, match=r"\(0, 3\).* is in mid-air; .* falls to \(4, 3\)"):
        replay([(5, 3), (0, 3)], CONNECT_FOUR)


def test_a_malformed_move_after_a_win_stays_malformed():
    def moves():
        yield from map(tuple, DIAGONAL)
        raise MalformedMovesError(6, "it is no move")

    played = play(moves(), Game())
    assert (played.status, type(played.fault)) == ("x_won", MalformedMovesError)
