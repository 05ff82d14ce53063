"""What a person at a terminal sees, and a pipe does not."""

import gzip
import re
import subprocess
import sys

import pytest

from inarow.cli.arguments import COMMANDS

COLOUR = re.compile("\x1b\\[[0-9;]*m")


@pytest.fixture
def at_a_terminal(run, monkeypatch):
    def run_there(*args, **environment):
        with monkeypatch.context() as patch:
            patch.delenv("NO_COLOR", raising=False)
            for name, value in ({"TERM": "xterm"} | environment).items():
                patch.setenv(name, value)
            patch.setattr(sys.stdout, "isatty", lambda: True)
            return run(*args).out

    return run_there


@pytest.mark.parametrize("command", ["check XXX/OO./O..", "check XO.......", "repair XX./XO./..."])
def test_colour_only_adds_to_what_a_pipe_gets(run, at_a_terminal, command):
    plain = run(*command.split()).out
    coloured = at_a_terminal(*command.split())
    assert "\x1b" not in plain
    assert len(set(COLOUR.findall(coloured))) >= 3  # a mark, a verdict or a fault, and the end
    assert COLOUR.sub("", coloured) == plain == at_a_terminal(*command.split(), NO_COLOR="1")


@pytest.mark.parametrize("command", ["witness XO./.../...", "moves 0,0 0,1"])
def test_moves_are_drawn_with_their_numbers_only_at_a_terminal(run, at_a_terminal, command):
    plain = run(*command.split()).out
    drawn = at_a_terminal(*command.split(), NO_COLOR="1")
    assert plain.count("\n") == 1
    assert re.search("X1 +O2", drawn)
    assert drawn.endswith(plain)
    assert at_a_terminal(*command.split(), "--json") == run(*command.split(), "--json").out


def test_the_bare_command_shows_the_help_with_the_main_commands_first(run):
    code, out, _ = run()
    assert code == 0
    assert re.findall(r"(?m)^  ([a-z-]+)  ", out)[: len(COMMANDS)] == list(COMMANDS)
    assert out.index("  check ") < out.index("study the rules:") < out.index("  prove ")


def test_lines_can_come_from_a_pipe():
    command = [sys.executable, "-m", "inarow", "moves", "--lines", "-", "0,0 1,1 2,1"]
    done = subprocess.run(command, input="[[[0, 0], [2, 1]]]", capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("A\n", "")


@pytest.mark.parametrize("name", ["boards.txt", "boards.txt.gz"])
def test_progress_counts_the_boards_of_any_file(run, tmp_path, monkeypatch, name):
    counts = []
    text = b"XO.......\n" * 600
    (tmp_path / name).write_bytes(gzip.compress(text) if name.endswith("gz") else text)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("tqdm.tqdm.update", lambda bar, more: counts.append(more))
    assert run("check", "--file", tmp_path / name).code == 0
    assert counts == [256, 512]
