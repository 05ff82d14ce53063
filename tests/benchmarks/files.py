"""Whole runs of the command on large files."""

import sys
from random import Random

import numpy as np
import pyspiel

import workloads
from inarow import CONNECT_FOUR, Game
from inarow.testing import sample_boards
from timing import COMMAND, HERE, last_release, peak_megabytes, process, race, show


def files(scratch):
    def against_the_release(name, lines, *options, runs=3):
        scratch.write_text("\n".join(lines))
        arguments = ["check", "--file", scratch, *options]
        ours, theirs = [COMMAND, *arguments], [sys.executable, "-m", "released", *arguments]
        works = (lambda c=c: process(c, scratch, scratch.parent) for c in (ours, theirs))
        show(f"{name}, {peak_megabytes(ours, scratch):.0f} MB", *race(*works, runs=runs))

    last_release(scratch.parent)
    numbers = np.random.default_rng(0).choice(3**16, 10**6, replace=False)
    marks = np.frombuffer(b".XO", np.uint8)[numbers[:, None] // 3 ** np.arange(16) % 3]
    fillings, small = [row.tobytes().decode() for row in marks], ("--size", "4x4", "-k", "4")
    against_the_release("a million random 4x4 fillings", fillings, *small, runs=1)
    drawn = (sample_boards(550_000, Game(4, 4, 4), seed=seed) for seed in (0, 1))
    valid = dict.fromkeys(board.cells for boards in drawn for board in boards)
    against_the_release("a million reachable 4x4 boards", list(valid)[: 10**6], *small)
    early = list(dict.fromkeys(sample_boards(100_000, CONNECT_FOUR, ply=8, seed=0)))[:67_557]
    rows = [",".join(board.cells.lower().replace(".", "b")) + ",win" for board in early]
    against_the_release(f"{len(rows):,} early Connect Four rows", rows, "--game", "connect-four")
    wide = ",".join(workloads.line_free(200, 200).cells)
    against_the_release("200x200 as a CSV row", [wide], "--size", "200x200", "-k", "5")
    against_the_release("2000x2000 as JSON", workloads.line_free(2000, 2000), "-k", "5", "--json")


def games(scratch):
    random, engine, lines = Random(0), pyspiel.load_game("connect_four"), []
    for _ in range(100_000):
        state = engine.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        lines.append("".join(str(column + 1) for column in state.history()))
    ours = [COMMAND, "moves", "--game", "connect-four", "--notation", "columns1", "--file", "-"]
    scratch.write_text("\n".join(lines[:10_000]))
    fewer = peak_megabytes(ours, scratch)
    scratch.write_text("\n".join(lines))
    print(
        f"moves --file: {fewer:.0f} MB for 10,000, {peak_megabytes(ours, scratch):.0f} MB for all"
    )
    totals = set(process(ours, scratch).replace(b",", b"").split())
    for checks in ("checked", "unchecked"):
        theirs = [sys.executable, HERE / "bare_referee.py", checks]
        assert set(process(theirs, scratch).split()) <= totals
        works = (lambda command=command: process(command, scratch) for command in (ours, theirs))
        show(f"100,000 Connect Four games; OpenSpiel, {checks}", *race(*works, runs=3))
