"""What the readers of boards and of games share, once a table's fields have been chosen."""

from collections.abc import Iterator
from itertools import chain, repeat, starmap
from operator import itemgetter

from ..errors import BoardError
from ..formats.source import in_batches
from .choosing import Layout, NoDataError, layout_of
from .fields import Fields, Row, Values, described
from .json_tables import JsonFile
from .reading import Record, Request
from .subjects import Pick, Subject
from .values import as_key

_BATCH = 2**12  # cells or moves, in as many rows as are taken at once


def json_layout(file: JsonFile, subject: Subject, request: Request, lists: set[str]) -> Layout:
    """The JSON as a table. A key that the sample lacks may yet come, so it is still looked for."""
    named = list(request.labels.values())
    try:
        layout = layout_of(file.table(lists, named), subject, request)
    except NoDataError:
        table = file.table(lists, [*named, subject.key])
        return layout_of(table, subject, request._replace(columns=subject.key))
    may_be_row_labels = all(field.key.isdecimal() for field in layout.choice.data)
    if may_be_row_labels and not request.columns:
        from .json_orients import refuse_a_table_within

        refuse_a_table_within(file.sample, subject)
    return layout


def note_layout(layout: Layout, subject: Subject, request: Request) -> None:
    """Tell the user where the data was found."""
    table, choice, _ = layout
    if table.noun == "line":
        request.on_layout(f"a {subject.noun} a line")
    else:
        request.on_layout(f"{subject.noun}s from {described(choice.data, table.noun)}")


def row_records(layout: Layout, subject: Subject, pick: Pick, game_id: Fields) -> Iterator[Record]:
    """A record for each row. Its id is that of its game, or else the row's own."""
    table, choice, wanted = layout
    wanted.check_names(table.fields)
    own_id = next((field.number for field in choice.others if field.key == "id"), None)

    def record(line: int, row: Values | BoardError) -> Record:
        if isinstance(row, BoardError):
            return Record(line, row)
        recorded = tuple(row[field.number] for field in choice.labels)
        if not game_id:
            return Record(line, pick(row), None if own_id is None else row[own_id], recorded)
        ids = ", ".join(as_key(row[field.number]) or "" for field in game_id)
        return Record(line, pick(row), ids, recorded, ids)

    def records(batch: list[Row]) -> Iterator[Record]:
        """Most batches are plain, and then no Python runs for each row."""
        lines = map(itemgetter(0), batch)
        rows = list(map(itemgetter(1), batch))
        if choice.labels or game_id or any(map(isinstance, rows, repeat(BoardError))):
            return starmap(record, batch)
        own_ids = repeat(None) if own_id is None else map(itemgetter(own_id), rows)
        fields = zip(lines, map(pick, rows), own_ids, repeat(()), repeat(None))
        return map(tuple.__new__, repeat(Record), fields)

    def batches() -> Iterator[Iterator[Record]]:
        size = max(1, _BATCH // subject.most_parts)
        for batch in in_batches(table.rows(choice.data), size):
            yield records(batch)
        wanted.finish()

    return chain.from_iterable(batches())
