"""What is asked of a file, and what comes out of it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from .values import as_id


class Request(NamedTuple):
    """What a user says of a file, and the functions that are told how it was read."""

    columns: str | None = None
    labels: Mapping[str, str] = {}  # for "result", "valid" or "to_move", the field that records it
    game_id: str | None = None
    sort_by: str | None = None
    mover: str | None = None
    ignore: str | None = None
    is_sequence: bool = False  # whether each board must follow from the last one of its game
    on_layout: Callable[[str], object] = lambda description: None
    on_title: Callable[[int], object] = lambda line: None  # of a title or a comment
    on_header: Callable[[int], object] = lambda line: None  # of any other line that has no data

    @property
    def field_names(self) -> list[str]:
        """Each option that names some fields, as the user gave it."""
        roles = [self.game_id, self.sort_by, self.mover, self.ignore]
        return [given for given in (self.columns, *self.labels.values(), *roles) if given]


class Record(NamedTuple):
    """One board or game of a file."""

    line: int
    spelling: object  # or the `BoardError` that says why there is none
    id_field: object = None  # the id of its game, or else its own
    labels: tuple[object, ...] = ()  # in the order of the request's
    game_id: str | None = None  # of a board, where the file says which game it is from

    @property
    def id(self) -> str | None:
        """The id as text, or None."""
        return None if self.id_field is None else as_id(self.id_field)
