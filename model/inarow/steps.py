"""Is a board the last one plus one legal move?"""

from dataclasses import dataclass

from .board import Board, Cell
from .display.words import counted, listed
from .formats.boards import Symbols, reader_of
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game, Status
from .geometry import open_cells, status_of
from .report import Report
from .rules import RULES
from .validator import check


@dataclass(frozen=True)
class Step:
    """The `move`, or else the `reason` that there is none. `report` is on the new board."""

    move: Cell | None
    reason: str | None
    report: Report

    def __bool__(self) -> bool:
        return self.move is not None

    def __str__(self) -> str:
        return (
            f"{self.report.board[self.move]} played {self.move}" if self.move else str(self.reason)
        )


def check_step(
    before: object,
    after: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    work_limit: int = WORK_LIMIT,
) -> Step:
    """True if `before` is reachable, and one legal move turns it into `after`.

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


def move_between(last: Report, board: Board, last_mover: str | None = None) -> Cell | str:
    """The move from the last board to this one, or else why there is none."""
    before = last.board
    if (before.rows, before.cols) != (board.rows, board.cols):
        return f"the board went from {before.rows}x{before.cols} to {board.rows}x{board.cols}"
    pairs = enumerate(zip(before.cells, board.cells, strict=True))
    changes = [(divmod(index, board.cols), old, new) for index, (old, new) in pairs if old != new]
    added = [(cell, new) for cell, old, new in changes if old == "."]
    if not changes:
        return "the board has not changed"
    if lost := [change for change in changes if change[1] != "."]:
        return listed((_loss(*change, added) for change in lost), len(lost), most=3)
    if (status := status_of(before, last.game)) is not Status.PENDING:
        return f"play went on after {status.winner} had won"
    if len(added) > 1:
        marks = listed((f"{mark} at {cell}" for cell, mark in added), len(added), most=4)
        lead = abs(sum(1 if mark == "X" else -1 for _, mark in added))
        skipped = "a turn" if lead > 1 else "a frame"
        return f"{skipped} was skipped: {counted(len(added), 'mark')} appeared at once, {marks}"
    ((cell, mark),) = added
    if mark == last_mover or last.to_move not in (mark, None):
        return f"a turn was skipped: {mark} played {cell}, but {OPPONENT[mark]} was to move"
    if last and cell[0] * board.cols + cell[1] not in open_cells(before, last.game):
        return f"the {mark} at {cell} is in mid-air"
    return cell


def why_invalid(report: Report) -> str:
    return f"unreachable: {'; '.join(map(str, report.violations))}"


def _loss(cell: Cell, old: str, new: str, added: list[tuple[Cell, str]]) -> str:
    if new != ".":
        return f"the {old} at {cell} turned into an {new}"
    if places := [place for place, mark in added if mark == old]:
        return f"the {old} moved from {cell} to {places[0]}"
    return f"the {old} at {cell} vanished"
