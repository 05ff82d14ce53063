"""Translates rule trees to Z3 for every board at once.

There is no grid here: only cells, lines, and which cell lies on which line. A set is a function
that says whether something is in it. Every real board is one way to fill in these blanks, so what
holds for all ways holds for every size and every k.
"""

import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple, NoReturn

import z3

from ..evaluator import interpret
from ..expr import Node
from ..game import Game
from .z3_calls import new_context

Test = Callable[[Any], Any]  # from a cell or a line to a Z3 Boolean


class Inexpressible(Exception):
    """The abstract form cannot say exactly what this primitive means."""


class Universe:
    """The cells and lines of some grid."""

    def __init__(self) -> None:
        self.context = new_context()
        self._cell = z3.DeclareSort("Cell", self.context)
        self._line = z3.DeclareSort("Line", self.context)
        truth = z3.BoolSort(self.context)
        self.lies_on = z3.Function("lies_on", self._cell, self._line, truth)
        self.is_end_of = z3.Function("is_end_of", self._cell, self._line, truth)  # for exact runs
        # A sort cannot be empty, but a grid can be too small to have a line.
        self.is_line = z3.Function("is_line", self._line, truth)
        self.on_floor = z3.Function("on_floor", self._cell, truth)
        self.beneath = z3.Function("beneath", self._cell, self._cell)

    def new_cell(self) -> Any:
        """A cell about which nothing is known."""
        return z3.FreshConst(self._cell)

    def new_set(self, name: str) -> Any:
        """A set of cells about which nothing is known."""
        return z3.Function(name, self._cell, z3.BoolSort(self.context))

    def every_cell(self, test: Test) -> Any:
        cell = self.new_cell()
        return z3.ForAll(cell, test(cell))

    def every_line(self, test: Test) -> Any:
        line = z3.FreshConst(self._line)
        return z3.ForAll(line, z3.Implies(self.is_line(line), test(line)))

    def some_cell(self, test: Test) -> Any:
        return z3.Not(self.every_cell(lambda cell: z3.Not(test(cell))))

    def some_line(self, test: Test) -> Any:
        return z3.Not(self.every_line(lambda line: z3.Not(test(line))))


class CellSet(NamedTuple):
    """Some cells. If they are all the cells of some kinds, `kinds` says which, so they have a size.

    The kinds are "first", "second" and "empty".
    """

    has: Test
    kinds: frozenset[str] | None = None


class Z3EverySizeBoard(NamedTuple):
    """Each player's marks, and how many cells there are of each kind."""

    universe: Universe
    game: Game  # of which only gravity and exact runs matter
    first: Test
    second: Test
    counts: dict[str, Any]

    def is_empty(self, cell: Any) -> Any:
        return z3.Not(z3.Or(self.first(cell), self.second(cell)))

    def assumptions(self) -> list[Any]:
        """All that is assumed of a grid and a board on it."""
        grid = self.universe
        kinds = {"first": self.first, "second": self.second, "empty": self.is_empty}
        no_line_is_empty = grid.every_line(
            lambda line: grid.some_cell(lambda cell: grid.lies_on(cell, line))
        )
        one_mark_a_cell = grid.every_cell(
            lambda cell: z3.Not(z3.And(self.first(cell), self.second(cell)))
        )
        return [
            no_line_is_empty,
            one_mark_a_cell,
            *(self.counts[kind] >= 0 for kind in kinds),
            *((self.counts[kind] > 0) == grid.some_cell(has) for kind, has in kinds.items()),
        ]

    def changed(self, cell: Any, player: str, by: int) -> "Z3EverySizeBoard":
        """The board with a mark added to an empty cell, or with -1 a mark taken back."""
        had = self.first if player == "first" else self.second

        def has(other: Any) -> Any:
            return z3.If(other == cell, by > 0, had(other))

        counts = dict(self.counts)
        counts[player] = counts[player] + by
        counts["empty"] = counts["empty"] - by
        if player == "first":
            return self._replace(first=has, counts=counts)
        return self._replace(second=has, counts=counts)

    def translate(self, node: Node) -> Any:
        """The tree's exact meaning, or `Inexpressible`."""
        grid = self.universe
        true = z3.BoolVal(True, grid.context)
        meanings = {
            "first": lambda: CellSet(self.first, frozenset(["first"])),
            "second": lambda: CellSet(self.second, frozenset(["second"])),
            "board": lambda: CellSet(lambda cell: true, frozenset(self.counts)),
            "gravity": lambda: z3.BoolVal(self.game.gravity, grid.context),
            "at": lambda row, col: _refuse("at(row, col)"),
            "union": partial(_combine, z3.Or, operator.or_),
            "intersection": partial(_combine, z3.And, operator.and_),
            "difference": partial(_combine, lambda a, b: z3.And(a, z3.Not(b)), operator.sub),
            "supported": self._supported,
            "lines": self._lines,
            "common": self._common,
            "constant": lambda number: z3.IntVal(number, grid.context),
            "count": self._count,
            "count_lines": lambda lines: _refuse("a count of lines"),
            "plus": operator.add,
            "minus": operator.sub,
            "some": lambda cells: grid.some_cell(cells.has),
            "some_line": grid.some_line,
            "at_most": operator.le,
            "less": operator.lt,
            "equal": operator.eq,
            "not": z3.Not,
            "and": z3.And,
            "or": z3.Or,
            "implies": z3.Implies,
        }
        return interpret(node, meanings, {})

    def _supported(self, cells: CellSet) -> CellSet:
        grid = self.universe
        return CellSet(lambda cell: z3.Or(grid.on_floor(cell), cells.has(grid.beneath(cell))))

    def _lines(self, cells: CellSet) -> Test:
        grid = self.universe

        def fits(cell: Any, line: Any) -> Any:
            fills = z3.Implies(grid.lies_on(cell, line), cells.has(cell))
            if not self.game.exact:
                return fills
            does_not_lengthen = z3.Implies(grid.is_end_of(cell, line), z3.Not(cells.has(cell)))
            return z3.And(fills, does_not_lengthen)

        return cache(lambda line: grid.every_cell(lambda cell: fits(cell, line)))

    def _common(self, complete: Test) -> CellSet:
        grid = self.universe

        def is_on_all(cell: Any) -> Any:
            return grid.every_line(
                lambda line: z3.Implies(complete(line), grid.lies_on(cell, line))
            )

        return CellSet(is_on_all)

    def _count(self, cells: CellSet) -> Any:
        if cells.kinds is None:
            _refuse("a count of cells other than marks and empty ones")
        zero = z3.IntVal(0, self.universe.context)
        return z3.Sum([zero, *(self.counts[kind] for kind in sorted(cells.kinds))])


def any_board(game: Game) -> Z3EverySizeBoard:
    """A board about which nothing is known, on a grid about which nothing is known."""
    grid = Universe()
    counts = {kind: z3.Int(f"{kind}_count", grid.context) for kind in ("first", "second", "empty")}
    return Z3EverySizeBoard(grid, game, grid.new_set("first"), grid.new_set("second"), counts)


def _combine(
    connective: Callable[..., Any], on_kinds: Callable[..., Any], a: CellSet, b: CellSet
) -> CellSet:
    """Two sets joined by a connective, and their kinds by the matching operation on sets."""
    kinds = None if a.kinds is None or b.kinds is None else on_kinds(a.kinds, b.kinds)
    return CellSet(cache(lambda cell: connective(a.has(cell), b.has(cell))), kinds)


def _refuse(what: str) -> NoReturn:
    raise Inexpressible(what)
