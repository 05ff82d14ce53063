"""`find`, by both of its methods, against forward play of every game."""

import json
import os
import re
import signal
import subprocess
import sys
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    QUBIC,
    RULES,
    Board,
    Game,
    IllegalMoveError,
    Rule,
    WorkLimitError,
    evaluate,
    find,
    replay,
)
from inarow.expr import FIRST, SECOND, at, cells, count, lines, some
from inarow.finding import by_listing
from inarow.rules import without
from inarow.testing import positions, sample_boards
from strategies import formulas, variants

each_method = pytest.mark.parametrize("method", ["listing", "solver"])


def found_by(method, *args, **goal):
    shortest_game = import_module(f"inarow.finding.by_{method}").shortest_game
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("inarow.finding.find._method_for", lambda game: shortest_game)
        return find(*args, **goal)


def boards_after(opening, game):
    """Every board that a game with this opening passes through, from the opening's last on."""
    players = game.first + "XO".replace(game.first, "")
    marks = ["."] * game.area
    for ply, (row, col) in enumerate(opening):
        marks[row * game.cols + col] = players[ply % 2]
    layer = {"".join(marks)}
    for ply in range(len(opening), game.area + 1):
        yield from layer
        layer = {
            board[:index] + players[ply % 2] + board[index + 1 :]
            for board in layer
            if forward.status(board, game) == "pending"
            for index in forward.legal_moves(board, game)
        }


def meets(marks, game, goal):
    board = Board(game.rows, game.cols, marks)
    pattern = goal.get("pattern", "?" * game.area)
    return (
        goal.get("ply", board.ply) == board.ply
        and goal.get("status") in (None, forward.status(marks, game))
        and all(wanted in ("?", mark) for wanted, mark in zip(pattern, marks, strict=True))
        and ("where" not in goal or evaluate(goal["where"], board, game))
    )


@st.composite
def games_and_goals(draw):
    game = draw(variants(4).filter(lambda game: game.area <= 9))
    game = game.started_by(draw(st.sampled_from(["X", "O", "either"])))
    random = draw(st.randoms(use_true_random=False))
    marks, moves = forward.random_game(game, random)
    conditions = {
        "where": formulas,
        "status": st.sampled_from(["x_won", "o_won", "draw", "pending"]),
        "ply": st.integers(0, game.area),
        "pattern": st.just("".join(random.choice(mark + "??") for mark in marks)),
        "opening": st.just(moves[: random.randint(1, 4)]),
    }
    names = draw(st.sets(st.sampled_from(sorted(conditions)), min_size=1, max_size=3))
    return game, {name: draw(conditions[name]) for name in sorted(names)}


@each_method
@pytest.mark.filterwarnings("ignore:in the goal")
@settings(max_examples=150)
@given(games_and_goals())
def test_the_game_is_as_short_as_forward_play_can_make_it(method, game_and_goal):
    game, goal = game_and_goal
    opening = goal.get("opening", [])
    starters = game.starters[:1] if opening else game.starters
    lengths = [
        game.area - marks.count(".")
        for started in map(game.started_by, starters)
        for marks in boards_after(opening, started)
        if meets(marks, started, goal)
    ]
    report = found_by(method, game, **goal)
    if not lengths:
        assert report is None
        return
    assert len(report.witness) == min(lengths)
    assert report.witness[: len(opening)] == opening
    assert replay(report.witness, report.game).board == report.board
    assert meets(report.board.cells, report.game, goal)


@each_method
def test_a_board_that_keeps_the_rules_but_has_no_order_is_never_found(method):
    assert found_by(method, Game(3, 4, 2, exact=True), pattern="X..O/.XXX/XOOO") is None
    game = Game(gravity=True)
    boards = [Board(game.rows, game.cols, marks) for marks in forward.fillings(game)]
    unreachable = [board for board in boards if board.cells not in forward.reachable(game)]
    tricks = [b for b in unreachable if all(evaluate(rule, b, game) for rule in RULES)]
    assert tricks
    for board in tricks[::10]:
        assert found_by(method, game, pattern=board) is None


@each_method
def test_rules_judge_the_last_board_and_the_game_is_legal_whatever_they_allow(method):
    no_centre = Rule("no_centre", "The first player avoids the centre.", ~some(FIRST & at(1, 1)))
    assert (
        found_by(method, rules=[*RULES, no_centre], pattern="X??/???/??X", ply=5, status="x_won")
        is None
    )
    assert found_by(method, rules=without("count_relation"), pattern="XX./.../...") is None
    assert found_by(method, rules=[], where=~no_centre.formula).witness == [(1, 1)]


@pytest.mark.parametrize(
    ("game", "goal", "moves"),
    [
        (Game(7, 7, 3), {"status": "draw"}, 49),
        (QUBIC, {"status": "draw"}, 64),
        (Game(9, 3, 3, layers=3), {"status": "draw"}, None),
        (CONNECT_FOUR, {"where": some(lines(FIRST & cells((0, c) for c in range(7))))}, 25),
        (CONNECT_FOUR, {"status": "o_won", "ply": 42}, 42),
        (CONNECT_FOUR, {"status": "o_won", "opening": "1234"}, 10),
        (QUBIC, {"where": count(lines(FIRST)) >= 3}, 19),
        (GOMOKU, {"status": "o_won"}, 10),
        (GOMOKU, {"status": "draw"}, 225),
        pytest.param(GOMOKU, {"where": count(lines(SECOND)) >= 2}, 12, marks=pytest.mark.slow),
    ],
    ids=range(10),
)
def test_goals_on_large_boards(game, goal, moves):
    report = find(game, **goal)
    if moves is None:
        assert report is None
    else:
        assert replay(report.witness, game).board.ply == moves


def test_a_board_that_is_not_proved_to_be_the_shortest_is_no_answer(monkeypatch):
    solver = import_module("ortools.sat.python.cp_model").CpSolver
    solve = solver.solve

    def stop_at_the_first_board(self, model):
        self.parameters.stop_after_first_solution = True
        return solve(self, model)

    monkeypatch.setattr(solver, "solve", stop_at_the_first_board)
    with pytest.raises(WorkLimitError, match=r"ply=\d+"):
        find(Game(6, 6, 4), where=count(lines(FIRST)) >= 3)


def test_an_interrupt_as_the_solver_loads_is_no_missing_extra(monkeypatch):
    class Interrupted:
        def find_spec(self, name, *where):
            if name == "inarow.finding.by_solver":
                raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.delitem(sys.modules, "inarow.finding.by_solver", raising=False)
    monkeypatch.delattr("inarow.finding.by_solver", raising=False)
    monkeypatch.setattr(sys, "meta_path", [Interrupted(), *sys.meta_path])
    with pytest.raises(KeyboardInterrupt):
        find(Game(4, 4), status="o_won")


def test_the_answer_is_the_same_in_another_process():
    here = find(Game(5, 5, 4), status="o_won").witness
    code = "from inarow import *; print(find(Game(5, 5, 4), status='o_won').witness)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == f"{here}\n"


@pytest.mark.parametrize("game", [Game(3, 4, 3, gravity=True), GOMOKU], ids=str)
def test_a_limit_is_an_error_and_never_none(game):
    with pytest.raises(WorkLimitError, match="work_limit="):
        find(game, status="draw", work_limit=1)


def test_a_game_that_cannot_be_confirmed_is_an_error(monkeypatch):
    monkeypatch.setattr(by_listing, "shortest_game", lambda goal: [0, 1, 2])
    with pytest.raises(RuntimeError, match="do not confirm"):
        find(status="x_won")


@pytest.mark.parametrize(
    ("goal", "error", "says"),
    [
        ({"status": "drawn"}, ValueError, "not a status"),
        ({"status": "unreachable"}, ValueError, "no legal game"),
        ({"ply": -1}, ValueError, "number of moves"),
        ({"where": lines(FIRST)}, TypeError, "some"),
        ({"pattern": "X??"}, ValueError, "3 cells found"),
        ({"opening": [(0, 0), (0, 0)]}, IllegalMoveError, "move 2"),
        ({"game": Game(31, 30)}, ValueError, "900 cells"),
    ],
    ids=range(7),
)
def test_a_mistaken_goal_is_named(goal, error, says):
    with pytest.raises(error, match=says):
        find(**goal)


def test_without_the_extra_small_games_work_and_large_ones_say_what_to_install():
    code = (
        "import sys; sys.modules['ortools'] = None; from inarow import *\n"
        "print(find(Game(3, 4), status='o_won').board.ply); find(Game(4, 4), status='o_won')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "6\n"
    assert re.search(r"pip install.* ortools", done.stderr)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it needs POSIX signals")
def test_ctrl_c_stops_the_solver():
    code = (
        "import os, threading; from inarow import *; from inarow.expr import *\n"
        "from ortools.sat.python.cp_model import CpSolver\n"
        "solve = CpSolver.solve\n"
        "def interrupted(*args):\n"
        "    threading.Timer(0.3, os.kill, [os.getpid(), 2]).start()\n"
        "    return solve(*args)\n"
        "CpSolver.solve = interrupted\n"
        "find(GOMOKU, where=count(lines(FIRST)) >= 9, work_limit=10**12)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        timeout=100,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert done.stderr.endswith(b"KeyboardInterrupt\n")


def test_the_slow_ways_point_to_find():
    with pytest.raises(WorkLimitError, match="find"):
        next(positions(Game(7, 7, 3), status="draw", work_limit=2000))
    with pytest.raises(ValueError, match="find"):
        sample_boards(1, ply=4, status="x_won")


def test_the_command(run, tmp_path):
    goal = "find", "--status", "o_won", "--opening", "5", "--notation", "cells1"
    code, out, _ = run(*goal, "--svg", tmp_path / "game.svg")
    moves = out.splitlines()[0]
    assert (code, moves[0], run("moves", "--notation", "cells1", moves).out) == (0, "5", "B\n")
    assert "O6" in out
    assert (tmp_path / "game.svg").read_text().count('class="ply"') == 6
    assert json.loads(run(*goal, "--json").out)["moves"] == moves
    assert run("find", "--wrap", "--status", "draw") == (1, "there is no such game\n", "")
    found = run("find", "--json", "-k", 2, "--pattern", "??/?X", "--where", "has_line(FIRST)")
    assert json.loads(found.out)["status"] == "x_won"


def test_cases_come_with_their_status_and_a_witness(run):
    for case in map(json.loads, run("cases", "--json").out.splitlines()):
        reached = forward.reachable(Game()).get(case["board"].replace("/", ""))
        assert case["status"] == (reached.status if reached else "unreachable")
        assert (case["witness"] is None) != case["valid"]
        assert not case["valid"] or str(replay(case["witness"]).board) == case["board"]
