"""What any part of a rule comes to on a board: one value, or a tree of them all."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, NamedTuple, overload

from ..board import Board, BoardLike, Cell, board_name, indices
from ..display.svg import html
from ..display.words import printable, shortened
from ..errors import quote
from ..evaluator import evaluator
from ..expr import Cells, Formula, Lines, Node, Number, Rule
from ..formats.boards import CellOrder, Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..geometry import listed_lines
from ..rules import RULES
from .clauses import Clauses
from .pictures import scene
from .violations import likeliest_start

# What stands for a formula that is too long for one line. Its parts follow.
_HEADINGS = {"and": "all of these", "or": "any of these", "implies": "the first implies the second"}
_LONGEST_LABEL = 70  # so that a label and its value fit a line of a notebook
_INDENT = '<div style="margin-left:.4em;padding-left:1em;border-left:1px solid #a9a69c">'


# fmt: off
@overload
def evaluate(node: Rule | Formula, board: BoardLike, game: Game = ..., *,
             symbols: Symbols | None = ..., order: CellOrder = ...) -> bool: ...
@overload
def evaluate(node: Number, board: BoardLike, game: Game = ..., *,
             symbols: Symbols | None = ..., order: CellOrder = ...) -> int: ...
@overload
def evaluate(node: Cells, board: BoardLike, game: Game = ..., *,
             symbols: Symbols | None = ..., order: CellOrder = ...) -> set[Cell]: ...
@overload
def evaluate(node: Lines, board: BoardLike, game: Game = ..., *,
             symbols: Symbols | None = ..., order: CellOrder = ...) -> set[tuple[Cell, ...]]: ...
@overload
def evaluate(node: Node, board: BoardLike, game: Game = ..., *,
             symbols: Symbols | None = ..., order: CellOrder = ...) -> Any: ...
# fmt: on
def evaluate(
    node: Node | Rule,
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
) -> Any:
    """What a rule, or any part of one, comes to on a board.

    Args:
        node: A `Rule`, or a tree from `inarow.expr`, such as `count(FIRST)`.
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: If either player may start, FIRST is the starter in `check`'s report on the board.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.

    Returns:
        A bool for a rule or a formula, an int for a number, and a set for cells or lines.

    Raises:
        BoardError: If `board` is not a board of this game.
        ValueError: If the value is a set of lines with over 2 million cells in all.

    >>> from inarow.expr import FIRST, common, count, lines
    >>> evaluate(count(lines(FIRST)), "XXX/OOX/OOX"), evaluate(common(lines(FIRST)), "XXX/OOX/OOX")
    (2, {(0, 2)})
    """
    return trace(node, board, game, symbols=symbols, order=order).value


def trace(
    rule: Rule | Node,
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
) -> Trace:
    """Show a rule at work: its formula as a tree, and each part's value on a board.

    Args:
        rule: A `Rule`, or a tree from `inarow.expr`, such as `count(FIRST)`.
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: If either player may start, FIRST is the starter in `check`'s report on the board.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.

    Returns:
        A trace, which prints, and in a notebook draws. Its `value` is the whole tree's.

    Raises:
        BoardError: If `board` is not a board of this game.

    >>> from inarow.expr import FIRST, SECOND, count
    >>> trace(count(FIRST) <= count(SECOND), "X../.../...")
    count(first) <= count(second), on X../.../... with X first: false
      count(first): 1
        first: the X at (0, 0)
      count(second): 0
        second: no cell
    """
    if not isinstance(rule, Rule | Node):
        raise TypeError(
            f"expected a Rule or a part of one, such as count(FIRST), not {quote(rule)}"
        )
    check_game(game)
    board = reader_of(game, symbols, order).read(board)
    if game.first == "either":
        game = likeliest_start(board, game, RULES, WORK_LIMIT).clauses.game
    if isinstance(rule, Rule):
        return Trace(rule.formula, rule.name, board, game)
    return Trace(rule, None, board, game)


class _Row(NamedTuple):
    depth: int
    label: str
    value: str


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    """A tree's parts and their values on one board. It is true if the whole tree's value is."""

    _node: Node
    _rule_name: str | None
    _board: Board
    _game: Game  # with one starter

    @property
    def value(self) -> Any:
        """The whole tree's value: a bool, an int, or a set of cells or of lines."""
        value = self._clauses.value(self._node)
        if isinstance(self._node, Cells):
            return {divmod(index, self._game.cols) for index in indices(value)}
        if isinstance(self._node, Lines):
            return set(listed_lines(self._game, value))
        return value

    def __bool__(self) -> bool:
        value = self._clauses.value(self._node)
        return any(value) if isinstance(self._node, Lines) else bool(value)

    def __reduce__(self) -> tuple[Any, ...]:
        return Trace, (self._node, self._rule_name, self._board, self._game)  # but not the cache

    def __repr__(self) -> str:
        return "\n".join(f"{'  ' * row.depth}{row.label}: {row.value}" for row in self._rows())

    def _repr_html_(self) -> str:
        framed = []
        if isinstance(self._node, Formula) and not self.value:
            blamed = self._clauses.blame(self._node)
            framed = [divmod(index, self._game.cols) for index in indices(blamed)]
        picture = html(scene(self._board, self._game, framed=framed))
        rows = "".join(map(_html_row, self._rows()))
        return f"{picture}<div style='line-height:1.6'>{rows}</div>"

    @cached_property
    def _clauses(self) -> Clauses:
        game = self._game
        return Clauses(self._board, game, evaluator(self._board, game, game.starter))

    def _rows(self) -> Iterator[_Row]:
        """The whole, and then each part. A part that recurs is opened only the first time."""
        root = self._node
        where = f"on {board_name(self._board)} with {self._game.first} first"
        title = printable(self._rule_name or _label(root))
        yield _Row(0, f"{title}, {where}", self._clauses.describe(root))

        # A name can stand for "all of these", but would hide a "not" or a comparison.
        name_hides_root = self._rule_name is not None and root.op != "and"
        waiting = [(1, root)] if name_hides_root else _parts_to_show(root, 1)
        opened = set()
        while waiting:
            depth, node = waiting.pop()
            yield _Row(depth, _label(node), self._clauses.describe(node))
            if node.key not in opened:
                opened.add(node.key)
                waiting += _parts_to_show(node, depth + 1)


def _parts_to_show(node: Node, depth: int) -> list[tuple[int, Node]]:
    """The parts whose value needs saying, each with that depth, and the last first."""
    return [(depth, part) for part in reversed(node.parts) if part.op != "constant"]


def _label(node: Node) -> str:
    text = repr(node)
    if len(text) > _LONGEST_LABEL and node.op in _HEADINGS:
        return _HEADINGS[node.op]
    return shortened(text, _LONGEST_LABEL)


def _html_row(row: _Row) -> str:
    value = f"<b>{row.value}</b>" if row.value in ("true", "false") else escape(row.value)
    text = f"<code>{escape(row.label)}</code>: {value}"
    return f"<div>{_INDENT * row.depth}{text}{'</div>' * row.depth}</div>"
