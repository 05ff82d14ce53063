"""The variants, one step, unknown cells and a trace, each against its target."""

from contextlib import suppress
from itertools import pairwise
from random import Random
from statistics import mean

import workloads
from inarow import (
    CONNECT_FOUR,
    QUBIC,
    STANDARD_GOMOKU,
    WorkLimitError,
    check_step,
    completions,
    is_valid,
    trace_search,
    witness,
)
from inarow.notebook import all_boards
from timing import COMMAND, peak_megabytes, seconds, show


def best(function, *args):
    return min(seconds(function, *args) for _ in range(3))


def variants(scratch):
    def decide(board):
        with suppress(WorkLimitError):
            is_valid(board, STANDARD_GOMOKU)

    random = Random(0)
    cubes = [str(board) for _ in range(30) for board in workloads.random_game(random, QUBIC, 64)]
    show("is_valid, Qubic, mean; target", mean(best(is_valid, b, QUBIC) for b in cubes), 50e-6)
    played = [str(workloads.close_gomoku(random)) for _ in range(200)]
    for function, target in ((is_valid, 1e-3), (witness, 10e-3)):
        times = [best(function, board, STANDARD_GOMOKU) for board in played]
        show(f"{function.__name__}, Standard Gomoku, mean; target", mean(times), target)
        show("  worst; target", max(times), target)
    dense = [str(workloads.dense_overlines(random)) for _ in range(20)]
    time, hardest = max((seconds(decide, board), board) for board in dense)
    scratch.write_text("")
    memory = peak_megabytes([COMMAND, "check", "--game", "standard-gomoku", hardest], scratch)
    show(f"worst of 20 dense boards, {memory:.0f} MB; target", time, 10)


def questions(scratch):
    def count(pattern, *game):
        return completions(pattern, *game).count

    random = Random(0)
    games = [list(map(str, workloads.random_game(random, CONNECT_FOUR, 42))) for _ in range(100)]
    times = [best(check_step, *step, CONNECT_FOUR) for game in games for step in pairwise(game)]
    show("check_step, Connect Four, mean; target", mean(times), 0.5e-3)
    show("  worst; target", max(times), 0.5e-3)
    show("completions, all of 3x3; target", best(count, "?" * 9), 0.2)
    patterns = []
    for cells in (game[-1].replace("/", "") for game in games):
        hidden = random.sample([index for index, mark in enumerate(cells) if mark != "."], 6)
        patterns.append("".join("?" if i in hidden else mark for i, mark in enumerate(cells)))
    worst = max(seconds(count, pattern, CONNECT_FOUR) for pattern in patterns)
    show("completions, Connect Four, six cells, worst; target", worst, 1)
    traces = [best(trace_search, board) for board in all_boards()]
    show("trace_search, every 3x3 board, mean; target", mean(traces), 50e-3)
    show("  worst; target", max(traces), 50e-3)
