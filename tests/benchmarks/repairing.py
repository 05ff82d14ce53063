"""Repair, beside a CP-SAT model of the same problem. Both must find the same cost."""

import gc
from functools import partial
from random import Random
from statistics import median

import numpy as np

import cp_sat
import forward
import workloads
from inarow import CONNECT_FOUR, GOMOKU, TIC_TAC_TOE, Board, is_valid, most_likely, nearest
from timing import brief, show, timed

PEER_RUNS = 20  # CP-SAT is given only the first boards of each kind


def repair(scratch):
    random, noise = Random(0), np.random.default_rng(0)
    small = [Board(3, 3, cells) for cells in forward.fillings(TIC_TAC_TOE)]
    random.shuffle(small)
    measure("every 3x3 board", [by_changes(board, TIC_TAC_TOE) for board in small])
    for name, game, most in (("Connect Four", CONNECT_FOUR, 42), ("Gomoku", GOMOKU, 120)):
        boards = []
        while len(boards) < 200:
            true = workloads.random_game(random, game, random.randint(1, most))[-1]
            seen = workloads.misread(random, true, random.randint(1, 2))
            if not is_valid(seen, game):
                boards.append(by_changes(seen, game))
        measure(f"{name}, one or two wrong cells", boards)
    strays = [set(random.sample(range(GOMOKU.area), 20)) for _ in range(20)]
    boards = [Board(15, 15, "".join(".X"[cell in each] for cell in range(225))) for each in strays]
    measure("Gomoku, 20 stray stones of X", [by_changes(board, GOMOKU) for board in boards])
    frames = []
    while len(frames) < 200:
        *_, last, true = workloads.random_game(random, CONNECT_FOUR, random.randint(1, 42))
        scores = np.exp([[3.5 * (mark == m) for m in "XO."] for mark in true.cells])
        scores *= noise.lognormal(size=scores.shape)
        chances = scores / scores.sum(1, keepdims=True)
        ours = partial(most_likely, chances.reshape(6, 7, 3), CONNECT_FOUR, after=last)
        frames.append((ours, partial(cp_sat.cheapest, -np.log(chances), CONNECT_FOUR, last)))
    measure("most_likely, Connect Four, after=", frames)


def by_changes(board, game):
    prices = [[int(mark != seen) for mark in "XO."] for seen in board.cells]
    return partial(nearest, board, game), partial(cp_sat.cheapest, prices, game)


def measure(name, problems):
    gc.freeze()  # or a sweep of the waiting problems would be charged to one of them
    repairs, ours = zip(*(timed(work) for work, _ in problems), strict=True)
    costs, theirs = zip(*(timed(work) for _, work in problems[:PEER_RUNS]), strict=True)
    for found, cost in zip(repairs, costs, strict=False):
        assert cost is None or abs(found.cost - cost) < 1e-3
    print(f"{name}: {len(ours):,} boards, median {brief(median(ours))}, worst {brief(max(ours))}")
    show(f"  median of the first {PEER_RUNS}; CP-SAT", median(ours[:PEER_RUNS]), median(theirs))
