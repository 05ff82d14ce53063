"""What a picture of a board shows, whether it is then drawn as text or as SVG."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

Cell = tuple[int, int]

WINDOW = 20  # the most rows or columns drawn


class Window:
    """The whole of a small board, or the part of a large one around a cell of interest."""

    def __init__(self, grid: Sequence[str], focus: Cell | None = None) -> None:
        marked = (
            (row, len(text) - len(rest))
            for row, text in enumerate(grid)
            if (rest := text.lstrip("."))
        )
        row, col = focus or next(marked, (0, 0))
        self.grid, self.rows, self.cols = grid, _around(row, len(grid)), _around(col, len(grid[0]))

    def __iter__(self) -> Iterator[Cell]:
        return product(self.rows, self.cols)

    def __getitem__(self, cell: Cell) -> str:
        return self.grid[cell[0]][cell[1]]

    def note(self) -> list[str]:
        """A line that says which part this is, unless it is the whole."""
        height, width = len(self.grid), len(self.grid[0])
        if (len(self.rows), len(self.cols)) == (height, width):
            return []
        rows, cols = (f"{span[0]}-{span[-1]}" for span in (self.rows, self.cols))
        return [f"rows {rows} and columns {cols} of {height}x{width}"]


@dataclass(frozen=True)
class Scene:
    """A board, and what to point out on it."""

    window: Window
    runs: Sequence[Sequence[Cell]] = ()  # each stretch to strike through, from end to end
    framed: Collection[Cell] = ()
    numbers: Mapping[Cell, int] = field(default_factory=dict)
    gravity: bool = False
    title: str = ""  # for those who cannot see the picture
    captions: Sequence[str] = ()
    shaded: Collection[Cell] = ()  # the cells of lines that no straight stroke could mark
    layers: int = 1

    def layer(self, row: int) -> int:
        """Which layer a row is in, counting from the first that shows."""
        height = len(self.window.grid) // self.layers
        return row // height - self.window.rows.start // height


def _around(index: int, size: int) -> range:
    start = max(0, min(index - WINDOW // 4, size - WINDOW))
    return range(start, min(start + WINDOW, size))
