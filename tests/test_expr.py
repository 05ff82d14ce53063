"""The operators of the rule language mean what they mean in Python."""

import operator

import pytest

from inarow import Rule, is_valid
from inarow.expr import BOARD, FIRST, SECOND, at, count, some

X_COUNT, O_COUNT, EMPTY_COUNT = 3, 2, 4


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
    number, cells = count(FIRST), BOARD
    for col in range(500):
        number, cells = number - 1, cells - at(0, col)
    assert holds(number.equals(X_COUNT - 500) & count(cells).equals(6))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: some(FIRST) and some(SECOND), r"^a formula has no truth value.*with &, \| and ~$"),
        (lambda: some(FIRST) & (count(FIRST) == 1), r"not False; for a == b, write a.equals\(b\)$"),
        (lambda: some(FIRST) & SECOND, r"^expected Formula, not second; .* some\(SECOND\)$"),
        (lambda: some(FIRST) & 3, "^expected Formula, not 3$"),
        (lambda: count(FIRST) + 1.5, r"^expected int, not 1\.5$"),
        (lambda: at(0, -1), "^rows and columns count from 0$"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
