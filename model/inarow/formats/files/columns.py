"""A table's columns: those that a user names, and how to name some to a user."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...display.words import listed, shortened
from ...errors import BoardError, option, quote
from ..cells import token

_NUMBERED_NAME = re.compile(r"\D*(\d{1,9})\D*")


class Column(NamedTuple):
    """One column of a table."""

    number: int  # from 0
    name: str | None  # None if the table has no header
    values: Sequence[str] = ()  # in the first rows

    def key(self) -> str:
        """The name, as it is looked up."""
        return token(self.name)

    def stem(self) -> str:
        """The name, less its numbers."""
        return re.sub(r"\d+", "#", self.key())


Columns = tuple[Column, ...]


class AmbiguousColumnsError(BoardError):
    """The data could be in more than one place, and the user must say which."""


def columns_option() -> str:
    """How the user names the columns."""
    return option("columns=", "--columns")


def named(wanted: str, every: Sequence[Column], others: Sequence[Sequence[str]] = ()) -> Columns:
    """The columns that names, numbers from 1, and ranges of either stand for.

    `others` are further rows of names. A number is a position, unless the numbers given can only
    be names, as pandas' `0-8` can.
    """
    names = _places_by_name([*others, [column.name or "" for column in every]])
    positions = _places_by_number(every)
    places = names if _are_only_names(wanted, names, positions) else names | positions
    chosen: list[Column] = []
    for part in map(token, wanted.split(",")):
        ends = [part, part] if part in places else part.split("-")
        match [places.get(token(end)) for end in ends]:
            case [int(first), int(last)] if first <= last:
                chosen += every[first : last + 1]
            case _:
                header = [column.name or "" for column in every]
                known = f", named {quote(header)}" if any(header) else ""
                raise BoardError(
                    f"no column is {quote(part)}; there are {len(every)}, counted from 1{known}"
                )
    return tuple(chosen)


def warn_of_numbers_that_are_names(wanted: str | None, every: Sequence[Column]) -> None:
    """Say so if a number is taken as a position, and is also the name of another column."""
    names = _places_by_name([[column.name or "" for column in every]])
    positions = _places_by_number(every)
    if wanted is None or _are_only_names(wanted, names, positions):
        return
    for number in reversed(_numbers_in(wanted)):
        if number in names and number in positions and names[number] != positions[number]:
            its_name = quote(every[positions[number]].name)
            warnings.warn(
                f"took {number} as a position from 1, which is the column named {its_name}; "
                f"for the column named {quote(number)}, give {names[number] + 1}",
                stacklevel=2,
            )
            return


def runs(columns: Sequence[Column], clue: Callable[[Column], object]) -> list[Columns]:
    """Each stretch of adjacent columns on which the clue agrees."""

    def stretch(numbered: tuple[int, Column]) -> object:
        place, column = numbered
        columns_missing_before = column.number - place
        return columns_missing_before, clue(column)

    return [tuple(column for _, column in run) for _, run in groupby(enumerate(columns), stretch)]


def numbered_runs(columns: Sequence[Column]) -> list[Columns]:
    """Each set of columns whose names count up from 0 or 1, as `m1` to `m9` do, in that order."""
    by_stem = defaultdict[str, dict[int, Column]](dict)
    counts = Counter[str]()
    for column in columns:
        numbered = _NUMBERED_NAME.fullmatch(column.key())
        if numbered and re.search("[a-z]", column.key()):
            by_stem[column.stem()][int(numbered[1])] = column
            counts[column.stem()] += 1
    found = []
    for stem, by_number in by_stem.items():
        numbers = range(min(by_number), min(by_number) + counts[stem])
        if numbers.start <= 1 and sorted(by_number) == list(numbers):
            found.append(tuple(by_number[number] for number in numbers))
    return found


def columns_of(fields: Mapping[str, object]) -> list[Column]:
    """An object's fields, as a table of one row."""
    texts = ["" if value is None else str(value) for value in fields.values()]
    return [Column(number, name, (texts[number],)) for number, name in enumerate(fields)]


def adjacent(columns: Sequence[Column]) -> list[Columns]:
    """Each stretch of adjacent columns."""
    return runs(columns, lambda column: None)


def described(columns: Columns) -> str:
    """As in "columns 2-10 (TL to BR)"."""
    spans = [_span(run) for run in adjacent(sorted(columns, key=lambda column: column.number))]
    where = f"{'column' if len(columns) == 1 else 'columns'} {listed(spans, len(spans), most=12)}"
    ends = columns if len(columns) == 1 else (columns[0], columns[-1])
    names = [shortened(column.name, 30) for column in ends if column.name]
    return f"{where} ({' to '.join(names)})" if names else where


def ambiguous(columns: Sequence[Column], what: str) -> AmbiguousColumnsError:
    """The error that asks the user to choose among these columns."""
    numbers = sorted({column.number + 1 for column in columns})
    example = option('columns=, such as "2-10"', "--columns, such as 2-10")
    return AmbiguousColumnsError(
        f"{'column' if len(numbers) == 1 else 'columns'} {listed(numbers, len(numbers), most=12)} "
        f"could hold {what}; choose with {example}"
    )


def _span(run: Columns) -> str:
    first = run[0].number + 1
    last = run[-1].number + 1
    return str(first) if first == last else f"{first}-{last}"


def _places_by_name(headers: Sequence[Sequence[str]]) -> dict[str, int]:
    """Each name's first column, in the last header that has it."""
    places = {}
    for names in headers:
        for place, name in reversed(list(enumerate(names))):
            if name:
                places[token(name)] = place
    return places


def _places_by_number(every: Sequence[Column]) -> dict[str, int]:
    """Each column's place, under the number from 1 that a user would type."""
    return {str(column.number + 1): column.number for column in every}


def _numbers_in(wanted: str) -> list[str]:
    return [end for end in map(token, re.split("[,-]", wanted)) if end.isdecimal()]


def _are_only_names(wanted: str, names: Mapping[str, int], positions: Mapping[str, int]) -> bool:
    numbers = _numbers_in(wanted)
    return all(n in names for n in numbers) and not all(n in positions for n in numbers)
