"""Rows from Python as a table: a data frame, or any iterable of mappings. Rows count from 1."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from ..errors import BoardError, quote
from .fields import SAMPLE_SIZE, Field, Table, Values
from .parquet import arrow_rows
from .values import as_text


def python_table(source: Any) -> Table:
    """The table, with each value as a text file would have it."""
    names, rows = _names_and_rows(source)
    _refuse_repeats(names)
    sample = list(islice(rows, SAMPLE_SIZE))
    whole = [row for row in sample if not isinstance(row, BoardError)]
    fields = [Field(n, str(name), [row[n] for row in whole]) for n, name in enumerate(names)]
    return Table(fields, lambda chosen: enumerate(chain(sample, rows), 1))


def _names_and_rows(source: Any) -> tuple[Sequence[object], Iterator[Values | BoardError]]:
    kind = type(source)
    if hasattr(kind, "collect"):
        raise BoardError("a lazy frame has no rows yet; call its collect() first")
    if hasattr(kind, "itertuples"):  # pandas, whose index may hold the games' ids
        levels = [name for name in source.index.names if name not in (None, *source.columns)]
        frame = source.reset_index(levels) if levels else source
        return list(frame.columns), map(_texts, frame.itertuples(index=False, name=None))
    if hasattr(kind, "iter_rows"):  # polars
        return source.columns, map(_texts, source.iter_rows())
    if hasattr(kind, "to_batches"):  # pyarrow's table, or its data set
        return source.schema.names, chain.from_iterable(map(arrow_rows, _short_batches(source)))
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise BoardError(f"expected a file, a data frame or some rows, not {quote(source)}")
    return _from_mappings(iter(source))


def _short_batches(source: Any) -> Iterator[Any]:
    for batch in source.to_batches():
        for start in range(0, batch.num_rows, SAMPLE_SIZE):
            yield batch.slice(start, SAMPLE_SIZE)


def _from_mappings(rows: Iterator[Any]) -> tuple[list[object], Iterator[Values | BoardError]]:
    sample = list(islice(rows, SAMPLE_SIZE))
    mappings = [row for row in sample if _names_its_fields(row)]
    if sample and not _names_its_fields(sample[0]):
        raise _not_a_mapping(sample[0])
    for row in mappings:
        _refuse_repeats(row.keys())
    names = list(dict.fromkeys(chain.from_iterable(row.keys() for row in mappings)))

    def values_in(row: Any) -> Values | BoardError:
        return _texts(map(dict(row).get, names)) if _names_its_fields(row) else _not_a_mapping(row)

    return names, map(values_in, chain(sample, rows))


def _names_its_fields(row: object) -> bool:
    return hasattr(row, "keys")  # as an sqlite3.Row has, though it is no Mapping


def _not_a_mapping(row: object) -> BoardError:
    return BoardError(
        f"a row must name its fields, as a dict does, and {quote(row)} does not; "
        "with sqlite3, set the connection's row_factory to sqlite3.Row"
    )


def _refuse_repeats(names: Iterable[object]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise BoardError(
                f"{times} columns are named {quote(name)}, so it is not known which is meant; "
                "give each a name of its own, as with AS in SQL"
            )


def _texts(values: Iterable[object]) -> list[str]:
    return list(map(as_text, values))
