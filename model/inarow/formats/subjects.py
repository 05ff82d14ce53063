"""What the file readers need to know of the things that a file holds, be they boards or games."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from ..display.words import listed
from ..errors import BoardError

COMMENT = ("#", "%", "@", "//", "```")


class Column(NamedTuple):
    number: int
    name: str | None  # None if the table has no header
    values: Sequence[str]  # in the first rows

    def stem(self) -> str:
        """The name, less its numbers."""
        return re.sub(r"\d+", "#", self.name or "")


class Labelled(NamedTuple):
    """A spelling, with the value of another column or key beside it."""

    spelling: object
    label: object


class Subject(Protocol):
    keys: Sequence[str]  # where JSON keeps them; the first is also what a column may be named
    most_parts: int  # the longest list that can be just one of them
    may_be_ragged: bool  # whether a row may stop before its last column

    def can_read(self, spelling: object) -> bool:
        """Whether this is one of them."""

    def stands_alone(self, member: object) -> bool:
        """Whether this member of a list is one of them, and no mere part of one."""

    def resembles(self, fields: Sequence[str]) -> bool:
        """Whether a line or row has the shape of data. A faulty one has; a title has not."""

    def choose(self, columns: list[Column]) -> list[Column]:
        """The columns that hold them, or none. Raises `BoardError` if that is ambiguous."""

    def may_be_blank(self, columns: list[Column]) -> bool:
        """Whether a blank field in these columns means something."""


def is_comment(text: str, subject: Subject, fields: Sequence[str]) -> bool:
    """Whether a line starts as a comment does, and is not data that happens to start so."""
    if not text.startswith(COMMENT) or subject.can_read(text):
        return False
    return text.lstrip("#%@/")[:1].isspace() or not subject.resembles(fields)


def mostly(test: Callable[[str], object], values: Iterable[str]) -> bool:
    facts = [bool(test(value)) for value in values]
    return 2 * sum(facts) >= len(facts)


def runs(columns: list[Column], clue: Callable[[Column], object]) -> list[tuple[Column, ...]]:
    """Each stretch of adjacent columns on which the clue agrees."""
    groups = groupby(enumerate(columns), lambda x: (x[1].number - x[0], clue(x[1])))
    return [tuple(column for _, column in run) for _, run in groups]


def ambiguous(columns: list[Column], what: str) -> BoardError:
    numbers = listed((column.number + 1 for column in columns), len(columns), most=12)
    return BoardError(f"columns {numbers} could hold {what}; choose with --columns, such as 2-10")
