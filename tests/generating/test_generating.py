import json
from collections import Counter
from itertools import islice

import pytest
from hypothesis import find, given

import forward
from inarow import CONNECT_FOUR, GOMOKU, RULES, Game, check, check_many, is_valid, replay
from inarow.generating import listing, sampling
from inarow.testing import estimate_positions, positions, sample_boards, strategies

DROPS = Game(3, 3, 3, gravity=True)


def truth(game, ply=None, status=None):
    return {
        cells
        for cells, reached in forward.reachable(game).items()
        if ply in (None, game.area - cells.count(".")) and status in (None, reached.status)
    }


@pytest.mark.parametrize(
    "game", [Game(), DROPS, Game(2, 4, 2, "either"), Game(2, 3, 1, "O")], ids=str
)
def test_positions_are_those_of_forward_play(game):
    found = list(positions(game))
    assert sorted(board.cells for board in found) == sorted(truth(game))
    assert found == sorted(found, key=lambda board: board.ply)
    for ply, status in [(5, None), (None, "o_won"), (None, "draw"), (4, "pending"), (99, None)]:
        assert {b.cells for b in positions(game, ply=ply, status=status)} == truth(
            game, ply, status
        )


def test_positions_are_lazy():
    assert [board.ply for board in islice(positions(GOMOKU, ply=30), 3)] == [30] * 3


@pytest.mark.parametrize("status", ["x_won", "o_won", "draw"])
@pytest.mark.parametrize("game", [GOMOKU, CONNECT_FOUR, Game(9, 9, 6, "O", True)], ids=str)
def test_the_first_position_of_any_status_takes_few_steps(game, status, monkeypatch):
    monkeypatch.setattr(listing, "MAX_HELD", 20_000 * game.area)
    assert check(next(positions(game, status=status)), game).status == status


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "ply", "status"),
    [
        (Game(), None, None),
        (Game(), None, "x_won"),  # where double lines must not count twice
        (Game(2, 4, 2, "either"), None, "o_won"),
        (Game(2, 3, 3, "either"), None, None),
        (DROPS, None, None),
        (Game(3, 4, 3, "O", True), 6, "pending"),
    ],
    ids=str,
)
def test_samples_pass_chi_squared(game, ply, status):
    every, each = truth(game, ply, status), 20
    boards = sample_boards(each * len(every), game, ply=ply, status=status, seed=0)
    drawn = Counter(board.cells for board in boards)
    statistic, freedom = sum((drawn[cells] - each) ** 2 / each for cells in every), len(every) - 1
    assert set(drawn) == every
    assert abs(statistic - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(
    ("game", "ply", "status"),
    [
        (CONNECT_FOUR, None, None),
        (CONNECT_FOUR, 7, "x_won"),
        (GOMOKU, None, None),
        (GOMOKU, 10, "o_won"),
    ],
    ids=str,
)
def test_large_games_are_sampled_repeatably(game, ply, status):
    boards = sample_boards(20, game, ply=ply, status=status, seed=1)
    assert boards == sample_boards(20, game, ply=ply, status=status, seed=1)
    assert len(set(boards)) > 15
    for report in (check(board, game) for board in boards):
        assert report.valid
        assert status in (None, report.status)
        assert ply in (None, report.board.ply)


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        *((Game(), rule.name) for rule in RULES[:3]),
        *((GOMOKU, rule.name) for rule in RULES[:4]),
        *((CONNECT_FOUR, rule.name) for rule in RULES),
        (CONNECT_FOUR, "move_order"),
        (DROPS, "move_order"),
    ],
    ids=str,
)
def test_a_near_miss_breaks_its_rule_and_as_few_others_as_can_be(game, rule):
    verdicts = check_many(sample_boards(10, game, breaking=rule, seed=0), game)
    assert verdicts.broken[rule].all()
    assert set(sum(verdicts.broken.values())) == {2 if rule == "winner_exclusivity" else 1}


@pytest.mark.parametrize(
    "request_",
    [
        {"ply": 4, "status": "x_won"},
        {"ply": 10},
        {"breaking": "single_winning_move", "ply": 5},
        {"breaking": "move_order"},
        {"game": GOMOKU, "breaking": "no_floating_marks"},
        {"game": GOMOKU, "status": "draw"},
        {"game": Game(k=2), "status": "draw"},
    ],
    ids=str,
)
def test_an_impossible_or_rare_request_is_an_error(request_, monkeypatch):
    monkeypatch.setattr(sampling, "_PATIENCE", 10**6)
    with pytest.raises(ValueError, match="impossible, or too rare"):
        sample_boards(5, **request_)


@pytest.mark.parametrize("request_", [{"status": "o_wins"}, {"breaking": "gravity"}, {"ply": -1}])
def test_a_mistyped_request_is_named(request_):
    with pytest.raises(ValueError, match=next(iter(request_))):
        sample_boards(5, **request_)


def test_connect_four_is_estimated_at_john_tromps_count(run):
    found = json.loads(run("census", "--game", "connect-four", "--sample", 50_000, "--json").out)
    assert found["low"] < 4_531_985_219_092 < found["high"] < 1.1 * found["low"]


@pytest.mark.slow
def test_the_interval_holds_the_truth_about_95_times_in_100():
    estimates = [estimate_positions(Game(k=2), 300, seed=seed) for seed in range(400)]
    assert 368 <= sum(each.low <= 1234 <= each.high for each in estimates) <= 394


@given(strategies.boards(DROPS, valid=True), strategies.boards(DROPS, valid=False))
def test_the_board_strategies_keep_their_word(valid, invalid):
    assert (valid.cells in truth(DROPS), invalid.cells in truth(DROPS)) == (True, False)


@given(strategies.games(CONNECT_FOUR))
def test_the_games_are_legal(moves):
    assert replay(moves, CONNECT_FOUR).board.ply == len(moves)


@pytest.mark.slow
def test_the_strategies_shrink_toward_fewer_marks():
    assert find(strategies.boards(valid=True), lambda board: board.ply > 2).ply == 3
    assert find(strategies.boards(), lambda board: not is_valid(board)).ply == 1
    assert find(strategies.boards(valid=True), lambda b: check(b).status == "o_won").ply <= 8


def test_a_distinct_sample_can_be_every_board_and_no_more():
    drawn = sample_boards(5478, distinct=True, seed=0)
    assert {board.cells for board in drawn} == set(forward.reachable(Game()))
    assert len(set(sample_boards(400, breaking="winner_implies_count", distinct=True))) == 400
    with pytest.raises(ValueError, match="found only 16 "):
        sample_boards(17, status="draw", distinct=True, seed=0)
