"""A board: which mark is in which cell. It knows nothing of how the marks got there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product, repeat
from typing import TYPE_CHECKING

from .errors import BoardError

if TYPE_CHECKING:
    from .display.scene import Scene

Cell = tuple[int, int]

MOST_CELLS_SPELLED = 400  # a larger board goes by its size and counts
MOST_CELLS_LISTED = 12  # up to this size a job can try every board, of which there are 531,441

_DIGITS = {"X": bytes.maketrans(b"XO.", b"100"), "O": bytes.maketrans(b"XO.", b"010")}


def bitboard(cells: str, player: str) -> int:
    """The integer whose bit `i` is set where `cells[i]` is the player's mark."""
    return int(cells.encode().translate(_DIGITS[player])[::-1], 2)


def bitboards(boards: Iterable[str], player: str) -> Iterator[int]:
    """`bitboard` for each of many boards."""
    digits = " ".join(boards).encode().translate(_DIGITS[player])[::-1].split()
    return map(int, reversed(digits), repeat(2))


def indices(cells: int) -> Iterator[int]:
    """A bitboard's set bits, lowest first."""
    digits = f"{cells:b}"[::-1]
    index = -1
    while (index := digits.find("1", index + 1)) >= 0:
        yield index


def fillings(area: int) -> Iterator[str]:
    """Every way to fill that many cells."""
    return map("".join, product(".XO", repeat=area))


@dataclass(frozen=True, repr=False)
class Board:
    """`cells` holds X, O or a dot for each cell, row by row. `read_board` takes any spelling.

    >>> board = Board(2, 2, "XO..")
    >>> board[0, 1], board.ply, list(board)
    ('O', 2, ['XO', '..'])
    """

    rows: int
    cols: int
    cells: str

    def __post_init__(self) -> None:
        cells = self.cells
        marks = cells.count("X") + cells.count("O") + cells.count(".")
        if self.rows < 1 or self.cols < 1 or not len(cells) == marks == self.rows * self.cols:
            raise BoardError("a Board needs one X, O or . for each cell; try read_board")

    def __getitem__(self, cell: Cell) -> str:
        row, col = cell
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError(f"{cell} is off the board")
        return self.cells[row * self.cols + col]

    def __iter__(self) -> Iterator[str]:
        starts = range(0, len(self.cells), self.cols)
        return iter([self.cells[start : start + self.cols] for start in starts])

    def __array__(self, dtype: None = None, copy: bool | None = None) -> object:
        import numpy

        return numpy.array(list(self.cells), dtype).reshape(self.rows, self.cols)

    def count(self, mark: str) -> int:
        """How many cells hold `mark`."""
        return self.cells.count(mark)

    @property
    def ply(self) -> int:
        """The number of marks, which is the number of moves played."""
        return len(self.cells) - self.count(".")

    def with_mark(self, cell: Cell, mark: str) -> "Board":
        """A copy with `mark` in `cell`. A dot clears the cell."""
        if self[cell] == mark:
            return self
        index = cell[0] * self.cols + cell[1]
        return Board(self.rows, self.cols, self.cells[:index] + mark + self.cells[index + 1 :])

    def contains(self, earlier: "Board") -> bool:
        """Whether every mark of `earlier` is here too."""
        return not any(bitboard(earlier.cells, p) & ~bitboard(self.cells, p) for p in "XO")

    def __str__(self) -> str:
        return "/".join(self)

    def __repr__(self) -> str:
        if len(self.cells) > MOST_CELLS_SPELLED:
            return f"<Board {self.rows}x{self.cols}: {self.count('X')} X, {self.count('O')} O>"
        return f"<Board {self}>"

    def _scene(self) -> "Scene":
        from .display.scene import Scene, Window

        return Scene(Window(list(self)), title=repr(self))

    def _repr_svg_(self) -> str:
        from .display.svg import svg

        return svg(self._scene())

    def _repr_html_(self) -> str:
        from .display.svg import html

        return html(self._scene())


def board_name(board: Board) -> str:
    """A board as it can be typed, unless it is too large to print."""
    return str(board) if len(board.cells) <= MOST_CELLS_SPELLED else repr(board)
