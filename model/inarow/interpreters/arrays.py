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
    """The values of trees on a set of boards. Each subtree is worked out once, into `known`."""

    def __init__(self, game: Game, first: Flags, second: Flags) -> None:
        self.size, self.meanings = first.shape[2], _meanings(game, first, second)
        self.gravity, self.known = game.gravity, dict[object, Any]()

    def value(self, node: Node) -> Any:
        return interpret(node, self.meanings, self.known)

    def holds(self, formula: Node) -> Flags:
        """Whether each board makes the formula true."""
        return np.broadcast_to(self.value(formula), self.size)

    def supposing(self, truths: Mapping[Node, Flags]) -> "Arrays":
        """The same boards, with these formulas given those values."""
        other = copy(self)
        # The sets of lines and of cells stand. Anything else may depend on those formulas.
        other.known = {k: v for k, v in self.known.items() if isinstance(v, list) or np.ndim(v) > 1}
        other.known.update({formula.key: flags for formula, flags in truths.items()})
        return other

    def keep_all(self, rules: Iterable[Rule]) -> Flags:
        """Whether each board keeps every one of `rules`."""
        kept = (self.holds(rule.formula) for rule in rules if applies(rule, self.gravity))
        return reduce(np.logical_and, kept, np.ones(self.size, bool))


def boards_last(flags: Flags) -> Flags:
    """An array of (boards, rows, cols), laid out as this interpreter takes it."""
    return flags.transpose(1, 2, 0).copy()


def _meanings(game: Game, first: Flags, second: Flags) -> Meanings:
    def at(row: int, col: int) -> Flags:
        cells = np.zeros_like(first)
        cells[row : row + 1, col : col + 1] = True
        return cells

    def supported(cells: Flags) -> Flags:
        return np.concatenate([cells[1:], np.ones_like(cells[:1])])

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
    numbers = np.atleast_1d(np.array(numbers, object) if type(numbers) is int else numbers)
    is_small = numbers.dtype.itemsize < 8 or np.abs(numbers).max(initial=0) < 2**62
    return np.asarray(numbers, np.int64 if is_small else object)
