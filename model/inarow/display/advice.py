"""What to say of a slip in the rule language.

Where the slip's meaning is known, advice ends in "write" and the reader's own expression, mended.
Where it is not, advice says what the operator means, and offers nothing that could be pasted.
"""

import operator
from collections.abc import Callable
from typing import Any, NoReturn

from ..errors import quote

_COMPARISONS = {
    "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_BINARY = {
    "and": "&", "or": "|", "xor": "^", "add": "+", "sub": "-", "mul": "*", "truediv": "/",
    "floordiv": "//", "mod": "%", "pow": "**", "matmul": "@", "rshift": ">>", "lshift": "<<",
}  # fmt: skip
_OTHER_METHODS = {
    "__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">=", "__invert__": "~",
    "__neg__": "negation", "__abs__": "abs", "__len__": "len", "__contains__": "in",
    "implies": "implies", "iff": "iff",
}  # fmt: skip

# How the language says what an operator would, on two formulas and on two sets of cells.
_OF_FORMULAS = {
    "&": "{0} & {1}", "*": "{0} & {1}", "|": "{0} | {1}", "+": "{0} | {1}", "-": "{0} & ~{1}",
    ">>": "{0}.implies({1})", "implies": "{0}.implies({1})", "<<": "{1}.implies({0})",
    "iff": "{0}.iff({1})", "^": "~{0}.iff({1})",
}  # fmt: skip
_OF_CELLS = {"+": "{0} | {1}", "*": "{0} & {1}", "^": "({0} - {1}) | ({1} - {0})"}

_MEANINGS = {
    "in": "a rule has no board to look in; for two sets of cells, some() of their & says that "
    "they share a cell, and ~ denies it",
    "abs": "bound the number on each side, or give each of its signs a comparison of its own",
    "%": "list the values that the number may have, with any_of",
}
_BRACKETS = "&, | and ~ bind more tightly than a comparison, so put each comparison in brackets"
_ONLY_SUMS = "whole numbers can be added, subtracted and compared, and no more"
_KINDS = {
    "Formula": "a formula is true or false of a board, as a comparison of two counts is",
    "Cells": "a set of cells is a player's marks, the board, or what at() or cells() gives",
    "Lines": "a set of lines is what lines() gives",
    "Number": "a number is a whole one, or what count() gives",
}
_SETS = "Cells", "Lines"
_NUMBERS = "Number", "int"
_LONGEST_CODE = 200  # a longer tree is not written back to its author


class AdviceError(TypeError):
    """A slip in the rule language. Its message is meant for whoever made the slip."""


class _NoCode(Exception):
    """A value cannot be written as what is needed, so nothing that could be pasted is offered."""


def refusals() -> dict[str, Callable[..., NoReturn]]:
    """A method for each of Python's operators, by its name, which raises advice."""
    methods = {name: _refusal(sign) for name, sign in _OTHER_METHODS.items()}
    for name, sign in _BINARY.items():
        methods[f"__{name}__"] = _refusal(sign)
        methods[f"__r{name}__"] = _refusal(sign, is_reflected=True)
    return methods


def _refusal(sign: str, is_reflected: bool = False) -> Callable[..., NoReturn]:
    def refuse(tree: object, other: object = None) -> NoReturn:
        raise misused(sign, other, tree) if is_reflected else misused(sign, tree, other)

    return refuse


def misused(sign: str, left: object, right: object) -> TypeError:
    """The error for an operator that makes no sense for these operands. One of them is a tree."""
    tree, other = (left, right) if _kind(left) in _KINDS else (right, left)
    if other is ...:
        return wrong_kind("Number" if sign in _COMPARISONS else "Formula", other)
    try:
        advice = _instead_of(sign, left, right)
    except _NoCode:
        advice = _ONLY_SUMS if _kind(tree) == "Number" else _KINDS[_kind(tree)]
    beside = "" if other is None or sign == "in" else f" and {quote(other)}"
    return AdviceError(f"{sign} does not apply to {quote(tree)}{beside}; {advice}")


def wrong_kind(expected: str, value: object) -> TypeError:
    """The error for a value that stands where one of the class named `expected` should."""
    if value is ...:
        return AdviceError(f"expected {expected}, not ...; that is a blank to fill in")
    try:
        advice = _how_to_make(expected, value)
    except _NoCode:
        advice = _KINDS.get("Number" if expected == "int" else expected, "")
    return AdviceError(f"expected {expected}, not {quote(value)}{'; ' if advice else ''}{advice}")


def _instead_of(sign: str, left: object, right: object) -> str:
    kinds = {_kind(left), _kind(right)}
    has_a_number = not kinds.isdisjoint(_NUMBERS)
    if sign in ("&", "|") and "Formula" in kinds and kinds <= {"Formula", "bool"}:
        return "True and False have no place in a rule, since they say nothing of the board"
    if sign in _MEANINGS:
        return _MEANINGS[sign]
    if sign in _COMPARISONS:
        return _instead_of_comparing(sign, left, right)
    if sign in ("&", "|", "~") and has_a_number:
        return _BRACKETS
    if sign in ("~", "negation", "len"):
        return _instead_of_unary(sign, left)
    if sign in _OF_CELLS and kinds == {"Cells"}:
        return f"for two sets, write {_OF_CELLS[sign].format(_bracketed(left), _bracketed(right))}"
    counts_things = sign in ("+", "-", "*") and "Formula" not in kinds
    if sign in _OF_FORMULAS and not has_a_number and not counts_things:
        mended = _OF_FORMULAS[sign].format(_as_formula(left), _as_formula(right))
        purpose = "for two formulas" if kinds == {"Formula"} else "to say that there is one"
        return f"{purpose}, write {mended}"
    return _instead_of_arithmetic(sign, left, right)


def _instead_of_comparing(sign: str, tree: Any, other: Any) -> str:
    is_equality = sign in ("==", "!=")
    is_a_formula = _kind(tree) == "Formula"
    if isinstance(other, bool) or (is_a_formula and isinstance(other, int)):
        if_true = _COMPARISONS[sign](True, other)
        if if_true != _COMPARISONS[sign](False, other):
            mended = _as_formula(tree) if if_true else f"~{_as_formula(tree)}"
            return f"a formula is true or false as it stands, so write {mended}"
    if is_equality and isinstance(other, list | tuple | set) and not other and _kind(tree) in _SETS:
        denial = "~" if sign == "==" else ""
        return f"to say whether there is any, write {denial}{_as_formula(tree)}"
    if isinstance(other, str) and _kind(tree) == "Cells":
        return "a rule knows no X or O; a cell is a player's if some() of the & of the two is true"
    if is_equality and {_kind(tree), _kind(other)} <= set(_SETS):
        return "lines can be counted, with count(), but two sets of them cannot be compared"
    return f"to compare how many, write {_as_number(tree)} {sign} {_as_number(other)}"


def _instead_of_unary(sign: str, tree: object) -> str:
    match sign, _kind(tree):
        case "~" | "negation", "Cells":
            return f"for all the other cells, write BOARD - {_bracketed(tree)}"
        case "~" | "negation", "Lines":
            return f"to say that there is none, write ~{_as_formula(tree)}"
        case "negation", "Formula":
            return f"to deny it, write ~{_as_formula(tree)}"
        case "negation", "Number":
            return f"take it from zero: write 0 - {_as_number(tree)}"
    return f"for how many there are, write {_as_number(tree)}"


def _instead_of_arithmetic(sign: str, left: Any, right: Any) -> str:
    tree, other = (left, right) if _kind(left) in _KINDS else (right, left)
    if "Formula" in (_kind(left), _kind(right)):
        raise _NoCode
    if sign in ("+", "-"):
        return f"only numbers add up, so write {_as_number(left)} {sign} {_as_number(right)}"
    if sign == "*" and _kind(other) == "int" and 0 < other <= 100:
        return f"numbers only add and subtract, so write sum([{_as_number(tree)}] * {other})"
    raise _NoCode


def _how_to_make(expected: str, value: object) -> str:
    match expected, _kind(value):
        case "Formula", "Cells" | "Lines":
            return f"to say that there is one, write {_as_formula(value)}"
        case "Formula", "Number":
            return "compare the number with another"
        case "int", "Cells" | "Lines":
            return f"for how many there are, write {_as_number(value)}"
        case "Lines", "Cells":
            return f"for the lines within those cells, write lines({_code(value)})"
    raise _NoCode


def _kind(value: object) -> str:
    """The name of the kind of tree that a value is, or else of its class."""
    names = [cls.__name__ for cls in type(value).__mro__]
    return next((name for name in names if name in _KINDS), names[0])


def _as_formula(value: object) -> str:
    """Code for a formula, which can stand as an operand."""
    if _kind(value) in _SETS:
        return f"some({_code(value)})"
    if _kind(value) == "Formula":
        return _bracketed(value)
    raise _NoCode


def _as_number(value: Any) -> str:
    """Code for a number, which can stand as an operand. `some` is taken as meant for `count`."""
    match _kind(value):
        case "Cells" | "Lines":
            return f"count({_code(value)})"
        case "Formula" if value.op in ("some", "some_line"):
            return _as_number(value.args[0])
        case "int":
            return quote(value)
        case "Number":
            return _bracketed(value)
    raise _NoCode


def _bracketed(tree: Any) -> str:
    from .formulas import is_atom

    return _code(tree) if is_atom(tree) else f"({_code(tree)})"


def _code(tree: Any) -> str:
    from .formulas import python

    code = python(tree, _LONGEST_CODE)
    if not code:
        raise _NoCode
    return code
