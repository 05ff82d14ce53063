"""What to say of a slip in the rule language. Advice ends in "write" and code that runs."""

from collections.abc import Callable
from typing import Any, NoReturn

from ..errors import quote

_COMPARISONS = ("==", "<", "<=", ">", ">=")
_BRACKETS = (
    "&, | and ~ bind more tightly than a comparison, so each comparison needs brackets; "
    "for example, write (count(FIRST) >= count(SECOND)) & (count(FIRST) <= count(SECOND) + 1)"
)
_EXAMPLES = {
    "Formula": "some(FIRST)",
    "Cells": "FIRST",
    "Lines": "lines(FIRST)",
    "Number": "count(FIRST)",
}
_LONGEST_CODE = 200  # a longer tree is not written back to its author; an example stands for it


def refusal(operator: str) -> Callable[..., NoReturn]:
    """A method for an operator that a kind of tree does not have."""

    def refuse(tree: object, other: object = None) -> NoReturn:
        raise misused(operator, tree, other)

    return refuse


def misused(operator: str, tree: object, other: object) -> TypeError:
    """The error for an operator that makes no sense for `tree`, with `other` as its operand."""
    kind = _kind(tree)
    if other is ...:
        return wrong_kind("Formula" if operator not in _COMPARISONS else "Number", other)
    if operator in _COMPARISONS and kind == "Formula":
        advice = f"a formula is true or false as it stands; to deny it, write ~({_code(tree)})"
    elif operator in _COMPARISONS:
        advice = f"to compare how many, write {_as_number(tree)} {operator} {_as_number(other)}"
    elif kind == "Number" or _kind(other) in ("Number", "int"):
        advice = _BRACKETS
    elif kind == "Formula":
        return wrong_kind("Formula", other)
    elif operator == "~" and kind == "Cells":
        advice = f"for all the other cells, write BOARD - {_bracketed(tree)}"
    elif operator == "~":
        advice = f"to say that there is none, write ~{_as_formula(tree)}"
    elif operator in ("&", "|"):
        mended = f"{_as_formula(tree)} {operator} {_as_formula(other)}"
        advice = f"to say that there is one, write {mended}"
    else:
        mended = f"{_as_formula(tree)}.{operator}({_as_formula(other)})"
        advice = f"to say that there is one, write {mended}"
    return TypeError(f"{operator} does not apply to {quote(tree)}; {advice}")


def wrong_kind(expected: str, value: object) -> TypeError:
    """The error for a value that stands where one of the class named `expected` should."""
    advice = _how_to_make(expected, value)
    problem = f"expected {expected}, not {'...' if value is ... else quote(value)}"
    return TypeError(f"{problem}; {advice}" if advice else problem)


def _how_to_make(expected: str, value: object) -> str | None:
    kind = _kind(value)
    if value is ...:
        return f"that is a blank to fill in; for example, write {_EXAMPLES.get(expected, 1)}"
    match expected, kind:
        case "Formula", "Cells" | "Lines":
            return f"to say that there is one, write {_as_formula(value)}"
        case "Formula", "Number" | "int":
            return _BRACKETS
        case "Formula", "bool":
            return (
                "== builds a formula from two numbers or two sets of cells only; for two "
                "formulas, use iff; for example, write some(FIRST).iff(some(SECOND))"
            )
        case "int", "Cells" | "Lines":
            return f"for how many there are, write {_as_number(value)}"
        case "Lines", "Cells":
            return f"for the lines within those cells, write lines({_code(value)})"
        case "Cells", "list" | "set" | "tuple":
            return "name cells with at or cells; for example, write cells([(0, 0), (1, 1)])"
        case "Cells", "Formula":
            return "make each side a formula; for example, write some(FIRST) & some(SECOND)"
    return None


def _kind(value: object) -> str:
    """The name of the kind of tree that a value is, or else of its class."""
    names = [cls.__name__ for cls in type(value).__mro__]
    return next((name for name in names if name in _EXAMPLES), names[0])


def _as_formula(value: object) -> str:
    if _kind(value) in ("Cells", "Lines"):
        return f"some({_code(value)})"
    return _bracketed(value) if _kind(value) == "Formula" else _EXAMPLES["Formula"]


def _as_number(value: object) -> str:
    if _kind(value) in ("Cells", "Lines"):
        return f"count({_code(value)})"
    if _kind(value) == "int":
        return quote(value)
    return _code(value) if _kind(value) == "Number" else "1"


def _bracketed(tree: Any) -> str:
    from .formulas import is_atom

    return _code(tree) if is_atom(tree) else f"({_code(tree)})"


def _code(tree: Any) -> str:
    from .formulas import python

    return python(tree, _LONGEST_CODE) or _EXAMPLES[_kind(tree)]
