"""Times inarow beside its peers. Name benchmarks as arguments, or none for them all.

`race` gives the best of several runs, taken in turn so that both sides meet the same noise.
"""

import compileall
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

import numpy as np

import cp_sat
import inarow
import workloads
from bare_judge import hand_written
from inarow import CONNECT_FOUR, GOMOKU, TIC_TAC_TOE, Game, check, is_valid, is_valid_many, witness

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))
import forward  # noqa: E402

COMMAND = Path(sys.executable).with_name("inarow")
ROW_LISTS = [[c[:3], c[3:6], c[6:]] for c in forward.fillings(TIC_TAC_TOE)]


def seconds(work, *args):
    start = perf_counter()
    work(*args)
    return perf_counter() - start


def race(*works, runs=7):
    return map(min, zip(*([seconds(work) for work in works] for _ in range(runs)), strict=True))


def brief(time):
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "us")
    return f"{time * scale:.3g} {unit}"


def show(name, ours, theirs):
    ratio = f"{theirs / ours:,.1f}x faster" if ours < theirs else f"{ours / theirs:.1f}x its time"
    print(f"{name:<54}{brief(ours):>9}   peer {brief(theirs):>9}   {ratio}", flush=True)


def each(function, items):
    def work():
        for item in items:
            function(item)

    return work


def process(command, stdin):
    with open(stdin) as stream:
        return subprocess.run(command, stdin=stream, capture_output=True, check=True).stdout


def peak_megabytes(command, stdin):
    """Measured from a small launcher, since a child starts out as large as its parent."""
    launcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(process([sys.executable, "-c", launcher, *command], stdin)) / 1024


def single(scratch):
    cold = seconds(each(is_valid, ROW_LISTS)) / len(ROW_LISTS)
    assert list(map(is_valid, ROW_LISTS)) == list(map(hand_written, ROW_LISTS))
    legal = list(filter(is_valid, ROW_LISTS))
    for name, boards in (("reachable boards", legal), ("every board", ROW_LISTS)):
        ours, theirs = race(each(is_valid, boards), each(hand_written, boards), runs=40)
        show(f"is_valid, warm, {name}", ours / len(boards), theirs / len(boards))
    show("is_valid, cold, every board", cold, theirs / len(boards))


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


def gomoku(scratch):
    for name, runs in (("unfinished", []), ("won", [2]), ("unreachable", [2, 10])):
        board, peers = workloads.gomoku(Random(0), runs), (cp_sat.full_ordering, cp_sat.last_stone)
        assert {bool(f(board, GOMOKU)) for f in (witness, *peers)} == {name != "unreachable"}
        for peer in peers:
            works = [lambda f=f, board=board: f(board, GOMOKU) for f in (witness, peer)]
            show(f"witness, 201 stones, {name}; {peer.__name__}", *race(*works, runs=5))


def scaling(scratch):
    def measure(side, fill):
        game, text = Game(side, side, 5), str(fill(side))

        def work():
            inarow.geometry.grid_of(game).lines.cache_clear()
            check(text, game)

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
    start = perf_counter()
    positions = len(forward.reachable(Game(3, 4, 3)))
    scaled = (perf_counter() - start) * 9_722_011 / positions
    name = f"census, 4x4, {peak_megabytes(command, scratch):.0f} MB; 3x4 forward play scaled"
    show(name, seconds(process, command, scratch), scaled)


def gravity(scratch):
    def best(function, board):
        return min(seconds(function, board, CONNECT_FOUR) for _ in range(3))

    def peer(board):
        start = perf_counter()
        verdict = cp_sat.full_ordering(board, CONNECT_FOUR, time_limit=1)
        time = perf_counter() - start  # a time-out counts as 1 s, which flatters the peer
        assert verdict in (None, is_valid(board, CONNECT_FOUR))
        return time

    random = Random(0)
    late = [workloads.late_connect_four(random) for _ in range(3000)]
    groups = {
        "late": late,
        "late and reachable": [board for board in late if is_valid(board, CONNECT_FOUR)],
        "late and unreachable": [board for board in late if not is_valid(board, CONNECT_FOUR)],
        "tangled": [workloads.tangled_connect_four(random) for _ in range(200)],
        "climbed": [workloads.climbed_connect_four(random) for _ in range(10)],
    }
    for name, boards in groups.items():
        ours, theirs = [best(is_valid, board) for board in boards], list(map(peer, boards[:100]))
        explained = max(best(check, board) for board in boards)
        print(
            f"{len(boards):,} Connect Four boards, {name}: is_valid median {brief(median(ours))},"
            f" worst {brief(max(ours))}; check worst {brief(explained)}"
        )
        show(f"  is_valid, mean of the first {len(theirs)}", mean(ours[:100]), mean(theirs))


def proofs(scratch):
    scratch.write_text("")
    for size, limit in (("3x3", 5), ("3x4", 30)):
        time = seconds(process, [COMMAND, "prove", "--size", size], scratch)
        show(f"inarow prove, {size}, against its target", time, limit)


BENCHMARKS = {
    f.__name__: f for f in (single, batch, judge, gomoku, scaling, census, gravity, proofs)
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name](Path(folder) / "input")
