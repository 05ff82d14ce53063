"""The shortest legal game that meets a goal."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..board import MOST_CELLS_LISTED, BoardLike
from ..errors import option, quote
from ..explain.off_board import warn_if_off_board
from ..expr import FIRST, SECOND, Formula, Rule, count, rule_tuple
from ..extras import needing
from ..formats.boards import CellOrder, Symbols, reader_of
from ..formats.move_reader import MoveReader
from ..formats.moves import MovesLike
from ..formats.notations import NotationName
from ..formats.patterns import UNKNOWN, read_pattern
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Status, StatusName, as_int, check_game
from ..geometry import cells_on
from ..play import Played, play
from ..referee import legally_played
from ..report import Report
from ..rules import RULES
from ..search.base import Order
from .goal import Goal, of_any_game, with_status

MAX_FOUND_CELLS = 900  # 30x30; past that, just to build the model takes many seconds


def find(
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    where: Formula | Rule | None = None,
    status: Status | StatusName | None = None,
    pattern: BoardLike | None = None,
    ply: int | None = None,
    opening: MovesLike | None = None,
    notation: NotationName | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Report | None:
    """The shortest legal game whose last board meets every condition given.

    Args:
        game: Any game of up to 900 cells. Past 12 cells this needs the `solver` extra.
        rules: What the last board must keep. The game is a legal one, whatever they allow.
        where: A formula in the language of `inarow.expr`, or a rule, to be true of the last board.
        status: How the game must stand: "x_won", "o_won", "draw" or "pending".
        pattern: The last board in any spelling, with `?` for each cell that may hold anything.
        ply: Exactly how many moves the game must have.
        opening: The first moves, as `replay` takes them. If either may start, and they do not
            name their movers, X plays the first.
        notation: How `opening` is written, such as "cells1" or "letters", where it does not say.
        symbols: What stands for X, O and an empty cell in `pattern`, such as `(1, -1, 0)`.
        order: How `pattern` lists its cells: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: How long to search. The default allows the solver about a minute.

    Returns:
        The `Report` on the last board, whose `witness` is the whole game; the same on every run.
        None is a proof that there is no such game.

    Raises:
        WorkLimitError: If the search stops before it has the answer.
        BoardError: If `pattern` is not a board of this game.
        IllegalMoveError: If `opening` cannot be played.
        ImportError: If the game needs the `solver` extra, and it is not installed.

    >>> find(status="o_won", opening=[(1, 1)]).witness
    [(1, 1), (0, 2), (2, 0), (0, 1), (1, 0), (0, 0)]
    >>> print(find(Game(2, 2, 2), status="draw"))
    None
    """
    check_game(game, work_limit)
    if game.area > MAX_FOUND_CELLS:
        raise ValueError(
            f"find is limited to {MAX_FOUND_CELLS} cells, and this game has {game.area:,}"
        )
    rules = rule_tuple(rules)
    conditions = [*rules, *_as_rules(where), *_ply_rules(ply)]
    warn_if_off_board(conditions, game)
    wanted_status = _checked_status(status)
    reader = reader_of(game, symbols, order)
    wanted_cells = UNKNOWN * game.area if pattern is None else read_pattern(pattern, reader).cells
    game, opened = _opened(game, opening, notation)
    fixed = _fixed_cells(wanted_cells, opened)
    if fixed is None:
        return None

    reports = []
    for first in game.starters:
        started = game.started_by(first)
        formulas = of_any_game(started, opened) + [rule.formula for rule in conditions]
        if wanted_status is not None:
            formulas.append(with_status(wanted_status, started))
        goal = Goal(started, list(dict.fromkeys(formulas)), fixed, opened, work_limit)
        moves = _method_for(game)(goal)
        if moves is not None:
            reports.append(_confirmed(moves, goal, rules))
    return min(reports, key=lambda report: report.board.ply, default=None)


def _method_for(game: Game) -> Callable[[Goal], Order | None]:
    if game.area <= MOST_CELLS_LISTED:
        from . import by_listing

        return by_listing.shortest_game
    with needing("ortools", f"past {MOST_CELLS_LISTED} cells, find needs OR-Tools"):
        from . import by_solver
    return by_solver.shortest_game


def _confirmed(moves: Order, goal: Goal, rules: tuple[Rule, ...]) -> Report:
    if not goal.is_met_by(moves):
        raise RuntimeError("forward play and the evaluator do not confirm the game that was found")
    game = goal.game
    board = play(cells_on(moves, game), game).board
    return Report(board, game, rules, game.starters, goal.work_limit, _played=moves)


def _as_rules(where: object) -> list[Rule]:
    if where is None:
        return []
    if isinstance(where, Rule):
        return [where]
    return [Rule("the goal", "The last board meets the goal.", where)]  # type: ignore[arg-type]


def _ply_rules(ply: object) -> list[Rule]:
    if ply is None:
        return []
    moves = as_int(ply)
    if moves is None or moves < 0:
        raise ValueError(f"{option('ply', '--ply')} is a number of moves, not {quote(ply)}")
    return [Rule("ply", "The game has this many moves.", count(FIRST) + count(SECOND) == moves)]


def _checked_status(status: str | None) -> Status | None:
    if status is not None and Status(status) is Status.UNREACHABLE:
        raise ValueError("no legal game is unreachable; choose x_won, o_won, draw or pending")
    return None if status is None else Status(status)


def _opened(game: Game, opening: object, notation: NotationName | None) -> tuple[Game, Played]:
    """The opening as played, and the game with its starter named if the opening has any move."""
    if opening is None:
        if notation is not None:
            raise ValueError("notation= goes with opening=")
        return game, play([], game)
    written = MoveReader(game, notation).read(opening)
    if written.game.started_by(game.first) != game:
        raise ValueError(f"the opening is a record of {written.game}, but the game is {game}")
    played = legally_played(written)
    return (game.started_by(played.first) if played.order else game), played


def _fixed_cells(pattern: str, opening: Played) -> dict[int, str] | None:
    """The marks that the pattern and the opening settle, or None if the two disagree."""
    fixed = {cell: mark for cell, mark in enumerate(pattern) if mark != UNKNOWN}
    for cell in opening.order:
        played = opening.board.cells[cell]
        if fixed.setdefault(cell, played) != played:
            return None
    return fixed
