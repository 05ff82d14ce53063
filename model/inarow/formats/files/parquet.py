"""Reads a Parquet file, or a folder that is one data set, as a table. Rows count from 1."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ...errors import BoardError, option, quote
from ...extras import needing
from ..source import File, suffix, unless_garbled
from .columns import Column, columns_option
from .selection import Selection, select
from .subjects import OTHER_LAYOUTS, Record, Request, Subject

_SAMPLE_ROWS = 200
_ROWS_AT_ONCE = 1024


def is_parquet(file: File) -> bool:
    """Whether this is a Parquet file, or a folder of parts as Spark or a partitioning writes it."""
    if not isinstance(file, str | os.PathLike) or not os.path.isdir(file):
        return suffix(file) == ".parquet"
    within = list(Path(file).iterdir())
    is_partitioned = any("=" in each.name and each.is_dir() for each in within)
    is_in_parts = is_partitioned or any(each.name == "_SUCCESS" for each in within)
    if not is_in_parts and suffix(file) != ".parquet":
        return False
    endings = {suffix(part) for part in parts_of(file, on_hidden=lambda path: None)}
    return ".parquet" in endings and endings <= {".parquet", ""}


def parts_of(folder: str | os.PathLike[str], on_hidden: Callable[[str], object]) -> Iterator[str]:
    """The files of a data set, in order of name. `on_hidden` is told what is left out."""
    for name in sorted(os.listdir(folder)):
        within = os.path.join(folder, name)
        is_a_part = suffix(name) == ".parquet" or "=" in name
        if name.startswith(".") or (name.startswith("_") and not is_a_part):
            on_hidden(within)
        elif os.path.isdir(within):
            yield from parts_of(within, on_hidden)
        else:
            yield within


def parquet_records(path: Any, subject: Subject, request: Request) -> Iterator[Record]:
    """The spelling in each row."""
    with needing("parquet", "Parquet needs pyarrow"):
        import pyarrow
    os.stat(path)  # a missing file is no fault of the format
    try:
        # An absolute path cannot be taken for the address of another machine.
        data = _data_set(os.path.abspath(path))
        selection = _selection_in(data, subject, request)
        if selection is not None:
            selection.warn_of_doubts(request)
            request.on_layout(selection.description)
            yield from enumerate(_spellings(data, selection), 1)
    except (pyarrow.ArrowException, OSError):
        raise BoardError("the file is not a whole Parquet file") from None


def _data_set(path: str) -> Any:
    """The file, or the folder's parts under one schema: a part of only nulls has no type."""
    from pyarrow import ArrowException, unify_schemas
    from pyarrow.dataset import dataset

    if not os.path.isdir(path):
        return dataset(path, format="parquet")
    parts = list(parts_of(path, on_hidden=lambda path: None))
    options = {"format": "parquet", "partitioning": "hive", "partition_base_dir": path}
    data = dataset(parts, **options)
    schemas = [data.schema, *(part.physical_schema for part in data.get_fragments())]
    try:
        schema = unify_schemas(schemas, promote_options="permissive")
    except ArrowException:
        raise BoardError("the parts have different types of column; name each by itself") from None
    return dataset(parts, schema=schema, **options)


def _selection_in(data: Any, subject: Subject, request: Request) -> Selection | None:
    """The columns to read, or None if there are no rows."""
    sample = data.head(_SAMPLE_ROWS)
    if sample.num_rows == 0:
        return None
    names = sample.column_names
    every = [Column(n, names[n], tuple(_texts(column))) for n, column in enumerate(sample.columns)]
    index = (data.schema.pandas_metadata or {}).get("index_columns", [])
    selection = select(every, subject, request, guessed_last=index)
    if selection is None:
        symbols = option("symbols=", "--symbols")
        raise BoardError(
            f"no {subject.noun}s were found in the columns {quote(names)}; "
            f"name them with {columns_option()}, and any numbers for marks with {symbols}; "
            f"{OTHER_LAYOUTS}"
        )
    return selection


def _spellings(data: Any, selection: Selection) -> Iterator[object]:
    """What each row holds. Only the columns that are needed are read."""
    names = data.schema.names
    needed = sorted({n for n in (*selection.needed, selection.label) if n is not None})
    batches = data.to_batches(
        columns=[names[number] for number in needed],
        batch_size=_ROWS_AT_ONCE,
        batch_readahead=1,
        fragment_readahead=1,
    )
    is_one_column = len(selection.needed) == 1
    row = [""] * len(names)
    for batch in batches:
        nulls = batch.column(needed.index(selection.needed[0])).is_null().to_pylist()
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
    return list(map(_text, values))


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(_plain(value), ensure_ascii=False, default=str)
    return "" if value is None else str(_plain(value))


def _plain(value: object) -> object:
    """The value with text for bytes, and an int for a float that a null has made of one."""
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return list(map(_plain, value)) if isinstance(value, list) else value
