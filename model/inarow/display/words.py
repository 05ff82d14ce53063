"""Phrases. Each stays short, however large the board."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice, pairwise

_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "middle", "right")


def counted(number: int, noun: str) -> str:
    """A number and its noun: 1 cell, 2 cells."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], total: int, most: int = 6) -> str:
    """The items as prose, or the first `most` and how many more there are."""
    words = [str(item) for item in islice(items, most)]
    if total > len(words):
        words.append(f"{total - len(words):,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def cell_key(gravity: bool) -> str:
    """How cells count. It needs saying with gravity, where moves are columns from 1."""
    return ", as (row, col) from 0" if gravity else ""


def tally(cells: str) -> str:
    """Each player's marks: 4 X, 4 O."""
    return f"{cells.count('X'):,} X, {cells.count('O'):,} O"


def is_straight(line: Sequence[int], cols: int) -> bool:
    """Whether each cell of a line is the same single step on from the last."""
    steps = {(b // cols - a // cols, b % cols - a % cols) for a, b in pairwise(line)}
    return steps in [set(), {(0, 1)}, {(1, 0)}, {(1, 1)}, {(1, -1)}]


def place(line: Sequence[int], rows: int, cols: int) -> str:
    """Where a line lies: "in the top row", "from (0, 0) to (2, 2)", or through which cells."""
    if not is_straight(line, cols):
        return f"through {listed((divmod(index, cols) for index in line), len(line))}"
    start, end = divmod(line[0], cols), divmod(line[-1], cols)
    if start == end:
        return f"at {start}"
    if start[0] == end[0] and len(line) == cols and (name := _name(start[0], rows, _ROWS)):
        return f"in the {name} row"
    if start[1] == end[1] and len(line) == rows and (name := _name(end[1], cols, _COLUMNS)):
        return f"in the {name} column"
    return f"from {start} to {end}"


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
    return "\n".join([head, *(f"  {printable(name):<24}{number:>10,}" for name, number in rows)])


def html_table(
    header: Iterable[str], rows: Iterable[Iterable[str]], groups: Iterable[tuple[str, int]] = ()
) -> str:
    """A table that scrolls sideways in a narrow window, and splits no number.

    Each of `groups` is a heading, and how many columns it spans.
    """

    def row(tag: str, texts: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(printable(text))}</{tag}>' for text in texts)}</tr>"

    style = "text-align:center;border-left:1px solid #a9a69c"
    spans = "".join(f'<th colspan="{n}" style="{style}">{escape(name)}</th>' for name, n in groups)
    head = (spans and f"<tr>{spans}</tr>") + row("th", header)
    body = "".join(row("td", texts) for texts in rows)
    return (
        '<div style="overflow-x:auto"><table style="white-space:nowrap;margin-left:0">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )


def _name(index: int, size: int, names: Sequence[str]) -> str | None:
    return {0: names[0], size - 1: names[2], (size - 1) / 2: names[1]}.get(index)
