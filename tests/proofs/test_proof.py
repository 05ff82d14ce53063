import copy
import pickle
import sys
from functools import reduce
from operator import or_

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    RULES,
    Game,
    Rule,
    check,
    follows_at_every_size,
    is_valid,
    prove,
    rules,
    witness,
)
from inarow.evaluator import sides
from inarow.expr import FIRST, SECOND, at, count, lines, some
from inarow.notebook import all_boards
from inarow.rules import without
from inarow.speedups.compiled import keeps_all
from strategies import formulas


def test_the_rules_are_exact_on_3x3():
    proof = prove()
    assert proof
    assert {theorem.name: theorem.holds for theorem in proof.theorems} == {
        "sound": True,
        "complete": True,
        "count_relation": False,
        "winner_exclusivity": True,
        "winner_implies_count": False,
        "single_winning_move": True,
        "no_floating_marks": True,
    }


def test_the_rules_are_exact_on_3x4_and_the_fourth_is_needed():
    game = Game(3, 4, 3)
    proof = prove(game)
    assert proof
    board = proof.redundant(rules.single_winning_move).counterexample
    assert [violation.rule for violation in check(board, game).violations] == [
        "single_winning_move"
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "game", "marks"),
    [
        ("count_relation", Game(), 1),
        ("winner_implies_count", Game(first="O"), 6),
        ("single_winning_move", Game(k=2), 5),
    ],
)
def test_dropping_a_needed_rule_gives_a_smallest_unreachable_board(rule, game, marks):
    proof = prove(game, without(rule))
    board = proof.complete.counterexample
    assert (bool(proof), proof.sound.holds) == (False, True)
    assert is_valid(board, game, without(rule))
    assert witness(board, game) is None
    assert board.ply == marks


def test_a_rule_that_is_too_strict_fails_on_a_reachable_board():
    one_line = Rule("one_line", "Nobody has two lines.", count(lines(FIRST)) < 2)
    proof = prove(rules=[*RULES, one_line])
    assert (bool(proof), proof.complete.holds) == (False, True)
    assert witness(proof.sound.counterexample)
    assert not is_valid(proof.sound.counterexample, rules=[one_line])
    assert "breaks one_line" in repr(proof.sound)


def test_a_rule_that_rejects_the_empty_board_is_unsound():
    started = Rule("started", "Play has begun.", count(FIRST) >= 1)
    assert prove(rules=[*RULES, started]).sound.counterexample.ply == 0


def test_with_gravity_the_rules_are_sound_but_not_complete():
    game = Game(gravity=True)
    proof = prove(game)
    assert proof.sound
    assert [v.rule for v in check(proof.complete.counterexample, game).violations] == ["move_order"]


@pytest.mark.filterwarnings("ignore:in added")
@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.sampled_from(
        [Game(2, 2, 2), Game(1, 5, 2, "O"), Game(2, 3, 2), Game(2, 3, 2, gravity=True)]
    ),
    st.sets(st.sampled_from([rule.name for rule in RULES]), max_size=2),
    st.lists(formulas, max_size=1),
)
def test_a_theorem_holds_exactly_when_listing_every_board_says_so(game, dropped, added):
    chosen = (*without(*dropped), *(Rule("added", "Anything.", formula) for formula in added))

    def accepted(some_rules):
        keeps = keeps_all(some_rules, game)
        return {board.cells for board in all_boards(game) if keeps(*sides(board, game.first))}

    proof, truth = prove(game, chosen), set(forward.reachable(game))
    assert proof.sound.holds == (truth <= accepted(chosen))
    assert proof.complete.holds == (accepted(chosen) <= truth)
    assert proof.redundant(chosen[-1]).holds == (accepted(chosen[:-1]) == accepted(chosen))
    if follows_at_every_size(chosen[-1], chosen[:-1]):
        assert accepted(chosen[:-1]) == accepted(chosen)


def test_exclusivity_follows_from_the_counts_at_every_size():
    assert follows_at_every_size(rules.winner_exclusivity, [rules.winner_implies_count])
    assert not follows_at_every_size(rules.winner_exclusivity, [rules.count_relation])
    assert not follows_at_every_size(rules.winner_implies_count, without("winner_implies_count"))
    close = Rule("close", "The second player is not far ahead.", count(SECOND) < count(FIRST) + 2)
    assert follows_at_every_size(close, [rules.count_relation])


def test_no_other_rule_follows_from_the_counts():
    derived = [rule.name for rule in RULES if follows_at_every_size(rule, without(rule))]
    assert derived == ["winner_exclusivity"]


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))]
)
def test_a_copy_of_a_rule_is_not_among_its_own_premises(twin):
    assert not prove(Game(2, 2, 2)).redundant(twin(RULES[0]))


@pytest.mark.parametrize("game", [GOMOKU, Game(4, 4, 3, "O"), Game(300, 200, 7)], ids=str)
def test_a_large_game_is_proved_and_each_needed_rule_has_its_board(game):
    proof = prove(game)
    assert [theorem.outcome for theorem in proof.theorems] == [
        *("proved", "proved", "false", "proved", "false", "false", "proved")
    ]
    for theorem in proof.theorems:
        if theorem.counterexample:
            assert [v.rule for v in check(theorem.counterexample, game).violations] == [
                theorem.name
            ]


def test_connect_four_is_sound_but_not_complete():
    proof = prove(CONNECT_FOUR)
    assert proof.sound.holds
    assert check(proof.complete.counterexample, CONNECT_FOUR).violations[0].rule == "move_order"


def test_z3_finds_a_counterexample_that_no_sketch_would():
    xs, os = (reduce(or_, (at(row, col) for col in range(4))) for row in (0, 4))
    exact = ~some((FIRST | SECOND) - xs - os) & ~some(xs - FIRST) & ~some(os - SECOND)
    theorem = prove(Game(5, 5, 5), [*RULES, Rule("odd", "Not that board.", ~exact)]).sound
    assert (str(theorem.counterexample), theorem.method) == (
        "XXXX./...../...../...../OOOO.",
        "Z3, on this game",
    )


def test_z3_proves_what_is_true_of_one_game_only():
    few = Rule("few", "The first player has 8 marks at most.", count(FIRST) <= 8)
    theorem = prove(Game(4, 4, 4), [*RULES, few]).sound
    assert (theorem.holds, theorem.method) == (True, "Z3, on this game")
    assert prove(Game(4, 5, 4), [*RULES, few]).sound.counterexample.count("X") == 9


def test_with_no_time_nothing_is_proved():
    theorem = prove(GOMOKU, time_limit=0).sound
    assert (theorem.outcome, theorem.holds, theorem.counterexample) == ("undecided", False, None)


def test_without_z3_small_games_are_proved_and_large_ones_say_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    assert prove(Game(2, 5, 2)).redundant(RULES[0]).method == "SymPy, on this game"
    for options in (["--every-size"], ["--game", "gomoku"]):
        code, out, err = run("prove", *options)
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert "pip install" in err


def test_with_either_starter_a_counterexample_says_which_it_is_for():
    theorem = prove(Game(2, 2, 2, "either"), without("count_relation")).complete
    assert theorem.counterexample.cells not in forward.reachable(theorem.game)
    assert "X first" in theorem.finding
