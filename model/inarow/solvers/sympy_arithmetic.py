"""Translates rule trees to arithmetic, with a symbol for the size of each set and no board at all.

Every board of every game gives those symbols values, so what holds for all values holds there.
SymPy's own `use_lra_theory` is not used: in 1.14 it calls some solvable formulas unsolvable.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from itertools import product

from sympy import Expr, Integer, Symbol
from sympy.logic.boolalg import Boolean

from ..evaluator import Meanings, interpret
from ..expr import Rule, rule_tuple
from .sympy_gates import Gates

_SETS = "first second board at union intersection difference supported lines common"

_Bounds = dict[Expr, frozenset[Boolean]]
"""Expressions that are at most zero, each with the statements that make it so."""


def follows_at_every_size(rule: Rule, premises: Iterable[Rule]) -> bool:
    """Whether arithmetic on the counts alone derives one rule from others, on any board.

    Args:
        rule: The rule to derive.
        premises: The rules to take as true.

    Returns:
        True if it follows. False means only that arithmetic does not show it; `prove` can say more.

    >>> from inarow.rules import winner_exclusivity, winner_implies_count
    >>> follows_at_every_size(winner_exclusivity, [winner_implies_count])
    True
    """
    (rule,) = rule_tuple([rule])
    return follows(rule, rule_tuple(premises), Gates())


def follows(rule: Rule, premises: tuple[Rule, ...], gates: Gates) -> bool:
    """Whether arithmetic derives the rule from the premises, within the time that `gates` has.

    This is lazy SMT: the solver picks which comparisons hold, and arithmetic says why they cannot.
    """
    comparisons: dict[Expr, Symbol] = {}  # each symbol says that its expression is at most zero
    meanings = _meanings(comparisons, gates)
    known: dict[object, object] = {}
    counterexample = [interpret(premise.formula, meanings, known) for premise in premises]
    counterexample.append(~interpret(rule.formula, meanings, known))
    while True:
        choice = next(gates.models(counterexample), None)
        if choice is None:
            return True
        clash = _contradiction(_bounds_under(choice, comparisons), gates)
        if clash is None:
            return False
        counterexample.append(~gates.all(sorted(clash, key=str)))


def _bounds_under(choice: dict[Symbol, bool], comparisons: dict[Expr, Symbol]) -> _Bounds:
    """What is at most zero, if the comparisons are true and false as chosen."""
    bounds = {}
    for gap, symbol in comparisons.items():
        if symbol not in choice:
            continue
        if choice[symbol]:
            bounds[gap] = frozenset([symbol])
        else:
            bounds[1 - gap] = frozenset([~symbol])  # a whole number above zero is at least one
    return bounds


def _contradiction(bounds: _Bounds, gates: Gates) -> frozenset[Boolean] | None:
    """Statements that cannot hold together, by Fourier-Motzkin elimination, or None."""
    sizes = sorted({size for gap in bounds for size in gap.free_symbols}, key=str)
    for size in sizes:
        uppers = [(gap, why) for gap, why in bounds.items() if gap.coeff(size) > 0]
        lowers = [(gap, why) for gap, why in bounds.items() if gap.coeff(size) < 0]
        lowers.append((-size, frozenset()))  # no set has a negative size
        bounds = {gap: why for gap, why in bounds.items() if not gap.has(size)}
        for (upper, why_upper), (lower, why_lower) in product(uppers, lowers):
            gates.check_time()
            without_size = upper / upper.coeff(size) - lower / lower.coeff(size)
            bounds.setdefault(without_size, why_upper | why_lower)
    return next((why for gap, why in bounds.items() if gap > 0), None)


def _meanings(comparisons: dict[Expr, Symbol], gates: Gates) -> Meanings:
    sets: dict[object, str] = {}

    def named(op: str) -> Callable[..., str]:
        """A set is only a name, which is the same for the same operation on the same sets."""
        return lambda *args: sets.setdefault((op, args), f"set_{len(sets)}")

    def at_most(low: Expr, high: Expr) -> Boolean:
        return comparisons.setdefault(low - high, Symbol(f"comparison_{len(comparisons)}"))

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
        "equal": lambda a, b: gates.all([at_most(a, b), at_most(b, a)]),
        "not": operator.invert,
        "and": lambda a, b: gates.all([a, b]),
        "or": lambda a, b: gates.any([a, b]),
        "implies": lambda a, b: gates.any([~a, b]),
    }
