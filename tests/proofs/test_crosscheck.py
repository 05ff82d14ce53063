import json

import pytest
from constraint import Problem

import forward
from inarow import CONNECT_FOUR, GOMOKU, RULES, Game, cross_check
from inarow.rules import without


def test_the_rules_and_the_model_agree_on_every_3x3_board(run):
    found = cross_check()
    assert (bool(found), found.boards, found.reachable) == (True, 19_683, 5_478)
    assert json.loads(run("cross-check", "--size", "2x2", "--json").out)["boards"] == 81


@pytest.mark.slow
def test_a_dropped_rule_is_missed_on_412_boards_and_the_smallest_is_drawn(run):
    found = cross_check(rules=without("winner_implies_count"))
    plies = [board.ply for board in found.disagreements]
    assert (bool(found), len(plies), plies[0], plies) == (False, 412, 6, sorted(plies))
    code, out, _ = run("cross-check", "--without", "winner_implies_count")
    assert (code, "412 disagreements" in out, "[X][X][X]" in out) == (1, True, True)


@pytest.mark.slow
@pytest.mark.parametrize("game", [GOMOKU, CONNECT_FOUR, Game(5, 4, 3, "either")], ids=str)
def test_a_sample_is_seeded_and_rich_in_both_kinds(game):
    found = cross_check(game, sample=300, seed=1)
    assert (bool(found), found.boards) == (True, 300)
    assert min(found.reachable, found.near_misses) > 40
    assert found == cross_check(game, sample=300, seed=1) != cross_check(game, sample=300, seed=2)
    assert f"up to {found.most_marks} marks" in repr(found)


@pytest.mark.parametrize("name", ["count_relation", "winner_implies_count", "single_winning_move"])
def test_a_sample_misses_each_needed_rule(name):
    assert not cross_check(GOMOKU, without(name), sample=300)


def test_it_is_the_solver_that_answers(monkeypatch):
    monkeypatch.setattr(Problem, "getSolutionIter", lambda problem: iter(()))
    assert not cross_check(Game(2, 2, 2))


@pytest.mark.parametrize("dropped", [["count_relation"], ["no_floating_marks"], RULES], ids=len)
def test_the_search_does_not_cover_for_a_missing_rule(dropped):
    assert not cross_check(CONNECT_FOUR, without(*dropped), sample=200)


def test_the_boards_that_only_the_search_refutes_are_counted():
    game = Game(2, 3, 3, gravity=True)
    settled = set(forward.stacked_fillings(game)) & set(forward.reachable(Game(2, 3, 3)))
    found = cross_check(game)
    assert found
    assert found.search_only == len(settled - set(forward.reachable(game))) > 0
    assert f"only the search refutes {found.search_only} boards" in repr(found)
