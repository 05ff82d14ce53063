"""A slip in the rule language gets advice that runs in the lesson, and means what the slip did."""

import operator
from itertools import product

import pytest

from inarow import Rule, evaluate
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
        ("Rule('a', 'b', some(FIRST) == some(SECOND))", "bool(x) == bool(o)"),
        ("Rule('a', 'b', some(FIRST) != some(SECOND))", "bool(x) != bool(o)"),
        ("Rule('a', 'b', count(FIRST))", "bool(x)"),
        ("Rule('a', 'b', lines(FIRST))", "bool(x_lines)"),
        ("some(FIRST).implies(count(SECOND))", "bool(o)"),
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
        ("count(FIRST) % 2 == 0", "len(x) % 2 == 0"),
        ("abs(count(FIRST) - count(SECOND)) <= 1", "abs(len(x) - len(o)) <= 1"),
    ],
)
def test_advice_keeps_the_meaning(slip, python):
    assert values_of(advice_for(slip)) == as_python(python)


@pytest.mark.parametrize(
    ("slip", "advice_has"),
    [
        ("count(FIRST) >= count(SECOND) & count(FIRST) <= count(SECOND) + 1", ") & ("),
        ("count(FIRST) == 1 | count(FIRST) == 2", ") & ("),
        ("some(FIRST) & count(FIRST) <= 2", ") & ("),
        ("Rule('a', 'b', ...)", "some("),
        ("count(...)", "FIRST"),
        ("FIRST & [(0, 0)]", "cells("),
        ("cells([at(0, 0)])", "cells([(0, 0)])"),
    ],
)
def test_an_example_stands_in_where_the_meaning_is_not_known(slip, advice_has):
    advice = advice_for(slip)
    assert advice_has in advice
    assert values_of(advice)


def test_no_operator_on_any_kind_gives_pythons_bare_error():
    trees = [eval(code, dict(NAMES)) for code in ("FIRST", "lines(FIRST)", "count(FIRST) - 1")]
    trees += [~NAMES["some"](NAMES["FIRST"]), NAMES["some"](NAMES["SECOND"])]
    binary = "and_ or_ xor add sub mul truediv floordiv mod pow rshift lshift lt ge eq ne"
    pairs = [*product(trees, [*trees, 2]), *product([2], trees)]
    calls = [(getattr(operator, name), pair) for name in binary.split() for pair in pairs]
    calls += [(call, [tree]) for call in (abs, len, operator.neg, operator.inv) for tree in trees]
    for call, operands in calls:
        try:
            call(*operands)
        except TypeError as error:
            message = str(error)
        else:
            continue
        assert "write " in message, (call, operands)
        assert values_of(message.rpartition("write ")[2])


def test_a_lone_count_is_told_to_compare_and_not_to_add_brackets():
    with pytest.raises(TypeError, match=r"compare .* write count\(FIRST\) > 0$"):
        Rule("a", "b", NAMES["count"](NAMES["FIRST"]))
