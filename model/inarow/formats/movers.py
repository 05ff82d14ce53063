"""Who made each move, where a game says so, and the check that they took turns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from ..board import Move
from ..errors import IllegalMoveError, MalformedMovesError, quote
from ..game import OPPONENT, Player, player_at
from .cells import token

MARK_NAMES: Mapping[str, Player] = {"x": "X", "o": "O"}


class Movers(NamedTuple):
    """The mover of each move. Any that `marks` lacks is only a name, and a blank says nothing."""

    names: Sequence[object]
    source: str  # what named them, for a note
    marks: Mapping[str, Player] = MARK_NAMES
    wording: str = "{mover}"  # of who is out of turn; it may show the {move} too

    def first_to_move(self) -> Player | None:
        """The player who makes the first move, if any mover is named by a mark."""
        for number, mover in enumerate(self.names, 1):
            mark = self.marks.get(token(mover))
            if mark is not None:
                return mark if number % 2 == 1 else OPPONENT[mark]
        return None

    def check_are_marks(self) -> None:
        """Refuse a mover that is only a name, or is blank. Neither can be tied to a side."""
        for number, mover in enumerate(self.names, 1):
            if token(mover) not in self.marks:
                reason = f"when play goes on from a board, a mover is X or O, not {quote(mover)}"
                raise MalformedMovesError(number, reason)

    def shown(self, mover: object) -> str:
        """A mover, for a message."""
        return token(mover).upper() if token(mover) in self.marks else quote(mover)


def in_turn(
    moves: Iterable[Move], movers: Movers, first: Player, name: Callable[[Move], str]
) -> Iterator[Move]:
    """The moves, up to any that is made by the wrong player. `first` is due to make the first."""
    names_of_marks = {mark: each for each, mark in movers.marks.items()}
    players: dict[str, Player] = {}  # whom each mover so far has played as
    shown: dict[Player, str] = {}
    each_mover = chain(movers.names, repeat(None))
    for number, (move, mover) in enumerate(zip(moves, each_mover, strict=False), 1):
        who = token(mover)
        due = player_at(number, first)
        player = movers.marks.get(who) or players.get(who)
        if player == OPPONENT[due]:
            subject = movers.wording.format(mover=movers.shown(mover), move=name(move))
            by_mark = movers.shown(names_of_marks[due]) if who in movers.marks else "the other"
            reason = f"{subject} is out of turn: {shown.get(due, by_mark)} is to move"
            raise IllegalMoveError(number, reason)
        if who != "" and who not in players:
            if due in shown:
                reason = f"{movers.shown(mover)} is a third player: {shown[due]} is to move"
                raise IllegalMoveError(number, reason)
            players[who] = due
            shown[due] = movers.shown(mover)
        yield move
