"""The game being played: its board, whose turn it is, and who has won."""

from collections.abc import Collection, Iterable
from dataclasses import KW_ONLY, dataclass, fields, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import islice
from operator import index
from typing import Any, SupportsIndex

from .errors import quote

MAX_SIDE = 2000
MAX_LISTED_AREA, MAX_LINES, MAX_LINE_CELLS = 10_000, 10_000, 200_000  # with wrap, layers or lines
OPPONENT = {"X": "O", "O": "X"}

WORK_LIMIT = 1_000_000
"""Positions that a search may visit. A 6x7 board with gravity has at most 7**7 = 823,543."""

_UNSUPPORTED = [
    ("exact", "gravity"), ("exact", "wrap"), ("exact", "layers"), ("exact", "lines"),
    ("layers", "gravity"), ("lines", "wrap"),
]  # fmt: skip


class Status(StrEnum):
    """How the game stands."""

    X_WON = "x_won"
    O_WON = "o_won"
    DRAW = "draw"
    PENDING = "pending"
    UNREACHABLE = "unreachable"

    @property
    def winner(self) -> str | None:
        """X, O or None."""
        return {"x_won": "X", "o_won": "O"}.get(self)

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> None:
        raise ValueError(f"{quote(value)} is not a status; choose from {', '.join(cls)}")


def player_at(ply: int, first: str) -> str:
    """Who makes move number `ply`, counting from 1."""
    return first if ply % 2 else OPPONENT[first]


def marks_after(ply: int, first: str) -> dict[str, int]:
    """How many marks each player has after that many moves."""
    return {first: (ply + 1) // 2, OPPONENT[first]: ply // 2}


@dataclass(frozen=True, repr=False)
class Game:
    """Two players take turns on `rows` x `cols` cells until one has `k` in a row.

    >>> print(Game(6, 7, 4, gravity=True))
    6x7, k=4, X first, gravity
    """

    rows: int = 3
    cols: int = 3
    k: int = 3
    first: str = "X"  # or "O", or "either"
    gravity: bool = False  # a mark falls to the bottom of its column
    _: KW_ONLY
    wrap: bool = False  # lines run on over the edges
    layers: int = 1  # the rows are this many layers of a solid, and lines run through it
    lines: Collection[Collection[tuple[int, int]]] | None = None  # these win, and no others
    exact: bool = False  # a run of more than k does not win
    misere: bool = False  # whoever makes a line loses

    def __post_init__(self) -> None:
        for name in ("rows", "cols", "k", "layers"):
            given = getattr(self, name)
            if not 1 <= (as_int(given) or 0) <= MAX_SIDE:
                raise ValueError(f"{name} must be an int from 1 to {MAX_SIDE}, not {quote(given)}")
            object.__setattr__(self, name, index(given))
        for name in ("gravity", "wrap", "exact", "misere"):
            if (given := getattr(self, name)) not in (True, False):
                raise ValueError(f"{name} must be True or False, not {quote(given)}")
            object.__setattr__(self, name, bool(given))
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
    def starters(self) -> tuple[str, ...]:
        """The players who may move first."""
        return ("X", "O") if self.first == "either" else (self.first,)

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
        given = ((f, getattr(self, f.name)) for f in fields(self) if f.kw_only)
        return {field.name: value for field, value in given if value != field.default}

    def status(self, x_has_line: bool, o_has_line: bool, full: bool) -> Status:
        """How a valid board stands."""
        if x_has_line or o_has_line:
            return Status.X_WON if x_has_line != self.misere else Status.O_WON
        return Status.DRAW if full else Status.PENDING

    def line_maker(self, status: Status) -> str | None:
        """Who has the line on a board that stands so."""
        return next((p for p in "XO" if self.status(p == "X", p == "O", False) is status), None)

    def started_by(self, first: str) -> "Game":
        """This game, with that starter."""
        return self if first == self.first else _replaced(self, first=first)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key == other._key

    def __hash__(self) -> int:
        return self._key[0]

    @cached_property
    def _key(self) -> tuple[int, tuple[object, ...]]:
        """The fields and their hash, kept because every call looks its game up in some cache."""
        return hash(values := tuple(self.__getstate__().values())), values

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled. A field that an old pickle lacks has its default."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        shown = {f.name: getattr(self, f.name) for f in fields(self) if not f.kw_only}
        return f"Game({', '.join(f'{n}={v!r}' for n, v in (shown | self.variants).items())})"

    def __str__(self) -> str:
        lines = f"k={self.k}" if self.lines is None else f"{len(self.lines):,} given lines"
        words = [f"{self.rows}x{self.cols}", lines, f"{self.first} first"]
        words += [f"{self.layers} layers"] if self.layers > 1 else []
        flags = ("gravity", "wrap", "exact", "misere")
        return ", ".join([*words, *(name for name in flags if getattr(self, name))])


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


def _check_variant(game: Game) -> None:
    chosen = {*game.variants, *(["gravity"] if game.gravity else [])}
    for pair in _UNSUPPORTED:
        if chosen.issuperset(pair):
            raise ValueError(f"{' with '.join(pair)} is not supported")
    if game.rows % game.layers:
        raise ValueError(f"{game.rows} rows cannot be cut into {game.layers} equal layers")
    if not game.is_grid and game.area > MAX_LISTED_AREA:
        raise ValueError(f"wrap, layers and lines are limited to {MAX_LISTED_AREA:,} cells")
    if not game.is_grid and game.lines is None and game.area * game.k > MAX_LINE_CELLS:
        raise ValueError(f"with wrap or layers, cells times k is limited to {MAX_LINE_CELLS:,}")


def _sorted_lines(lines: object, rows: int, cols: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """Each set of cells once and in order, so that the same game is equal however it is given."""

    def members(value: Any, what: str, most: int) -> list[Any]:
        if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
            raise ValueError(f"in lines, expected {what}, not {quote(value)}")
        return list(islice(value, most + 1))

    def cell(value: object) -> tuple[int, int]:
        match list(map(as_int, members(value, "a (row, col) cell", 2))):
            case [int(row), int(col)] if 0 <= row < rows and 0 <= col < cols:
                return row, col
            case [int(), int()]:
                raise ValueError(f"in lines, {quote(value)} is off the {rows}x{cols} board")
        raise ValueError(f"in lines, expected a (row, col) cell, not {quote(value)}")

    found, room = set(), MAX_LINE_CELLS
    for number, line in enumerate(members(lines, "a list of lists of cells", MAX_LINES)):
        if not (cells := members(line, "a list of cells", room)):
            raise ValueError(f"in lines, line {number} (counting from 0) is empty")
        if (room := room - len(cells)) < 0 or number == MAX_LINES:
            raise ValueError(
                f"lines are limited to {MAX_LINES:,}, of {MAX_LINE_CELLS:,} cells in all"
            )
        found.add(tuple(sorted(set(map(cell, cells)))))
    return tuple(sorted(found))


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
