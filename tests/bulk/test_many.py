import tracemalloc
from random import Random

import numpy as np
import pytest

import forward
from inarow import CONNECT_FOUR, GOMOKU, RULES, BoardError, Game, Rule, is_valid, is_valid_many
from inarow.expr import FIRST, at, some

LEGAL, ILLEGAL = [[1, -1, 0], [0, 1, 0], [0, 0, 0]], [[-1, 0, 0], [0, 0, 0], [0, 0, 0]]
VALUES = {"X": 1, "O": -1, ".": 0}


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32, object])
def test_the_answer_has_the_shape_of_the_batch(dtype):
    pair = np.array([LEGAL, ILLEGAL], dtype)
    assert (
        is_valid_many(pair).tolist() == is_valid_many(pair.reshape(2, 9)).tolist() == [True, False]
    )
    assert is_valid_many(np.stack([pair, pair[::-1]])).tolist() == [[True, False], [False, True]]
    assert is_valid_many(pair[0]).tolist() is True
    assert is_valid_many(pair[:0]).shape == is_valid_many([]).shape == (0,)
    assert is_valid_many(pair).dtype == bool


def test_other_symbols():
    boards = np.array([LEGAL, ILLEGAL]).astype(np.uint8)
    assert is_valid_many(boards, o=255).tolist() == [True, False]
    assert is_valid_many(boards, x=255, o=1).tolist() == [False, True]


def test_a_stray_value_is_named_by_its_index():
    boards = np.zeros((100_000, 3, 3), int)
    boards[99_998, 1, 2] = 2
    with pytest.raises(BoardError, match=r"2 at index \(99998, 1, 2\)"):
        is_valid_many(boards)
    with pytest.raises(BoardError, match=r"nan at index \(0, 4\)"):
        is_valid_many([[0, 0, 0, 0, np.nan, 0, 0, 0, 0]])


@pytest.mark.parametrize("array", [np.zeros((5, 4, 4)), [LEGAL, [[0]]], "XO.", None, [["X"] * 9]])
def test_what_is_no_batch_of_boards_is_refused(array):
    with pytest.raises(BoardError):
        is_valid_many(array)


def test_the_symbols_must_differ():
    with pytest.raises(BoardError, match="must differ"):
        is_valid_many([LEGAL], o=0)


def test_a_users_rule_applies():
    centre = Rule("centre", "The first player avoids the centre.", ~some(FIRST & at(1, 1)))
    assert is_valid_many([LEGAL, ILLEGAL], rules=[*RULES, centre]).tolist() == [False, False]
    assert is_valid_many([LEGAL, ILLEGAL], rules=[centre]).tolist() == [False, True]


@pytest.mark.parametrize(
    "game", [GOMOKU, CONNECT_FOUR, Game(2, 2000, 2), Game(3, 1500, 2)], ids=str
)
def test_larger_games_agree_with_is_valid(game):
    random, boards = Random(1), []
    for _ in range(6):
        cells = list(forward.random_game(game, random, 8 if game.area > 500 else None)[0])
        boards.append(cells.copy())
        cells[cells.index("X")] = "O"
        boards.append(cells)
    expected = [is_valid(cells, game) for cells in boards]
    assert set(expected) == {True, False}
    assert (
        is_valid_many([[VALUES[m] for m in cells] for cells in boards], game).tolist() == expected
    )


@pytest.mark.parametrize(
    "game", [Game(), Game(2, 4, 2, "O"), Game(3, 2, 3, "either", gravity=True)], ids=str
)
def test_a_batch_long_enough_to_be_looked_up_agrees_with_forward_play(game):
    fillings, reachable = list(forward.fillings(game)), forward.reachable(game)
    boards = np.tile([[VALUES[mark] for mark in cells] for cells in fillings], (5, 1))
    assert is_valid_many(boards, game).tolist() == [cells in reachable for cells in fillings] * 5


def test_memory_is_bounded_even_for_a_view():
    boards = np.broadcast_to(np.array([LEGAL, ILLEGAL]), (1_500_000, 2, 3, 3))
    tracemalloc.start()
    verdicts = is_valid_many(boards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdicts.sum() == 1_500_000
    assert peak < boards.nbytes / 8
