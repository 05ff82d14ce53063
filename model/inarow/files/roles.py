"""Which fields of a move say its game, its order, its mover and its place.

An option fills a role, or else a standard name does. What a field holds never fills one; but if
a role is empty, and an unread field looks able to fill it, the user is asked.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..errors import quote
from ..formats.cells import token
from ..formats.move_objects import MOVER_KEYS, is_game_id, is_ply
from ..formats.movers import MARK_NAMES
from .fields import Field, FieldError, Fields, Values, as_typed, named, one_named, with_value
from .names import is_a_player, is_a_result, is_a_time, is_an_id, is_an_index
from .reading import Request
from .values import as_id, as_number, as_text

_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d.*)?|\d\d:\d\d:\d\d.*|1\d{9}(\d{3})*(\.\d+)?")


class Roles(NamedTuple):
    """The fields that fill each role. All but the place may be empty."""

    place: Fields
    game: Fields
    order: Field | None
    mover: Field | None
    unread: Fields
    is_numbered: bool  # whether the order is a move's number, which starts at 0 or 1 with no gap


def roles_in(place: Fields, others: Fields, every: Sequence[Field], request: Request) -> Roles:
    """The roles of a move whose place is known. `others` are the fields that could fill them."""
    order = one_named(request.sort_by, every) if request.sort_by else None
    mover = one_named(request.mover, every) if request.mover else None
    game = named(request.game_id, every)
    taken = {field.number for field in (*game, order, mover) if field is not None}
    free = [field for field in others if field.number not in taken and _is_used(field)]
    game = game or game_id_among(free)
    number = next((field for field in free if is_ply(field.key)), None)
    mover = mover or _mover_among(free)
    unread = tuple(field for field in free if field not in (*game, mover, order or number))
    return Roles(place, game, order or number, mover, unread, is_numbered=order is None)


def game_id_among(fields: Sequence[Field]) -> Fields:
    """The fields named as a game's id is. A plain `id` is the row's own, unless it repeats."""
    so_named = tuple(field for field in fields if is_game_id(field.key))
    return so_named or tuple(field for field in fields if field.key == "id" and repeats(field))


def ask_about_the_game(unread: Fields, every: Sequence[Field]) -> None:
    """Ask about a field that repeats a value and is not constant, unless a time or a result."""
    for field in sorted(unread, key=lambda field: not is_an_id(field.name or "")):
        name = field.name or ""
        is_constant = len(set(map(as_id, field.values)) - {None}) < 2
        if repeats(field) and not (is_constant or is_a_time(name) or is_a_result(name)):
            meanings = {"game_id": "which game a move belongs to"}
            if len(set(map(as_id, field.values))) == 2:
                meanings["mover"] = "who moved"
            if is_an_index(name):
                meanings["sort_by"] = "the order of the moves"
            raise _question(field, every, meanings)


def ask_about_the_mover(unread: Fields, every: Sequence[Field]) -> None:
    """Ask about a field that holds only X and O, unless it is named as a result."""
    for field in unread:
        marks = set(map(token, field.values)) - {""}
        if marks <= MARK_NAMES.keys() and not is_a_result(field.name or ""):
            raise _question(field, every, {"mover": "who moved"})


def could_give_the_order(field: Field) -> bool:
    """Whether the field holds whole numbers or times, and is not named as something else."""
    name = field.name or ""
    if is_a_result(name) or (is_a_player(name) and not is_an_index(name)):
        return False
    texts = [text for text in map(as_id, field.values) if text is not None]
    return all(text.isdecimal() or _TIME.fullmatch(text) for text in texts)


def ask_about_the_order(
    unread: Fields, every: Sequence[Field], games: Iterable[list[Values]]
) -> None:
    """Ask about a field of consecutive numbers, or of times, that is out of order in some game."""
    suspects = list(filter(could_give_the_order, unread))
    if not suspects:
        return
    out_of_order = set()
    lead_of_consecutive = Counter[int]()  # games in which the field is consecutive, less the others
    for rows in games:
        for field in suspects:
            keys = sort_keys([row[field.number] for row in rows])
            if keys != sorted(keys):
                out_of_order.add(field.number)
            if len(keys) > 1:
                lead_of_consecutive[field.number] += 1 if _are_consecutive(keys) else -1
    for field in suspects:
        holds_times = any(_TIME.fullmatch(as_text(value)) for value in field.values)
        is_a_counter = is_an_id(field.name or "") or is_an_index(field.name or "")
        is_an_order = holds_times or is_a_counter or lead_of_consecutive[field.number] >= 0
        if is_an_order and field.number in out_of_order:
            raise _question(field, every, {"sort_by": "the order of the moves"})


def ask_about_interleaved_games(unread: Fields, every: Sequence[Field]) -> None:
    """For a log of boards: ask about a field whose values mostly stay, or come back, as ids do."""
    for field in unread:
        name = field.name or ""
        ids = list(map(as_id, field.values))
        runs = [value for value, _ in groupby(ids) if value is not None]
        comes_back = len(set(runs)) < len(runs)
        is_named_otherwise = is_a_time(name) or is_a_result(name) or is_a_player(name)
        may_be_an_id = is_an_id(name) or not (is_named_otherwise or is_an_index(name))
        if comes_back and may_be_an_id and not MARK_NAMES.keys() & map(token, ids):
            raise _question(field, every, {"game_id": "which game a board belongs to"})


def sort_keys(values: Sequence[object]) -> list[float] | list[str]:
    """The values as numbers if all are, or else as text."""
    numbers = [number for number in map(as_number, values) if number is not None]
    return numbers if len(numbers) == len(values) else list(map(as_text, values))


def _question(field: Field, every: Sequence[Field], meanings: dict[str, str]) -> FieldError:
    typed = as_typed((field,), every)
    answers = [
        f"if it gives {what}, pass {with_value(role, typed)}" for role, what in meanings.items()
    ]
    sample = quote(next(filter(None, map(as_id, field.values))))
    return FieldError(
        f"the field {quote(typed)}, with values such as {sample}, is not read; "
        f"{'; '.join(answers)}; if not, pass {with_value('ignore', typed)}"
    )


def _mover_among(fields: Sequence[Field]) -> Field | None:
    """The field with a mover's name that has X and O, or else the likeliest with such a name."""
    by_key = {field.key: field for field in fields}
    so_named = [by_key[key] for key in MOVER_KEYS if key in by_key]
    by_marks = [field for field in so_named if MARK_NAMES.keys() & map(token, field.values)]
    return next(iter(by_marks or so_named), None)


def _are_consecutive(keys: list[float] | list[str]) -> bool:
    numbers = {key for key in keys if not isinstance(key, str)}
    is_dense = len(numbers) > 1 and max(numbers) - min(numbers) == len(numbers) - 1
    return is_dense and 2 * len(numbers) >= len(keys)


def _is_used(field: Field) -> bool:
    return any(map(as_id, field.values))


def repeats(field: Field) -> bool:
    """Whether any value that is not blank comes twice."""
    ids = [text for text in map(as_id, field.values) if text is not None]
    return len(set(ids)) < len(ids)
