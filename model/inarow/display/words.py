"""Phrases. Each stays short, however large the board."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice, pairwise

_ROW_NAMES = ("top", "middle", "bottom")
_COLUMN_NAMES = ("left", "middle", "right")
_SINGLE_STEPS = {(0, 1), (1, 0), (1, 1), (1, -1)}


def counted(number: int, noun: str) -> str:
    """A number and its noun: 1 cell, 2 cells."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_article(noun: str) -> str:
    """The noun after "a" or "an": a row, an anti-diagonal."""
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def listed(items: Iterable[object], total: int, most: int = 6) -> str:
    """The items as prose, or the first `most` and how many more of the `total` there are."""
    words = [str(item) for item in islice(items, most)]
    if total > len(words):
        words.append(f"{total - len(words):,} more")
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def cell_key(gravity: bool) -> str:
    """How cells count. It needs saying with gravity, where moves are columns from 1."""
    return ", as (row, col) from 0" if gravity else ""


def tally(cells: str) -> str:
    """Each player's marks: 4 X, 4 O."""
    return f"{cells.count('X'):,} X, {cells.count('O'):,} O"


def is_straight(line: Sequence[int], cols: int) -> bool:
    """Whether each cell of a line is the same single step on from the last."""
    steps = {
        (after // cols - before // cols, after % cols - before % cols)
        for before, after in pairwise(line)
    }
    return len(steps) <= 1 and steps <= _SINGLE_STEPS


def place(line: Sequence[int], rows: int, cols: int) -> str:
    """Where a line lies: "in the top row", "from (0, 0) to (2, 2)", or through which cells."""
    if not is_straight(line, cols):
        return f"through {listed((divmod(index, cols) for index in line), len(line))}"
    start = divmod(line[0], cols)
    end = divmod(line[-1], cols)
    if start == end:
        return f"at {start}"
    row_name = _name_of(start[0], rows, _ROW_NAMES)
    if row_name and start[0] == end[0] and len(line) == cols:
        return f"in the {row_name} row"
    column_name = _name_of(start[1], cols, _COLUMN_NAMES)
    if column_name and start[1] == end[1] and len(line) == rows:
        return f"in the {column_name} column"
    return f"from {start} to {end}"


def _name_of(index: int, size: int, names: Sequence[str]) -> str | None:
    """The name of a row or column, if it is the first, the very middle or the last of `size`."""
    first, middle, last = names
    if 2 * index == size - 1:
        return middle
    if index == size - 1:
        return last
    return first if index == 0 else None


def shortened(text: str, most: int = 60) -> str:
    """The text, or as much of it as fits."""
    return text if len(text) <= most else f"{text[:most]}..."


def printable(text: str) -> str:
    """A user's text with its control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def totals(head: str, rows: Iterable[tuple[str, int]]) -> str:
    """A heading over a column of names and a column of numbers."""
    lines = [f"  {printable(name):<24}{number:>10,}" for name, number in rows]
    return "\n".join([head, *lines])


def html_table(
    header: Iterable[str],
    rows: Iterable[Iterable[str]],
    groups: Iterable[tuple[str, int]] = (),
    as_prose: bool = False,
) -> str:
    """A table that scrolls sideways in a narrow window, and splits no number.

    Each of `groups` is a heading, and how many columns it spans. Text `as_prose` is set left.
    """
    style = "text-align:center;border-left:1px solid #a9a69c"
    spans = "".join(
        f'<th colspan="{columns}" style="{style}">{escape(name)}</th>' for name, columns in groups
    )
    head = _html_row("th", header, as_prose)
    if spans:
        head = f"<tr>{spans}</tr>{head}"
    body = "".join(_html_row("td", texts, as_prose) for texts in rows)
    return (
        '<div style="overflow-x:auto"><table style="white-space:nowrap;margin-left:0">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )


def _html_row(tag: str, texts: Iterable[str], as_prose: bool) -> str:
    style = ' style="text-align:left;white-space:normal"' if as_prose else ""
    cells = "".join(f"<{tag}{style}>{escape(printable(text))}</{tag}>" for text in texts)
    return f"<tr>{cells}</tr>"
