"""`is_valid`'s quick way with tic-tac-toe: look up each row's marks, and then the verdict.

The reader fills in the rows, and `tabulated` the verdicts. No board is remembered.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from ..formats.cells import Alphabet
from ..game import TIC_TAC_TOE
from ..rules import RULES
from .tabulated import verdict_table

_VERDICTS = verdict_table(RULES, TIC_TAC_TOE)
_MARK_OF = Alphabet(None).mark

# Both players' bitboards go in one integer: X's in the low nine bits, and O's in the next nine.
_BITS = {"X": 1, "O": 1 << 9, ".": 0}
_LOW_NINE = 0b111_111_111


def _spellings(
    symbols: Iterable[str | None], cells: range, key: Callable[[Any], Any]
) -> dict[Any, int]:
    """For each way to write some cells in these symbols, the bits that their marks set."""
    bits = {symbol: _BITS[_MARK_OF(symbol)] for symbol in symbols}
    bits_by_cell = [[each << cell for each in bits.values()] for cell in cells]
    spellings = map(key, product(bits, repeat=len(cells)))
    return dict(zip(spellings, map(sum, product(*bits_by_cell)), strict=True))


_ROWS = range(0, 3), range(3, 6), range(6, 9)
_TOP, _MIDDLE, _BOTTOM = (_spellings("XOxo.-_ ", row, "".join) for row in _ROWS)
_LISTED_ROWS = [_spellings([*"XOxo.- ", "", None], row, tuple) for row in _ROWS]

# A flat string is looked up in halves. A space in it is a cell only if no empty cell is a dot.
_HALVES = range(0, 5), range(5, 9)
_DOTTED_HALVES = [_spellings("XO.", half, "".join) for half in _HALVES]
_SPACED_HALVES = [_spellings("XO ", half, "".join) for half in _HALVES]


def quick_verdict(board: Any) -> bool | None:
    """Whether a board in one of the usual spellings is valid; None for any other spelling.

    It is one function, since a further call would add a tenth to its time.
    """
    top: Any
    try:
        if type(board) is str:
            if len(board) == 9:
                left, right = _SPACED_HALVES if " " in board else _DOTTED_HALVES
                marks = left[board[:5]] | right[board[5:]]
                return _VERDICTS[marks & _LOW_NINE][marks >> 9]
            top, middle, bottom = board.split("/", 2)
        elif type(board) is list or type(board) is tuple:
            top, middle, bottom = board
        else:
            return None

        if type(top) is str:
            marks = _TOP[top] | _MIDDLE[middle] | _BOTTOM[bottom]
        elif {type(top), type(middle), type(bottom)} == {list}:
            tops, middles, bottoms = _LISTED_ROWS
            marks = tops[tuple(top)] | middles[tuple(middle)] | bottoms[tuple(bottom)]
        else:
            return None
    except (KeyError, TypeError, ValueError):  # not in the tables, or not three rows
        return None
    return _VERDICTS[marks & _LOW_NINE][marks >> 9]
