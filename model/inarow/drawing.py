"""Boards and reports as SVG.

A picture brings its own paper, so it reads on a light page and a dark one. Shape carries all the
meaning: a stroke through a line, a dashed frame round a cell to blame. Colour only repeats it.
"""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from .board import Board, Cell
from .picture import WINDOW, Window, blamed_cells, window_on
from .report import Report, headline
from .wording import printable

_PAPER, _GRID, _INK, _FAULT = "#fdfcf8", "#a9a69c", "#1f2328", "#b3261e"
_COLOURS = {"X": "#1a5fb4", "O": "#a85a00"}
_MARGIN, _LINE_HEIGHT, _LETTER_WIDTH = 8, 16, 7


def board_svg(board: Board) -> str:
    """The marks alone, since a board does not know how long a line is."""
    canvas = _Canvas(Window(board), [])
    return canvas.svg(repr(board), canvas.marks())


def report_svg(report: Report, captions: Sequence[str] | None = None) -> str:
    """The board with its lines struck through, and its faults framed or its moves numbered."""
    if captions is None:
        captions = [headline(report), *(violation.rule for violation in report.violations)]
    window = window_on(report)
    canvas = _Canvas(window, captions)
    blamed = set(blamed_cells(report))
    shapes = [canvas.frame(cell) for cell in window if cell in blamed]
    shapes += canvas.marks()
    shapes += map(canvas.strike, window.runs(report.game))
    if report.board.ply <= WINDOW**2:
        plies = {cell: ply for ply, cell in enumerate(report.witness or [], 1)}
        shapes += [canvas.number(cell, plies[cell]) for cell in window if cell in plies]
    if report.game.gravity and window.rows.stop == report.board.rows:
        shapes.append(canvas.floor())
    return canvas.svg("; ".join([headline(report), *map(str, report.violations)]), shapes)


def image_tag(svg: str) -> str:
    """A picture as HTML. Jupyter hides bare SVG in a notebook that its reader has not yet run."""
    title = svg.partition("<title>")[2].partition("</title>")[0]
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{title}" style="vertical-align:top;margin:0 8px 8px 0">'


class _Canvas:
    """Lays a window out in pixels, above its captions."""

    def __init__(self, window: Window, captions: Sequence[str]) -> None:
        self.window = window
        self.captions = [printable(text)[:60] for text in [*captions, *window.note()]]
        self.size = size = 44 if max(len(window.rows), len(window.cols)) <= 8 else 32
        self.across, self.down = size * len(window.cols), size * len(window.rows)
        longest = max(map(len, self.captions), default=0)
        self.width = max(self.across, longest * _LETTER_WIDTH) + 2 * _MARGIN
        self.left, self.bottom = (self.width - self.across) // 2, _MARGIN + self.down

    def svg(self, title: str, shapes: Sequence[str]) -> str:
        height = self.bottom + _MARGIN + _LINE_HEIGHT * len(self.captions) + 2 * bool(self.captions)
        captions = [
            f'<text x="{self.width / 2:g}" y="{self.bottom + 2 + _LINE_HEIGHT * number}" '
            f'font-size="12" text-anchor="middle" fill="{_INK}">{escape(text)}</text>'
            for number, text in enumerate(self.captions, 1)
        ]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{self.width}" '
            f'height="{height}" viewBox="0 0 {self.width} {height}" font-family="sans-serif" '
            f'fill="none" stroke-linecap="round"><title>{escape(printable(title))}</title>'
            f'<rect width="{self.width}" height="{height}" rx="6" fill="{_PAPER}"/>'
            f"{''.join([self._grid(), *shapes, *captions])}</svg>"
        )

    def marks(self) -> list[str]:
        return [shape for cell in self.window for shape in self._mark(cell)]

    def frame(self, cell: Cell) -> str:
        (x, y), half = self._centre(cell), self.size // 2 - 3
        return (
            f'<rect class="blamed" x="{x - half}" y="{y - half}" width="{2 * half}" '
            f'height="{2 * half}" fill="{_FAULT}" fill-opacity=".1" stroke="{_FAULT}" '
            'stroke-width="1.5" stroke-dasharray="3 4"/>'
        )

    def strike(self, run: Sequence[Cell]) -> str:
        (x1, y1), (x2, y2) = self._centre(run[0]), self._centre(run[-1])
        # It overshoots both ends, or a diagonal would hide in the arms of an X.
        reach = self.size * 2 // 5
        dx, dy = reach * ((x2 > x1) - (x2 < x1) if len(run) > 1 else 1), reach * (y2 > y1)
        ends = f"M{x1 - dx} {y1 - dy}L{x2 + dx} {y2 + dy}"
        return f'<path class="strike" d="{ends}" stroke="{_INK}" stroke-width="2.5"/>'

    def number(self, cell: Cell, ply: int) -> str:
        (x, y), half, height = self._centre(cell), self.size // 2, max(10, self.size // 4)
        return (
            f'<text class="ply" x="{x - half + 2}" y="{y - half + height}" '
            f'font-size="{height}" fill="{_INK}" stroke="{_PAPER}" stroke-width="3" '
            f'stroke-linejoin="round" paint-order="stroke">{ply}</text>'
        )

    def floor(self) -> str:
        return (
            f'<path d="M{self.left} {self.bottom}h{self.across}" stroke="{_INK}" stroke-width="3"/>'
        )

    def _grid(self) -> str:
        rules = [
            f"M{self.left} {y}h{self.across}" for y in range(_MARGIN, self.bottom + 1, self.size)
        ]
        columns = range(self.left, self.left + self.across + 1, self.size)
        rules += [f"M{x} {_MARGIN}v{self.down}" for x in columns]
        return f'<path d="{"".join(rules)}" stroke="{_GRID}"/>'

    def _mark(self, cell: Cell) -> Iterator[str]:
        mark, (x, y), arm = self.window.board[cell], self._centre(cell), self.size // 5
        pen = f'stroke="{_COLOURS.get(mark)}" stroke-width="{self.size // 10}"'
        if mark == "X":
            span = 2 * arm
            yield f'<path d="M{x - arm} {y - arm}l{span} {span}m0 -{span}l-{span} {span}" {pen}/>'
        elif mark == "O":
            yield f'<circle cx="{x}" cy="{y}" r="{arm + 2}" {pen}/>'

    def _centre(self, cell: Cell) -> tuple[int, int]:
        row, col = cell[0] - self.window.rows.start, cell[1] - self.window.cols.start
        half = self.size // 2
        return self.left + col * self.size + half, _MARGIN + row * self.size + half
