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
from inarow.counting.by_boards import count_by_boards
from timing import (
    COMMAND,
    HERE,
    brief,
    each,
    peak_megabytes,
    process,
    race,
    seconds,
    show,
    timed,
)

ROW_LISTS = [[c[:3], c[3:6], c[6:]] for c in forward.fillings(TIC_TAC_TOE)]


def single(scratch):
    def show_each(name, ours, theirs):
        show(name, *(time / len(ROW_LISTS) for time in race(ours, theirs, runs=30)))

    def each_in(game, boards):
        def work():
            for board in boards:
                is_valid(board, game)

        return work

    assert list(map(is_valid, ROW_LISTS)) == list(map(hand_written, ROW_LISTS))
    peer, random = each(hand_written, ROW_LISTS), Random(0)
    larger = [["".join(random.choices("XO.", k=4)) for _ in range(4)] for _ in ROW_LISTS]
    works = {
        "3x3 row lists": each(is_valid, ROW_LISTS),
        "3x3 strings": each(is_valid, list(map("".join, ROW_LISTS))),
        "3x3 strings with slashes": each(is_valid, list(map("/".join, ROW_LISTS))),
        "3x3 nested lists": each(is_valid, [list(map(list, rows)) for rows in ROW_LISTS]),
        "3x3 row lists, an equal Game()": each_in(Game(), ROW_LISTS),
        "3x3 row lists, O first": each_in(Game(first="O"), ROW_LISTS),
        "4x4 row lists, k=3": each_in(Game(4, 4, 3), larger),
    }
    for name, work in works.items():
        show_each(f"is_valid, {name}", work, peer)
    show_each("check, 3x3 row lists", each(check, ROW_LISTS), peer)


def batch(scratch):
    values = np.array([[[".XO".index(mark) for mark in row] for row in rows] for rows in ROW_LISTS])
    for size in (10**3, 10**4, 10**6):
        picks = np.random.default_rng(0).integers(len(ROW_LISTS), size=size)
        array, boards = values[picks], [ROW_LISTS[pick] for pick in picks]
        assert is_valid_many(array, symbols=(1, 2, 0)).tolist() == list(map(hand_written, boards))
        times = race(partial(is_valid_many, array, symbols=(1, 2, 0)), each(hand_written, boards))
        show(f"is_valid_many, {size:,} boards", *times)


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
    square = Game(4, 4, 4)
    every_board = seconds(count_by_boards, square, inarow.RULES, 16, False, lambda done: None)
    (by_classes,) = race(partial(inarow.census, square), runs=3)
    show("census, 4x4; judging every board of 4x4", by_classes, every_board)
    for options in ("--size 4x5 -k 4", "--size 5x5 -k 5", "--size 9x3 --layers 3"):
        command = [COMMAND, "census", *options.split()]
        memory, time = timed(peak_megabytes, command, scratch)
        show(f"census {options}, {memory:.0f} MB; the same", time, every_board)
    time = seconds(partial(inarow.census, Game(100, 100, 5), max_ply=1))
    print(f"census, 100x100 to one ply: {brief(time)}")
