"""Marks a reader's answer, without giving the right one away."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from ..display.words import printable
from ..errors import BoardError, quote


def check_answer(
    answer: object,
    expected: object | Callable[[Any], object],
    *,
    among: Sequence[object] = (),
    form: str = "",
) -> None:
    """Say whether `answer` equals `expected`, or passes it as a test. `...` is no answer yet.

    It never raises. An answer that is not `among` the choices, or that the test cannot take, is
    told the choices or the `form`. A test may say why it fails, in an `assert` or in its result.

    >>> check_answer(4, 2 + 2)
    Right.
    >>> check_answer("2", lambda number: number % 2 == 0, among=[1, 2, 3])
    Not yet: the answer is 1, 2 or 3, not '2'.
    """
    if answer is ...:
        print("Put your answer in place of the ... and run this cell again.")
        return
    if among:
        form = " or ".join(filter(None, [", ".join(map(repr, among[:-1])), repr(among[-1])]))
    elif _is_number(expected):
        form = form or "a number in digits, with no quotes"
    try:
        if (among and answer not in among) or (_is_number(expected) and not _is_number(answer)):
            raise TypeError
        result = expected(answer) if callable(expected) else bool(answer == expected)
        says_why = hasattr(result, "_repr_pretty_")  # as a comparison or a theorem does
        print("Right." if result else f"Not yet: {result if says_why else 'try again.'}")
    except (AssertionError, BoardError) as error:
        print(f"Not yet: {printable(str(error)) or 'try again'}.")
    except Exception:
        print(
            f"Not yet: the answer is {form or 'of another kind'}, not {printable(quote(answer))}."
        )


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
