"""Reads a Parquet file, or a folder that is one data set, as a table. Rows count from 1."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import BoardError, option, quote
from ..source import File, suffix, unless_garbled
from .columns import Column, columns_option
from .selection import Selection, select
from .subjects import Record, Request, Subject

_SAMPLE_ROWS = 200
_ROWS_AT_ONCE = 1024


def is_parquet(file: File) -> bool:
    """Whether this is a Parquet file, or a folder of parts as Spark or a partitioning writes it."""
    if suffix(file) == ".parquet":
        return True
    if not isinstance(file, str | os.PathLike) or not os.path.isdir(file):
        return False
    is_in_parts = any(name == "_SUCCESS" or "=" in name for name in os.listdir(file))
    return is_in_parts and next(Path(file).rglob("*.parquet"), None) is not None


def parquet_records(path: Any, subject: Subject, request: Request) -> Iterator[Record]:
    """The spelling in each row."""
    try:
        import pyarrow.dataset
    except ImportError:
        raise ImportError("Parquet needs pyarrow: pip install 'inarow[parquet]'") from None
    os.stat(path)  # a missing file is no fault of the format
    try:
        # An absolute path cannot be taken for the address of another machine.
        data = pyarrow.dataset.dataset(os.path.abspath(path), format="parquet", partitioning="hive")
        selection = _selection_in(data, subject, request)
        if selection is not None:
            selection.warn_of_doubts(request)
            request.on_layout(selection.description)
            yield from enumerate(_spellings(data, selection), 1)
    except (pyarrow.ArrowException, OSError):
        raise BoardError("the file is not a whole Parquet file") from None


def _selection_in(data: Any, subject: Subject, request: Request) -> Selection | None:
    """The columns to read, or None if there are no rows."""
    sample = data.head(_SAMPLE_ROWS)
    if sample.num_rows == 0:
        return None
    names = sample.column_names
    every = [Column(n, names[n], tuple(_texts(column))) for n, column in enumerate(sample.columns)]
    index = (data.schema.pandas_metadata or {}).get("index_columns", [])
    never_guessed = [name for name in index if name not in subject.keys]
    selection = select(every, subject, request, never_guessed=never_guessed)
    if selection is None:
        symbols = option("symbols=", "--symbols")
        raise BoardError(
            f"no {subject.noun}s were found in the columns {quote(names)}; "
            f"name them with {columns_option()}, and any numbers for marks with {symbols}"
        )
    return selection


def _spellings(data: Any, selection: Selection) -> Iterator[object]:
    """What each row holds. Only the columns that are needed are read."""
    names = data.schema.names
    needed = sorted({n for n in (*selection.numbers, selection.label) if n is not None})
    batches = data.to_batches(
        columns=[names[number] for number in needed],
        batch_size=_ROWS_AT_ONCE,
        batch_readahead=1,
        fragment_readahead=1,
    )
    is_one_column = len(selection.numbers) == 1
    row = [""] * len(names)
    for batch in batches:
        nulls = batch.column(needed.index(selection.numbers[0])).is_null().to_pylist()
        for is_null, *texts in zip(nulls, *map(_texts, batch.columns), strict=True):
            for number, text in zip(needed, texts, strict=True):
                row[number] = text
            if is_null and is_one_column:
                yield BoardError("the value is null")
            else:
                yield unless_garbled("".join(texts), selection.spelling_in(row))


def _texts(column: Any) -> list[str]:
    """A column's values as a text file would have them, so that the same rules read both."""
    try:
        values = column.to_pylist()
    except (ValueError, OverflowError, LookupError):  # such as a time that Python cannot hold
        return [str(column.type)] * len(column)
    return ["" if value is None else str(_plain(value)) for value in values]


def _plain(value: object) -> object:
    """The value with text for bytes, and an int for a float that a null has made of one."""
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return list(map(_plain, value)) if isinstance(value, list) else value
