"""Evaluates rule trees on many boards at once, as NumPy arrays.

A set of cells is a Boolean array of shape (rows, cols, boards). The boards come last so that
every operation runs along them, however small the grid. A set of lines is a list of such arrays,
one for each direction, cut down to the cells at which a line can start.
"""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .expr import Meanings, Node, Rule, interpret
from .game import Game
from .geometry import directions, line_origins

Flags = NDArray[np.bool_]

CHUNK = 2**18  # cells judged at a time: few enough that the working arrays stay in the cache


def holds(formulas: Iterable[Node], game: Game, first: Flags, second: Flags) -> list[Flags]:
    """For each formula, whether each board makes it true."""
    meanings, known = _meanings(game, first, second), dict[Node, Any]()
    return [np.broadcast_to(interpret(f, meanings, known), first.shape[2]) for f in formulas]


def keep_all(rules: Iterable[Rule], game: Game, first: Flags, second: Flags) -> Flags:
    """Whether each board keeps every one of `rules`."""
    kept = holds([rule.formula for rule in rules], game, first, second)
    return reduce(np.logical_and, kept, np.ones(first.shape[2], bool))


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
