"""The ways in which people get a rule's formula wrong."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from ..expr import FIRST, Formula, Node, Number, count

_Node = TypeVar("_Node", bound=Node)

_TRUE = count(FIRST) >= 0


def mutations(formula: Formula) -> Iterator[tuple[str, Formula]]:
    """Each formula that is one mistake away, with the mistake in words."""
    for mistake, mutant in _here(formula):
        yield f"{mistake} `{formula}`", mutant
    for place, part in enumerate(formula.args):
        if isinstance(part, Formula):
            for mistake, mutant in mutations(part):
                args = (*formula.args[:place], mutant, *formula.args[place + 1 :])
                yield mistake, Formula(formula.op, args)


def _here(formula: Formula) -> Iterator[tuple[str, Formula]]:
    yield "takes for granted", _TRUE
    yield "never accepts", ~_TRUE
    yield "swaps the players in", _swapped(formula)
    match formula.op, formula.args:
        case "at_most" | "less" | "equal", (Number() as low, Number() as high):
            for slip in (high + 1, high - 1):
                yield "is off by one in", Formula(formula.op, (low, slip))
            for relation in (low <= high, low >= high, low.equals(high)):
                yield "misses or adds a bound in", relation
        case "some" | "some_line", (things,):
            yield "wants exactly one for", count(things).equals(1)
            yield "wants two or more for", count(things) >= 2
        case "and" | "or", _:
            yield (
                "confuses and with or in",
                replace(formula, op={"and": "or", "or": "and"}[formula.op]),
            )
        case "implies", (premise, conclusion):
            yield "reverses", conclusion.implies(premise)


def _swapped(node: _Node) -> _Node:
    if node.op in ("first", "second"):
        return replace(node, op="second" if node.op == "first" else "first")
    return replace(node, args=tuple(_swapped(a) if isinstance(a, Node) else a for a in node.args))
