"""Tries a student's python-constraint model on a board: each solution is played as a game."""

from collections.abc import Callable, Iterator
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from constraint import Problem

from ..board import Board, Cell
from ..display.words import listed
from ..errors import quote
from ..game import WORK_LIMIT, Game
from ..geometry import cells_on
from ..ordering import Marks
from ..play import played_game
from ..problem.contents import drop_repeated_values, unless_refuted, variables_in
from ..problem.model import Model, Solution
from ..problem.statement import NamedConstraint, Statement
from ..search.orders import Orders
from ..search_trace.own_problems import check_solver, statements_of_problem
from ..search_trace.refereeing import first_fault, in_order
from .leetcode import account_of, shown
from .positions import PlayedPositions

NO_SOLUTION = "no solution for a reachable board"

MOST_SOLUTIONS = 500  # that are checked on one board, in a game of more than nine cells
_MOST_CELLS_FOR_EVERY_SOLUTION = 9  # where a board has at most 5! * 4! = 2,880 legal orders

_NOT_THE_MARKS = "variables that are not the board's marks"
_NOT_PLIES = "values that are not plies"


class ModelFault(NamedTuple):
    """What is wrong with a model on one board."""

    kind: str
    account: str  # what follows the call, in a sentence that begins with it
    plies: tuple[int, ...] = ()  # of a game to draw, for each mark in reading order
    blamed: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return f"{self.kind}: model(board){self.account}"


class ModelJudge:
    """Judges what one function gives for the boards of one game."""

    def __init__(self, function: Callable[[Board], object], game: Game) -> None:
        self._function = function
        self._game = game
        self._most = most_solutions(game)
        self._positions = PlayedPositions(game)

    def judge(self, board: Board, is_reachable: bool) -> int | ModelFault:
        """The number of solutions, if all are legal and a reachable board has one; or the fault."""
        try:
            problem = self._function(board)
        except (Exception, SystemExit) as error:
            return ModelFault("an exception in the function", f" raised {account_of(error)}")
        if problem is None:
            return self._missing(board, None) if is_reachable else 0
        if not isinstance(problem, Problem):
            account = f" gave {shown(problem, 60)}, and not a python-constraint Problem or None"
            return ModelFault("a result that is no Problem", account)
        fault = _fault_in_solver(problem) or _fault_in_variables(problem, board)
        if fault is not None:
            return fault
        try:
            found = self._played(_solutions_of(problem), board)
            # A solve has pruned the domains, so the constraint to blame is sought in a new problem.
            is_missing = found == 0 and is_reachable
            return self._missing(board, self._function(board)) if is_missing else found
        except (Exception, SystemExit) as error:
            account = f".getSolutions() raised {account_of(error)}"
            return ModelFault("an exception in a constraint", account)

    def _played(self, solutions: Iterator[Solution], board: Board) -> int | ModelFault:
        """How many solutions there are, up to the limit; or the fault in the first illegal one."""
        illegal, found = self._positions.first_illegal(islice(solutions, self._most), board)
        if illegal is None:
            return found
        return _fault_in({cell: illegal[cell] for cell in marks_on(board)}, board, self._game)

    def _missing(self, board: Board, problem: Problem | None) -> ModelFault:
        """A legal game that the model lacks, and the constraint that refuses it."""
        order = cells_on(Orders(board, self._game, WORK_LIMIT).one() or (), self._game)
        plies = {cell: order.index(cell) + 1 for cell in marks_on(board)}
        values = tuple(plies.values())
        if problem is None:
            return ModelFault(NO_SOLUTION, f" gave None, but {plies} is a legal game", values)
        marks = Marks(board, self._game, played_game(board, order, self._game).starter)
        statement, *_ = statements_of_problem(problem, marks)
        account = f".getSolutions() gave [], but {plies} is a legal game"
        for constraint in statement.constraints:
            blamed = _cells_refused(constraint, plies, statement)
            if blamed:
                account += f"; it is refused by {_in_words(constraint, blamed)}"
                return ModelFault(NO_SOLUTION, account, values, blamed)
        return ModelFault(NO_SOLUTION, account, values)


def most_solutions(game: Game) -> int | None:
    """How many solutions are checked on one board of the game, or None if all are."""
    return None if game.area <= _MOST_CELLS_FOR_EVERY_SOLUTION else MOST_SOLUTIONS


def marks_on(board: Board) -> list[Cell]:
    """The cell of each mark, in reading order."""
    return [divmod(index, board.cols) for index, mark in enumerate(board.cells) if mark != "."]


def _solutions_of(problem: Problem) -> Iterator[Solution]:
    drop_repeated_values(problem)
    with unless_refuted(problem):
        return problem.getSolutionIter()  # type: ignore[no-any-return]
    return iter(())


def _fault_in_solver(problem: Problem) -> ModelFault | None:
    try:
        check_solver(problem.getSolver())
    except ValueError as error:
        return ModelFault("a solver that may miss solutions", f" has the wrong solver: {error}")
    return None


def _fault_in_variables(problem: Problem, board: Board) -> ModelFault | None:
    marks = marks_on(board)
    is_ours = isinstance(problem, Model)
    variables = problem.statements[0].domains() if is_ours else variables_in(problem)
    if not variables or set(marks) == set(variables):  # with none, it has no solution
        return None
    rule = "the variables are the marks, each as its (row, col)"
    strays = [variable for variable in variables if variable not in marks]
    if strays:
        return ModelFault(_NOT_THE_MARKS, f" has the variable {quote(strays[0])}, but {rule}")
    lacking = next(cell for cell in marks if cell not in variables)
    return ModelFault(_NOT_THE_MARKS, f" has no variable {lacking}, but {rule}")


def _fault_in(solution: Solution, board: Board, game: Game) -> ModelFault:
    """Why a solution is not a legal game, with a mark at each ply from 1."""
    rule = f"this board's plies are the whole numbers from 1 to {board.ply}"
    if not all(map(_is_a_natural_number, solution.values())):
        return ModelFault(_NOT_PLIES, f".getSolutions() includes {shown(solution)}, but {rule}")
    plies = {cell: int(ply) for cell, ply in solution.items()}
    values = tuple(plies.values())
    includes = f".getSolutions() includes {plies}"
    if 0 in values:
        return ModelFault("plies counted from 0", f"{includes}, but the first ply is 1", values)
    fault = first_fault(plies, board, game)
    if fault is None:
        return ModelFault(_NOT_PLIES, f"{includes}, but {rule}", values)
    account = f"{includes}, which is no legal game: move {fault.number}: {fault.reason}"
    refused = in_order(plies)[fault.number - 1]
    blamed = tuple(cell for cell, ply in plies.items() if ply == plies[refused])
    return ModelFault(fault.kind, account, values, blamed)


def _is_a_natural_number(value: Any) -> bool:
    return isinstance(value, Real) and value % 1 == 0 and not value < 0


def _cells_refused(
    constraint: NamedConstraint, plies: dict[Cell, int], statement: Statement
) -> tuple[Cell, ...]:
    """The cells of a constraint that refuses these plies, or none if it allows them."""
    if constraint.domain is not None:
        return tuple(cell for cell in constraint.cells if plies[cell] not in constraint.domain)
    pinned = {cell: [ply] for cell, ply in plies.items()}
    alone = statement._replace(constraints=[constraint], extra=pinned)
    return constraint.cells if Model(alone).getSolution() is None else ()


def _in_words(constraint: NamedConstraint, cells: tuple[Cell, ...]) -> str:
    if constraint.domain is not None:
        return f"the domain of {cells[0]}, in which {constraint.says}"
    return f"the constraint {constraint.name} on {listed(cells, len(cells), len(cells))}"
