"""Calls Z3 safely from any thread, and so that Ctrl-C still stops it."""

from time import monotonic
from typing import Any

import z3

from .interrupts import interruptible

_MOST_SECONDS = 10**6  # Z3 counts milliseconds in 32 bits


def new_context() -> Any:
    """Z3's default context is not safe across threads, so each job has its own."""
    context = z3.Context()
    z3.Z3_enable_concurrent_dec_ref(context.ref())  # any thread may collect the garbage
    return context


def solve(solver: Any, deadline: float, steps: int = 0) -> Any:
    """sat, unsat or unknown. `steps` is a limit that, unlike time, is the same on any machine."""
    seconds = min(deadline - monotonic(), _MOST_SECONDS)
    if seconds <= 0:
        return z3.unknown
    solver.set(timeout=int(seconds * 1000) + 1, rlimit=steps, ctrl_c=False)
    return interruptible(solver.check, solver.interrupt)
