"""Translates rule trees to Z3 for one game, with one Boolean for each cell and player."""

import operator
from collections.abc import Sequence
from typing import Any

import z3

from ..expr import Node, interpret
from ..game import Game
from .cellwise import Logic, cellwise


class AnyBoard:
    """A board of `game` about which nothing is known."""

    def __init__(self, game: Game) -> None:
        self.first, self.second = (z3.BoolVector(name, game.area) for name in ("first", "second"))
        self._known: dict[Node, Any] = {}
        logic = Logic(lambda parts: z3.And(list(parts)), lambda parts: z3.Or(list(parts)), z3.Not)
        self._meanings = {
            **cellwise(game, logic),
            "first": lambda: self.first,
            "second": lambda: self.second,
            "constant": z3.IntVal,
            "count": _count,
            "count_lines": _count,
            "plus": operator.add,
            "minus": operator.sub,
            "at_most": operator.le,
            "less": operator.lt,
            "equal": operator.eq,
        }

    def translate(self, node: Node) -> Any:
        return interpret(node, self._meanings, self._known)


def _count(members: Sequence[Any]) -> Any:
    return z3.Sum([z3.IntVal(0), *(z3.If(member, 1, 0) for member in members)])
