"""Marks a reader's answer, without giving the right one away."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from ..display.advice import AdviceError
from ..display.words import printable
from ..errors import BoardError, IllegalMoveError, quote
from ..expr import Node


def check_answer(
    answer: object,
    expected: object | Callable[[Any], object],
    *,
    among: Sequence[object] = (),
    form: str = "",
    hint: str = "try again",
) -> None:
    """Print whether an answer to an exercise is right. It never raises.

    Args:
        answer: The reader's answer, or `...` for none yet.
        expected: The right answer, or a test to call with the reader's. A test may say why it
            fails, in an `assert` or in its result.
        among: The choices, which an answer that is none of them is told. A mark may be in any case.
        form: What kind of answer is wanted, which one that the test cannot take is told.
        hint: What a wrong answer is told, unless a test gives its own reason.

    >>> check_answer(4, 2 + 2)
    Right.
    >>> check_answer("2", lambda number: number % 2 == 0, among=[1, 2, 3])
    Not yet: the answer is 1, 2 or 3, not '2'.
    """
    if answer is ...:
        print("Put your answer in place of the ... and run this cell again.")
        return
    if isinstance(answer, str) and answer in ("x", "o") and answer.upper() in among:
        answer = answer.upper()
    wanted = _form_wanted(expected, among, form)
    wrong_form = f"Not yet: the answer is {wanted}, not {printable(quote(answer))}."
    try:
        has_the_form = _has_the_form(answer, expected, among)
        print(_marked(answer, expected, hint) if has_the_form else wrong_form)
    except (AdviceError, AssertionError, BoardError, IllegalMoveError) as error:
        print(f"Not yet: {printable(str(error)) or hint}.")
    except Exception:
        print(wrong_form)


def _marked(answer: object, expected: object, hint: str) -> str:
    if isinstance(expected, Node):  # `==` would build a formula
        result: object = _is_the_same_tree(answer, expected)
    else:
        result = expected(answer) if callable(expected) else bool(answer == expected)
    if result:
        return "Right."
    says_why = hasattr(result, "_repr_pretty_")  # as a comparison or a report does
    return f"Not yet: {result}" if says_why else f"Not yet: {hint}."


def _is_the_same_tree(answer: object, expected: Node) -> bool:
    return isinstance(answer, Node) and answer.key is expected.key


def _has_the_form(answer: object, expected: object, choices: Sequence[object]) -> bool:
    if choices and answer not in choices:
        return False
    return _is_number(answer) or not _is_number(expected)


def _form_wanted(expected: object, choices: Sequence[object], form: str) -> str:
    if choices:
        *others, last = map(repr, choices)
        return f"{', '.join(others)} or {last}" if others else last
    if form:
        return form
    return "a number in digits, with no quotes" if _is_number(expected) else "of another kind"


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
