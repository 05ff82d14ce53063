"""Calls Z3 safely from any thread, and so that Ctrl-C still stops it."""

from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic
from typing import Any

import z3


def new_context() -> Any:
    """Z3's default context is not safe across threads, so each job has its own."""
    context = z3.Context()
    z3.Z3_enable_concurrent_dec_ref(context.ref())  # any thread may collect the garbage
    return context


def solve(solver: Any, deadline: float, steps: int = 0) -> Any:
    """sat, unsat or unknown. `steps` is a limit that, unlike time, is the same on any machine."""
    if (seconds := deadline - monotonic()) <= 0:
        return z3.unknown
    # Z3 would answer Ctrl-C with "unknown", so it runs aside while Python waits for the signal.
    solver.set(timeout=int(min(seconds, 10**6) * 1000) + 1, rlimit=steps, ctrl_c=False)
    with ThreadPoolExecutor(1) as aside:
        answer = aside.submit(solver.check)
        try:
            return answer.result()
        finally:
            while not answer.done():
                solver.interrupt()
                wait([answer], 0.05)
