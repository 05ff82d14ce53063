import copy
import re
import subprocess
import sys

import nbformat
import pytest

import forward
from inarow import CONNECT_FOUR, RULES, Game, find, is_valid, replay, witness
from inarow.notebook import funnel, gallery, playground, strip
from notebook_files import NOTEBOOKS, read, run

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# For each notebook, each blank's right answer and a wrong one.
ANSWERS = {
    "01": {"impossible": ("2", "3"), "board": ('"XXX/XXX/OOO"', '"XX./.../..."')},
    "02": {"board": ('"XOX/OXO/..."', '"XO./.../..."')},
    "03": {"board": ('"XXX/OO./O.."', '"XXX/OOO/..."')},
    "04": {"won_by_o": ("0", "False")},
    "05": {"longest": ("5", "4")},
    "06": {"games": ("576", "2880"), "impostor": ('"XX./.../..."', '"XXX/OO./O.."')},
    "07": {"formula": ("some(FIRST).implies(some(FIRST & at(1, 1)))", "some(FIRST & at(1, 1))")},
    "08": {"guess": ('"fewer"', '"more"')},
    "09": {"board": ('".../.X./.O."', '".../.X./..."')},
    "10": {
        "untangled": ('"." * 21 + "..XXX....OOO..X.OXO.X"', '"." * 42'),
        "cell": ("(2, 0)", "(0, 1)"),
    },
    "11": {"name": ('"winner_exclusivity"', '"no_floating_marks"')},
    "12": {"solution": ("is_valid", "valid")},
    "13": {"left": ("[1, 0, 0]", "[1, 1e-300, 0]")},
    "14": {"stone": ("2", "1")},
    "15": {
        "player": ('"o"', '"X"'),
        "hidden": ('"X.X"', '"XX."'),
        "moves": ("[(1, 0), (2, 0), (0, 2), (2, 2), (2, 1)]", '"0,2 2,0 1,0 2,2 2,1"'),
        "pattern": ('"XX?/?X?/.X."', '"X?O/.X./??O"'),
    },
    "16": {"goal": ("some(lines(FIRST)) & ~some(FIRST & corners)", "some(lines(FIRST))")},
}
MISTYPED = [
    '"2"',
    '"2,0"',
    '"Fewer"',
    "None",
    "[]",
    "{1: 2}",
    "10**5000",
    "(9, 9)",
    "print",
    "-1.5",
]


def outputs_of(cell):
    """A cell's outputs, less the pixels of charts."""
    outputs = cell.get("outputs", [])
    return [
        out.get("text") or {**out.data, "image/png": "image/png" in out.data} for out in outputs
    ]


def shown(notebook):
    return [(cell.execution_count, out) for cell in notebook.cells for out in outputs_of(cell)]


def exercises(path):
    return [cell.source for cell in read(path).cells if "exercise" in cell.metadata.get("tags", [])]


@pytest.mark.slow
@each_notebook
def test_the_saved_outputs_are_what_a_clean_run_gives(path):
    assert shown(run(read(path))) == shown(read(path))


@pytest.mark.slow
@each_notebook
def test_each_cell_gives_the_same_when_run_again_from_last_to_first(path):
    notebook = read(path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    notebook.cells = cells + copy.deepcopy(cells[::-1])
    outputs = [outputs_of(cell) for cell in run(notebook).cells]
    assert outputs == outputs[::-1]


def test_a_stale_number_or_chart_would_be_noticed():
    text = NOTEBOOKS[1].read_text(encoding="utf-8")
    for figure in ("6,589", "6,046"):
        assert shown(nbformat.reads(text.replace(figure, "1"), 4)) != shown(read(NOTEBOOKS[1]))


@each_notebook
def test_an_exercise_runs_on_its_own_and_marks_its_answers(path, capsys):
    answers = dict(ANSWERS[path.name[:2]])
    for source in exercises(path):
        exec(source, {})
        blank = re.search(r"^(\w+) = (\.\.\.)", source, re.MULTILINE)
        if blank:
            assert capsys.readouterr().out.startswith("Put your answer")
            for answer, mark in zip(answers.pop(blank[1]), ("Right", "Not yet"), strict=False):
                exec(
                    source[: blank.start(2)] + answer + source[blank.end(2) :],
                    {"is_valid": is_valid},
                )
                said = capsys.readouterr().out
                assert said.startswith(mark)
                assert "try again" not in said
            for answer in MISTYPED:
                exec(source[: blank.start(2)] + answer + source[blank.end(2) :], {})
                said = capsys.readouterr().out
                assert said.startswith("Not yet")
                assert said.count("\n") == 1 or (answer, blank[1]) == ("print", "solution")
    assert not answers


@each_notebook
def test_a_notebook_ends_in_a_plain_link_to_the_next(path):
    following = NOTEBOOKS[(NOTEBOOKS.index(path) + 1) % len(NOTEBOOKS)]
    assert re.search(rf"\[[\w ,]+\]\({following.name}\)", read(path).cells[-1].source)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_has_a_notebook(rule):
    assert any(rule.name in path.name for path in NOTEBOOKS)


def edited(number, changes):
    """The outputs of a notebook in which the first of each old text has become the new one."""
    notebook = read(NOTEBOOKS[number - 1])
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for old, new in changes.items():
        cell = next(cell for cell in code if old in cell.source)
        cell.source = cell.source.replace(old, new)
    outputs = [out for _, out in shown(run(notebook))]
    return [out if isinstance(out, str) else out.get("text/plain") for out in outputs]


CORNERS = "[[(0, 0), (0, 2), (2, 0), (2, 2)]]"
ONE_LINE = "(count(lines(FIRST)) <= 1) & (count(lines(SECOND)) <= 1)"
O_WINS = 'find(status="o_won", opening=[(1, 1)])'
NO_GAME = "There is no such game."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "changes", "said"),
    [
        (2, {'lopsided = "XX./.O./X.."': 'lopsided = "XO./.../..."'}, "There is no conflict"),
        (6, {"XXX/OO./...": "XX./.../..."}, "There is no witness to draw."),
        (6, {"XXX/OO./...": ".../.../..."}, "met 1 of 1 possible"),
        (6, {"XXX/OO./...": "XOX/XOO/OXX"}, "of 2,880 possible"),
        (6, {"OXO/XX.": "XO./..."}, "There is no conflict"),
        (7, {ONE_LINE: "count(FIRST) <= 5"}, "No counterexample"),
        (8, {"moves = [(7, 7), ": "moves = [(0, 7), (14, 14), (7, 7), "}, "7 X, 7 O"),
        (12, {'cells.count("X")': 'Counter(cells)["X"]'}, "of 19,683"),
        (12, {"class Solution": "class Answer"}, "LeetCode needs class Solution"),
        (12, {"class Solution:": "class Solution"}, "SyntaxError"),
        (12, {"        cells = ": "        '''Doc.'''\n        cells = "}, "wrong on 412"),
        (12, {"class Solution:": "  class Solution:", "    def v": "      def v"}, "wrong on 412"),
        (14, {"Game(3, 3, 3)": "Game(wrap=True)"}, "13 ways to win"),
        (14, {"Game(3, 3, 3)": "Game(4, 4, 3, exact=True)"}, "a longer run wins too"),
        (
            16,
            {'first="O", gravity=True': '21, 21, 3, "O"', "count(lines(FIRST)) == 2)": "None)"},
            "O won",
        ),
        (13, {"NOISE = 1.0": "NOISE = 0.3"}, "Every photograph was read as a possible board"),
        (14, {"Game(3, 3, 3)": "Game(4, 4, 4)"}, "11 ways to win"),
        (14, {"Game(3, 3, 3)": "QUBIC"}, "77 ways to win"),
        (14, {"Game(3, 3, 3)": "Game(6, 7, 4, gravity=True)", CORNERS: "[]"}, "69 ways to win"),
        (
            14,
            {"Game(3, 3, 3)": "Game(2, 2, 3, first='either', misere=True)", CORNERS: "[]"},
            NO_GAME,
        ),
        (14, {CORNERS: "[[(0, 1), (1, 0)]]"}, "X won"),
        (16, {O_WINS: 'find(CONNECT_FOUR, status="o_won")'}, "<8 boards>"),
        (16, {O_WINS: 'find(status="o_won", ply=5)'}, NO_GAME),
        (16, {"X?X/???/X??": "XXX/???/???"}, NO_GAME),
        (16, {"lines(FIRST)) == 2": "lines(FIRST)) == 3"}, NO_GAME),
        (16, {"some(lines(FIRST & top_row))": "count(top_row) == 8"}, NO_GAME),
        (16, {'find(Game(7, 7, k=3), status="draw")': 'find(Game(k=2), status="draw")'}, NO_GAME),
        (16, {'gravity=True), status="o_won"': 'gravity=True), status="x_won"'}, NO_GAME),
    ],
)
def test_a_readers_own_value_runs_to_the_end(number, changes, said):
    outputs = edited(number, changes)
    assert any(said in output for output in outputs)
    assert not {"[]", "[[]]"} & set(outputs)


def test_an_invented_game_is_first_shown_won_on_the_readers_own_line():
    invented, pictured, *_ = (c.source for c in read(NOTEBOOKS[13]).cells if c.cell_type == "code")
    names = {}
    exec(invented.replace(CORNERS, "[[(0, 1), (1, 0), (2, 2)]]"), names)
    *steps, picture = pictured.splitlines()
    exec("\n".join(steps), names)
    assert [set(line) for line in eval(picture, names).lines] == [{(0, 1), (1, 0), (2, 2)}]


def test_a_cell_that_is_run_again_takes_the_new_noise():
    cells = [cell.source for cell in read(NOTEBOOKS[12]).cells if cell.cell_type == "code"]
    names = {}
    exec("\n".join(cells[:2]), names)
    exec(f"NOISE = 0\n{cells[2]}", names)
    assert names["seen"].board == names["truth"]


def test_a_lower_case_mark_is_marked_as_the_capital_is(capsys):
    source = exercises(NOTEBOOKS[9])[-1].replace("cell = ...", "cell = (2, 0)")
    for mark in "xXoO":
        exec(source.replace('mark = "X"', f'mark = "{mark}"'), {})
    x, capital_x, o, capital_o = capsys.readouterr().out.splitlines()
    assert (x, o) == (capital_x, capital_o)
    assert x == "Right." != o


def test_the_model_to_mend_fails_as_the_text_says_and_its_answer_passes():
    *steps, marking = exercises(NOTEBOOKS[5])[-1].splitlines()
    answer = re.search("(?s)```python\n(.*)```", read(NOTEBOOKS[5]).cells[-2].source)[1]
    for lines, says in [("", "two marks on one ply"), (answer, "agrees on all")]:
        names = {}
        exec("\n".join(steps).replace("    return problem", f"{lines}    return problem"), names)
        assert says in str(eval(marking.replace(")", ", sample=300)"), names))


def test_a_wrong_formula_is_shown_a_board(capsys):
    (source,) = exercises(NOTEBOOKS[6])
    exec(source.replace("formula = ...", "formula = some(FIRST)"), {})
    assert "on .../.../..., it should be True" in capsys.readouterr().out


def test_an_exercise_passes_advice_on(capsys):
    (source,) = exercises(NOTEBOOKS[6])
    exec(source.replace("formula = ...", "formula = FIRST & at(1, 1)"), {})
    assert "a formula is true or false" in capsys.readouterr().out


def test_the_funnel_counts_both_starters():
    game = Game(2, 2, 2, first="either")
    assert funnel(game).axes[0].patches[-1].get_width() == len(forward.reachable(game))


def test_a_gallery_with_no_verdicts_keeps_a_reports_game():
    report = replay("44", CONNECT_FOUR)
    of_the_board = gallery(report.board, game=CONNECT_FOUR, verdicts=False)
    assert gallery(report, verdicts=False)._repr_html_() == of_the_board._repr_html_()


def test_the_code_that_the_board_offers_runs_as_it_is_pasted(monkeypatch):
    monkeypatch.setattr("inarow.notebook.widget._REPAIR_WORK", 0)
    board = playground("XXX/OO./O..", rules=RULES[1:])
    board.mend()
    *steps, call = board.view["code"].splitlines()
    names = {}
    exec("\n".join(steps), names)
    assert is_valid(eval(call, names).board, rules=RULES[1:])


@pytest.mark.slow
def test_the_magic_runs_its_code_once():
    outputs = edited(12, {"class Solution:": "print('loaded')\nclass Solution:"})
    assert sum(output.count("loaded") for output in outputs) == 1


def test_a_puzzles_board_keeps_its_repair_to_itself():
    for repairs in (True, False):
        board = playground("XX.......", repairs=repairs)
        board.mend()
        assert bool(board.view["repair"]) == repairs


def test_a_strip_of_a_report_keeps_its_game_and_its_starter():
    report = replay("4455", CONNECT_FOUR)
    assert strip(report)._repr_html_() == strip("4455", CONNECT_FOUR)._repr_html_()
    o_first = find(Game(first="O"), status="o_won")
    assert strip(o_first)._repr_html_() == strip(o_first.witness, Game(first="O"))._repr_html_()
    assert strip(o_first)._repr_html_() != strip(o_first.witness)._repr_html_()


def test_a_playground_of_a_report_steps_through_that_reports_own_moves():
    report = replay("7162", CONNECT_FOUR)
    assert report.witness != witness(report.board, CONNECT_FOUR)
    assert playground(report).report.witness == report.witness


@pytest.mark.parametrize(
    ("call", "library"), [("playground", "anywidget"), ("funnel", "matplotlib")]
)
def test_a_missing_extra_is_named_with_its_command(call, library):
    code = f"import sys; sys.modules['{library}'] = None; from inarow.notebook import *; {call}()"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert re.search(f"pip install.* {library}$", ran.stderr.splitlines()[-1])
