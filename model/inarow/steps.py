"""Is a board the last one plus one legal move?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .board import Board, BoardLike, Cell
from .display.words import counted, listed
from .formats.boards import CellOrder, Symbols, reader_of
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game, Status
from .geometry import open_cells, status_of
from .report import Report
from .rules import RULES
from .validator import check


@dataclass(frozen=True)
class Step:
    """What `check_step` finds. It is true if the two boards are one legal move apart.

    Attributes:
        move: The (row, col) that was played, or None.
        reason: Why there is no such move, or None.
        report: The verdict on the new board.

    >>> print(check_step("X../.../...", "X../.O./..."))
    O played (1, 1)
    """

    move: Cell | None
    reason: str | None
    report: Report

    def __bool__(self) -> bool:
        return self.move is not None

    def __str__(self) -> str:
        if self.move is None:
            return str(self.reason)
        return f"{self.report.board[self.move]} played {self.move}"


def check_step(
    before: BoardLike,
    after: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Step:
    """Whether a board is reachable, and one legal move turns it into the next.

    Args:
        before: The earlier board, in any spelling.
        after: The later board.
        game: The size, the k and the rest.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        A `Step`, which has the move, or else the reason that there is none.

    Raises:
        BoardError: If either is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> check_step("X../.../...", "X../.O./...").move
    (1, 1)
    >>> check_step("X../.../...", "X../.X./...").reason
    'a turn was skipped: X played (1, 1), but O was to move'
    """
    last = check(before, game, symbols=symbols, order=order, work_limit=work_limit)
    board = reader_of(game, symbols, order).read(after)
    found = move_between(last, board) if last else f"the earlier board is {why_invalid(last)}"
    if isinstance(found, str):
        return Step(None, found, check(board, game, work_limit=work_limit))
    if len(game.starters) > 1:  # the new board alone may leave open who started
        return Step(found, None, check(board, game, work_limit=work_limit))
    return Step(found, None, Report(board, game, RULES, game.starters, work_limit))


class _Change(NamedTuple):
    cell: Cell
    old: str
    new: str


def move_between(last: Report, board: Board, last_mover: str | None = None) -> Cell | str:
    """The move from the last board to this one, or else why there is none."""
    before = last.board
    if (before.rows, before.cols) != (board.rows, board.cols):
        return f"the board went from {before.rows}x{before.cols} to {board.rows}x{board.cols}"
    changes = _changes(before, board)
    if not changes:
        return "the board has not changed"
    added = [change for change in changes if change.old == "."]
    lost = [change for change in changes if change.old != "."]
    if lost:
        return listed((_describe_loss(change, added) for change in lost), len(lost), most=3)
    status = status_of(before, last.game)
    if status is not Status.PENDING:
        return f"play went on after {status.winner} had won"
    if len(added) > 1:
        return _describe_leap(added)

    cell, _, mark = added[0]
    if mark == last_mover or last.to_move == OPPONENT[mark]:
        return f"a turn was skipped: {mark} played {cell}, but {OPPONENT[mark]} was to move"
    row, col = cell
    if last.valid and row * board.cols + col not in open_cells(before, last.game):
        return f"the {mark} at {cell} is in mid-air"
    return cell


def why_invalid(report: Report) -> str:
    """An invalid board's verdict and its violations, on one line."""
    return f"unreachable: {'; '.join(map(str, report.violations))}"


def _changes(before: Board, after: Board) -> list[_Change]:
    pairs = zip(before.cells, after.cells, strict=True)
    return [
        _Change(divmod(index, after.cols), old, new)
        for index, (old, new) in enumerate(pairs)
        if old != new
    ]


def _describe_loss(lost: _Change, added: list[_Change]) -> str:
    """What became of a mark that is no longer in its cell."""
    if lost.new != ".":
        return f"the {lost.old} at {lost.cell} turned into an {lost.new}"
    for change in added:
        if change.new == lost.old:
            return f"the {lost.old} moved from {lost.cell} to {change.cell}"
    return f"the {lost.old} at {lost.cell} vanished"


def _describe_leap(added: list[_Change]) -> str:
    """What was skipped, for several marks to appear at once: a frame, if they could alternate."""
    new_marks = [change.new for change in added]
    lead = abs(new_marks.count("X") - new_marks.count("O"))
    skipped = "a turn" if lead > 1 else "a frame"
    marks = listed((f"{change.new} at {change.cell}" for change in added), len(added), most=4)
    return f"{skipped} was skipped: {counted(len(added), 'mark')} appeared at once, {marks}"
