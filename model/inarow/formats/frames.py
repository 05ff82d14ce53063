"""Picks the boards and the results out of a pandas, polars or pyarrow frame."""

from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError, quote
from .cells import Alphabet, token
from .files.columns import Column, named, warn_of_numbers_that_are_names


class Frame(Protocol):
    """A pandas, polars or pyarrow data frame."""

    @property
    def columns(self) -> Any: ...


def boards_and_labels(frame: Any, columns: object, result: object) -> tuple[Any, Any]:
    """The boards, and their labels or None. With no `columns`, they are all but the `result`."""
    if hasattr(type(frame), "collect"):
        raise BoardError("a lazy frame has no rows yet; call its collect() first")
    result_is_a_name = result is not None and _is_one_name(result)
    is_frame = hasattr(frame, "shape") and hasattr(frame, "columns")
    if not is_frame:
        if columns is not None or result_is_a_name:
            raise BoardError(
                "only a data frame has columns; for others, result= is the labels themselves"
            )
        return _with_whole_nulls(frame), result

    every = list(frame.column_names if _is_arrow(frame) else frame.columns)
    names = every if columns is None else _names(columns, every)
    if not result_is_a_name:
        return _selected(frame, names), result
    label_name, *others = _names(result, every)
    if others:
        raise BoardError(f"the result is in one column, not {quote(result)}")
    if columns is None:
        names = [name for name in every if name != label_name]
    return _selected(frame, names), _selected(frame, [label_name])


def _is_arrow(frame: object) -> bool:
    return hasattr(type(frame), "column_names")


def _selected(frame: Any, names: list[Any]) -> Any:
    """The one column that is named, or a table of them all."""
    if len(names) == 1:
        return _with_whole_nulls(frame[names[0]])
    if _is_arrow(frame):
        return np.asarray(frame.select(names))
    return frame if names == list(frame.columns) else frame[names]


def without_null_cells(rows: NDArray[Any], alphabet: Alphabet) -> Iterable[object]:
    """Each row of cells; or None for one with a null, where other empty cells are marked."""
    texts = {cell for cell in rows.flat if isinstance(cell, str)}
    if "." not in map(alphabet.mark, texts):
        return map(np.ndarray.tolist, rows)
    return (None if any(map(_is_null, row)) else row for row in rows.tolist())


def _is_null(cell: object) -> bool:
    return not isinstance(cell, str) and token(cell) == ""


def _with_whole_nulls(column: Any) -> Any:
    """The column, in a form that keeps a null board apart from a board of null cells."""
    if hasattr(type(column), "to_pylist"):  # pyarrow's
        return column.to_pylist()
    if hasattr(type(column), "has_nulls") and column.has_nulls():  # polars'
        return column.to_list()
    return column


def _is_one_name(value: object) -> bool:
    return isinstance(value, str) or not isinstance(value, Iterable)


def _names(wanted: Any, every: list[Any]) -> list[Any]:
    """The names that a name, a list of them, or text with numbers and ranges stands for."""
    if isinstance(wanted, str) and wanted not in every:
        columns = [Column(number, str(name)) for number, name in enumerate(every)]
        warn_of_numbers_that_are_names(wanted, columns)
        return [every[column.number] for column in named(wanted, columns)]
    names = [wanted] if _is_one_name(wanted) else list(wanted)
    missing = [name for name in names if name not in every]
    if missing or not names:
        absent = missing[0] if missing else names
        raise BoardError(f"no column is {quote(absent)}; they are {quote(every)}")
    return names
