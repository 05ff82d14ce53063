"""Tells a JSON table that is saved by columns from an object of boards or games by id."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import BoardError
from ..formats.cells import NumbersError, token
from ..formats.move_objects import is_game_id
from .choosing import NoDataError, layout_of
from .fields import Field, FieldError, Table, as_typed, known
from .json_columns import Column, column_table, columns_in, could_be_a_column, is_split, split_table
from .json_events import BrokenDocumentError, Event
from .names import is_something_else
from .questions import Offer, Question
from .reading import Request
from .spool import Spool
from .subjects import Expected, Subject
from .values import is_blank

_NAME_OF_A_PART = re.compile(
    r"(c|cell|col|sq|square|pos|v|m|mv|moves?|turn|ply)[ _.-]?\d+\D*|row|col|column|layer|[rcxyz]"
)
_NAME_OF_A_WHOLE = re.compile(r"(g|game|b|board|id|case)[ _.-]?\d+")
_FEWEST_COLUMNS = 3  # two may be a record's boards, as `before` and `after` are
_RECORDS_ENOUGH = 50  # members of a sample, past which they are records, unless labelled as rows

# How plainly a table holds the data.
_NONE, _IN_DOUBT, _IN_ONE_PLACE, _NAMED = range(4)


def may_be_by_columns(sample: Sequence[object], subject: Subject) -> bool:
    """Whether a document that starts so is worth reading to its end, to see if it is columns."""
    if len(sample) != 1 or not isinstance(sample[0], dict) or not sample[0]:
        return False
    names, values = zip(*sample[0].items(), strict=True)
    if subject.plural_key in map(token, names) or not all(map(could_be_a_column, values)):
        return False
    if isinstance(values[0], list) or _are_numbers(values[0]):
        return True
    return not _are_numbers(names) and len(names) < _RECORDS_ENOUGH + subject.most_parts


def table_by_columns(events: Iterator[Event], subject: Subject, request: Request) -> Table | None:
    """The document as a table, or None if it is not one. If that is in doubt, it asks."""
    spool = Spool()
    columns = _every_column(events, spool, subject)
    if not columns:
        return None
    if is_split(columns):
        return split_table(columns, spool)
    if len({(column.length, column.hash_of_labels) for column in columns}) > 1:
        _refuse_a_damaged_table(columns)
        return None
    table = column_table(columns, spool)
    labels = columns[0].first_labels
    if labels is None or (_are_numbers(labels) and not _are_numbers([c.name for c in columns])):
        is_a_table = _are_lists_a_table(columns, table, subject, request)
    else:  # either the outer keys or the inner ones could be the names
        by_rows = [
            Field(number, label, [field.values[number] for field in table.fields])
            for number, label in enumerate(labels)
        ]
        as_columns = _rank(table, subject, request)
        as_rows = _rank(table._replace(fields=by_rows), subject, request)
        if as_columns == as_rows != _NONE and len(labels) * len(columns) > 1:
            raise _question(subject, _offers_in(table, subject, request))
        is_a_table = as_columns > as_rows
    return table if is_a_table else None


def refuse_a_table_within(value: object, subject: Subject) -> None:
    """A table by columns that is only a part of a file must not be read as a board a column."""
    members = value if isinstance(value, list) else []
    if isinstance(value, dict):
        if _holds_columns(value):
            raise BoardError(
                "the file seems to hold a table by columns among other values; save the table "
                f"by rows, or put {subject.noun}s by id under a {subject.plural_key!r} key"
            )
        members = [each for key, each in value.items() if token(key) != subject.plural_key]
    for member in members:
        refuse_a_table_within(member, subject)


def _holds_columns(members: dict[Any, object]) -> bool:
    """Whether several members, which are not named as ids are, have numbers for their keys."""
    objects = {key: each for key, each in members.items() if isinstance(each, dict) and each}
    by_row = [key for key, each in objects.items() if _are_numbers(each)]
    names = [key for key in map(token, by_row) if not key.isdecimal()]
    return sum(not _NAME_OF_A_WHOLE.fullmatch(name) for name in names) >= _FEWEST_COLUMNS


def _every_column(events: Iterator[Event], spool: Spool, subject: Subject) -> list[Column]:
    """The columns, or none if the document is not made of them."""
    columns: list[Column] = []
    try:
        for column in columns_in(events, spool):
            if column is None:
                return []
            columns.append(column)
    except BrokenDocumentError as error:
        # What is left of a table must not be read as a board or a game in each column.
        if any(_is_whole(column, subject) for column in columns):
            raise BoardError(f"line {error.line}: {error}") from None
        return []
    return columns


def _are_lists_a_table(
    columns: list[Column], table: Table, subject: Subject, request: Request
) -> bool:
    """Whether they are columns, though each by itself may read as a board or a game."""
    are_lists = columns[0].first_labels is None
    keys = [field.key for field in table.fields]
    has_roles = any(is_game_id(key) or is_something_else(key) for key in keys)
    whole = [token(column.name) for column in columns if _is_whole(column, subject)]
    if are_lists and len(columns) == 1:
        return False
    has_several = any(subject.are_several(each.first_values, Expected.ONE) for each in columns)
    if are_lists and subject.key in whole and not (has_several or any(map(is_game_id, keys))):
        return False
    if len(whole) < len(columns) or has_roles or all(map(_NAME_OF_A_PART.fullmatch, keys)):
        return not are_lists or _rank(table, subject, request) != _NONE
    if request.columns:
        return len(known(request.columns, table.fields)) > 1
    if not are_lists and not any(map(_NAME_OF_A_WHOLE.fullmatch, keys)):
        return True
    if _rank(table, subject, request) == _NONE:
        return False
    raise _question(subject, _offers_in(table, subject, request))


def _is_whole(column: Column, subject: Subject) -> bool:
    values = column.first_values
    return not subject.are_several(values, Expected.ONE) and subject.can_read(values)


def _rank(table: Table, subject: Subject, request: Request) -> int:
    try:
        data = layout_of(table, subject, request.as_trial()).choice.data
    except NumbersError:  # it lacks only symbols
        return _IN_ONE_PLACE
    except FieldError as error:
        is_in_doubt = isinstance(error, Question) and not isinstance(error, NoDataError)
        return _IN_DOUBT if is_in_doubt else _NONE
    pick = subject.picker(data)
    rows = zip(*(field.values for field in table.fields), strict=True)
    reads = [subject.can_read(pick(row)) for row in rows if not is_blank(pick(row))]
    are_ids = _NAME_OF_A_WHOLE.fullmatch(data[0].key) is not None
    is_named = request.columns or (data in subject.named(table.fields) and not are_ids)
    if is_named and 2 * sum(reads) > len(reads):
        return _NAMED
    return _IN_ONE_PLACE if all(reads) else _IN_DOUBT


def _offers_in(table: Table, subject: Subject, request: Request) -> Sequence[Offer]:
    try:
        data = layout_of(table, subject, request.as_trial()).choice.data
    except BoardError as error:
        return getattr(error, "offers", ())
    return [Offer("if its keys name the columns", "columns", as_typed(data, table.fields))]


def _question(subject: Subject, offers: Sequence[Offer]) -> Question:
    return Question(
        f"the document could be a table that is saved by columns, or {subject.noun}s by id; "
        f"save a table by rows, or put {subject.noun}s by id under a {subject.plural_key!r} key",
        offers,
    )


def _refuse_a_damaged_table(columns: list[Column]) -> None:
    """Columns whose rows do not line up must not be read as a board or a game each."""
    labels = [column.first_labels for column in columns]
    names = [column.name for column in columns]
    are_by_row = all(each and _are_numbers(each) for each in labels) and not _are_numbers(names)
    are_parts = all(_NAME_OF_A_PART.fullmatch(token(name)) for name in names)
    if are_by_row or are_parts:
        raise BoardError("the document is a table by columns, but its columns have different rows")


def _are_numbers(keys: Any) -> bool:
    return all(str(key).isdecimal() for key in keys)
