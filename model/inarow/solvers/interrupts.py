"""Runs a solver that is written in C++ so that Ctrl-C still stops it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

_Answer = TypeVar("_Answer")

_SECONDS_BETWEEN_STOPS = 0.05  # a stop that comes before the solver has started is lost


def interruptible(solve: Callable[[], _Answer], stop: Callable[[], object]) -> _Answer:
    """What `solve` gives. It runs in a thread, while Python waits and so can take a signal.

    Left to take Ctrl-C itself, a solver would answer "unknown", and the program would go on.
    """
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(solve)
        try:
            return answer.result()
        finally:
            while not answer.done():
                stop()
                wait([answer], _SECONDS_BETWEEN_STOPS)
