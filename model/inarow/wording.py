"""Phrases for cells, lines and moves. Each stays short, however large the board."""

from collections.abc import Iterable, Sequence
from itertools import islice

from .board import Board, Cell
from .game import Game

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


def tally(board: Board) -> str:
    """Each player's marks: 4 X, 4 O."""
    return f"{board.count('X'):,} X, {board.count('O'):,} O"


def place(line: range, game: Game) -> str:
    """Where a line lies: "in the top row", or "from (0, 0) to (2, 2)"."""
    start, end = divmod(line[0], game.cols), divmod(line[-1], game.cols)
    if start == end:
        return f"at {start}"
    if start[0] == end[0] and game.k == game.cols and (name := _name(start[0], game.rows, _ROWS)):
        return f"in the {name} row"
    if start[1] == end[1] and game.k == game.rows and (name := _name(end[1], game.cols, _COLUMNS)):
        return f"in the {name} column"
    return f"from {start} to {end}"


def moves_text(moves: Sequence[Cell], game: Game) -> str:
    """Moves as `replay` reads them: a JSON list of cells, or with gravity the column digits."""
    if game.gravity:
        return ("" if game.cols <= 9 else " ").join(str(col + 1) for _, col in moves)
    return "[" + ",".join(f"[{row},{col}]" for row, col in moves) + "]"


def printable(text: str) -> str:
    """A user's text with its control characters spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _name(index: int, size: int, names: Sequence[str]) -> str | None:
    return {0: names[0], size - 1: names[2], (size - 1) / 2: names[1]}.get(index)
