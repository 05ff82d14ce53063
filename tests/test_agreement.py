"""The rules, the search and forward play are three answers to one question."""

import numpy as np
import pytest

from forward import fillings, reachable, stacked_fillings
from inarow import (
    TIC_TAC_TOE,
    Board,
    Game,
    check,
    count_witnesses,
    is_valid,
    is_valid_many,
    replay,
    witness,
)
from inarow.ordering import model_orders
from inarow.rules import without
from sweeps import each_game

FREE = [
    TIC_TAC_TOE,
    Game(k=2),
    Game(first="either"),
    Game(2, 4, 2, first="O"),
    Game(1, 7, 3),
    Game(7, 1, 2),
    Game(2, 2, 1),
    Game(2, 3, 4),
]
GRAVITY = [
    Game(3, 3, 3, gravity=True),
    Game(3, 3, 2, first="either", gravity=True),
    Game(2, 5, 3, first="O", gravity=True),
    Game(4, 3, 3, gravity=True),
    Game(3, 4, 3, gravity=True),
]


def boards_of(game):
    every = stacked_fillings if game.gravity and game.area > 9 else fillings
    return [Board(game.rows, game.cols, cells) for cells in every(game)]


@each_game(FREE + GRAVITY)
def test_rules_and_search_agree_with_forward_play_on_every_board(game):
    truth = reachable(game)
    for board in boards_of(game):
        moves = witness(board, game)
        assert is_valid(board, game) == (moves is not None) == (board.cells in truth), board
        if moves:
            started = Game(game.rows, game.cols, game.k, board[moves[0]], game.gravity)
            assert replay(moves, started).board == board


@each_game(FREE + GRAVITY[:3])
def test_reports_and_counts_agree_with_forward_play(game):
    for cells, (status, orders, last_moves) in reachable(game).items():
        board = Board(game.rows, game.cols, cells)
        report = check(board, game)
        assert (report.status, report.last_moves) == (status, sorted(last_moves)), board
        assert count_witnesses(board, game) == orders, board


@each_game(FREE + GRAVITY[:3])
def test_batches_agree_with_forward_play(game):
    every, truth = list(fillings(game)), reachable(game)
    verdicts = is_valid_many(np.array([list(cells) for cells in every]), game, symbols="X,O,.")
    assert verdicts.tolist() == [cells in truth for cells in every]


@pytest.mark.slow
@pytest.mark.parametrize("game", [TIC_TAC_TOE, Game(2, 4, 2), GRAVITY[0], GRAVITY[2]], ids=str)
def test_the_full_ordering_model_agrees_with_forward_play(game):
    for board in boards_of(game):
        order = next(model_orders(board, game, game.first), None)
        assert (order is not None) == (board.cells in reachable(game)), board
        assert order is None or replay(order, game).board == board


def test_published_tic_tac_toe_counts():
    assert sum(map(is_valid, fillings(TIC_TAC_TOE))) == 5_478
    finished = [
        cells for cells, found in reachable(TIC_TAC_TOE).items() if found.status != "pending"
    ]
    assert len(finished) == 958
    assert sum(map(count_witnesses, finished)) == 255_168


def test_the_fourth_rule_matters_with_two_in_a_row():
    game, three = Game(k=2), without("single_winning_move")
    assert sum(is_valid(cells, game) for cells in fillings(game)) == 1_234
    assert sum(is_valid(cells, game, three) for cells in fillings(game)) == 1_234 + 282
