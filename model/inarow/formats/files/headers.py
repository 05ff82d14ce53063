"""Tells a table's header from the titles above it, and from a first row that cannot be read."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..cells import NUMBER, token
from ..decorations import is_run
from .rows import Fields, TableRow
from .subjects import is_missing_value, mostly

_TYPES = re.compile(r"d|discrete|s|str|string|text|char|category|object|int\d*|float\d*|bool")
# In a table of one column, or with spaces between them, these have the shape of a header.
_TITLE = re.compile(r"[A-Z][a-z]+( [a-z0-9]+)+[.:]?|sep=.")  # `My boards`, or a note to Excel
_LISTED_VALUES = re.compile(r"\S{1,2}( \S{1,2}){1,3}")  # as Orange gives a type: `x o b`


class Header(NamedTuple):
    """A row that names the columns."""

    line: int
    names: list[str]
    is_certain: bool  # it has a name that was looked for, or a word above a column of numbers
    names_the_data: bool = False


def names_in(fields: Fields, width: int) -> list[str]:
    """Each column's name, or none if this line is too short to be a header."""
    names = [name.strip() for name in fields[:width]]
    if len(names) < width - 1 or (width > 1 and not any(names[1:])):
        return []
    return names if len(names) == width else ["", *names]  # R gives its index column no name


def numeric_columns(data: Sequence[Fields], width: int) -> set[int]:
    """The places of the columns that mostly hold numbers, as an id or a score does."""
    rows = [fields for fields in data[:20] if len(fields) == width]
    if not rows:
        return set()
    columns = enumerate(zip(*rows, strict=True))
    return {place for place, values in columns if mostly(is_number, values)}


def header_among(
    headings: Sequence[TableRow], width: int, looked_for: Collection[str], numeric: set[int]
) -> Header | None:
    """The likeliest header of the rows above the data, and of equals the first."""

    def likelihood(row: TableRow) -> tuple[bool | int, ...]:
        _, text, fields = row
        names = names_in(fields, width)
        has_a_name_looked_for = any(token(name) in looked_for for name in names)
        has_words_above_numbers = any(not is_number(names[place]) for place in numeric)
        is_prose = len(fields) != width or ", " in text or _TITLE.fullmatch(text) is not None
        return has_a_name_looked_for, has_words_above_numbers, len(set(names)), not is_prose

    candidates = [row for row in headings if names_in(row[2], width)]
    if not candidates:
        return None
    best = max(candidates, key=likelihood)
    line, _, fields = best
    has_a_name_looked_for, has_words_above_numbers, _, is_not_prose = likelihood(best)
    is_certain = bool(has_a_name_looked_for or (has_words_above_numbers and is_not_prose))
    return Header(line, names_in(fields, width), is_certain)


def numbers_its_columns(fields: Fields) -> bool:
    """True of `0,1`, and of `id,1,2,3` or `1,2,3,label`. It is false of `1,no answer`."""
    return any(len(run) > 1 and is_run(run) for run in (fields, fields[1:], fields[:-1]))


def is_a_further_header(cells: Fields) -> bool:
    """Whether a row's fields, in the columns of the data, go on with the header above them.

    They may give types, as in `d,d,d`, or other names, as in `TL,TM,TR`.
    """
    kinds = set(map(token, cells))
    if len(kinds) == 1:
        (kind,) = kinds
        lists_values = len(cells) > 1 and _LISTED_VALUES.fullmatch(kind) is not None
        return lists_values or _TYPES.fullmatch(kind) is not None
    are_names = not any(kind == "" or is_missing_value(kind) for kind in kinds)
    return len(kinds) == len(cells) > 2 and are_names


def is_number(field: str) -> bool:
    """Whether the field is a number, and nothing else."""
    return NUMBER.fullmatch(token(field)) is not None
