"""Checks a log of boards, in which each should be the last plus one legal move."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..board import BoardLike
from ..formats.boards import CellOrder, Symbols
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game
from ..report import Report
from ..steps import move_between, why_invalid
from ..validator import check
from .entries import Entry


def check_sequence(
    entries: Iterable[BoardLike | Entry],
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Iterator[tuple[Entry, str | None]]:
    """Check that each board of a log is the last one plus one legal move.

    A repeated board is allowed, and a board of at most one mark starts a new game. Where a
    file gives each board's game, as under `game_id`, a board follows the last one of that game.

    Args:
        entries: Boards in any spelling, or the entries that `check_file` gives.
        game: The size, the k and the rest.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search for one board, with gravity or exact runs.

    Yields:
        Each board's `Entry`, and what is wrong with the step to it, or None.

    Raises:
        BoardError: If one is not a board of this game.
        WorkLimitError: If a search stops before it has the answer.

    >>> [fault for entry, fault in check_sequence(["X../.../...", "XO./.../...", "X.O/.../..."])]
    [None, None, 'the O moved from (0, 1) to (0, 2)']
    """
    logs = defaultdict[str | None, _Log](_Log)
    for number, given in enumerate(entries, 1):
        if isinstance(given, Entry):
            entry = given
        else:
            report = check(given, game, symbols=symbols, order=order, work_limit=work_limit)
            entry = Entry(number, report)
        if entry.error is not None and entry._game_id is None:  # it could be of any game
            logs.clear()
        yield entry, logs[entry._game_id].step_to(entry.report)


class _Log:
    """The last board of a log, and who made the move to it, where the boards show that."""

    def __init__(self) -> None:
        self._last: Report | None = None
        self._mover: str | None = None

    def step_to(self, report: Report | None) -> str | None:
        """Move on to a board, or with None past a line that is no board. Gives any fault."""
        last = self._last
        self._last = report
        if report is None or last is None or report.board.ply <= 1:
            self._mover = None
        elif report.board != last.board:
            move = move_between(last, report.board, self._mover)
            if isinstance(move, str):
                self._mover = None
                return move
            self._mover = report.board[move]
        if report is not None and not report.valid:
            return f"the board is {why_invalid(report)}"
        return None
