"""Asks about a field that is not read, but looks able to fill a role that is empty."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from ..errors import BoardError, quote
from ..formats.cells import token
from ..formats.move_objects import fault_in_numbers, is_game_id
from ..formats.movers import MARK_NAMES
from .fields import Field, Fields, Values, as_typed, mostly
from .filtering import meaning_of
from .names import (
    has_a_user,
    is_a_player,
    is_a_result,
    is_a_time,
    is_an_id,
    is_an_index,
    truth_when_played,
)
from .order_keys import sort_keys, unreadable
from .questions import Offer, Question
from .reading import Request
from .roles import Roles, game_among, repeats
from .values import as_key, filled_keys

Games = Callable[[], Iterable[Sequence[Values]]]
"""Gives the rows of each game, as often as it is called."""

_MEANINGS = {
    "columns": "a whole game",
    "game_id": "which game a row belongs to",
    "mover": "who moved",
    "ply": "the number of each move",
    "sort_by": "the order of the moves",
}
_LIKE_A_TIME = re.compile(
    r"""(?xi) \d:\d\d | \d{4}[-/.]\d\d?[-/.]\d | \d[-/.]\d\d?[-/.]\d\d | ^P[\dT].*[DHMS]$
      | ^1\d{9}(\d{3})*(\.\d+)?$                                      # a time since 1970
      | \b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ .,-]+\d"""
)
_LONGEST_TIME = 60  # characters; a longer text is prose that mentions one


class RoleQuestions:
    """The questions about one table's unread fields. Each is raised as a `Question`."""

    def __init__(self, roles: Roles, every: Sequence[Field], request: Request) -> None:
        self._roles = roles
        self._every = every
        self._request = request

    def about(self, field: Field, *roles: str, finding: str | None = None) -> Question:
        """The question whether the field fills one of these roles, or is to be ignored."""
        return _question(field, self._every, self._request, roles, finding)

    def ask_about_the_game(self) -> None:
        """Ask about a field that repeats a value and is not constant, unless a time or a result."""
        for field in sorted(self._roles.unread, key=lambda field: not is_an_id(field.name or "")):
            name = field.name or ""
            kinds = len(set(filled_keys(field.values)))
            if repeats(field) and not (kinds < 2 or is_a_time(name) or is_a_result(name)):
                roles = ["game_id"]
                if kinds == 2 and self._roles.mover is None:
                    roles.append("mover")
                if is_an_index(name) or holds_times(field):
                    roles.append("sort_by")
                raise self.about(field, *roles)

    def ask_about_marks(self) -> None:
        """With no mover, ask about a field that holds only X and O, unless named as a result."""
        for field in self._roles.unread if self._roles.mover is None else ():
            marks = set(map(token, field.values)) - {""}
            if marks <= MARK_NAMES.keys() and not is_a_result(field.name or ""):
                raise self.about(field, "mover")

    def ask_about_whole_games(self, games: Games) -> None:
        """Ask each question that needs a game's rows to be together."""
        roles = self._roles
        for field in roles.unread:
            name = field.name or ""
            if roles.ply is None:
                self._ask_about_numbers(field, games)
                if is_game_id(field.key) and not self._request.game_id:
                    self._ask_about_a_second_id(field, games)
            if roles.ply is None and roles.order is None:
                self._ask_about_the_order(field, games)
            if roles.mover is None and has_a_user(name):
                kinds = [len(set(each)) == 2 for each in _in_each(games, field) if len(each) > 1]
                if kinds and mostly(bool, kinds):
                    raise self.about(field, "mover")

    def _ask_about_numbers(self, field: Field, games: Games) -> None:
        """Ask about a field that numbers the moves of some games, and has lost some in another."""
        if not (repeats(field) and _holds_whole_numbers(field)):
            return
        starts = set()
        has_a_gap = False
        for texts in _in_each(games, field):
            if not all(map(_is_whole, texts)) or max(Counter(texts).values()) > 2:
                return
            numbers = sorted(map(int, texts))
            if fault_in_numbers("", numbers, first=min(numbers[0], 1)) is not None:
                has_a_gap = True
            elif numbers[-1] > numbers[0]:
                starts.add(numbers[0])
        if len(starts) + has_a_gap > 1:
            finding = "numbers the moves of some games, and has a gap in another"
            raise self.about(field, "ply", finding=finding)

    def _ask_about_a_second_id(self, field: Field, games: Games) -> None:
        """With no move numbers to show it, games that share an id would be played as one."""
        if any(len(set(values)) > 1 for values in _in_each(games, field)):
            alone = as_typed(self._roles.game, self._every)
            both = as_typed((*self._roles.game, field), self._every)
            offers = [
                Offer(f"if {quote(alone)} alone tells the games apart", "game_id", alone),
                Offer("if it takes both", "game_id", both),
            ]
            raise Question(f"the field {quote(field.name)} changes within a game", offers)

    def _ask_about_the_order(self, field: Field, games: Games) -> None:
        """Ask about consecutive numbers, row ids or times that are out of order in some game."""
        name = field.name or ""
        has_times = holds_times(field)
        is_named_otherwise = is_a_result(name) or (is_a_player(name) and not is_an_index(name))
        if is_named_otherwise or not (has_times or _holds_whole_numbers(field)):
            return
        is_out_of_order = False
        lead_of_consecutive = 0  # games in which the field is consecutive, less the others
        for texts in _in_each(games, field):
            if len(set(texts)) == 1:
                lead_of_consecutive -= len(texts) > 1
                continue
            try:
                keys = sort_keys("it", texts)
            except BoardError:
                if has_times:
                    finding = f"may give the order of the moves, but {unreadable(texts[0])}"
                    raise self.about(field, finding=finding) from None
                return
            is_out_of_order |= keys != sorted(keys)
            lead_of_consecutive += 1 if _are_consecutive(keys) else -1
        is_a_counter = is_an_id(name) or is_an_index(name) or lead_of_consecutive >= 0
        if is_out_of_order and (has_times or is_a_counter):
            raise self.about(field, "sort_by")


def ask_about_flags(
    rows: Sequence[Values], fields: Fields, every: Sequence[Field], request: Request
) -> None:
    """Ask about a flag, such as `valid`, that says in one of these rows that a move was refused."""
    for field in flags_among(fields, request):
        played = truth_when_played(field.name or "")
        if any(meaning_of(row[field.number]) is (not played) for row in rows):
            typed = as_typed((field,), every)
            spelled = (as_key(each) for each in field.values if meaning_of(each) is played)
            is_blank_when_played = "" in map(meaning_of, field.values)
            value = next(spelled, "" if is_blank_when_played else str(played).lower())
            offer = Offer("to leave those out", "where", {**request.where, typed: value})
            finding = f"the field {quote(typed)} says that some moves were refused"
            raise Question(finding, [offer, _ignoring("to play them", typed, request)])


def flags_among(fields: Fields, request: Request) -> Fields:
    """The fields that are named as a flag is, and of which the user has said nothing."""
    spoken_of = set(map(token, request.where))
    flags = (each for each in fields if truth_when_played(each.name or "") is not None)
    return tuple(
        field for field in flags if spoken_of.isdisjoint([field.key, str(field.number + 1)])
    )


def game_of_each_board(unread: Fields, every: Sequence[Field], request: Request) -> Fields:
    """The game's id in a log of boards. With none, ask about a field whose values come back."""
    game = game_among(unread, every)
    for field in () if game or request.is_trial else unread:
        name = field.name or ""
        ids = filled_keys(field.values)
        runs = [value for value, _ in groupby(ids)]
        comes_back = len(set(runs)) < len(runs)
        is_named_otherwise = is_a_time(name) or is_a_result(name) or is_a_player(name)
        may_be_an_id = is_an_id(name) or not (is_named_otherwise or is_an_index(name))
        if comes_back and may_be_an_id and not MARK_NAMES.keys() & map(token, ids):
            raise _question(field, every, request, ["game_id"])
    return game


def _question(
    field: Field,
    every: Sequence[Field],
    request: Request,
    roles: Sequence[str],
    finding: str | None = None,
) -> Question:
    typed = as_typed((field,), every)
    offers = [Offer(f"if it gives {_MEANINGS[role]}", role, typed) for role in roles]
    if finding is None:
        finding = f"has values such as {quote(filled_keys(field.values)[0])}, and is not read"
    ignoring = _ignoring("to go on without it", typed, request)
    return Question(f"the field {quote(typed)} {finding}", [*offers, ignoring])


def _ignoring(condition: str, typed: str, request: Request) -> Offer:
    return Offer(condition, "ignore", ",".join(filter(None, [request.ignore, typed])))


def _in_each(games: Games, field: Field) -> Iterator[list[str]]:
    """What the field holds in each game that has any of it."""
    in_each = (filled_keys([row[field.number] for row in rows]) for rows in games())
    return filter(None, in_each)


def holds_times(field: Field) -> bool:
    """Whether most values look like dates or times, in any spelling."""
    return mostly(_is_like_a_time, filled_keys(field.values))


def _is_like_a_time(text: str) -> bool:
    return len(text) <= _LONGEST_TIME and _LIKE_A_TIME.search(text) is not None


def _is_whole(text: str) -> bool:
    return text.isdecimal() and len(text) < 20


def _holds_whole_numbers(field: Field) -> bool:
    return all(map(_is_whole, filled_keys(field.values)))


def _are_consecutive(keys: list[float]) -> bool:
    numbers = set(keys)
    return max(numbers) - min(numbers) == len(numbers) - 1 and 2 * len(numbers) >= len(keys)
