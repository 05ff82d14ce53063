"""A board: which mark is in which cell. It knows nothing of how the marks got there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

from .errors import BoardError

Cell = tuple[int, int]

MOST_CELLS_SPELLED = 400  # a larger board goes by its size and counts

_DIGITS = {"X": bytes.maketrans(b"XO.", b"100"), "O": bytes.maketrans(b"XO.", b"010")}


def bitboard(cells: str, player: str) -> int:
    """The integer whose bit `i` is set where `cells[i]` is the player's mark."""
    return int(cells.encode().translate(_DIGITS[player])[::-1], 2)


def bitboards(boards: Iterable[str], player: str) -> Iterator[int]:
    """`bitboard` for each of many boards, at a third of the cost."""
    digits = " ".join(boards).encode().translate(_DIGITS[player])[::-1].split()
    return map(int, reversed(digits), repeat(2))


@dataclass(frozen=True, repr=False)
class Board:
    """`cells` holds X, O or a dot for each cell, row by row. `read_board` takes any spelling."""

    rows: int
    cols: int
    cells: str

    def __post_init__(self) -> None:
        filled = self.count("X") + self.count("O") + self.count(".")
        if min(self.rows, self.cols) < 1 or not len(self.cells) == filled == self.rows * self.cols:
            raise BoardError("a Board needs one X, O or . for each cell; try read_board")

    def __getitem__(self, cell: Cell) -> str:
        row, col = cell
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError(f"{cell} is off the board")
        return self.cells[row * self.cols + col]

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

    def __str__(self) -> str:
        starts = range(0, len(self.cells), self.cols)
        return "/".join(self.cells[start : start + self.cols] for start in starts)

    def __repr__(self) -> str:
        if len(self.cells) > MOST_CELLS_SPELLED:
            return f"<Board {self.rows}x{self.cols}: {self.count('X')} X, {self.count('O')} O>"
        return f"<Board {self}>"

    def _repr_svg_(self) -> str:
        from .drawing import board_svg

        return board_svg(self)

    def _repr_html_(self) -> str:
        from .drawing import image_tag

        return image_tag(self._repr_svg_())
