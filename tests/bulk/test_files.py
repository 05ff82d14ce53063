import json
from io import StringIO
from random import Random

import numpy as np
import pytest

import forward
from inarow import CONNECT_FOUR, BoardError, Game, check, check_file, check_sequence, replay
from inarow.cli import reports
from sweeps import each_game


@each_game([Game(first="either"), Game(3, 3, 2, "either", True)])
def test_entries_are_what_check_gives(game):
    boards = list(forward.fillings(game))[::7]
    entries = check_file(StringIO("\n".join(boards)), game)
    assert [entry.report for entry in entries] == [check(board, game) for board in boards]


def test_entries_for_the_same_board_share_no_list():
    first, second = check_file(StringIO("XO.......\n" * 2))
    first.report.witness.pop()
    assert len(second.report.witness) == 2


def test_a_board_past_the_work_limit_is_an_error_and_the_rest_go_on(run, saved):
    hard = "OOO..OO/OXX.XOO/XOO.XOX/OXO.OXX/XOX.XXO/XXXOOXX"
    path = saved(f"{hard}\n{replay('4', CONNECT_FOUR).board}\n")
    for limit, code, first in ((10, 2, None), (1000, 0, True)):
        result = run(
            "check", "--file", path, "--game", "connect-four", "--json", "--work-limit", limit
        )
        assert [json.loads(line).get("valid") for line in result.out.splitlines()] == [first, True]
        assert result.code == code


def test_a_bad_byte_is_named_and_the_totals_stand(run, saved):
    code, out, err = run("check", "--file", saved(b"XO.......\n" * 9000 + b"\xff\nXX.......\n"))
    assert (code, "line 9001: not UTF-8" in err, "9,001 boards checked" in out) == (2, True, True)


def test_verdicts_before_a_fatal_error_are_kept(run, saved):
    code, out, err = run("check", "--file", saved("XO.\n...\n...\n\n" * 300 + "...\n" * 5000))
    assert (code, "limit" in err, "300 boards checked" in out) == (2, True, True)


def test_a_summary_is_totals_only(run, saved):
    path = saved("XO.......\nXX.......\nXO\n")
    assert run("check", "--file", path, "--summary").out.startswith("2 boards checked, and 1 row")
    assert json.loads(run("check", "--file", path, "--summary", "--json").out) == {
        "boards": 2,
        "errors": 1,
        "statuses": {"x_won": 0, "o_won": 0, "draw": 0, "pending": 1, "unreachable": 1},
        "broken": {"count_relation": 1},
    }


@pytest.mark.parametrize("shape", [(2, 9), (2, 3, 3)])
def test_an_npy_file(tmp_path, shape):
    np.save(
        path := tmp_path / "boards.npy", np.array([[1] + [0] * 8, [1, 1] + [0] * 7]).reshape(shape)
    )
    found = [(entry.line, entry.report.valid) for entry in check_file(path, symbols="1,-1,0")]
    assert found == [(1, True), (2, False)]
    with pytest.raises(BoardError, match="symbols="):
        list(check_file(path))


def test_a_pickle_or_planes_in_an_npy_file_are_refused(run, tmp_path):
    for array, says in (
        (np.array([{}]), "not a whole .npy"),
        (np.ones((4, 2, 3, 3)), "from_planes"),
    ):
        np.save(path := tmp_path / "boards.npy", array)
        code, out, err = run("check", "--file", path, "--symbols", "1,-1,0")
        assert (code, out, says in err) == (2, "", True)


@pytest.mark.parametrize("order", ["rows-up", "columns", "columns-up"])
def test_an_order_is_suggested_only_if_nearly_every_board_would_pass(run, saved, order):
    grids = [
        np.array(replay(forward.random_game(CONNECT_FOUR, Random(n), 9)[1], CONNECT_FOUR).board)
        for n in range(30)
    ]
    turn = {
        "rows-up": lambda g: g[::-1],
        "columns": lambda g: g.T,
        "columns-up": lambda g: g[::-1].T,
    }
    text = "".join("".join(turn[order](grid).ravel()) + "\n" for grid in grids)
    options = "check", "--game", "connect-four", "--file"
    assert run(*options, saved(text)).out.endswith(f"try --order {order}.\n")
    assert run(*options, saved(text), "--order", order).code == 0
    upright = ["".join(grid.ravel()) + "\n" for grid in grids]
    assert "All but 1 of the boards" in run(*options, saved(text + upright[0])).out
    assert "--order" not in run(*options, saved(text + "".join(upright[:10]))).out


def test_a_zero_stays_an_o_and_gets_a_hint(run):
    code, out, _ = run("check", "X00/000/000")
    assert (code, "8 O" in out, "--symbols X,O,0" in out) == (1, True, True)
    assert "--symbols" not in run("check", "XX0/000/000").out


def test_a_starter_is_suggested_only_if_no_other_board_would_fail(run, saved):
    assert run("check", "--file", saved("O........\nX........")).out.endswith(
        "try --first either.\n"
    )


def test_json_written_in_pieces_is_the_same_json(run, monkeypatch):
    whole = run("check", "--json", "XOX/OXO/X..", "XOX/OX./...", "XXX/X../...").out
    monkeypatch.setattr(reports, "_MOVES_AT_ONCE", 2)
    assert run("check", "--json", "XOX/OXO/X..", "XOX/OX./...", "XXX/X../...").out == whole


@pytest.mark.parametrize(
    ("frames", "fault"),
    [
        ("X........ X........ XO....... ......... ....X.... ...OX....", None),
        ("XO....... XOX...... X........ XO.......", None),
        ("XO....... X.O......", "the O moved from (0, 1) to (0, 2)"),
        ("XOX...... XO.......", "the X at (0, 2) vanished"),
        ("XO....... XX.O.....", "the O at (0, 1) turned into an X"),
        ("XO....... XOO......", "a turn was skipped: O played (0, 2), but X was to move"),
        ("XO....... XOXO.....", "a frame was skipped: 2 marks"),
        ("XO....... XOXX.....", "a turn was skipped: 2 marks"),
        ("XXXOO.... XXXOO...O", "play went on after X had won"),
        ("XO....... O........", "the board is unreachable: count_relation"),
    ],
)
def test_a_sequence_says_what_went_wrong(run, saved, frames, fault):
    path = saved(frames.replace(" ", "\n"))
    *earlier, last = (found for _, found in check_sequence(check_file(path)))
    assert not any(earlier)
    assert last is None if fault is None else last.startswith(fault)
    assert run("check", "--file", path, "--sequence").code == bool(fault)


def test_a_sequence_remembers_who_started():
    entries = check_file(StringIO("X........\nXO.......\nXOO......"), Game(first="either"))
    assert [bool(fault) for _, fault in check_sequence(entries)] == [False, False, True]
