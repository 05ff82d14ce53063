"""Puts one game together from its rows, unless they show that some are lost or of another game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..errors import BoardError, quote
from ..formats.cells import token
from ..formats.move_objects import fault_in_numbers
from ..formats.move_reader import MovesByMovers
from ..formats.movers import Movers
from .fields import Field, Values
from .move_shapes import MoveShapes
from .order_keys import sort_keys
from .roles import Roles
from .values import as_key

_MOST_DIGITS = 18  # of a move's number


@dataclass
class OtherGames:
    """What a file's games show together, against which each is checked."""

    are_in_order: Callable[[], bool]  # whether every game's rows were in order already
    start_at_0: bool = False
    are_whole: bool = True  # as they are not, where only the first rows have been read


class MoveRows:
    """Reads rows whose fields have these roles. One that no row has filled is left out."""

    def __init__(self, roles: Roles, shapes: MoveShapes, others: OtherGames) -> None:
        self._roles = roles
        self._shapes = shapes
        self._others = others
        self._move_in_text = lru_cache(1024)(shapes.single_move)
        self._needed: list[Field] = []
        self._never_filled = [each for each in (roles.order, roles.ply, roles.mover) if each]

    def see(self, rows: Iterable[Values]) -> None:
        """Note what some rows show of the whole file. All are seen before any game is read."""
        ply = self._roles.ply
        for row in rows:
            for field in self._never_filled:
                if as_key(row[field.number]) is not None:
                    self._needed.append(field)
                    self._never_filled = [each for each in self._never_filled if each is not field]
            if ply is not None and not self._others.start_at_0:
                self._others.start_at_0 = as_key(row[ply.number]) == "0"

    def lack_in(self, row: Values) -> str | None:
        """Says so if the row lacks a mover or an order that other rows have."""
        for field in self._needed:
            if as_key(row[field.number]) is None:
                return f"the row has no {quote(field.name)}, though others have"
        return None

    def could_be_a_move(self, row: Values) -> bool:
        """False of a row such as a spreadsheet's total."""
        return self.lack_in(row) is None and self._shapes.could_be_a_move(self._place_in(row))

    def are_in_order(self, rows: Sequence[Values]) -> bool:
        """False if the rows are known to be out of order."""
        try:
            keys = self._keys([row for row in rows if self.lack_in(row) is None])
        except BoardError:
            return True
        return keys == sorted(keys)

    def spelling(self, rows: Sequence[Values]) -> MovesByMovers:
        """The game's moves in order, or a `BoardError`. No row may lack anything."""
        keys = self._keys(rows)
        if keys:
            places = sorted(range(len(rows)), key=keys.__getitem__)
            rows = [rows[place] for place in places]
            if self._others.are_whole:
                self._check(
                    [keys[place] for place in places], was_in_order=places == sorted(places)
                )
        mover = self._if_filled(self._roles.mover)
        movers = None
        if mover is not None:
            movers = Movers([row[mover.number] for row in rows], quote(mover.name))
        return MovesByMovers(list(map(self._place_in, rows)), movers)

    def _if_filled(self, field: Field | None) -> Field | None:
        return field if any(each is field for each in self._needed) else None

    def _keys(self, rows: Sequence[Values]) -> list[tuple[Any, ...]]:
        """For each row, its order and then its number, of those that it has."""
        order = self._if_filled(self._roles.order)
        ply = self._if_filled(self._roles.ply)
        columns: list[Sequence[float]] = []
        if order is not None and rows:
            columns.append(sort_keys(quote(order.name), _texts(order, rows)))
        if ply is not None:
            texts = _texts(ply, rows)
            if not all(text.isdecimal() and len(text) <= _MOST_DIGITS for text in texts):
                raise BoardError(f"{quote(ply.name)} is not a whole number from 0 in every row")
            columns.append(list(map(int, texts)))
        return list(zip(*columns, strict=True))

    def _check(self, keys: list[tuple[Any, ...]], was_in_order: bool) -> None:
        """Refuse sorted keys that show a lost row, or leave the order in doubt."""
        order = self._if_filled(self._roles.order)
        ply = self._if_filled(self._roles.ply)
        if ply is not None:
            numbers = [key[-1] for key in keys]
            first = 0 if self._others.start_at_0 else 1
            fault = fault_in_numbers(quote(ply.name), sorted(numbers), first)
            if fault is not None:
                raise BoardError(fault)
            if order is not None and numbers != sorted(numbers):
                raise BoardError(f"{quote(order.name)} and {quote(ply.name)} give different orders")
        if len(set(keys)) < len(keys) and not (was_in_order and self._others.are_in_order()):
            sorter = order or ply
            assert sorter is not None
            raise BoardError(
                f"{quote(sorter.name)} repeats, and the file's rows are not in its order, so it is "
                "not known which of two moves came first; or two games may share an id"
            )

    def _place_in(self, row: Values) -> object:
        place = self._roles.place
        value = row[place[0].number]
        if len(place) > 1:
            value = ",".join(token(row[field.number]) for field in place)
            return self._move_in_text(value) or [row[field.number] for field in place]
        return (self._move_in_text(value) or value) if isinstance(value, str) else value


def _texts(field: Field, rows: Sequence[Values]) -> list[str]:
    return [as_key(row[field.number]) or "" for row in rows]
