"""Evaluates rule trees on one board, given as the two players' bitboards.

A tree is written out as one Python expression and compiled, so judging a board walks no tree.
Only the templates below and whole numbers reach that source; a user's text never does.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from ..board import Board, bitboard
from ..expr import Formula, Meanings, Node, Rule, interpret
from ..game import OPPONENT, Game
from ..geometry import count_lines, geometry_of

Compiled = Callable[[int, int], Any]
"""Takes the first and the second player's marks."""

_TEMPLATES = {
    "first": "first",
    "second": "second",
    "gravity": "gravity",
    "board": "everywhere",
    "at": "at({:#x}, {:#x})",
    "union": "({} | {})",
    "intersection": "({} & {})",
    "difference": "({} & ~{})",
    "supported": "supported({})",
    "lines": "lines({})",
    "common": "common({})",
    "constant": "{:#x}",
    "count": "{}.bit_count()",
    "count_lines": "count_lines({})",
    "plus": "({} + {})",
    "minus": "({} - {})",
    "some": "({} != 0)",
    "some_line": "any({})",
    "at_most": "({} <= {})",
    "less": "({} < {})",
    "equal": "({} == {})",
    "not": "(not {})",
    "and": "({} and {})",
    "or": "({} or {})",
    "implies": "(not {} or {})",
}
_MEANINGS: Meanings = {op: template.format for op, template in _TEMPLATES.items()}


def compiled(node: Node, game: Game) -> Compiled:
    """A function that gives the value of `node` on any board of `game`."""
    return compiler(game)(node)


@lru_cache(maxsize=16)
def compiler(game: Game) -> Callable[[Node], Compiled]:
    """`compiled`, for one game."""
    grid = geometry_of(game)

    def at(row: int, col: int) -> int:
        return 1 << row * game.cols + col if row < game.rows and col < game.cols else 0

    names = {
        "gravity": game.gravity,
        "everywhere": grid.everywhere,
        "at": at,
        "supported": grid.supported,
        "lines": grid.lines,
        "common": grid.common,
        "count_lines": count_lines,
    }
    return lru_cache(maxsize=512)(
        lambda node: eval(f"lambda first, second: {interpret(node, _MEANINGS, {})}", names)
    )


@lru_cache(maxsize=64)
def keeps_all(rules: tuple[Rule, ...], game: Game) -> Callable[[int, int], bool]:
    """A function that says whether a board keeps every one of `rules`."""
    formulas = tuple(rule.formula for rule in rules)
    if len(formulas) < 2:
        return compiled(formulas[0], game) if formulas else lambda first, second: True
    return compiled(Formula("and", formulas), game)


def sides(board: Board, first: str) -> tuple[int, int]:
    """The marks of the player who started, then the other's."""
    return bitboard(board.cells, first), bitboard(board.cells, OPPONENT[first])


def broken(rules: Iterable[Rule], marks: tuple[int, int], game: Game) -> list[Rule]:
    """The rules broken by a board whose `sides` are these."""
    (first, second), function = marks, compiler(game)
    return [rule for rule in rules if not function(rule.formula)(first, second)]
