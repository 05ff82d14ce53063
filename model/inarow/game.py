"""The game being played: its size, the line length, who starts, and whether marks fall."""

from dataclasses import dataclass

from .errors import quote

MAX_SIDE = 2000
OPPONENT = {"X": "O", "O": "X"}

WORK_LIMIT = 1_000_000
"""Positions that a gravity search may visit. A 6x7 board has at most 7**7 = 823,543."""


@dataclass(frozen=True)
class Game:
    """Two players take turns on `rows` x `cols` cells until one has `k` in a row.

    `first` is "X", "O" or "either". With `gravity`, a mark falls to the bottom of its column.
    """

    rows: int = 3
    cols: int = 3
    k: int = 3
    first: str = "X"
    gravity: bool = False

    def __post_init__(self) -> None:
        for name in ("rows", "cols", "k"):
            value = getattr(self, name)
            if type(value) is not int or not 1 <= value <= MAX_SIDE:
                raise ValueError(f"{name} must be an int from 1 to {MAX_SIDE}, not {quote(value)}")
        if self.first not in ("X", "O", "either"):
            raise ValueError(f'first must be "X", "O" or "either", not {quote(self.first)}')
        if self.gravity not in (True, False):
            raise ValueError(f"gravity must be True or False, not {quote(self.gravity)}")

    @property
    def area(self) -> int:
        """The number of cells."""
        return self.rows * self.cols

    @property
    def starters(self) -> tuple[str, ...]:
        """The players who may move first."""
        return ("X", "O") if self.first == "either" else (self.first,)

    def __str__(self) -> str:
        gravity = ", gravity" if self.gravity else ""
        return f"{self.rows}x{self.cols}, k={self.k}, {self.first} first{gravity}"


TIC_TAC_TOE = Game()
GOMOKU = Game(15, 15, 5)
CONNECT_FOUR = Game(6, 7, 4, gravity=True)


def player_at(ply: int, first: str) -> str:
    """Who makes move number `ply`, counting from 1."""
    return first if ply % 2 else OPPONENT[first]
