"""Says which fields of a table hold the data. Where that is in doubt, it asks and never guesses."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..errors import quote
from ..formats.cells import token
from .fields import (
    Field,
    Fields,
    Table,
    as_typed,
    described,
    known,
    named,
    one_named,
    warn_of_numbers_that_are_names,
    without,
)
from .filtering import Filter
from .names import is_something_else
from .questions import Offer, Question
from .reading import Request
from .subjects import Subject
from .values import as_text, is_blank

_MOST_OFFERED = 6  # of the candidates in one question


class NoDataError(Question):
    """No field could hold a board or a game."""


class Choice(NamedTuple):
    """The fields that hold the data, those that hold its labels, and those that are left."""

    data: Fields
    labels: Fields
    others: Fields  # less any that the user has said to ignore


class Layout(NamedTuple):
    """A table with only the rows that are wanted, and the fields of it that hold the data."""

    table: Table
    choice: Choice
    filter: Filter


def layout_of(table: Table, subject: Subject, request: Request) -> Layout:
    """Apply the request's conditions, and then choose the fields."""
    wanted = Filter(request)
    table = wanted.of_table(table)
    return Layout(table, _choose(table, subject, request), wanted)


def _choose(table: Table, subject: Subject, request: Request) -> Choice:
    """The data is where the user says; or the file's names; or in the only place it could be."""
    every = table.fields
    for given in request.field_names:
        warn_of_numbers_that_are_names(given, every, request.warn)
    labels = tuple(one_named(name, every) for name in request.labels.values())
    present = without(every, (*labels, *known(request.ignore, every)))
    data = named(request.columns, every)
    if not data and table.noun == "line":
        data = present
    if not data:
        roles = [request.game_id, request.sort_by, request.mover, request.ply, *request.where]
        free = without(present, [field for role in roles for field in known(role, every)])
        candidates = subject.named(free) or subject.candidates(free)
        data = _the_only_one(candidates, table, subject)
    return Choice(data, labels, without(present, data))


def could_be_data(fields: Sequence[Field]) -> Fields:
    """The fields, less any that is an id, an index, a count, a time, a result or a player."""
    return tuple(field for field in fields if not _is_set_aside(field))


def _is_set_aside(field: Field) -> bool:
    """With no name to go by, a first field that counts up is an index; a draw is a result."""
    if field.name is not None:
        return is_something_else(field.name)
    words = list(map(token, field.values))
    return "draw" in words or (field.number == 0 and _counts_up(words))


def _counts_up(words: Sequence[str]) -> bool:
    """Whether each is one more than the last, and they go past 2, which could be a mark."""
    if len(words) < 2 or not all(word.isdecimal() and len(word) < 19 for word in words):
        return False
    numbers = list(map(int, words))
    return numbers[-1] > 2 and all(later == earlier + 1 for earlier, later in pairwise(numbers))


def _the_only_one(candidates: list[Fields], table: Table, subject: Subject) -> Fields:
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        names = [field.name for field in table.fields if field.name]
        among = f" under {quote(names)}" if names else ""
        raise NoDataError(
            f"found no {subject.noun}s{among}; {subject.expected()}; for any other layout, load "
            "the file in Python, and pass them to check_many or replay"
        )
    offers = [_offer(candidate, table) for candidate in candidates[:_MOST_OFFERED]]
    raise Question(f"the {subject.noun}s could be in more than one place", offers)


def _offer(candidate: Fields, table: Table) -> Offer:
    """The option that reads a candidate, with a sample of what it holds."""
    rows = zip(*(field.values for field in candidate), strict=False)
    sample = next((row for row in rows if not all(map(is_blank, row))), ())
    example = quote(",".join(map(as_text, sample)))
    where = f"for {described(candidate, table.noun)}, such as {example}"
    return Offer(where, "columns", as_typed(candidate, table.fields))
