"""A Parquet file, or a folder that is one data set, as a table. Rows count from 1."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from ..errors import BoardError
from ..extras import needing
from ..formats.source import suffix
from .fields import SAMPLE_SIZE, Field, Table
from .values import as_text

_ROWS_AT_ONCE = 1024
_SUMMARIES = ("_metadata", "_common_metadata", "_SUCCESS")  # which tools leave beside the parts


def is_parquet(file: object) -> bool:
    """Whether this is a Parquet file, or a folder of parts as Spark or a partitioning writes it."""
    if not isinstance(file, str | os.PathLike) or not os.path.isdir(file):
        return suffix(file) == ".parquet"
    within = list(os.scandir(os.fsdecode(file)))
    is_partitioned = any("=" in each.name and each.is_dir() for each in within)
    is_in_parts = is_partitioned or any(each.name in _SUMMARIES for each in within)
    if not is_in_parts and suffix(file) != ".parquet":
        return False
    endings = {suffix(part) for part in parts_of(file, on_hidden=lambda path: None)}
    return ".parquet" in endings and endings <= {".parquet", ""}


def parts_of(folder: str | os.PathLike[str], on_hidden: Callable[[str], object]) -> Iterator[str]:
    """The files of a data set, in order of number. `on_hidden` is told what is left out."""
    for name in sorted(os.listdir(folder), key=_in_natural_order):
        within = os.path.join(folder, name)
        is_a_part = suffix(name) == ".parquet" or "=" in name
        if name.startswith(".") or (name.startswith("_") and not is_a_part):
            on_hidden(within)
        elif os.path.isdir(within):
            yield from parts_of(within, on_hidden)
        else:
            yield within


def _in_natural_order(name: str) -> list[str | int]:
    """So that `part-2` comes before `part-10`."""
    return [int(run) if place % 2 else run for place, run in enumerate(re.split("([0-9]+)", name))]


def parquet_table(path: Any) -> Table:
    """The table, with each value as a text file would have it."""
    os.stat(path)  # a missing file is no fault of the format
    with _reading_parquet():
        # An absolute path cannot be taken for the address of another machine.
        data = _data_set(os.path.abspath(path))
        sample = data.head(SAMPLE_SIZE)
    # pandas keeps an index that only counts in the metadata, and each part has a count of its own.
    indexes = [] if os.path.isdir(path) else _named_ranges(sample.schema)

    def with_indexes(rows: Iterator[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        if not indexes:
            return rows
        numbers = zip(*(count(each["start"], each["step"]) for each in indexes), strict=True)
        return ((*row, *map(str, index)) for row, index in zip(rows, numbers, strict=False))

    names = [*sample.column_names, *(str(each["name"]) for each in indexes)]
    first_rows = list(with_indexes(arrow_rows(sample)))
    fields = [Field(n, name, [row[n] for row in first_rows]) for n, name in enumerate(names)]
    return Table(fields, lambda chosen: enumerate(with_indexes(_rows(data)), 1))


def _named_ranges(schema: Any) -> list[dict[str, Any]]:
    indexes = (schema.pandas_metadata or {}).get("index_columns", [])
    ranges = [each for each in indexes if isinstance(each, dict) and each.get("kind") == "range"]
    return [each for each in ranges if each["name"] not in (None, *schema.names)]


@contextmanager
def _reading_parquet() -> Iterator[None]:
    with needing("pyarrow", "Parquet needs pyarrow"):
        import pyarrow
    try:
        yield
    except (pyarrow.ArrowException, OSError):
        raise BoardError("the file is not a whole Parquet file") from None


def _data_set(path: str) -> Any:
    """The file, or the folder's parts under one schema: a part of only nulls has no type."""
    from pyarrow import ArrowException, schema, unify_schemas
    from pyarrow.dataset import HivePartitioning, dataset

    if not os.path.isdir(path):
        return dataset(path, format="parquet")
    parts = list(parts_of(path, on_hidden=lambda path: None))
    fragments = dataset(parts, format="parquet").get_fragments()
    try:
        stored = unify_schemas([f.physical_schema for f in fragments], promote_options="permissive")
    except ArrowException:
        raise BoardError("the parts have different types of column; name each by itself") from None
    # polars stores a partition's column in each part as well, and then the path is not needed.
    folders = (name for part in parts for name in os.path.relpath(part, path).split(os.sep)[:-1])
    keys = dict.fromkeys(name.partition("=")[0] for name in folders if "=" in name)
    only_in_paths = schema([(key, "string") for key in keys if key not in stored.names])
    return dataset(
        parts,
        schema=unify_schemas([stored, only_in_paths]),
        format="parquet",
        partitioning=HivePartitioning(only_in_paths),
        partition_base_dir=path,
    )


def _rows(data: Any) -> Iterator[tuple[str, ...]]:
    with _reading_parquet():
        batches = data.to_batches(batch_size=_ROWS_AT_ONCE, batch_readahead=1, fragment_readahead=1)
        for batch in batches:
            yield from arrow_rows(batch)


def arrow_rows(batch: Any) -> Iterator[tuple[str, ...]]:
    """The rows of one of pyarrow's tables, with each value as a text file would have it."""
    return zip(*map(_texts, batch.columns), strict=True)


def _texts(column: Any) -> list[str]:
    """pyarrow itself writes the times, since Python's own cannot hold nanoseconds."""
    from pyarrow import timestamp, types

    kind = column.type
    if types.is_timestamp(kind):
        in_utc = column.cast(timestamp(kind.unit)).cast("string").to_pylist()
        return ["" if text is None else text + ("Z" if kind.tz else "") for text in in_utc]
    if types.is_time(kind):
        column = column.cast("string")
    elif types.is_duration(kind):
        column = column.cast("int64")
    try:
        values = column.to_pylist()
    except (ValueError, OverflowError, LookupError):  # such as a list of times
        return [str(kind)] * len(column)
    return list(map(as_text, values))
