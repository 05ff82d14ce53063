"""What the file readers need to know of the things that a file holds, be they boards or games."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from ..source import NumberedLine
from .columns import Column, Columns

OTHER_LAYOUTS = "to load a file yourself, see 'Any other layout' in docs/input.md"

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


class Part(NamedTuple):
    """A row that is one move, and so is a part of a game, if the rows round it are too."""

    move: object
    alone: object  # its spelling, if they are not


class Expected(Enum):
    """How many boards or games a JSON value should hold, by the key that it stands under."""

    ONE = auto()  # as under `board`, or on a line of JSON Lines
    SEVERAL = auto()  # as under `boards`
    UNKNOWN = auto()


class RowReader(NamedTuple):
    """Takes a spelling from a table's row. It looks at these columns, and no others."""

    columns: Columns
    read: Callable[[Sequence[str]], object]


class Subject(Protocol):
    """Boards, or games."""

    noun: str
    key: str  # what a file calls one of them
    plural_key: str
    part_keys: Sequence[str]  # what it may call a part of one
    most_parts: int  # enough members of a list to tell one of them from several
    may_be_ragged: bool  # whether a row may stop before its last column

    def can_read(self, spelling: object) -> bool:
        """Whether this is one of them."""

    def stands_alone(self, member: object) -> bool:
        """Whether this member of a list is one of them, and could be no mere part of one."""

    def are_several(self, members: list[object], expected: Expected) -> bool:
        """Whether a list that starts so is of several of them, and not the parts of one."""

    def spelling_of(self, fields: Mapping[str, object]) -> object | None:
        """What an object holds that has none of the keys, such as `m1` to `m9`; or None."""

    def part_or_whole(self, value: object, key: str | None, beside: Mapping[str, object]) -> object:
        """A value under a key, or alone on its line; as a `Part`, if it may be only that."""

    def joined(self, records: Iterator[Record], request: Request) -> Iterator[Record]:
        """The records, with any that are a `Part` put together."""

    def resembles(self, fields: Sequence[str]) -> bool:
        """Whether a line or row has the shape of data. A faulty one has; a title has not."""

    def named(self, columns: list[Column]) -> Columns:
        """The columns whose names say that they hold the data, or none."""

    def candidates(self, columns: list[Column]) -> list[Columns]:
        """Where no name says, the sets of columns whose contents could be the data."""

    def row_reader(self, chosen: Columns, others: Columns) -> RowReader:
        """How to read the chosen columns. Some of the others may bear on them."""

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
