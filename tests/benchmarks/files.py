"""Whole runs of the command on large files."""

import json
import sys
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

import pyspiel

import forward
import workloads
from inarow import CONNECT_FOUR, Game
from inarow.testing import sample_boards
from timing import COMMAND, HERE, brief, peak_megabytes, process, race, seconds, show


def files(scratch):
    def command_for(lines, *options):
        scratch.write_text("\n".join(lines))
        return [COMMAND, "check", "--file", scratch, *options]

    def beside_a_csv_loop(name, lines, side, column, *peers_options):
        ours = command_for(lines, "--size", f"{side}x{side}", "-k", str(side), "--summary")
        theirs = [sys.executable, HERE / "bare_checker.py", str(side), str(column), *peers_options]
        totals = set(process(ours, scratch).replace(b",", b"").split())
        assert set(process(theirs, scratch).split()) <= totals
        works = (partial(process, command, scratch) for command in (ours, theirs))
        show(f"{name}, {peak_megabytes(ours, scratch):.0f} MB", *race(*works, runs=3))

    def alone(name, lines, *options):
        ours = command_for(lines, *options)
        time = seconds(process, ours, scratch)
        print(f"{name}: {brief(time)}, {peak_megabytes(ours, scratch):.0f} MB")

    small = Random(0).choices(list(forward.fillings(Game())), k=100_000)
    rows = [f"{number},{cells},yes" for number, cells in enumerate(small)]
    beside_a_csv_loop("1,000 3x3 boards in a CSV file", rows[:1000], 3, 1)
    beside_a_csv_loop("100,000 3x3 boards in a CSV file", rows, 3, 1)
    beside_a_csv_loop("the same, under a header", ["id,board,ok", *rows], 3, 1, "header")
    drawn = (sample_boards(550_000, Game(4, 4, 4), seed=seed) for seed in (0, 1))
    valid = dict.fromkeys(board.cells for boards in drawn for board in boards)
    beside_a_csv_loop("a million reachable 4x4 boards", list(valid)[: 10**6], 4, 0)
    alone("100,000 3x3 boards in a CSV file, with each fault explained", rows)
    early = list(dict.fromkeys(sample_boards(100_000, CONNECT_FOUR, ply=8, seed=0)))[:67_557]
    rows = [",".join(board.cells.lower().replace(".", "b")) + ",win" for board in early]
    alone(f"{len(rows):,} early Connect Four rows", rows, "--game", "connect-four")
    wide = ",".join(workloads.line_free(200, 200).cells)
    alone("200x200 as a CSV row", [wide], "--size", "200x200", "-k", "5")
    alone("2000x2000 as JSON", workloads.line_free(2000, 2000), "-k", "5", "--json")


def logs(scratch):
    random = Random(0)
    pool = [forward.random_game(CONNECT_FOUR, random)[1] for _ in range(1000)]
    ours = [COMMAND, "moves", "--game", "connect-four", "--notation", "columns0", "--file", "-"]
    start = datetime(2026, 1, 1, tzinfo=UTC)
    for size, order in [(100_000, "ply"), (1_000_000, "ply"), (1_000_000, "at")]:
        rows = []
        while len(rows) < size:
            game = len(rows)
            for ply, (_, col) in enumerate(random.choice(pool)):
                key = (
                    ply
                    if order == "ply"
                    else (start + timedelta(seconds=game + ply / 2)).isoformat()
                )
                rows.append(f"{game},{key},{'XO'[ply % 2]},{col}")
        random.shuffle(rows)
        scratch.write_text("\n".join([f"game_id,{order},player,column", *rows]))
        command = ours if order == "ply" else [*ours, "--sort-by", order]
        time = seconds(process, command, scratch)
        memory = peak_megabytes(command, scratch)
        print(f"a shuffled log of {size:,} rows, by {order}: {brief(time)}, {memory:.0f} MB")


def columns(scratch):
    """A table as `frame.to_json()` saves it."""
    ours = [COMMAND, "check", "--summary", "--file", "-"]
    fillings = list(forward.fillings(Game()))
    for size in (100_000, 1_000_000):
        boards = Random(0).choices(fillings, k=size)
        table = {"id": range(size), "board": boards, "ok": ["yes"] * size}
        scratch.write_text(
            json.dumps({name: dict(enumerate(each)) for name, each in table.items()})
        )
        time = seconds(process, ours, scratch)
        memory = peak_megabytes(ours, scratch)
        print(f"a JSON table by columns, of {size:,} rows: {brief(time)}, {memory:.0f} MB")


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
