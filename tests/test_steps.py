from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest

import forward
from inarow import CONNECT_FOUR, BoardError, Game, check, check_sequence, check_step, replay


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        Game(2, 2, 2),
        Game(1, 4, 2, "either"),
        Game(2, 2, 2, "either", True),
        Game(1, 4, 2, exact=True),
    ],
    ids=str,
)
def test_a_step_is_just_a_move_of_forward_play(game):
    steps = {}
    for first in game.starters:
        for cells, reached in forward.reachable(game.started_by(first)).items():
            mark = "XO"[(first == "O") ^ (game.area - cells.count(".")) % 2]
            for i in forward.legal_moves(cells, game) if reached.status == "pending" else ():
                steps[cells, cells[:i] + mark + cells[i + 1 :]] = divmod(i, game.cols)
    for before, after in product(forward.fillings(game), repeat=2):
        step, move = check_step(before, after, game), steps.get((before, after))
        assert (step.move, bool(step), step.reason is None) == (move, bool(move), bool(move))
        assert step.report == check(after, game)


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("X........", "X........", "the board has not changed"),
        ("XX.......", "XXO......", "the earlier board is unreachable: count_relation"),
        ("XO.......", "X........", "the O at (0, 1) vanished"),
        ("XXXOO....", "XXXOOO...", "play went on after X had won"),
    ],
)
def test_a_refusal_has_its_reason(before, after, reason):
    assert check_step(before, after).reason.startswith(reason)


def test_a_step_reads_symbols_and_an_order():
    empty, dropped = [0] * 42, [1] + [0] * 41
    spelled = {"game": CONNECT_FOUR, "symbols": (1, 2, 0)}
    assert check_step(empty, dropped, order="rows-up", **spelled).move == (5, 0)
    assert check_step(empty, dropped, **spelled).reason == "the X at (0, 0) is in mid-air"


def test_a_sequence_takes_plain_boards():
    frames = [[1, 0, 0, 0], [1, 0, 0, 0], [1, 2, 0, 0], [1, 2, 2, 0]]
    found = list(check_sequence(frames, Game(2, 2, 3), symbols=(1, 2, 0)))
    assert [(entry.line, bool(fault)) for entry, fault in found][1:] == [(2, 0), (3, 0), (4, 1)]
    with pytest.raises(BoardError):
        list(check_sequence(["X........", "XQ......."]))


def test_threads_may_check_at_once():
    games = [forward.random_game(CONNECT_FOUR, Random(seed))[1] for seed in range(200)]

    def last_step(moves):
        step = check_step(
            *(replay(m, CONNECT_FOUR).board for m in (moves[:-1], moves)), CONNECT_FOUR
        )
        return step.move, replay(step.report.witness, CONNECT_FOUR).board == step.report.board

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(last_step, games)) == [(moves[-1], True) for moves in games]
