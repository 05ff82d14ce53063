"""The rule language: a formula is a tree of frozen nodes.

A node names a primitive and holds its arguments. Its class says what it stands for (cells, lines,
a number or a truth) and offers only the operators that make sense for that. The tree has no
meaning of its own: `evaluator` supplies one, as a table with a function for each primitive.

>>> count(FIRST) - count(SECOND) <= 1
count(first) - count(second) <= 1
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from .display import advice
from .errors import quote
from .game import as_int

__all__ = [
    "BOARD", "FIRST", "GRAVITY", "SECOND",
    "Cells", "Formula", "Lines", "Number", "Rule",
    "all_of", "any_of", "at", "cells", "common", "count", "lines", "some", "supported",
]  # fmt: skip

MAX_DEPTH = 100  # a chain such as a | b | c is one node, so only real nesting counts


class Key:
    """Equal trees share one key (hash consing), so comparing two never walks them."""

    def __init__(self, tree: Node) -> None:
        self.tree = tree  # the first of them that was made


_keys = WeakValueDictionary[tuple[object, ...], Key]()
_keys_lock = Lock()


@dataclass(frozen=True, repr=False, eq=False)
class Node:
    """One primitive, `op`, applied to its arguments. `says` is what `otherwise` gave it."""

    op: str
    args: tuple[Any, ...] = ()
    says: tuple[str, dict[str, Node]] | None = None
    depth: int = field(init=False)
    key: Key = field(init=False)

    def __post_init__(self) -> None:
        depth = max((part.depth for part in self.parts), default=0) + 1
        if depth > MAX_DEPTH:
            raise ValueError(f"a formula may be nested {MAX_DEPTH} deep, and no more")
        shape = self.op, *(arg.key if isinstance(arg, Node) else arg for arg in self.args)
        with _keys_lock:
            key = _keys.setdefault(shape, Key(self))
        vars(self).update(depth=depth, key=key)

    @property
    def parts(self) -> list[Node]:
        """The arguments that are trees."""
        return [arg for arg in self.args if isinstance(arg, Node)]

    def __eq__(self, other: object) -> Formula:  # type: ignore[override]
        formula = self._compared("==", other)
        is_itself = isinstance(other, Node) and self.key is other.key
        return _SameTree(formula.op, formula.args) if is_itself else formula

    def __ne__(self, other: object) -> Formula:  # type: ignore[override]
        return ~self._compared("!=", other)

    def _compared(self, sign: str, other: object) -> Formula:
        """A formula, or advice; never a plain bool, which `and` would drop from a rule unseen."""
        if isinstance(other, Node) and self.key is other.key:
            return _ALWAYS
        equal = self._equal_to(other)
        if equal is None:
            raise advice.misused(sign, self, other)
        return equal

    def _equal_to(self, other: object) -> Formula | None:
        """The formula that says that the two are equal, if they are of kinds that can be."""
        return None

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.op, self.args, self.says)  # a key is good for one process

    def __bool__(self) -> bool:
        raise advice.AdviceError(advice.NO_TRUTH)

    def __repr__(self) -> str:
        from .display.formulas import plain

        return plain(self)

    def _repr_latex_(self) -> str:
        from .display.formulas import latex

        return latex(self)

    def _sympy_(self) -> Any:
        """SymPy's own way to ask for an expression."""
        from .solvers.sympy_expressions import to_sympy

        return to_sympy(self)

    # An operator that a class does not offer raises advice. An editor must not see these, or it
    # would take each slip for correct.
    if not TYPE_CHECKING:
        vars().update(advice.refusals())
        __array_ufunc__ = None  # so that a NumPy integer on the left leaves the operator to us


class Formula(Node):
    """True or false of a board. Combine with `&`, `|`, `~`, `implies`, `==` and `!=`.

    >>> some(FIRST) & ~some(SECOND)
    some(first) and not some(second)
    """

    def __and__(self, other: Formula) -> Formula:
        return _chain(Formula, "and", self, self._operand("&", other))

    def __or__(self, other: Formula) -> Formula:
        return _chain(Formula, "or", self, self._operand("|", other))

    def _operand(self, operator: str, other: object) -> Formula:
        if not isinstance(other, Formula):
            raise advice.misused(operator, self, other)
        return other

    def __invert__(self) -> Formula:
        return Formula("not", (self,))

    def implies(self, other: Formula) -> Formula:
        """The formula that says: if this one is true, so is `other`."""
        return Formula("implies", (self, _expect(other, Formula)))

    def iff(self, other: Formula) -> Formula:
        """The formula that says: this one and `other` are both true, or both false."""
        return self.implies(other) & other.implies(self)

    def _equal_to(self, other: object) -> Formula | None:
        return self.iff(other) if isinstance(other, Formula) else None

    def otherwise(self, message: str, **parts: Node) -> Formula:
        """The same clause, with what to say of a board that makes it false.

        Args:
            message: In it, `{first}` and `{second}` are the players, and `{name}` is a part.
            parts: The trees whose values the message gives, each under its name.
        """
        parts = {name: _expect(part, Node) for name, part in parts.items()}
        return replace(self, says=(_expect(message, str), parts))


class _SameTree(Formula):
    """`==` between equal trees. It alone has a truth value, which a dictionary needs of a key."""

    def __bool__(self) -> bool:
        return True


class Number(Node):
    """A whole number. Use `+` and `-`, and compare with `==`, `!=`, `<`, `<=`, `>` and `>=`.

    >>> count(FIRST) == count(SECOND) + 1
    count(first) = count(second) + 1
    """

    def __hash__(self) -> int:  # `count(FIRST) in {2, 3}` asks only for this, and would be False
        raise advice.AdviceError(advice.NOT_IN_A_SET)

    def __add__(self, other: Number | int) -> Number:
        return _chain(Number, "plus", self, _number(other))

    __radd__ = __add__

    def __sub__(self, other: Number | int) -> Number:
        if self.op == "minus":  # a - b - c is a - (b + c), so that a long run stays shallow
            start, taken = self.args
            return Number("minus", (start, taken + other))
        return Number("minus", (self, _number(other)))

    def __rsub__(self, other: int) -> Number:
        return _number(other) - self

    def __le__(self, other: Number | int) -> Formula:
        return Formula("at_most", (self, _number(other)))

    def __ge__(self, other: Number | int) -> Formula:
        return _number(other) <= self

    def __lt__(self, other: Number | int) -> Formula:
        return Formula("less", (self, _number(other)))

    def __gt__(self, other: Number | int) -> Formula:
        return _number(other) < self

    def equals(self, other: Number | int) -> Formula:
        """The formula that says that this number is `other`, as `==` does."""
        return Formula("equal", (self, _number(other)))

    def _equal_to(self, other: Any) -> Formula | None:
        is_a_number = isinstance(other, Number) or as_int(other) is not None
        return self.equals(other) if is_a_number else None


class Cells(Node):
    """A set of cells. Combine with `|`, `&` and `-`, and compare with `==` and `!=`.

    >>> BOARD - (FIRST | SECOND)
    board - (first | second)
    """

    def __or__(self, other: Cells) -> Cells:
        return _chain(Cells, "union", self, other)

    def __and__(self, other: Cells) -> Cells:
        return _chain(Cells, "intersection", self, other)

    def __sub__(self, other: Cells) -> Cells:
        if self.op == "difference":  # a - b - c is a - (b | c), so that a long run stays shallow
            start, taken = self.args
            return Cells("difference", (start, taken | other))
        return Cells("difference", (self, _expect(other, Cells)))

    def equals(self, other: Cells) -> Formula:
        """The formula that says that `other` holds just these cells, as `==` does."""
        return ~some((self - other) | (other - self))

    def _equal_to(self, other: object) -> Formula | None:
        return self.equals(other) if isinstance(other, Cells) else None


class Lines(Node):
    """A set of lines. The game says where they lie: usually, on any k cells in a row.

    >>> count(lines(FIRST)) <= 1
    count(lines(first)) <= 1
    """


FIRST = Cells("first")  # the marks of the player who started
SECOND = Cells("second")  # the other player's marks
BOARD = Cells("board")  # every cell
GRAVITY = Formula("gravity")  # true in a game with gravity

_ZERO = Number("constant", (0,))
_ALWAYS = Formula("equal", (_ZERO, _ZERO))
_NEVER = Formula("less", (_ZERO, _ZERO))


def at(row: int, col: int) -> Cells:
    """The cell in that `row` and `col`, from 0; or no cell, on a board too small to have it.

    >>> some(FIRST & at(1, 1))
    some(first & at(1, 1))
    """
    cell = _int(row), _int(col)
    if min(cell) < 0:
        raise ValueError("rows and columns count from 0")
    return Cells("at", cell)


def cells(iterable: Iterable[tuple[int, int]]) -> Cells:
    """The set of each (row, col) in `iterable`, such as one of `winning_lines(game)`.

    >>> cells([(0, 0), (2, 2)])
    at(0, 0) | at(2, 2)
    """
    members = []
    for cell in _members(iterable, "cells"):
        if isinstance(cell, str | Node) or not hasattr(cell, "__len__") or len(cell) != 2:
            raise advice.AdviceError(
                f"cells takes a list of (row, col) pairs, and {quote(cell)} is not one"
            )
        members.append(at(*cell))
    return _joined(Cells, "union", members, of_none=BOARD - BOARD)


def all_of(formulas: Iterable[Formula]) -> Formula:
    """The formula that says that every one of `formulas` is true. So it is, if there are none.

    >>> all_of(some(FIRST & at(0, col)) for col in range(2))
    some(first & at(0, 0)) and some(first & at(0, 1))
    """
    given = _members(formulas, "all_of")
    return _joined(Formula, "and", given, of_none=_ALWAYS)


def any_of(formulas: Iterable[Formula]) -> Formula:
    """The formula that says that at least one of `formulas` is true.

    >>> any_of(some(lines(player)) for player in (FIRST, SECOND))
    some(lines(first)) or some(lines(second))
    """
    given = _members(formulas, "any_of")
    return _joined(Formula, "or", given, of_none=_NEVER)


def lines(cells: Cells) -> Lines:
    """The lines that lie wholly within `cells`.

    >>> some(lines(FIRST))  # the first player has a line
    some(lines(first))
    """
    return Lines("lines", (_expect(cells, Cells),))


def common(lines: Lines) -> Cells:
    """The cells that lie on all of `lines`: the whole board when there is no line.

    >>> some(common(lines(FIRST)))  # one move could have made them all
    some(common(lines(first)))
    """
    return Cells("common", (_expect(lines, Lines),))


def supported(cells: Cells) -> Cells:
    """The bottom row, and each cell directly above one of `cells`.

    >>> FIRST - supported(FIRST | SECOND)  # the first player's marks in mid-air
    first - supported(first | second)
    """
    return Cells("supported", (_expect(cells, Cells),))


def count(things: Cells | Lines) -> Number:
    """How many cells or lines `things` holds.

    >>> count(FIRST) <= 5
    count(first) <= 5
    """
    if isinstance(things, Lines):
        return Number("count_lines", (things,))
    return Number("count", (_expect(things, Cells),))


def some(things: Cells | Lines) -> Formula:
    """The formula that says that `things` holds at least one cell or line.

    >>> ~some(FIRST & SECOND)
    not some(first & second)
    """
    if isinstance(things, Lines):
        return Formula("some_line", (things,))
    return Formula("some", (_expect(things, Cells),))


@dataclass(frozen=True, repr=False, eq=False)
class Rule:
    """Something that a valid board must make true. A list of them goes wherever `rules=` does.

    Args:
        name: What a report calls the rule.
        sentence: The rule in words.
        formula: The rule in the language of `inarow.expr`.

    Raises:
        TypeError: If `formula` is no formula. The message says what to write.

    >>> print(Rule("centre", "The first player has the centre.", some(FIRST & at(1, 1))))
    centre: The first player has the centre.
      some(first & at(1, 1))
    """

    name: str
    sentence: str
    formula: Formula

    def __post_init__(self) -> None:
        _expect(self.formula, Formula)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        has_the_same_words = (self.name, self.sentence) == (other.name, other.sentence)
        return has_the_same_words and self.formula.key is other.formula.key

    def __hash__(self) -> int:
        return hash(self.name)

    def __bool__(self) -> bool:
        raise advice.AdviceError(advice.NO_TRUTH_IN_A_RULE)

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"

    def __str__(self) -> str:
        return f"{self.name}: {self.sentence}\n  {self.formula}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _sympy_(self) -> Any:
        return self.formula._sympy_()


def applies(rule: Rule, gravity: bool) -> bool:
    """False of a rule that begins "with gravity", in a game that has none."""
    formula = rule.formula
    needs_gravity = formula.op == "implies" and formula.args[0].op == "gravity"
    return gravity or not needs_gravity


def nodes_in(tree: Node) -> list[Node]:
    """The tree and each part of it, however deep, with equal parts once."""
    found = {}
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if node.key not in found:
            found[node.key] = node
            waiting += node.parts
    return list(found.values())


def swapped(node: _Tree) -> _Tree:
    """The tree with each player in the other's place."""
    if node.op in (FIRST.op, SECOND.op):
        return replace(node, op=SECOND.op if node.op == FIRST.op else FIRST.op)
    args = tuple(swapped(arg) if isinstance(arg, Node) else arg for arg in node.args)
    return replace(node, args=args)


def rule_tuple(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The rules that a caller gave, checked."""
    if isinstance(rules, Iterable) and not isinstance(rules, str):
        given = tuple(rules)
        if all(isinstance(rule, Rule) for rule in given):
            return given
    raise TypeError(
        f"rules is a list of Rule objects, such as RULES or without('count_relation'), "
        f"not {quote(rules)}"
    )


_Kind = TypeVar("_Kind")
_Tree = TypeVar("_Tree", bound=Node)


def _chain(kind: type[_Tree], op: str, left: _Tree, right: object) -> _Tree:
    """One node for a | b | c. Only the longer side is unpacked, or a + a would double in size."""
    lefts = _operands(op, left)
    rights = _operands(op, _expect(right, kind))
    if len(lefts) >= len(rights):
        return kind(op, (*lefts, right))
    return kind(op, (left, *rights))


def _operands(op: str, node: Node) -> tuple[Node, ...]:
    """The links of a chain of `op`. Any other node, or one with its own words, is a single link."""
    return node.args if node.op == op and node.says is None else (node,)


def _joined(kind: type[_Tree], op: str, parts: list[Any], of_none: _Tree) -> _Tree:
    checked = tuple(_expect(part, kind) for part in parts)
    if not checked:
        return of_none
    return checked[0] if len(checked) == 1 else kind(op, checked)


def _members(given: object, function: str) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise advice.AdviceError(f"{function} takes a list, not {quote(given)}")
    return list(given)


def _expect(value: object, kind: type[_Kind]) -> _Kind:
    if isinstance(value, kind) and not isinstance(value, bool):
        return value
    raise advice.wrong_kind(kind.__name__, value)


def _int(value: object) -> int:
    number = as_int(value)
    if number is None:
        raise advice.wrong_kind("int", value)
    return number


def _number(value: Number | int) -> Number:
    return value if isinstance(value, Number) else Number("constant", (_int(value),))
