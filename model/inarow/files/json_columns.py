"""Turns a JSON table that is saved by columns into rows, as pandas' `to_json()` and polars give it.

It is one object, with a list for each column, or an object by row label; or it is pandas' "split".
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..errors import BoardError
from ..formats.source import in_batches
from .fields import SAMPLE_SIZE, Field, Row, Table
from .json_events import OPENINGS, Event, members, value_at
from .spool import Spool
from .values import as_text

_BATCH = 1000  # values
_SPLIT_KEYS = ({"columns", "data"}, {"columns", "index", "data"})


class Column(NamedTuple):
    """One member of the object. Only a list has no labels."""

    name: str
    length: int
    first_labels: list[str] | None
    first_values: list[Any]
    hash_of_labels: int
    batches: list[tuple[int, int]]


def could_be_a_column(value: object) -> bool:
    """Whether this is a list, or an object, of values that are not objects."""
    values = list(value.values()) if isinstance(value, dict) else value
    return isinstance(values, list) and not any(isinstance(each, dict) for each in values)


def columns_in(events: Iterator[Event], spool: Spool) -> Iterator[Column | None]:
    """Each member of the object as a column; None for one that is not, or for a second value."""
    next(events)
    for name, start in members(events):
        yield _column(name, events, start, spool) if start.kind in OPENINGS else None
    if next(events, None) is not None:
        yield None


def _column(name: str, events: Iterator[Event], start: Event, spool: Spool) -> Column | None:
    is_labelled = start.kind == "start_map"
    first: list[tuple[str, Any]] = []
    length = 0
    hash_of_labels = 0
    stored = []
    entries = ((label, value_at(member, events)) for label, member in members(events))
    for batch in in_batches(entries, _BATCH):
        labels, values = zip(*batch, strict=True)
        if dict in map(type, values):
            return None
        first = first or batch[:SAMPLE_SIZE]
        length += len(batch)
        hash_of_labels = hash((hash_of_labels, labels))
        stored.append(spool.store(list(values)))
    first_labels = [label for label, _ in first] if is_labelled else None
    first_values = [value for _, value in first]
    return Column(name, length, first_labels, first_values, hash_of_labels, stored)


def is_split(columns: list[Column]) -> bool:
    """Whether this is pandas' "split": the names, the row labels, and then a list for each row."""
    by_name = {column.name: column for column in columns}
    if set(by_name) not in _SPLIT_KEYS or any(each.first_labels is not None for each in columns):
        return False
    return all(isinstance(row, list) for row in by_name["data"].first_values)


def split_table(columns: list[Column], spool: Spool) -> Table:
    """The table. Its row labels, which may be the games' ids, are its last field."""
    by_name = {column.name: column for column in columns}
    names = list(map(as_text, spool.load(by_name["columns"].batches)))
    labels = by_name.get("index")
    if labels is not None and labels.length != by_name["data"].length:
        raise BoardError("the table's index and its data have different numbers of rows")

    def rows() -> Iterator[Row]:
        each_label = spool.load(labels.batches if labels else [])
        for number, row in enumerate(spool.load(by_name["data"].batches), 1):
            label = list(islice(each_label, 1))
            if isinstance(row, list) and len(row) == len(names):
                yield number, list(map(as_text, [*row, *label]))
            else:
                yield number, BoardError(f"the row is not a list of {len(names)} values")

    sample = [row for _, row in islice(rows(), SAMPLE_SIZE) if not isinstance(row, BoardError)]
    every_name = names if labels is None else [*names, "index"]
    fields = [Field(n, name, [row[n] for row in sample]) for n, name in enumerate(every_name)]
    return Table(fields, lambda chosen: rows())


def column_table(columns: list[Column], spool: Spool) -> Table:
    """The table, with each value as a text file would have it. Rows count from 1."""
    fields = [
        Field(number, column.name, list(map(as_text, column.first_values)))
        for number, column in enumerate(columns)
    ]

    def rows() -> Iterator[Row]:
        texts = (map(as_text, spool.load(column.batches)) for column in columns)
        return enumerate(zip(*texts, strict=True), 1)

    return Table(fields, lambda chosen: rows())
