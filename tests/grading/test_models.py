"""A student's model is marked as a judge in plain Python marks it."""

import json
import re
from pathlib import Path

import pytest

import forward
from inarow import CONNECT_FOUR, Board, Game, ordering_model
from inarow.testing import compare
from student_models import MODELS, RIGHT, adding, changed, for_game, function_in, with_gravity

SMALL = Game(2, 3, 2)


def is_a_game(plies, cells, game):
    if sorted(plies.values()) != list(range(1, len(plies) + 1)):
        return False
    played = "." * game.area
    for number, (row, col) in enumerate(sorted(plies, key=plies.get)):
        index = row * game.cols + col
        is_over = forward.status(played, game) != "pending"
        if is_over or index not in forward.legal_moves(played, game):
            return False
        played = played[:index] + "XO"[number % 2] + played[index + 1 :]
    return played == cells


def wrong_boards(model, game):
    found = set()
    for cells in list(forward.fillings(game))[1:]:
        problem = model(Board(game.rows, game.cols, cells))
        solutions = [] if problem is None else problem.getSolutions()
        is_missing = not solutions and cells in forward.reachable(game)
        if is_missing or not all(is_a_game(each, cells, game) for each in solutions):
            found.add(cells)
    return found


@pytest.mark.parametrize("game", [SMALL, Game(3, 2, 3, gravity=True), Game(2, 3, 2, exact=True)])
@pytest.mark.parametrize("name", MODELS)
def test_the_disagreements_are_those_of_a_plain_judge(name, game):
    model = function_in(for_game(game, MODELS[name]))
    found = compare(model, game, kind="model")
    assert {each.board.cells for each in found.disagreements} == wrong_boards(model, game)
    assert found.checked == 3**6 - 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "wrong", "says"),
    [
        ("right", 0, "keeps all 549,945 legal orders"),
        ("reading_order", 0, "of the 549,945 legal orders"),
        ("winner_moved_last", 674, "play after a win, on 674 boards"),
        ("no_lines", 1242, "play after a win, on 1,242 boards"),
    ],
)
def test_the_counts_on_tic_tac_toe(name, wrong, says):
    found = compare(function_in(MODELS[name]), kind="model")
    assert (bool(found), found.checked, len(found.disagreements)) == (not wrong, 19_682, wrong)
    assert says in str(found)


@pytest.mark.parametrize("first", ["X", "O", "either"])
def test_our_own_model_keeps_every_order(first):
    game = Game(2, 3, 2, first=first)
    orders = sum(each.orders for each in forward.reachable(game).values()) - 1
    found = compare(lambda board: ordering_model(board, game), game, kind="model")
    assert str(found).endswith(f"keeps all {orders} legal orders")


def test_a_value_that_is_listed_twice_is_one_order():
    twice = changed("range(1, last + 1, 2)", "[*range(1, last + 1, 2)] * 2")
    assert "keeps all" in str(compare(function_in(for_game(SMALL, twice)), SMALL, kind="model"))


@pytest.mark.parametrize(
    ("source", "kind", "says"),
    [
        (MODELS["no_lines"], "play after a win", "the game is over"),
        (MODELS["any_turn"], "a move out of turn", "X is to move"),
        (MODELS["may_share"], "two marks on one ply", "both played at ply"),
        (MODELS["centre_opens"], "no solution for a reachable", "constraint opens on (1, 1)"),
        (changed("range(1, last + 1, 2)", "[1]"), "no solution for a", "the domain of"),
        (adding("problem.addConstraint(MaxSumConstraint(0))"), "no solution", "MaxSumConstraint"),
        (MODELS["no_return"], "no solution for a reachable board", "gave None"),
        (MODELS["from_0"], "plies counted from 0", "the first ply is 1"),
        (changed("range(1, last + 1, 2)", "'ace'"), "values that are not plies", "from 1 to 1"),
        (changed("range(1, last + 1, 2)", "[1, 3]"), "values that are not plies", "from 1 to 1"),
        (adding("problem.addVariable('a', [1])"), "variables that are not", "variable 'a'"),
        (changed("addVariables(os,", "addVariables([],"), "variables that", "has no variable"),
        (changed("return problem", "return [{}]"), "a result that is no Problem", "gave [{}]"),
        (adding("1 / 0"), "an exception in the function", "by zero') at line 20"),
        (adding("problem.addConstraint(lambda *p: 1 / 0)"), "an exception in a con", "at line 20"),
        (changed("Problem()", "Problem(MinConflictsSolver())"), "a solver that", "local search"),
    ],
)
def test_each_slip_is_named_in_a_students_terms(source, kind, says):
    found = compare(function_in(for_game(SMALL, source)), SMALL, kind="model")
    assert not found
    assert found.disagreements[0].got.kind.startswith(kind)
    for shown in (str(found), repr(found)):
        assert says in shown
    assert kind in found._repr_html_()


@pytest.mark.parametrize("name", ["no_lines", "any_turn", "may_share", "centre_opens"])
def test_the_smallest_case_fails_again_when_it_is_pasted(name):
    model = function_in(for_game(SMALL, MODELS[name]))
    told = str(compare(model, SMALL, kind="model"))
    call, verb, plies = re.search(r"smallest: (.*?) (includes|gave).*?(\{.*?\})", told).groups()
    solutions = eval(call, {"model": model, "Board": Board})
    cells = re.search("'(.*)'", call)[1]
    assert (eval(plies) in solutions) == (verb == "includes")
    assert is_a_game(eval(plies), cells, SMALL) == (verb == "gave")
    assert re.search(r"\[[XO]\d\]", told)


def test_a_larger_game_says_where_it_stopped():
    floats = for_game(CONNECT_FOUR)
    right = compare(function_in(with_gravity(floats)), CONNECT_FOUR, kind="model", sample=100)
    assert right
    assert re.search(r"up to 12 marks; on \d+ of them, only the first 500 solutions", str(right))
    wrong = compare(function_in(floats), CONNECT_FOUR, kind="model", sample=100)
    assert wrong.patterns()[0].startswith("a floating mark, on ")


def sheet(run, folder, sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)
    code, out, _ = run("grade", folder, "--json")
    return code, {Path(row["file"]).stem: row for row in map(json.loads, out.splitlines())}


def test_every_student_gets_a_row_that_says_why(run, tmp_path):
    sources = {
        "none": "def model(board): return None",
        "shares": MODELS["may_share"],
        "misspelt": changed("def model", "def modle"),
        "empty": "",
    }
    code, rows = sheet(run, tmp_path, sources)
    assert (code, rows["none"]["problem"]) == (1, "model")
    assert [name for name in sources if rows[name]["score"] == 0] == ["none", "misspelt", "empty"]
    assert 0 < rows["shares"]["score"] < 1
    for name, says in [("misspelt", "modle"), ("empty", "empty"), ("shares", "on one ply")]:
        assert says in rows[name]["disagreements"][0]["got"]


@pytest.mark.slow
def test_a_class_is_marked_on_every_board(run, tmp_path):
    _, rows = sheet(run, tmp_path, MODELS)
    scores = {name: row["score"] for name, row in rows.items()}
    assert {name for name in scores if scores[name] == 1} == {"right", "reading_order"}
    assert {name for name in scores if scores[name] == 0} == {"no_return"}
    assert sum(rows["winner_moved_last"]["wrong"].values()) == 674
    assert "keeps all 549,945" in rows["right"]["note"]
    assert {row["answered"] for row in rows.values()} == {19_682}


def test_a_sample_of_a_small_game_can_be_tried():
    assert compare(function_in(RIGHT), kind="model", sample=100)
