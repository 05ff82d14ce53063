"""Evaluates rule trees on many boards at once, as NumPy arrays.

A set of cells is a Boolean array of shape (rows, cols, boards). The boards come last so that
every operation runs along them, however small the grid. `array_lines` has the sets of lines.
"""

import operator
from collections.abc import Iterable, Mapping
from copy import copy
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..evaluator import Meanings, interpret
from ..expr import Node, Rule, applies
from ..game import Game
from .array_lines import Flags, line_meanings, total


class Arrays:
    """The values of trees on a set of boards. Each subtree is worked out once."""

    def __init__(self, game: Game, first: Flags, second: Flags) -> None:
        self.size = first.shape[2]
        self._gravity = game.gravity
        self._meanings = _meanings(game, first, second)
        self._known: dict[object, Any] = {}

    def value(self, node: Node) -> Any:
        """The tree's value on each board, or a single value if it is the same on all."""
        return interpret(node, self._meanings, self._known)

    def holds(self, formula: Node) -> Flags:
        """Whether each board makes the formula true."""
        return np.broadcast_to(self.value(formula), self.size)

    def supposing(self, truths: Mapping[Node, Flags]) -> "Arrays":
        """The same boards, with these formulas given those values."""
        other = copy(self)
        # The sets of lines and of cells stand. Anything else may depend on those formulas.
        other._known = {key: value for key, value in self._known.items() if _is_a_set(value)}
        other._known.update({formula.key: flags for formula, flags in truths.items()})
        return other

    def keep_all(self, rules: Iterable[Rule]) -> Flags:
        """Whether each board keeps every one of `rules`."""
        kept = (self.holds(rule.formula) for rule in rules if applies(rule, self._gravity))
        return reduce(np.logical_and, kept, np.ones(self.size, bool))


def boards_last(flags: Flags) -> Flags:
    """An array of (boards, rows, cols), laid out as this interpreter takes it."""
    return flags.transpose(1, 2, 0).copy()


def _is_a_set(value: Any) -> bool:
    """Whether a value is lines or cells, and not a number or a truth."""
    return isinstance(value, list) or np.ndim(value) > 1


def _meanings(game: Game, first: Flags, second: Flags) -> Meanings:
    def at(row: int, col: int) -> Flags:
        cells = np.zeros_like(first)
        cells[row : row + 1, col : col + 1] = True
        return cells

    def supported(cells: Flags) -> Flags:
        floor = np.ones_like(cells[:1])
        return np.concatenate([cells[1:], floor])

    count = partial(total, game, first.shape[2])
    return {
        **line_meanings(game, first.shape[2]),
        "first": lambda: first,
        "second": lambda: second,
        "gravity": lambda: game.gravity,
        "board": lambda: np.ones_like(first),
        "at": at,
        "union": operator.or_,
        "intersection": operator.and_,
        "difference": lambda cells, others: cells & ~others,
        "supported": supported,
        "constant": _widened,
        "count": count,
        "count_lines": lambda lines: count(*lines),
        "plus": lambda left, right: _widened(left) + _widened(right),
        "minus": lambda left, right: _widened(left) - _widened(right),
        "some": lambda cells: cells.any((0, 1)),
        "some_line": lambda lines: count(*lines) > 0,
        "at_most": operator.le,
        "less": operator.lt,
        "equal": operator.eq,
        "not": np.logical_not,
        "and": operator.and_,
        "or": operator.or_,
        "implies": lambda premise, conclusion: np.logical_not(premise) | conclusion,
    }


def _widened(numbers: Any) -> NDArray[Any]:
    """As 64-bit integers, or as Python's own where a sum of two could overflow those."""
    if type(numbers) is int:
        numbers = np.array([numbers], object)
    is_small = numbers.dtype.itemsize < 8 or np.abs(numbers).max(initial=0) < 2**62
    return np.asarray(numbers, np.int64 if is_small else object)
