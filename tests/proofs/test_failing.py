"""A prover that is broken, stopped or shared between threads proves nothing that is false."""

import os
import signal
import subprocess
import sys
from itertools import count as counter

import pytest
from constraint import Problem

from inarow import RULES, Game, Rule, check, prove
from inarow.expr import FIRST, count
from inarow.proofs.claims import Claim
from inarow.rules import without
from inarow.solvers import sympy_gates

FEW = Rule("few", "The first player has one mark at most.", count(FIRST) <= 1)


@pytest.mark.parametrize(
    ("game", "rules", "theorem"),
    [
        (Game(2, 2), without("count_relation"), "complete"),
        (Game(2, 2), [*RULES, FEW], "sound"),
        (Game(2, 2, gravity=True), RULES, "complete"),
        (Game(2, 2, gravity=True), [*RULES, FEW], "sound"),
        (Game(4, 4), [*RULES, FEW], "sound"),
        (Game(4, 4), without("count_relation"), "complete"),
    ],
    ids=range(6),
)
def test_a_model_that_is_not_confirmed_leaves_the_theorem_undecided(
    game, rules, theorem, monkeypatch
):
    assert getattr(prove(game, rules), theorem).outcome == "false"
    monkeypatch.setattr(Claim, "is_refuted_by", lambda *args: False)
    found = getattr(prove(game, rules), theorem)
    assert (found.outcome, "could not be confirmed" in found.method) == ("undecided", True)


@pytest.mark.parametrize("gravity", [False, True])
def test_on_small_boards_python_constraint_says_what_is_reachable(gravity, monkeypatch):
    game = Game(2, 2, gravity=gravity)
    assert check("../XO", game).reachable
    monkeypatch.setattr(Problem, "getSolutionIter", lambda problem: iter(()))
    assert not check("../XO", game).reachable
    assert prove(game, [*RULES, FEW]).sound.outcome == "undecided"


@pytest.mark.parametrize("limit", [0, 100, 3_000])
def test_the_time_limit_bounds_sympy(limit, monkeypatch):
    ticks = counter()
    for module in (sympy_gates, sys.modules[prove.__module__]):
        monkeypatch.setattr(module, "monotonic", ticks.__next__)
    theorem = prove(time_limit=limit).sound
    assert (theorem.outcome, "time limit" in theorem.method) == ("undecided", True)
    assert next(ticks) <= limit + 5


@pytest.mark.slow
def test_proofs_in_several_threads():
    script = """
from concurrent.futures import ThreadPoolExecutor
from inarow import prove_every_size
with ThreadPoolExecutor(4) as pool:
    print(sum(pool.map(lambda _: bool(prove_every_size()), range(12))))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "12\n"


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_z3():
    script = """
import os, signal, threading, z3
from inarow.solvers.z3_calls import new_context, solve
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = z3.Solver(ctx=(context := new_context()))
holes = [[z3.Bool(f"{p}_{h}", context) for h in range(20)] for p in range(21)]  # no end in sight
solver.add(*map(z3.Or, holes))
solver.add([~(a[h] & b[h]) for i, a in enumerate(holes) for b in holes[:i] for h in range(20)])
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
solve(solver, float("inf"))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGINT
