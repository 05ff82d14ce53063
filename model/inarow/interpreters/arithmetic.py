"""Translates rule trees to arithmetic, with a symbol for the size of each set and no board at all.

Every board of every game gives those symbols values, so what holds for all values holds there.
SymPy's own `use_lra_theory` is not used: in 1.14 it calls some solvable formulas unsolvable.
"""

import operator
from collections.abc import Callable, Iterable
from itertools import product

from sympy import Expr, Integer, Symbol
from sympy.logic.boolalg import Boolean

from ..evaluator import Meanings, interpret
from ..expr import Rule, rule_tuple
from .gates import Gates

_SETS = "first second board at union intersection difference supported lines common"

_Bounds = dict[Expr, frozenset[Boolean]]
"""Expressions that are at most zero, each with the statements that make it so."""


def follows_at_every_size(rule: Rule, premises: Iterable[Rule]) -> bool:
    """Whether arithmetic on the counts alone derives `rule`. False means only that it does not.

    >>> from inarow.rules import winner_exclusivity, winner_implies_count
    >>> follows_at_every_size(winner_exclusivity, [winner_implies_count])
    True
    """
    return follows(rule_tuple([rule])[0], rule_tuple(premises), Gates())


def follows(rule: Rule, premises: tuple[Rule, ...], gates: Gates) -> bool:
    """The same, within the time that `gates` has."""
    comparisons, known = dict[Expr, Symbol](), dict[object, object]()
    meanings = _meanings(comparisons, gates)
    escape = [interpret(premise.formula, meanings, known) for premise in premises]
    escape.append(~interpret(rule.formula, meanings, known))
    # The solver picks which comparisons hold, and arithmetic says why they cannot.
    while (choice := next(gates.models(escape), None)) is not None:
        bounds = {
            gap if choice[name] else 1 - gap: frozenset([name if choice[name] else ~name])
            for gap, name in comparisons.items()
            if name in choice
        }
        if (clash := _contradiction(bounds, gates)) is None:
            return False
        escape.append(~gates.all(sorted(clash, key=str)))
    return True


def _contradiction(bounds: _Bounds, gates: Gates) -> frozenset[Boolean] | None:
    """Statements that cannot hold together, by Fourier-Motzkin elimination, or None."""
    for size in sorted({size for gap in bounds for size in gap.free_symbols}, key=str):
        above = [(gap, why) for gap, why in bounds.items() if gap.coeff(size) > 0]
        below = [(gap, why) for gap, why in bounds.items() if gap.coeff(size) < 0]
        bounds = {gap: why for gap, why in bounds.items() if not gap.has(size)}
        for (high, why_high), (low, why_low) in product(above, [*below, (-size, frozenset())]):
            gates.check_time()
            bounds.setdefault(high / high.coeff(size) - low / low.coeff(size), why_high | why_low)
    return next((why for gap, why in bounds.items() if gap > 0), None)


def _meanings(comparisons: dict[Expr, Symbol], gates: Gates) -> Meanings:
    sets: dict[object, str] = {}

    def named(op: str) -> Callable[..., str]:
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
