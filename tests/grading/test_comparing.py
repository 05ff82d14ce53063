import json
import subprocess
import sys
from unittest import mock

import numpy as np
import pytest

import forward
from inarow import CONNECT_FOUR, GOMOKU, TIC_TAC_TOE, Game, check, is_valid, outcome
from inarow.rules import without
from inarow.testing import compare, compare_source, edge_cases
from solutions import SLIPS, solution, wrong_on_3x3


def is_caught(function, game):
    rows = ([row.replace(".", " ") for row in case.board] for case in edge_cases(game))
    return list(map(function, rows)) != [case.valid for case in edge_cases(game)]


def test_the_edge_cases_are_few_right_and_explained():
    cases = edge_cases()
    assert len({case.board for case in cases}) == len(cases) <= 100
    assert all(case.valid == (case.board.cells in forward.reachable(Game())) for case in cases)
    assert all(case.why.startswith("It catches code that") for case in cases)
    assert not is_caught(solution(Game()), Game())


def test_the_edge_cases_catch_every_wrong_solution_on_3x3():
    assert all(is_caught(wrong, Game()) for wrong in wrong_on_3x3(Game()))


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game(4, 4, 4), Game(5, 6, 4), GOMOKU], ids=str)
def test_the_edge_cases_catch_wrong_solutions_on_larger_boards(game):
    cols, k, area = game.cols, game.k, game.area
    slips = [*SLIPS, "any number of lines", "one line only for O"]
    wrong = {slip: solution(game, slip) for slip in slips}
    wrong["bottom row"] = solution(game, skip=lambda line: line[0] >= area - cols)
    wrong["right column"] = solution(
        game, skip=lambda line: all(i % cols == cols - 1 for i in line)
    )
    wrong["anti-diagonals"] = solution(game, skip=lambda line: line[1] - line[0] == cols - 1)
    wrong["wraps"] = solution(game, extra=[list(range(i, i + k)) for i in range(area - k)])
    assert not is_caught(solution(game), game)
    assert [name for name in wrong if not is_caught(wrong[name], game)] == []


@pytest.mark.slow
def test_the_edge_cases_catch_wrong_gravity():
    def settled(rows):
        return is_valid(rows, Game(6, 7, 4)) and "no_floating" not in str(check(rows, CONNECT_FOUR))

    for wrong in (
        lambda rows: is_valid(rows, Game(6, 7, 4)),
        settled,
        lambda rows: settled(rows) and ("X" in rows[-1] or not rows[-1].strip()),
        lambda rows: is_valid(rows, CONNECT_FOUR) and not rows[0].strip(),
    ):
        assert is_caught(wrong, CONNECT_FOUR)
    assert not is_caught(lambda rows: is_valid(rows, CONNECT_FOUR), CONNECT_FOUR)


def test_a_right_function_agrees_on_every_board():
    found = compare(solution(Game()))
    assert (bool(found), found.checked, found.disagreements) == (True, 19_683, [])


def test_a_wrong_function_is_shown_its_smallest_board_and_the_pattern():
    def lax(rows):
        return is_valid(rows, rules=without("winner_implies_count"))

    found = compare(lax)
    board, expected, got, given = found.disagreements[0]
    assert (bool(found), board.ply, expected, got) == (False, 6, False, True)
    for shown in (repr(found), str(found)):
        assert "accepts all 412 boards that break only winner_implies_count" in shown
        assert f"lax({given}) gave True, expected False" in shown
    assert len(repr(found)) < 240
    assert "<img" in found._repr_html_()


def test_an_overlooked_line_is_named():
    found = compare(solution(Game(), skip=[2, 4, 6].__eq__))
    assert found.patterns()[0].endswith("each with a line from (0, 2) to (2, 0)")


@pytest.mark.parametrize(
    "fault", [lambda rows: rows[3], lambda rows: sys.exit(), lambda rows: "<b>"]
)
def test_an_exception_or_a_strange_answer_is_a_finding(fault):
    found = compare(fault, Game(2, 2, 2))
    assert (len(found.disagreements), found.disagreements[0].board.ply) == (81, 0)
    assert "<b>" not in found._repr_html_()


@pytest.mark.parametrize(
    ("spelling", "example"),
    [
        ("rows", ["X ", "O "]),
        ("flat", "X.O."),
        ("nested", [["X", " "], ["O", " "]]),
        ("array", [[1, 0], [-1, 0]]),
    ],
)
def test_each_spelling(spelling, example):
    game, seen = Game(2, 2, 2), []

    def function(board):
        seen.append(np.array(board).tolist())
        return np.bool_(is_valid(board, game, symbols=(1, -1, 0) if spelling == "array" else None))

    assert compare(function, game, spelling=spelling)
    assert example in seen


@pytest.mark.slow
def test_a_status_function_and_a_winner_function():
    game = Game(2, 3, 2)
    assert compare(lambda rows: check(rows, game).status, game, kind="status")
    assert not compare(lambda rows: "pending", game, kind="status")
    assert compare(outcome, kind="winner").checked == 5_477
    assert compare(
        lambda moves: outcome(moves, CONNECT_FOUR), CONNECT_FOUR, kind="winner", sample=50
    )
    found = compare(lambda moves: "Draw" if len(moves) == 9 else outcome(moves), kind="winner")
    assert {(each.expected, each.got) for each in found.disagreements} == {("A", "Draw")}


def test_a_large_game_gets_the_edge_cases_and_a_sample():
    found = compare(solution(Game(5, 5, 4), "any number of lines"), Game(5, 5, 4), sample=100)
    assert len(edge_cases(Game(5, 5, 4))) < found.checked < 300
    assert "single_winning_move" in found.patterns()[0]


def test_cases_are_written_with_their_answers(run, tmp_path):
    expected = [(case.board, case.valid) for case in edge_cases(TIC_TAC_TOE)]
    lines = [line.split("\t") for line in run("cases").out.splitlines()]
    assert [(check(rows).board, json.loads(valid)) for rows, valid in lines] == expected
    objects = map(json.loads, run("cases", "--json").out.splitlines())
    assert [(check(each["board"]).board, each["valid"]) for each in objects] == expected
    for name, count in (("ccchk", 1), ("codeforces", 5)):
        stem = tmp_path / name
        assert (
            run("cases", "--random", 5, "--seed", 1, "--format", name, "--output", stem).code == 0
        )
        inputs = sorted(tmp_path.glob(f"{name}*.in"))
        assert len(inputs) == count
        for path in inputs:
            assert run("judge", "--format", name, path).out == path.with_suffix(".out").read_text()


@pytest.mark.parametrize(("source", "code"), [("hand_written", 0), ("lambda rows: True", 1)])
def test_the_pytest_file_runs_without_inarow(run, tmp_path, pytestconfig, source, code):
    bare = (pytestconfig.rootpath / "tests/benchmarks/bare_judge.py").read_text()
    (tmp_path / "solution.py").write_text(f"{bare}\nis_valid = {source}")
    (tmp_path / "test_it.py").write_text(text := run("cases", "--format", "pytest").out)
    done = subprocess.run([sys.executable, "-m", "pytest", "-x"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, "inarow" in text) == (code, False)


def test_each_pasted_solution_is_judged_alone():
    right = """
from inarow import is_valid
class Solution:
    def validTicTacToe(self, board: List[str]) -> bool:
        return is_valid(board)
"""
    assert compare_source(right)
    for old, new, said in [
        ("class Solution", "class solution", "class Solution"),
        ("validTicTacToe", "valid", "validTicTacToe"),
        ("Solution:", "Solution", "SyntaxError"),
        ("from inarow import is_valid", "", "NameError"),
    ]:
        comparison = compare_source(right.replace(old, new))
        assert not comparison
        assert said in str(comparison)


def test_an_answer_that_equals_everything_is_wrong():
    assert not compare(lambda board: mock.ANY, Game(1, 2, 2))
