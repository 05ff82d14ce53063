import json
import os
import re
import shlex
import signal
import subprocess
import sys
from decimal import Decimal
from math import factorial

import pytest

import inarow
from inarow import check
from inarow.cli.arguments import COMMANDS, parse

COMMAND = [sys.executable, "-m", "inarow"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, devices or a terminal")


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def test_check_draws_the_board_and_gives_the_reason(run):
    assert run("check", "XXX/OOX/OO.") == (
        1,
        "   0  1  2\n"
        "0 [X][X][X]\n"
        "1  O  O  X\n"
        "2  O  O  .\n"
        "unreachable\n"
        "  winner_implies_count: X has a line in the top row, so must have moved last, "
        "and be one mark ahead of O: 4 X, 4 O\n"
        "It would be legal had O started: try --first O or --first either.\n"
        "To look for the nearest reachable board: inarow repair XXX/OOX/OO.\n",
        "",
    )


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (["XO.......", "X........"], 0),
        (["XO.......", "XX......."], 1),
        (["XX.......", "junk"], 2),
        (["O........", "--first", "o"], 0),
        (["--X/-O-/---"], 0),
        (["-X-------"], 0),
        (["--x------", "-o-x-----"], 0),
        (["X........", "--first", "either", "O........", "--json", "XO......."], 0),
        (["--symbols", "-1.0,+1,nan", "--", "-1,1,nan,nan,nan,nan,nan,nan,nan"], 0),
        (["--symbols", "-,+,0", "-+0000000"], 0),
        (["-1,0,0,0,0,0,0,0,0", "--symbols", "-1,1,0"], 0),
        (["-k", 3, ".XXX/OXXO/OXOO"], 1),
        (["-k", 4, ".XXX/OXXO/OXOO"], 0),
        (["--size", "2x2", "-k", 2, "X.O."], 0),
        (["--size", "2x2", "-k", 2, "X.O.", "--gravity"], 1),
        (["--game", "gomoku", "X" + "." * 224], 0),
        (["--game", "connect-four", "X" + "." * 41], 1),
    ],
    ids=str,
)
def test_check_exit_codes(run, args, code):
    assert run("check", *args).code == code


def test_json_has_the_reports_fields(run):
    legal, illegal = objects(run("check", "--json", "X........", "O........").out)
    assert legal == {
        "board": "X../.../...",
        "valid": True,
        "status": "pending",
        "to_move": "O",
        "last_moves": [[0, 0]],
        "violations": [],
        "witness": [[0, 0]],
        "winner": None,
        "lines": [],
    }
    message = "O is ahead, but X moves first: 0 X, 1 O"
    assert illegal["violations"] == [
        {"rule": "count_relation", "message": message, "cells": [[0, 0]]}
    ]


def test_svg_is_the_notebooks_picture(run, tmp_path):
    run("check", "XXX/OOX/OOX", "--svg", tmp_path / "board.svg")
    assert (tmp_path / "board.svg").read_text().strip() == check("XXX/OOX/OOX")._repr_svg_()


def test_a_file_gets_its_faults_then_totals(run, saved):
    path = saved("board\nXXXOO....\nXX.......\nXO\nXO.......\n")
    code, out, err = run("check", "--file", path)
    assert code == 2
    assert out.startswith("line 3: XX./.../... is unreachable\n  count_relation: X is 2 marks")
    assert " ".join(out.split()).endswith(
        "3 boards checked, and 1 row with an error "
        "x_won 1 o_won 0 draw 0 pending 1 unreachable 1 count_relation 1"
    )
    assert "line 4: 2 cells found" in err
    assert "title" not in err
    rows = objects(run("check", "--file", path, "--json").out)
    assert [(row["line"], row.get("valid"), "error" in row) for row in rows] == [
        (2, True, False),
        (3, False, False),
        (4, None, True),
        (5, True, False),
    ]


def test_the_other_starter_is_suggested_only_if_it_explains_every_board(run, saved):
    hint = "Every unreachable board would be legal had O started"
    assert hint in run("check", "--file", saved("O........\nX........\nOOX......")).out
    assert hint not in run("check", "--file", saved("O........\nXX.......")).out
    assert hint not in run("check", "--file", saved("X........\nXO.......")).out


def test_witness(run):
    assert run("witness", "X.O......") == (0, "[[0,0],[0,2]]\n", "")
    assert run("witness", "XXX/OO./...", "--count").out == "12\n"
    assert len(set(run("witness", "XXX/OO./...", "--all").out.split())) == 12
    picks = [run("witness", "XXX/OO./...", "--random", "--seed", s).out for s in (1, 1, 2, 3)]
    assert picks[0] == picks[1]
    assert len(set(picks)) > 1
    assert objects(run("witness", "X.O......", "--count", "--json").out)[0]["count"] == 1


def test_witness_of_an_unreachable_board(run):
    code, out, err = run("witness", "O........")
    assert (code, out) == (1, "")
    assert "count_relation" in err
    assert run("witness", "O........", "--count")[:2] == (1, "0\n")


def test_a_count_of_thousands_of_digits_is_printed(run):
    out = run("witness", "--size", "1x2000", "-k", 2, "XO" * 1000, "--count").out
    assert Decimal(out) == factorial(1000) ** 2


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (["--game", "connect-four"], "4453"),
        (["--size", "2x12", "--gravity"], "12 1 12"),
        ([], "0,0 1,1"),
    ],
)
def test_a_printed_witness_can_be_played(run, game, moves):
    board = objects(run("moves", moves, "--json", *game).out)[0]["board"]
    printed = run("witness", board, *game).out
    assert objects(run("moves", printed, "--json", *game).out)[0]["board"] == board


def test_moves(run):
    assert run("moves", "[[0,0],[2,0],[1,1],[2,1],[2,2]]") == (0, "A\n", "")
    assert run("moves", "0,0", "0,0") == (1, "", "inarow: move 2: (0, 0) is already taken by X\n")


def test_rules(run):
    out = run("rules").out
    assert "At most one player has a line.\n  not (some(lines(first)) and" in out


def test_prove(run):
    code, out, _ = run("prove", "--size", "2x3", "-k", 2)
    assert (code, out.count("): proved"), "false" in out) == (0, 2, False)
    assert "count_relation: needed" in out
    assert "winner_exclusivity: redundant" in out
    assert "no_floating_marks: redundant here: it does not apply" in out
    assert out.splitlines()[-1].startswith("verdict: exactly right")
    code, out, _ = run("prove", "--size", "2x2", "--gravity")
    assert code == 1
    assert "no game reaches it" in out
    assert "[O]" in out
    assert run("prove", "--size", "2x2", "--without", "count_relation").code == 1


def test_census(run):
    assert run("census").out.split()[-10:][:2] == ["all", "5,478"]
    last = objects(run("census", "--json", "--symmetry").out)[-1]
    assert last == {
        "ply": 9,
        "positions": {"x_won": 12, "draw": 3},
        "games": {"x_won": 81_792, "draw": 46_080},
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_parse(run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(command, "--help")
    examples = capsys.readouterr().out.split("examples:\n")[1].split("\n\n")[0].splitlines()
    for example in examples:
        assert parse(shlex.split(re.split("[<>]", example)[0])[1:]).command == command


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["XXX/OOX/OOX"], "try inarow check XXX/OOX/OOX\n"),
        (["XXX", "OOX", "OOX"], "try inarow check XXX/OOX/OOX\n"),
        (["check", "XXX", "OOX", "OOX"], "slashes: inarow check XXX/OOX/OOX\n"),
        (["witnes", "X........"], "try inarow witness X........"),
        (["--json", "check"], "the command comes first"),
        (["check", "..../..../...."], "--size 3x4 -k N"),
        (["witness", "X?./.../..."], "inarow find --pattern"),
        (["find", "--where", "count(FIRST) >"], "in --where: SyntaxError"),
        (["find", "--where", "lines(FIRST)"], "a formula is true or false"),
        (["find", "--opening", "0,0 0,0"], "move 2"),
        (["find", "--size", "31x31"], "900 cells"),
        (["find", "--game", "gomoku", "--status", "draw", "--work-limit", 1], "undecided"),
        (["check"], "boards or --file"),
        (["check", "\x1b[2J"], r"'\x1b[2J'"),
        (["check", "--file", "no such file"], "No such file"),
        (["check", __file__], "use --file"),
        (["check", "X........", "--size", "99999x99999"], "1 to 2000"),
        (["check", "X........", "--size", "9" * 5000], "ROWSxCOLS"),
        (["check", "X........", "-k", "0"], "1 to 2000"),
        (["check", "X........", "-k", "-55"], "1 to 2000"),
        (["check", "X........", "-k", "9" * 5000], "-k"),
        (["check", "X........", "--svg", "no such folder/a.svg"], "No such file"),
        (["check", "--gravity", "......XO.", "--work-limit", 1], "undecided"),
        (["witness", "X........", "--seed", 1], "--random"),
        (["moves", "hello"], "not a list of moves"),
        (["judge", "--format", "other"], "kattis"),
        (["prove", "--every-size", "--game", "gomoku"], "takes no --game"),
        (["prove", "--time-limit", "-1"], "seconds"),
        (["check", "X........", "--work-limit", "-1"], "negative"),
        (["check", "X........", "--order", "sideways"], "columns-up"),
        (["check", "X........", "--summary"], "--file"),
        (["check", "X........", "--colour"], "--colour"),
        (["moves", "1", "--notation", "columns1"], "gravity"),
        (["moves", "0,0", "--result", "2"], "--file"),
        (["repair", "X........", "--max-moves", "1"], "--after"),
        (["cross-check", "--sample", "0"], "one board or more"),
        (["census", "--sample", "0"], "one board or more"),
        (["cases", "--format", "ccchk", "--game", "gomoku"], "only tic-tac-toe"),
        (["cases", "--format", "kattis"], "--output"),
        (["grade", "--", "no such program"], "'no such program'"),
        (["dance"], "invalid choice"),
        (["prove", "--without", "typo"], "count_relation"),
        (["census", "--game", "connect-four"], "--max-ply"),
        (["census", "--game", "connect-four"], "--sample"),
        (["census", "--max-ply", "-1"], "negative"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_arguments_get_one_line(run, args, says):
    code, out, err = run(*args)
    assert (code, out) == (2, "")
    assert says in err
    assert err[:-1].isprintable()
    assert len(err) < 400


@pytest.mark.parametrize("command", [["check", "--file"], ["judge"]], ids=" ".join)
@pytest.mark.parametrize(
    "content",
    [b"", b"\x89PNG\r\n", b"X\0O", "XO.......".encode("utf-16"), b"[" * 10**6, b'{"a":' * 10**5],
    ids=range(6),
)
def test_bad_files_get_one_line(run, saved, command, content):
    code, out, err = run(*command, saved(content))
    assert (code, err.count("\n")) == (2, 1)
    assert "reachable:" not in out


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("start", [b"", b'["', b"XO.\n"])
@pytest.mark.parametrize("command", [["check", "--file", "-"], ["judge"]], ids=" ".join)
def test_an_endless_line_is_refused(command, start):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *command], bufsize=0, **pipes) as process:
        process.stdin.write(start)
        with pytest.raises(BrokenPipeError):
            any(process.stdin.write(b"X" * 2**20) is None for _ in range(200))
        assert process.wait() == 2
        assert b"limit" in process.stderr.read()


@posix_only
@pytest.mark.parametrize(("stop", "code"), [("close", 141), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(stop, code):
    endless = [*COMMAND, "witness", "--all", "--size", "1x40", "XO" * 20]
    with subprocess.Popen(
        endless,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.wait(), process.stderr.read()) == (code, b"")


@pytest.mark.parametrize("command", [["census"], ["check", "--file"]], ids=" ".join)
def test_a_progress_bar_shows_only_on_a_terminal(run, saved, monkeypatch, command):
    args = command + [saved("XO.......\n")] * (command[0] == "check")
    plain = run(*args)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with_bar = run(*args)
    note = "inarow: note: read a board a line\n" if command[0] == "check" else ""
    assert (plain.err, plain.out) == (note, with_bar.out)
    assert "/s]" in with_bar.err


@posix_only
@pytest.mark.parametrize("redirect", [">&-", ">/dev/full", ">/dev/full 2>/dev/full", ">&- 2>&-"])
@pytest.mark.parametrize("command", ["check XX.......", "rules", "--help", "--version", "check -h"])
def test_an_output_that_cannot_be_written_is_never_the_answer_no(command, redirect):
    if "full" in redirect and not os.path.exists("/dev/full"):
        pytest.skip("there is no full device")
    done = subprocess.run(
        f"{shlex.join(COMMAND)} {command} {redirect}", shell=True, capture_output=True
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (2, False)


def test_errors_never_go_to_standard_output(run, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert run("check", "junk")[:2] == (2, "")


@pytest.mark.parametrize(
    ("error", "says"), [(KeyError, "unexpectedly"), (ImportError, "install inarow again")]
)
def test_any_failure_is_one_line_and_exit_code_2(run, monkeypatch, error, says):
    def fail(*args):
        raise error("oops")

    monkeypatch.setattr("inarow.ordering.model_orders", fail)
    code, out, err = run("witness", "XO.......")
    assert (code, out, err.count("\n"), says in err) == (2, "", 1, True)


def test_the_version(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capsys.readouterr().out == f"inarow {inarow.__version__}\n"


def test_witness_from_an_earlier_board_and_in_a_notation(run):
    assert run("witness", "XO./.X./...", "--from", "X........", "--notation", "letters") == (
        0,
        "b3 b2\n",
        "",
    )
    assert run("witness", "XO.......", "--from", "XO.......") == (0, "[]\n", "")
    assert (
        run("witness", "XO.......", "--notation", "sgf").out == "(;GM[4]FF[4]SZ[3];B[aa];W[ba])\n"
    )
    code, out, err = run("witness", "XO.......", "--from", "..X......")
    assert (code, out, "lacks" in err) == (1, "", True)


def test_several_lines_on_standard_input_are_one_game_with_a_note():
    done = subprocess.run(
        [*COMMAND, "moves", "-"], input="0,0\n1,1\n", capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, "--file" in done.stderr) == (0, "Pending\n", True)


def test_moves_given_to_check_are_sent_to_the_command_that_takes_them(run):
    for arguments in (["[[0,0],[1,1],[0,1]]"], ["4453", "--game", "connect-four"]):
        code, _, err = run("check", *arguments)
        assert code == 2
        assert run(*shlex.split(err.partition("moves: inarow ")[2])).out.startswith("Pending")
    assert "moves" not in run("check", "XO./.X").err
