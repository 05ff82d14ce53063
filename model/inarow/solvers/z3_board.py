"""Translates rule trees to Z3 for one game, with one Boolean for each cell and player."""

import operator
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

import z3

from ..evaluator import Meanings, interpret
from ..expr import FIRST, SECOND, Node, some
from ..game import Game
from .cellwise import Logic, cellwise
from .z3_calls import new_context

MAX_Z3_CELLS = 900  # 30x30; past that, just to build the terms takes many seconds


class Z3Board:
    """A board of `game` about which nothing is known."""

    def __init__(self, game: Game) -> None:
        self.context = new_context()
        cells = list(product(range(game.rows), range(game.cols)))
        self.first = [z3.Bool(f"first_{row}_{col}", self.context) for row, col in cells]
        self.second = [z3.Bool(f"second_{row}_{col}", self.context) for row, col in cells]
        self._known: dict[object, Any] = {}
        self._meanings: Meanings = {
            **cellwise(game, Logic(self._all, self._any, z3.Not)),
            "first": lambda: self.first,
            "second": lambda: self.second,
            "constant": lambda number: z3.IntVal(number, self.context),
            "count": self._count,
            "count_lines": self._count,
            "plus": operator.add,
            "minus": operator.sub,
            "at_most": operator.le,
            "less": operator.lt,
            "equal": operator.eq,
        }
        self.one_mark_a_cell = self.translate(~some(FIRST & SECOND))

    def translate(self, node: Node) -> Any:
        """The tree as a Z3 term."""
        return interpret(node, self._meanings, self._known)

    # Standard SMT-LIB has no "and", "or" or "+" of fewer than two terms.
    def _all(self, parts: Iterable[Any]) -> Any:
        return _joined(z3.And, list(parts), z3.BoolVal(True, self.context))

    def _any(self, parts: Iterable[Any]) -> Any:
        return _joined(z3.Or, list(parts), z3.BoolVal(False, self.context))

    def _count(self, members: Iterable[Any]) -> Any:
        ones = [z3.If(member, 1, 0) for member in members]
        return _joined(z3.Sum, ones, z3.IntVal(0, self.context))


def _joined(join: Callable[[list[Any]], Any], terms: list[Any], of_none: Any) -> Any:
    if not terms:
        return of_none
    return terms[0] if len(terms) == 1 else join(terms)
