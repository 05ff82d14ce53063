"""A recorded result, validity or turn is compared with the report's."""

from io import StringIO

import pandas as pd
import pytest

import forward
from inarow import BoardError, Game, check, check_file, check_many

FORGED = "id,board,winner\n7,X../.O./...,X\n"


def test_a_win_on_an_unfinished_board_is_wrong_unless_players_may_resign(run, saved):
    command = "check", "--file", saved(FORGED), "--result", "winner"
    code, out, _ = run(*command)
    assert (code, out.startswith("line 2 (id 7)"), "--resignations" in out) == (1, True, True)
    assert run(*command, "--resignations").code == 0
    (entry,) = check_file(StringIO(FORGED), result="winner", resignations=True)
    assert (entry.resigned, entry.wrong_result) == (True, False)


@pytest.mark.parametrize("label", [("--result", "status"), ("--valid", "valid")])
def test_the_projects_own_cases_pass_their_audit(run, saved, label):
    path = saved(run("cases", "--json").out)
    code, out, _ = run("check", "--file", path, *label)
    assert (code, "line " in out) == (0, False)


@pytest.mark.parametrize("first", ["X", "O"])
@pytest.mark.parametrize("step", [3, 41])  # both with NumPy and without
def test_every_label_is_held_to_forward_play(first, step):
    game = Game(first=first)
    reached = forward.reachable(game)
    boards = list(forward.fillings(game))[::step]
    second = "XO".replace(first, "")
    frame = pd.DataFrame({"board": boards, "ok": "yes", "next": first, "end": "unreachable"})
    wrong = {
        ("valid", "ok"): [cells not in reached for cells in boards],
        ("result", "end"): [cells in reached for cells in boards],
        ("to_move", "next"): [c in reached and c.count(first) > c.count(second) for c in boards],
    }
    for (option, name), truth in wrong.items():
        verdicts = check_many(frame, game, columns="board", **{option: name})
        entries = check_file(StringIO(frame.to_csv()), game, **{option: name})
        assert verdicts.wrong_result.tolist() == [entry.wrong_result for entry in entries] == truth


def test_the_turn_may_be_in_the_boards_symbols_and_either_may_be_next():
    boards = [[1] + [0] * 8] * 2
    found = check_many(boards, symbols=(1, -1, 0), to_move=[-1, 1])
    assert found.wrong_result.tolist() == [False, True]
    either = Game(first="either")
    assert check("XO.......", either).to_move is None
    assert not check_many(["XO......."] * 2, either, to_move=["X", "O"]).wrong_result.any()


@pytest.mark.parametrize("option", ["valid", "to_move"])
def test_an_unknown_label_is_an_error(option):
    with pytest.raises(BoardError, match="perhaps"):
        check_many(["XO......."], **{option: ["perhaps"]})
