import json
import pickle
from functools import reduce
from operator import and_

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import (
    CONNECT_FOUR,
    RULES,
    Board,
    BoardError,
    Game,
    Rule,
    WorkLimitError,
    check,
    check_many,
    is_valid,
    replay,
    sample_witness,
    witness,
)
from inarow.expr import FIRST, GRAVITY, SECOND, at, count, lines, some
from inarow.rules import without
from inarow.speedups.tictactoe import quick_verdict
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
def test_rows_may_be_a_list_or_a_tuple(board, valid):
    assert [is_valid(board), is_valid(tuple(board))] == [valid] * 2


def test_the_table_is_not_used_for_another_question():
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
            "but play stops at the first line: 3 X, 3 O",
        ),
        (
            "XXX/OO./OO.",
            3,
            "winner_implies_count",
            "X has a line in the top row, so must have moved last, "
            "and be one mark ahead of O: 3 X, 4 O",
        ),
        (
            "OX./XOX/X.O",
            3,
            "winner_implies_count",
            "O has a line from (0, 0) to (2, 2), so must have moved last, "
            "and be level with X: 4 X, 3 O",
        ),
        (
            "X../X../X..",
            3,
            "winner_implies_count",
            "X has a line in the left column, so must have moved last, "
            "and be one mark ahead of O: 3 X, 0 O",
        ),
        (
            "XX./O.O/.XX",
            2,
            "single_winning_move",
            "X has 2 lines (from (0, 0) to (0, 1) and from (2, 1) to (2, 2)), "
            "but no cell lies on them all, so no one move completed them: 4 X, 2 O",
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
    assert violation.message == (
        "there is an empty cell beneath the X at (1, 1): 1 X, 0 O; cells are (row, col) from 0"
    )
    assert violation.cells == ((1, 1),)


def test_move_order_says_where_play_gets_stuck():
    violation = faults("..X/..O/X.O", Game(gravity=True))["move_order"]
    assert violation.message == (
        "play gets stuck after 2 of 4 moves (13), at .../.../X.O, with X to move: "
        "O comes next in column 3; nothing is left to play in columns 1 and 2 "
        "(columns count from 1)"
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


def test_valid_and_reachable_part_when_the_rules_change():
    lax = check("XXX/OO./O..", rules=without("winner_implies_count"))
    assert (lax.valid, lax.status, lax.reachable) == (True, "x_won", False)
    assert "reachable" not in str(lax) + lax._repr_svg_()
    strict = check(".../.X./...", rules=[*RULES, CENTRE])
    assert (strict.valid, strict.status, strict.reachable) == (False, "unreachable", True)
    assert "unreachable" not in str(strict) + strict._repr_svg_()


@given(games_and_boards(3), st.sets(st.sampled_from([*RULES, CENTRE])))
def test_reachable_is_what_forward_play_says_whatever_the_rules(game_and_board, rules):
    game, board = game_and_board
    report, truth = check(board, game, rules), board.cells in forward.reachable(game)
    assert report.reachable == truth
    assert str(report).startswith("reachable") == truth


@pytest.mark.parametrize(
    ("formula", "message", "cells"),
    [
        (count(lines(FIRST)) < 1, "X has a line in the top row", TOP_ROW),
        (count(FIRST) - count(SECOND) <= 0, "X has 3 marks and O has 2 marks", TOP_ROW),
        (count(FIRST) - count(SECOND) >= 2, "X has 3 marks and O has 2 marks", ((1, 0), (1, 1))),
        (~some(FIRST & at(0, 1)), "first & at(0, 1) holds the X at (0, 1)", ((0, 1),)),
        (some(lines(SECOND)) | GRAVITY, "O has no line and there is no gravity", ()),
        (some(at(2, 2) - FIRST).implies(GRAVITY), "holds the empty cell at (2, 2) and", ((2, 2),)),
        (~(some(FIRST) | GRAVITY), "is false, as X has 3 marks: 3 X", TOP_ROW),
        (~GRAVITY.implies(some(FIRST)), "is false, as there is no gravity: 3 X", TOP_ROW),
        (
            (count(SECOND) > 2).otherwise("{second} has only {n}, {oops}", n=count(SECOND)),
            "O has only 2, {oops}: 3 X, 2 O",
            ((1, 0), (1, 1)),
        ),
    ],
    ids=range(9),
)
def test_a_users_rule_is_explained_from_its_parts(formula, message, cells):
    (violation,) = check("XXX/OO./...", rules=[Rule("mine", "So.", formula)]).violations
    assert message in violation.message
    assert violation.cells == cells


def test_a_report_hands_out_lists_of_its_own():
    for report in (check("XO......."), replay("0,0 0,1")):
        report.witness.pop(), report.last_moves.pop(), report.as_dict()["witness"].pop()
        assert (report.witness, report.last_moves) == ([(0, 0), (0, 1)], [(0, 1)])


def test_evidence_past_the_work_limit_does_not_lose_the_verdict():
    board = "OOO..OO/OXX.XOO/XOO.XOX/OXO.OXX/XOX.XXO/XXXOOXX"
    report = check(board, CONNECT_FOUR, work_limit=1000)
    assert str(report).startswith("reachable")
    assert "<svg" in report._repr_svg_()
    assert report.as_dict()["last_moves"] is None
    assert replay(report.as_dict()["witness"], CONNECT_FOUR).board == report.board
    with pytest.raises(WorkLimitError):
        report.last_moves  # noqa: B018


def test_the_last_moves_of_a_wide_board_take_little_more_work_than_the_verdict():
    report = check("XO" * 200, Game(1, 400, 4, gravity=True), work_limit=21_000)
    assert report.last_moves == [(0, col) for col in range(1, 400, 2)]


@pytest.mark.parametrize("ask", [check, is_valid, witness])
def test_a_mistaken_argument_is_named(ask):
    with pytest.raises(TypeError, match="game is a Game"):
        ask("X........", "gomoku")
    with pytest.raises(ValueError, match="negative"):
        ask("X........", work_limit=-1)


@pytest.mark.parametrize("rules", [["count_relation"], "count_relation", RULES[0], None])
def test_rules_are_rule_objects(rules):
    with pytest.raises(TypeError, match="list of Rule objects"):
        check("X........", rules=rules)


def test_numpy_integers_are_integers():
    game = Game(*np.array([3, 3, 3]), gravity=np.False_)
    assert (game, repr(game)) == (Game(), repr(Game()))
    assert sample_witness("XXX/OO./...", seed=np.int64(7)) == sample_witness("XXX/OO./...", seed=7)
    assert at(np.int8(1), np.int8(1)) == at(1, 1)


def test_thousands_of_rules_and_of_clauses_are_judged():
    caps = [Rule(f"cap{n}", "A cap.", count(FIRST) < n) for n in range(2000, 0, -1)]
    joined = Rule("all", "Every cap.", reduce(and_, (cap.formula for cap in caps)))
    for rules, broken in ((caps, "cap1"), ([joined], "all")):
        assert is_valid(".........", rules=rules)
        assert list(faults("X........", Game(), rules)) == [broken]
    assert pickle.loads(pickle.dumps(joined)) == joined


def test_a_board_gives_its_rows():
    board = Board(2, 3, "XO...X")
    assert list(board) == ["XO.", "..X"]
    assert np.array(board).tolist() == [list("XO."), list("..X")]
    assert board.contains(Board(2, 3, ".O...."))
    assert not board.contains(Board(2, 3, "O....."))
    for cell in ((2, 0), (0, 3), (-1, 0), (0, -1)):
        with pytest.raises(IndexError):
            board[cell]


def test_the_table_gives_every_3x3_board_its_verdict_in_each_quick_spelling():
    truth = forward.reachable(Game())
    for cells in forward.fillings(Game()):
        for text in (cells, cells.replace(".", " ")):
            rows = [text[:3], text[3:6], text[6:]]
            nested = [[mark.strip(".") or None for mark in row] for row in rows]
            for spelling in (text, rows, nested, "/".join(rows)):
                assert quick_verdict(spelling) is (cells in truth), spelling


_marks = st.sampled_from([*"XXOO..  x-b0/", "", "XO", None, 1, ("X",)])
_rows = st.text("XXOO..  x-b0/", min_size=2, max_size=4) | st.lists(_marks, min_size=2, max_size=4)


@settings(max_examples=1000)
@given(st.lists(_rows, min_size=2, max_size=4) | st.text("XO. /", min_size=8, max_size=12))
def test_the_quick_way_answers_only_what_the_reader_and_the_evaluator_answer(spelling):
    assert quick_verdict(spelling) is None or quick_verdict(spelling) == check(spelling).valid


@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize("standard", [(), RULES], ids=len)
def test_a_reachable_board_is_blamed_for_the_rule_that_it_breaks(gravity, standard):
    rules = [*standard, Rule("r", "s", ~some(FIRST & at(0, 2)))]
    game = Game(1, 3, 3, "either", gravity)
    report, broken = check("..O", game, rules), check_many(["..O"], game, rules).broken
    if not report.valid:  # with no rule but r and no search, X's start lets it through
        assert (report.reachable, [each.rule for each in report.violations]) == (True, ["r"])
        assert [name for name, mask in broken.items() if mask[0]] == ["r"]
    assert report.valid == (not gravity and not standard)
