"""The shortcuts give what python-constraint's full model gives."""

from itertools import islice
from random import Random

import pytest
from constraint import Problem

import forward
from inarow import Board, Game, check, count_witnesses, replay, sample_witness, witness, witnesses
from inarow.generating.near_misses import mixed_boards
from inarow.ordering import model_orders
from sweeps import each_game

LARGER = [
    Game(4, 4, 3),
    Game(2, 7, 2, "O"),
    Game(4, 4, 3, gravity=True),
    Game(3, 5, 2, gravity=True),
]


@pytest.mark.parametrize("game", LARGER, ids=str)
def test_the_shortcuts_list_the_models_orders(game):
    for board in islice(mixed_boards(game, Random(0), 7), 300):
        orders = sorted(model_orders(board, game, game.first))
        assert sorted(witnesses(board, game)) == orders, board
        assert count_witnesses(board, game) == len(orders)
        assert witness(board, game) in (orders or [None])
        assert check(board, game).last_moves == sorted({order[-1] for order in orders if order})


def test_small_boards_get_their_witness_from_the_solver(monkeypatch):
    monkeypatch.setattr(Problem, "getSolutionIter", lambda problem: iter(()))
    board = "XO./.X./..."
    assert (witness(board), check(board).witness, list(witnesses(board))) == (None, None, [])


def test_the_orders_of_a_board_of_many_marks_are_legal_and_distinct():
    game, board = Game(5, 5, 5), Board(5, 5, "XXXXX" + "OOOO." + "XOXOX" + "OXO.." + ".....")
    orders = list(islice(witnesses(board, game), 500))
    assert len(set(map(tuple, orders))) == 500
    assert {replay(order, game).board for order in orders} == {board}


def continuations(cells, game, mover):
    """Forward play from a board: each board that follows, with each way to it."""
    yield cells, ()
    if forward.status(cells, game) == "pending":
        for index in forward.legal_moves(cells, game):
            after = cells[:index] + mover + cells[index + 1 :]
            for board, moves in continuations(after, game, "O" if mover == "X" else "X"):
                yield board, (divmod(index, game.cols), *moves)


@each_game(
    [
        Game(),
        Game(2, 3, 2, "either"),
        Game(3, 3, 3, "either", True),
        Game(3, 4, 3, "O", True),
        Game(1, 13, 2),
    ]
)
def test_moves_from_an_earlier_board_agree_with_forward_play(game):
    random = Random(0)
    late = sorted(cells for cells in forward.reachable(game) if cells.count(".") <= 5)
    starts = random.sample(late, 12)
    for start in [*starts, *(cells.replace("X", "O", 1) for cells in starts)]:
        expected = {}
        for first in game.starters:
            if start in forward.reachable(game.started_by(first)):
                mover = first if start.count("X") == start.count("O") else "XO".replace(first, "")
                for board, moves in continuations(start, game, mover):
                    expected.setdefault(board, set()).add(moves)
        spoiled = [
            "".join(random.choice(".XO") if m == "." else m for m in start) for _ in range(9)
        ]
        for board in [*expected, *spoiled, start, "." * game.area]:
            orders = sorted(map(list, expected.get(board, ())))
            assert sorted(witnesses(board, game, start=start)) == orders, (start, board)
            assert count_witnesses(board, game, start=start) == len(orders)
            assert witness(board, game, start=start) in (orders or [None])
            assert sample_witness(board, game, 1, start=start) in (orders or [None])
