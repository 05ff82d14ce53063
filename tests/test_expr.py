"""The operators of the rule language mean what they mean in Python."""

import operator
import pickle
from itertools import product

import pytest

from inarow import RULES, Rule, evaluate, is_valid, winning_lines
from inarow.expr import BOARD, FIRST, SECOND, all_of, any_of, at, cells, count, some

X_COUNT, O_COUNT, EMPTY_COUNT = 3, 2, 4
XS = [(0, 0), (0, 2), (1, 1)]


def holds(formula):
    return is_valid("XOX/OX./...", rules=[Rule("asked", "It holds.", formula)])


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
@pytest.mark.parametrize("bound", [X_COUNT - 1, X_COUNT, X_COUNT + 1])
def test_comparisons(compare, bound):
    assert holds(compare(count(FIRST), bound)) == compare(X_COUNT, bound)
    assert holds(compare(bound, count(FIRST))) == compare(bound, X_COUNT)


@pytest.mark.parametrize(
    "sum_of",
    [
        lambda x, o: x - o - 1,
        lambda x, o: x - (o - 1),
        lambda x, o: 7 - x - o,
        lambda x, o: 1 + x + x - o - o - o,
    ],
)
def test_sums(sum_of):
    number, value = sum_of(count(FIRST), count(SECOND)), sum_of(X_COUNT, O_COUNT)
    assert holds(number.equals(value))
    assert not holds(number.equals(value + 1))


def test_differences_of_cells():
    assert holds(count(BOARD - FIRST - SECOND).equals(EMPTY_COUNT))
    assert holds(count(FIRST - at(0, 0) - at(0, 1)).equals(X_COUNT - 1))


def test_a_long_subtraction_is_not_deep_nesting():
    number = count(FIRST)
    left = BOARD
    for col in range(500):
        number -= 1
        left -= at(0, col)
    assert holds((number == X_COUNT - 500) & (count(left) == 6))


@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
def test_equality_builds_a_formula(compare):
    for number in (X_COUNT - 1, X_COUNT):
        assert holds(compare(count(FIRST), number)) == compare(X_COUNT, number)
        assert holds(compare(number, count(FIRST))) == compare(X_COUNT, number)
    for listed in (XS, XS[:2], [*XS, (2, 2)]):
        assert holds(compare(FIRST, cells(listed))) == compare(XS, listed)


@pytest.mark.parametrize("values", [*product([False, True], repeat=2), (), (True,), (False,)])
def test_joining_formulas(values):
    formulas = [some(FIRST) if value else ~some(SECOND) for value in values]
    assert holds(all_of(iter(formulas))) == all(values)
    assert holds(any_of(iter(formulas))) == any(values)
    if len(values) == 2:
        assert holds(formulas[0].iff(formulas[1])) == (values[0] == values[1])


def test_any_number_of_cells_or_formulas_can_be_joined():
    assert holds(count(cells([])) == 0)
    assert holds(any_of(count(FIRST) == number for number in range(1000)))
    assert holds(any_of(cells(line) & SECOND == cells([(1, 0)]) for line in winning_lines()))


def test_trees_and_rules_are_still_values():
    def made():
        return Rule("level", "The counts are level.", count(FIRST) == count(SECOND))

    assert count(FIRST) == count(FIRST)
    assert FIRST == FIRST
    assert made() == made() == pickle.loads(pickle.dumps(made()))
    assert made() != Rule("level", "The counts are level.", count(FIRST) == 1)
    assert len({made(), made(), *RULES}) == len(RULES) + 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: some(FIRST) and some(SECOND), r"^a formula has no truth value.*with &, \| and ~"),
        (lambda: count(FIRST) == count(SECOND) or some(FIRST), "^a formula has no truth value"),
        (lambda: FIRST != BOARD and some(FIRST), "^a formula has no truth value"),
        (lambda: some(FIRST) & SECOND, r"^& does not apply to some\(first\) and second"),
        (lambda: count(FIRST) == ..., "a blank to fill in$"),
        (lambda: count(FIRST) + 1.5, r"^expected int, not 1\.5; a number is a whole one"),
        (lambda: at(0, -1), "^rows and columns count from 0$"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_the_two_players_can_be_compared_in_a_formula():
    for board, are_equal in ((".../.../...", True), ("X../.../...", False)):
        assert evaluate(FIRST == SECOND, board) == are_equal
        assert evaluate(FIRST != SECOND, board) != are_equal
