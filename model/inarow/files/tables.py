"""What the readers of boards and of games share, once a table's fields have been chosen."""

from collections.abc import Iterator
from itertools import starmap

from ..errors import BoardError
from .choosing import Choice, NoDataError, choose
from .fields import Fields, Row, Table, Values, described
from .json_tables import JsonFile
from .layouts import Layout
from .records import Record, Request
from .subjects import Pick, Subject
from .values import as_id


def json_layout(file: JsonFile, subject: Subject, request: Request, lists: set[str]) -> Layout:
    """The JSON as a table. A key that the sample lacks may yet come, so it is still looked for."""
    named = list(request.labels.values())
    try:
        table = file.table(lists, named)
        return Layout(table, choose(table, subject, request))
    except NoDataError:
        table = file.table(lists, [*named, subject.key])
        return Layout(table, choose(table, subject, request._replace(columns=subject.key)))


def note_layout(layout: Layout, subject: Subject, request: Request) -> None:
    """Tell the user where the data was found."""
    table, choice = layout
    if table.noun == "line":
        request.on_layout(f"a {subject.noun} a line")
    else:
        request.on_layout(f"{subject.noun}s from {described(choice.data, table.noun)}")


def row_records(table: Table, choice: Choice, pick: Pick, game_id: Fields) -> Iterator[Record]:
    """A record for each row. Its id is that of its game, or else the row's own."""
    own_id = next((field.number for field in choice.others if field.key == "id"), None)
    labels = [field.number for field in choice.labels]
    rows = table.rows(choice.data)
    if not labels and not game_id:
        return _plain_records(rows, pick, own_id)

    def record(line: int, row: Values | BoardError) -> Record:
        if isinstance(row, BoardError):
            return Record(line, row)
        recorded = tuple(row[place] for place in labels)
        if not game_id:
            return Record(line, pick(row), None if own_id is None else row[own_id], recorded)
        ids = ", ".join(as_id(row[field.number]) or "" for field in game_id)
        return Record(line, pick(row), ids, recorded, ids)

    return starmap(record, rows)


def _plain_records(rows: Iterator[Row], pick: Pick, own_id: int | None) -> Iterator[Record]:
    """The commonest case, which is kept quick: this takes half the time of `Record(...)`."""
    new = tuple.__new__
    for line, row in rows:
        if isinstance(row, BoardError):
            yield Record(line, row)
        else:
            yield new(Record, (line, pick(row), None if own_id is None else row[own_id], (), None))
