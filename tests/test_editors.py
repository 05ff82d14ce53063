"""What an editor tells someone who never opens the manual, and what can leave a process."""

import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import inarow
from inarow import RULES, BoardError, Game, check, evaluate, prove, trace
from inarow.expr import FIRST, lines
from inarow.ordering import ordering_model

USES = Path(__file__).with_name("typed_uses.py.txt")
PUBLIC = {
    name: getattr(module, name)
    for module in (inarow, inarow.testing, inarow.notebook)
    for name in module.__all__
}
FUNCTIONS = {name: each for name, each in PUBLIC.items() if inspect.isfunction(each)}
FUNCTIONS["ordering_model"] = ordering_model


@pytest.mark.slow
def test_mypy_refuses_just_the_wrong_uses(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "uses.py").write_text(USES.read_text())
    command = [sys.executable, "-m", "mypy", "--strict", "--ignore-missing-imports", "uses.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    refused = set(map(int, re.findall(r"uses.py:(\d+): error", said)))
    numbered = enumerate(USES.read_text().splitlines(), 1)
    assert refused == {number for number, line in numbered if line.endswith("# wrong")}, said


def test_the_right_uses_run():
    right, _, _ = USES.read_text().partition("def wrong")
    names = {}
    exec(right, names)
    assert names["report"].valid


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_docstring_says_what_each_argument_is_and_has_an_example(name):
    function = FUNCTIONS[name]
    signature = inspect.signature(function)
    assert re.findall(r"(?m)^    (\w+): ", inspect.getdoc(function).partition("Args:")[2])[
        : len(signature.parameters)
    ] == list(signature.parameters)
    assert ">>>" in function.__doc__
    assert len(str(signature)) < 800


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isclass(PUBLIC[name])])
def test_a_class_has_an_example(name):
    assert ">>>" in PUBLIC[name].__doc__


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in ("compare",)])
def test_whatever_takes_symbols_takes_an_order(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters
    reads_a_board = {"board", "boards", "pattern", "before", "symbols"} & set(parameters)
    assert not reads_a_board or {"symbols", "order"} <= set(parameters)


@pytest.mark.parametrize(
    "ask",
    [
        *(getattr(inarow, name) for name in ("witness", "legal_moves", "count_witnesses", "check")),
        lambda *args, **options: inarow.nearest(*args, **options).board,
        lambda *args, **options: evaluate(FIRST, *args, **options),
        lambda *args, **options: ordering_model(*args, **options).getSolutions(),
        lambda board, *args, **options: inarow.is_valid_many([board], *args, **options).tolist(),
    ],
)
def test_the_reading_options_mean_the_same_everywhere(ask):
    game = Game(2, 3, 3, gravity=True)
    by_columns_up = ask([1, 2, 0, 0, 1, 0], game, symbols=(1, 2, 0), order="columns-up")
    assert by_columns_up == ask([2, 0, 0, 1, 0, 1], game, symbols=(1, 2, 0))


def test_the_ordering_model_checks_what_it_is_given():
    assert ordering_model("XO./.../...").getSolutions() == [{(0, 0): 1, (0, 1): 2}]
    with pytest.raises(BoardError, match="3x3"):
        ordering_model("XO./.../...", inarow.GOMOKU)
    with pytest.raises(ValueError, match="first"):
        ordering_model("XO./.../...", first="x")


def test_a_settled_proof_and_a_trace_can_be_pickled():
    proof = prove(Game(2, 2, 2), RULES[1:])
    for value in (proof, trace(RULES[0], "XX......."), inarow.find(status="draw")):
        shown = repr(value)
        assert repr(pickle.loads(pickle.dumps(value))) == shown


def test_millions_of_lines_are_refused_and_not_listed():
    game = Game(2000, 2000, 5)
    board = "X" * game.area
    with pytest.raises(ValueError, match="limit"):
        evaluate(lines(FIRST), board, game)
    with pytest.raises(ValueError, match="limit"):
        check(board, game).lines  # noqa: B018


def test_a_message_in_python_names_no_flag():
    for ask in (
        lambda: check("..../..../...."),
        lambda: check("120000000"),
        lambda: inarow.replay("1 5 9"),
        lambda: inarow.census(inarow.GOMOKU),
        lambda: inarow.check_many(["X........"], result=["won"]),
        lambda: inarow.is_valid(".../OX./XO.", Game(gravity=True), work_limit=1),
    ):
        with pytest.raises((ValueError, RuntimeError)) as refusal:
            ask()
        assert "--" not in str(refusal.value)
