"""Evaluates rule trees on many boards at once, as NumPy arrays.

A set of cells is a Boolean array of shape (rows, cols, boards). The boards come last so that
every operation runs along them, however small the grid. A set of lines is a list of such arrays,
one for each direction, cut down to the cells at which a line can start.
"""

import operator
from collections.abc import Iterable, Mapping
from copy import copy
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..expr import Formula, Meanings, Node, Rule, interpret
from ..game import Game
from ..geometry import directions, line_origins

Flags = NDArray[np.bool_]


class Arrays:
    """The values of trees on a set of boards. Each subtree is worked out once, into `known`."""

    def __init__(self, game: Game, first: Flags, second: Flags) -> None:
        self.size, self.meanings = first.shape[2], _meanings(game, first, second)
        self.known: dict[Node, Any] = {}

    def value(self, node: Node) -> Any:
        return interpret(node, self.meanings, self.known)

    def holds(self, formula: Node) -> Flags:
        """Whether each board makes the formula true."""
        return np.broadcast_to(self.value(formula), self.size)

    def supposing(self, truths: Mapping[Node, Flags]) -> "Arrays":
        """The same boards, with these formulas given those values."""
        other = copy(self)
        other.known = {n: v for n, v in self.known.items() if not isinstance(n, Formula)}
        other.known.update(truths)
        return other

    def keep_all(self, rules: Iterable[Rule]) -> Flags:
        """Whether each board keeps every one of `rules`."""
        kept = (self.holds(rule.formula) for rule in rules)
        return reduce(np.logical_and, kept, np.ones(self.size, bool))


def boards_last(flags: Flags) -> Flags:
    """An array of (boards, rows, cols), laid out as this interpreter takes it."""
    return flags.transpose(1, 2, 0).copy()


def _meanings(game: Game, first: Flags, second: Flags) -> Meanings:
    # For each direction, and each of the k places along a line, the cells that can take it.
    places = [
        [(_shifted(rows, down * place), _shifted(cols, across * place)) for place in range(game.k)]
        for down, across in directions(game)
        for rows, cols in [line_origins(game, (down, across))]
    ]
    counter = np.min_scalar_type(4 * game.area)  # wide enough for any count of cells or lines
    nobody = np.zeros(first.shape[2], counter)

    def at(row: int, col: int) -> Flags:
        cells = np.zeros_like(first)
        cells[row : row + 1, col : col + 1] = True
        return cells

    def supported(cells: Flags) -> Flags:
        return np.concatenate([cells[1:], np.ones_like(cells[:1])])

    def lines(cells: Flags) -> list[Flags]:
        return [reduce(operator.and_, (cells[place] for place in way)) for way in places]

    def total(*sets: Flags) -> NDArray[Any]:
        return sum((flags.view(np.uint8).sum((0, 1), counter) for flags in sets), nobody)

    def common(lines: list[Flags]) -> NDArray[Any]:
        """A cell lies on every line when as many pass through it as there are in all."""
        missing = np.broadcast_to(total(*lines), first.shape).copy()
        for starts, way in zip(lines, places, strict=True):
            for place in way:
                missing[place] -= starts.view(np.uint8)
        return np.equal(missing, 0)  # type: ignore[no-any-return]

    return {
        "first": lambda: first,
        "second": lambda: second,
        "gravity": lambda: np.bool_(game.gravity),
        "board": lambda: np.ones_like(first),
        "at": at,
        "union": operator.or_,
        "intersection": operator.and_,
        "difference": lambda cells, others: cells & ~others,
        "supported": supported,
        "lines": lines,
        "common": common,
        "constant": np.int64,
        "count": total,
        "count_lines": lambda lines: total(*lines),
        "plus": lambda left, right: np.add(left, right, dtype=np.int64),
        "minus": lambda left, right: np.subtract(left, right, dtype=np.int64),
        "some": lambda cells: cells.any((0, 1)),
        "some_line": lambda lines: total(*lines) > 0,
        "at_most": operator.le,
        "less": operator.lt,
        "equal": operator.eq,
        "not": operator.invert,
        "and": operator.and_,
        "or": operator.or_,
        "implies": lambda premise, conclusion: ~premise | conclusion,
    }


def _shifted(span: range, by: int) -> slice:
    return slice(span.start + by, span.stop + by)
