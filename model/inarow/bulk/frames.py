"""Picks the boards and their labels out of a pandas, polars or pyarrow frame."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError, quote
from ..files.board_fields import Boards
from ..files.board_files import records_of
from ..files.choosing import NoDataError, layout_of
from ..files.fields import SAMPLE_SIZE, Field, named, warn_of_numbers_that_are_names
from ..files.hints import hinted
from ..files.python_rows import python_table
from ..files.questions import Question
from ..files.reading import Request
from ..files.sources import Source
from ..formats.boards import BoardReader
from ..formats.cells import Alphabet, NumbersError, token


class Frame(Protocol):
    """A pandas, polars or pyarrow data frame."""

    @property
    def columns(self) -> Any: ...


def boards_and_labels(
    frame: Any, columns: object, labels: Mapping[str, object], reader: BoardReader
) -> tuple[Any, list[Any]]:
    """The boards, and the values of each label."""
    if hasattr(type(frame), "collect"):
        raise BoardError("a lazy frame has no rows yet; call its collect() first")
    if hasattr(type(frame), "scanner"):  # pyarrow's data set
        frame = frame.to_table()
    by_name = {role: given for role, given in labels.items() if _is_one_name(given)}
    is_frame = hasattr(frame, "shape") and hasattr(frame, "columns")
    if not is_frame:
        if columns is not None or by_name:
            role = next(iter(by_name), "result")
            raise BoardError(
                f"only a data frame has columns; for others, {role}= is the labels themselves"
            )
        return _with_whole_nulls(frame), list(labels.values())

    every = list(frame.column_names if _is_arrow(frame) else frame.columns)
    label_names = {role: _one_name(given, every) for role, given in by_name.items()}
    unlabelled = [name for name in every if name not in label_names.values()]
    boards = _selected(
        frame, _chosen(frame, unlabelled, reader) if columns is None else _names(columns, every)
    )
    in_frame = {role: _selected(frame, [name]) for role, name in label_names.items()}
    return boards, [in_frame.get(role, given) for role, given in labels.items()]


def _chosen(frame: Any, names: list[Any], reader: BoardReader) -> list[Any]:
    """The columns that would hold the boards in a file. If none would, they all are taken."""
    if len(names) < 2:
        return names
    if _is_arrow(frame):
        top = frame.slice(0, SAMPLE_SIZE).select(names)
    else:
        top = frame.head(SAMPLE_SIZE)[names]
    table = python_table(top.reset_index(drop=True) if hasattr(type(top), "reset_index") else top)
    boards = Boards(reader)
    try:
        return [names[field.number] for field in layout_of(table, boards, Request()).choice.data]
    except (NoDataError, NumbersError):
        return names
    except Question as question:
        raise hinted(question, records_of, Source(table=table), boards, Request()) from None


def _one_name(wanted: object, every: list[Any]) -> Any:
    name, *others = _names(wanted, every)
    if others:
        raise BoardError(f"a label is in one column, not {quote(wanted)}")
    return name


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
        columns = [Field(number, str(name)) for number, name in enumerate(every)]
        warn_of_numbers_that_are_names(wanted, columns, Request().warn)
        return [every[column.number] for column in named(wanted, columns)]
    names = [wanted] if _is_one_name(wanted) else list(wanted)
    missing = [name for name in names if name not in every]
    if missing or not names:
        absent = missing[0] if missing else names
        raise BoardError(f"no column is {quote(absent)}; they are {quote(every)}")
    return names
