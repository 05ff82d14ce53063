"""What the file readers need to know of the things that a file holds, be they boards or games."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from ..source import NumberedLine
from .columns import Column, Columns

FENCE = re.compile(r"```[\w+-]*\s*$")  # of a Markdown code block

# Where a value is missing, a spreadsheet writes #N/A or #NAME?, in its own language.
_SPREADSHEET_ERROR = r"#(?:N/[ADB]|NV|[^\s#,;a-z]+[!?])"
_MISSING_VALUE = re.compile(rf"{_SPREADSHEET_ERROR}|null|NULL|None|NaN|nan|N/?A|n/a")
COMMENT = re.compile(rf"(?!{_SPREADSHEET_ERROR}(?:$|[\s,;]))[#%@]|//|{FENCE.pattern}")

_Value = TypeVar("_Value")

Record = tuple[int, object]
"""A line's number, and the spelling that starts there or else a `BoardError`."""

Skip = Callable[[NumberedLine], object]
"""Is given each line that is passed over."""


class Request(NamedTuple):
    """What a user says of a file, and what they are told: its layout, and each line passed over."""

    columns: str | None = None
    result: str | None = None
    on_layout: Callable[[str], object] = lambda description: None
    on_skip: Callable[[int], object] = lambda line: None


class Labelled(NamedTuple):
    """A spelling, with the value of another column or key beside it."""

    spelling: object
    label: object


class Subject(Protocol):
    """Boards, or games."""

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
    """The spelling alone."""
    return record.spelling if isinstance(record, Labelled) else record


def in_silence(line: NumberedLine) -> None:
    """The `Skip` for a trial reading, of which the user is told nothing."""


def is_missing_value(text: str) -> bool:
    """Whether this is what a program writes in place of data, and so is never a title."""
    return _MISSING_VALUE.fullmatch(text.strip()) is not None


def is_comment(text: str, subject: Subject, fields: Sequence[str]) -> bool:
    """Whether a line starts as a comment does, and is not data that happens to start so."""
    if not COMMENT.match(text) or subject.can_read(text):
        return False
    return has_a_space_after_its_marker(text) or not subject.resembles(fields)


def has_a_space_after_its_marker(comment: str) -> bool:
    """True of `# a remark`, and false of `#7,XO.......`, whose marker may belong to an id."""
    return comment.lstrip("#%@/")[:1].isspace()


def mostly(test: Callable[[_Value], object], values: Iterable[_Value]) -> bool:
    """Whether at least half of the values pass the test."""
    passes = [bool(test(value)) for value in values]
    return 2 * sum(passes) >= len(passes)
