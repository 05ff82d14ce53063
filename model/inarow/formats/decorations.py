"""Takes the rulers and the labels off a drawn grid, as here:

  a b c
3 X . .
2 . O .
1 . . .
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from .cells import STRAY, token
from .grid_text import BAR, MAX_GRID_LINES, Grids, is_ruler

_LABELLED_ROW = re.compile(
    r"[\s|│┃║]*(?P<label>\w{1,4})(?:[:.)] ?|[ ,;\t]|(?=[|│┃║\[]))(?P<row>.*)"
)
_GO_LETTERS = "abcdefghjklmnopqrst"  # a Go board has no column i


class Undecorated(NamedTuple):
    """A grid's text, and how many columns its labels counted, if it had any."""

    text: str
    labelled_cols: int | None = None


def undecorated(text: str, grids: Grids) -> Iterator[Undecorated]:
    """Each way in which the text could be a grid with rulers or labels."""
    lines = [line for line in text.split("\n") if line.strip() or len(line) == grids.cols]
    rulers = rulers_among(lines[:MAX_GRID_LINES], grids)
    lines = [line for line in lines if line not in rulers]
    if rulers:
        yield Undecorated("\n".join(lines))

    lines, column_labels = _without_column_labels(list(filter(str.strip, lines)))
    lines, row_labels = _without_row_labels(lines, fewest=min(2, grids.rows))
    # Labels that could all be marks are labels only if they run along both sides.
    labels = [*row_labels, *(label for edge in column_labels for label in edge)]
    could_be_marks = all(token(label) in grids.alphabet.marks for label in labels)
    if could_be_marks and not (column_labels and row_labels):
        return

    # A bar after a row's label is the left side of a border, or else it only sets the label off.
    labelled_cols = len(column_labels[0]) if column_labels else None
    with_border = "\n".join(lines)
    with_margin = re.sub(rf"(?m)^ *{BAR.pattern}", "", with_border)
    has_right_border = all(BAR.match(line[-1:]) for line in lines)
    for grid in (with_border, with_margin) if has_right_border else (with_margin, with_border):
        yield Undecorated(grid, labelled_cols)


def rulers_among(lines: Sequence[str], grids: Grids) -> set[str]:
    """The lines that run between rows. `---` is a row, if no empty cell is shown otherwise."""
    drawn = set(filter(is_ruler, lines))
    rest = "".join(line for line in lines if line not in drawn)
    if not drawn or BAR.search(rest):
        return drawn
    mark = grids.alphabet.mark
    shows_empties = any(mark(char) == "." and not char.isspace() for char in set(rest))
    cells = {char for char in "-_+" if mark(char) != STRAY and (char in rest or not shows_empties)}

    def is_a_row(line: str) -> bool:
        return len(line.strip()) == grids.cols and cells.issuperset(line.strip())

    return {line for line in drawn if not is_a_row(line)}


def is_run(labels: Sequence[str]) -> bool:
    """Whether these count up from 0, 1 or a."""
    if labels and labels[0].strip().lower() not in ("0", "1", "a"):
        return False
    text = " ".join(map(str.strip, labels)).lower()
    runs = range(len(labels)), range(1, len(labels) + 1), ascii_lowercase, _GO_LETTERS
    return any(text == " ".join(map(str, run[: len(labels)])) for run in runs)


def _without_column_labels(lines: list[str]) -> tuple[list[str], list[list[str]]]:
    """The lines less any that label the columns, at the top or bottom; and each one's labels."""
    lines = list(lines)
    found = []
    for end in (0, -1):
        labels = _column_labels(lines[end]) if len(lines) > 1 else []
        if labels and is_run(labels):
            found.append(labels)
            del lines[end]
    return lines, found


def _column_labels(line: str) -> list[str]:
    before_remark, _, _ = line.partition("  (")
    words = re.findall(r"[^\s|│┃║,;]+", before_remark)
    return list(words[0]) if len(words) == 1 else words


def _without_row_labels(lines: list[str], fewest: int) -> tuple[list[str], list[str]]:
    """The lines less their labels, if all have labels that count up or down; and the labels."""
    matches = list(filter(None, map(_LABELLED_ROW.fullmatch, lines)))
    labels = [match["label"] for match in matches]
    if len(labels) == len(lines) >= fewest and (is_run(labels) or is_run(labels[::-1])):
        return [match["row"] for match in matches], labels
    return lines, []
