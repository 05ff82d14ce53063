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
        self._cell, self._line = (z3.DeclareSort(name, self.context) for name in ("Cell", "Line"))
        truth = z3.BoolSort(self.context)
        self.lies_on = z3.Function("lies_on", self._cell, self._line, truth)
        self.is_end_of = z3.Function("is_end_of", self._cell, self._line, truth)  # for exact runs
        # A sort cannot be empty, but a grid can be too small to have a line.
        self.is_line = z3.Function("is_line", self._line, truth)
        self.on_floor = z3.Function("on_floor", self._cell, truth)
        self.beneath = z3.Function("beneath", self._cell, self._cell)

    def new_cell(self) -> Any:
        return z3.FreshConst(self._cell)

    def new_set(self, name: str) -> Test:
        return z3.Function(name, self._cell, z3.BoolSort(self.context))  # type: ignore[no-any-return]

    def every_cell(self, test: Test) -> Any:
        cell = self.new_cell()
        return z3.ForAll(cell, test(cell))

    def every_line(self, test: Test) -> Any:
        line = z3.FreshConst(self._line)
        return z3.ForAll(line, z3.Implies(self.is_line(line), test(line)))

    def some_cell(self, test: Test) -> Any:
        return z3.Not(self.every_cell(lambda cell: z3.Not(test(cell))))


class Set(NamedTuple):
    """Some cells. If they are just so many of first, second and empty, `kinds` says which."""

    has: Test
    kinds: frozenset[str] | None = None


class Position(NamedTuple):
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
        world, kinds = (
            self.universe,
            {"first": self.first, "second": self.second, "empty": self.is_empty},
        )
        return [
            world.every_line(lambda line: world.some_cell(lambda cell: world.lies_on(cell, line))),
            world.every_cell(lambda cell: z3.Not(z3.And(self.first(cell), self.second(cell)))),
            *(self.counts[kind] >= 0 for kind in kinds),
            *((self.counts[kind] > 0) == world.some_cell(has) for kind, has in kinds.items()),
        ]

    def changed(self, cell: Any, player: str, by: int) -> "Position":
        """The board with a mark added to an empty cell, or with -1 a mark taken back."""
        had = getattr(self, player)

        def has(other: Any) -> Any:
            return z3.If(other == cell, by > 0, had(other))

        counts = {player: self.counts[player] + by, "empty": self.counts["empty"] - by}
        return self._replace(**{player: has}, counts=self.counts | counts)  # type: ignore[arg-type]

    def translate(self, node: Node) -> Any:
        """The tree's exact meaning, or `Inexpressible`."""
        world = self.universe

        def lines(cells: Set) -> Test:
            def fits(cell: Any, line: Any) -> Any:
                fills = z3.Implies(world.lies_on(cell, line), cells.has(cell))
                if not self.game.exact:
                    return fills
                return z3.And(
                    fills, z3.Implies(world.is_end_of(cell, line), z3.Not(cells.has(cell)))
                )

            return cache(lambda line: world.every_cell(lambda cell: fits(cell, line)))

        def common(complete: Test) -> Set:
            return Set(
                lambda cell: world.every_line(
                    lambda line: z3.Implies(complete(line), world.lies_on(cell, line))
                )
            )

        def count(cells: Set) -> Any:
            if cells.kinds is None:
                _refuse("a count of cells other than marks and empty ones")
            return z3.Sum(
                [z3.IntVal(0, world.context), *(self.counts[kind] for kind in sorted(cells.kinds))]
            )

        meanings = {
            "first": lambda: Set(self.first, frozenset(["first"])),
            "second": lambda: Set(self.second, frozenset(["second"])),
            "board": lambda: Set(
                lambda cell: z3.BoolVal(True, world.context), frozenset(self.counts)
            ),
            "gravity": lambda: z3.BoolVal(self.game.gravity, world.context),
            "at": lambda row, col: _refuse("at(row, col)"),
            "union": partial(_combine, z3.Or, operator.or_),
            "intersection": partial(_combine, z3.And, operator.and_),
            "difference": partial(_combine, lambda a, b: z3.And(a, z3.Not(b)), operator.sub),
            "supported": lambda a: Set(lambda c: z3.Or(world.on_floor(c), a.has(world.beneath(c)))),
            "lines": lines,
            "common": common,
            "constant": lambda number: z3.IntVal(number, world.context),
            "count": count,
            "count_lines": lambda lines: _refuse("a count of lines"),
            "plus": operator.add,
            "minus": operator.sub,
            "some": lambda cells: world.some_cell(cells.has),
            "some_line": lambda lines: z3.Not(world.every_line(lambda line: z3.Not(lines(line)))),
            "at_most": operator.le,
            "less": operator.lt,
            "equal": operator.eq,
            "not": z3.Not,
            "and": z3.And,
            "or": z3.Or,
            "implies": z3.Implies,
        }
        return interpret(node, meanings, {})


def any_position(game: Game) -> Position:
    """A board about which nothing is known, on a grid about which nothing is known."""
    universe = Universe()
    counts = {
        kind: z3.Int(f"{kind}_count", universe.context) for kind in ("first", "second", "empty")
    }
    return Position(universe, game, universe.new_set("first"), universe.new_set("second"), counts)


def _combine(connective: Callable[..., Any], on_kinds: Callable[..., Any], a: Set, b: Set) -> Set:
    kinds = None if a.kinds is None or b.kinds is None else on_kinds(a.kinds, b.kinds)
    return Set(cache(lambda cell: connective(a.has(cell), b.has(cell))), kinds)


def _refuse(what: str) -> NoReturn:
    raise Inexpressible(what)
