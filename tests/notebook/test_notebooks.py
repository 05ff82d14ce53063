import re

import nbformat
import pytest

import forward
from inarow import CONNECT_FOUR, RULES, Game, Rule, evaluate, expr, is_valid, replay
from inarow.notebook import funnel, gallery, playground
from notebook_files import NOTEBOOKS, read, run

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# For each notebook, each blank's right answer and a wrong one.
ANSWERS = {
    "01": {"impossible": ("2", "3"), "board": ('"XXX/XXX/OOO"', '"XX./.../..."')},
    "02": {"board": ('"XOX/OXO/..."', '"XO./.../..."')},
    "03": {"board": ('"XXX/OO./O.."', '"XXX/OOO/..."')},
    "04": {"won_by_o": ("0", "False")},
    "05": {"longest": ("5", "4")},
    "06": {"games": ("576", "2880")},
    "07": {"formula": ("some(FIRST).implies(some(FIRST & at(1, 1)))", "some(FIRST & at(1, 1))")},
    "08": {"guess": ('"fewer"', '"more"')},
    "09": {"board": ('".../.X./.O."', '".../.X./..."')},
    "10": {
        "untangled": ('"." * 21 + "..XXX....OOO..X.OXO.X"', '"." * 42'),
        "cell": ("(2, 0)", "(0, 1)"),
    },
    "11": {"name": ('"winner_exclusivity"', '"no_floating_marks"')},
    "12": {"solution": ("is_valid", "valid")},
    "13": {"left": ("[1, 0, 0]", "[0.9, 0.05, 0.05]")},
    "14": {"stone": ("2", "1")},
    "15": {
        "player": ('"O"', '"X"'),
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


def shown(notebook):
    """Each code cell's number and outputs, less the pixels of charts."""
    return [
        (
            cell.execution_count,
            out.get("text") or {**out.data, "image/png": "image/png" in out.data},
        )
        for cell in notebook.cells
        for out in cell.get("outputs", [])
    ]


def exercises(path):
    return [cell.source for cell in read(path).cells if "exercise" in cell.metadata.get("tags", [])]


@pytest.mark.slow
@each_notebook
def test_the_saved_outputs_are_what_a_clean_run_gives(path):
    assert shown(run(read(path))) == shown(read(path))


def test_a_stale_number_or_chart_would_be_noticed():
    text = NOTEBOOKS[1].read_text(encoding="utf-8")
    for figure in ("6589", "6,046"):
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
                assert "try again" not in said or path.name[:2] not in ("02", "03", "11", "15")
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


def edited(number, old, new):
    notebook = read(NOTEBOOKS[number - 1])
    cell = next(cell for cell in notebook.cells if cell.cell_type == "code" and old in cell.source)
    cell.source = cell.source.replace(old, new)
    return notebook


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (6, "XXX/OO./...", "XX./.../..."),
        (6, "XXX/OO./...", ".../.../..."),
        (7, "(count(lines(FIRST)) <= 1) & (count(lines(SECOND)) <= 1)", "count(FIRST) <= 5"),
        (12, 'cells.count("X")', 'Counter(cells)["X"]'),
        (13, "NOISE = 1.0", "NOISE = 0.3"),
        (14, "Game(lines=winning_lines() + extra)", "QUBIC"),
        (14, "Game(lines=winning_lines() + extra)", "Game(6, 7, 4, gravity=True)"),
        (14, "Game(lines=winning_lines() + extra)", "Game(2, 2, 3, first='either', misere=True)"),
    ],
)
def test_a_readers_own_value_runs_to_the_end(number, old, new):
    outputs = shown(run(edited(number, old, new)))
    assert outputs
    assert not {"[]", "[[]]"} & {out.get("text/plain") for _, out in outputs if type(out) is dict}


def test_a_wrong_formula_is_shown_a_board(capsys):
    (source,) = exercises(NOTEBOOKS[6])
    exec(source.replace("formula = ...", "formula = some(FIRST)"), {})
    assert "on .../.../..., it should be True" in capsys.readouterr().out


def test_the_advice_for_a_set_in_place_of_a_formula_runs_as_written():
    with pytest.raises(TypeError) as refusal:
        Rule("centre", "", (expr.FIRST | expr.SECOND) & expr.BOARD & expr.at(1, 1))
    advice = eval(str(refusal.value).partition("write ")[2], vars(expr))
    assert evaluate(advice, ".../.X./...")


def test_the_funnel_counts_both_starters():
    game = Game(2, 2, 2, first="either")
    assert funnel(game).axes[0].patches[-1].get_width() == len(forward.reachable(game))


def test_a_gallery_with_no_verdicts_keeps_a_reports_game():
    report = replay("44", CONNECT_FOUR)
    of_the_board = gallery(report.board, game=CONNECT_FOUR, verdicts=False)
    assert gallery(report, verdicts=False)._repr_html_() == of_the_board._repr_html_()


def test_a_puzzles_board_keeps_its_repair_to_itself():
    for repairs in (True, False):
        board = playground("XX.......", repairs=repairs)
        board.mend()
        assert bool(board.view["repair"]) == repairs
