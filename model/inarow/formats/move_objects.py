"""What the keys of a move say: its place, its mover, its number and its game.

These rules serve both a list of move objects and the rows of a log. Where keys have equal claims to
a role, all are given, so that the caller can ask which is meant.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

from ..errors import MalformedMovesError, option, quote
from .cells import token
from .movers import MARK_NAMES, Movers

MOVER_KEYS = ("mark", "symbol", "color", "colour", "side", "player")
PLACE_KEYS = ("cell", "col", "column", "position", "move")
COLUMN_KEYS = ("col", "column")

_LAYER_KEYS = ("layer", "z")
_USUAL_PAIRS = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_GAME_ID = re.compile(r"(game|match|episode|session)[ _-]?(id|uuid|no|num|number|idx|index|#)?")
_PLAIN_GAME_ID = re.compile(r"game[ _-]?(id|uuid)")
_PLY = re.compile(r"ply|(move|turn)[ _-]?(no|num|number|idx|index|#)")

MoveObject = Mapping[str, object]
"""A move's fields, with the keys in lower case."""

Columns = Mapping[str, Sequence[object]]
"""For each key, in lower case, its value in each move."""


def as_move_object(value: Mapping[Any, object]) -> MoveObject:
    """The same fields, however their keys are spaced or capitalised."""
    return {token(key): field for key, field in value.items()}


@lru_cache(256)  # each list of moves has the same few keys
def is_game_id(key: str) -> bool:
    """True of `game_id`, `match` and the like."""
    return _GAME_ID.fullmatch(key) is not None


@lru_cache(256)
def is_ply(key: str) -> bool:
    """True of `ply`, `move_number` and the like."""
    return _PLY.fullmatch(key) is not None


def coordinate_keys(keys: Collection[str]) -> list[tuple[str, ...]]:
    """Each pair of keys for a row and a column, after the key for any layer."""
    rows = [key for key in ("row", "r", "y") if key in keys]
    cols = [key for key in ("col", "column", "c", "x") if key in keys]
    mixed = list(product(rows, cols))
    pairs = [pair for pair in mixed if pair in _USUAL_PAIRS] or mixed
    layer = [key for key in _LAYER_KEYS if key in keys][:1]
    return [(*layer, *pair) for pair in pairs]


def place_keys(
    keys: Collection[str],
    notation: str | None,
    has_gravity: bool,
    holds_moves: Callable[[str], bool],
) -> list[tuple[str, ...]]:
    """Each way to read a move's place. Beside another such key, `move` is the move's number."""
    kind = (notation or "pairs").rstrip("01")
    if kind in ("pairs", "psq", "sgf") and (coordinates := coordinate_keys(keys)):
        return coordinates
    present = [key for key in PLACE_KEYS if key in keys and (has_gravity or key not in COLUMN_KEYS)]
    usable = list(filter(holds_moves, present))
    of_the_notation = {"columns": COLUMN_KEYS, "cells": ("cell",)}.get(kind, ())
    best = [key for key in usable if key in of_the_notation]
    return [(key,) for key in best or [key for key in usable if key != "move"] or usable]


def mover_keys(columns: Columns) -> list[str]:
    """The keys for the mover. One that holds X and O outranks names, and names outrank blanks."""
    words = {key: list(map(token, columns[key])) for key in MOVER_KEYS if key in columns}
    by_marks = [key for key in words if not MARK_NAMES.keys().isdisjoint(words[key])]
    by_names = [key for key in words if any(words[key])]

    def turns(key: str) -> object:
        return words[key] if by_marks else [one == other for one, other in pairwise(words[key])]

    return _unless_alike(by_marks or by_names or list(words), turns)


def ply_keys(columns: Columns) -> list[str]:
    """The keys for the move's number. Of two that rise and fall together, `ply` will do."""
    so_named = sorted(filter(is_ply, columns), key=lambda key: key != "ply")
    filled = [key for key in so_named if any(map(token, columns[key]))]

    def falls(key: str) -> object:
        numbers = [(len(word), word) for word in map(token, columns[key])]
        return [later < earlier for earlier, later in pairwise(numbers)]

    return _unless_alike(filled or so_named, falls)


def game_keys(columns: Columns) -> list[str]:
    """The keys for the game. `game_id` outranks the rest, and `id` is one only if it repeats."""
    so_named = list(filter(is_game_id, columns))
    filled = [key for key in so_named if any(map(token, columns[key]))] or so_named
    ids = list(filter(None, map(token, columns.get("id", ()))))
    if not filled:
        return ["id"] if len(set(ids)) < len(ids) else []

    def groups(key: str) -> object:
        first_places: dict[str, int] = {}
        return [first_places.setdefault(str(id), n) for n, id in enumerate(columns[key])]

    return _unless_alike(list(filter(_PLAIN_GAME_ID.fullmatch, filled)) or filled, groups)


def fault_in_numbers(name: str, numbers: Sequence[int], first: int) -> str | None:
    """What is wrong with a game's move numbers, which are sorted and should start at `first`.

    They have no gap, and come once each or else twice each, as in 1, 1, 2, 2, 3.
    """
    if numbers[0] != first:
        return f"{name} starts at {numbers[0]}, and not at {first}, so rows may be lost"
    for earlier, later in pairwise(numbers):
        if later > earlier + 1:
            return f"{name} goes from {earlier} to {later}, so a row is lost"
    if numbers[-1] - first + 1 == len(numbers):
        return None
    for number, times in Counter(numbers).items():
        if times > 2:
            return f"{name} is {number} in {times} rows, so two games may share an id"
        if times == 1 and number != numbers[-1]:
            return f"{name} repeats, but is {number} only once, so a row is lost or is there twice"
    return None


def movers_of_one_game(moves: Sequence[MoveObject]) -> Movers | None:
    """The movers of a list. It is refused if its fields say that it is not one game in order."""
    keys = dict.fromkeys(key for move in moves for key in move)
    columns = {key: [move.get(key) for move in moves] for key in keys}
    for key in game_keys(columns):
        if len(set(map(token, columns[key])) - {""}) > 1:
            advice = f"for a file of them, use {option('check_games', '--file')}"
            raise MalformedMovesError(None, f"{quote(key)} tells of several games; {advice}")
    for key in ply_keys(columns):
        _check_numbers(quote(key), list(map(token, columns[key])))
    match mover_keys(columns):
        case [one, other, *_]:
            reason = f"{quote(one)} and {quote(other)} both name the movers, and they disagree"
            raise MalformedMovesError(None, reason)
        case [key]:
            return Movers(columns[key], quote(key))
    return None


def _check_numbers(name: str, words: list[str]) -> None:
    """A list is played as it is given. It may go on from a board, and so start at any number."""
    if not all(word.isdecimal() and len(word) < 10 for word in words):
        if any(words):
            raise MalformedMovesError(None, f"{name} is not a whole number in every move")
        return
    numbers = list(map(int, words))
    for place, (earlier, later) in enumerate(pairwise(numbers), 2):
        if later < earlier:
            problem = f"{name} goes from {earlier} to {later}; sort the moves by it"
            raise MalformedMovesError(place, problem)
    fault = fault_in_numbers(name, numbers, first=numbers[0])
    if fault is not None:
        raise MalformedMovesError(None, fault)


def _unless_alike(keys: list[str], says: Callable[[str], object]) -> list[str]:
    """The keys; or just the first, if they all say the same."""
    are_alike = len(keys) < 2 or all(says(key) == says(keys[0]) for key in keys)
    return keys[:1] if are_alike else keys
