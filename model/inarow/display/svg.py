"""Scenes as SVG.

A picture brings its own paper, so it reads on a light page and a dark one. Shape carries all the
meaning: a stroke through a line, or a solid frame round each cell of one that is not straight; a
dashed frame round a cell to look at. Colour only repeats it.
"""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from textwrap import wrap

from .scene import Cell, Scene
from .words import printable

_PAPER, _GRID, _INK, _FAULT = "#fdfcf8", "#a9a69c", "#1f2328", "#b3261e"
_COLOURS = {"X": "#1a5fb4", "O": "#a85a00"}
_MARGIN, _LINE_HEIGHT, _LETTER_WIDTH, _LAYER_GAP = 8, 16, 7, 10
_CAPTION_WIDTH, _CAPTION_LINES = 34, 8  # letters in a line, at least; and lines in a caption


def svg(*scenes: Scene, clickable: bool = False) -> str:
    """The scenes side by side. If `clickable`, each cell is a button that knows its place."""
    groups, width, height = [], 0, 0
    for canvas in map(_Canvas, scenes):
        shapes = "".join(canvas.shapes())
        if clickable:
            shapes = f'<g class="drawing">{shapes}</g>{"".join(map(canvas.button, canvas.window))}'
        groups.append(f'<g transform="translate({width})">{shapes}</g>')
        width, height = width + canvas.width, max(height, canvas.height)
    title = escape(printable("; ".join(scene.title for scene in scenes if scene.title)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="{"group" if clickable else "img"}" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" fill="none" stroke-linecap="round"><title>{title}</title>'
        f'<rect width="{width}" height="{height}" rx="6" fill="{_PAPER}"/>{"".join(groups)}</svg>'
    )


def html(*scenes: Scene) -> str:
    """An image for each scene, so that in a narrow window they wrap, and do not shrink."""
    images = "".join(_image_tag(svg(scene)) for scene in scenes)
    return images if len(scenes) == 1 else f"<div>{images}</div>"  # Jupyter stacks bare images


def _image_tag(svg: str) -> str:
    """Jupyter hides bare SVG in a notebook that its reader has not yet run."""
    title = svg.partition("<title>")[2].partition("</title>")[0]
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{title}" style="vertical-align:top;margin:0 8px 8px 0">'


class _Canvas:
    """Lays one scene out in pixels, above its captions."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.window = scene, scene.window
        rows, cols = len(self.window.rows), len(self.window.cols)
        self.is_large = max(rows, cols) > 8  # and so has smaller cells, and numbered edges
        self.size = size = 28 if self.is_large else 44
        digits = len(str(self.window.rows[-1]))
        gutter, head = (digits * _LETTER_WIDTH + 4, 12) if self.is_large else (0, 0)
        self.across, self.top = size * cols, _MARGIN + head
        letters = max(_CAPTION_WIDTH, self.across // _LETTER_WIDTH)
        self.captions = [
            line
            for caption in [*scene.captions, *self.window.note()]
            for line in _wrapped(printable(caption[:1000]), letters)
        ]
        longest = max(map(len, self.captions), default=0)
        self.width = max(self.across + gutter, longest * _LETTER_WIDTH) + 2 * _MARGIN
        self.left = (self.width - self.across + gutter) // 2
        self.bottom = self._centre((self.window.rows[-1], 0))[1] + size // 2
        self.foot = self.bottom + _LINE_HEIGHT * scene.gravity + 2 * bool(self.captions)
        self.height = self.foot + _LINE_HEIGHT * len(self.captions) + _MARGIN

    def shapes(self) -> Iterator[str]:
        scene, framed = self.scene, set(self.scene.framed)
        yield self._grid()
        if self.is_large:
            yield from self._edge_numbers()
        yield from (self._shade(cell) for cell in self.window if cell in scene.shaded)
        yield from (self._frame(cell) for cell in self.window if cell in framed)
        yield from map(self._mark, self.window)
        yield from map(self._strike, scene.runs)
        yield from (self._number(cell) for cell in self.window if cell in scene.numbers)
        if scene.gravity:
            yield from self._floor()
        for number, line in enumerate(self.captions, 1):
            yield _label(line, self.width / 2, self.foot + _LINE_HEIGHT * number, 12)

    def button(self, cell: Cell) -> str:
        mark = self.window[cell].replace(".", "empty")
        return (
            f'<rect {self._square(cell, 1)} fill="transparent" role="button" '
            f'data-row="{cell[0]}" data-col="{cell[1]}" aria-label="{cell}: {mark}"/>'
        )

    def _grid(self) -> str:
        rules, columns = [], range(self.left, self.left + self.across + 1, self.size)
        for _, layer in groupby(self.window.rows, self.scene.layer):
            rows = list(layer)
            top, down = self._centre((rows[0], 0))[1] - self.size // 2, len(rows) * self.size
            rules += [
                f"M{self.left} {y}h{self.across}" for y in range(top, top + down + 1, self.size)
            ]
            rules += [f"M{x} {top}v{down}" for x in columns]
        return f'<path d="{"".join(rules)}" stroke="{_GRID}"/>'

    def _edge_numbers(self) -> Iterator[str]:
        for col in self.window.cols:
            yield _label(str(col), self._centre((0, col))[0], self.top - 5, 11, "edge")
        for row in self.window.rows:
            x = self.left - 4 - len(str(row)) * _LETTER_WIDTH / 2
            yield _label(str(row), x, self._centre((row, 0))[1] + 4, 11, "edge")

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
        mark, (x, y), arm = self.window[cell], self._centre(cell), self.size // 5
        pen = f'class="{mark}" stroke="{_COLOURS.get(mark)}" stroke-width="{self.size // 10}"'
        if mark == "X":
            span = 2 * arm
            return f'<path d="M{x - arm} {y - arm}l{span} {span}m0 -{span}l-{span} {span}" {pen}/>'
        return f'<circle cx="{x}" cy="{y}" r="{arm + 2}" {pen}/>' if mark == "O" else ""

    def _strike(self, run: Sequence[Cell]) -> str:
        (x1, y1), (x2, y2) = self._centre(run[0]), self._centre(run[-1])
        # It overshoots both ends, or a diagonal would hide in the arms of an X.
        reach = self.size * 2 // 5
        dx, dy = reach * ((x2 > x1) - (x2 < x1) if len(run) > 1 else 1), reach * (y2 > y1)
        ends = f"M{x1 - dx} {y1 - dy}L{x2 + dx} {y2 + dy}"
        return f'<path class="strike" d="{ends}" stroke="{_INK}" stroke-width="2.5"/>'

    def _number(self, cell: Cell) -> str:
        """A move's number, at the first place round the cell's edge that no strike crosses."""
        crossing = {
            (run[1][0] - run[0][0], run[1][1] - run[0][1])
            for run in self.scene.runs
            if cell in run[:-1] or (cell == run[-1] and len(run) > 1)
        }
        (x, y), half, height = self._centre(cell), self.size // 2, max(10, self.size // 4)
        places = {(1, 1): (2 - half, "start"), (1, -1): (half - 2, "end"), (1, 0): (0, "middle")}
        shift, anchor = next((p for way, p in places.items() if way not in crossing), places[1, 1])
        return (
            f'<text class="ply" x="{x + shift}" y="{y - half + height}" text-anchor="{anchor}" '
            f'font-size="{height}" fill="{_INK}" stroke="{_PAPER}" stroke-width="3" '
            f'stroke-linejoin="round" paint-order="stroke">{self.scene.numbers[cell]}</text>'
        )

    def _floor(self) -> Iterator[str]:
        """The floor, over each column's number as a move."""
        if self.window.rows.stop == len(self.window.grid):
            floor = f"M{self.left} {self.bottom}h{self.across}"
            yield f'<path d="{floor}" stroke="{_INK}" stroke-width="3"/>'
        for col in self.window.cols:
            yield _label(str(col + 1), self._centre((0, col))[0], self.bottom + 14, 11, "column")

    def _square(self, cell: Cell, inset: int) -> str:
        (x, y), half = self._centre(cell), self.size // 2 - inset
        return f'x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}"'

    def _centre(self, cell: Cell) -> tuple[int, int]:
        row, col = cell[0] - self.window.rows.start, cell[1] - self.window.cols.start
        half, gaps = self.size // 2, _LAYER_GAP * self.scene.layer(cell[0])
        return self.left + col * self.size + half, self.top + row * self.size + gaps + half


def _label(text: str, x: float, y: int, size: int, kind: str = "caption") -> str:
    return (
        f'<text class="{kind}" x="{x:g}" y="{y}" font-size="{size}" text-anchor="middle" '
        f'fill="{_INK}">{escape(text)}</text>'
    )


def _wrapped(text: str, letters: int) -> list[str]:
    """Lines that split neither a cell such as (0, 1) nor a count such as 3 X."""
    glued = re.sub(r"(?<=\d,) (?=\d+\))|(?<=\d) (?=[XO]\b)", "\0", text)
    return [line.replace("\0", " ") for line in wrap(glued, letters, max_lines=_CAPTION_LINES)]
