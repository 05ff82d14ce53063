"""What a python-constraint `Problem` holds. It has no public way to ask, so this file looks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

from constraint import Constraint, Domain, FunctionConstraint, Problem
from constraint.parser import compile_to_constraints

from ..display.words import printable
from ..errors import quote
from .statement import NamedConstraint

Given = tuple[Any, tuple[Any, ...]]
"""A constraint as `addConstraint` takes it, and its variables. None at all stands for every one."""


def variables_in(problem: Problem) -> Collection[Any]:
    """The names of the variables."""
    return list(problem._variables)


def domains_in(problem: Problem) -> dict[Any, list[Any]]:
    """Each variable's values, with any that an earlier search left hidden."""
    domains = deepcopy(list(problem._variables.values()))
    for domain in domains:
        domain.resetState()
    return dict(zip(problem._variables, map(list, domains), strict=True))


def drop_repeated_values(problem: Problem) -> None:
    """Leave each value in its domain once, so that no solution is listed twice."""
    with suppress(TypeError):  # a value is a list, and so is no ply in any case
        for domain in problem._variables.values():
            domain[:] = dict.fromkeys(domain)


def constraints_in(problem: Problem) -> list[Given]:
    """Each constraint once. Every solve adds those that are strings again, in compiled form."""
    strings = problem._str_constraints
    compiled = [each for text in strings for each in _compiled(text, problem._variables)]
    copies = [_description(*each) for each in compiled]
    given = [(test, tuple(variables or ())) for test, variables in problem._constraints]
    others = [each for each in given if _description(*each) not in copies]
    return [*others, *((text, ()) for text in strings)]


def named(given: Given, domains: Any, says: str) -> list[NamedConstraint]:
    """A reader's constraint under its function's name, its class's, or its own text."""
    test, variables = given
    if isinstance(test, str):
        name = test
        tests = _compiled(test, domains)
    else:
        function = test._func if type(test) is FunctionConstraint else test
        name = getattr(function, "__name__", type(function).__name__)
        tests = [(test if isinstance(test, Constraint) else FunctionConstraint(test), variables)]
    for variable in variables:
        if variable not in domains:
            raise ValueError(f"{name} is on {quote(variable)}, which is no variable of the model")
    return [NamedConstraint(printable(name), on or tuple(domains), says, t) for t, on in tests]


@contextmanager
def unless_refuted(problem: Problem) -> Iterator[None]:
    """A context for a solve, which ends early if the problem is seen to have no solution.

    The sum constraints raise `ValueError` on a domain that has been emptied before the search.
    """
    try:
        yield
    except ValueError:
        if all(domains_in(problem).values()):
            raise


def _compiled(text: str, domains: Any) -> list[Given]:
    known = {variable: Domain(values) for variable, values in domains.items()}
    return [(test, tuple(on or ())) for test, on, _ in compile_to_constraints([text], known)]


def _description(test: Constraint, variables: tuple[Any, ...]) -> object:
    """What two compilations of one string have in common. A dictionary is a solve's workings."""
    settings = [each for each in vars(test).values() if not isinstance(each, dict)]
    return type(test), variables, [getattr(each, "__code__", each) for each in settings]
