"""Cuts a typed or drawn board into rows of cells, by the one convention that all of it follows."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..errors import BoardError, option
from ..game import MAX_SIDE
from .cells import Alphabet, Row

MAX_GRID_LINES = 2 * MAX_SIDE + 3  # the largest board, drawn with rulers and labels

BAR = re.compile("[|│┃║]")


class Split(NamedTuple):
    """A board's rows; or, if it `is_flat`, a single run of all its cells."""

    rows: Sequence[Row]
    is_flat: bool


class Grids:
    """Splits text for boards of one shape. With `any_size`, only flat text takes that shape."""

    def __init__(self, alphabet: Alphabet, rows: int, cols: int, any_size: bool) -> None:
        self.alphabet = alphabet
        self.rows = rows
        self.cols = cols
        self.any_size = any_size

    def split(self, text: str) -> Split:
        """The cells of a whole board."""
        text = text.replace("\\n", "\n").strip("\n")
        area = self.rows * self.cols
        if not text.strip() and len(text) < area:
            raise BoardError("the board is empty text")
        if "\n" in text or "/" in text:
            rows = re.split(r"/\n?|\n", text.strip("/"))
            return Split(self.split_rows(rows), is_flat=False)
        parts = self._parts_of_a_line(text)
        if len(parts) < 2:
            return Split([parts[0] if parts else _trimmed(text, area)], is_flat=True)
        cells = sum(map(self.is_cell, parts))
        most_rows = MAX_SIDE if self.any_size else self.rows
        if len(parts) in (area, cells) or cells > most_rows:
            return Split([parts], is_flat=True)
        return Split(self.split_rows(parts), is_flat=False)

    def is_cell(self, text: str) -> bool:
        """Whether the text is one cell, right or wrong, and not a row of them."""
        return len(text.strip()) < 2 or self.alphabet.mark(text) in "XO."

    def split_rows(self, rows: Sequence[str]) -> Sequence[Row]:
        """Each row's cells: between bars, delimiters or spaces, or else one a character."""
        if len(rows) > MAX_GRID_LINES:
            raise BoardError(f"the board is past the limit of {MAX_SIDE}x{MAX_SIDE}")
        if BAR.search("".join(rows)):
            return self._split_drawn_rows(rows)
        delimiter = self._delimiter(rows, ",;")
        if delimiter is not None:
            return [row.split(delimiter) for row in rows if row]
        return self._split_plain_rows(rows)

    def _parts_of_a_line(self, text: str) -> list[str]:
        """The cells or rows of a board on one line, if anything comes between them."""
        area = self.rows * self.cols
        delimiter = self._delimiter([text], "|;,")
        if delimiter is not None:
            parts = text.split(delimiter)
            has_trailing_delimiter = len(parts) > area and parts[-1] == ""
            return parts[:-1] if has_trailing_delimiter else parts
        spaces_are_gaps = len("".join(text.split())) >= area or self.alphabet.shows_empties(text)
        return text.split() if spaces_are_gaps else []

    def _delimiter(self, rows: Sequence[str], choices: str) -> str | None:
        """What comes between cells, if anything does. Tabs may be no more than an indent."""
        text = "\t".join(rows)
        present = [delimiter for delimiter in choices if delimiter in text]
        if present:
            return min(present, key=text.count)  # of two, the rarer comes between rows
        if not any("\t" in row for row in rows):
            return None
        is_between_cells = any("\t" in row.strip() for row in rows)
        return "\t" if is_between_cells or all(map(self.is_cell, text.split("\t"))) else None

    def _split_plain_rows(self, rows: Sequence[str]) -> Sequence[Row]:
        """Rows whose spaces are either gaps, as in `X . O`, or empty cells, as in `X O`."""
        text = "".join(rows)
        words = [row.split() for row in rows if row.strip()]
        has_gaps = any(len(row) > 1 for row in words)
        without_spaces: list[Row] = [row if has_gaps else row[0] for row in words]
        if all(rows) and not any(map(str.isspace, set(text))):
            return without_spaces
        if not self.any_size:
            if list(map(len, without_spaces)) == [self.cols] * self.rows:
                return without_spaces
            if all(len(row) == self.cols for row in rows) and self.alphabet.mark(" ") == ".":
                return rows
        if self.alphabet.shows_empties(text):
            return without_spaces
        if self.any_size and has_gaps and all(map(_is_evenly_spaced, rows)):
            size = option("a game of that size", "--size")
            raise BoardError(f"the spaces could be empty cells or gaps between cells; give {size}")
        width = max(map(len, rows)) if self.any_size else self.cols
        return [_with_spaces_restored(_trimmed(row, width), width) for row in rows]

    def _split_drawn_rows(self, rows: Sequence[str]) -> Sequence[Row]:
        """A grid with bars between its cells or round them, and perhaps rulers."""
        pieces = [BAR.split(line) for line in self._lines_of_cells(rows)]
        if not pieces or not all(map(_has_blank_ends, pieces)):
            return pieces
        if _is_a_box(pieces):
            return self._split_box([row[1] for row in pieces])
        if self._has_a_border(pieces):
            return [row[1:-1] for row in pieces]
        return pieces

    def _lines_of_cells(self, lines: Sequence[str]) -> list[str]:
        """The lines of a drawn grid, less its rulers and any lines that only pad it."""
        stretches = groupby(filter(str.strip, lines), is_ruler)
        bands = [list(stretch) for are_rulers, stretch in stretches if not are_rulers]
        marked = [[line for line in band if BAR.sub("", line).strip()] for band in bands]
        is_a_band_a_row = len(bands) == self.rows > 1 and max(map(len, marked)) < 2
        if is_a_band_a_row:  # a row may be drawn several lines tall
            pairs = zip(marked, bands, strict=True)
            return [with_marks[0] if with_marks else band[0] for with_marks, band in pairs]
        has_markdowns_blank_header = list(map(len, bands)) == [1, self.rows] and not marked[0]
        if has_markdowns_blank_header:
            return bands[1]
        return [line for band in bands for line in band]

    def _split_box(self, insides: list[str]) -> Sequence[Row]:
        """The rows within a box that has no bars between its cells."""
        if all(len(row) % 2 == 1 and row[::2].isspace() for row in insides):
            return [row[1::2] for row in insides]
        return self.split_rows(insides)

    def _has_a_border(self, pieces: list[list[str]]) -> bool:
        """Whether the blanks outside the outer bars are margins, and not empty cells."""
        if not self.any_size:
            return all(len(row) == self.cols + 2 for row in pieces)
        margin = pieces[0][0]
        is_flush_on_a_side = margin == "" or all(row[-1] == "" for row in pieces)
        return is_flush_on_a_side and all(row[0] == margin for row in pieces)


def is_ruler(line: str) -> bool:
    """Whether a line of a drawn grid runs between its rows. `-|-|-` is a row of empty cells."""
    is_drawn = re.fullmatch(r"[-+=_:|\s\u2500-\u257f]+", line) is not None
    return is_drawn and re.search(r"--|__|[+=─━═]", line) is not None


def _has_blank_ends(pieces: list[str]) -> bool:
    """Whether a line has two bars or more, and nothing outside them."""
    return len(pieces) >= 3 and not (pieces[0] + pieces[-1]).strip()


def _is_a_box(pieces: list[list[str]]) -> bool:
    """Whether each line has a bar at each side alone, as in `|X O .|`."""
    # With a margin, `   | X |   ` is a row of three cells, so a cell may be three wide.
    widest_cell = 3 if pieces[0][0] else 1
    return all(len(row) == 3 and len(row[1]) > widest_cell for row in pieces)


def _is_evenly_spaced(row: str) -> bool:
    return row[1::2].isspace() and row[0] != " "


def _trimmed(row: str, width: int) -> str:
    """The row, without any spaces past its width."""
    return row if row[width:].strip() else row[:width]


def _with_spaces_restored(row: str, width: int) -> str:
    """Undo a web page's collapse of spaces, if they can only have been at the end of the row."""
    marks = row.rstrip()
    has_only_trailing_spaces = marks != row and marks.split() == [marks]
    return row.ljust(width) if marks == "" or has_only_trailing_spaces else row
