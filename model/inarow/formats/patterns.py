"""Reads a pattern: a board in any spelling, with a question mark in each unknown cell."""

from collections.abc import Mapping
from typing import NamedTuple

from ..board import Board
from .boards import BoardReader
from .cells import UNKNOWN as UNKNOWN
from .cells import unwrap

_DEEPEST_CELL = 4  # an object, its layers, their rows, and the cells


class Pattern(NamedTuple):
    """X, O, a dot or a question mark for each cell, and the board with X in the unknown ones."""

    cells: str
    filled: Board

    def __str__(self) -> str:
        cols = self.filled.cols
        starts = range(0, len(self.cells), cols)
        return "/".join(self.cells[start : start + cols] for start in starts)


def read_pattern(spelling: object, reader: BoardReader) -> Pattern:
    """The pattern. Whatever the spelling, its unknown cells are those that can read both ways."""
    if UNKNOWN in reader.alphabet.marks:  # a user's own symbol is no question
        board = reader.read(spelling)
        return Pattern(board.cells, board)
    x_symbol, o_symbol, *_ = reader.alphabet.marks
    with_xs = reader.read(_replaced(spelling, x_symbol))
    with_os = reader.read(_replaced(spelling, o_symbol))
    pairs = zip(with_xs.cells, with_os.cells, strict=True)
    return Pattern("".join(one if one == other else UNKNOWN for one, other in pairs), with_xs)


def _replaced(spelling: object, symbol: str, depth: int = _DEEPEST_CELL) -> object:
    """The spelling, with the symbol in place of each question mark."""
    value = unwrap(spelling)
    if isinstance(value, str):
        return value.replace(UNKNOWN, symbol)
    if isinstance(value, Mapping) and depth > 0:
        return {key: _replaced(each, symbol, depth - 1) for key, each in value.items()}
    if isinstance(value, list | tuple) and depth > 0:
        return [_replaced(each, symbol, depth - 1) for each in value]
    return value
