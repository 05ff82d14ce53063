"""Which fields of a move say its game, its order, its mover and its place.

An option fills a role, or else a standard name does. What a field holds never fills one; but if
a role is empty, and an unread field looks able to fill it, `role_questions` asks.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..display.words import listed
from ..errors import quote
from ..formats.move_objects import Columns, game_keys, is_game_id, mover_keys, ply_keys
from .fields import Field, Fields, as_typed, known, named, one_named, without
from .questions import Offer, Question
from .reading import Request
from .values import as_key, filled_keys


class Roles(NamedTuple):
    """The fields that fill each role. All but the place may be empty."""

    place: Fields
    game: Fields
    order: Field | None  # which sorts the moves, and is not checked
    ply: Field | None  # which numbers them
    mover: Field | None
    unread: Fields


def roles_in(place: Fields, others: Fields, every: Sequence[Field], request: Request) -> Roles:
    """The roles of a move whose place is known. `others` are the fields that could fill them."""
    order, ply, mover = (
        one_named(name, every) if name else None
        for name in (request.sort_by, request.ply, request.mover)
    )
    game = named(request.game_id, every)
    free = without(others, [*game, order, ply, mover])
    if ply is None and not (order is not None and ply_keys({order.key: ()})):
        ply = _the_only_one(ply_keys, free, every, "ply", "the move's number")
    if ply is not None and order is not None and ply.number == order.number:
        ply = None
    mover = mover or _the_only_one(mover_keys, free, every, "mover", "who moved")
    game = game or game_among(free, every)
    tested = [field for name in request.where for field in known(name, every)]
    unread = without(free, [*game, ply, mover, *tested])
    return Roles(place, game, order, ply, mover, tuple(filter(_is_used, unread)))


def game_among(fields: Sequence[Field], every: Sequence[Field]) -> Fields:
    """The field that is named as a game's id is, if there is one."""
    rivals = _so_named(game_keys, fields)
    if len(rivals) > 1:
        together = Offer("if it takes them all", "game_id", as_typed(rivals, every))
        raise _which_of(rivals, every, "game_id", "which game a row belongs to", together)
    return rivals


def ids_among(fields: Sequence[Field]) -> Fields:
    """The fields by which to call a row's game, where rows need not be grouped by it."""
    return tuple(each for each in fields if is_game_id(each.key)) or _so_named(game_keys, fields)


def repeats(field: Field) -> bool:
    """Whether any value that is not blank comes twice."""
    ids = filled_keys(field.values)
    return len(set(ids)) < len(ids)


def _the_only_one(
    keys_in: Callable[[Columns], list[str]],
    fields: Sequence[Field],
    every: Sequence[Field],
    role: str,
    meaning: str,
) -> Field | None:
    rivals = _so_named(keys_in, fields)
    if len(rivals) > 1:
        raise _which_of(rivals, every, role, meaning)
    return next(iter(rivals), None)


def _so_named(keys_in: Callable[[Columns], list[str]], fields: Sequence[Field]) -> Fields:
    """The fields with those keys. Of several with one name, each counts if its values differ."""
    keys = keys_in({field.key: field.values for field in reversed(fields)})
    found: list[Field] = []
    for field in fields:
        if field.key in keys and not any(_are_twins(field, other) for other in found):
            found.append(field)
    return tuple(found)


def _are_twins(one: Field, other: Field) -> bool:
    return one.key == other.key and one.values == other.values


def _which_of(
    rivals: Fields, every: Sequence[Field], role: str, meaning: str, *more: Offer
) -> Question:
    typed = [as_typed((field,), every) for field in rivals]
    offers = [Offer(f"if it is {quote(each)}", role, each) for each in typed]
    names = listed(map(quote, typed), len(typed))
    return Question(f"the fields {names} could each give {meaning}", [*offers, *more])


def _is_used(field: Field) -> bool:
    return any(map(as_key, field.values))
