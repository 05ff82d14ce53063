"""No tree has a truth value, and a slip in the rule language gets advice that is right."""

import operator
import pickle
import re
from collections.abc import Sized
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import strategies
from inarow import RULES, Rule, evaluate, expr
from inarow.expr import FIRST, SECOND, Node, count, some

BOARDS = [".../.../...", "X../.../...", ".O./.../...", "XXX/OO./...", "XXX/OOO/...", "XXX/OOX/OOX"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
NAMES = {name: getattr(expr, name) for name in expr.__all__}
NAMES |= {"x": count(FIRST), "f": some(FIRST), "g": some(SECOND)}
NAMES |= {"one": RULES[0], "other": RULES[1]}


def examples_for(slip):
    with pytest.raises(TypeError) as refusal:
        eval(slip, dict(NAMES))
    return [eval(code, dict(NAMES)) for code in re.findall("`(.*?)`", str(refusal.value))]


@pytest.mark.parametrize(
    ("slip", "meaning"),
    [
        ("f + g <= 1", lambda x, o: bool(x) + bool(o) <= 1),
        ("x == 0 or 1", lambda x, o: x in (0, 1)),
        ("0 <= x <= 1", lambda x, o: 0 <= x <= 1),
        ("x == 0 | x == 1", lambda x, o: x in (0, 1)),
        ("x in {2, 3}", lambda x, o: x in (2, 3)),
        ("len(FIRST)", lambda x, o: x),
    ],
)
def test_the_advice_has_an_example_that_means_what_the_slip_did(slip, meaning):
    meant = [meaning(board.count("X"), board.count("O")) for board in BOARDS]
    assert meant in [[evaluate(each, board) for board in BOARDS] for each in examples_for(slip)]


@pytest.mark.parametrize(
    "slip",
    [
        "one and other",
        "FIRST != SECOND and count(FIRST) >= 1",
        "lines(FIRST) == None or count(FIRST) >= 1",
        "count(FIRST) not in {2, 3} and count(SECOND) >= 1",
        "x != x or f",
        "all_of([]) and f",
        "FIRST in [SECOND, FIRST]",
        "Rule('a', 'b', lines(FIRST))",
    ],
)
def test_no_half_of_a_rule_is_dropped_and_each_example_runs(slip):
    assert examples_for(slip)


EVERY_TREE = strategies.formulas | strategies.numbers | strategies.sets


@given(EVERY_TREE, EVERY_TREE | st.sampled_from([None, object(), 0, True, "X", [], {2}]))
def test_only_equality_of_equal_trees_has_a_truth_value(tree, other):
    twin = pickle.loads(pickle.dumps(tree))
    assert tree == twin
    are_equal = isinstance(other, Node) and other.key is tree.key
    for ask in (bool, operator.not_, lambda each: each and 1, lambda each: all([each])):
        for code in ["a", "~a", "a != twin", *(f"a {sign} b" for sign in SIGNS[:-1]), "b != a"]:
            if code != "a == b" or not are_equal:
                with pytest.raises(TypeError):
                    ask(eval(code, {"a": tree, "b": other, "twin": twin}))


@given(strategies.formulas)
def test_ipython_and_pytest_can_still_show_a_tree_and_a_rule(formula):
    rule = Rule("r", "r", formula)
    for each in (formula, rule, [formula, rule], count(FIRST)):
        assert "text/plain" in DisplayFormatter().format(each)[0]
    with pytest.raises(AssertionError, match="Rule r"):
        assert rule == RULES[0]


TREES = [
    *("FIRST", "SECOND", "at(1, 1)", "lines(FIRST)", "lines(SECOND)", "count(FIRST)"),
    *("count(SECOND) - 1", "some(FIRST)", "~some(lines(SECOND))"),
]
VALUES = [
    0,
    2,
    True,
    1.5,
    2j,
    "O",
    "",
    b"X",
    [],
    [(1, 1)],
    (),
    (1, 1),
    set(),
    {1},
    {},
    range(2),
    ...,
]
SIGNS = [*COMPARISONS, "&", "|", "^", "+", "-", "*", "/", "//", "%", "**", "@", "<<", ">>", "in"]


@pytest.mark.parametrize("sign", SIGNS)
def test_every_operator_builds_what_it_says_or_raises(sign):
    trees = [eval(code, dict(NAMES)) for code in TREES]
    for left, right in product([*trees, *VALUES], repeat=2):
        sides = [each for each in (left, right) if isinstance(each, Node)]
        # Python never asks a tree about `"O" % tree`, or whether it is in a set or an empty list.
        is_not_asked = sign in ("%", "in") and isinstance(left if sign == "%" else right, Sized)
        if not sides or (is_not_asked and not isinstance(left if sign == "%" else right, Node)):
            continue
        try:
            built = eval(f"a {sign} b", {"a": left, "b": right})
        except TypeError:
            continue
        assert isinstance(built, Node), (left, right)
        for board in BOARDS:
            a, b = (evaluate(x, board) if isinstance(x, Node) else x for x in (left, right))
            assert evaluate(built, board) == eval(f"a {sign} b", {"a": a, "b": b}), (left, right)
        if sign != "==" or left is not right:
            with pytest.raises(TypeError):
                bool(built)


def test_rules_and_all_trees_but_numbers_still_serve_as_keys():
    keys = [FIRST, SECOND, some(FIRST), some(FIRST), *RULES, *RULES]
    assert len(dict.fromkeys(keys)) == 3 + len(RULES)
