"""What is asked of a file, and what comes out of it."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .values import as_id


def _unheard(news: object) -> None:
    """In place of a function that would be told how a file was read."""


class Request(NamedTuple):
    """What a user says of a file, and the functions that are told how it was read."""

    columns: str | None = None
    labels: Mapping[str, str] = {}  # for "result", "valid" or "to_move", the field that records it
    game_id: str | None = None
    sort_by: str | None = None
    mover: str | None = None
    ignore: str | None = None
    ply: str | None = None
    where: Mapping[str, object] = {}  # the value that each of these fields must have
    is_sequence: bool = False  # whether each board must follow from the last one of its game
    is_trial: bool = False  # whether only the first records are read, to try an option on them
    on_note: Callable[[str], object] = _unheard  # of what else was passed over
    on_layout: Callable[[str], object] = _unheard
    on_title: Callable[[int], object] = _unheard  # of a title or a comment
    on_header: Callable[[int], object] = _unheard  # of any other line that has no data

    def as_trial(self) -> "Request":
        """The same request, for a trial of which the user is told nothing."""
        silent: Any = dict.fromkeys(["on_note", "on_layout", "on_title", "on_header"], _unheard)
        return self._replace(is_trial=True, **silent)

    def warn(self, message: str) -> None:
        """Warn of a doubt that does not stop the reading."""
        if not self.is_trial:
            warnings.warn(message, stacklevel=2)

    @property
    def field_names(self) -> list[str]:
        """Each option that names some fields, as the user gave it."""
        roles = [self.game_id, self.sort_by, self.mover, self.ignore, self.ply, *self.where]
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
