"""What one cell's spelling means: X, O or empty."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..board import Array
from ..errors import BoardError, option, quote

Symbols = str | Sequence[object] | Array
"""What stands for X, O and an empty cell: `(1, -1, 0)` or `"1,-1,0"`."""

Row = Sequence[object]  # a string with a character for each cell, or a list of cells

STRAY = "?"  # the mark of a cell whose spelling means nothing
UNKNOWN = "?"  # what a user writes in a pattern, for a cell that may hold anything
NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?(e[+-]?[0-9]+)?")

_LETTERS = {"x": "X", "o": "O"} | dict.fromkeys(["", ".", "-", "_", "b", "·"], ".")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_MOST_NUMBERED_CELLS = 9  # past that, a cell's number has two digits
_LONG_ROW = 20  # past this, it is quicker to look up each different character once


class NumbersError(BoardError):
    """The cells are numbers, and no symbols say which is which."""


def symbols_needed(found: str = "the cells are numbers") -> NumbersError:
    """The error for cells that are numbers, when no symbols are given."""
    symbols = option("symbols=(x, o, empty)", "--symbols X,O,EMPTY")
    advice = f"data sets number the players differently, so say which is which with {symbols}"
    return NumbersError(found, advice)


def with_plain_dashes(text: str) -> str:
    """The text with a hyphen for each dash or minus sign, which a word processor puts in."""
    return text if text.isascii() else text.translate(_DASHES)


def token(cell: object) -> str:
    """A cell as it is looked up: trimmed, in lower case, with +1.0 as 1 and NaN as blank."""
    if type(cell) is str and len(cell) <= _LONG_ROW:
        return _remembered_token(cell)
    cell = unwrap(cell)
    kind = type(cell).__name__
    if cell is None or kind == "NaTType":  # pandas' missing time
        return ""
    if kind == "Decimal":
        cell = str(cell)
    return _token_of(cell if isinstance(cell, str) else quote(cell))


def _token_of(text: str) -> str:
    text = with_plain_dashes(text.strip().lower())
    is_plain_integer = text.lstrip("-").isdecimal()
    if NUMBER.fullmatch(text) and not is_plain_integer and float(text).is_integer():
        return str(int(float(text)))
    return "" if text in ("nan", "<na>") else text


_remembered_token = lru_cache(1024)(_token_of)  # a file has the same few words over and over


def unwrap(value: object) -> object:
    """NumPy's arrays and scalars as Python's own."""
    if hasattr(value, "recordmask") and value.mask.any():  # type: ignore[attr-defined]
        raise BoardError("some cells are masked; say what they hold with .filled(value)")
    return value.tolist() if hasattr(value, "tolist") else value


def symbol_list(symbols: Symbols) -> list[object]:
    """The three symbols, checked."""
    given = symbols.split(",") if isinstance(symbols, str) else unwrap(symbols)
    values = list(map(unwrap, given)) if isinstance(given, Sequence) else []
    names = list(map(token, values))
    if len(names) != 3 or len(set(names)) != 3 or "" in names[:2]:
        raise BoardError(f"symbols are three different values, X,O,EMPTY, not {quote(symbols)}")
    return values


class Alphabet:
    """The usual letters, or a user's three symbols. `mark` gives a cell's mark, or `STRAY`."""

    def __init__(self, symbols: Symbols | None) -> None:
        self.is_usual = symbols is None
        self.marks = _LETTERS
        if symbols is not None:
            self.marks = dict(zip(map(token, symbol_list(symbols)), "XO.", strict=True))
        self.mark = lru_cache(256, typed=True)(self._look_up)

    def shows_empties(self, text: str) -> bool:
        """Whether spaces here are only layout, since an empty cell has a visible symbol."""
        if "" not in self.marks:
            return True
        text = with_plain_dashes(text.lower())
        return any(name != "" and mark == "." and name in text for name, mark in self.marks.items())

    def translate(self, rows: Sequence[Row]) -> str:
        """The mark in each cell, row by row."""
        try:
            marks = "".join(map(self._marks_in, rows))
        except TypeError:
            raise BoardError("the lists are nested too deeply for one board") from None
        if STRAY not in marks:
            return marks
        given = [cell for row in rows for cell in row]
        if self.is_usual:
            marks = _with_numbered_empties(_with_zeros_for_o(marks, given), given)
        if STRAY in marks:
            raise self._stray_error(given, marks.index(STRAY), cols=len(rows[0]))
        return marks

    def _look_up(self, cell: object) -> str:
        return self.marks.get(token(cell), STRAY)

    def _marks_in(self, row: Row) -> str:
        if isinstance(row, str) and len(row) > _LONG_ROW:
            return row.translate({ord(char): self.mark(char) for char in set(row)})
        return "".join(map(self.mark, row))

    def _stray_error(self, cells: list[object], index: int, cols: int) -> BoardError:
        cell = cells[index]
        found = f"{_spelled_out(cell)} at cell {divmod(index, cols)}"
        advice = ""
        if token(cell) == UNKNOWN:
            find = option("find(pattern=...)", "inarow find --pattern")
            advice = f"; for a game that fits a board with unknown cells, use {find}"
        if not self.is_usual:
            symbols = ", ".join(map(quote, self.marks))
            return BoardError(f"{found} is none of the symbols {symbols}{advice}")
        kinds = set(map(token, set(cells)))
        if NUMBER.fullmatch(token(cell)) and len(kinds) <= 3:
            return symbols_needed(f"{found} is a number")
        return BoardError(f"{found} is not X, O or an empty cell{advice}")


def _with_zeros_for_o(marks: str, given: list[object]) -> str:
    """A 0 typed among letters X is an O, as in `X0./.X./...`, unless it may be the empty cell."""
    may_be_empty = "O" in marks and "." not in marks
    if "X" not in marks or may_be_empty:
        return marks
    return "".join(
        "O" if isinstance(cell, str) and cell.strip() == "0" else mark
        for cell, mark in zip(given, marks, strict=True)
    )


def _with_numbered_empties(marks: str, given: list[object]) -> str:
    """A small board may show each empty cell by its own number, as in `X23/4O6/789`."""
    if "." in marks or len(marks) > _MOST_NUMBERED_CELLS:
        return marks
    return "".join(
        "." if token(cell) == str(number) else mark
        for number, (cell, mark) in enumerate(zip(given, marks, strict=True), 1)
    )


def _spelled_out(cell: object) -> str:
    """A cell for a message. A character that may only look like a mark is given its name."""
    from unicodedata import name

    if isinstance(cell, str) and len(cell) == 1 and not cell.isascii():
        return f"{quote(cell)} (U+{ord(cell):04X} {name(cell, 'with no name')})"
    return quote(unwrap(cell))
