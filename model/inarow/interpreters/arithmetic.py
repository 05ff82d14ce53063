"""Translates rule trees to arithmetic, with a symbol for the size of each set and no board at all.

Every board of every game gives those symbols values, so what holds for all values holds there.
SymPy's own `use_lra_theory` is not used: in 1.14 it calls some solvable formulas unsolvable.
"""

import operator
from collections.abc import Callable, Iterable
from itertools import product

from sympy import And, Expr, Implies, Integer, Not, Or, Symbol, satisfiable
from sympy.logic.boolalg import Boolean

from ..expr import Meanings, Rule, interpret, rule_tuple

_SETS = "first second board at union intersection difference supported lines common"

_Bounds = dict[Expr, Boolean]
"""Expressions that are at most zero, each with the statements that make it so."""


def follows_at_every_size(rule: Rule, premises: Iterable[Rule]) -> bool:
    """Whether arithmetic on the counts alone derives `rule`. False means only that it does not.

    >>> from inarow.rules import winner_exclusivity, winner_implies_count
    >>> follows_at_every_size(winner_exclusivity, [winner_implies_count])
    True
    """
    (rule,) = rule_tuple([rule])
    comparisons: _Bounds = {}
    meanings = _meanings(comparisons)
    given = And(*(interpret(premise.formula, meanings, {}) for premise in rule_tuple(premises)))
    escape = given & ~interpret(rule.formula, meanings, {})
    # The solver picks which comparisons hold, and arithmetic says why they cannot.
    while choice := satisfiable(escape):
        bounds = {gap: name for gap, name in comparisons.items() if choice.get(name) is True}
        bounds |= {1 - gap: ~name for gap, name in comparisons.items() if choice.get(name) is False}
        if (clash := _contradiction(bounds)) is None:
            return False
        escape &= ~clash
    return True


def _contradiction(bounds: _Bounds) -> Boolean | None:
    """Statements that cannot hold together, by Fourier-Motzkin elimination, or None."""
    for size in sorted({size for gap in bounds for size in gap.free_symbols}, key=str):
        above = [(gap, why) for gap, why in bounds.items() if gap.coeff(size) > 0]
        below = [(gap, why) for gap, why in bounds.items() if gap.coeff(size) < 0]
        bounds = {gap: why for gap, why in bounds.items() if not gap.has(size)}
        for (high, why_high), (low, why_low) in product(above, [*below, (-size, And())]):
            bounds.setdefault(high / high.coeff(size) - low / low.coeff(size), why_high & why_low)
    return next((why for gap, why in bounds.items() if gap > 0), None)


def _meanings(comparisons: _Bounds) -> Meanings:
    def named(op: str) -> Callable[..., str]:
        return lambda *args: f"{op}{args}"

    def at_most(low: Expr, high: Expr) -> Boolean:
        return comparisons.setdefault(low - high, Symbol(f"{low - high} <= 0"))

    def some(things: str) -> Boolean:
        return at_most(Integer(1), Symbol(things))

    return {op: named(op) for op in _SETS.split()} | {
        "gravity": lambda: Symbol("gravity"),
        "constant": Integer,
        "count": Symbol,
        "count_lines": Symbol,
        "plus": operator.add,
        "minus": operator.sub,
        "some": some,
        "some_line": some,
        "at_most": at_most,
        "less": lambda low, high: ~at_most(high, low),
        "equal": lambda a, b: at_most(a, b) & at_most(b, a),
        "not": Not,
        "and": And,
        "or": Or,
        "implies": Implies,
    }
