"""The game being played, and the ways in which it can stand."""

from dataclasses import dataclass
from enum import StrEnum
from operator import index
from typing import SupportsIndex

from .errors import quote

MAX_SIDE = 2000
OPPONENT = {"X": "O", "O": "X"}

WORK_LIMIT = 1_000_000
"""Positions that a search may visit. A 6x7 board with gravity has at most 7**7 = 823,543."""


def as_int(value: object) -> int | None:
    """Python's or NumPy's integer as an `int`, or None for anything else, such as True or 2.0."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    return index(value)


@dataclass(frozen=True)
class Game:
    """Two players take turns on `rows` x `cols` cells until one has `k` in a row.

    `first` is "X", "O" or "either". With `gravity`, a mark falls to the bottom of its column.

    >>> print(Game(6, 7, 4, gravity=True))
    6x7, k=4, X first, gravity
    """

    rows: int = 3
    cols: int = 3
    k: int = 3
    first: str = "X"
    gravity: bool = False

    def __post_init__(self) -> None:
        for name in ("rows", "cols", "k"):
            given = getattr(self, name)
            if not 1 <= (as_int(given) or 0) <= MAX_SIDE:
                raise ValueError(f"{name} must be an int from 1 to {MAX_SIDE}, not {quote(given)}")
            object.__setattr__(self, name, index(given))
        if self.first not in ("X", "O", "either"):
            raise ValueError(f'first must be "X", "O" or "either", not {quote(self.first)}')
        if self.gravity not in (True, False):
            raise ValueError(f"gravity must be True or False, not {quote(self.gravity)}")
        object.__setattr__(self, "gravity", bool(self.gravity))

    @property
    def area(self) -> int:
        """The number of cells."""
        return self.rows * self.cols

    @property
    def starters(self) -> tuple[str, ...]:
        """The players who may move first."""
        return ("X", "O") if self.first == "either" else (self.first,)

    def started_by(self, first: str) -> "Game":
        """This game, with that starter."""
        if first == self.first:
            return self
        return Game(self.rows, self.cols, self.k, first, self.gravity)

    def __str__(self) -> str:
        gravity = ", gravity" if self.gravity else ""
        return f"{self.rows}x{self.cols}, k={self.k}, {self.first} first{gravity}"


TIC_TAC_TOE = Game()
GOMOKU = Game(15, 15, 5)
CONNECT_FOUR = Game(6, 7, 4, gravity=True)
NAMED_GAMES = {"tic-tac-toe": TIC_TAC_TOE, "gomoku": GOMOKU, "connect-four": CONNECT_FOUR}


class Status(StrEnum):
    """How the game stands."""

    X_WON = "x_won"
    O_WON = "o_won"
    DRAW = "draw"
    PENDING = "pending"
    UNREACHABLE = "unreachable"

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> None:
        raise ValueError(f"{quote(value)} is not a status; choose from {', '.join(cls)}")

    def __eq__(self, other: object) -> bool:
        # A misspelt status would otherwise count no boards, and none can be the right answer.
        if type(other) is str and other not in _STATUSES and other.lower().startswith(_STEMS):
            from warnings import warn

            warn(f"{quote(other)} is not a status; choose from {', '.join(Status)}", stacklevel=2)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


_STATUSES = {status.value for status in Status}
_STEMS = ("x_", "o_", "x w", "o w", "x-w", "o-w", "xw", "ow", "draw", "tie", "pend", "unreach")


def standing(x_has_line: bool, o_has_line: bool, full: bool) -> Status:
    """How a valid board stands."""
    if x_has_line or o_has_line:
        return Status.X_WON if x_has_line else Status.O_WON
    return Status.DRAW if full else Status.PENDING


def player_at(ply: int, first: str) -> str:
    """Who makes move number `ply`, counting from 1."""
    return first if ply % 2 else OPPONENT[first]


def check_game(game: object, work_limit: float = WORK_LIMIT) -> None:
    """Refuse what is not a game, or not a work limit."""
    if not isinstance(game, Game):
        raise TypeError(f"game is a Game, such as GOMOKU or Game(4, 4, 3), not {quote(game)}")
    if work_limit < 0:
        raise ValueError(f"the work limit cannot be negative, not {quote(work_limit)}")
