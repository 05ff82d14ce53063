"""Finds a text table's header, and tells it from the titles above and the rows below."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..formats.cells import token
from ..formats.decorations import is_run
from .delimited import TextRow
from .fields import Field
from .reading import Request
from .subjects import Subject
from .values import is_missing_value

_TITLE = re.compile(r"[A-Z][a-z]+( [a-z0-9]+)+[.:]?|sep=.|.*, .* .*")  # `sep=;` is for Excel
_TYPE = re.compile(
    r"d|discrete|s|str|string|text|char|category|object|int\d*|float\d*|bool|\S\S?( \S\S?){1,3}"
)


class Top(NamedTuple):
    """How a table starts."""

    titles: int  # how many rows stand above the header, or above the data if there is none
    headers: int
    names: list[str] | None
    width: int
    names_the_data: bool = False


def top_of(rows: list[TextRow], subject: Subject, request: Request) -> Top:
    """The header that names the data; or else the first row above the data that could be one."""
    for place, (_, text, fields) in enumerate(rows):
        if _names_the_data(text, fields, subject, request):
            top = _under_header(rows, place, subject)
            if top is not None:
                return top._replace(names_the_data=True)
        elif subject.resembles(fields):
            break

    headings = list(takewhile(lambda row: not _is_like_data(row, subject), rows))
    data = [fields for _, _, fields in rows[len(headings) :] or rows[-1:]]
    headings = list(takewhile(lambda row: not _is_faulty_data(row[2], data), headings))
    width = _commonest_width(data)
    wide_enough = [
        (bool(_TITLE.fullmatch(text)), place)
        for place, (_, text, fields) in enumerate(headings)
        if width > 1 and len(fields) >= width - 1 and any(map(str.strip, fields[1:]))
    ]
    for _, place in sorted(wide_enough):  # prose is a header only if nothing else could be
        top = _under_header(rows, place, subject)
        if top is not None:
            return top
    if subject.may_be_ragged and request.columns:
        width = max(map(len, data), default=0)
    return Top(len(headings), 0, None, width)


def _names_the_data(text: str, fields: list[str], subject: Subject, request: Request) -> bool:
    """A line that reads as a board or a game never does, unless it is all one run of names."""
    if len(fields) > 1 and not "".join(fields[1:]).strip():  # a title, as a spreadsheet saves one
        return False
    given = ",".join(request.field_names)
    users_names = set(
        map(token, [*request.field_names, *given.split(","), *re.split("[,-]", given)])
    )
    candidates = subject.named([Field(number, name) for number, name in enumerate(fields)])
    has_a_users_name = any(key in users_names and key[:1].isalpha() for key in map(token, fields))
    if not candidates and not has_a_users_name:
        return False
    is_a_full_run = any(len(run) == len(fields) > 2 for run in candidates)
    return is_a_full_run or not (subject.can_read(text) or subject.can_read(fields))


def _under_header(rows: list[TextRow], place: int, subject: Subject) -> Top | None:
    """The table under this row, unless it has too few names, as `Board,Winner` has for ten."""
    names = [name.strip() for name in rows[place][2]]
    below = [fields for _, _, fields in rows[place + 1 :]]
    further = list(takewhile(lambda fields: _is_a_further_header(fields, names, subject), below))
    data = below[len(further) :]
    width = _commonest_width(data) or len(names)
    unnamed = "".join("".join(row[len(names) :]) for row in data if len(row) == width)
    if unnamed.strip():
        if width == len(names) + 1 and len(names) > 1 and is_run([row[0] for row in data]):
            names = ["", *names]  # R gives its index column no name
        elif len(names) == 1 or not subject.may_be_ragged:
            return None
    elif not subject.may_be_ragged:
        names = names[: max(map(len, data), default=width)]
    return Top(place, 1 + len(further), names, len(names))


def _is_a_further_header(fields: list[str], names: list[str], subject: Subject) -> bool:
    """Whether a row goes on with the header above it, as Orange's types and roles do."""
    kinds = [token(field) for field in fields if field.strip()]
    if len(fields) != len(names) or len(names) < 3:
        return False
    if kinds == ["class"]:
        return True
    are_types = all(map(_TYPE.fullmatch, kinds)) and len(set(kinds)) < len(kinds)
    return are_types and not subject.resembles(fields)


def _is_like_data(row: TextRow, subject: Subject) -> bool:
    _, text, fields = row
    return subject.resembles(fields) or (subject.can_read(text) and not is_run(fields))


def _is_faulty_data(fields: list[str], data: Sequence[list[str]]) -> bool:
    """Whether a row with no board or game has a missing value, or a label like those below."""
    if any(map(is_missing_value, fields)):
        return True
    numbers_its_columns = any(
        len(run) > 1 and is_run(run) for run in (fields, fields[1:], fields[:-1])
    )
    if numbers_its_columns or len(fields) == 1:
        return False
    alike = [row for row in data if len(row) == len(fields)]
    for field, column in zip(fields, zip(*alike, strict=True), strict=False):
        kind = _with_one_number(field)
        if (kind == "0" or len(kind) > 1) and kind in map(_with_one_number, column):
            return True
    return False


def _with_one_number(text: str) -> str:
    return re.sub(r"-?\d+", "0", token(text))


def _commonest_width(rows: Sequence[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=widths.__getitem__, default=0)
