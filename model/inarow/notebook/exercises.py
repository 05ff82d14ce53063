"""Marks a reader's answer, without giving the right one away."""

from collections.abc import Callable
from typing import Any


def check_answer(answer: object, expected: object | Callable[[Any], object]) -> None:
    """Say whether `answer` equals `expected`, or passes it as a test. `...` is no answer yet.

    >>> check_answer(4, 2 + 2)
    Right.
    >>> check_answer(3, lambda number: number % 2 == 0)
    Not yet: try again.
    """
    if answer is ...:
        print("Put your answer in place of the ... and run this cell again.")
    elif expected(answer) if callable(expected) else answer == expected:
        print("Right.")
    else:
        print("Not yet: try again.")
