"""Puts one game together from its rows, unless they show that some are lost or of another game."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from ..errors import BoardError, quote
from ..formats.cells import token
from ..formats.move_reader import MovesByMovers
from ..formats.movers import Movers
from .fields import Field, Values
from .move_shapes import MoveShapes
from .roles import Roles, sort_keys
from .values import as_id, as_text


class MoveRows:
    """Reads rows whose fields have these roles."""

    def __init__(self, roles: Roles, shapes: MoveShapes) -> None:
        self._roles = roles
        self._shapes = shapes
        self._move_in_text = lru_cache(1024)(shapes.single_move)
        self._needed = [field for field in (roles.order, roles.mover) if field is not None]

    def lack_in(self, row: Values) -> str | None:
        """Says so if the row lacks a mover or an order that other rows have."""
        for field in self._needed:
            if as_id(row[field.number]) is None:
                return f"the row has no {quote(field.name)}, though others have"
        return None

    def could_be_a_move(self, row: Values) -> bool:
        """False of a row such as a spreadsheet's total."""
        return self.lack_in(row) is None and self._shapes.could_be_a_move(self._place_in(row))

    def spelling(self, rows: Sequence[Values]) -> MovesByMovers:
        """The game's moves in order, or a `BoardError`. No row may lack anything."""
        order, mover = self._roles.order, self._roles.mover
        if order is not None:
            keys = sort_keys([row[order.number] for row in rows])
            if self._roles.is_numbered:
                _check_numbers(keys, order)
            places = sorted(range(len(rows)), key=keys.__getitem__)
            rows = [rows[place] for place in places]
            if self._roles.is_numbered and places != sorted(places) and len(set(keys)) < len(keys):
                self._check_ties(rows, order)
        movers = None
        if mover is not None:
            movers = Movers([row[mover.number] for row in rows], quote(mover.name))
        return MovesByMovers(list(map(self._place_in, rows)), movers)

    def _place_in(self, row: Values) -> object:
        place = self._roles.place
        value = row[place[0].number]
        if len(place) > 1:
            value = ",".join(token(row[field.number]) for field in place)
            return self._move_in_text(value) or [row[field.number] for field in place]
        return (self._move_in_text(value) or value) if isinstance(value, str) else value

    def _check_ties(self, rows: Sequence[Values], order: Field) -> None:
        """Rows with one number keep the file's order, which may have been backwards."""
        mover = self._roles.mover
        starter = self._shapes.reader.game.first
        if mover is None or as_text(rows[0][mover.number]).strip().upper() != starter:
            raise BoardError(
                f"{quote(order.name)} repeats, and the rows are not in its order, "
                "so it is not known which of two moves came first"
            )


def _check_numbers(keys: list[float] | list[str], order: Field) -> None:
    """Move numbers start at 0 or 1, have no gap, and repeat only on rows that follow each other."""
    name = quote(order.name)
    runs = [key for key, _ in groupby(keys) if isinstance(key, int)]
    if not runs or any(not isinstance(key, int) for key in keys):
        raise BoardError(f"{name} is not a whole number in every row")
    numbers = sorted(runs)
    if numbers[0] not in (0, 1):
        raise BoardError(f"{name} starts at {numbers[0]}, and not at 0 or 1, so rows may be lost")
    for earlier, later in pairwise(numbers):
        if later == earlier:
            raise BoardError(f"{name} is {later} twice, so two games may share an id")
        if later > earlier + 1:
            raise BoardError(f"{name} goes from {earlier} to {later}, so a row is lost")
    if len(numbers) < len(keys):  # each round of two moves has a number, but for the first and last
        counts = Counter(keys)
        for number in numbers[1:-1]:
            if counts[number] == 1:
                raise BoardError(f"{name} repeats, but is {number} only once, so a row is lost")
