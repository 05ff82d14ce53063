"""Every job, on games with other lines, exact runs or misère, against forward play."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import (
    GOMOKU,
    QUBIC,
    STANDARD_GOMOKU,
    Board,
    Game,
    IllegalMoveError,
    WorkLimitError,
    census,
    check,
    check_many,
    count_witnesses,
    cross_check,
    is_valid,
    is_valid_many,
    nearest,
    outcome,
    prove,
    prove_every_size,
    read_board,
    replay,
    sample_witness,
    winning_lines,
    witness,
    witnesses,
)
from inarow.cli.reports import drawn
from inarow.generating.near_misses import mixed_boards
from inarow.ordering import model_orders
from inarow.rules import RULES
from inarow.search.orders import search_for
from inarow.search.work import Work
from inarow.testing import compare, edge_cases, positions, sample_boards
from strategies import variants
from sweeps import each_game

SQUARES = [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r in (0, 1) for c in (0, 1)]
TORUS, CUBE, EXACT = Game(wrap=True), Game(4, 2, 2, layers=2), Game(3, 4, 2, exact=True)
SMALL = [
    TORUS,
    CUBE,
    Game(misere=True),
    Game(lines=[*winning_lines(), *SQUARES]),
    Game(2, 4, 3, "either", True, wrap=True, misere=True),
    Game(2, 4, 2, "either", exact=True, misere=True),
]
OVERLINE = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1 k3"


def assert_agrees_on_every_board(game):
    truth, every = forward.reachable(game), list(forward.fillings(game))
    statuses = [truth[cells].status if cells in truth else "unreachable" for cells in every]
    assert check_many(every, game).status.tolist() == statuses
    assert [is_valid(cells, game) for cells in every] == [cells in truth for cells in every]
    for cells, (status, orders, last_moves) in truth.items():
        report = check(cells, game)
        assert (report.status, report.last_moves) == (status, sorted(last_moves)), cells
        assert count_witnesses(cells, game) == orders, cells
        if moves := sample_witness(cells, game, seed=0):
            played = replay(moves, game.started_by(report.board[moves[0]]))
            assert (played.board.cells, played.status) == (cells, status)
    assert sum(census(game).positions, Counter()) == Counter(r.status for r in truth.values())


@each_game(SMALL)
def test_every_board_of_a_small_variant(game):
    assert_agrees_on_every_board(game)


@pytest.mark.slow
@settings(max_examples=60)
@given(variants(3).filter(lambda game: game.area <= 6))
def test_every_board_of_any_tiny_variant(game):
    assert_agrees_on_every_board(game)
    assert cross_check(game)


@given(variants(6), st.integers(0, 10**6))
def test_replay_ends_where_forward_play_does(game, seed):
    cells, moves = forward.random_game(game, Random(seed))
    assert (replay(moves, game).status, check(cells, game).valid) == (
        forward.status(cells, game),
        True,
    )
    assert set(map(frozenset, winning_lines(game))) == {
        frozenset(divmod(index, game.cols) for index in line) for line in forward.lines_of(game)
    }
    with pytest.raises(IllegalMoveError, match="the game is over"):
        replay([*moves, (0, 0)], game)


@pytest.mark.parametrize(
    ("game", "total"),
    [
        (TORUS, 5_194),
        (CUBE, 233),
        (Game(2, 5, 3, wrap=True), 13_371),
        (EXACT, 15_860),
        (Game(3, 4, 3, exact=True), 113_081),
    ],
    ids=str,
)
def test_known_counts(game, total):
    assert census(game).total_positions == total


def test_a_torus_has_no_draw_and_misere_gives_x_the_boards_of_o():
    assert census(TORUS).positions[9]["draw"] == 0
    assert sum(census(Game(misere=True)).positions, Counter())["x_won"] == 316
    assert outcome("1 4 2 5 3", Game(misere=True), notation="cells1") == "B"
    report = check("XXX/OO./...", Game(misere=True))
    assert (report.winner, report.lines) == ("O", [((0, 0), (0, 1), (0, 2))])
    assert "X made a line, and so lost" in str(report)


@pytest.mark.slow
def test_exact_runs_on_every_3x4_board_with_k_2():
    truth, every = forward.reachable(EXACT), list(forward.fillings(EXACT))
    verdicts = check_many(every, EXACT)
    assert verdicts.valid.tolist() == [cells in truth for cells in every]
    stuck = np.array(every)[verdicts.broken["move_order"]].tolist()
    assert (len(stuck), "X..O.XXXXOOO" in stuck) == (52, True)
    for cells in stuck:
        report = check(cells, EXACT)
        assert (report.reachable, bool(report.violations[0].cells)) == (False, True)
    for cells, reached in truth.items():
        assert count_witnesses(cells, EXACT) == reached.orders, cells


@each_game([EXACT, Game(1, 13, 2, exact=True), Game(4, 4, 3, exact=True)])
def test_the_overline_shortcut_lists_the_models_orders(game):
    random, overlined = Random(0), 0
    boards = [*islice(mixed_boards(game, random, 9), 150)]
    boards += sample_boards(300, game, ply=7 if game.k == 2 else 8, seed=0)
    for board in filter(lambda board: board.ply, boards):
        orders = sorted(model_orders(board, game, "X"))
        search = search_for(board, game, "X", Work(10**6))
        overlined += type(search).__name__ == "OverlineSearch"
        listed = [[divmod(index, game.cols) for index in order] for order in search.orders()]
        assert (sorted(listed), search.count()) == (orders, len(orders)), board
        assert witness(board, game) in (orders or [None])
    assert overlined > 5


def test_moves_from_an_earlier_board_may_lengthen_its_runs():
    for game in (Game(2, 6, 2, exact=True), Game(2, 7, 2, exact=True)):
        start, board = (
            f"{x:.<{game.cols}}/{o:.<{game.cols}}" for x, o in (("X.X", "O.O"), ("XXXX", "O.O.O"))
        )
        assert list(witnesses(board, game, start=start)) == [[(0, 1), (1, 4), (0, 3)]]
        assert count_witnesses(board, game, start=start) == 1


def test_samples_of_orders_with_overlines_are_uniform():
    game, board, each = Game(2, 7, 2, exact=True), "XXXX.../OOO....", 200
    orders = set(map(tuple, witnesses(board, game)))
    drawn = Counter(tuple(sample_witness(board, game, seed)) for seed in range(each * len(orders)))
    assert len(orders) > 4
    assert set(drawn) == orders
    assert all(abs(count - each) < 4 * each**0.5 for count in drawn.values())


def test_an_overline_that_cannot_be_made_is_blamed():
    (violation,) = check("..X.O/XX..O/XXXX./X..OO/OO.O.", Game(5, 5, 3, exact=True)).violations
    assert (violation.rule, violation.cells) == ("move_order", ((2, 0), (2, 1), (2, 2), (2, 3)))
    assert violation.message.startswith("X has the run of 4 from (2, 0) to (2, 3), and in every")


def test_six_in_a_row_wins_freestyle_only():
    report = replay(OVERLINE, STANDARD_GOMOKU, notation="letters")
    assert check(report.board, STANDARD_GOMOKU).status == report.status == "pending"
    assert replay(witness(report.board, STANDARD_GOMOKU), STANDARD_GOMOKU).board == report.board
    assert not is_valid(report.board, GOMOKU)
    with pytest.raises(WorkLimitError):
        is_valid(report.board, STANDARD_GOMOKU, work_limit=3)


def test_qubic_reads_as_layers_and_is_drawn_apart():
    cube = np.zeros((4, 4, 4), int)
    cube[range(4), range(4), range(4)], cube[0, 3, :3] = 1, -1
    letters = np.array(list(".XO"))[cube]
    report = check(cube, QUBIC, symbols=(1, -1, 0))
    assert (report.status, report.lines) == ("x_won", [((0, 0), (5, 1), (10, 2), (15, 3))])
    rows = [["".join(row) for row in layer] for layer in letters]
    for spelling in (letters, rows, str(letters), drawn(report).partition("reachable")[0]):
        assert read_board(spelling, QUBIC) == report.board
    assert is_valid_many([cube, -cube], QUBIC).tolist() == [True, False]
    assert check_many(letters[None], QUBIC).status.tolist() == ["x_won"]
    assert (drawn(report).count("\n\n"), report._repr_svg_().count('class="on-line"')) == (3, 4)
    assert len(winning_lines(QUBIC)) == 76


def test_a_line_that_is_not_straight_is_named_by_its_cells():
    assert "a line through (0, 1), (1, 0) and (2, 2)" in str(check(".X./X../..X", TORUS))


@each_game([TORUS, CUBE, SMALL[3], QUBIC, Game(exact=True), Game(1, 11, 2, exact=True)])
def test_the_same_rules_are_proved(game):
    assert prove(game)


@pytest.mark.slow
@pytest.mark.parametrize("game", [EXACT, STANDARD_GOMOKU, None], ids=str)
def test_with_exact_runs_the_rules_are_sound_but_not_complete(game):
    proof = prove(game) if game else prove_every_size(exact=True)
    report = check(proof.complete.counterexample, proof.complete.game)
    assert (proof.sound.holds, report.violations[0].rule) == (True, "move_order")


@pytest.mark.parametrize("game", SMALL, ids=str)
def test_repair_and_the_test_kit(game):
    truth, random = forward.reachable(game), Random(0)
    for cells in random.sample(list(forward.fillings(game)), 10):
        distances = [sum(map(str.__ne__, cells, other)) for other in truth]
        repair = nearest(cells, game)
        assert (repair.cost, repair.ties) == (min(distances), distances.count(min(distances)))
    assert all(case.valid == (case.board.cells in truth) for case in edge_cases(game))
    for status in {reached.status for reached in truth.values()}:
        every = {cells for cells in truth if truth[cells].status == status}
        assert {board.cells for board in positions(game, status=status)} == every
        assert {board.cells for board in sample_boards(30, game, status=status, seed=0)} <= every
    if game.first == "X":
        assert compare(lambda moves: outcome(moves, game), game, kind="winner", sample=50)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "plain"), [(QUBIC, Game(16, 4, 4)), (STANDARD_GOMOKU, GOMOKU)], ids=str
)
def test_edge_cases_tell_a_variant_from_the_plain_game(game, plain):
    assert any(is_valid(case.board, plain) != case.valid for case in edge_cases(game))
    assert cross_check(game, RULES, sample=100)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"lines": [[]]}, "is empty"),
        ({"lines": [[(0, 3)]]}, "off the 3x3 board"),
        ({"lines": [[(-1, 0)]]}, "off the 3x3 board"),
        ({"lines": [(0, 1)]}, "a .row, col. cell"),
        ({"lines": [[(0, 1.0)]]}, "a .row, col. cell"),
        ({"lines": "abc"}, "a list of lists"),
        ({"lines": iter(lambda: [(0, 0)], None)}, "limited"),
        ({"rows": 101, "cols": 100, "wrap": True}, "limited"),
        ({"layers": 2}, "3 rows cannot be cut into 2"),
        ({"exact": True, "gravity": True}, "exact with gravity"),
        ({"exact": True, "wrap": True}, "exact with wrap"),
        ({"layers": 3, "gravity": True}, "layers with gravity"),
        ({"misere": "yes"}, "True or False"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "",
)
def test_a_bad_variant_is_refused_by_name(options, says):
    with pytest.raises(ValueError, match=says):
        Game(**options)


def test_a_game_is_a_value_whatever_its_fields():
    game = Game(lines=SQUARES, misere=True)
    assert game == Game(lines=[set(line) for line in SQUARES[::-1] * 2], misere=True)
    assert {game} == {pickle.loads(pickle.dumps(game)), eval(repr(game))}
    assert game.started_by("O") == replace(game, first="O")
    assert b"_key" not in pickle.dumps(game)
    with pytest.raises(ValueError, match="symmetry is not supported"):
        census(game, symmetry=True)


def test_the_options_choose_the_game(run, saved):
    lines = saved(json.dumps(SQUARES))
    for options in (["--lines", lines], ["--wrap"], ["--misere", "--exact", "-k", 2]):
        pointer = run("check", "XX./XX./O..", *options).out.splitlines()[-1].partition("inarow ")[2]
        assert set(map(str, options)) <= set(pointer.split())
    assert "X won" in run("check", "XX./XXO/OO.", "--lines", lines).out
    assert "X won" in run("check", "X./O./../.X", "--layers", 2, "-k", 2).out
    assert run("moves", OVERLINE, "--notation", "letters", "--game", "standard-gomoku").code == 0
    for text in ("[[0, 0]]", "{}", "null", "[["):
        assert run("census", "--lines", saved(text)).code == 2


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ("size=4,connect=3,wrap=true", Game(4, 4, 3, wrap=True)),
        ("size=4,connect=4,dims=3", QUBIC),
        ("size=3,connect=3,dims=3,wrap=true", Game(9, 3, 3, layers=3, wrap=True)),
        ("size=5,connect=4,anti=true", Game(5, 5, 4, misere=True)),
    ],
    ids=str,
)
def test_games_end_where_openspiel_ends_them(options, game):
    engine, random = pytest.importorskip("pyspiel").load_game(f"gomoku({options})"), Random(0)
    for _ in range(100):
        state, board = engine.new_initial_state(), Board(game.rows, game.cols, "." * game.area)
        while not state.is_terminal():
            assert check(board, game).status == "pending"
            action = random.choice(state.legal_actions())
            board = board.with_mark(divmod(action, game.cols), "XO"[state.current_player()])
            state.apply_action(action)
        assert check(board, game).status == {1: "x_won", -1: "o_won", 0: "draw"}[state.returns()[0]]
