"""What a reader can ask of the evaluator, and that it is what `check` runs."""

import pickle

import pytest

from inarow import (
    RULES,
    Game,
    Rule,
    check,
    check_many,
    evaluate,
    evaluator,
    follows_at_every_size,
    is_valid,
    nearest,
    prove,
    prove_every_size,
    trace,
)
from inarow.expr import BOARD, FIRST, SECOND, at, common, count, lines, some
from inarow.rules import count_relation, winner_implies_count


def test_each_kind_of_node_has_its_kind_of_value():
    board, top = "XXX/OO./...", ((0, 0), (0, 1), (0, 2))
    assert evaluate(count_relation, board) is evaluate(some(FIRST), board) is True
    assert evaluate(count(FIRST) - 5, board) == -2
    assert evaluate(SECOND | at(2, 2), board) == {(1, 0), (1, 1), (2, 2)}
    assert (evaluate(lines(FIRST), board), evaluate(common(lines(FIRST)), board)) == (
        {top},
        set(top),
    )
    assert evaluate(FIRST, "O../.../...", Game(first="either")) == {(0, 0)}
    with pytest.raises(TypeError, match=r"count\(FIRST\)"):
        evaluate("count(first)", board)


def test_a_trace_gives_each_part_its_value():
    found = trace(winner_implies_count, "XXX/OO./O..")
    assert not found
    assert str(found).splitlines()[:5] == [
        "winner_implies_count, on XXX/OO./O.. with X first: false",
        "  some(lines(first)) implies count(first) = count(second) + 1: false",
        "    some(lines(first)): true",
        "      lines(first): a line in the top row",
        "        first: the X at (0, 0), the X at (0, 1) and the X at (0, 2)",
    ]
    assert "<code>count(second) + 1</code>: 4" in found._repr_html_()
    assert "<i>" not in trace(Rule("<i>", "", some(FIRST)), "X........")._repr_html_()


@pytest.mark.parametrize("side", [3, 100])
def test_check_runs_the_evaluators_table(monkeypatch, side):
    board, game, table = "X" + "." * (side * side - 1), Game(side, side), evaluator.meanings_on
    assert check(board, game)
    monkeypatch.setattr(evaluator, "meanings_on", lambda *a: {**table(*a), "at_most": int.__gt__})
    assert not check(board, game)


def doubled():
    """Each rule is true or false of every board alike, and has a million leaves."""
    parity, number, cells, chain = some(FIRST), count(FIRST), FIRST, some(FIRST) & some(SECOND)
    for turn in range(20):
        other = count(SECOND) <= turn // 2
        parity = (parity & ~other) | (~parity & other)
        number, cells, chain = number + number, (cells | FIRST) & (cells | BOARD), chain & chain
    return [parity & ~some(FIRST), number - number >= 1, some(cells - FIRST), chain & ~chain]


@pytest.mark.parametrize("number", range(4))
def test_cost_follows_the_distinct_nodes(number):
    formula = doubled()[number]
    rule, board = Rule("never", "It never holds.", formula), "XO./.../..."
    assert formula == doubled()[number] == pickle.loads(pickle.dumps(formula))
    assert not is_valid(board, rules=[rule])
    assert not check_many([board], rules=[rule])
    assert nearest("XO", Game(1, 2), [rule]) is None
    for text in (check(board, rules=[rule]), rule, formula._repr_latex_(), trace(rule, board)):
        assert len(str(text)) < 30_000
    assert prove_every_size([*RULES, rule]).sound.outcome == "false"
    assert not follows_at_every_size(rule, [])
    if number != 1:  # SymPy counts in unary, and that number is in the millions
        assert prove(Game(1, 2), [*RULES, rule]).sound.outcome == "false"


@pytest.mark.parametrize("huge", [2**62, 2**63 - 1, 2**63, 2**64, 10**30, -(2**63), -(10**30)])
def test_a_batch_agrees_on_numbers_past_64_bits(huge):
    boards, x = ["X........", ".........", "XOX......"], count(FIRST)
    for formula, test in [
        (x + huge > 0, lambda n: n + huge > 0),
        (x + huge + huge > huge + 1, lambda n: n + huge > 1),
        (~(huge - x).equals(huge), lambda n: n != 0),
        ((0 - x - huge <= x).implies(x >= huge), lambda n: -n - huge > n or n >= huge),
    ]:
        rules, expected = [Rule("huge", "Huge.", formula)], [test(b.count("X")) for b in boards]
        assert [is_valid(board, rules=rules) for board in boards] == expected
        assert check_many(boards, rules=rules).valid.tolist() == expected
