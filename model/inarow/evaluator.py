"""The evaluator: what a rule's formula comes to on a board. This is what `check` runs.

A set of cells is a bitboard, and `geometry` knows where the lines lie. The modules in
`speedups` and `solvers` give the same trees to `interpret`, each with a table of its own.
"""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from .board import Board, bitboard
from .expr import Node
from .game import OPPONENT, Game
from .geometry import geometry_of
from .geometry.base import count_lines

Meanings = Mapping[str, Callable[..., Any]]


def interpret(node: Node, meanings: Meanings, known: dict[object, Any]) -> Any:
    """The value of a tree. `known` keeps a part that recurs from being worked out twice."""
    if node.key not in known:
        args = [interpret(a, meanings, known) if isinstance(a, Node) else a for a in node.args]
        meaning = meanings[node.op]
        is_chain = len(args) > 2  # such as a & b & c
        known[node.key] = reduce(meaning, args) if is_chain else meaning(*args)
    return known[node.key]


def meanings_on(game: Game, first: int, second: int) -> Meanings:
    """What each primitive means, given the marks of the player who started and of the other."""
    geometry = geometry_of(game)
    return {
        # Cells and lines
        "first": lambda: first,
        "second": lambda: second,
        "board": lambda: geometry.everywhere,
        "at": geometry.at,
        "union": operator.or_,
        "intersection": operator.and_,
        "difference": lambda cells, others: cells & ~others,
        "supported": geometry.supported,
        "lines": geometry.lines,
        "common": geometry.common,
        # Numbers
        "constant": int,
        "count": int.bit_count,
        "count_lines": count_lines,
        "plus": operator.add,
        "minus": operator.sub,
        # Truths
        "gravity": lambda: game.gravity,
        "some": bool,
        "some_line": any,
        "at_most": operator.le,
        "less": operator.lt,
        "equal": operator.eq,
        "not": operator.not_,
        "and": operator.and_,
        "or": operator.or_,
        "implies": lambda premise, conclusion: conclusion or not premise,
    }


def evaluator(board: Board, game: Game, first: str) -> Callable[[Node], Any]:
    """A function that gives any tree's value on the board, had `first` started."""
    meanings = meanings_on(game, *sides(board, first))
    known: dict[object, Any] = {}
    return lambda node: interpret(node, meanings, known)


def sides(board: Board, first: str) -> tuple[int, int]:
    """The marks of the player who started, then the other's."""
    return bitboard(board.cells, first), bitboard(board.cells, OPPONENT[first])
