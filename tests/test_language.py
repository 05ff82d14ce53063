"""Every interpreter of the rule language gives any formula the same value."""

import numpy as np
import pytest
from hypothesis import given, settings
from sympy import And, false, true

import forward
from inarow import RULES, Rule, expr, rules
from inarow.arrays import holds
from inarow.evaluator import compiled, sides
from inarow.expr import FIRST, SECOND, at, count, lines, some
from inarow.notation import latex
from inarow.symbolic import Circuit
from strategies import formulas, games_and_boards

any_formula = formulas | formulas.map(lambda formula: formula & RULES[3].formula)


def by_sets(formula, board, game):
    """The language's meaning, in the plainest terms."""
    everywhere = frozenset(range(game.area))
    floor = set(range(game.area - game.cols, game.area))
    meanings = {
        "first": lambda: {i for i in everywhere if board.cells[i] == "X"},
        "second": lambda: {i for i in everywhere if board.cells[i] == "O"},
        "board": lambda: everywhere,
        "gravity": lambda: game.gravity,
        "at": lambda *cell: {i for i in everywhere if divmod(i, game.cols) == cell},
        "union": lambda a, b: a | b,
        "intersection": lambda a, b: a & b,
        "difference": lambda a, b: a - b,
        "supported": lambda a: floor | {i for i in everywhere if i + game.cols in a},
        "lines": lambda a: [x for x in forward.lines(game.rows, game.cols, game.k) if x <= a],
        "common": lambda found: everywhere.intersection(*found),
        "constant": int,
        "count": len,
        "count_lines": len,
        "plus": lambda a, b: a + b,
        "some": bool,
        "some_line": bool,
        "at_most": lambda a, b: a <= b,
        "less": lambda a, b: a < b,
        "equal": lambda a, b: a == b,
        "not": lambda a: not a,
        "and": lambda a, b: a and b,
        "or": lambda a, b: a or b,
        "implies": lambda a, b: b or not a,
    }
    return expr.interpret(formula, meanings, {})


def by_sympy(formula, board, game):
    circuit = Circuit(game)
    position = circuit.any_position()
    top = circuit.translate(formula, position)
    values = {}
    for symbols, player in ((position.first, "X"), (position.second, "O")):
        for symbol, mark in zip(symbols, board.cells, strict=True):
            values[symbol] = true if mark == player else false
    for inputs, gate in circuit.gates.items():
        values[gate] = And(*(part.xreplace(values) for part in inputs))
    return bool(top.xreplace(values))


@settings(max_examples=400)
@given(any_formula, games_and_boards(7))
def test_bitboards_and_arrays_mean_what_sets_mean(formula, game_and_board):
    game, board = game_and_board
    grid = np.array(list(board.cells)).reshape(game.rows, game.cols, 1)
    expected = by_sets(formula, board, game)
    assert compiled(formula, game)(*sides(board, "X")) == expected
    assert holds([formula], game, grid == "X", grid == "O")[0].tolist() == [expected]


@settings(max_examples=200)
@given(any_formula, games_and_boards(3))
def test_sympy_agrees_with_the_evaluator(formula, game_and_board):
    game, board = game_and_board
    assert by_sympy(formula, board, game) == compiled(formula, game)(*sides(board, "X"))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
@settings(max_examples=40)
@given(games_and_boards(4))
def test_sympy_agrees_with_the_evaluator_on_each_rule(rule, game_and_board):
    game, board = game_and_board
    assert by_sympy(rule.formula, board, game) == compiled(rule.formula, game)(*sides(board, "X"))


@given(formulas)
def test_any_formula_can_be_written_out(formula):
    assert repr(formula).count("(") == repr(formula).count(")")
    assert latex(formula).count("{") == latex(formula).count("}")


def test_a_formula_reads_as_it_was_written():
    assert repr(rules.winner_exclusivity.formula) == (
        "not (some(lines(first)) and some(lines(second)))"
    )
    assert repr(count(FIRST - (SECOND | at(0, 1))) < 2) == "count(first - (second | at(0, 1))) < 2"


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: some(FIRST) and some(SECOND),
        lambda: 0 <= count(FIRST) <= 1,
        lambda: some(FIRST) & count(SECOND),
        lambda: lines(some(FIRST)),
        lambda: Rule("equal", "Equal counts.", count(FIRST) == count(SECOND)),
        lambda: Rule("code", "A function.", lambda board: True),
    ],
)
def test_a_misbuilt_formula_is_refused(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_without_names_the_rules_when_one_is_misspelt():
    assert rules.without(rules.count_relation, "no_floating_marks") == RULES[1:4]
    with pytest.raises(ValueError, match="choose from count_relation"):
        rules.without("counts")
