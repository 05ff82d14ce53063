"""Tells how an array or a list holds its boards: a number in each cell, or a spelling in each."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError, quote
from ..formats.arrays import ReadChunk, array_marks, as_array, batch_shape, spelled_marks
from ..formats.boards import BoardReader
from ..formats.cells import symbols_needed, unwrap
from .frames import without_null_cells

_ANY_LENGTH = (-1,)


class Batch(NamedTuple):
    """Some boards, and the shape of an answer that has an entry for each."""

    shape: tuple[int, ...]
    chunks: Iterator[ReadChunk]


def read_batch(boards: object, reader: BoardReader, strict: bool) -> Batch:
    """Read many boards. If `strict`, one that cannot be read is an error."""
    if not hasattr(boards, "shape"):
        if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
            raise BoardError(f"boards are an array, a list or a data frame, not {quote(boards)}")
        return Batch(_ANY_LENGTH, spelled_marks(boards, reader, strict))

    array = as_array(boards)
    game = reader.game
    has_numbers = array.dtype.kind in "biuf" and array.size > 0
    if has_numbers and (strict or not _is_a_column_of_nulls(array)):
        shape = batch_shape(array.shape, game, reader.order)
        if reader.symbols is None:
            raise symbols_needed()
        return Batch(shape, array_marks(array, game, reader.symbols, reader.order, strict))
    if array.ndim > 2:
        shape = batch_shape(array.shape, game, reader.order)
        grids = array.reshape(-1, *array.shape[len(shape) :])
        return Batch(shape, spelled_marks(map(unwrap, grids), reader, strict))
    return Batch(_ANY_LENGTH, spelled_marks(_each_row(array, reader, strict), reader, strict))


def _is_a_column_of_nulls(array: NDArray[Any]) -> bool:
    """pandas makes floats of a column with nothing in it, though it was meant for text."""
    is_one_column = array.shape[1:] in ((), (1,))
    return is_one_column and array.dtype.kind == "f" and bool(np.isnan(array).all())


def _each_row(array: NDArray[Any], reader: BoardReader, strict: bool) -> Iterable[object]:
    """The spellings in an array that has a board in each row, as one value or as several."""
    rows = array[:, 0] if array.shape[1:] == (1,) else np.atleast_1d(array)
    if rows.ndim == 1 or strict:
        return map(unwrap, rows)
    game = reader.game
    width = rows.shape[1]
    if width not in (game.area, game.rows, game.cols):
        raise BoardError(f"{width} columns cannot be a board's cells; name them with columns=")
    return without_null_cells(rows, reader.alphabet)
