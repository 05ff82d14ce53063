"""Translates rule trees to SymPy, with one Boolean for each cell and player."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from sympy import Symbol, false, true
from sympy.logic.boolalg import Boolean

from ..evaluator import Meanings, interpret
from ..expr import FIRST, SECOND, Cells, Node, count
from ..game import Game
from .cellwise import Logic, cellwise
from .gates import Gates

Members = Sequence[Boolean]  # for each cell or line, whether it is in the set


@dataclass(frozen=True)
class _Unary:
    """A number as `least` plus the count of true `steps`, which are true before they are false."""

    least: int
    steps: Sequence[Boolean] = ()

    def at_least(self, value: int) -> Boolean:
        step = value - self.least
        return true if step <= 0 else self.steps[step - 1] if step <= len(self.steps) else false

    def negated(self) -> "_Unary":
        return _Unary(-self.least - len(self.steps), [~step for step in reversed(self.steps)])

    def values(self) -> range:
        return range(self.least, self.least + len(self.steps) + 1)


@dataclass(frozen=True)
class Position:
    """A board in symbols, and the values of the trees translated on it so far."""

    first: Members
    second: Members
    known: dict[object, Any] = field(default_factory=dict)


class Circuit(Gates):
    """Formulas about boards of one game."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._sets = cellwise(game, Logic(self.all, self.any, operator.invert))

    def any_position(self) -> Position:
        """A board about which nothing is known."""
        indices = range(self.game.area)
        first, second = ([Symbol(f"{name}_{i}") for i in indices] for name in ("first", "second"))
        return Position(first, second)

    def take_back(self, position: Position, player: Cells, index: int) -> Position:
        """The board without one mark. Use it only together with the claim that the mark is there.

        Its counts are the old ones, less one. The solver learns nothing as it goes, and would
        have to try every board to see that a second counter agrees with the first.
        """
        cells = {side: list(self.translate(side, position)) for side in (FIRST, SECOND)}
        cells[player][index] = false
        counts: dict[object, Any] = {
            count(s).key: self.translate(count(s), position) for s in cells
        }
        counts[count(player).key] = self.translate(count(player) - 1, position)
        return Position(cells[FIRST], cells[SECOND], counts)

    def translate(self, node: Node, position: Position) -> Any:
        """A tree's value on a board: for a formula, the Boolean that says whether it holds."""
        return interpret(node, self._meanings(position.first, position.second), position.known)

    def _meanings(self, first: Members, second: Members) -> Meanings:
        return {
            **self._sets,
            "first": lambda: first,
            "second": lambda: second,
            "constant": _Unary,
            "count": self._count,
            "count_lines": self._count,
            "plus": self._plus,
            "minus": lambda a, b: self._plus(a, b.negated()),
            "at_most": self._at_most,
            "less": lambda a, b: ~self._at_most(b, a),
            "equal": lambda a, b: self.all([self._at_most(a, b), self._at_most(b, a)]),
        }

    def _count(self, things: Members) -> _Unary:
        return reduce(self._plus, (_Unary(0, [thing]) for thing in things), _Unary(0))

    def _plus(self, a: _Unary, b: _Unary) -> _Unary:
        least = a.least + b.least
        totals = range(least + 1, least + len(a.steps) + len(b.steps) + 1)
        steps = [
            self.any(self.all([a.at_least(total - part), b.at_least(part)]) for part in b.values())
            for total in totals
        ]
        return _Unary(least, steps)

    def _at_most(self, a: _Unary, b: _Unary) -> Boolean:
        return self.all(self.any([~a.at_least(value), b.at_least(value)]) for value in a.values())
