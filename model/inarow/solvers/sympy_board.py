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
from .sympy_gates import Gates

Members = Sequence[Boolean]  # for each cell or line, whether it is in the set


@dataclass(frozen=True)
class _Unary:
    """A number as `least` plus the count of true `steps`, which are true before they are false."""

    least: int
    steps: Sequence[Boolean] = ()

    def at_least(self, value: int) -> Boolean:
        steps_needed = value - self.least
        if steps_needed <= 0:
            return true
        if steps_needed > len(self.steps):
            return false
        return self.steps[steps_needed - 1]

    def negated(self) -> "_Unary":
        greatest = self.least + len(self.steps)
        return _Unary(-greatest, [~step for step in reversed(self.steps)])

    def values(self) -> range:
        return range(self.least, self.least + len(self.steps) + 1)


@dataclass(frozen=True)
class SympyBoard:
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

    def any_board(self) -> SympyBoard:
        """A board about which nothing is known."""
        first = [Symbol(f"first_{index}") for index in range(self.game.area)]
        second = [Symbol(f"second_{index}") for index in range(self.game.area)]
        return SympyBoard(first, second)

    def take_back(self, board: SympyBoard, player: Cells, index: int) -> SympyBoard:
        """The board without one mark. Use it only together with the claim that the mark is there.

        Its counts are the old ones, less one. The solver learns nothing as it goes, and would
        have to try every board to see that a second counter agrees with the first.
        """
        cells = {}
        counts: dict[object, Any] = {}
        for side in (FIRST, SECOND):
            cells[side] = list(self.translate(side, board))
            counts[count(side).key] = self.translate(count(side), board)
        cells[player][index] = false
        counts[count(player).key] = self.translate(count(player) - 1, board)
        return SympyBoard(cells[FIRST], cells[SECOND], known=counts)

    def translate(self, node: Node, board: SympyBoard) -> Any:
        """A tree's value on a board: for a formula, the Boolean that says whether it holds."""
        return interpret(node, self._meanings(board.first, board.second), board.known)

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
        """A totalizer: the sum reaches a total if it does so for some value of `b`."""
        least = a.least + b.least
        totals = range(least + 1, least + len(a.steps) + len(b.steps) + 1)
        steps = [
            self.any(self.all([a.at_least(total - part), b.at_least(part)]) for part in b.values())
            for total in totals
        ]
        return _Unary(least, steps)

    def _at_most(self, a: _Unary, b: _Unary) -> Boolean:
        return self.all(self.any([~a.at_least(value), b.at_least(value)]) for value in a.values())
