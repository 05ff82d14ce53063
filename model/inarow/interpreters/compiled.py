"""A speed-up for judging many boards one by one: trees compiled to a Python function.

Each distinct node becomes one assignment. Only the templates below and whole numbers reach that
source; a user's text never does.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from ..board import Board
from ..evaluator import interpret, meanings_on, sides
from ..expr import Node, Rule, applies
from ..game import Game

Compiled = Callable[[int, int], Any]
"""Takes the first and the second player's marks."""

# Operators are written inline. Every other primitive calls the evaluator's own function.
_INLINE = {
    "first": "first",
    "second": "second",
    "constant": "{:#x}",
    "at": "meaning_of_at({:#x}, {:#x})",
    "union": "{} | {}",
    "intersection": "{} & {}",
    "plus": "{} + {}",
    "minus": "{} - {}",
    "at_most": "{} <= {}",
    "less": "{} < {}",
    "equal": "{} == {}",
    "not": "not {}",
    "and": "{} and {}",
    "or": "{} or {}",
    "implies": "not {} or {}",
}


@lru_cache(maxsize=16)
def compiler(game: Game) -> Callable[[Node], Compiled]:
    """For any node, a function that gives its value on any board of `game`."""
    return lru_cache(maxsize=512)(lambda node: _function([node], game, "", "return {}"))


def compiled_on(board: Board, game: Game, first: str) -> Callable[[Node], Any]:
    """What `evaluator` gives."""
    function, marks = compiler(game), sides(board, first)
    return lambda node: function(node)(*marks)


@lru_cache(maxsize=64)
def keeps_all(rules: tuple[Rule, ...], game: Game) -> Callable[[int, int], bool]:
    """A function that says whether a board keeps every one of `rules`."""
    formulas = [rule.formula for rule in rules if applies(rule, game.gravity)]
    return _function(formulas, game, "if not {}: return False", "return True")


def values_of(nodes: Sequence[Node], game: Game) -> Compiled:
    """A function that gives the values of all the nodes, as a tuple."""
    return _function(nodes, game, "", f"return ({'{}, ' * len(nodes)})")


def _function(nodes: Sequence[Node], game: Game, after_each: str, at_the_end: str) -> Compiled:
    """The two statements are given the names of the nodes' values."""
    meanings, lines = meanings_on(game, 0, 0), ["def function(first, second):"]

    def assign(op: str, *args: object) -> str:
        call = f"meaning_of_{op}({', '.join(['{}'] * len(args))})"
        lines.append(f"v{len(lines)} = {_INLINE.get(op, call).format(*args)}")
        return f"v{len(lines) - 1}"

    writers, known, names = {op: partial(assign, op) for op in meanings}, dict[object, str](), []
    for node in nodes:
        names.append(interpret(node, writers, known))
        lines.append(after_each.format(names[-1]))
    namespace = {f"meaning_of_{op}": meaning for op, meaning in meanings.items()}
    exec("\n    ".join([*lines, at_the_end.format(*names)]), namespace)
    return namespace["function"]
