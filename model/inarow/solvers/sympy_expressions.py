"""Translates a rule to a SymPy expression, for a reader to work on. There is no board in it.

A set has no meaning in SymPy's logic, so it stays a tree, and what is asked of it is a symbol.
"""

from __future__ import annotations

import operator
import re
from typing import Any

from sympy import And, Eq, Equivalent, Implies, Integer, Le, Lt, Not, Or, Symbol

from ..errors import quote
from ..evaluator import Meanings, interpret
from ..expr import (
    BOARD,
    FIRST,
    GRAVITY,
    SECOND,
    Node,
    Rule,
    at,
    common,
    count,
    lines,
    some,
    supported,
)

_SET_OPERATORS = {" & ": r" \cap ", " | ": r" \cup ", " - ": r" \setminus "}


class RuleSymbol(Symbol):  # type: ignore[misc]
    """A symbol whose name is in the rule language, such as `count(first)`, and is set upright."""

    __slots__ = ()

    def _latex(self, printer: object) -> str:
        text = re.sub(r"[a-z]\w*", r"\\mathrm{\g<0>}", self.name)
        for sign, typeset in _SET_OPERATORS.items():
            text = text.replace(sign, typeset)
        return text


def _size(things: Any) -> Symbol:
    return RuleSymbol(repr(count(things)), integer=True, nonnegative=True)


def _has_any(things: Any) -> Symbol:
    return RuleSymbol(repr(some(things)))


def _both(earlier: Any, later: Any) -> Any:
    """`iff` implies both ways. As `Equivalent` it has each side once, and SymPy walks it once."""
    if isinstance(later, Implies):
        premise, conclusion = later.args
        converse = Implies(conclusion, premise)
        others = set(And.make_args(earlier))
        if converse in others:
            return And(*others - {converse}, Equivalent(premise, conclusion))
    return And(earlier, later)


_MEANINGS: Meanings = {
    # Cells and lines
    "first": lambda: FIRST,
    "second": lambda: SECOND,
    "board": lambda: BOARD,
    "at": at,
    "union": operator.or_,
    "intersection": operator.and_,
    "difference": operator.sub,
    "supported": supported,
    "lines": lines,
    "common": common,
    # Numbers
    "constant": Integer,
    "count": _size,
    "count_lines": _size,
    "plus": operator.add,
    "minus": operator.sub,
    # Truths
    "gravity": lambda: RuleSymbol(repr(GRAVITY)),
    "some": _has_any,
    "some_line": _has_any,
    "at_most": Le,
    "less": Lt,
    "equal": Eq,
    "not": Not,
    "and": _both,
    "or": Or,
    "implies": Implies,
}


def to_sympy(rule_or_part: Rule | Node) -> Any:
    """A rule, or any part of one, as a SymPy expression. `sympy.sympify` gives the same.

    Args:
        rule_or_part: A `Rule`, or a tree from `inarow.expr`, such as `count(FIRST)`.

    Returns:
        The expression. A count is a non-negative integer symbol, `some(...)` a Boolean one, and a
        set alone a plain one. Equal parts give equal symbols.

    Raises:
        TypeError: If it is neither a rule nor a part of one.

    >>> to_sympy(some(lines(FIRST)).implies(count(FIRST) == count(SECOND) + 1))
    Implies(some(lines(first)), Eq(count(first), count(second) + 1))
    """
    node = rule_or_part.formula if isinstance(rule_or_part, Rule) else rule_or_part
    if not isinstance(node, Node):
        raise TypeError(f"expected a rule, or a part such as count(FIRST), not {quote(node)}")
    value = interpret(node, _MEANINGS, {})
    return RuleSymbol(repr(value)) if isinstance(value, Node) else value
