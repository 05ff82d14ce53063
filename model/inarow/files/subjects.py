"""What the containers need to know of the things that a file holds, be they boards or games."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import Any, Protocol, Self

from .fields import Field, Fields
from .questions import Offer, Question
from .reading import Record

Pick = Callable[[Sequence[object]], object]
"""Takes the spelling of a board or a game from the values of a row."""


class Expected(Enum):
    """How many boards or games a JSON value should hold, by the key that it stands under."""

    ONE = auto()  # as under `board`, or on a line of JSON Lines
    SEVERAL = auto()  # as under `boards`
    UNKNOWN = auto()


class Subject(Protocol):
    """Boards, or games."""

    noun: str
    key: str  # what a file calls one of them
    plural_key: str
    most_parts: int  # enough members of a list to tell one of them from several
    may_be_ragged: bool  # whether a row may stop before its last column

    def expected(self) -> str:
        """What a table should have held, for the message that it has none of them."""

    def can_read(self, spelling: object) -> bool:
        """Whether this is one of them."""

    def resembles(self, texts: Sequence[str]) -> bool:
        """Whether a line or row has the shape of data. A faulty one has; a title has not."""

    def are_several(self, members: list[object], expected: Expected) -> bool:
        """Whether a list that starts so is of several of them, and not the parts of one."""

    def named(self, fields: Sequence[Field]) -> list[Fields]:
        """Each set of fields whose names say that they hold the data, of the highest rank."""

    def candidates(self, fields: Sequence[Field]) -> list[Fields]:
        """Each set of fields whose values could be the data."""

    def picker(self, chosen: Fields) -> Pick:
        """How to take a spelling from the chosen fields."""

    def share_read(self, sample: Sequence[Record]) -> float:
        """The share of some records that can be read."""

    def doubt_about(self, sample: Sequence[Record]) -> Question | None:
        """What to ask, if a file's first records suggest that an option is missing."""

    def other_ways(self, values: Sequence[object]) -> Iterator[list[Offer]]:
        """Options that might read a file that has these values, in sets of equal alternatives."""

    def with_option(self, name: str, value: Any) -> Self:
        """The same subject, read with one of those options."""
