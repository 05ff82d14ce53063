import tracemalloc
from itertools import islice, product
from random import Random

import numpy as np
import pandas as pd
import pytest

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    RULES,
    BoardError,
    Game,
    Rule,
    check,
    check_many,
    from_planes,
    is_valid,
    is_valid_many,
    read_board,
)
from inarow.bulk.judging import Judged
from inarow.expr import FIRST, at, some
from inarow.formats.arrays import marks_of
from inarow.generating.near_misses import mixed_boards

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
    assert is_valid_many(boards, symbols=(1, 255, 0)).tolist() == [True, False]
    assert is_valid_many(boards, symbols=(255, 1, 0)).tolist() == [False, True]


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
    with pytest.raises(BoardError, match="three different"):
        is_valid_many([LEGAL], symbols=(1, 0, 0))


def test_a_users_rule_applies():
    centre = Rule("centre", "The first player avoids the centre.", ~some(FIRST & at(1, 1)))
    assert is_valid_many([LEGAL, ILLEGAL], rules=[*RULES, centre]).tolist() == [False, False]
    assert is_valid_many([LEGAL, ILLEGAL], rules=[centre]).tolist() == [False, True]


@pytest.mark.slow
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


@pytest.mark.parametrize(
    "game", [Game(), Game(2, 4, 2, "either"), Game(3, 3, 2, "either", True), CONNECT_FOUR], ids=str
)
@pytest.mark.parametrize("rules", [RULES, RULES[1:3], []], ids=len)
def test_check_many_says_what_check_says(game, rules):
    boards = list(islice(mixed_boards(game, Random(0), min(game.area, 14)), 400))
    found, reports = check_many(boards, game, rules), [check(b, game, rules) for b in boards]
    assert found.valid.tolist() == [report.valid for report in reports]
    assert found.status.tolist() == [report.status for report in reports]
    assert list(found.broken) == [*(rule.name for rule in rules), "move_order"]
    for name, mask in found.broken.items():
        assert mask.tolist() == [name in [v.rule for v in r.violations] for r in reports]


def test_check_many_takes_lists_arrays_series_and_frames():
    numbers = np.array([LEGAL, ILLEGAL]).reshape(2, 9)
    letters = np.array(list(".XO"))[numbers]
    holes = pd.DataFrame(numbers).replace(0, np.nan)
    for boards, symbols in [
        (["XO./.X./...", ["O  ", "   ", "   "]], None),
        (iter([LEGAL, ILLEGAL]), (1, -1, 0)),
        (numbers.reshape(2, 3, 3), "1,-1,0"),
        (letters, None),
        (letters.reshape(2, 3, 3), None),
        (pd.Series(map("".join, letters), index=[7, 3]), None),
        (pd.Series([LEGAL, ILLEGAL]), (1, -1, 0)),
        (pd.DataFrame({"board": map("".join, letters)}), None),
        (pd.DataFrame(letters).replace(".", np.nan), None),
        (pd.DataFrame(letters).astype("string").replace(".", pd.NA), None),
        (holes, (1, -1, None)),
        (holes.astype("Int8"), (1, -1, pd.NA)),
    ]:
        assert check_many(boards, symbols=symbols).status.tolist() == ["pending", "unreachable"]
    assert is_valid_many(holes, symbols=(1, -1, np.nan)).tolist() == [True, False]
    assert is_valid_many(holes.astype("Int8"), symbols=(1, -1, None)).tolist() == [True, False]
    assert is_valid_many(letters, symbols="X,O,.").tolist() == [True, False]


@pytest.mark.parametrize("order", ["rows-up", "columns", "columns-up"])
def test_an_array_in_another_order(order):
    game = Game(2, 3, 2, gravity=True)
    flat = np.array([[VALUES[mark] for mark in cells] for cells in forward.fillings(game)])
    expected = [
        is_valid(read_board(row, game, symbols="1,-1,0", order=order), game) for row in flat
    ]
    assert check_many(flat, game, symbols="1,-1,0", order=order).valid.tolist() == expected


def test_check_many_prints_a_summary():
    found = check_many(["XX.......", "XO......."])
    assert " ".join(repr(found).split()) == (
        "2 boards checked x_won 0 o_won 0 draw 0 pending 1 unreachable 1 count_relation 1"
    )
    assert "<td>breaks count_relation</td><td>1</td>" in found._repr_html_()
    assert check_many([]).valid.shape == (0,)


@pytest.mark.parametrize(
    ("boards", "says"),
    [(np.zeros((2, 9)), "symbols="), (["XO.......", "XO"], "board 1"), ("XO.......", "a list")],
)
def test_check_many_refuses_what_it_cannot_read(boards, says):
    with pytest.raises(BoardError, match=says):
        check_many(boards)


def test_masked_cells_are_never_judged():
    masked = np.ma.masked_equal([LEGAL, ILLEGAL], -1)
    for ask, boards in product([is_valid_many, check_many], [masked, list(masked)]):
        with pytest.raises(BoardError, match="masked"):
            ask(boards, symbols=(1, -1, 0))


def test_planes_are_converted_or_warned_of():
    boards = np.array([LEGAL, ILLEGAL])
    planes = np.stack([boards == 0, boards == 1, boards == -1], 1).astype(int)
    assert from_planes(planes, 1, 1, 2).tolist() == boards.tolist()
    assert from_planes(np.moveaxis(planes, 1, -1), axis=-1, x=2, o=1).tolist() == (-boards).tolist()
    for array in (planes, planes[:, 1:]):
        with pytest.warns(UserWarning, match="from_planes"):
            is_valid_many(array)
    planes[1, 1, 0, 0] = 1
    with pytest.raises(BoardError, match=r"\(1, 0, 0\) is set for both players"):
        from_planes(planes, 1, 1, 2)
    with pytest.raises(BoardError, match="neither 0 nor 1"):
        from_planes(planes / 2, 1, 1, 2)


def test_the_greedy_take_back_leaves_few_early_boards_to_the_search():
    boards = [forward.random_game(CONNECT_FOUR, Random(seed), 8)[0] for seed in range(300)]
    judged = Judged(*marks_of(boards, CONNECT_FOUR), CONNECT_FOUR, RULES, 10**6)
    assert judged.valid.all()
    assert judged.searches < 15
