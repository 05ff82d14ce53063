"""Moves that are objects or rows, whose keys say where each was played, by whom, and when."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..errors import MalformedMovesError, option, quote
from .cells import token
from .movers import MARK_NAMES, Movers

# In each list, a key outranks those after it: beside `cell`, `move` is the move's number.
MOVER_KEYS = ("mark", "symbol", "color", "colour", "side", "player")
PLACE_KEYS = ("cell", "col", "column", "position", "move")
COLUMN_KEYS = ("col", "column")

_GAME_ID = re.compile(r"(game|match|episode|session)[ _-]?(id|uuid|no|num|number|idx|index|#)?")
_PLY = re.compile(r"ply|(move|turn)[ _-]?(no|num|number|idx|index|#)")

MoveObject = Mapping[str, object]
"""A move's fields, with the keys in lower case."""


def as_move_object(value: Mapping[Any, object]) -> MoveObject:
    """The same fields, however their keys are spaced or capitalised."""
    return {token(key): field for key, field in value.items()}


def coordinates_of(move: MoveObject) -> list[object] | None:
    """The row and the column, after any layer; or None if the move lacks either."""
    columns = [key for key in COLUMN_KEYS if key in move]
    if "row" not in move or not columns:
        return None
    return [move[key] for key in ("layer", "row", columns[0]) if key in move]


def place_keys(keys: Collection[str], has_gravity: bool) -> list[str]:
    """Those of the keys that could hold a whole move, the likeliest first."""
    return [key for key in PLACE_KEYS if key in keys and (has_gravity or key not in COLUMN_KEYS)]


def is_game_id(key: str) -> bool:
    """True of `game_id`, `match` and the like."""
    return _GAME_ID.fullmatch(key) is not None


def is_ply(key: str) -> bool:
    """True of `ply`, `move_number` and the like."""
    return _PLY.fullmatch(key) is not None


def _game_id_keys(moves: Sequence[MoveObject]) -> list[str]:
    """The keys that tell which game a move is of. A plain `id` is the move's own if it never
    repeats.
    """
    keys = [key for key in _keys_in(moves) if is_game_id(key)]
    ids = [token(move.get("id")) for move in moves]
    id_repeats = any(one == other != "" for one, other in pairwise(ids))
    return ["id"] if id_repeats and not keys else keys


def movers_in(moves: Sequence[MoveObject]) -> Movers | None:
    """The movers, under the key that names them by their marks, or else under the likeliest."""
    present = _keys_in(moves)
    found = []
    for key in MOVER_KEYS:
        if key in present:
            found.append(Movers([move.get(key) for move in moves], quote(key)))
    by_marks = [movers for movers in found if MARK_NAMES.keys() & map(token, movers.names)]
    by_names = [movers for movers in found if any(map(token, movers.names))]
    return next(iter(by_marks or by_names or found), None)


def check_one_game_in_order(moves: Sequence[MoveObject]) -> None:
    """Refuse moves whose own fields say that they are of several games, or are shuffled."""
    for key in _game_id_keys(moves):
        if len({token(move[key]) for move in moves if key in move}) > 1:
            advice = f"for a file of them, use {option('check_games', '--file')}"
            raise MalformedMovesError(None, f"{quote(key)} tells of several games; {advice}")
    for key in filter(is_ply, _keys_in(moves)):
        plies = [token(move.get(key)) for move in moves]
        for number, (earlier, later) in enumerate(pairwise(plies), 2):
            step = int(later) - int(earlier) if _is_a_ply(earlier) and _is_a_ply(later) else 1
            if step not in (0, 1):
                advice = "sort the moves by it" if step < 0 else "a move is lost, or out of order"
                problem = f"{quote(key)} goes from {earlier} to {later}; {advice}"
                raise MalformedMovesError(number, problem)


def _keys_in(moves: Sequence[MoveObject]) -> list[str]:
    return list(dict.fromkeys(key for move in moves for key in move))


def _is_a_ply(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
