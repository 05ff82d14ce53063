"""A table's columns: those that a user names, and how to name some to a user."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..display.words import listed, shortened
from ..errors import BoardError, quote
from .cells import token


class Column(NamedTuple):
    number: int
    name: str | None  # None if the table has no header
    values: Sequence[str] = ()  # in the first rows

    def stem(self) -> str:
        """The name, less its numbers."""
        return re.sub(r"\d+", "#", (self.name or "").lower())


Columns = tuple[Column, ...]


def named(wanted: str, every: Sequence[Column], others: Sequence[Sequence[str]] = ()) -> Columns:
    """Names or numbers from 1, and ranges of either. `others` are further rows of names."""
    headers = [*others, [column.name or "" for column in every]]
    places = {token(x): n for names in headers for n, x in reversed(list(enumerate(names))) if x}
    places |= {str(column.number + 1): column.number for column in every}
    chosen: list[Column] = []
    for part in map(token, wanted.split(",")):
        match [
            places.get(token(end)) for end in ([part] * 2 if part in places else part.split("-"))
        ]:
            case [int(first), int(last)] if first <= last:
                chosen += every[first : last + 1]
            case _:
                known = f", named {quote(headers[-1])}" if any(headers[-1]) else ""
                raise BoardError(
                    f"no column is {quote(part)}; there are {len(every)}, counted from 1{known}"
                )
    return tuple(chosen)


def runs(columns: Sequence[Column], clue: Callable[[Column], object]) -> list[Columns]:
    """Each stretch of adjacent columns on which the clue agrees."""
    groups = groupby(enumerate(columns), lambda x: (x[1].number - x[0], clue(x[1])))
    return [tuple(column for _, column in run) for _, run in groups]


def described(columns: Columns) -> str:
    """As in "columns 2-10 (TL to BR)"."""
    ends = (sorted({run[0].number + 1, run[-1].number + 1}) for run in runs(columns, lambda c: 0))
    spans = ["-".join(map(str, pair)) for pair in ends]
    names = [shortened(c.name, 30) for c in (columns[0], *columns[1:][-1:]) if c.name]
    where = f"{'columns' if columns[1:] else 'column'} {listed(spans, len(spans), most=12)}"
    return f"{where} ({' to '.join(names)})" if names else where


def ambiguous(columns: Sequence[Column], what: str) -> BoardError:
    numbers = sorted({column.number + 1 for column in columns})
    return BoardError(
        f"{'columns' if numbers[1:] else 'column'} {listed(numbers, len(numbers), most=12)} "
        f"could hold {what}; choose with --columns, such as 2-10"
    )
