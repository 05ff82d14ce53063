"""The game being played: its board, whose turn it is, and who has won."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import islice
from operator import index
from typing import Any, Literal, SupportsIndex

from .errors import quote

Player = Literal["X", "O"]
Starter = Literal["X", "O", "either"]
StatusName = Literal["x_won", "o_won", "draw", "pending", "unreachable"]
Outcome = Literal["A", "B", "Draw", "Pending"]
"""How a game stands, where A is whoever moved first."""

PLAYERS: tuple[Player, Player] = ("X", "O")
OPPONENT: dict[str, Player] = {"X": "O", "O": "X"}

MAX_SIDE = 2000
# With wrap, layers or lines, each line is listed, so these keep the list quick to make.
MAX_LISTED_AREA = 10_000
MAX_LINES = 10_000
MAX_LINE_CELLS = 200_000

WORK_LIMIT = 1_000_000
"""Positions that a search may visit. A 6x7 board with gravity has at most 7**7 = 823,543."""

_UNSUPPORTED = [
    ("exact", "gravity"), ("exact", "wrap"), ("exact", "layers"), ("exact", "lines"),
    ("layers", "gravity"), ("lines", "wrap"),
]  # fmt: skip


class Status(StrEnum):
    """How the game stands on a board. Each member equals its text.

    >>> Status.X_WON == "x_won", Status("o_won").winner
    (True, 'O')
    """

    X_WON = "x_won"
    O_WON = "o_won"
    DRAW = "draw"
    PENDING = "pending"
    UNREACHABLE = "unreachable"

    @property
    def winner(self) -> Player | None:
        """X, O or None."""
        return _WINNERS.get(self)

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> None:
        raise ValueError(f"{quote(value)} is not a status; choose from {', '.join(cls)}")


_WINNERS: dict[Status, Player] = {Status.X_WON: "X", Status.O_WON: "O"}


def player_at(ply: int, first: Player) -> Player:
    """Who makes move number `ply`, counting from 1."""
    return first if ply % 2 == 1 else OPPONENT[first]


def marks_after(ply: int, first: Player) -> dict[Player, int]:
    """How many marks each player has after that many moves."""
    return {first: (ply + 1) // 2, OPPONENT[first]: ply // 2}


@dataclass(frozen=True, repr=False)
class Game:
    """Two players take turns to mark cells, until one has a line or the board is full.

    Args:
        rows: The number of rows, up to 2000.
        cols: The number of columns, up to 2000.
        k: How many marks in a row make a line.
        first: Who moves first: "X", "O", or "either" to allow both.
        gravity: Whether a mark falls to the bottom of its column.
        wrap: Whether lines run on over the edges.
        layers: The rows are cut into this many layers of a solid, and lines run through it.
        lines: Sets of (row, col) cells that win, in place of the straight lines.
        exact: Whether a run of more than k fails to win.
        misere: Whether the player who makes a line loses.

    Raises:
        ValueError: If a value is out of range, or two variants do not combine.

    >>> print(Game(6, 7, 4, gravity=True))
    6x7, k=4, X first, gravity
    """

    rows: int = 3
    cols: int = 3
    k: int = 3
    first: Starter = "X"
    gravity: bool = False
    _: KW_ONLY
    wrap: bool = False
    layers: int = 1
    lines: Collection[Collection[Sequence[int]]] | None = None
    exact: bool = False
    misere: bool = False

    def __post_init__(self) -> None:
        # Each field is stored as a plain Python value, so that equal games compare equal.
        for name in ("rows", "cols", "k", "layers"):
            object.__setattr__(self, name, _checked_size(name, getattr(self, name)))
        for name in ("gravity", "wrap", "exact", "misere"):
            object.__setattr__(self, name, _checked_flag(name, getattr(self, name)))
        if self.first not in ("X", "O", "either"):
            raise ValueError(f'first must be "X", "O" or "either", not {quote(self.first)}')
        if self.lines is not None:
            object.__setattr__(self, "lines", _sorted_lines(self.lines, self.rows, self.cols))
        _check_variant(self)

    @property
    def area(self) -> int:
        """The number of cells."""
        return self.rows * self.cols

    @property
    def starters(self) -> tuple[Player, ...]:
        """The players who may move first."""
        return PLAYERS if self.first == "either" else (self.first,)

    @property
    def starter(self) -> Player:
        """Who moves first, where one must be chosen: X if either may."""
        return "X" if self.first == "either" else self.first

    @property
    def is_grid(self) -> bool:
        """Whether the lines are just the straight ones of a flat board."""
        return not self.wrap and self.layers == 1 and self.lines is None

    @property
    def rules_suffice(self) -> bool:
        """Whether the rules alone decide a board. If not, the search has the last word."""
        return not (self.gravity or self.exact)

    @property
    def variants(self) -> dict[str, Any]:
        """The keyword-only fields that are not at their defaults."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if field.kw_only and getattr(self, field.name) != field.default
        }

    def status(self, x_has_line: bool, o_has_line: bool, full: bool) -> Status:
        """How a valid board stands, given who has a line and whether it is full."""
        if x_has_line:
            return Status.O_WON if self.misere else Status.X_WON
        if o_has_line:
            return Status.X_WON if self.misere else Status.O_WON
        return Status.DRAW if full else Status.PENDING

    def line_maker(self, status: Status) -> Player | None:
        """Who has the line on a board with this status, if anyone has."""
        winner = status.winner
        if winner is None:
            return None
        return OPPONENT[winner] if self.misere else winner

    def started_by(self, first: Starter) -> Game:
        """This game, with `first` as its starter."""
        return self if first == self.first else _replaced(self, first=first)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._values == other._values

    def __hash__(self) -> int:
        return self._hash

    # Both are kept, because every call looks its game up in some cache.
    @cached_property
    def _values(self) -> tuple[object, ...]:
        return tuple(self.__getstate__().values())

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled. A field that an old pickle lacks has its default."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        always_shown = [field.name for field in fields(self) if not field.kw_only]
        arguments = [f"{name}={getattr(self, name)!r}" for name in [*always_shown, *self.variants]]
        return f"Game({', '.join(arguments)})"

    def __str__(self) -> str:
        lines = f"k={self.k}" if self.lines is None else f"{len(self.lines):,} given lines"
        words = [f"{self.rows}x{self.cols}", lines, f"{self.first} first"]
        if self.layers > 1:
            words.append(f"{self.layers} layers")
        words += [flag for flag in ("gravity", "wrap", "exact", "misere") if getattr(self, flag)]
        return ", ".join(words)


_replaced = lru_cache(maxsize=64)(replace)


def as_int(value: object) -> int | None:
    """Python's or NumPy's integer as an `int`, or None for anything else, such as True or 2.0."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    return index(value)


def check_game(game: object, work_limit: float = WORK_LIMIT) -> None:
    """Refuse what is not a game, or not a work limit."""
    if not isinstance(game, Game):
        raise TypeError(f"game is a Game, such as GOMOKU or Game(4, 4, 3), not {quote(game)}")
    if work_limit < 0:
        raise ValueError(f"the work limit cannot be negative, not {quote(work_limit)}")


def _checked_size(name: str, given: object) -> int:
    size = as_int(given)
    if size is None or not 1 <= size <= MAX_SIDE:
        raise ValueError(f"{name} must be an int from 1 to {MAX_SIDE}, not {quote(given)}")
    return size


def _checked_flag(name: str, given: object) -> bool:
    if given not in (True, False):
        raise ValueError(f"{name} must be True or False, not {quote(given)}")
    return bool(given)


def _check_variant(game: Game) -> None:
    chosen = set(game.variants)
    if game.gravity:
        chosen.add("gravity")
    for pair in _UNSUPPORTED:
        if chosen.issuperset(pair):
            raise ValueError(f"{' with '.join(pair)} is not supported")
    if game.rows % game.layers != 0:
        raise ValueError(f"{game.rows} rows cannot be cut into {game.layers} equal layers")
    if game.is_grid:
        return
    if game.area > MAX_LISTED_AREA:
        raise ValueError(f"wrap, layers and lines are limited to {MAX_LISTED_AREA:,} cells")
    if game.lines is None and game.area * game.k > MAX_LINE_CELLS:
        raise ValueError(f"with wrap or layers, cells times k is limited to {MAX_LINE_CELLS:,}")


def _sorted_lines(lines: object, rows: int, cols: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """Each set of cells once and in order, so that the same game is equal however it is given."""
    found = set()
    cells_allowed = MAX_LINE_CELLS
    for number, line in enumerate(_members(lines, "a list of lists of cells", MAX_LINES)):
        given = _members(line, "a list of cells", cells_allowed)
        if not given:
            raise ValueError(f"in lines, line {number} (counting from 0) is empty")
        cells_allowed -= len(given)
        if cells_allowed < 0 or number == MAX_LINES:
            raise ValueError(
                f"lines are limited to {MAX_LINES:,}, of {MAX_LINE_CELLS:,} cells in all"
            )
        cells = {_cell_of_a_line(cell, rows, cols) for cell in given}
        found.add(tuple(sorted(cells)))
    return tuple(sorted(found))


def _cell_of_a_line(value: object, rows: int, cols: int) -> tuple[int, int]:
    match [as_int(number) for number in _members(value, "a (row, col) cell", 2)]:
        case [int(row), int(col)] if 0 <= row < rows and 0 <= col < cols:
            return row, col
        case [int(), int()]:
            raise ValueError(f"in lines, {quote(value)} is off the {rows}x{cols} board")
    raise ValueError(f"in lines, expected a (row, col) cell, not {quote(value)}")


def _members(value: object, expected: str, most: int) -> list[object]:
    """What a collection holds. It is read to one past `most`, since it may have no end."""
    if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        raise ValueError(f"in lines, expected {expected}, not {quote(value)}")
    return list(islice(value, most + 1))


TIC_TAC_TOE = Game()
GOMOKU = Game(15, 15, 5)
STANDARD_GOMOKU = Game(15, 15, 5, exact=True)
CONNECT_FOUR = Game(6, 7, 4, gravity=True)
QUBIC = Game(16, 4, 4, layers=4)
NAMED_GAMES = {
    "tic-tac-toe": TIC_TAC_TOE,
    "gomoku": GOMOKU,
    "standard-gomoku": STANDARD_GOMOKU,
    "connect-four": CONNECT_FOUR,
    "qubic": QUBIC,
}
