"""Reads a game that is a list of move objects. Its moves have the same roles as a log's rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..errors import BoardError, quote
from ..formats.cells import token
from ..formats.move_objects import as_move_object, game_keys
from ..formats.printed import parse
from .fields import Field, FieldError, Values, known, mostly, named, with_values
from .filtering import Filter
from .game_fields import Games
from .move_rows import MoveRows, OtherGames
from .questions import Offer, Question
from .reading import Request
from .role_questions import RoleQuestions, ask_about_flags
from .roles import Roles, roles_in
from .values import as_key

_Objects = list[dict[str, Any]]


def lists_of_moves(
    values: Sequence[object], is_one_value: bool, games: Games, request: Request
) -> tuple[set[str], str | None]:
    """The keys of a JSON sample whose lists of objects are each a game, with "" for no key.

    If the user has named the key of a move's place within those lists, that is given too.
    """
    lists = defaultdict[str, list[_Objects]](list)
    for value in values:
        for key, objects in _lists_of_objects("", value, games):
            if objects is not value or not is_one_value:  # which is a table
                lists[key].append(objects)
    wanted = token(request.columns)
    list_key, _, place = wanted.rpartition(".")
    if list_key not in lists or not list_key:
        list_key, place = "", wanted
    if wanted in lists and wanted:
        keys, place = [wanted], ""
    elif list_key:
        keys = [list_key]
    else:
        keys = [key for key, found in lists.items() if _have_a_place(found, place, games)]
    if place and len(keys) > 1:
        offers = [Offer(f"for {quote(key)}", "columns", f"{key}.{place}") for key in keys]
        raise Question(f"{quote(place)} is a key in more than one list", offers)
    is_one_list = sum(len(lists[key]) for key in keys) == 1
    if is_one_list and keys[0] not in (games.key, list_key, wanted, ""):  # it may be a whole log
        return set(), None
    if not wanted and games.key in lists:
        keys.append(games.key)
    of_one_game = {
        key for key in keys if not any(_has_several_games(each, request) for each in lists[key])
    }
    return of_one_game, place if of_one_game and place else None


class MoveLists:
    """Reads the lists of a file. `place` is the key of a move's place, if the user has named it."""

    def __init__(self, games: Games, request: Request, place: str | None, wanted: Filter) -> None:
        self._games = games
        self._request = request._replace(game_id=None)
        self._place = place
        self._wanted = wanted
        self._are_in_order = True  # of the sample
        self._others = OtherGames(lambda: self._are_in_order)

    def are_among(self, sample: Iterable[object]) -> bool:
        """Whether any of the values is such a list. If so, a doubt about their keys is asked."""
        lists = [objects for objects in map(_as_objects, sample) if objects]
        fields, _ = _table_of([move for objects in lists for move in objects])
        games = [self._wanted.of_list(fields, _rows_of(each, fields), False) for each in lists]
        rows = [row for game in games for row in game]
        fields = with_values(fields, rows)
        roles = self._roles_in(fields) if lists else None
        if roles is not None:
            moves = MoveRows(roles, self._games.shapes, self._others)
            moves.see(rows)
            self._are_in_order = all(map(moves.are_in_order, games))
        if roles is not None and not self._request.is_trial:
            ask_about_flags(rows, roles.unread, fields, self._request)
            questions = RoleQuestions(roles, fields, self._request)
            questions.ask_about_marks()
            questions.ask_about_whole_games(lambda: games)
        return bool(lists)

    def spelling(self, value: object) -> object:
        """The moves in order, with their movers. Any other value is left to the move reader."""
        objects = _as_objects(value)
        if not objects or _has_several_games(objects, self._request):
            return value
        fields, rows = _table_of(objects)
        try:
            rows = self._wanted.of_list(fields, rows)
            if len(rows) < len(objects):
                fields = with_values(fields, rows)
            roles = self._roles_in(fields)
            if roles is None:
                return value
            ask_about_flags(rows, roles.unread, fields, self._request)
            moves = MoveRows(roles, self._games.shapes, self._others)
            moves.see(rows)
            for number, row in enumerate(rows, 1):
                if lack := moves.lack_in(row):
                    raise BoardError(f"move {number}: {lack}")
            return moves.spelling(rows)
        except BoardError as error:
            return error

    def _roles_in(self, fields: list[Field]) -> Roles | None:
        ignored = known(self._request.ignore, fields)
        present = [field for field in fields if field not in ignored]
        places = [named(self._place, fields)] if self._place else self._games.places(present)
        place, *rivals = places or [()]
        if rivals:
            typed = [",".join(field.key for field in each) for each in (place, *rivals)]
            offers = [Offer(f"for {quote(each)}", "columns", each) for each in typed]
            raise Question("a move's place could be under more than one key", offers)
        if not place and self._games.places(fields):
            raise FieldError("the key of the moves' places is one that you have said to ignore")
        others = tuple(field for field in present if field not in place)
        return roles_in(place, others, fields, self._request) if place else None


def _lists_of_objects(key: str, value: object, games: Games) -> Iterator[tuple[str, _Objects]]:
    if isinstance(value, dict):
        for name, member in value.items():
            is_by_id = key == games.key and isinstance(member, list)
            is_of_games = is_by_id or token(name) == games.plural_key
            yield from _lists_of_objects(games.key if is_of_games else token(name), member, games)
    elif isinstance(value, list):
        if value and all(isinstance(member, dict) for member in value):
            yield key, value
        for member in value:
            yield from _lists_of_objects("" if isinstance(member, dict) else key, member, games)


def _have_a_place(lists: list[_Objects], place: str, games: Games) -> bool:
    fields, _ = _table_of([move for objects in lists for move in objects[:10]])
    if not place:
        return bool(games.places(fields))
    so_named = [field for field in fields if field.key in map(token, place.split(","))]
    return any(mostly(games.shapes.could_be_a_move, field.values) for field in so_named)


def _has_several_games(objects: _Objects, request: Request) -> bool:
    fields, _ = _table_of(objects)
    ignored = known(request.ignore, fields)
    present = {field.key: field.values for field in fields if field not in ignored}
    keys = set(game_keys(present)) - {"id"}
    standard = [field for field in fields if field.key in keys]
    ids = known(request.game_id, fields) or standard
    return any(len(set(map(as_key, field.values))) > 1 for field in ids)


def _as_objects(value: object) -> _Objects | None:
    """The value as a list of objects, if it is one, or is the text of one."""
    if isinstance(value, str) and value.lstrip().startswith("[") and "{" in value:
        with suppress(BoardError):
            value = parse(value)
    if isinstance(value, list) and all(isinstance(member, dict) for member in value):
        return value
    return None


def _table_of(objects: _Objects) -> tuple[list[Field], list[Values]]:
    names = dict.fromkeys(name for move in objects for name in move)
    by_key = {token(name): name for name in reversed(names)}
    fields = [Field(number, name) for number, name in enumerate(reversed(by_key.values()))]
    rows = _rows_of(objects, fields)
    return with_values(fields, rows), rows


def _rows_of(objects: _Objects, fields: list[Field]) -> list[Values]:
    keys = [field.key for field in fields]
    return [list(map(as_move_object(move).get, keys)) for move in objects]
