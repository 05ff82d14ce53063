"""A slip in the rule language gets advice that runs in the lesson, and means what the slip did."""

import re
from collections.abc import Sized
from itertools import product

import pytest

from inarow import Rule, evaluate
from inarow.expr import Node
from notebook_files import NOTEBOOKS, read

BOARDS = [".../.../...", "X../.../...", ".O./.../...", "XXX/OO./...", "XXX/OOO/...", "XXX/OOX/OOX"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


def imported_by(source):
    names = {}
    exec("\n".join(line for line in source.splitlines() if line.startswith("from")), names)
    return names


# Only the names that a reader has, in the first cell of the lesson or in its exercise.
FIRST_CELL, *_, EXERCISE = (c.source for c in read(NOTEBOOKS[6]).cells if c.cell_type == "code")
NAMES = {
    name: value for name, value in imported_by(FIRST_CELL).items() if name in imported_by(EXERCISE)
}


def advice_for(slip):
    with pytest.raises(TypeError) as refusal:
        eval(slip, dict(NAMES))
    assert "write " in str(refusal.value)
    return str(refusal.value).rpartition("write ")[2]


def values_of(code):
    tree = eval(code, dict(NAMES))
    return [evaluate(tree, board) for board in BOARDS]


def as_python(code):
    """What the code comes to on each board, with Python's own sets, numbers and truths."""
    found = []
    for board in BOARDS:
        parts = {
            "x": NAMES["FIRST"],
            "o": NAMES["SECOND"],
            "x_lines": NAMES["lines"](NAMES["FIRST"]),
            "o_lines": NAMES["lines"](NAMES["SECOND"]),
        }
        found.append(eval(code, {name: evaluate(part, board) for name, part in parts.items()}))
    return found


@pytest.mark.parametrize(("sign", "number"), list(product(COMPARISONS, [0, 1, 2])))
@pytest.mark.parametrize(("things", "python"), [("lines(FIRST)", "x_lines"), ("FIRST", "x")])
def test_a_set_beside_a_number_is_counted(things, python, sign, number):
    for slip in (f"{{}} {sign} {number}", f"{number} {sign} {{}}"):
        assert values_of(advice_for(slip.format(things))) == as_python(
            slip.format(f"len({python})")
        )


@pytest.mark.parametrize(("sign", "truth"), list(product(["==", "!="], [True, False, 1, 0])))
def test_a_formula_beside_a_truth_value_keeps_its_sense(sign, truth):
    for formula, python in [("some(FIRST)", "bool(x)"), ("(count(FIRST) > 1)", "(len(x) > 1)")]:
        advice = advice_for(f"{formula} {sign} {truth}")
        assert values_of(advice) == as_python(f"{python} {sign} {truth}")


@pytest.mark.parametrize(
    ("slip", "python"),
    [
        ("lines(SECOND) != []", "bool(o_lines)"),
        ("Rule('a', 'b', lines(FIRST))", "bool(x_lines)"),
        ("lines(FIRST).implies(count(FIRST) > 3)", "not x_lines or len(x) > 3"),
        ("lines(FIRST) == True", "bool(x_lines)"),
        ("some(lines(FIRST)) >= 2", "len(x_lines) >= 2"),
        ("~lines(FIRST)", "not x_lines"),
        ("-some(FIRST)", "not x"),
        ("lines(FIRST) & lines(SECOND)", "bool(x_lines and o_lines)"),
        ("lines(FIRST) | lines(SECOND)", "bool(x_lines or o_lines)"),
        ("lines(FIRST) + lines(SECOND)", "len(x_lines) + len(o_lines)"),
        ("some(FIRST) >> some(SECOND)", "not x or bool(o)"),
        ("some(FIRST) << some(SECOND)", "not o or bool(x)"),
        ("(count(FIRST) > 3) >> lines(SECOND)", "len(x) <= 3 or bool(o_lines)"),
        ("some(FIRST) ^ some(SECOND)", "bool(x) ^ bool(o)"),
        ("some(FIRST) * some(SECOND)", "bool(x and o)"),
        ("~(FIRST | SECOND)", "{divmod(i, 3) for i in range(9)} - x - o"),
        ("FIRST + SECOND", "x | o"),
        ("(FIRST | SECOND) ^ FIRST", "(x | o) ^ x"),
        ("FIRST + 1", "len(x) + 1"),
        ("9 - FIRST", "9 - len(x)"),
        ("FIRST > SECOND", "len(x) > len(o)"),
        ("len(FIRST)", "len(x)"),
        ("len(lines(FIRST))", "len(x_lines)"),
        ("-(count(FIRST) - count(SECOND))", "len(o) - len(x)"),
        ("2 * count(FIRST)", "2 * len(x)"),
        ("(count(FIRST) - 1) * 3", "(len(x) - 1) * 3"),
    ],
)
def test_advice_keeps_the_meaning(slip, python):
    assert values_of(advice_for(slip)) == as_python(python)


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        ("count(FIRST) == 1 | count(FIRST) == 2", "brackets"),
        ("some(FIRST) & count(FIRST) <= 2", "brackets"),
        ("Rule('a', 'b', ...)", "blank"),
        ("Rule('a', 'b', count(FIRST))", "compare"),
        ("FIRST & [(0, 0)]", "cells()"),
        ("cells([at(0, 0)])", "(row, col)"),
        ("abs(count(FIRST) - count(SECOND)) == 1", "each side"),
        ("count(FIRST) % 2 == 1", "any_of"),
        ("at(1, 1) not in SECOND", "share a cell"),
        ("at(1, 1) != 'O'", "no X or O"),
    ],
)
def test_nothing_is_offered_to_paste_where_the_meaning_is_not_known(slip, says):
    with pytest.raises(TypeError) as refusal:
        eval(slip, dict(NAMES))
    assert says in str(refusal.value)
    assert not re.search("write |FIRST|SECOND", str(refusal.value))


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
        are_the_players = sorted(map(repr, sides)) == ["first", "second"]
        if sign not in ("==", "!=") or not (left is right or are_the_players):
            with pytest.raises(TypeError):
                bool(built)


def test_trees_and_rules_still_serve_as_keys_and_meet_none():
    trees = [eval(code, dict(NAMES)) for code in TREES]
    rules = [Rule("r", "r", tree) for tree in trees[-2:]]
    assert list(dict.fromkeys([*trees, *trees, *rules, *rules], 0).values()) == [0] * 11
    assert rules[0] != rules[1]
    assert not any(tree == None or tree == object() for tree in trees)  # noqa: E711
