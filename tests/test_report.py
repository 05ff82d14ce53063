"""How a report prints, compares and turns into data."""

import pytest

from inarow import CONNECT_FOUR, GOMOKU, Board, Game, Rule, Status, check, replay
from inarow.board import board_name
from inarow.expr import FIRST, some
from inarow.rules import without


def test_a_report_as_data():
    assert check("X../.../...").as_dict() == {
        "board": "X../.../...",
        "valid": True,
        "status": "pending",
        "to_move": "O",
        "last_moves": [(0, 0)],
        "violations": [],
        "witness": [(0, 0)],
        "winner": None,
        "lines": [],
    }
    (violation,) = check("O../.../...").as_dict()["violations"]
    assert list(violation) == ["rule", "message", "cells"]


def test_a_printed_report_has_a_line_for_each_piece_of_evidence():
    headline, *evidence = str(check("XO./.../...")).split("\n  ")
    assert headline == "reachable: X to move"
    assert evidence[-1] == "witness: [[0,0],[0,1]]"


def test_no_evidence_is_printed_for_a_board_that_no_game_reaches():
    assert "\n" not in str(check("XXX/OO./O..", rules=without("winner_implies_count")))


def test_a_search_that_runs_out_claims_neither_reachable_nor_unreachable():
    board, rules = replay("4453", CONNECT_FOUR).board, [Rule("none", "No X.", ~some(FIRST))]
    settled, stopped = (check(board, CONNECT_FOUR, rules, work_limit=n) for n in (1000, 0))
    assert str(settled).startswith("reachable, but against the rules given\n")
    assert str(stopped).startswith("against the rules given\n")


def test_reports_are_equal_when_they_say_the_same():
    played, checked = replay([(0, 0)]), check("X../.../...")
    assert len({played, checked, check(".X./.../...")}) == 2
    assert checked != check(".X./.../...")
    assert checked != "X../.../..."


def test_a_report_is_named_by_its_board_status_and_broken_rules():
    assert repr(check("XXX/OOO/...")) == (
        "<Report <Board XXX/OOO/...> unreachable winner_exclusivity winner_implies_count>"
    )


def test_a_board_is_spelled_out_up_to_20x20():
    spelled, larger = Board(20, 20, "X" + "." * 399), Board(1, 401, "XXO" + "." * 398)
    assert (board_name(spelled), repr(spelled)) == (str(spelled), f"<Board {spelled}>")
    assert board_name(larger) == repr(larger) == "<Board 1x401: 2 X, 1 O>"


def test_a_game_names_gravity_only_where_there_is_some():
    assert str(GOMOKU) == "15x15, k=5, X first"
    assert str(CONNECT_FOUR) == "6x7, k=4, X first, gravity"
    assert str(Game(first="either")) == "3x3, k=3, either first"


def test_a_status_is_its_text():
    assert repr(Status.DRAW) == "'draw'"
    assert [status for status in Status if status == "draw"] == [Status.DRAW]
    with pytest.raises(ValueError, match="'won' is not a status; choose from x_won, o_won, draw"):
        Status("won")
