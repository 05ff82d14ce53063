"""A speed-up for judging many boards one by one: trees compiled to a Python function.

Each distinct node becomes one assignment. Only the templates below and whole numbers reach that
source; a user's text never does.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from ..board import Board
from ..evaluator import interpret, meanings_on, sides
from ..expr import Key, Node, Rule, applies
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
def compiler(game: Game) -> Callable[[Key], Compiled]:
    """For the key of any tree, a function that gives its value on any board of `game`."""

    @lru_cache(maxsize=512)  # the parts of a few sets of rules
    def compile_tree(key: Key) -> Compiled:
        source = _Source(game)
        return source.function(returning=source.name_of(key.tree))

    return compile_tree


def compiled_on(board: Board, game: Game, first: str) -> Callable[[Node], Any]:
    """A function that gives any tree's value on this board, by compiled code."""
    compile_tree = compiler(game)
    marks = sides(board, first)
    return lambda node: compile_tree(node.key)(*marks)


@lru_cache(maxsize=64)
def keeps_all(rules: tuple[Rule, ...], game: Game) -> Callable[[int, int], bool]:
    """A function that says whether a board keeps every one of `rules`."""
    source = _Source(game)
    for rule in rules:
        if applies(rule, game.gravity):
            source.add(f"if not {source.name_of(rule.formula)}: return False")
    return source.function(returning="True")


def values_of(nodes: Sequence[Node], game: Game) -> Compiled:
    """A function that gives the values of all the nodes, as a tuple."""
    source = _Source(game)
    names = "".join(f"{source.name_of(node)}, " for node in nodes)
    return source.function(returning=f"({names})")


class _Source:
    """The body of a function of `first` and `second`, as it is written line by line."""

    def __init__(self, game: Game) -> None:
        self._meanings = meanings_on(game, 0, 0)  # but for the players', they suit any board
        self._writers = {op: partial(self._assign, op) for op in self._meanings}
        self._names: dict[object, str] = {}
        self._lines: list[str] = []

    def name_of(self, node: Node) -> str:
        """Add the lines that work out a tree, and give the variable that then holds its value."""
        name: str = interpret(node, self._writers, self._names)
        return name

    def add(self, line: str) -> None:
        self._lines.append(line)

    def function(self, returning: str) -> Compiled:
        lines = ["def function(first, second):", *self._lines, f"return {returning}"]
        namespace = {f"meaning_of_{op}": meaning for op, meaning in self._meanings.items()}
        exec("\n    ".join(lines), namespace)
        return namespace["function"]

    def _assign(self, op: str, *args: object) -> str:
        name = f"v{len(self._lines)}"
        if op in _INLINE:
            self.add(f"{name} = {_INLINE[op].format(*args)}")
        else:
            self.add(f"{name} = meaning_of_{op}({', '.join(map(str, args))})")
        return name
