"""Lays one scene out in pixels, as SVG shapes.

A picture brings its own paper, so it reads on a light page and a dark one. Shape carries all the
meaning: a stroke through a line, or a solid frame round each cell of one that is not straight; a
dashed frame round a cell to look at. Colour only repeats it.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from textwrap import wrap

from .scene import Cell, Scene
from .words import printable

PAPER = "#fdfcf8"
_GRID = "#a9a69c"
_INK = "#1f2328"
_FAULT = "#b3261e"
_COLOURS = {"X": "#1a5fb4", "O": "#a85a00"}

# Sizes in pixels. A letter's width is a generous guess, since the reader's font is unknown.
_MARGIN = 8
_LINE_HEIGHT = 16
_LETTER_WIDTH = 7
_LAYER_GAP = 10
_ROOMY_CELL = 44
_SMALL_CELL = 28
_NOTED_CELL = 64
_NOTE_HEIGHT = 12

_MOST_ROOMY_CELLS = 8  # along a side; past that, cells are small, and too many to count by eye
_LEAST_CAPTION_LETTERS = 34  # in a line, so that a small board's caption is not a thin column
_MOST_CAPTION_LINES = 8
_MOST_NOTE_LETTERS = 10
_MOST_CAPTION_LETTERS = 1000  # more could never show, and would be slow to wrap

# A cell such as (0, 1) and a count such as 3 X are never split over two lines.
_UNBREAKABLE_SPACE = re.compile(r"(?<=\d,) (?=\d+\))|(?<=\d) (?=[XO]\b)")


class Canvas:
    """A board above its captions."""

    def __init__(self, scene: Scene) -> None:
        window = scene.window
        is_large = max(len(window.rows), len(window.cols)) > _MOST_ROOMY_CELLS
        self._scene = scene
        self._window = window
        self._cell_size = _SMALL_CELL if is_large else _ROOMY_CELL
        self._mark_size = self._cell_size
        if scene.notes:
            self._cell_size = _NOTED_CELL
            self._mark_size = _ROOMY_CELL
        self._board_width = self._cell_size * len(window.cols)
        # With gravity the floor has numbers from 1, so a cell's own row and column must show too.
        self._has_edge_numbers = is_large or scene.gravity
        self._captions = _caption_lines(scene, self._board_width)

        gutter = 0
        self._top = _MARGIN
        if self._has_edge_numbers:
            gutter = len(str(window.rows[-1])) * _LETTER_WIDTH + 4
            self._top += 12
        caption_width = max(map(len, self._captions), default=0) * _LETTER_WIDTH
        self.width = max(self._board_width + gutter, caption_width) + 2 * _MARGIN
        self._left = (self.width - self._board_width + gutter) // 2

        self._bottom = self._y(window.rows[-1]) + self._cell_size // 2
        self._caption_top = self._bottom
        if scene.gravity:
            self._caption_top += 2 * _LINE_HEIGHT - 2
        if self._captions:
            self._caption_top += 2
        self.height = self._caption_top + _LINE_HEIGHT * len(self._captions) + _MARGIN

    def shapes(self) -> Iterator[str]:
        """Everything to draw, from the back to the front."""
        scene = self._scene
        framed = set(scene.framed)
        yield self._grid()
        if self._has_edge_numbers:
            yield from self._edge_numbers()
        yield from (self._shade(cell) for cell in self._window if cell in scene.shaded)
        yield from (self._frame(cell) for cell in self._window if cell in framed)
        yield from (self._mark(cell) for cell in self._window)
        yield from (self._strike(run) for run in scene.runs)
        yield from (self._move_number(cell) for cell in self._window if cell in scene.numbers)
        yield from (self._note(cell) for cell in self._window if cell in scene.notes)
        if scene.gravity:
            yield from self._floor()
        for number, line in enumerate(self._captions, 1):
            yield _label(line, self.width / 2, self._caption_top + _LINE_HEIGHT * number, 12)

    def button(self, cell: Cell) -> str:
        """An unseen square to click on. It has no inset, so that no click falls between two."""
        row, col = cell
        mark = self._window[cell].replace(".", "empty")
        return (
            f'<rect {self._square(cell, 0)} fill="transparent" role="button" '
            f'data-row="{row}" data-col="{col}" aria-label="{cell}: {mark}"/>'
        )

    def _grid(self) -> str:
        size = self._cell_size
        strokes = []
        for _, layer in groupby(self._window.rows, self._scene.layer):
            rows = list(layer)
            top = self._y(rows[0]) - size // 2
            height = len(rows) * size
            for y in range(top, top + height + 1, size):
                strokes.append(f"M{self._left} {y}h{self._board_width}")
            for x in range(self._left, self._left + self._board_width + 1, size):
                strokes.append(f"M{x} {top}v{height}")
        return f'<path d="{"".join(strokes)}" stroke="{_GRID}"/>'

    def _edge_numbers(self) -> Iterator[str]:
        for col in self._window.cols:
            yield _label(str(col), self._x(col), self._top - 5, 11, "edge")
        for row in self._window.rows:
            x = self._left - 4 - len(str(row)) * _LETTER_WIDTH / 2
            yield _label(str(row), x, self._y(row) + 4, 11, "edge")

    def _shade(self, cell: Cell) -> str:
        return (
            f'<rect class="on-line" {self._square(cell, 1)} fill="{_INK}" fill-opacity=".1" '
            f'stroke="{_INK}" stroke-width="2.5"/>'
        )

    def _frame(self, cell: Cell) -> str:
        return (
            f'<rect class="blamed" {self._square(cell, 3)} fill="{_FAULT}" fill-opacity=".1" '
            f'stroke="{_FAULT}" stroke-width="1.5" stroke-dasharray="3 4"/>'
        )

    def _mark(self, cell: Cell) -> str:
        mark = self._window[cell]
        if mark == ".":
            return ""
        x, y = self._centre(cell)
        if self._scene.notes:
            y -= _NOTE_HEIGHT * 2 // 3
        arm = self._mark_size // 5
        pen = f'class="{mark}" stroke="{_COLOURS[mark]}" stroke-width="{self._mark_size // 10}"'
        if mark == "O":
            return f'<circle cx="{x}" cy="{y}" r="{arm + 2}" {pen}/>'
        span = 2 * arm
        return f'<path d="M{x - arm} {y - arm}l{span} {span}m0 -{span}l-{span} {span}" {pen}/>'

    def _strike(self, run: Sequence[Cell]) -> str:
        start_x, start_y = self._centre(run[0])
        end_x, end_y = self._centre(run[-1])
        down, across = _direction(run)
        # It overshoots both ends, or a diagonal would hide in the arms of an X.
        overshoot = self._cell_size * 2 // 5
        dx = overshoot * across
        dy = overshoot * down
        ends = f"M{start_x - dx} {start_y - dy}L{end_x + dx} {end_y + dy}"
        return f'<path class="strike" d="{ends}" stroke="{_INK}" stroke-width="2.5"/>'

    def _move_number(self, cell: Cell) -> str:
        """A move's number, at the first place along the cell's top that no strike crosses."""
        crossing = {_direction(run) for run in self._scene.runs if cell in run}
        x, y = self._centre(cell)
        half = self._cell_size // 2
        if (1, 1) not in crossing or crossing >= {(1, -1), (1, 0)}:
            x += 2 - half
            anchor = "start"
        elif (1, -1) not in crossing:
            x += half - 2
            anchor = "end"
        else:
            anchor = "middle"
        height = max(10, self._cell_size // 4)
        return (
            f'<text class="ply" x="{x}" y="{y - half + height}" text-anchor="{anchor}" '
            f'font-size="{height}" fill="{_INK}" stroke="{PAPER}" stroke-width="3" '
            f'stroke-linejoin="round" paint-order="stroke">{self._scene.numbers[cell]}</text>'
        )

    def _note(self, cell: Cell) -> str:
        """A note, in smaller figures if it is long, and in bold if it is one value."""
        note = self._scene.notes[cell]
        x, y = self._centre(cell)
        size = _NOTE_HEIGHT if len(note) <= _MOST_NOTE_LETTERS else _NOTE_HEIGHT * 2 // 3
        label = _label(note, x, y + self._cell_size // 2 - 9, size, "note")
        return f'<g font-weight="bold">{label}</g>' if note.startswith("=") else label

    def _floor(self) -> Iterator[str]:
        """The floor, over each column's number as a move."""
        if self._window.rows.stop == len(self._window.grid):
            floor = f"M{self._left} {self._bottom}h{self._board_width}"
            yield f'<path d="{floor}" stroke="{_INK}" stroke-width="3"/>'
        for col in self._window.cols:
            yield _label(str(col + 1), self._x(col), self._bottom + 14, 11, "column")
        middle = self._left + self._board_width / 2
        yield _label("as moves", middle, self._bottom + 26, 10, "key")

    def _square(self, cell: Cell, inset: int) -> str:
        x, y = self._centre(cell)
        half = self._cell_size // 2 - inset
        return f'x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}"'

    def _centre(self, cell: Cell) -> tuple[int, int]:
        row, col = cell
        return self._x(col), self._y(row)

    def _x(self, col: int) -> int:
        """The middle of a column."""
        cols_before = col - self._window.cols.start
        return self._left + cols_before * self._cell_size + self._cell_size // 2

    def _y(self, row: int) -> int:
        """The middle of a row."""
        rows_above = row - self._window.rows.start
        gaps = _LAYER_GAP * self._scene.layer(row)
        return self._top + rows_above * self._cell_size + gaps + self._cell_size // 2


def _direction(run: Sequence[Cell]) -> Cell:
    """The step from each cell of a run to the next. A lone cell is struck through sideways."""
    if len(run) == 1:
        return 0, 1
    (row, col), (next_row, next_col) = run[:2]
    return next_row - row, next_col - col


def _label(text: str, x: float, y: int, size: int, kind: str = "caption") -> str:
    return (
        f'<text class="{kind}" x="{x:g}" y="{y}" font-size="{size}" text-anchor="middle" '
        f'fill="{_INK}">{escape(text)}</text>'
    )


def _caption_lines(scene: Scene, board_width: int) -> list[str]:
    """The captions, wrapped to about the board's width."""
    letters = max(_LEAST_CAPTION_LETTERS, board_width // _LETTER_WIDTH)
    lines = []
    for caption in [*scene.captions, *scene.window.note()]:
        glued = _UNBREAKABLE_SPACE.sub("\0", printable(caption[:_MOST_CAPTION_LETTERS]))
        lines += wrap(glued, letters, max_lines=_MOST_CAPTION_LINES)
    return [line.replace("\0", " ") for line in lines]
