import json

import cvc5
import pytest

import forward
from inarow import Game

HEAD = "from inarow import RULES, Rule\nfrom inarow.expr import *\n"
CENTRE = HEAD + "print(1)\nRULES = [*RULES, Rule('centre', 'No centre.', ~some(FIRST & at(1, 1)))]"


def models(script):
    """How many models cvc5 finds, and the names of the assertions."""
    solver = cvc5.Solver(terms := cvc5.TermManager())
    solver.setOption("produce-models", "true")
    parser = cvc5.InputParser(solver, symbols := cvc5.SymbolManager(terms))
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "rules")
    while not (command := parser.nextCommand()).isNull():
        assert "error" not in command.invoke(solver, symbols)
    count, cells = 0, symbols.getDeclaredTerms()
    while solver.checkSat().isSat():
        count += 1
        differs = [terms.mkTerm(cvc5.Kind.XOR, cell, solver.getValue(cell)) for cell in cells]
        solver.assertFormula(terms.mkTerm(cvc5.Kind.OR, *differs))
    return count, set(symbols.getNamedTerms().values())


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ("--size 2x3 -k 2", Game(2, 3, 2)),
        ("--size 1x7 -k 2", Game(1, 7, 2)),
        ("--size 2x3 -k 3 --wrap", Game(2, 3, 3, wrap=True)),
        ("--size 1x1 -k 2", Game(1, 1, 2)),
    ],
)
def test_a_second_solver_finds_a_model_for_each_board(run, options, game):
    count, names = models(run("rules", "--smtlib", *options.split()).out)
    assert count == len(forward.reachable(game))
    assert {"one_mark_a_cell", "count_relation", "single_winning_move"} <= names


def test_a_rules_name_and_sentence_stay_text_in_smtlib(run, saved):
    names = list(enumerate(["and", "first_0_0", "a) (assert false", "", "twice", "twice"]))
    text = f"{HEAD}RULES = [Rule(n, '\\n(assert false)', count(FIRST) > ~i) for i, n in {names}]"
    count, found = models(run("rules", "--smtlib", "--size", "1x2", "--rules", saved(text)).out)
    assert (count, len(found)) == (9, 7)


def test_each_command_uses_the_rules_of_a_file(run, saved, tmp_path):
    own, board = ("--rules", saved(CENTRE)), ".../.X./..."
    (boards := tmp_path / "boards.txt").write_text(board)
    for given in ([board], ["--file", boards]):
        assert (
            json.loads(run("check", "--json", *given, *own).out)["violations"][0]["rule"]
            == "centre"
        )
    assert "No centre." in run("rules", *own).out
    assert json.loads(run("repair", "--json", board, *own).out)["cost"] == 1
    assert (
        run("prove", "--size", "2x2", *own).code
        == run("cross-check", "--size", "2x2", *own).code
        == 1
    )
    assert run("prove", "--size", "2x2", "--without", "centre", *own).code == 0
    plies = map(json.loads, run("census", "--json", *own).out.splitlines())
    expected = sum(cells[4] != "X" for cells in forward.reachable(Game()))
    assert sum(sum(ply["positions"].values()) for ply in plies) == expected


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (HEAD + "RULES = [\n  oops]", "line 4: NameError"),
        (HEAD + "RULES = = 1", "line 3: SyntaxError"),
        (HEAD + "RULES = [Rule('a', 'b', count(FIRST) == 1)]", "line 3: TypeError"),
        (HEAD + "raise SystemExit(0)", "line 3: SystemExit"),
        ("x = 1", "defines no RULES"),
        (HEAD + "RULES = [some(FIRST)]", "list of Rule objects"),
    ],
)
def test_a_mistake_in_the_file_is_one_line(run, saved, text, says):
    code, out, err = run("check", "X........", "--rules", saved(text))
    assert (code, out, err.count("\n"), says in err) == (2, "", 1, True)
