"""What any part of a rule comes to on a board: one value, or a tree of them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any

from ..board import Board, board_name, indices
from ..display.svg import html
from ..display.words import printable, shortened
from ..errors import quote
from ..expr import Cells, Formula, Lines, Node, Rule
from ..formats.boards import Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..geometry import cells_on, geometry_of
from ..rules import RULES
from .clauses import Clauses
from .pictures import scene
from .violations import likeliest_start

# What stands for a formula that is too long for one line. Its parts follow.
_HEADINGS = {"and": "all of these", "or": "any of these", "implies": "the first implies the second"}
_LONGEST_LABEL = 70


def evaluate(
    node: Node | Rule, board: object, game: Game = TIC_TAC_TOE, *, symbols: Symbols | None = None
) -> Any:
    """A rule or formula as a bool, a number as an int, and cells or lines as a set.

    If either player may start, the first is the one under whom `check` explains the board.

    >>> from inarow.expr import FIRST, common, count, lines
    >>> evaluate(count(lines(FIRST)), "XXX/OOX/OOX"), evaluate(common(lines(FIRST)), "XXX/OOX/OOX")
    (2, {(0, 2)})
    """
    return trace(node, board, game, symbols=symbols).value


def trace(
    rule: Rule | Node, board: object, game: Game = TIC_TAC_TOE, *, symbols: Symbols | None = None
) -> "Trace":
    """The formula as a tree, each part with its value. It prints, and in a notebook draws.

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
    board = reader_of(game, symbols).read(board)
    clauses, _ = likeliest_start(board, game, RULES if game.first == "either" else (), WORK_LIMIT)
    node, name = (rule.formula, rule.name) if isinstance(rule, Rule) else (rule, None)
    return Trace(node, name, board, clauses)


@dataclass(frozen=True, repr=False)
class Trace:
    """`value` is the whole tree's, and is also the trace's truth value."""

    _node: Node
    _name: str | None
    _board: Board
    _clauses: Clauses

    @property
    def value(self) -> Any:
        game, value = self._clauses.game, self._clauses.value(self._node)
        if isinstance(self._node, Cells):
            return {divmod(index, game.cols) for index in indices(value)}
        if isinstance(self._node, Lines):
            return {cells_on(line, game) for line in geometry_of(game).each(value)}
        return value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __repr__(self) -> str:
        return "\n".join(f"{'  ' * depth}{label}: {value}" for depth, label, value in self._rows())

    def _repr_html_(self) -> str:
        game, rows = self._clauses.game, []
        for depth, label, value in self._rows():
            shown = f"<b>{value}</b>" if value in ("true", "false") else escape(value)
            indent = '<div style="margin-left:.4em;padding-left:1em;border-left:1px solid #a9a69c">'
            rows.append(f"{indent * depth}<code>{escape(label)}</code>: {shown}{'</div>' * depth}")
        is_false = isinstance(self._node, Formula) and not self.value
        blamed = indices(self._clauses.blame(self._node) if is_false else 0)
        drawn = scene(self._board, game, framed=[divmod(index, game.cols) for index in blamed])
        return (
            f"{html(drawn)}<div style='line-height:1.6'><div>{'</div><div>'.join(rows)}</div></div>"
        )

    def _rows(self) -> Iterator[tuple[int, str, str]]:
        """Each part's depth, text and value. A part that recurs is opened only the first time."""
        where = f", on {board_name(self._board)} with {self._clauses.game.first} first"
        waiting, seen = [(0, self._node)], set()
        while waiting:
            depth, node = waiting.pop()
            label = _label(node) if depth else printable(self._name or _label(node)) + where
            yield depth, label, self._clauses.describe(node)
            if node not in seen:
                seen.add(node)
                waiting += [(depth + 1, part) for part in node.parts[::-1] if part.op != "constant"]


def _label(node: Node) -> str:
    text = repr(node)
    is_long = len(text) > _LONGEST_LABEL
    return (
        _HEADINGS[node.op] if is_long and node.op in _HEADINGS else shortened(text, _LONGEST_LABEL)
    )
