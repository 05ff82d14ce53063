"""What the file readers need to know of the things that a file holds, be they boards or games."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from .columns import Column, Columns

FENCE = re.compile(r"```[\w+-]*\s*$")  # of a Markdown code block
COMMENT = re.compile(rf"[#%@]|//|{FENCE.pattern}")


class Labelled(NamedTuple):
    """A spelling, with the value of another column or key beside it."""

    spelling: object
    label: object


class Subject(Protocol):
    noun: str
    keys: Sequence[str]  # where JSON keeps them; the first is also what a column may be named
    part_keys: Sequence[str]  # those of a JSON object that is a part of one
    most_parts: int  # the longest list that can be just one of them
    may_be_ragged: bool  # whether a row may stop before its last column

    def can_read(self, spelling: object) -> bool:
        """Whether this is one of them."""

    def stands_alone(self, member: object) -> bool:
        """Whether this member of a list is one of them, and no mere part of one."""

    def resembles(self, fields: Sequence[str]) -> bool:
        """Whether a line or row has the shape of data. A faulty one has; a title has not."""

    def candidates(self, columns: list[Column]) -> list[Columns]:
        """The sets of columns that could hold them."""

    def may_be_blank(self, columns: Columns) -> bool:
        """Whether a blank field in these columns means something."""


def unlabelled(record: object) -> object:
    return record.spelling if isinstance(record, Labelled) else record


def is_comment(text: str, subject: Subject, fields: Sequence[str]) -> bool:
    """Whether a line starts as a comment does, and is not data that happens to start so."""
    if not COMMENT.match(text) or subject.can_read(text):
        return False
    return text.lstrip("#%@/")[:1].isspace() or not subject.resembles(fields)


def mostly(test: Callable[[str], object], values: Iterable[str]) -> bool:
    facts = [bool(test(value)) for value in values]
    return 2 * sum(facts) >= len(facts)
