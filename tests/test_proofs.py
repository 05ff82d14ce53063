import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import RULES, Game, Rule, check, follows_at_every_size, is_valid, prove, rules, witness
from inarow.evaluator import keeps_all, sides
from inarow.expr import FIRST, SECOND, count, lines
from inarow.notebook import all_boards
from inarow.rules import without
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


def test_a_game_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="limited to 12 cells"):
        prove(Game(4, 4, 3))
