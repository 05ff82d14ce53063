from math import inf

import pytest
import z3
from hypothesis import given, settings

import forward
from inarow import RULES, Game, Rule, check, is_valid, prove_every_size, witness
from inarow.expr import BOARD, FIRST, SECOND, at, count, lines, some
from inarow.proofs import everysize
from inarow.proofs.claims import COMPLETE, SOUND, Claim
from inarow.rules import has_line, marks, without
from inarow.solvers.z3_every_size import Z3EverySizeBoard
from strategies import formulas


def is_proved(claim):
    """Bounded by Z3's steps, so that a slow machine gives the same answer."""
    return everysize.why_unproved(claim, Game(), inf, steps=600_000) is None


def plus(formula):
    return (*RULES, Rule("added", "Anything.", formula))


def test_the_rules_are_exact_at_every_size():
    proof = prove_every_size()
    assert proof
    assert {theorem.name: theorem.outcome for theorem in proof.theorems} == {
        "sound": "proved",
        "complete": "proved",
        "count_relation": "false",
        "winner_exclusivity": "proved",
        "winner_implies_count": "false",
        "single_winning_move": "false",
        "no_floating_marks": "proved",
    }
    assert prove_every_size(without("winner_exclusivity", "no_floating_marks"))


@pytest.mark.parametrize("name", ["count_relation", "winner_implies_count", "single_winning_move"])
def test_dropping_a_needed_rule_fails_on_a_real_board(name):
    proof = prove_every_size(without(name))
    board, game = proof.complete.counterexample, proof.complete.game
    assert (proof.sound.holds, proof.complete.holds) == (True, False)
    assert is_valid(board, game, without(name))
    assert board.cells not in forward.reachable(game)


@pytest.mark.parametrize("name", ["count_relation", "winner_implies_count", "single_winning_move"])
def test_the_two_lemmas_need_each_of_those_rules(name, monkeypatch):
    monkeypatch.setattr(everysize, "RULES", without(name))
    assert not is_proved(Claim(COMPLETE, without(name)))


def test_the_same_steps_prove_the_lemmas_without_a_needless_rule(monkeypatch):
    monkeypatch.setattr(everysize, "RULES", without("winner_exclusivity"))
    assert is_proved(Claim(COMPLETE, without("winner_exclusivity")))


@pytest.mark.slow
@pytest.mark.parametrize("most", [20, 60])
def test_a_rule_that_is_false_only_on_large_boards_fails(most):
    theorem = prove_every_size(plus(count(FIRST) <= most)).sound
    assert theorem.counterexample.count("X") > most
    assert witness(theorem.counterexample, theorem.game)


@pytest.mark.parametrize(
    "formula", [count(FIRST) <= 10**9, count(lines(FIRST)) >= 0, ~some(FIRST & at(9000, 0))]
)
def test_what_can_be_neither_proved_nor_refuted_is_undecided(formula):
    theorem = prove_every_size(plus(formula), time_limit=1).sound
    assert (theorem.outcome, theorem.holds, theorem.counterexample) == ("undecided", False, None)


def test_a_true_rule_of_ones_own_is_proved():
    assert prove_every_size(plus(count(marks) - count(FIRST) <= count(BOARD) - count(SECOND)))
    assert prove_every_size(plus(has_line(SECOND).implies(some(FIRST))))


def test_with_gravity_they_are_sound_but_not_complete():
    proof = prove_every_size(gravity=True)
    report = check(proof.complete.counterexample, proof.complete.game)
    assert (proof.sound.holds, report.violations[0].rule) == (True, "move_order")


def test_nothing_is_proved_from_a_contradiction(monkeypatch):
    assert is_proved(Claim(SOUND, RULES))
    monkeypatch.setattr(
        Z3EverySizeBoard, "assumptions", lambda p: [z3.BoolVal(False, p.universe.context)]
    )
    assert not is_proved(Claim(SOUND, RULES))


@pytest.mark.slow
@settings(max_examples=40)
@given(formulas)
def test_whatever_z3_proves_sound_holds_in_forward_play(formula):
    for claimed in (formula, ~formula):
        if is_proved(Claim(SOUND, plus(claimed))):
            for game in (Game(2, 3, 2), Game(1, 1, 1), Game(2, 2, 3)):
                assert all(
                    is_valid(cells, game, plus(claimed)) for cells in forward.reachable(game)
                )


@pytest.mark.slow
def test_the_command(run):
    assert run("prove", "--every-size").code == 0
    assert run("prove", "--every-size", "--time-limit", 0).code == 2
    code, out, _ = run("prove", "--every-size", "--gravity", "--json")
    assert (code, out.count('"outcome": "false"')) == (1, 5)
