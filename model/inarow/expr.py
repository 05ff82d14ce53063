"""The rule language: a formula is a tree of frozen nodes.

A node names a primitive and holds its arguments. Its class says what it stands for (cells, lines,
a number or a truth) and offers only the operators that make sense for that. The tree has no
meaning of its own: an interpreter supplies one, as a table with a function for each primitive.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from .errors import quote

__all__ = [
    "BOARD", "FIRST", "GRAVITY", "SECOND",
    "Cells", "Formula", "Lines", "Number", "Rule",
    "at", "common", "count", "lines", "some", "supported",
]  # fmt: skip

Meanings = Mapping[str, Callable[..., Any]]


@dataclass(frozen=True, repr=False)
class Node:
    """One primitive, applied to its arguments."""

    op: str
    args: tuple[Any, ...] = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula has no truth value without a board; combine with &, | and ~")

    def __repr__(self) -> str:
        from .notation import plain

        return plain(self)

    def _repr_latex_(self) -> str:
        from .notation import latex

        return latex(self)


class Formula(Node):
    """True or false of a board. Combine with `&`, `|`, `~` and `implies`."""

    def __and__(self, other: "Formula") -> "Formula":
        return Formula("and", (self, _expect(other, Formula)))

    def __or__(self, other: "Formula") -> "Formula":
        return Formula("or", (self, _expect(other, Formula)))

    def __invert__(self) -> "Formula":
        return Formula("not", (self,))

    def implies(self, other: "Formula") -> "Formula":
        return Formula("implies", (self, _expect(other, Formula)))


class Number(Node):
    """A whole number. Add with `+`; compare with `<`, `<=`, `>`, `>=` and `equals`."""

    def __add__(self, other: "Number | int") -> "Number":
        return Number("plus", (self, _number(other)))

    __radd__ = __add__

    def __sub__(self, other: int) -> "Number":
        return self + -_expect(other, int)

    def __le__(self, other: "Number | int") -> Formula:
        return Formula("at_most", (self, _number(other)))

    def __ge__(self, other: "Number | int") -> Formula:
        return _number(other) <= self

    def __lt__(self, other: "Number | int") -> Formula:
        return Formula("less", (self, _number(other)))

    def __gt__(self, other: "Number | int") -> Formula:
        return _number(other) < self

    def equals(self, other: "Number | int") -> Formula:
        return Formula("equal", (self, _number(other)))


class Cells(Node):
    """A set of cells. Combine with `|`, `&` and `-`."""

    def __or__(self, other: "Cells") -> "Cells":
        return Cells("union", (self, _expect(other, Cells)))

    def __and__(self, other: "Cells") -> "Cells":
        return Cells("intersection", (self, _expect(other, Cells)))

    def __sub__(self, other: "Cells") -> "Cells":
        return Cells("difference", (self, _expect(other, Cells)))


class Lines(Node):
    """A set of lines. A line is any k consecutive cells across, down or on a diagonal."""


FIRST = Cells("first")  # the marks of the player who started
SECOND = Cells("second")  # the other player's marks
BOARD = Cells("board")  # every cell
GRAVITY = Formula("gravity")  # true in a game with gravity


def at(row: int, col: int) -> Cells:
    """That one cell, or no cell on a board too small to have it."""
    if min(_expect(row, int), _expect(col, int)) < 0:
        raise ValueError("rows and columns count from 0")
    return Cells("at", (row, col))


def lines(cells: Cells) -> Lines:
    """The lines that lie wholly within `cells`."""
    return Lines("lines", (_expect(cells, Cells),))


def common(lines: Lines) -> Cells:
    """The cells that lie on all of `lines`: the whole board when there is no line."""
    return Cells("common", (_expect(lines, Lines),))


def supported(cells: Cells) -> Cells:
    """The bottom row, and each cell directly above one of `cells`."""
    return Cells("supported", (_expect(cells, Cells),))


def count(things: Cells | Lines) -> Number:
    """How many there are."""
    if isinstance(things, Lines):
        return Number("count_lines", (things,))
    return Number("count", (_expect(things, Cells),))


def some(things: Cells | Lines) -> Formula:
    """There is at least one."""
    if isinstance(things, Lines):
        return Formula("some_line", (things,))
    return Formula("some", (_expect(things, Cells),))


# Rules compare by identity, which keeps a tuple of them cheap to use as a cache key.
@dataclass(frozen=True, eq=False)
class Rule:
    """A name, one sentence, and the formula that a board must make true."""

    name: str
    sentence: str
    formula: Formula

    def __post_init__(self) -> None:
        _expect(self.formula, Formula)


def interpret(node: Node, meanings: Meanings, known: dict[Node, Any]) -> Any:
    """The value of a tree under `meanings`. `known` keeps each subtree from being done twice."""
    if node not in known:
        args = [interpret(a, meanings, known) if isinstance(a, Node) else a for a in node.args]
        known[node] = meanings[node.op](*args)
    return known[node]


_Kind = TypeVar("_Kind")


def _expect(value: object, kind: type[_Kind]) -> _Kind:
    if isinstance(value, bool):
        raise TypeError(f"expected {kind.__name__}, not {value}; for a == b, write a.equals(b)")
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {quote(value)}")
    return value


def _number(value: Number | int) -> Number:
    return value if isinstance(value, Number) else Number("constant", (_expect(value, int),))
