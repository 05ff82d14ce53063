"""A trace is of the real solver, agrees with forward play, and ends in a minimal conflict."""

import json
import pickle

import constraint
import pytest

import forward
from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    Game,
    WorkLimitError,
    is_valid,
    read_board,
    replay,
    trace_search,
)
from inarow.notebook import all_boards
from inarow.ordering import ordering_model

FALLING = Game(gravity=True)
SMALL_GAMES = [
    Game(2, 3, 2),
    Game(2, 3, 2, first="either"),
    Game(3, 2, 2, gravity=True),
    Game(3, 2, 3, gravity=True, first="either"),
    Game(1, 6, 2, exact=True),
    Game(1, 6, 2, exact=True, first="O"),
    Game(2, 2, 1),
]
LARGER_GAMES = [
    Game(),
    FALLING,
    Game(2, 4, 2, exact=True, first="either"),
    Game(2, 4, 3, wrap=True),
]
TWO_LINES = "XXX./OO.O/XXX./O.O.", Game(4, 4, 3)


def keeps(member, plies, board, game, first):
    """What a constraint's name means, for the plies of its cells. No library code is used."""
    given = [plies[cell] for cell in member.cells if cell in plies]
    if member.name == "turns_alternate":
        starts = board[member.cells[0]] == first
        return all(ply % 2 == starts for ply in given)
    if member.name == "one_mark_a_ply":
        return len(set(given)) == len(given)
    if len(given) < len(member.cells):
        return True
    if member.name == "marks_rest_on_marks":
        return len(given) == 2 and given[0] < given[1]
    assert member.name == "play_stops_at_a_line"
    completed = max(given[: game.k])
    return completed == board.ply or any(end < completed for end in given[game.k :])


def can_hold(members, board, game, first):
    """By trying every ply for every cell, those of the smallest constraints first."""
    smallest_first = sorted(members, key=lambda member: len(member.cells))
    cells = list(dict.fromkeys(cell for member in smallest_first for cell in member.cells))

    def extends(plies):
        if not all(keeps(member, plies, board, game, first) for member in members):
            return False
        if len(plies) == len(cells):
            return True
        cell = cells[len(plies)]
        return any(extends(plies | {cell: ply}) for ply in range(1, board.ply + 1))

    return extends({})


@pytest.mark.parametrize(
    "game",
    [*SMALL_GAMES, *(pytest.param(game, marks=pytest.mark.slow) for game in LARGER_GAMES)],
    ids=str,
)
def test_every_board_gets_a_game_or_a_minimal_conflict(game):
    for cells in forward.fillings(game):
        board = read_board(cells, game)
        trace = trace_search(board, game)
        assert bool(trace) == (cells in forward.reachable(game)), board
        if trace:
            starter = board[trace.witness[0]] if board.ply else "X"
            assert replay(trace.witness, game.started_by(starter)).board == board
            assert trace.conflict is None
            continue
        assert trace.witness is None
        for first in game.starters:
            conflict = trace_search(board, game, first=first).conflict
            assert not can_hold(conflict, board, game, first), board
            for dropped in conflict:
                others = [member for member in conflict if member is not dropped]
                assert can_hold(others, board, game, first), board


@pytest.mark.parametrize(
    ("board", "game", "names"),
    [
        ("XX./.../...", Game(), ["turns_alternate", "one_mark_a_ply"]),
        ("XXX/OO./O..", Game(), ["turns_alternate", "play_stops_at_a_line"]),
        ("OXO/XX.", Game(2, 3, 2), ["one_mark_a_ply", *["play_stops_at_a_line"] * 3]),
        (".../.X./.O.", FALLING, ["turns_alternate", "marks_rest_on_marks"]),
        (".../.X./...", FALLING, ["marks_rest_on_marks"]),
        (*TWO_LINES, ["one_mark_a_ply", *["play_stops_at_a_line"] * 2]),
    ],
)
def test_the_conflict_of_each_kind_of_fault(board, game, names):
    trace = trace_search(board, game)
    assert [member.name for member in trace.conflict] == names
    assert all(str(member) in str(trace) for member in trace.conflict)


def test_no_unreachable_tic_tac_toe_board_needs_a_step():
    unreachable = [board for board in all_boards() if not is_valid(board)]
    assert {trace_search(board).steps_taken for board in unreachable} == {0}


def test_a_step_shows_the_domains_shrinking_and_what_refuses():
    first, *_, last = trace_search("XXX/OO./...").steps
    assert all(first.ply not in plies for plies in first.plies_left.values())
    assert len(first.plies_left) == 4
    assert (last.plies_left, last.refused_by) == ({}, None)
    failed = trace_search("OXO/XX.", Game(2, 3, 2))
    refusals = {step.refused_by.name for step in failed.steps if step.refused_by}
    assert refusals == {"play_stops_at_a_line", "one_mark_a_ply"}
    assert "back to" in str(failed)


def test_the_limit_on_steps_is_stated_when_it_is_met():
    trace = trace_search("XXX.X/OO.O./XXX../O.O.O", Game(4, 5, 3))
    assert len(trace.steps) == 1000 < trace.steps_taken
    assert "only the first 1,000 are kept" in str(trace)
    assert len(str(trace).splitlines()) < 40
    assert "kept" not in str(trace_search(*TWO_LINES))


def test_the_work_limit_bounds_the_search_and_the_conflict_too():
    board, game = "OXO/XX.", Game(2, 3, 2)
    steps = trace_search(board, game).steps_taken
    for limit in (1, steps + 2):
        with pytest.raises(WorkLimitError):
            trace_search(board, game, work_limit=limit)
    with pytest.raises(ValueError, match="limited to 400 marks"):
        trace_search("XO" * 450, Game(30, 30, 31))


def test_it_reads_a_board_as_every_function_does():
    trace = trace_search([0, 1, 0, 0, 0, 0, 0, 0, 0], symbols=(1, 2, 0), order="columns")
    assert trace.witness == [(1, 0)]
    assert trace_search("." * 225, GOMOKU).witness == []
    assert not trace_search("X........", first="O")
    assert trace_search("." * 41 + "O", CONNECT_FOUR, first="O").witness == [(5, 6)]


def test_a_trace_can_be_pickled():
    trace = trace_search("OXO/XX.", Game(2, 3, 2))
    assert str(pickle.loads(pickle.dumps(trace))) == str(trace)


def test_the_model_shows_itself_as_stated_even_after_solving():
    model = ordering_model(".../.X./.O.", FALLING)
    assert isinstance(model, constraint.Problem)
    shown = str(model), model._repr_html_()
    assert "X at (1, 1): 1\n" in shown[0]
    assert "marks_rest_on_marks: the X comes after the O beneath it: (2, 1) and (1, 1)" in shown[0]
    assert model.getSolution() is None
    assert (str(model), model._repr_html_()) == shown


def test_a_readers_own_constraint_takes_effect_and_is_shown():
    model = ordering_model("XX./O../...")
    model.addConstraint(lambda ply: ply == 1, [(0, 1)])
    assert model.getSolutions() == [{(0, 1): 1, (1, 0): 2, (0, 0): 3}]
    assert "<lambda>: an added constraint: (0, 1)" in str(model)


def test_the_command_prints_the_model_the_steps_and_the_end(run):
    found = run("witness", "XO./.../...", "--trace")
    assert found.code == 0
    for part in ("2 variables", "one_mark_a_ply", "O at (0, 1): ply 2", "[[0,0],[0,1]]"):
        assert part in found.out
    failed = run("witness", "XX./.../...", "--trace", "--json")
    assert failed.code == 1
    conflict = json.loads(failed.out)["conflict"]
    assert [member["name"] for member in conflict] == ["turns_alternate", "one_mark_a_ply"]
