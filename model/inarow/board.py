"""A board: which mark is in which cell. It knows nothing of how the marks got there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, repeat
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from .errors import BoardError

if TYPE_CHECKING:
    from .display.scene import Scene

Cell = tuple[int, int]
"""A row and a column, each from 0, from the top left."""

Move = Cell | int
"""A cell, or with gravity a column from 0."""

Mark = Literal["X", "O", "."]
MARKS: tuple[Mark, ...] = (".", "X", "O")

MOST_CELLS_SPELLED = 400  # a larger board would flood a message, so goes by its size and counts
MOST_CELLS_LISTED = 12  # up to this size a job can try every board, of which there are 531,441

_TO_BINARY = {"X": bytes.maketrans(b"XO.", b"100"), "O": bytes.maketrans(b"XO.", b"010")}
_FROM_DIGITS = str.maketrans("012", ".XO")


@dataclass(frozen=True, repr=False)
class Board:
    """An immutable board. `read_board` makes one from any spelling; this takes one only.

    Args:
        rows: The number of rows.
        cols: The number of columns.
        cells: X, O or a dot for each cell, row by row from the top left.

    Raises:
        BoardError: If `cells` is not text, or has another length or any other character.

    >>> board = Board(2, 2, "XO..")
    >>> board[0, 1], board.ply, list(board)
    ('O', 2, ['XO', '..'])
    """

    rows: int
    cols: int
    cells: str

    def __post_init__(self) -> None:
        cells = self.cells
        has_a_size = hasattr(self.rows, "__index__") and hasattr(self.cols, "__index__")
        if not (has_a_size and isinstance(cells, str)):
            raise BoardError(
                "a Board takes two whole numbers, and its cells as text; try read_board"
            )
        known = cells.count("X") + cells.count("O") + cells.count(".")
        if self.rows < 1 or self.cols < 1 or not len(cells) == known == self.rows * self.cols:
            raise BoardError("a Board needs one X, O or . for each cell; try read_board")

    def __getitem__(self, cell: Cell) -> Mark:
        row, col = cell
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError(f"{cell} is off the board")
        return self.cells[row * self.cols + col]  # type: ignore[return-value]

    def __iter__(self) -> Iterator[str]:
        starts = range(0, len(self.cells), self.cols)
        return iter([self.cells[start : start + self.cols] for start in starts])

    def __array__(self, dtype: None = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(list(self.cells), dtype).reshape(self.rows, self.cols)

    def count(self, mark: Mark) -> int:
        """How many cells hold `mark`: "X", "O", or "." for the empty ones."""
        return self.cells.count(mark)

    @property
    def ply(self) -> int:
        """The number of marks, which is the number of moves played."""
        return len(self.cells) - self.count(".")

    def with_mark(self, cell: Cell, mark: Mark) -> Board:
        """A copy with `mark` in `cell`, which is a (row, col). A dot clears the cell."""
        if self[cell] == mark:
            return self
        row, col = cell
        index = row * self.cols + col
        return Board(self.rows, self.cols, self.cells[:index] + mark + self.cells[index + 1 :])

    def contains(self, earlier: Board) -> bool:
        """Whether every mark of the board `earlier` is here too."""
        for player in "XO":
            if bitboard(earlier.cells, player) & ~bitboard(self.cells, player):
                return False
        return True

    def __str__(self) -> str:
        return "/".join(self)

    def __repr__(self) -> str:
        if len(self.cells) > MOST_CELLS_SPELLED:
            return f"<Board {self.rows}x{self.cols}: {self.count('X')} X, {self.count('O')} O>"
        return f"<Board {self}>"

    def _scene(self) -> Scene:
        from .display.scene import Scene, Window

        return Scene(Window(list(self)), title=repr(self))

    def _repr_svg_(self) -> str:
        from .display.svg import svg

        return svg(self._scene())

    def _repr_html_(self) -> str:
        from .display.svg import html

        return html(self._scene())


class Array(Protocol):
    """A NumPy array, a pandas Series, a tensor, or anything else that can become a list."""

    def tolist(self) -> Any: ...


BoardLike: TypeAlias = Board | str | Sequence[object] | Mapping[str, object] | Array
"""Any spelling of a board: text such as "XO./.X./...", a list of rows or of cells, an array, or
an object with a "board" key."""


def board_name(board: Board) -> str:
    """A board as it can be typed, unless it is too large to print."""
    return str(board) if len(board.cells) <= MOST_CELLS_SPELLED else repr(board)


def empty_board(rows: int, cols: int) -> Board:
    """The board on which nobody has moved."""
    return Board(rows, cols, "." * (rows * cols))


def every_board(rows: int, cols: int, first_cell_fastest: bool = False) -> Iterator[Board]:
    """Every way to fill the cells, counting in the digits `.XO`. The last cell changes fastest."""
    for marks in product(MARKS, repeat=rows * cols):
        cells = "".join(marks)
        yield Board(rows, cols, cells[::-1] if first_cell_fastest else cells)


def board_of(rows: int, cols: int, xs: int, os: int) -> Board:
    """The board with X and O on these two bitboards."""
    # Read as hexadecimal, binary digits can be added without carrying: 1 for X, and 2 for O.
    digits = int(f"{xs:b}", 16) + 2 * int(f"{os:b}", 16)
    last_cell_first = f"{digits:0{rows * cols}x}"
    return Board(rows, cols, last_cell_first[::-1].translate(_FROM_DIGITS))


def bitboard(cells: str, player: str) -> int:
    """The integer whose bit `i` is set where `cells[i]` is the player's mark."""
    digits = cells.encode().translate(_TO_BINARY[player])
    return int(digits[::-1], 2)


def bitboards(boards: Iterable[str], player: str) -> Iterator[int]:
    """The player's bitboard on each of many boards, translated together for speed."""
    digits = " ".join(boards).encode().translate(_TO_BINARY[player])
    last_board_first = digits[::-1].split()
    return map(int, reversed(last_board_first), repeat(2))


def bitboard_of(cells: Iterable[int]) -> int:
    """The integer whose set bits are these indices."""
    return sum({1 << index for index in cells})


def indices(cells: int) -> Iterator[int]:
    """A bitboard's set bits, lowest first."""
    digits = f"{cells:b}"[::-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)
