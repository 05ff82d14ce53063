import re
from collections import Counter
from itertools import islice
from math import factorial
from random import Random

import pytest

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    TIC_TAC_TOE,
    BoardError,
    Game,
    WorkLimitError,
    check,
    count_witnesses,
    is_valid,
    read_board,
    replay,
    sample_witness,
    witness,
    witnesses,
)
from inarow.game import WORK_LIMIT
from inarow.search.gravity import GravitySearch
from inarow.search.work import Work

DROPS = Game(3, 4, 3, gravity=True)


def test_the_empty_board_takes_no_moves():
    for game in (TIC_TAC_TOE, Game(first="either", gravity=True)):
        empty = "." * 9
        assert (witness(empty, game), sample_witness(empty, game)) == ([], [])
        assert (list(witnesses(empty, game)), count_witnesses(empty, game)) == ([[]], 1)


@pytest.mark.parametrize(
    ("board", "game"), [("XXX/OOO/...", TIC_TAC_TOE), ("..../X.../O...", DROPS)]
)
def test_an_unreachable_board_has_no_witness(board, game):
    assert (witness(board, game), sample_witness(board, game)) == (None, None)
    assert (list(witnesses(board, game)), count_witnesses(board, game)) == ([], 0)


def test_a_malformed_board_is_refused_before_iteration_starts():
    with pytest.raises(BoardError):
        witnesses("XO")


@pytest.mark.slow
@pytest.mark.parametrize("game", [TIC_TAC_TOE, Game(k=2), Game(2, 3, 2, "either"), DROPS], ids=str)
def test_the_orders_listed_are_distinct_legal_and_as_many_as_counted(game):
    truth = forward.reachable(game)
    for cells in Random(0).sample(sorted(truth), 120):
        orders = list(witnesses(cells, game))
        assert len(orders) == len(set(map(tuple, orders))) == count_witnesses(cells, game)
        assert len(orders) == truth[cells].orders
        for order in filter(None, orders):
            row, col = order[0]
            first = cells[row * game.cols + col]
            started = Game(game.rows, game.cols, game.k, first, game.gravity)
            assert replay(order, started).board.cells == cells


@pytest.mark.parametrize(
    ("board", "game"),
    [
        ("XXX/OO./...", TIC_TAC_TOE),
        ("XO./OX./...", Game(first="either")),
        ("..../XO../XOOX", DROPS),
        (".../.OX/.XO", Game(first="either", gravity=True)),
    ],
)
def test_sampling_is_uniform_and_repeatable(board, game):
    orders, each = set(map(tuple, witnesses(board, game))), 300
    draws = Counter(tuple(sample_witness(board, game, seed)) for seed in range(each * len(orders)))
    assert len(orders) > 1
    assert set(draws) == orders
    assert all(abs(count - each) < 4 * each**0.5 for count in draws.values())
    assert sample_witness(board, game, seed=5) == sample_witness(board, game, seed=5)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", [GOMOKU, CONNECT_FOUR, Game(5, 12, 4, gravity=True)], ids=str)
def test_large_games_round_trip(game, seed):
    cells, _ = forward.random_game(game, Random(seed), 24 if game.cols == 12 else None)
    orders = [witness(cells, game), sample_witness(cells, game, seed)]
    orders += islice(witnesses(cells, game), 3)
    assert {replay(order, game).board.cells for order in orders} == {cells}


def test_a_large_count_is_exact():
    board = ("XO." * 30).ljust(225, ".")
    assert count_witnesses(board, Game(15, 15, 15)) == factorial(30) ** 2


def test_a_full_connect_four_board_is_counted_within_the_default_limit():
    board = "OXOXOXO/OXOXOXO/XOXOXOX/XOXOXOX/OXOXOXO/XOXOXOX"
    assert (
        count_witnesses(board, CONNECT_FOUR)
        == count_witnesses(board[::-1].split("/")[::-1], CONNECT_FOUR)
        > 10**15
    )


@pytest.mark.parametrize("ask", [is_valid, check, witness, count_witnesses, sample_witness])
def test_the_work_limit_is_an_error_and_never_a_verdict(ask):
    board = replay("44553377", CONNECT_FOUR).board
    with pytest.raises(WorkLimitError, match="work_limit="):
        ask(board, CONNECT_FOUR, work_limit=5)
    assert ask(board, CONNECT_FOUR, work_limit=500)


@pytest.mark.parametrize("game", [DROPS, Game(4, 3, 3, gravity=True)], ids=str)
def test_play_gets_stuck_as_late_as_any_game_can_get(game):
    truth = forward.reachable(game)
    pending = [cells for cells, reached in truth.items() if reached.status == "pending"]
    stuck = [cells for cells in forward.stacked_fillings(game) if cells not in truth]
    for cells in Random(0).sample(stuck, 150):
        on_the_way = re.compile(cells.replace(".", "[.]").replace("X", "[.X]").replace("O", "[.O]"))
        latest = max(game.area - c.count(".") for c in filter(on_the_way.fullmatch, pending))
        order = GravitySearch(read_board(cells, game), game, "X", Work(WORK_LIMIT)).furthest()
        moves = [divmod(index, game.cols) for index in order]
        assert on_the_way.fullmatch(replay(moves, game).board.cells)
        assert len(moves) == latest
