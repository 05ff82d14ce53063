"""A table's fields: those that a user names, and how to name some to a user."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple, TypeVar

from ..display.words import listed, shortened
from ..errors import BoardError, quote
from ..formats.cells import token

SAMPLE_SIZE = 200  # records

_NUMBERED_NAME = re.compile(r"(\D*)(\d{1,9})(\D*)")

_Value = TypeVar("_Value")


class Field(NamedTuple):
    """A column of a table, or a key of some objects."""

    number: int  # from 0
    name: str | None  # None if the table has no header
    values: Sequence[object] = ()  # in the first records

    @property
    def key(self) -> str:
        """The name, as it is looked up."""
        return token(self.name)


Fields = tuple[Field, ...]

Values = Sequence[object]
"""What each field holds in one row."""

Row = tuple[int, Values | BoardError]
"""A line's number, and the value of each field; or why they cannot be read."""


class Table(NamedTuple):
    """What a container gives. `rows` is told which fields hold the data, and is called once."""

    fields: list[Field]
    rows: Callable[[Fields], Iterator[Row]]
    noun: str = "column"  # for a field; or "key"; or "line", where each whole line is one


class FieldError(BoardError):
    """The fields are not as the user says, or the user must say which one to read."""


def without(fields: Sequence[Field], unwanted: Iterable[Field | None]) -> Fields:
    """The fields, less those that are unwanted."""
    numbers = {field.number for field in unwanted if field is not None}
    return tuple(field for field in fields if field.number not in numbers)


def with_values(fields: Sequence[Field], rows: Sequence[Values]) -> list[Field]:
    """The fields, each with what it holds in these rows."""
    return [field._replace(values=[row[field.number] for row in rows]) for field in fields]


def mostly(test: Callable[[_Value], object], values: Iterable[_Value]) -> bool:
    """Whether at least half of the values pass the test."""
    passes = [bool(test(value)) for value in values]
    return 2 * sum(passes) >= len(passes)


def named(wanted: str | None, every: Sequence[Field]) -> Fields:
    """The fields that names, numbers from 1, and ranges of either stand for.

    A number is a position, unless the numbers given can only be names, as pandas' `0-8` can.
    """
    if not wanted:
        return ()
    names = _places_by_name(every)
    positions = _places_by_number(every)
    places = names if _are_only_names(wanted, names, positions) else names | positions
    parts = [wanted] if token(wanted) in places else wanted.split(",")
    chosen: list[Field] = []
    for part in map(token, parts):
        ends = [part, part] if part in places else part.split("-")
        match [places.get(token(end)) for end in ends]:
            case [int(first), int(last)] if first <= last:
                chosen += every[first : last + 1]
            case _:
                header = [field.name or "" for field in every]
                known = f", named {quote(header)}" if any(header) else ""
                raise FieldError(
                    f"no column is {quote(part)}; there are {len(every)}, counted from 1{known}"
                )
    return tuple(chosen)


def known(wanted: str | None, every: Sequence[Field]) -> Fields:
    """Those of the named fields that are here. The others may be keys within a list of moves."""
    found: list[Field] = []
    for part in dict.fromkeys([wanted or "", *(wanted or "").split(",")]):
        with suppress(FieldError):
            found += named(part, every)
    return tuple({field.number: field for field in found}.values())


def one_named(wanted: str, every: Sequence[Field]) -> Field:
    """The single field that a name or a number stands for."""
    field, *others = named(wanted, every)
    if others:
        raise FieldError(f"{quote(wanted)} is several columns, and only one is wanted")
    return field


def warn_of_numbers_that_are_names(
    wanted: str, every: Sequence[Field], warn: Callable[[str], object]
) -> None:
    """Say so if a number is taken as a position, and is also the name of another column."""
    names = _places_by_name(every)
    positions = _places_by_number(every)
    if _are_only_names(wanted, names, positions):
        return
    for number in reversed(_numbers_in(wanted)):
        if number in names and number in positions and names[number] != positions[number]:
            its_name = quote(every[positions[number]].name)
            warn(
                f"took {number} as a position from 1, which is the column named {its_name}; "
                f"for the column named {quote(number)}, give {names[number] + 1}"
            )
            return


def stretches(fields: Iterable[Field]) -> list[Fields]:
    """The fields, cut wherever two of them are not neighbours in the table."""
    by_gaps_before = groupby(enumerate(fields), lambda each: each[1].number - each[0])
    return [tuple(field for _, field in stretch) for _, stretch in by_gaps_before]


def numbered_runs(fields: Iterable[Field]) -> list[Fields]:
    """Each set of fields whose names count up from 0 or 1, as `m1` to `m9` do, in that order."""
    by_stem = defaultdict[tuple[str, str], list[tuple[int, Field]]](list)
    for field in fields:
        numbered = _NUMBERED_NAME.fullmatch(field.key)
        if numbered and re.search("[a-z]", field.key):
            before, number, after = numbered.groups()
            by_stem[before, after].append((int(number), field))
    runs = []
    for members in by_stem.values():
        numbers, run = zip(*sorted(members), strict=True)
        if numbers[0] <= 1 and numbers == tuple(range(numbers[0], numbers[0] + len(run))):
            runs.append(run)
    return runs


def described(fields: Fields, noun: str = "column") -> str:
    """As in "columns 2-10 (TL to BR)", or "the key board"."""
    ends = fields if len(fields) == 1 else (fields[0], fields[-1])
    names = " to ".join(shortened(field.name, 30) for field in ends if field.name)
    nouns = noun if len(fields) == 1 else f"{noun}s"
    if noun == "key":
        return f"the {nouns} {names}" if names else "JSON"
    spans = [_span(stretch) for stretch in stretches(sorted(fields))]
    where = f"{nouns} {listed(spans, len(spans), most=12)}"
    return f"{where} ({names})" if names else where


def as_typed(fields: Fields, every: Sequence[Field]) -> str:
    """What a user can type for these fields: their names if those will do, or else numbers."""
    by_name = ",".join(
        "-".join(dict.fromkeys([stretch[0].name or "", stretch[-1].name or ""]))
        for stretch in stretches(fields)
    )
    try:
        names_will_do = _numbers_of(named(by_name, every)) == _numbers_of(fields)
    except FieldError:
        names_will_do = False
    return by_name if names_will_do else ",".join(map(_span, stretches(fields)))


def _numbers_of(fields: Fields) -> list[int]:
    return [field.number for field in fields]


def _span(stretch: Fields) -> str:
    first = stretch[0].number + 1
    last = stretch[-1].number + 1
    return str(first) if first == last else f"{first}-{last}"


def _places_by_name(every: Sequence[Field]) -> dict[str, int]:
    """The first field of each name."""
    return {field.key: field.number for field in reversed(every) if field.key}


def _places_by_number(every: Sequence[Field]) -> dict[str, int]:
    """Each field's place, under the number from 1 that a user would type."""
    return {str(field.number + 1): field.number for field in every}


def _numbers_in(wanted: str) -> list[str]:
    return [end for end in map(token, re.split("[,-]", wanted)) if end.isdecimal()]


def _are_only_names(wanted: str, names: Mapping[str, int], positions: Mapping[str, int]) -> bool:
    numbers = _numbers_in(wanted)
    return all(n in names for n in numbers) and not all(n in positions for n in numbers)
