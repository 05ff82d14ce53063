"""What a picture of a board shows, whether it is then drawn as text or as SVG."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

Cell = tuple[int, int]

WINDOW = 20  # the most rows or columns drawn: enough for any board that people play on


class Window:
    """The whole of a small board, or the part of a large one around a cell of interest."""

    def __init__(self, grid: Sequence[str], focus: Cell | None = None) -> None:
        row, col = focus or _first_mark(grid)
        self.grid = grid
        self.rows = _span_around(row, len(grid))
        self.cols = _span_around(col, len(grid[0]))

    def __iter__(self) -> Iterator[Cell]:
        return product(self.rows, self.cols)

    def __getitem__(self, cell: Cell) -> str:
        row, col = cell
        return self.grid[row][col]

    def shows(self, cell: Cell) -> bool:
        """Whether the cell is in this part of the board."""
        row, col = cell
        return row in self.rows and col in self.cols

    def note(self) -> list[str]:
        """A line that says which part this is, unless it is the whole."""
        height = len(self.grid)
        width = len(self.grid[0])
        if len(self.rows) == height and len(self.cols) == width:
            return []
        rows = f"{self.rows[0]}-{self.rows[-1]}"
        cols = f"{self.cols[0]}-{self.cols[-1]}"
        return [f"rows {rows} and columns {cols} of {height}x{width}"]


@dataclass(frozen=True)
class Scene:
    """A board, and what to point out on it."""

    window: Window
    runs: Sequence[Sequence[Cell]] = ()  # each stretch to strike through, from end to end
    framed: Collection[Cell] = ()
    numbers: Mapping[Cell, int] = field(default_factory=dict)  # the ply at which each was played
    gravity: bool = False
    title: str = ""  # for those who cannot see the picture
    captions: Sequence[str] = ()
    shaded: Collection[Cell] = ()  # the cells of lines that no straight stroke could mark
    layers: int = 1
    notes: Mapping[Cell, str] = field(default_factory=dict)  # a few figures, under each mark

    def layer(self, row: int) -> int:
        """Which layer a row is in, counting from the first that shows."""
        height = len(self.window.grid) // self.layers
        return row // height - self.window.rows.start // height


def _first_mark(grid: Sequence[str]) -> Cell:
    """The first cell that holds a mark, or the top left if none does."""
    for row, text in enumerate(grid):
        from_first_mark = text.lstrip(".")
        if from_first_mark:
            return row, len(text) - len(from_first_mark)
    return 0, 0


def _span_around(index: int, size: int) -> range:
    """The rows or columns to draw. Most come after `index`, where a line from it goes on."""
    start = max(0, min(index - WINDOW // 4, size - WINDOW))
    return range(start, min(start + WINDOW, size))
