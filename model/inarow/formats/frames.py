"""Picks the boards and the results out of a pandas or polars frame."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError, quote
from .cells import Alphabet, token
from .columns import Column, named


def chosen(frame: Any, columns: object, result: object) -> tuple[Any, Any]:
    """The boards, and their labels or None. With no `columns`, they are all but the `result`."""
    is_name = result is not None and (isinstance(result, str) or not isinstance(result, Iterable))
    if columns is None and not is_name:
        return frame, result
    if not (hasattr(frame, "shape") and hasattr(frame, "columns")):
        raise BoardError(
            "only a data frame has columns; for others, result= is the labels themselves"
        )
    every = list(frame.columns)
    if is_name:
        label, *others = _names(result, every)
        if others:
            raise BoardError(f"the result is in one column, not {quote(result)}")
        every, result = (
            [name for name in every if name != label or columns is not None],
            frame[label],
        )
    names = every if columns is None else _names(columns, every)
    return frame[names[0] if len(names) == 1 else names], result


def without_null_cells(rows: NDArray[Any], alphabet: Alphabet) -> Iterable[object]:
    """Each row of cells; or None for one with a null, where other empty cells are marked."""
    texts = {cell for cell in rows.flat if isinstance(cell, str)}
    if "." not in map(alphabet.mark, texts):
        return map(np.ndarray.tolist, rows)
    return (row if all(type(c) is str or token(c) for c in row) else None for row in rows.tolist())


def _names(wanted: object, every: list[Any]) -> list[Any]:
    """A name, a list of them, or ranges as `--columns` takes them."""
    if isinstance(wanted, str) and wanted not in every:
        found = named(wanted, [Column(number, str(name)) for number, name in enumerate(every)])
        return [every[column.number] for column in found]
    names = (
        list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    )
    if missing := [name for name in names if name not in every] or ([] if names else [names]):
        raise BoardError(f"no column is {quote(missing[0])}; they are {quote(every)}")
    return names
