"""What one cell's spelling means: X, O or empty."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..errors import BoardError, quote

Symbols = str | Sequence[object]
"""What stands for X, O and an empty cell: `(1, -1, 0)` or `"1,-1,0"`."""

Row = Sequence[object]  # a string with a character for each cell, or a list of cells

SAY_SYMBOLS = (
    "data sets number the players differently; "
    "say which is which with --symbols X,O,EMPTY or symbols=(x, o, empty)"
)
STRAY = "?"
NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?(e[+-]?[0-9]+)?")

_LETTERS = {"x": "X", "o": "O"} | dict.fromkeys(["", ".", "-", "_", "b", "·"], ".")


class NumbersError(BoardError):
    """Symbols would make this board readable. The second argument says so, and the first not."""

    def __str__(self) -> str:
        return ", and ".join(self.args)


def token(cell: object) -> str:
    """A cell as it is looked up: trimmed, in lower case, with +1.0 as 1 and NaN as blank."""
    cell = unwrap(cell)
    text = (cell if isinstance(cell, str) else "" if cell is None else quote(cell)).strip().lower()
    if NUMBER.fullmatch(text) and not text.lstrip("-").isdecimal() and float(text).is_integer():
        return str(int(float(text)))
    return "" if text in ("nan", "<na>") else text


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
    if len(names) != 3 or len(set(names)) != 3 or not all(names[:2]):
        raise BoardError(f"symbols are three different values, X,O,EMPTY, not {quote(symbols)}")
    return values


class Alphabet:
    """The usual letters, or a user's three symbols."""

    def __init__(self, symbols: Symbols | None) -> None:
        self.is_usual, self.marks = symbols is None, _LETTERS
        if symbols is not None:
            self.marks = dict(zip(map(token, symbol_list(symbols)), "XO.", strict=True))
        self.mark = lru_cache(256, typed=True)(lambda cell: self.marks.get(token(cell), STRAY))

    def shows_empties(self, text: str) -> bool:
        """Whether spaces here are only layout, since an empty cell has a visible symbol."""
        empties, text = (name for name, mark in self.marks.items() if mark == "."), text.lower()
        return "" not in self.marks or any(name and name in text for name in empties)

    def translate(self, rows: Sequence[Row]) -> str:
        """The mark in each cell, row by row."""
        try:
            cells = "".join(map(self._marks_in, rows))
        except TypeError:
            raise BoardError("the lists are nested too deeply for one board") from None
        if STRAY not in cells:
            return cells
        given = [cell for row in rows for cell in row]
        if self.is_usual:
            # A 0 typed among letters X is an O, unless it may be the empty cell beside real Os.
            if "X" in cells and ("O" not in cells or "." in cells):
                typed = (isinstance(cell, str) and cell.strip() == "0" for cell in given)
                cells = "".join("O" if zero else m for zero, m in zip(typed, cells, strict=True))
            # A small board may show its empty cells by their own numbers.
            if "." not in cells and len(cells) <= 9:
                own = (token(cell) == str(number) for number, cell in enumerate(given, 1))
                cells = "".join("." if shown else m for shown, m in zip(own, cells, strict=True))
        if STRAY in cells:
            raise self._stray(given, cells.index(STRAY), len(rows[0]))
        return cells

    def _marks_in(self, row: Row) -> str:
        if isinstance(row, str) and len(row) > 20:  # a long row has few different characters
            return row.translate({ord(char): self.mark(char) for char in set(row)})
        return "".join(map(self.mark, row))

    def _stray(self, cells: list[object], index: int, cols: int) -> BoardError:
        from unicodedata import name

        cell, found = cells[index], quote(unwrap(cells[index]))
        if isinstance(cell, str) and len(cell) == 1 and not cell.isascii():
            found += f" (U+{ord(cell):04X} {name(cell, 'with no name')})"
        found += f" at cell {divmod(index, cols)}"
        if not self.is_usual:
            return BoardError(f"{found} is none of the symbols {', '.join(map(quote, self.marks))}")
        if NUMBER.fullmatch(token(cell)) and len(set(map(token, set(cells)))) <= 3:
            return NumbersError(f"{found} is a number", SAY_SYMBOLS)
        return BoardError(f"{found} is not X, O or an empty cell")
