"""LeetCode submissions, in the form in which people write them."""

import builtins
import csv
import json
import os
import re
import sys
from collections import Counter
from pathlib import Path
from textwrap import indent

import numpy as np
import pytest

from inarow import Game, check, outcome
from inarow.grading import marking, submissions
from inarow.grading.leetcode import loaded
from inarow.grading.problems import problem_for
from inarow.testing import compare, compare_source, edge_cases

VALID = """class Solution:
    def validTicTacToe(self, board: List[str]) -> bool:
        marks, lines = Counter("".join(board)), [*board, *map("".join, zip(*board))]
        lines += ["".join(board[i][j(i)] for i in range(3)) for j in (pos, lambda i: 2 - i)]
        lead = marks["X"] - marks["O"]
        {}
        return lead in (0, 1) and not ("XXX" in lines and lead < 1 or "OOO" in lines and lead)
"""
WINNER = """class Solution:
    def tictactoe(self, moves: List[List[int]]) -> str:
        own = moves[(len(moves) - 1) % 2 :: 2]
        seen = collections.Counter(x for r, c in own for x in enumerate((r, c, r - c, r + c)))
        if 3 in seen.values():
            return "BA"[len(moves) % 2]
        return {!r} if len(moves) == 9 else "Pending"
"""
CLASS = {
    "right.py": VALID.format("print('debug' * 99)"),
    "winner.py": WINNER.format("Draw"),
    "no_draw.py": WINNER.format("Pending"),
    "never.py": VALID.format("return False"),
    "always.py": VALID.format("return True"),
    "always_a.py": "class Solution:\n    def tictactoe(self, moves): return 'A'",
    "forgets.py": VALID.format("return lead in (0, 1) and not {'XXX', 'OOO'} <= set(lines)"),
    "one_slip.py": VALID.format("if board == ['XOX', 'OXO', 'XOX']: return 10**5000"),
    "exits.py": VALID.format("if lead == 9: exit()"),
    "dies.py": VALID.format("if board == ['XX ', '   ', '   ']: import os; os._exit(0)"),
    "typo.py": "class Solution:\n    def validTicTacToe(self, board)\n",
    "=1+1.py": "exit()",
}


def solution_class(source):
    with loaded(source) as names:
        return names["Solution"]


def marked(run, folder, sources, time_limit):
    """The exit code, the rows of the sheet, and the notes."""
    for name, source in sources.items():
        (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    code, out, err = run(
        "grade", "--format", "leetcode", "--json", "--time-limit", time_limit, folder
    )
    return code, list(map(json.loads, out.splitlines())), err


def test_each_file_gets_its_own_fair_mark(run, tmp_path):
    code, rows, _ = marked(run, tmp_path, CLASS, time_limit=30)
    sheet = {Path(row["file"]).stem: row for row in rows}
    scores = {name: row["score"] for name, row in sheet.items()}
    assert (code, len(sheet)) == (1, len(CLASS))
    assert {name for name in scores if scores[name] == 1} == {"right", "winner"}
    assert {scores[name] for name in ("never", "always", "always_a", "typo", "=1+1")} == {0}
    assert (scores["forgets"], scores["no_draw"], scores["one_slip"]) == (0.8, 0.666, 0.874)
    assert +Counter(sheet["forgets"]["wrong"]) == {"winner_implies_count": 412}
    found = {name: (row["verdict"], *row["disagreements"][:1]) for name, row in sheet.items()}
    for name, verdict, board, says in [
        ("exits", "crash", "XXX/XXX/XXX", "at line 6"),
        ("dies", "crash", "XX./.../...", "its own process"),
        ("typo", "crash", None, "SyntaxError: expected ':' at line 2"),
    ]:
        assert (found[name][0], found[name][1]["board"]) == (verdict, board)
        assert says in found[name][1]["got"]


@pytest.mark.slow
def test_only_the_boards_that_were_asked_count(run, tmp_path):
    on_the_empty_board = VALID.format("if board == ['   '] * 3: {}")
    sources = {
        "crashes.py": on_the_empty_board.replace("{}", "1 / 0"),
        "loops.py": on_the_empty_board.replace("{}", "any(iter(int, 1))"),
        "slow.py": VALID.format("import time; time.sleep(0.005)"),
        "slow_and_wrong.py": VALID.format("import time; time.sleep(0.005); return lead in (0, 1)"),
        "too_slow.py": VALID.format("import time; time.sleep(0.2)"),
    }
    _, (crashes, loops, slow, wrong, too_slow), _ = marked(run, tmp_path, sources, time_limit=8)
    assert crashes["score"] == loops["score"] > 0.8
    assert [each["board"] for each in loops["disagreements"]] == [".../.../..."]
    assert (slow["score"], slow["verdict"]) == (None, "incomplete")
    assert 100 <= slow["answered"] < 19_683
    assert 0 < wrong["score"] < 1
    assert (too_slow["score"], too_slow["verdict"], too_slow["answered"] < 100) == (
        0,
        "timeout",
        True,
    )


def test_every_kind_of_board_is_asked_early():
    problem = problem_for("validTicTacToe")
    assert {each.board for each in problem.questions[:100]} == {c.board for c in edge_cases()}
    later_kinds = {question.kind for question in problem.questions[100:]}
    assert {question.kind for question in problem.questions[100:110]} == later_kinds


def test_both_methods_are_marked_and_no_file_is_left_out_in_silence(run, tmp_path):
    sources = {
        "__both.py": CLASS["right.py"] + CLASS["no_draw.py"].partition("\n")[2],
        "helper.py": "def helper(): pass",
        ".hidden.py": "",
        "notes.txt": "",
    }
    _, rows, err = marked(run, tmp_path, sources, time_limit=30)
    assert [(row["problem"], row["score"]) for row in rows] == [(794, 1), (1275, 0.666)]
    assert all(name in err for name in ("helper.py", ".hidden.py", "notes.txt"))


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (VALID.format("xrange(3)"), "Python 2"),
        (CLASS["right.py"].replace("Solution", "Answer"), "Answer"),
        (f"name = 'caf\xe9'\n{CLASS['right.py']}".encode("latin-1"), "UTF-8"),
        (CLASS["right.py"].encode("utf-16"), "UTF-8"),
    ],
    ids=range(4),
)
def test_the_cause_of_a_usual_failure_is_named(run, tmp_path, source, says):
    code, (row,), _ = marked(run, tmp_path, {"answer.py": source}, time_limit=30)
    assert (code, says in row["disagreements"][0]["got"]) == (1, True)


def test_the_sheet_is_a_table_or_csv_in_which_a_name_stays_text(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.py").write_text(CLASS["forgets.py"])
    (row,) = csv.DictReader(
        run("grade", "--format", "leetcode", "--csv", "=1+1.py").out.splitlines()
    )
    assert (row["file"], row["winner_implies_count"], row["draw"]) == ("'=1+1.py", "412", "0")
    assert f"=1+1.py: {row['smallest_failure']}" in run("grade", "--format", "leetcode", ".").out


@pytest.mark.parametrize("name", ["right.py", "winner.py"])
def test_compare_takes_a_class_an_instance_or_a_method_and_drops_what_it_prints(name, capsys):
    solution = solution_class(CLASS[name])
    method = solution().tictactoe if name == "winner.py" else solution().validTicTacToe
    assert all(compare(each, sample=50) for each in (solution, solution(), method))
    assert capsys.readouterr() == ("", "")


def test_a_crash_gives_its_line_and_a_call_that_can_be_pasted():
    solution = solution_class(VALID.format("1 / lead"))
    call, _, rest = repr(compare(solution, sample=0))[1:].partition(" raised ")
    assert " at line 6, " in rest
    with pytest.raises(ZeroDivisionError):
        eval(call, {"Solution": solution})
    call = repr(compare(lambda board: 10**5000, spelling="array", sample=0))[1:].split(" gave ")[0]
    assert eval(call, {"f": np.shape, "np": np}) == (3, 3)


def test_ctrl_c_names_the_board():
    with pytest.raises(KeyboardInterrupt, match=r"\['XX ', '   ', '   '\]"):
        compare(solution_class(VALID.format("if lead == 2: raise KeyboardInterrupt")))


def test_one_board_is_not_plural():
    found = compare(lambda rows: False, Game(1, 1, 2))
    assert "refuses the one board that is unfinished" in found.patterns()


@pytest.mark.parametrize("options", [[], ["--random", 300, "--distinct"]])
def test_cases_for_the_winner_are_games_with_their_outcomes(run, options):
    lines = run("cases", "--format", "leetcode-1275", *options).out.splitlines()
    games = [list(map(json.loads, line.split("\t"))) for line in lines]
    assert all(moves and outcome(moves) == said for moves, said in games)
    assert {"A", "B", "Pending"} <= {said for _, said in games}
    assert len(set(lines)) == (300 if options else len(lines))


def test_a_distinct_sample_has_no_board_twice_or_is_refused(run):
    assert len(set(run("cases", "--random", 1000, "--distinct").out.splitlines())) == 1000
    assert "ask for fewer" in run("cases", "--random", 99, "--distinct", "--size", "2x2").err


def test_a_submission_run_as_a_program_gets_a_hint(run, tmp_path):
    (path := tmp_path / "bob.py").write_text(CLASS["right.py"])
    assert "--format leetcode" in run("grade", "--", sys.executable, path).err


def test_a_mark_on_only_some_boards_says_so_in_every_form_of_the_sheet(run, tmp_path):
    (tmp_path / "slow.py").write_text(VALID.format("import time; time.sleep(0.002)"))
    for form in ([], ["--csv"], ["--json"]):
        sheet = run("grade", tmp_path, "--time-limit", 2, *form).out
        assert re.search(r"only [\d,]+ of 19,683 boards.*--time-limit", sheet)


def test_a_steady_solution_may_outlast_the_limit_for_a_hang(run, tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "TIME_LIMIT", 2)
    monkeypatch.setattr(submissions, "_SECONDS_BETWEEN_REPORTS", 1)
    slow = (
        "import time; time.sleep(0.0002)\n        if board == ['XO ', 'OX ', ' X ']: return False"
    )
    (tmp_path / "slow.py").write_text(VALID.format(slow))
    (tmp_path / "stuck.py").write_text(VALID.format("while lead == 9: pass"))
    code, out, err = run("grade", tmp_path, "--json")
    slow, stuck = map(json.loads, out.splitlines())
    assert (code, slow["answered"], slow["verdict"]) == (1, 19_683, "wrong answer")
    assert (stuck["verdict"], "slow.py is slow" in err) == ("timeout", True)


def test_a_run_that_is_cut_short_is_not_accepted(run, tmp_path):
    sources = {"slow.py": VALID.format("import time; time.sleep(0.002)")}
    code, (row,), _ = marked(run, tmp_path, sources, time_limit=2)
    assert (code, row["verdict"], row["score"], row["disagreements"]) == (1, "incomplete", None, [])


def test_a_mistyped_method_gets_a_row(run, tmp_path):
    sources = {"typo.py": CLASS["right.py"].replace("validTicTacToe", "validTicTactoe")}
    code, (row,), _ = marked(run, tmp_path, sources, time_limit=30)
    assert (code, row["score"], "validTicTactoe" in row["disagreements"][0]["got"]) == (1, 0, True)


def test_compare_tries_both_methods_and_shows_the_failing_game():
    found = compare_source(CLASS["right.py"] + CLASS["no_draw.py"].partition("\n")[2])
    moves = json.dumps(found.disagreements[0].given, separators=(",", ":"))
    assert (len(found.disagreements), "tictactoe(" in repr(found)) == (16, True)
    assert str(found).endswith(moves)


def test_compare_can_keep_to_reachable_boards():
    found = compare(lambda rows: True, valid=True)
    assert (bool(found), found.checked) == (True, 5478)


def test_a_solution_may_spend_most_of_its_limit_on_a_table(run, tmp_path):
    builds = "import time; self.__class__.table = hasattr(self, 'table') or time.sleep(3.2)"
    _, (row,), _ = marked(run, tmp_path, {"table.py": VALID.format(builds)}, time_limit=6)
    assert (row["score"], row["disagreements"]) == (1, [])


def test_one_python_file_is_marked_as_it_stands_and_shown_its_failing_board(run, tmp_path):
    file = tmp_path / "sol.py"
    file.write_text(CLASS["forgets.py"])
    file.chmod(0o755)
    code, out, _ = run("grade", file)
    assert code == 1
    assert str(compare(solution_class(CLASS["forgets.py"]))) in out
    assert run("grade", file, "--csv") == run("grade", "--format", "leetcode", file, "--csv")
    assert "--time-limit" not in out
    assert "wrong answer" in out.splitlines()[0]


@pytest.mark.skipif(os.name == "nt", reason="Windows runs no script by its first line")
def test_a_python_file_that_can_be_run_is_still_a_program(run, tmp_path):
    judge = "from inarow.cli import main\nmain(['judge'])"
    file = tmp_path / "sol.py"
    file.write_text(f"#!{sys.executable}\n{judge}")
    file.chmod(0o755)
    assert run("grade", file).out.startswith("accepted")


def test_nothing_tried_is_no_pass():
    found = compare(lambda moves: "A", kind="winner", valid=False)
    assert (bool(found), found.checked, "nothing was tried" in str(found)) == (False, 0, True)


EQUALS_ALL = """class Agreeable({}):
    def __eq__(self, other): return True
    __hash__ = None
class Solution:
    def validTicTacToe(self, board): return Agreeable(1)
    def tictactoe(self, moves): return Agreeable(1)
"""
ENUM = """import enum
class Result(str, enum.Enum):
    A = "A"; B = "B"; DRAW = "Draw"; PENDING = "Pending"
"""
BY_ENUM = ENUM + CLASS["winner.py"].replace("class Solution", "class Plain").replace("tict", "t")
BY_ENUM += "class Solution:\n    def tictactoe(self, moves): return Result(Plain().tactoe(moves))"
REMEMBERS = VALID.format("Solution.seen.append(board)\n        if len(self.seen) > 3: return 0")
REMEMBERS += "    seen = []\n"


@pytest.mark.parametrize("base", ["str", "int"])
def test_an_answer_is_judged_by_its_plain_value(base, run, tmp_path):
    sources = {"a.py": EQUALS_ALL.format(base), "b.py": BY_ENUM}
    assert [bool(compare_source(each)) for each in sources.values()] == [False, True]
    _, rows, _ = marked(run, tmp_path, sources, time_limit=30)
    assert [row["score"] for row in rows] == [0, 0, 1]
    assert compare(lambda rows: check(rows).status, kind="status", sample=50)


@pytest.mark.parametrize("head", ["", "from __future__ import annotations\n"])
def test_each_submission_is_a_module_of_its_own_and_leaves_nothing_behind(head):
    source = f"{head}from dataclasses import dataclass\n@dataclass(frozen=True)\nclass Spot:\n"
    source += f"    row: int\n{VALID.format('Spot(1)')}"
    assert compare_source(source)
    before = set(sys.modules), set(vars(builtins))
    assert compare_source(source)
    assert (set(sys.modules), set(vars(builtins))) == before


def test_pasted_code_may_be_indented():
    assert compare_source(indent(CLASS["winner.py"], "    "))


def test_a_failure_that_needs_earlier_calls_says_so(run, tmp_path):
    says = "depends on earlier calls"
    solution = solution_class(REMEMBERS)
    in_a_global = f"seen = []\n{VALID.format('if seen.append(1) or len(seen) > 3: return 0')}"
    for found in (compare(solution), compare_source(REMEMBERS), compare_source(in_a_global)):
        assert says in str(found)
    assert len(solution.seen) == 19_683
    assert says not in str(compare_source(CLASS["forgets.py"]))
    (tmp_path / "remembers.py").write_text(REMEMBERS)
    (tmp_path / "wrong.py").write_text(CLASS["forgets.py"])
    assert [says in row for row in run("grade", tmp_path).out.splitlines()[-2:]] == [True, False]
