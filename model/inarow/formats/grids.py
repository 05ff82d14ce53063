"""Cuts a typed or drawn board into rows of cells, by the one convention that all of it follows."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from ..errors import BoardError
from ..game import MAX_SIDE
from .cells import STRAY, Alphabet, Row, token

MAX_GRID_LINES = 2 * MAX_SIDE + 3  # the largest board, drawn with rulers and labels

_BAR = re.compile("[|│┃║]")
_LABELLED = re.compile(r"[\s|│┃║]*(\w{1,4})(?:[:.)] ?|[ ,;\t]|(?=[|│┃║\[]))(.*)")


class Grids:
    """Splits text for boards of one shape. With `any_size`, only flat text takes that shape."""

    def __init__(self, alphabet: Alphabet, rows: int, cols: int, any_size: bool) -> None:
        self.alphabet, self.rows, self.cols, self.any_size = alphabet, rows, cols, any_size

    def split(self, text: str) -> tuple[Sequence[Row], bool]:
        """The rows; or, with True, one flat run of cells."""
        text, area = text.replace("\\n", "\n").strip("\n"), self.rows * self.cols
        if not text.strip() and len(text) < area:
            raise BoardError("the board is empty text")
        if "\n" in text or "/" in text:
            return self.split_rows(re.split(r"/\n?|\n", text.strip("/"))), False
        parts = []
        if delimiter := self._delimiter([text], "|;,"):
            parts = text.split(delimiter)
            parts = parts[:-1] if len(parts) > area and not parts[-1] else parts
        elif len("".join(text.split())) >= area or self.alphabet.shows_empties(text):
            parts = text.split()
        if len(parts) < 2:
            return [parts[0] if parts else _trim(text, area)], True
        cells = sum(map(self.is_cell, parts))
        if len(parts) in (area, cells) or cells > (MAX_SIDE if self.any_size else self.rows):
            return [parts], True
        return self.split_rows(parts), False

    def is_cell(self, text: str) -> bool:
        return len(text.strip()) < 2 or self.alphabet.mark(text) in "XO."

    def split_rows(self, rows: Sequence[str]) -> Sequence[Row]:
        """Each row's cells: between bars, delimiters or spaces, or else one a character."""
        if len(rows) > MAX_GRID_LINES:
            raise BoardError(f"the board is past the limit of {MAX_SIDE}x{MAX_SIDE}")
        if _BAR.search(text := "".join(rows)):
            return self._drawn_rows(rows)
        if delimiter := self._delimiter(rows, ",;"):
            return [row.split(delimiter) for row in rows if row]
        words = [row.split() for row in rows if row.strip()]
        spaced = any(len(row) > 1 for row in words)
        solid: list[Row] = [row if spaced else row[0] for row in words]
        if all(rows) and not any(map(str.isspace, set(text))):
            return solid
        fits = [len(row) for row in solid] == [self.cols] * self.rows and not self.any_size
        exact = all(len(row) == self.cols for row in rows) and not self.any_size
        if fits or self.alphabet.shows_empties("" if exact else text):
            return solid
        if self.any_size and spaced and all(row[1::2].isspace() and row[0] != " " for row in rows):
            raise BoardError("the spaces could be empty cells or gaps between cells; give --size")
        width = max(map(len, rows)) if self.any_size else self.cols
        return [_restore_spaces(_trim(row, width), width) for row in rows]

    def rulers(self, lines: Sequence[str]) -> set[str]:
        """Those between rows. `---` is a row itself, if no empty cell is shown otherwise."""
        drawn = set(filter(_is_ruler, lines))
        rest = "".join(line for line in lines if line not in drawn)
        plain = {line: set(line.strip()) for line in drawn if len(line.strip()) == self.cols}
        if _BAR.search(rest):
            return drawn
        shown = {c for c in set(rest) if self.alphabet.mark(c) == "." and not c.isspace()}
        marks = {c for c in "-_+" if self.alphabet.mark(c) != STRAY and (c in rest or not shown)}
        return drawn - {line for line in plain if plain[line] <= marks}

    def undecorated(self, text: str) -> Iterator[tuple[str, int | None]]:
        """Ways to take rulers and labels off a grid, each with the columns its labels count."""
        lines = [line for line in text.split("\n") if line.strip() or len(line) == self.cols]
        rulers = self.rulers(lines[:MAX_GRID_LINES])
        lines = [line for line in lines if line not in rulers]
        if rulers:
            yield "\n".join(lines), None
        lines = list(filter(str.strip, lines))
        heads = [_column_labels(lines.pop(end)) for end in (0, -1) if _has_labels(lines, end)]
        found = [each for line in lines if (each := _LABELLED.fullmatch(line))]
        sides = [each[1] for each in found]
        if len(sides) == len(lines) >= min(2, self.rows) and (is_run(sides) or is_run(sides[::-1])):
            lines = [each[2] for each in found]
        else:
            sides = []
        # Labels that could all be marks are labels only if they run along both sides.
        labels = [*sides, *(label for head in heads for label in head)]
        if (heads and sides) or any(token(label) not in self.alphabet.marks for label in labels):
            text, width = "\n".join(lines), len(heads[0]) if heads else None
            ways = [text, re.sub(rf"(?m)^ *{_BAR.pattern}", "", text)]  # a border, or a margin
            bordered = all(_BAR.match(line[-1:]) for line in lines)
            yield from ((way, width) for way in (ways if bordered else ways[::-1]))

    def _delimiter(self, rows: Sequence[str], choices: str) -> str | None:
        """What comes between cells, if anything does. Tabs may be no more than an indent."""
        text = "\t".join(rows)
        if found := [delimiter for delimiter in choices if delimiter in text]:
            return min(found, key=text.count)  # of two, the rarer comes between rows
        if not any("\t" in row for row in rows):
            return None
        between = any("\t" in row.strip() for row in rows)
        return "\t" if between or all(map(self.is_cell, text.split("\t"))) else None

    def _drawn_rows(self, rows: Sequence[str]) -> Sequence[Row]:
        """A grid with bars between its cells or round them, and perhaps rulers."""
        stretches = groupby(filter(str.strip, rows), _is_ruler)
        tiers = [list(lines) for is_ruler, lines in stretches if not is_ruler]
        marked = [[line for line in tier if _BAR.sub("", line).strip()] for tier in tiers]
        if len(tiers) == self.rows > 1 and max(map(len, marked)) < 2:  # a row may be lines tall
            tiers = [lines or tier[:1] for lines, tier in zip(marked, tiers, strict=True)]
        elif [len(tier) for tier in tiers] == [1, self.rows] and not marked[0]:
            tiers = tiers[1:]  # Markdown's blank header
        split = [_BAR.split(line) for tier in tiers for line in tier]
        if any(len(cells) < 3 or (cells[0] + cells[-1]).strip() for cells in split) or not split:
            return split
        margin = split[0][0]  # or a first column of empty cells, if it is as wide as the others
        if all(len(cells) == 3 and len(cells[1]) > (3 if margin else 1) for cells in split):
            inside = [cells[1] for cells in split]  # a box, with no bars within it
            is_spaced = all(len(row) % 2 and row[::2].isspace() for row in inside)
            return [row[1::2] for row in inside] if is_spaced else self.split_rows(inside)
        if self.any_size:
            is_flush = not margin or not any(cells[-1] for cells in split)
            bordered = is_flush and all(cells[0] == margin for cells in split)
        else:
            bordered = all(len(cells) == self.cols + 2 for cells in split)
        return [cells[1:-1] for cells in split] if bordered else split


def is_run(labels: Sequence[str]) -> bool:
    """Whether these count up from 0, 1 or a. Go boards leave out the letter i."""
    if labels and labels[0].strip().lower() not in ("0", "1", "a"):
        return False
    text = " ".join(map(str.strip, labels)).lower()
    runs = (range(len(labels)), range(1, len(labels) + 1), ascii_lowercase, "abcdefghjklmnopqrst")
    return any(text == " ".join(map(str, run[: len(labels)])) for run in runs)


def _column_labels(line: str) -> list[str]:
    words = re.findall(r"[^\s|│┃║,;]+", line.partition("  (")[0])
    return list(words[0]) if len(words) == 1 else words


def _has_labels(lines: list[str], end: int) -> bool:
    return len(lines) > 1 and is_run(_column_labels(lines[end]) or ["none"])


def _is_ruler(row: str) -> bool:
    """Whether a line of a drawn grid runs between its rows. `-|-|-` is a row of empty cells."""
    is_drawn = re.fullmatch(r"[-+=_:|\s\u2500-\u257f]+", row)
    return bool(is_drawn and re.search(r"--|__|[+=─━═]", row))


def _trim(row: str, width: int) -> str:
    return row if row[width:].strip() else row[:width]


def _restore_spaces(row: str, width: int) -> str:
    """Undo a web page's collapse of spaces, if they can only have been at the end of the row."""
    marks = row.rstrip()
    collapsed = not marks or (marks != row and marks.split() == [marks])
    return row.ljust(width) if collapsed else row
