"""What a picture of a board shows, and that picture as terminal text."""

from collections.abc import Iterator
from itertools import product

from .board import Board, Cell, bitboard
from .game import Game
from .geometry import complete_lines, grid_of, indices, lines_of
from .report import Report

WINDOW = 20  # the most rows or columns drawn


class Window:
    """The whole of a small board, or the part of a large one around a cell of interest."""

    def __init__(self, board: Board, focus: Cell | None = None) -> None:
        if focus is None:
            marks = bitboard(board.cells, "X") | bitboard(board.cells, "O")
            focus = divmod(next(indices(marks), 0), board.cols)
        self.board = board
        self.rows, self.cols = _around(focus[0], board.rows), _around(focus[1], board.cols)

    def __iter__(self) -> Iterator[Cell]:
        return product(self.rows, self.cols)

    def note(self) -> list[str]:
        """A line that says which part this is, unless it is the whole."""
        if len(self.rows) * len(self.cols) == len(self.board.cells):
            return []
        rows, cols = (f"{span[0]}-{span[-1]}" for span in (self.rows, self.cols))
        return [f"rows {rows} and columns {cols} of {self.board.rows}x{self.board.cols}"]

    def runs(self, game: Game) -> Iterator[list[Cell]]:
        """The visible cells of each run that holds a line, from one end to the other."""
        grid = grid_of(game)
        for player in "XO":
            covers = grid.covered(lines_of(self.board, game, player))
            for (down, across), cover in zip(grid.directions, covers, strict=True):
                cells = self._visible(cover)
                while cells:
                    run = [min(cells)]
                    while (after := (run[-1][0] + down, run[-1][1] + across)) in cells:
                        run.append(after)
                    cells.difference_update(run)
                    yield run

    def _visible(self, cells: int) -> set[Cell]:
        left, mask = self.cols.start, (1 << len(self.cols)) - 1
        return {
            (row, left + offset)
            for row in self.rows
            for offset in indices(cells >> row * self.board.cols + left & mask)
        }


def blamed_cells(report: Report) -> list[Cell]:
    """The cells of every violation."""
    return [cell for violation in report.violations for cell in violation.cells]


def window_on(report: Report) -> Window:
    """The window on a report's first fault, or failing that its first line."""
    if blamed := blamed_cells(report):
        return Window(report.board, blamed[0])
    line = next(complete_lines(report.board, report.game), None)
    return Window(report.board, divmod(line[0], report.board.cols) if line else None)


def report_text(report: Report) -> str:
    """The board with the cells to blame, or else the winning lines, in brackets."""
    window = window_on(report)
    struck = [cell for run in window.runs(report.game) for cell in run]
    marked = set(struck if report.valid else blamed_cells(report))
    margin, width = len(str(window.rows[-1])), max(3, len(str(window.cols[-1] + 1)) + 1)

    def line(label: object, texts: list[str]) -> str:
        return f"{label:>{margin}} " + "".join(text.center(width) for text in texts).rstrip()

    def mark(cell: Cell) -> str:
        return f"[{report.board[cell]}]" if cell in marked else report.board[cell]

    lines = [line("", [str(col) for col in window.cols])]
    lines += [line(row, [mark((row, col)) for col in window.cols]) for row in window.rows]
    if report.game.gravity:
        lines.append(line("", [str(col + 1) for col in window.cols]) + "  (columns as moves)")
    return "\n".join(lines + window.note())


def _around(index: int, size: int) -> range:
    start = max(0, min(index - WINDOW // 4, size - WINDOW))
    return range(start, min(start + WINDOW, size))
