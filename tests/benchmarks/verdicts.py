"""Verdicts without gravity: one board, many boards, and huge ones."""

import compileall
import sys
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

import forward
import inarow
import workloads
from bare_judge import hand_written
from inarow import TIC_TAC_TOE, Game, check, is_valid, is_valid_many
from inarow.geometry import geometry_of
from timing import (
    COMMAND,
    HERE,
    each,
    first_release,
    peak_megabytes,
    process,
    race,
    seconds,
    show,
    timed,
)

ROW_LISTS = [[c[:3], c[3:6], c[6:]] for c in forward.fillings(TIC_TAC_TOE)]


def single(scratch):
    def first_sight(boards, game):
        inarow.validator._verdicts.clear()
        geometry_of(game).lines.cache_clear()
        for board in boards:
            is_valid(board, game)

    def show_each(name, ours, theirs):
        show(name, *(time / len(ROW_LISTS) for time in race(ours, theirs, runs=30)))

    assert list(map(is_valid, ROW_LISTS)) == list(map(hand_written, ROW_LISTS))
    peer, random = each(hand_written, ROW_LISTS), Random(0)
    larger = [["".join(random.choices("XO.", k=4)) for _ in range(4)] for _ in ROW_LISTS]
    kinds = {
        "3x3 row lists": (ROW_LISTS, TIC_TAC_TOE),
        "3x3 strings": (list(map("".join, ROW_LISTS)), TIC_TAC_TOE),
        "3x3 strings with slashes": (list(map("/".join, ROW_LISTS)), TIC_TAC_TOE),
        "3x3 nested lists": ([list(map(list, rows)) for rows in ROW_LISTS], TIC_TAC_TOE),
        "3x3 row lists, an equal Game()": (ROW_LISTS, Game()),
        "3x3 row lists, O first": (ROW_LISTS, Game(first="O")),
        "4x4 row lists, k=3": (larger, Game(4, 4, 3)),
    }
    for name, (boards, game) in kinds.items():
        show_each(f"is_valid, first sight, {name}", partial(first_sight, boards, game), peer)
    released = each(first_release(scratch.parent).is_valid, ROW_LISTS)
    for name, theirs in (("hand-written", peer), ("first release", released)):
        show_each(f"is_valid, cache hit; {name}", each(is_valid, ROW_LISTS), theirs)


def batch(scratch):
    picks = np.random.default_rng(0).integers(len(ROW_LISTS), size=10**6)
    values = [[[".XO".index(mark) for mark in row] for row in rows] for rows in ROW_LISTS]
    boards = [ROW_LISTS[pick] for pick in picks]
    for dtype in (np.int8, np.int64):
        array = np.array(values, dtype)[picks]
        assert is_valid_many(array, o=2).tolist() == list(map(hand_written, boards))
        times = race(lambda array=array: is_valid_many(array, o=2), each(hand_written, boards))
        show(f"is_valid_many, a million boards, {dtype.__name__}", *times)


def judge(scratch):
    compileall.compile_dir(Path(inarow.__file__).parent, quiet=1)  # as pip does on installing
    boards = Random(0).choices(ROW_LISTS, k=20_000)
    scratch.write_text("\n".join(["20000", *map("".join, boards)]))
    ours, theirs = [COMMAND, "judge"], [sys.executable, HERE / "bare_judge.py"]
    assert process(ours, scratch) == process(theirs, scratch)
    times = race(lambda: process(ours, scratch), lambda: process(theirs, scratch), runs=100)
    show(f"inarow judge, 20,000 boards, {peak_megabytes(ours, scratch):.0f} MB", *times)
    rows = str(workloads.line_free(1000, 1000)).split("/")
    scratch.write_text("\n".join(["1000 5", *rows]))
    (time,) = race(lambda: process([*ours, "--format", "kattis"], scratch))
    show("inarow judge, kattis 1000x1000, against its time limit", time, 1)


def scaling(scratch):
    def measure(side, fill):
        game, text = Game(side, side, 5), str(fill(side))

        def work():
            geometry_of(game).lines.cache_clear()
            str(check(text, game))

        (time,) = race(work, runs=15)
        tracemalloc.start()
        work()
        memory = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return time, memory

    fills = {
        "no line": lambda side: workloads.line_free(side, side),
        "all lines": lambda side: inarow.Board(side, side, "XO" * (side * side // 2)),
    }
    for name, fill in fills.items():
        small, large = measure(316, fill), measure(1000, fill)
        show(
            f"check, 1000x1000 to 316x316, {name}; {large[1] / small[1]:.1f}x memory",
            large[0],
            small[0],
        )


def census(scratch):
    scratch.write_text("")
    command = [COMMAND, "census", "--size", "4x4", "-k", "4"]
    positions, time = timed(forward.reachable, Game(3, 4, 3))
    scaled = time * 9_722_011 / len(positions)
    name = f"census, 4x4, {peak_megabytes(command, scratch):.0f} MB; 3x4 forward play scaled"
    show(name, seconds(process, command, scratch), scaled)
