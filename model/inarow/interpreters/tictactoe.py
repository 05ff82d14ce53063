"""`is_valid`'s quick way with tic-tac-toe: look up each row's marks, and then the verdict.

The reader fills in the rows, and `tabulated` the verdicts. No board is remembered.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from ..formats.cells import Alphabet
from ..game import TIC_TAC_TOE
from ..rules import RULES
from .tabulated import verdict_table

_VERDICTS, _MARK = verdict_table(RULES, TIC_TAC_TOE), Alphabet(None).mark
_BITS = {"X": 1, "O": 1 << 9, ".": 0}  # both players' bitboards are in one integer


def _parts(symbols: Iterable[str | None], widths: Sequence[int], key: Any) -> list[dict[Any, int]]:
    """For each part of a board cut to these widths, the marks in each way to spell it."""
    parts, cells = [], iter(range(9))
    for width in widths:
        ways: dict[tuple[str | None, ...], int] = {(): 0}
        for cell in islice(cells, width):
            marks = {symbol: _BITS[_MARK(symbol)] << cell for symbol in symbols}
            ways = {
                (*way, s): bits | more for way, bits in ways.items() for s, more in marks.items()
            }
        parts.append({key(way): bits for way, bits in ways.items()})
    return parts


_TOP, _MIDDLE, _BOTTOM = _parts("XOxo.-_ ", (3, 3, 3), "".join)
_NESTED = _parts([*"XOxo.- ", "", None], (3, 3, 3), tuple)
# In a flat string, a space is a cell only if no empty cell is written another way.
_DOTTED, _SPACED = _parts("XO.", (5, 4), "".join), _parts("XO ", (5, 4), "".join)


def quick_verdict(board: Any) -> bool | None:
    """Whether a board in one of the usual spellings is valid; None for any other spelling."""
    top: Any
    try:
        if type(board) is str:
            if len(board) == 9:
                left, right = _SPACED if " " in board else _DOTTED
                marks = left[board[:5]] | right[board[5:]]
                return _VERDICTS[marks & 511][marks >> 9]
            top, middle, bottom = board.split("/", 2)
        elif type(board) is list or type(board) is tuple:
            top, middle, bottom = board
        else:
            return None
        if type(top) is str:
            marks = _TOP[top] | _MIDDLE[middle] | _BOTTOM[bottom]
        elif {type(top), type(middle), type(bottom)} == {list}:
            tops, middles, bottoms = _NESTED
            marks = tops[tuple(top)] | middles[tuple(middle)] | bottoms[tuple(bottom)]
        else:
            return None
    except (KeyError, TypeError, ValueError):
        return None
    return _VERDICTS[marks & 511][marks >> 9]
