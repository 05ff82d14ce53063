"""Translates rule trees to OR-Tools' CP-SAT for one game, with a Boolean for each cell and player.

A literal is a whole number: the place of a variable, from 1, or its negative for the negation.
What is known without solving, such as a cell of a pattern, is folded away as the model is built.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import neg
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from ..evaluator import Meanings, interpret
from ..expr import Node
from ..game import OPPONENT, Game, Player
from .cellwise import Logic, cellwise

TRUE = 1
FALSE = -TRUE

_LARGEST_SUM = 2**62  # CP-SAT's numbers have 64 bits


class Sum(NamedTuple):
    """A constant, plus a multiple of each of some counts, by its place among the counts."""

    weights: Mapping[int, int]
    constant: int = 0


class _Count(NamedTuple):
    variable: Any
    most: int


class CpSatBoard:
    """A board of `game`, started by `first`, of which only the `fixed` cells are known."""

    def __init__(self, game: Game, first: Player, fixed: Mapping[int, str]) -> None:
        self.model = cp_model.CpModel()
        self._variables = [self.model.new_constant(1)]
        self._counts: list[_Count] = []
        self._conjunctions: dict[frozenset[int], int] = {}
        self._known: dict[object, Any] = {}
        self.first = [self._holds(first, fixed.get(cell)) for cell in range(game.area)]
        self.second = [self._holds(OPPONENT[first], fixed.get(cell)) for cell in range(game.area)]
        for by_first, by_second in zip(self.first, self.second, strict=True):
            self.add_clause([-by_first, -by_second])
        self._meanings: Meanings = {
            **cellwise(game, Logic(self.every, self.some, neg)),
            "first": lambda: self.first,
            "second": lambda: self.second,
            "constant": lambda number: Sum({}, number),
            "count": self._count,
            "count_lines": self._count,
            "plus": _plus,
            "minus": _minus,
            "at_most": lambda a, b: self._at_most(_minus(a, b), 0),
            "less": lambda a, b: self._at_most(_minus(a, b), -1),
            "equal": lambda a, b: self._is_zero(_minus(a, b)),
        }

    def translate(self, node: Node) -> Any:
        """A formula as a literal, a set as a list of them, or a number as a `Sum`."""
        return interpret(node, self._meanings, self._known)

    def add_clause(self, literals: Iterable[int]) -> None:
        """Require that at least one of the literals is true."""
        self.model.add_bool_or([self.variable(literal) for literal in literals])

    def new_literal(self) -> int:
        """A literal that nothing constrains yet."""
        self._variables.append(self.model.new_bool_var(""))
        return len(self._variables)

    def variable(self, literal: int) -> Any:
        """The literal as CP-SAT takes it."""
        variable = self._variables[abs(literal) - 1]
        return variable if literal > 0 else ~variable

    def expression(self, total: Sum) -> Any:
        """The sum as CP-SAT takes it."""
        variables = [self._counts[place].variable for place in total.weights]
        weighted = cp_model.LinearExpr.weighted_sum(variables, list(total.weights.values()))
        return weighted + total.constant

    def every(self, literals: Iterable[int]) -> int:
        """A literal that is true just when all of these are (Tseitin's encoding)."""
        parts = frozenset(literals) - {TRUE}
        if FALSE in parts:
            return FALSE
        if len(parts) < 2:
            return min(parts, default=TRUE)
        if parts not in self._conjunctions:
            gate = self.new_literal()
            variables = [self.variable(part) for part in sorted(parts)]
            self.model.add_bool_and(variables).only_enforce_if(self.variable(gate))
            self.add_clause([gate, *map(neg, sorted(parts))])
            self._conjunctions[parts] = gate
        return self._conjunctions[parts]

    def some(self, literals: Iterable[int]) -> int:
        """A literal that is true just when any of these is."""
        return -self.every(map(neg, literals))

    def _holds(self, player: str, fixed_mark: str | None) -> int:
        """The literal for the player's having a cell."""
        if fixed_mark is None:
            return self.new_literal()
        return TRUE if fixed_mark == player else FALSE

    def _count(self, members: list[int]) -> Sum:
        """How many of the literals are true, as a variable, so that the solver can branch on it."""
        unknown = [self.variable(member) for member in members if member not in (TRUE, FALSE)]
        count = _Count(self.model.new_int_var(0, len(unknown), ""), most=len(unknown))
        self.model.add(count.variable == cp_model.LinearExpr.sum(unknown))
        self._counts.append(count)
        return Sum({len(self._counts) - 1: 1}, constant=members.count(TRUE))

    def _is_zero(self, total: Sum) -> int:
        is_zero = self.every([self._at_most(total, 0), -self._at_most(total, -1)])
        if is_zero not in (TRUE, FALSE):  # said again as an equation, whose parity the solver sees
            self.model.add(self.expression(total) == 0).only_enforce_if(self.variable(is_zero))
        return is_zero

    def _at_most(self, total: Sum, limit: int) -> int:
        """A literal that is true just when the sum is no more than the limit."""
        room = limit - total.constant
        extremes = [weight * self._counts[place].most for place, weight in total.weights.items()]
        least = sum(extreme for extreme in extremes if extreme < 0)
        most = sum(extreme for extreme in extremes if extreme > 0)
        if room >= most:
            return TRUE
        if room < least:
            return FALSE
        if most - least >= _LARGEST_SUM:
            raise ValueError("a number in the formula is too large for the solver")
        holds = self.new_literal()
        weighted = self.expression(Sum(total.weights))
        self.model.add(weighted <= room).only_enforce_if(self.variable(holds))
        self.model.add(weighted > room).only_enforce_if(self.variable(-holds))
        return holds


def _plus(one: Sum, other: Sum) -> Sum:
    weights = Counter(one.weights)
    weights.update(other.weights)
    return Sum(weights, one.constant + other.constant)


def _minus(one: Sum, other: Sum) -> Sum:
    weights = Counter(one.weights)
    weights.subtract(other.weights)
    return Sum(weights, one.constant - other.constant)
