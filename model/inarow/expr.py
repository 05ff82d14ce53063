"""The rule language: a formula is a tree of frozen nodes.

A node names a primitive and holds its arguments. Its class says what it stands for (cells, lines,
a number or a truth) and offers only the operators that make sense for that. The tree has no
meaning of its own: `evaluator` supplies one, as a table with a function for each primitive.

>>> count(FIRST) - count(SECOND) <= 1
count(first) - count(second) <= 1
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any, NoReturn, TypeVar
from weakref import WeakValueDictionary

from .errors import quote
from .game import as_int

__all__ = [
    "BOARD", "FIRST", "GRAVITY", "SECOND",
    "Cells", "Formula", "Lines", "Number", "Rule",
    "at", "common", "count", "lines", "some", "supported",
]  # fmt: skip

MAX_DEPTH = 100  # a chain such as a | b | c is one node, so only real nesting counts


class _Key:
    """Equal trees share one key (hash consing), so comparing two never walks them."""


_keys, _keys_lock = WeakValueDictionary[tuple[object, ...], _Key](), Lock()


@dataclass(frozen=True, repr=False, eq=False)
class Node:
    """One primitive, applied to its arguments."""

    op: str
    args: tuple[Any, ...] = ()
    says: tuple[str, dict[str, "Node"]] | None = None
    depth: int = field(init=False)
    key: _Key = field(init=False)

    def __post_init__(self) -> None:
        depth = max((part.depth for part in self.parts), default=0) + 1
        if depth > MAX_DEPTH:
            raise ValueError(f"a formula may be nested {MAX_DEPTH} deep, and no more")
        shape = self.op, *(arg.key if isinstance(arg, Node) else arg for arg in self.args)
        with _keys_lock:
            vars(self).update(depth=depth, key=_keys.setdefault(shape, _Key()))

    @property
    def parts(self) -> list["Node"]:
        """The arguments that are trees."""
        return [arg for arg in self.args if isinstance(arg, Node)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.key is other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.op, self.args, self.says)  # a key is good for one process

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula has no truth value without a board; combine with &, | and ~")

    def __repr__(self) -> str:
        from .display.formulas import plain

        return plain(self)

    def _repr_latex_(self) -> str:
        from .display.formulas import latex

        return latex(self)


class Formula(Node):
    """True or false of a board. Combine with `&`, `|`, `~` and `implies`."""

    def __and__(self, other: "Formula") -> "Formula":
        return _chain("and", self, _expect(other, Formula))

    def __or__(self, other: "Formula") -> "Formula":
        return _chain("or", self, _expect(other, Formula))

    def __invert__(self) -> "Formula":
        return Formula("not", (self,))

    def implies(self, other: "Formula") -> "Formula":
        return Formula("implies", (self, _expect(other, Formula)))

    def otherwise(self, message: str, **parts: Node) -> "Formula":
        """The same clause, with what to say of a board that makes it false.

        In the message, `{first}` and `{second}` are the players, and `{name}` is that part's value.
        """
        parts = {name: _expect(part, Node) for name, part in parts.items()}
        return replace(self, says=(_expect(message, str), parts))


class Number(Node):
    """A whole number. Use `+` and `-`; compare with `<`, `<=`, `>`, `>=` and `equals`."""

    def __add__(self, other: "Number | int") -> "Number":
        return _chain("plus", self, _number(other))

    __radd__ = __add__

    def __sub__(self, other: "Number | int") -> "Number":
        if self.op == "minus":
            return Number("minus", (self.args[0], self.args[1] + other))
        return Number("minus", (self, _number(other)))

    def __rsub__(self, other: int) -> "Number":
        return _number(other) - self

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
        return _chain("union", self, _expect(other, Cells))

    def __and__(self, other: "Cells") -> "Cells":
        return _chain("intersection", self, _expect(other, Cells))

    def __sub__(self, other: "Cells") -> "Cells":
        if self.op == "difference":
            return Cells("difference", (self.args[0], self.args[1] | other))
        return Cells("difference", (self, _expect(other, Cells)))

    def __contains__(self, other: object) -> NoReturn:
        raise TypeError("`in` needs a board; for at(1, 1) in FIRST, write some(at(1, 1) & FIRST)")


class Lines(Node):
    """A set of lines. The game says where they lie: usually, on any k cells in a row."""


FIRST = Cells("first")  # the marks of the player who started
SECOND = Cells("second")  # the other player's marks
BOARD = Cells("board")  # every cell
GRAVITY = Formula("gravity")  # true in a game with gravity


def at(row: int, col: int) -> Cells:
    """That one cell, or no cell on a board too small to have it."""
    cell = _int(row), _int(col)
    if min(cell) < 0:
        raise ValueError("rows and columns count from 0")
    return Cells("at", cell)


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


@dataclass(frozen=True)
class Rule:
    """A name, one sentence, and the formula that a board must make true.

    >>> Rule("centre", "The first player has the centre.", some(FIRST & at(1, 1))).formula
    some(first & at(1, 1))
    """

    name: str
    sentence: str
    formula: Formula

    def __post_init__(self) -> None:
        _expect(self.formula, Formula)

    def __hash__(self) -> int:
        return hash(self.name)


def applies(rule: Rule, gravity: bool) -> bool:
    """False of a rule that begins "with gravity", where there is none."""
    return gravity or not (rule.formula.op == "implies" and rule.formula.args[0] == GRAVITY)


def rule_tuple(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The rules that a caller gave, checked."""
    given = tuple(rules) if isinstance(rules, Iterable) and not isinstance(rules, str) else None
    if given is None or not all(isinstance(rule, Rule) for rule in given):
        raise TypeError(
            f"rules is a list of Rule objects, such as RULES or without('count_relation'), "
            f"not {quote(rules)}"
        )
    return given


_Kind = TypeVar("_Kind")
_Chained = TypeVar("_Chained", bound=Node)


def _chain(op: str, left: _Chained, right: _Chained) -> _Chained:
    """One node for a | b | c. Only the longer side is unpacked, or a + a would double in size."""
    lefts, rights = (s.args if s.op == op and not s.says else (s,) for s in (left, right))
    return type(left)(op, (*lefts, right) if len(lefts) >= len(rights) else (left, *rights))


def _expect(value: object, kind: type[_Kind]) -> _Kind:
    if isinstance(value, kind) and not isinstance(value, bool):
        return value
    hint = "; for a == b, write a.equals(b)" if isinstance(value, bool) else ""
    if kind is Formula and isinstance(value, Cells | Lines):
        code = re.sub(r"\b(first|second|board)\b", lambda name: name[0].upper(), repr(value))
        hint = f"; to say that there is one, write some({code})"
    raise TypeError(f"expected {kind.__name__}, not {quote(value)}{hint}")


def _int(value: object) -> int:
    return _expect(value, int) if (number := as_int(value)) is None else number


def _number(value: Number | int) -> Number:
    return value if isinstance(value, Number) else Number("constant", (_int(value),))
