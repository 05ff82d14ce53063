"""States a reader's own `Problem`, and checks that its solver tries every order."""

from collections import defaultdict

from constraint import (
    BacktrackingSolver,
    OptimizedBacktrackingSolver,
    Problem,
    RecursiveBacktrackingSolver,
    Solver,
)

from ..board import Cell
from ..display.plies import spelled_plies
from ..errors import quote
from ..game import as_int
from ..ordering import Marks
from ..problem.contents import constraints_in, domains_in, named
from ..problem.model import Model
from ..problem.statement import NamedConstraint, Statement

_BACKTRACKING = (BacktrackingSolver, OptimizedBacktrackingSolver, RecursiveBacktrackingSolver)


def statements_of_problem(problem: Problem, marks: Marks) -> list[Statement]:
    """What the problem says of these marks: one statement, unless it is a model with more."""
    if not isinstance(problem, Model):
        return [_statement(problem, marks)]
    if problem.statements[0].board != marks.board:
        raise ValueError("that model is of another board; to trace it, give it alone")
    return problem.statements


def _statement(problem: Problem, marks: Marks) -> Statement:
    # A pair of NumPy's integers equals the plain cell, which is the one to show.
    plain = {cell: cell for cell in marks.cells}
    domains = {plain.get(name, name): values for name, values in domains_in(problem).items()}
    variables = tuple(variable for variable in domains if variable in plain)

    sharers = defaultdict[tuple[int, ...], tuple[Cell, ...]](tuple)
    for cell in variables:
        if None in map(as_int, domains[cell]):
            raise ValueError(f"a mark's values are plies, and {cell} has {quote(domains[cell])}")
        sharers[tuple(map(int, domains[cell]))] += (cell,)
    constraints = []
    for plies, cells in sharers.items():
        says = f"the plies are {spelled_plies(plies) or 'none'}"
        constraints.append(NamedConstraint("domain", cells, says, domain=plies))
    for test, names in constraints_in(problem):
        cells = tuple(map(plain.get, names, names))
        constraints += named((test, cells), domains, "a constraint of the problem")

    extra = {variable: values for variable, values in domains.items() if variable not in plain}
    every_ply = sorted(set(marks.plies).union(*sharers))
    stated = Statement(marks.board, marks.game, marks.first, variables, every_ply, constraints)
    return stated._replace(extra=extra, is_standard=False)


def check_solver(solver: object) -> None:
    """Refuse a solver from which "no solution" would prove nothing."""
    if isinstance(solver, _BACKTRACKING):
        return
    if not isinstance(solver, Solver):
        raise ValueError(f"solver is one such as BacktrackingSolver(), not {quote(solver)}")
    raise ValueError(
        f"{type(solver).__name__} is not one of the backtracking solvers, which try every order "
        "in turn; when a local search finds nothing, that proves nothing"
    )
