"""The ways in which people get a rule's formula wrong."""

from collections.abc import Iterator

from ..expr import Formula, Number, all_of, count, swapped

_TRUE = all_of([])


def mutations(formula: Formula) -> Iterator[tuple[str, Formula]]:
    """Each formula that is one mistake away, with the mistake in words."""
    for mistake, mutant in _mutations_at_the_root(formula):
        yield f"{mistake} `{formula}`", mutant
    for place, part in enumerate(formula.args):
        if isinstance(part, Formula):
            for mistake, mutant in mutations(part):
                args = (*formula.args[:place], mutant, *formula.args[place + 1 :])
                yield mistake, Formula(formula.op, args)


def _mutations_at_the_root(formula: Formula) -> Iterator[tuple[str, Formula]]:
    yield "never checks", _TRUE
    yield "always fails the check", ~_TRUE
    yield "swaps the players in", swapped(formula)
    match formula.op, formula.args:
        case "at_most" | "less" | "equal", (Number() as low, Number() as high):
            for slip in (high + 1, high - 1):
                yield "is off by one in", Formula(formula.op, (low, slip))
            for relation in (low <= high, low >= high, low.equals(high)):
                yield "misses or adds a bound in", relation
        case "some" | "some_line", (things,):
            yield "asks for exactly one, in place of", count(things).equals(1)
            yield "asks for two or more, in place of", count(things) >= 2
        case "and", clauses:
            yield 'puts "or" for "and" in', Formula("or", clauses)
        case "or", clauses:
            yield 'puts "and" for "or" in', Formula("and", clauses)
        case "implies", (premise, conclusion):
            yield "reverses the implication", conclusion.implies(premise)
