"""Checks a log of boards, in which each should be the last plus one legal move."""

from collections.abc import Iterable, Iterator

from ..board import Board, Cell
from ..display.words import counted, listed
from ..game import OPPONENT, Status
from ..geometry import status_of
from ..report import Report
from .files import Entry


def check_sequence(entries: Iterable[Entry]) -> Iterator[tuple[Entry, str | None]]:
    r"""Each entry of `check_file`, with what is wrong with the step to it, or None.

    A repeated board is allowed, and a board of at most one mark starts a new game.

    >>> from io import StringIO
    >>> from inarow import check_file
    >>> frames = check_file(StringIO("X../.../...\nXO./.../...\nX.O/.../..."))
    >>> [fault for entry, fault in check_sequence(frames)]
    [None, None, 'the O moved from (0, 1) to (0, 2)']
    """
    last: Report | None = None
    mover = None  # who made the last move, where the frames show it
    for entry in entries:
        report, fault = entry.report, None
        if report is None or last is None or report.board.ply <= 1:
            mover = None
        elif report.board != last.board:
            fault = _fault(last, report.board, mover)
            mover = None if fault else max("XO", key=_gains(last.board, report.board).__getitem__)
        if report is not None and not report.valid and not fault:
            fault = "the board is unreachable: " + "; ".join(map(str, report.violations))
        last = report
        yield entry, fault


def _fault(last: Report, board: Board, last_mover: str | None) -> str | None:
    before = last.board
    if (before.rows, before.cols) != (board.rows, board.cols):
        return f"the board went from {before.rows}x{before.cols} to {board.rows}x{board.cols}"
    pairs = enumerate(zip(before.cells, board.cells, strict=True))
    changes = [(divmod(index, board.cols), old, new) for index, (old, new) in pairs if old != new]
    added = [(cell, new) for cell, old, new in changes if old == "."]
    if lost := [change for change in changes if change[1] != "."]:
        return listed((_loss(*change, added) for change in lost), len(lost), most=3)
    if (status := status_of(before, last.game)) is not Status.PENDING:
        return f"play went on after {status.winner} had won"
    if len(added) > 1:
        marks = listed((f"{mark} at {cell}" for cell, mark in added), len(added), most=4)
        turn = "a turn" if max(_gains(before, board).values()) * 2 > len(added) + 1 else "a frame"
        return f"{turn} was skipped: {counted(len(added), 'mark')} appeared at once, {marks}"
    ((cell, mark),) = added
    if mark == last_mover or last.to_move not in (mark, None):
        return f"a turn was skipped: {mark} played {cell}, but {OPPONENT[mark]} was to move"
    return None


def _loss(cell: Cell, old: str, new: str, added: list[tuple[Cell, str]]) -> str:
    if new != ".":
        return f"the {old} at {cell} turned into an {new}"
    if places := [place for place, mark in added if mark == old]:
        return f"the {old} moved from {cell} to {places[0]}"
    return f"the {old} at {cell} vanished"


def _gains(before: Board, after: Board) -> dict[str, int]:
    return {player: after.count(player) - before.count(player) for player in "XO"}
