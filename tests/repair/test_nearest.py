import json
import pickle
from itertools import islice
from random import Random

import numpy as np
import pytest

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    QUBIC,
    RULES,
    Board,
    BoardError,
    Game,
    Rule,
    WorkLimitError,
    is_valid,
    most_likely,
    nearest,
    repairs,
    replay,
)
from inarow.expr import FIRST, at, count, some
from inarow.repair import choices
from inarow.rules import without
from sweeps import each_game

GAMES = [
    Game(),
    Game(3, 4, 3),
    Game(gravity=True),
    Game(3, 4, 3, gravity=True),
    Game(2, 4, 2, "either"),
]


def codes(boards):
    return np.array([["XO.".index(mark) for mark in cells] for cells in boards])


def following(after, game, most):
    """Every board that forward play reaches from `after`, within that many moves."""
    found = set()
    for first in game.starters:
        layer = {after} & set(forward.reachable(game.started_by(first)))
        for ply in range(game.area - after.count("."), game.area + 1)[: most + 1]:
            found |= layer
            mark = first if ply % 2 == 0 else "XO".replace(first, "")
            layer = {
                cells[:index] + mark + cells[index + 1 :]
                for cells in layer
                if forward.status(cells, game) == "pending"
                for index in forward.legal_moves(cells, game)
            }
    return sorted(found)


@each_game(GAMES)
def test_the_nearest_and_its_ties_are_those_of_brute_force(game):
    every, random = sorted(forward.reachable(game)), Random(0)
    table = codes(every)
    for _ in range(25):
        cells = "".join(random.choices(random.choice(["XO.", "XO...", "XXO."]), k=game.area))
        distances = (table != codes([cells])).sum(1)
        best = {every[index] for index in np.flatnonzero(distances == distances.min())}
        *tied, worse = islice(repairs(cells, game), len(best) + 1)
        assert {repair.board.cells for repair in tied} == best
        assert tied[0] == nearest(cells, game)
        assert (tied[0].cost, tied[0].ties) == (distances.min(), len(best))
        assert len(worse.changes) == worse.cost > distances.min()


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_likeliest_is_that_of_brute_force(game):
    table, chance = codes(forward.reachable(game)), np.random.default_rng(0)
    for _ in range(15):
        chances = chance.dirichlet([0.4] * 3, game.area) * (chance.random((game.area, 3)) > 0.1)
        with np.errstate(divide="ignore"):
            least = -np.log(chances)[np.arange(game.area), table].sum(1).max()
        found = most_likely(chances.reshape(game.rows, game.cols, 3), game)
        assert (found.cost if found else np.inf) == pytest.approx(least)
        assert found is None or found.board.cells in forward.reachable(game)


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("most", [None, 0, 1, 3])
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_only_boards_that_play_reaches_from_the_last_count(game, most, listed, monkeypatch):
    if not listed:
        monkeypatch.setattr(choices, "_MOST_CONTINUATIONS", 0)
        monkeypatch.setattr(choices, "_MOST_STACKS", 0)
    random, chance = Random(1), np.random.default_rng(1)
    for after in random.sample(sorted(forward.reachable(game)), 4):
        every = following(after, game, game.area if most is None else most)
        cells, table = "".join(random.choices("XO.", k=game.area)), codes(every)
        found = list(repairs(cells, game, after=after, max_moves=most))
        assert sorted(repair.board.cells for repair in found) == every
        assert [r.cost for r in found] == sorted((table != codes([cells])).sum(1))
        chances = chance.dirichlet([1] * 3, (game.rows, game.cols))
        least = -np.log(chances).reshape(-1, 3)[np.arange(game.area), table].sum(1).max()
        assert most_likely(chances, game, after=after, max_moves=most).cost == pytest.approx(least)


def test_equal_likelihoods_tie_though_their_logarithms_round_apart():
    assert most_likely([[[0, 0.8, 0.2], [0.1, 0.5, 0.4]]], Game(1, 2, 2)).ties == 2
    game, random = Game(2, 2, 2), Random(0)
    for _ in range(100):
        tenths = np.array([random.choices([1, 2, 3, 4, 6, 8], k=3) for _ in range(4)])
        products = tenths[np.arange(4), codes(forward.reachable(game))].prod(1)
        found = most_likely(tenths.reshape(2, 2, 3) / 10, game)
        assert found.ties == (products == products.max()).sum()


def test_a_valid_board_is_its_own_repair():
    repair = nearest("XO./.X./...")
    assert (str(repair.board), repair.changes, repair.cost, repair.ties) == (
        "XO./.X./...",
        (),
        0,
        1,
    )


def test_a_change_is_a_cell_from_and_to():
    repair = pickle.loads(pickle.dumps(nearest("O........", after=".........", max_moves=0)))
    assert (repair.changes, repair.ties) == ((((0, 0), "O", "."),), 1)
    assert repair._repr_svg_().count('class="blamed"') == 2


def test_a_users_rules_are_honoured():
    centre = Rule("centre", "The first player has the centre.", some(FIRST & at(1, 1)))
    assert str(nearest(".........", rules=[*RULES, centre]).board) == ".../.X./..."
    assert nearest("XX.......", rules=without("count_relation")).cost == 0
    assert nearest(".........", rules=[Rule("never", "Ten marks.", count(FIRST) > 9)]) is None


def test_there_is_none_after_an_unreachable_board_or_against_a_lock():
    assert nearest("XO.......", after="O........") is None
    assert most_likely(np.tile([1, 0, 0], (3, 3, 1))) is None
    locked = np.tile([0.0, 0.0, 1.0], (3, 3, 1))
    locked[0, 0] = 0, 0.5, 0.5
    assert most_likely(locked, after="X........", max_moves=1) is None


@pytest.mark.parametrize(
    "chances",
    [np.ones((3, 3)), np.ones((3, 3, 2)), -np.ones((3, 3, 3)), np.full((3, 3, 3), np.nan), "XO."],
    ids=range(5),
)
def test_bad_probabilities_are_refused(chances):
    with pytest.raises(BoardError, match="probabilit"):
        most_likely(chances)


@pytest.mark.parametrize("game", [CONNECT_FOUR, GOMOKU], ids=str)
def test_two_wrong_cells_of_a_large_board_are_mended(game):
    random = Random(0)
    for _ in range(10):
        board = replay(forward.random_game(game, random, 30)[1], game).board
        for _ in range(2):
            cell = random.randrange(game.rows), random.randrange(game.cols)
            board = board.with_mark(cell, random.choice("XO."))
        repair = nearest(board, game)
        assert repair.cost <= 2
        assert is_valid(repair.board, game)


def test_a_hopeless_board_is_refused_and_never_approximated():
    with pytest.raises(WorkLimitError):
        nearest(Board(15, 15, "X" * 225), GOMOKU, work_limit=20_000)


def test_the_command(run):
    code, out, _ = run("repair", "XX.......")
    assert (code, "[X]" in out, "other boards tie" in out) == (0, True, True)
    found = [
        json.loads(line) for line in run("repair", "XX.......", "--all", "--json").out.splitlines()
    ]
    assert len({each["board"] for each in found}) == found[0]["ties"] == 11
    assert found[0]["changes"] == [{"cell": [0, 0], "from": "X", "to": "."}]
    assert run("repair", "XX.......", "--after", "O........").code == 1


@pytest.mark.parametrize("options", [[], ["--gravity", "-k", "2", "--first", "O"]])
def test_check_points_to_a_repair_command_that_works(run, options):
    pointer = run("check", "XX./.../...", *options).out.splitlines()[-1].partition("inarow ")[2]
    repaired = json.loads(run(*pointer.split(), "--json").out)["board"]
    assert run("check", repaired, *options).code == 0


@pytest.mark.parametrize(("game", "stones"), [(GOMOKU, 7), (GOMOKU, 20), (QUBIC, 10)], ids=str)
def test_stray_stones_of_one_colour_are_repaired_within_a_small_limit(game, stones):
    chosen = set(Random(stones).sample(range(game.area), stones))
    board = "".join("X" if index in chosen else "." for index in range(game.area))
    repair = nearest(board, game, work_limit=50_000)
    # A change takes two from the lead at most, which must come down to one.
    assert (repair.cost, is_valid(repair.board, game)) == (stones // 2, True)
