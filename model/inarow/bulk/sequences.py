"""Checks a log of boards, in which each should be the last plus one legal move."""

from collections.abc import Iterable, Iterator

from ..formats.boards import Symbols
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game
from ..report import Report
from ..steps import move_between, why_invalid
from ..validator import check
from .files import Entry


def check_sequence(
    entries: Iterable[object],
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    work_limit: int = WORK_LIMIT,
) -> Iterator[tuple[Entry, str | None]]:
    """Each plain board or entry of `check_file`, as an entry with the fault in the step to it.

    A repeated board is allowed, and a board of at most one mark starts a new game.

    >>> [fault for entry, fault in check_sequence(["X../.../...", "XO./.../...", "X.O/.../..."])]
    [None, None, 'the O moved from (0, 1) to (0, 2)']
    """
    last: Report | None = None
    mover = None  # who made the last move, where the frames show it
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, Entry):
            entry = Entry(
                number, check(entry, game, symbols=symbols, order=order, work_limit=work_limit)
            )
        report, fault = entry.report, None
        if report is None or last is None or report.board.ply <= 1:
            mover = None
        elif report.board != last.board:
            found = move_between(last, report.board, mover)
            fault, mover = (found, None) if isinstance(found, str) else (None, report.board[found])
        if report is not None and not report.valid and not fault:
            fault = f"the board is {why_invalid(report)}"
        last = report
        yield entry, fault
