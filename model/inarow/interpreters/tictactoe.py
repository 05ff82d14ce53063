"""`is_valid`'s quick way with tic-tac-toe: look up each row's marks, and then the verdict.

The reader fills in the rows, and `tabulated` the verdicts. No board is remembered.
"""

from collections.abc import Iterable
from itertools import product
from typing import Any

from ..formats.cells import Alphabet
from ..game import TIC_TAC_TOE
from ..rules import RULES
from .tabulated import verdict_table

_VERDICTS, _MARK = verdict_table(RULES, TIC_TAC_TOE), Alphabet(None).mark
_BITS = {"X": 1, "O": 1 << 9, ".": 0}  # both players' bitboards are in one integer


def _rows(symbols: Iterable[str | None], key: Any) -> list[dict[object, int]]:
    """For the top, middle and bottom row, the marks in each way to spell it."""
    cells = [(symbol, _BITS[_MARK(symbol)]) for symbol in symbols]
    top = {
        key((a, b, c)): x | y << 1 | z << 2 for (a, x), (b, y), (c, z) in product(cells, repeat=3)
    }
    return [{row: marks << shift for row, marks in top.items()} for shift in (0, 3, 6)]


# In a flat string, a space is a cell only if no empty cell is written another way.
_DOTTED, _SPACED = _rows("XOxo.-_", "".join), _rows("XOxo ", "".join)
_TOP, _MIDDLE, _BOTTOM = (a | b for a, b in zip(_DOTTED, _SPACED, strict=True))
_NESTED = _rows([*"XOxo.-_ ", "", None], tuple)


def quick_verdict(board: Any) -> bool | None:
    """Whether a board in one of the usual spellings is valid; None for any other spelling."""
    try:
        if (kind := type(board)) is list or kind is tuple:
            top, middle, bottom = board
            if type(top) is str:
                marks = _TOP[top] | _MIDDLE[middle] | _BOTTOM[bottom]
            elif type(top) is type(middle) is type(bottom) is list:
                tops, middles, bottoms = _NESTED
                marks = tops[tuple(top)] | middles[tuple(middle)] | bottoms[tuple(bottom)]
            else:
                return None
        elif kind is not str:
            return None
        elif len(board) == 9:
            tops, middles, bottoms = _SPACED if " " in board else _DOTTED
            marks = tops[board[:3]] | middles[board[3:6]] | bottoms[board[6:]]
        else:
            top, middle, bottom = board.split("/", 2)
            marks = _TOP[top] | _MIDDLE[middle] | _BOTTOM[bottom]
    except (KeyError, TypeError, ValueError):
        return None
    return _VERDICTS[marks & 511][marks >> 9]
