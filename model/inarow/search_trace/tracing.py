"""Runs the search that is to be traced: of our model of a board, or of a reader's own."""

from __future__ import annotations

from types import EllipsisType

from constraint import Problem, Solver

from ..board import BoardLike
from ..errors import quote
from ..formats.boards import CellOrder, Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Player, check_game
from ..ordering import Marks, starters_to_try, statement_of
from ..problem.model import Model
from ..problem.statement import Statement
from ..search.work import Work
from .conflicts import conflict_in
from .own_problems import check_solver, statements_of_problem
from .recording import Run
from .refereeing import fault_in
from .trace import MOST_STEPS_KEPT, SearchTrace

MAX_TRACED_MARKS = 400


def trace_search(
    board: BoardLike | Model,
    game: Game = TIC_TAC_TOE,
    *,
    problem: Problem | EllipsisType = ...,
    solver: Solver | None = None,
    first: Player | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> SearchTrace:
    """Watch python-constraint look for a move order that reaches a board. No rule takes part.

    Args:
        board: A board in any spelling; or what `ordering_model` returned, with any additions,
            which knows its own board and game. A model is left as it was.
        game: The size, the k and the rest.
        problem: Your own `Problem` for the board, with a variable for the (row, col) of each mark.
            By default, inarow's model is traced.
        solver: One of python-constraint's backtracking solvers. By default, the model's own.
        first: Who moved first. By default the game says, or if either may, the counts; if they
            are level, X is tried and then O.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most steps, for the search and the finding of a conflict together. On a
            board of ten marks or more, a step counts as several.

    Returns:
        A `SearchTrace`, which is true if the search found an order that is a legal game.

    Raises:
        BoardError: If `board` is not a board of this game.
        ValueError: If `first` is not a player, the board has over 400 marks, `problem` is no
            `Problem`, a mark has no variable, or the solver does not backtrack.
        WorkLimitError: If the search stops before it has the order or the conflict.

    >>> trace_search("XO./.../...").witness
    [(0, 0), (0, 1)]
    >>> [constraint.name for constraint in trace_search("XXX/OO./O..").conflict]
    ['turns_alternate', 'play_stops_at_a_line']
    """
    check_game(game, work_limit)
    if not isinstance(problem, Problem | EllipsisType):
        cause = "; a function with no return gives None" if problem is None else ""
        raise ValueError(f"problem is a python-constraint Problem, not {quote(problem)}{cause}")
    if isinstance(board, Model) and problem is ...:
        problem = board
        statements = board.statements
    elif isinstance(board, Problem):
        raise ValueError("give a Problem with its board, as in trace_search(board, problem=...)")
    else:
        read = reader_of(game, symbols, order).read(board)
        _check_size(read.ply)
        starters = starters_to_try(read, game, first)
        statements = _statements([Marks(read, game, each) for each in starters], problem)
    if solver is None and problem is not ...:
        solver = problem.getSolver()
    if solver is not None:
        check_solver(solver)
    _check_variables(statements[0])

    work = Work(work_limit)
    failed = []
    for statement in statements:
        run = Run(statement, work, MOST_STEPS_KEPT, solver)
        if run.solution is not None:
            return SearchTrace(statement, run, [], fault_in(run.solution, statement, work))
        failed.append((statement, run))
    conflicts = [conflict_in(statement, run.refuted_by, work) for statement, run in failed]
    return SearchTrace(*failed[0], conflicts, None)


def _statements(by_starter: list[Marks], problem: Problem | EllipsisType) -> list[Statement]:
    if problem is ...:
        return list(map(statement_of, by_starter))
    return statements_of_problem(problem, by_starter[0])


def _check_size(marks: int) -> None:
    if marks > MAX_TRACED_MARKS:
        raise ValueError(f"a trace is limited to {MAX_TRACED_MARKS} marks, not {marks:,}")


def _check_variables(statement: Statement) -> None:
    _check_size(statement.board.ply)
    variables = statement.domains()
    for cell in Marks(statement.board, statement.game, statement.first, statement.start).cells:
        if cell not in variables:
            raise ValueError(f"{statement.label(cell)} has no variable; each is a (row, col)")
