"""What to say of a slip in the rule language. Advice ends in "write" and code that runs."""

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
    "__neg__": "negation", "__abs__": "abs", "__len__": "len", "implies": "implies", "iff": "iff",
}  # fmt: skip

# How the language says what an operator would, on two formulas and on two sets of cells.
_OF_FORMULAS = {
    "&": "{0} & {1}", "*": "{0} & {1}", "|": "{0} | {1}", "+": "{0} | {1}", "-": "{0} & ~{1}",
    ">>": "{0}.implies({1})", "implies": "{0}.implies({1})", "<<": "{1}.implies({0})",
    "iff": "{0}.iff({1})", "^": "~{0}.iff({1})",
}  # fmt: skip
_OF_CELLS = {"+": "{0} | {1}", "*": "{0} & {1}", "^": "({0} - {1}) | ({1} - {0})"}

_BRACKETS = (
    "&, | and ~ join comparisons, and bind more tightly than they do, so each needs brackets; "
    "for example, write (count(FIRST) >= count(SECOND)) & (count(FIRST) <= count(SECOND) + 1)"
)
_SAME_TREE = "== and != build a formula from two numbers or two sets of cells only"
_EXAMPLES = {
    "Formula": "some(FIRST)",
    "Cells": "FIRST",
    "Lines": "lines(FIRST)",
    "Number": "count(FIRST)",
}
_SETS = "Cells", "Lines"
_NUMBERS = "Number", "int"
_LONGEST_CODE = 200  # a longer tree is not written back to its author; an example stands for it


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
    tree, other = (left, right) if _kind(left) in _EXAMPLES else (right, left)
    if other is ...:
        return wrong_kind("Number" if sign in _COMPARISONS else "Formula", other)
    joins_a_formula = sign in ("&", "|") and _kind(tree) == "Formula"
    if joins_a_formula and _kind(other) not in _NUMBERS:
        return wrong_kind("Formula", other)
    return TypeError(f"{sign} does not apply to {quote(tree)}; {_instead_of(sign, left, right)}")


def wrong_kind(expected: str, value: object) -> TypeError:
    """The error for a value that stands where one of the class named `expected` should."""
    advice = _how_to_make(expected, value)
    problem = f"expected {expected}, not {'...' if value is ... else quote(value)}"
    return TypeError(f"{problem}; {advice}" if advice else problem)


def _instead_of(sign: str, left: object, right: object) -> str:
    kinds = {_kind(left), _kind(right)}
    has_a_number = not kinds.isdisjoint(_NUMBERS)
    if sign in _COMPARISONS:
        return _instead_of_comparing(sign, left, right)
    if sign in ("&", "|", "~") and has_a_number:
        return _BRACKETS
    if sign in ("~", "negation", "abs", "len"):
        return _instead_of_unary(sign, left)
    if sign in _OF_CELLS and kinds == {"Cells"}:
        return f"for two sets, write {_OF_CELLS[sign].format(_bracketed(left), _bracketed(right))}"
    is_logic = sign in ("implies", "iff", ">>", "<<")
    counts_things = sign in ("+", "-", "*") and "Formula" not in kinds
    if is_logic or (sign in _OF_FORMULAS and not has_a_number and not counts_things):
        mended = _OF_FORMULAS[sign].format(_as_formula(left), _as_formula(right))
        if kinds <= {"Formula"}:
            return f"for two formulas, write {mended}"
        if kinds <= {"Formula", *_SETS}:
            return f"to say that there is one, write {mended}"
        return f"each side must be true or false; for example, write {mended}"
    return _instead_of_arithmetic(sign, left, right)


def _instead_of_comparing(sign: str, tree: Any, other: Any) -> str:
    is_a_formula = _kind(tree) == "Formula"
    if isinstance(other, bool) or (is_a_formula and isinstance(other, int)):
        if_true = _COMPARISONS[sign](True, other)
        if if_true != _COMPARISONS[sign](False, other):
            mended = _as_formula(tree) if if_true else f"~{_as_formula(tree)}"
            return f"a formula is true or false as it stands, so write {mended}"
    mended = f"{_as_number(tree)} {sign} {_as_number(other)}"
    if _can_be_counted(tree) and _can_be_counted(other):
        return f"to compare how many, write {mended}"
    return f"only whole numbers compare; for example, write {mended}"


def _instead_of_unary(sign: str, tree: object) -> str:
    number = _as_number(tree)
    match sign, _kind(tree):
        case "~" | "negation", "Cells":
            return f"for all the other cells, write BOARD - {_bracketed(tree)}"
        case "~" | "negation", "Lines":
            return f"to say that there is none, write ~{_as_formula(tree)}"
        case "negation", "Formula":
            return f"to deny it, write ~{_as_formula(tree)}"
        case "negation", "Number":
            return f"take it from zero: write 0 - {number}"
        case "abs", "Number":
            both_ways = f"({number} <= 1) & ({number} >= -1)"
            return f"bound it on both sides; for example, for abs(...) <= 1, write {both_ways}"
    if _can_be_counted(tree):
        return f"for how many there are, write {number}"
    return f"only cells and lines have a size; for example, write {number}"


def _instead_of_arithmetic(sign: str, left: Any, right: Any) -> str:
    tree, other = (left, right) if _kind(left) in _EXAMPLES else (right, left)
    number = _as_number(tree)
    is_exact = _can_be_counted(left) and _can_be_counted(right)
    lead = "write" if is_exact else "for example, write"
    if sign in ("+", "-"):
        return f"only numbers add up, so {lead} {_as_number(left)} {sign} {_as_number(right)}"
    is_by_a_count = _kind(other) == "int" and 0 < other <= 100
    if sign == "*" and is_by_a_count:
        return f"numbers only add and subtract, so {lead} sum([{number}] * {other})"
    if sign == "%" and is_by_a_count and other is right:
        multiples = f"any_of({number} == n for n in range(0, 100, {other}))"
        return f"list the values; for example, for a remainder of 0 below 100, write {multiples}"
    return f"numbers only add and subtract; for example, write {number} + {number}"


def _how_to_make(expected: str, value: object) -> str | None:
    kind = _kind(value)
    if value is ...:
        return f"that is a blank to fill in; for example, write {_EXAMPLES.get(expected, 1)}"
    match expected, kind:
        case "Formula", "Cells" | "Lines":
            return f"to say that there is one, write {_as_formula(value)}"
        case "Formula", "Number":
            return f"compare the number with another; for example, write {_as_number(value)} > 0"
        case "Formula", "int":
            return f"a number is neither true nor false; for example, write {_EXAMPLES['Formula']}"
        case "Formula", "bool" if value:  # what != gives for two formulas
            just_one = "~some(FIRST).iff(some(SECOND))"
            return f"{_SAME_TREE}; for just one of two formulas, for example, write {just_one}"
        case "Formula", "bool":
            alike = "some(FIRST).iff(some(SECOND))"
            return f"{_SAME_TREE}; for two formulas to agree, for example, write {alike}"
        case "int", "Cells" | "Lines":
            return f"for how many there are, write {_as_number(value)}"
        case "Lines", "Cells":
            return f"for the lines within those cells, write lines({_code(value)})"
        case "Cells", "list" | "set" | "tuple":
            return "name cells with at or cells; for example, write cells([(0, 0), (1, 1)])"
        case "Cells", "Formula" | "Lines":
            return "make each side a formula; for example, write some(FIRST) & some(SECOND)"
    example = _EXAMPLES.get(expected, _EXAMPLES["Number"])
    return f"for example, write {example}" if kind in (*_EXAMPLES, "int") else None


def _kind(value: object) -> str:
    """The name of the kind of tree that a value is, or else of its class."""
    names = [cls.__name__ for cls in type(value).__mro__]
    return next((name for name in names if name in _EXAMPLES), names[0])


def _as_formula(value: object) -> str:
    """Code for a formula, which can stand as an operand."""
    if _kind(value) in _SETS:
        return f"some({_code(value)})"
    if _kind(value) == "Number":
        return f"({_as_number(value)} > 0)"
    return _bracketed(value) if _kind(value) == "Formula" else _EXAMPLES["Formula"]


def _as_number(value: Any) -> str:
    """Code for a number, which can stand as an operand. `some` is taken as meant for `count`."""
    if _kind(value) in _SETS:
        return f"count({_code(value)})"
    if _kind(value) == "Formula":
        return _as_number(value.args[0]) if _can_be_counted(value) else _EXAMPLES["Number"]
    if _kind(value) == "int":
        return quote(value)
    return _bracketed(value) if _kind(value) == "Number" else "1"


def _can_be_counted(value: Any) -> bool:
    """Whether `_as_number` gives the value's own number, and not an example."""
    if _kind(value) == "Formula":
        return value.op in ("some", "some_line")
    return _kind(value) in (*_SETS, *_NUMBERS)


def _bracketed(tree: Any) -> str:
    from .formulas import is_atom

    return _code(tree) if is_atom(tree) else f"({_code(tree)})"


def _code(tree: Any) -> str:
    from .formulas import python

    return python(tree, _LONGEST_CODE) or _EXAMPLES[_kind(tree)]
