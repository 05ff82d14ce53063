"""Rows from Python as a table: a data frame, or any iterable of mappings. Rows count from 1."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any

from ..errors import BoardError, quote
from .fields import SAMPLE_SIZE, Field, Table
from .values import as_text


def python_table(source: Any) -> Table:
    """The table, with each value as a text file would have it."""
    rows = map(_as_mapping, _each_row(source))
    sample = list(islice(rows, SAMPLE_SIZE))
    if sample and isinstance(sample[0], BoardError):
        raise sample[0]
    mappings = [row for row in sample if not isinstance(row, BoardError)]
    names = list(dict.fromkeys(name for row in mappings for name in row))
    fields = [
        Field(number, str(name), [as_text(row.get(name)) for row in mappings])
        for number, name in enumerate(names)
    ]

    def values_in(row: Mapping[Any, object] | BoardError) -> list[str] | BoardError:
        return row if isinstance(row, BoardError) else [as_text(row.get(name)) for name in names]

    return Table(fields, lambda chosen: enumerate(map(values_in, chain(sample, rows)), 1))


def _each_row(source: Any) -> Any:
    kind = type(source)
    if hasattr(kind, "collect"):
        raise BoardError("a lazy frame has no rows yet; call its collect() first")
    if hasattr(kind, "itertuples"):  # pandas, whose index may hold the games' ids
        frame = source.reset_index() if any(source.index.names) else source
        rows = frame.itertuples(index=False, name=None)
        return (dict(zip(frame.columns, row, strict=True)) for row in rows)
    if hasattr(kind, "iter_rows"):  # polars
        return iter(source.iter_rows(named=True))
    if hasattr(kind, "to_batches"):  # pyarrow
        return chain.from_iterable(batch.to_pylist() for batch in source.to_batches(SAMPLE_SIZE))
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise BoardError(f"expected a file, a data frame or some rows, not {quote(source)}")
    return iter(source)


def _as_mapping(row: Any) -> Mapping[Any, object] | BoardError:
    if hasattr(row, "keys"):  # as an sqlite3.Row has, though it is no Mapping
        return dict(row)
    return BoardError(
        f"a row must name its fields, as a dict does, and {quote(row)} does not; "
        "with sqlite3, set the connection's row_factory to sqlite3.Row"
    )
