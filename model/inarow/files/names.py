"""What a field's name says that it holds, when that is not a board or a game."""

import re
from functools import lru_cache

from ..formats.move_objects import MOVER_KEYS, is_game_id, is_ply

# Each pattern is matched against the last word of a name, so `row_id` and `rowId` are both ids.
_ID = re.compile(r"[gu]?id|[ug]uid|key")
_INDEX = re.compile(r"|index|idx|no|num|number|step|turn|round|ply|#")
_COUNT = re.compile(r"count|length|len|total|plies|depth|size")
_TIME = re.compile(r"time(stamp)?|date(time)?|at|ts|ms|sec(ond)?s|duration|elapsed|year")
_RESULT = re.compile(r"win(ner)?|won|result|outcome|class|label|target|status|score|reward|value")
_PLAYER = re.compile(rf"{'|'.join(MOVER_KEYS)}|mover|user|turn|next|rating|elo")
_ALLOWED = re.compile(r"valid|legal|accepted|allowed|ok|success(ful)?|applied")
_REFUSED = re.compile(r"invalid|illegal|rejected|refused|failed")
_STARTS_AS_A_COUNT = re.compile(r"(?i)(n|num|total)[ _-].*")
_DATA_FRAMES_INDEX = re.compile(r"Unnamed: \d+|__index_level_\d+__")


def is_an_id(name: str) -> bool:
    """True of `id`, `gid` and `matchId`."""
    return _ends_with(_ID, name) or is_game_id(name.strip().lower())


def is_an_index(name: str) -> bool:
    """True of `step` and `move_number`, and of the index column that pandas writes."""
    is_a_frames = _DATA_FRAMES_INDEX.fullmatch(name) is not None
    return is_a_frames or _ends_with(_INDEX, name) or is_ply(name.strip().lower())


def is_a_count(name: str) -> bool:
    """True of `length` and `n_moves`."""
    return _ends_with(_COUNT, name) or _STARTS_AS_A_COUNT.fullmatch(name) is not None


def is_a_time(name: str) -> bool:
    """True of `timestamp`, `created_at` and `think_ms`."""
    return _ends_with(_TIME, name)


def is_a_result(name: str) -> bool:
    """True of `winner`, `class` and `final_score`."""
    return _ends_with(_RESULT, name)


def is_a_player(name: str) -> bool:
    """True of `color`, `currentPlayer` and `to_move`."""
    return _ends_with(_PLAYER, name) or _words_of(name)[-2:] == ["to", "move"]


def has_a_user(name: str) -> bool:
    """True of `username` and `playerId`."""
    return "user" in name.lower() or "player" in name.lower()


@lru_cache(256)  # each list of moves has the same few keys
def truth_when_played(name: str) -> bool | None:
    """What a flag holds for a move that counts: True for `is_valid`, and False for `rejected`.

    Any other name is no flag's, and gives None.
    """
    words = [word for word in _words_of(name) if word != "move"] or [""]
    if _ALLOWED.fullmatch(words[-1]):
        return True
    return False if _REFUSED.fullmatch(words[-1]) else None


def is_something_else(name: str) -> bool:
    """Whether the name is that of an id, an index, a count, a time, a result or a player."""
    is_a_plain_id = _ends_with(_ID, name)  # a field named `game` may well hold one
    kinds = (is_an_index, is_a_count, is_a_time, is_a_result, is_a_player)
    return is_a_plain_id or any(is_of_kind(name) for is_of_kind in kinds)


def _ends_with(word: re.Pattern[str], name: str) -> bool:
    return any(map(word.fullmatch, [name.strip().lower(), _words_of(name)[-1]]))


def _words_of(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip())
    return re.split(r"[\s_.-]+", spaced.lower().strip("_."))
