"""What to say of a slip in the rule language. Nothing is guessed: each example is a general one."""

from collections.abc import Callable
from typing import NoReturn

from ..errors import quote

NO_TRUTH = (
    "a formula has no truth value without a board, so Python's and, or, not, if and in cannot "
    "take it; combine with &, | and ~, and put each comparison in brackets: for a number x, "
    '"x is 0 or 1" is `(x == 0) | (x == 1)`, and "x is from 0 to 1" is `(0 <= x) & (x <= 1)`'
)
NO_TRUTH_IN_A_RULE = (
    "a rule has no truth value without a board, so Python's and, or, not and if cannot take it; "
    "to require two rules, put both in the list, as in `[one, other]`"
)
NOT_IN_A_SET = (
    "a number of the board cannot be looked up in a set or a dictionary; for a number x, "
    '"x is 2 or 3" is `any_of(x == value for value in (2, 3))`, and ~ denies it'
)

# What each kind of tree is, and what can be done with it.
_KINDS = {
    "Formula": "a formula is true or false of a board, as `some(FIRST & at(0, 0))` and "
    "`count(FIRST) <= 4` are; formulas combine with &, |, ~ and .implies, and are not added, so "
    '"at most one of f and g" is `~(f & g)`; a comparison beside & or | needs brackets',
    "Number": "a number is a whole one, or a count such as `count(FIRST)`; numbers can be added, "
    "subtracted and compared, and a comparison beside & or | needs brackets, as in "
    "`(x == 0) | (x == 1)`",
    "Cells": "a set of cells is FIRST, SECOND, BOARD, or what at() or cells() gives; sets combine "
    "with |, & and -; `count(FIRST)` is the size of one, and `some(FIRST & at(0, 0))` says that "
    "two share a cell",
    "Lines": "a set of lines is what lines() gives; `count(lines(FIRST))` is how many there are, "
    "and `some(lines(FIRST))` says that there is one",
}
_BINARY = {
    "and": "&", "or": "|", "xor": "^", "add": "+", "sub": "-", "mul": "*", "truediv": "/",
    "floordiv": "//", "mod": "%", "pow": "**", "matmul": "@", "rshift": ">>", "lshift": "<<",
}  # fmt: skip
_OTHER_METHODS = {
    "__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">=", "__invert__": "~",
    "__neg__": "negation", "__abs__": "abs", "__len__": "len", "__contains__": "in",
    "implies": "implies", "iff": "iff",
}  # fmt: skip


class AdviceError(TypeError):
    """A slip in the rule language. Its message is meant for whoever made the slip."""


def refusals() -> dict[str, Callable[..., NoReturn]]:
    """A method for each of Python's operators, by its name, which raises advice."""
    methods = {name: _refusal(sign) for name, sign in _OTHER_METHODS.items()}
    for name, sign in _BINARY.items():
        methods[f"__{name}__"] = methods[f"__r{name}__"] = _refusal(sign)
    return methods


def _refusal(sign: str) -> Callable[..., NoReturn]:
    def refuse(tree: object, *others: object) -> NoReturn:
        raise misused(sign, tree, *others)

    return refuse


def misused(sign: str, tree: object, *others: object) -> TypeError:
    """The error for an operator that makes no sense for a tree, and any other operand."""
    if any(other is ... for other in others):
        return wrong_kind(_kind(tree), ...)
    operands = " and ".join(map(quote, [tree, *others]))
    return AdviceError(f"{sign} does not apply to {operands}; {_KINDS[_kind(tree)]}")


def wrong_kind(expected: str, value: object) -> TypeError:
    """The error for a value that stands where one of the class named `expected` should."""
    if value is ...:
        return AdviceError(f"expected {expected}, not ...; that is a blank to fill in")
    meaning = _KINDS.get("Number" if expected == "int" else expected)
    found = f"expected {expected}, not {quote(value)}"
    return AdviceError(found if meaning is None else f"{found}; {meaning}")


def _kind(tree: object) -> str:
    return next(cls.__name__ for cls in type(tree).__mro__ if cls.__name__ in _KINDS)
