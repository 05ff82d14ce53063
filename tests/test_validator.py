import json
import pickle

import pytest
from hypothesis import given

from inarow import RULES, Board, BoardError, Game, Rule, check, is_valid, witness
from inarow.expr import FIRST, at, some
from inarow.rules import without
from strategies import games_and_boards

TOP_ROW = ((0, 0), (0, 1), (0, 2))
CENTRE = Rule("centre", "The first player never takes the centre.", ~some(FIRST & at(1, 1)))


def faults(*args):
    return {violation.rule: violation for violation in check(*args).violations}


@pytest.mark.parametrize(
    ("board", "valid"),
    [
        (["XOX", "O O", "X  "], True),
        (["XOX", "O O", "X "], True),
        (["O  ", "   ", "   "], False),
        (["XOX", " X ", "   "], False),
        (["XXX", "   ", "OOO"], False),
    ],
)
def test_a_verdict_is_the_same_cold_and_warm(board, valid):
    assert [is_valid(board), is_valid(board), is_valid(tuple(board))] == [valid] * 3


def test_a_remembered_verdict_is_not_given_for_another_question():
    board = ["O..", "...", "..."]
    assert not is_valid(board)
    assert is_valid(board, Game(first="O"))
    assert is_valid(board, rules=without("count_relation"))
    assert is_valid(board, symbols="O,X,.")
    board[0] = "X.."
    assert is_valid(board)


@pytest.mark.parametrize(
    ("board", "k", "rule", "message"),
    [
        ("O../.../...", 3, "count_relation", "O is ahead, but X moves first: 0 X, 1 O"),
        ("XX./.../...", 3, "count_relation", "X is 2 marks ahead, but turns alternate: 2 X, 0 O"),
        (
            "XXX/OOO/...",
            3,
            "winner_exclusivity",
            "X has a line in the top row and O has a line in the middle row, "
            "but play stops at the first line",
        ),
        (
            "XXX/OO./OO.",
            3,
            "winner_implies_count",
            "X has a line in the top row, but O has moved since: 3 X, 4 O",
        ),
        (
            "OX./XOX/X.O",
            3,
            "winner_implies_count",
            "O has a line from (0, 0) to (2, 2), but X has moved since: 4 X, 3 O",
        ),
        (
            "X../X../X..",
            3,
            "winner_implies_count",
            "X has a line in the left column, but too many marks for a win in turn: 3 X, 0 O",
        ),
        (
            "XX./O.O/.XX",
            2,
            "single_winning_move",
            "X has 2 lines, from (0, 0) to (0, 1) and from (2, 1) to (2, 2), "
            "but no cell lies on them all, so no one move completed them",
        ),
    ],
)
def test_a_message_is_about_this_board(board, k, rule, message):
    assert faults(board, Game(k=k))[rule].message == message


def test_every_broken_rule_is_reported_with_its_cells():
    found = faults("XXX/OOO/...")
    assert list(found) == ["winner_exclusivity", "winner_implies_count"]
    assert found["winner_exclusivity"].cells == (*TOP_ROW, (1, 0), (1, 1), (1, 2))
    assert found["winner_implies_count"].cells == TOP_ROW
    assert faults("O.O/.X./...")["count_relation"].cells == ((0, 0), (0, 2))


def test_an_unreachable_report_has_no_evidence_of_play():
    report = check("XXX/OOX/OO.")
    assert (report.valid, bool(report), report.status) == (False, False, "unreachable")
    assert (report.to_move, report.last_moves, report.witness) == (None, [], None)


def test_two_lines_from_one_move_are_explained():
    text = str(check("XXX/OOX/OOX"))
    assert "last move: (0, 2)" in text
    assert "X has 2 lines, which is legal: the last move completed both at once" in text


@pytest.mark.parametrize(
    ("board", "first", "to_move"),
    [
        (".../.../...", "X", "X"),
        (".../.../...", "O", "O"),
        ("X../.../...", "X", "O"),
        ("XO./.../...", "either", None),
        ("O../.../...", "either", "X"),
        ("XXX/OO./...", "X", None),
    ],
)
def test_who_is_to_move(board, first, to_move):
    assert check(board, Game(first=first)).to_move == to_move


def test_with_either_starter_the_kinder_one_is_explained():
    assert list(faults("OOO/XXX/O..", Game(first="either"))) == [
        "winner_exclusivity",
        "winner_implies_count",
    ]


def test_a_users_own_rule_is_judged_and_explained():
    rules = [*RULES, CENTRE]
    assert is_valid("X../.O./...", rules=rules)
    (violation,) = check("O../.X./...", rules=iter(rules)).violations
    assert (violation.rule, violation.cells) == ("centre", ((1, 1),))
    assert CENTRE.sentence in violation.message


def test_a_board_let_through_by_a_dropped_rule_says_so():
    report = check("XX./.../...", rules=without("count_relation"))
    assert (report.valid, report.witness) == (True, None)
    assert "no move order reaches it" in str(report)


def test_a_floating_mark_is_named():
    violation = faults(".../.X./...", Game(gravity=True))["no_floating_marks"]
    assert violation.message == "there is an empty cell beneath the X at (1, 1)"
    assert violation.cells == ((1, 1),)


def test_move_order_says_where_play_gets_stuck():
    violation = faults("..X/..O/X.O", Game(gravity=True))["move_order"]
    assert violation.message == (
        "play gets stuck after 2 of 4 moves (13), at .../.../X.O, with X to move: "
        "O comes next in column 3; nothing is left to play in columns 1 and 2"
    )
    assert violation.cells == ((1, 2),)


def test_move_order_says_when_a_win_would_come_too_early():
    stuck = faults("..X/..X/OXO", Game(k=2, gravity=True))
    assert "X would win too early in column" in stuck["move_order"].message


@given(games_and_boards(6))
def test_any_board_gets_a_consistent_report(game_and_board):
    game, board = game_and_board
    report = check(board, game)
    assert report.valid == is_valid(board, game) == (witness(board, game) is not None)
    assert report.valid != bool(report.violations)
    assert all(violation.cells for violation in report.violations)
    assert json.loads(json.dumps(report.as_dict()))["board"] == str(board)
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize("k", [1, 5, 1000, 2000])
def test_the_largest_board_full_of_lines_gets_a_short_report(k):
    board = Board(2000, 2000, "X" * 2_000_000 + "O" * 2_000_000)
    report = check(board, Game(2000, 2000, k))
    assert [violation.rule for violation in report.violations] == [rule.name for rule in RULES[1:4]]
    assert len(str(report)) < 1_500
    assert len(repr(report)) < 200
    assert len(report._repr_svg_()) < 150_000


@pytest.mark.parametrize(("run", "valid"), [(999, True), (1000, False)])
def test_one_move_can_make_a_run_of_2k_minus_1_and_no_longer(run, valid):
    rows = ["X" * run, "O." * (run // 2), "O." * ((run - 1) // 2)]
    board = "/".join(row.ljust(1000, ".") for row in rows)
    report = check(board, Game(3, 1000, 500))
    assert (report.valid, report.last_moves) == (valid, [(0, 499)] * valid)


@pytest.mark.parametrize(
    "options",
    [{"rows": 0}, {"cols": 2001}, {"k": 10**5000}, {"k": 2.5}, {"k": True}, {"first": "Z"}],
    ids=lambda options: next(iter(options)),
)
def test_an_absurd_game_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Game(**options)


def test_a_board_holds_only_marks():
    with pytest.raises(BoardError):
        Board(1, 3, "XO?")
