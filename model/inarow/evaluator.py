"""Evaluates rule trees on one board, given as the two players' bitboards.

Each tree is compiled once per game into nested closures, so judging a board walks no tree.
"""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from typing import Any

from .board import Board, bitboard
from .expr import FIRST, SECOND, Cells, Lines, Meanings, Node, Rule
from .game import OPPONENT, Game
from .geometry import count_lines, grid_of

Compiled = Callable[[int, int], Any]
"""Takes the first and the second player's marks."""


def _meanings(game: Game) -> Meanings:
    grid = grid_of(game)
    return {
        "gravity": lambda: game.gravity,
        "board": lambda: grid.everywhere,
        "at": lambda row, col: (
            1 << row * game.cols + col if row < game.rows and col < game.cols else 0
        ),
        "union": operator.or_,
        "intersection": operator.and_,
        "difference": lambda cells, others: cells & ~others,
        "supported": grid.supported,
        "lines": grid.lines,
        "common": grid.common,
        "constant": int,
        "count": int.bit_count,
        "count_lines": count_lines,
        "plus": operator.add,
        "some": bool,
        "some_line": any,
        "at_most": operator.le,
        "less": operator.lt,
        "equal": operator.eq,
        "not": operator.not_,
    }


@lru_cache(maxsize=256)
def compiled(node: Node, game: Game) -> Compiled:
    """A function that gives the value of `node` on any board of `game`."""
    parts = [compiled(arg, game) for arg in node.args if isinstance(arg, Node)]
    match node.op, parts:
        case "first", _:
            return lambda first, second: first
        case "second", _:
            return lambda first, second: second
        case "and", [left, right]:
            return lambda first, second: left(first, second) and right(first, second)
        case "or", [left, right]:
            return lambda first, second: left(first, second) or right(first, second)
        case "implies", [left, right]:
            return lambda first, second: not left(first, second) or right(first, second)
    apply = _meanings(game)[node.op]
    match parts:
        case [_] if node.args[0] == FIRST:  # skipping the call for a leaf saves a third
            return lambda first, second: apply(first)
        case [_] if node.args[0] == SECOND:
            return lambda first, second: apply(second)
        case [only]:
            return lambda first, second: apply(only(first, second))
        case [left, right]:
            return lambda first, second: apply(left(first, second), right(first, second))
    value = apply(*node.args)
    return lambda first, second: value


@lru_cache(maxsize=64)
def keeps_all(rules: tuple[Rule, ...], game: Game) -> Callable[[int, int], bool]:
    """A function that says whether a board keeps every one of `rules`."""
    if not rules:
        return lambda first, second: True
    formulas = [rule.formula for rule in reversed(rules)]
    return compiled(reduce(lambda later, formula: formula & later, formulas), game)


def sides(board: Board, first: str) -> tuple[int, int]:
    """The marks of the player who started, then the other's."""
    return bitboard(board.cells, first), bitboard(board.cells, OPPONENT[first])


def broken(rules: Iterable[Rule], board: Board, game: Game, first: str) -> list[Rule]:
    """The rules that the board breaks, if `first` started."""
    marks = sides(board, first)
    return [rule for rule in rules if not compiled(rule.formula, game)(*marks)]


def blame(formula: Node, game: Game, marks: tuple[int, int]) -> int:
    """The cells behind a false formula: what set off an implication, or the side too large."""

    def mentioned(node: Node) -> int:
        if isinstance(node, Cells):
            return int(compiled(node, game)(*marks))
        if isinstance(node, Lines):
            return reduce(operator.or_, grid_of(game).covered(compiled(node, game)(*marks)), 0)
        return reduce(operator.or_, (mentioned(a) for a in node.args if isinstance(a, Node)), 0)

    if compiled(formula, game)(*marks):
        return 0
    match formula.op, formula.args:
        case "and", (left, right):
            return blame(left, game, marks) | blame(right, game, marks)
        case "implies", (premise, conclusion):
            return mentioned(premise) or blame(conclusion, game, marks)
        case "at_most" | "less", (larger, _):
            return mentioned(larger) or mentioned(formula)
    return mentioned(formula)
