"""Runs a solver that is written in C++ so that Ctrl-C still stops it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

_Answer = TypeVar("_Answer")

# On Windows, a wait with no timeout takes no signal. And a stop is lost if it comes too early.
_POLL_SECONDS = 0.05


def interruptible(solve: Callable[[], _Answer], stop: Callable[[], object]) -> _Answer:
    """What `solve` gives. It runs in a thread, while Python waits and so can take a signal.

    Left to take Ctrl-C itself, a solver would answer "unknown", and the program would go on.
    """
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(solve)
        try:
            while not answer.done():
                wait([answer], _POLL_SECONDS)
            return answer.result()
        finally:
            while not answer.done():
                stop()
                wait([answer], _POLL_SECONDS)
