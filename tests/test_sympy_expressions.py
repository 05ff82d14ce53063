"""A rule in SymPy means what the evaluator says that it means."""

import pytest
import sympy
from hypothesis import given

import strategies
from inarow import RULES, evaluate, to_sympy
from inarow.expr import FIRST, GRAVITY, SECOND, at, count, lines, nodes_in, some
from inarow.rules import winner_exclusivity, winner_implies_count

SYMBOLIC = {"count", "count_lines", "some", "some_line", "gravity"}


@given(strategies.formulas, strategies.games_and_boards())
def test_with_a_boards_values_it_is_what_the_evaluator_gives(formula, game_and_board):
    game, board = game_and_board
    parts = [node for node in nodes_in(formula) if node.op in SYMBOLIC]
    values = {to_sympy(part): sympy.sympify(evaluate(part, board, game)) for part in parts}
    assert bool(to_sympy(formula).xreplace(values)) == evaluate(formula, board, game)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_sympify_gives_the_same(rule):
    assert sympy.sympify(rule) == sympy.sympify(rule.formula) == to_sympy(rule)


def test_equal_parts_give_equal_symbols_which_read_well():
    x = to_sympy(count(FIRST))
    assert x == to_sympy(count(FIRST)) != to_sympy(count(SECOND))
    assert (x.is_Symbol, x.is_integer, x.is_nonnegative) == (True, True, True)
    assert (str(x), sympy.latex(x)) == ("count(first)", r"\mathrm{count}(\mathrm{first})")
    assert r"\cap" in sympy.latex(to_sympy(some(FIRST & SECOND)))
    assert str(to_sympy(GRAVITY)) == "gravity"


def test_satisfiable_offers_a_model_that_arithmetic_refutes():
    model = sympy.satisfiable(to_sympy(winner_implies_count) & ~to_sympy(winner_exclusivity))
    assert model[to_sympy(some(lines(FIRST)))]
    assert all(model.values())
    equations = [sympy.Eq(*atom.arguments) for atom in model if not atom.is_Symbol]
    assert len(equations) == 2
    assert sympy.solve(equations) == []


def test_anything_else_is_refused():
    with pytest.raises(TypeError, match="expected a rule"):
        to_sympy("count(FIRST)")


def test_a_chain_of_iffs_has_each_part_once():
    chain = some(FIRST)
    for col in range(18):
        chain = chain.iff(some(FIRST & at(0, col)))
    assert str(to_sympy(chain)).count("some(first)") == 1
