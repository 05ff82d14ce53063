import csv
import json
import subprocess
import sys
from pathlib import Path

import cvc5
import pytest

import forward
from inarow import Game

HEAD = "from inarow import RULES, Rule\nfrom inarow.expr import *\n"
CENTRE = HEAD + "print(1)\nRULES = [*RULES, Rule('centre', 'No centre.', ~some(FIRST & at(1, 1)))]"


def models(script):
    """How many models cvc5 finds, and the names of the assertions."""
    solver = cvc5.Solver(terms := cvc5.TermManager())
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
        (HEAD + "RULES = [Rule('a', 'b', count(FIRST) == 1 or 2)]", "line 3: TypeError"),
        (HEAD + "raise SystemExit(0)", "line 3: SystemExit"),
        ("x = 1", "defines no RULES"),
        ("from inarow import *\nRULE = []", "defines no RULES"),
        ("from inarow.rules import *", "defines no RULES"),
        (HEAD + "rules = [*RULES]", "defines no RULES"),
        (HEAD + "RULES = [some(FIRST)]", "list of Rule objects"),
    ],
)
def test_a_mistake_in_the_file_is_one_line(run, saved, text, says):
    code, out, err = run("check", "X........", "--rules", saved(text))
    assert (code, out, err.count("\n"), says in err) == (2, "", 1, True)


@pytest.mark.parametrize(
    "text",
    [
        "import inarow\nRULES = list(inarow.RULES)",
        "import inarow\nRULES = inarow.RULES",
        HEAD + "RULES += ()",
    ],
)
def test_a_file_may_mean_the_standard_rules(run, saved, text):
    assert run("check", "X........", "--rules", saved(text)).code == 0


def test_nothing_that_a_file_prints_spoils_json(saved):
    noisy = "import os, sys\nos.write(1, b'1')\nprint(2, file=sys.__stdout__)\n" + CENTRE
    command = [sys.executable, "-m", "inarow", "check", "X........", "--json", "--rules"]
    done = subprocess.run([*command, saved(noisy)], capture_output=True)
    assert json.loads(done.stdout)["valid"]


@pytest.mark.parametrize("command", ["check X........", "rules", "cross-check", "census", "find"])
def test_a_second_file_is_refused(run, saved, command):
    code, out, err = run(*command.split(), "--rules", saved(CENTRE), "--rules", saved(CENTRE))
    assert (code, out, "twice" in err) == (2, "", True)


@pytest.mark.parametrize(
    "command", ["check X... X...", "repair X...", "prove", "cross-check", "census", "find"]
)
def test_a_cell_off_the_board_is_noted_once(run, saved, command):
    text = HEAD + "RULES = [*RULES, Rule('far', '', ~some(FIRST & at(2, 2)))]"
    code, _, err = run(*command.split(), "--size", "2x2", "--rules", saved(text))
    assert (code, err.count("at(2, 2) is off the 2x2 board")) == (0, 1)


def test_a_witness_comes_with_a_word_on_what_own_rules_judge(run, saved):
    assert "last board only" in run("check", "XO.......", "--rules", saved(CENTRE)).out
    assert "last board only" not in run("check", "XO.......").out


ANSWERS = {
    "both": HEAD + "RULES = [Rule('few', '', count(FIRST) < 2)]",
    "exits": "import os\nos._exit(0)",
    "meddles": "import inarow.rules as own\nprint(own.RULES)\nRULES = own.RULES\nown.RULES = ()",
    "right": HEAD + "RULES = list(RULES)",
    "strict": CENTRE,
    "typo": "RULES = [",
    "weak": HEAD + "RULES = RULES[1:]",
}


def test_each_file_of_a_folder_gets_its_own_verdict(run, tmp_path):
    for name, text in ANSWERS.items():
        (tmp_path / f"{name}.py").write_text(text)
    code, out, _ = run("prove", "--size", "2x2", "--json", "--rules", tmp_path)
    lines = map(json.loads, out.splitlines())
    verdicts = {Path(line["file"]).stem: line.get("verdict") for line in lines}
    assert code == 2
    assert verdicts == {
        "both": "both", "exits": None, "meddles": "exactly right", "right": "exactly right",
        "strict": "too strict", "typo": None, "weak": "too weak",
    }  # fmt: skip
    two = ["--rules", tmp_path / "weak.py", "--rules", tmp_path / "right.py"]
    code, out, _ = run("prove", "--size", "2x2", *two)
    assert (code, "weak.py: too weak" in out, "right.py: exactly right" in out) == (1, True, True)


@pytest.mark.slow
def test_a_file_that_loops_costs_only_itself(run, tmp_path, monkeypatch):
    monkeypatch.setattr("inarow.grading.subprocesses.TIME_LIMIT", 3)
    (tmp_path / "loops.py").write_text("while True: pass")
    (tmp_path / "right.py").write_text(ANSWERS["right"])
    code, out, err = run("prove", "--size", "1x2", "--rules", tmp_path)
    assert (code, "right.py: exactly right" in out, "timeout" in err) == (2, True, True)


def test_cross_check_says_which_way_the_rules_err(run, saved):
    reachable = forward.reachable(Game(2, 2, 3))
    keeps = [cells for cells in forward.fillings(Game(2, 2, 3)) if cells.count("X") < 2]
    accepted = len(set(keeps) - set(reachable))
    refused = len(set(reachable) - set(keeps))
    command = "cross-check", "--size", "2x2", "--rules", saved(ANSWERS["both"])
    found = json.loads(run(*command, "--json").out)
    assert (found["wrongly_accepted"], found["wrongly_refused"]) == (accepted, refused)
    assert f"{accepted} wrongly accepted and {refused} wrongly refused" in run(*command).out


def test_a_class_gets_a_sheet_with_a_row_for_each_file(run, tmp_path):
    files = {"a.py": CENTRE, "b.py": HEAD + "RULES = list(RULES)", "c.py": "1 / 0"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    code, out, _ = run("prove", "--rules", tmp_path, "--csv")
    centre, standard, broken = csv.DictReader(out.splitlines())
    assert (code, centre["wrongly_refused"], standard["error"]) == (2, ".../.X./...", "")
    assert standard["verdict"] != centre["verdict"]
    assert (broken["verdict"], "ZeroDivisionError" in broken["error"]) == ("error", True)


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "def mine():\n    RULES = []",
        "if __name__ == '__main__':\n    RULES = []",
    ],
)
def test_homework_that_only_imports_the_rules_is_an_error(run, saved, rest):
    code, out, err = run("prove", "--rules", saved(f"from inarow import RULES, Rule\n{rest}"))
    assert (code, out, "RULES = list(inarow.RULES)" in err) == (2, "", True)


def test_the_sheet_says_whose_rules_are_inarows(run, tmp_path):
    sources = {
        "all": "RULES = list(rules.RULES)",
        "joined": "RULES = [Rule('a', '', rules.count_relation.formula & some(BOARD))]",
        "own": "RULES = [Rule('a', '', ~(some(lines(FIRST)) & some(lines(SECOND))))]",
    }
    for name, source in sources.items():
        head = "from inarow import Rule, rules\nfrom inarow.expr import *\n"
        (tmp_path / f"{name}.py").write_text(head + source)
    rows = csv.DictReader(run("prove", "--rules", tmp_path, "--csv").out.splitlines())
    assert [len(row["borrowed"].split()) for row in rows] == [5, 1, 0]
    assert "it uses inarow's own count_relation\n" in run("prove", "--rules", tmp_path).out
