"""Where lines lie on a grid.

A set of cells is one integer, with bit `row * cols + col` for each. A set of lines is four such
integers: for each direction, the cells at which a line starts. No work is done line by line, so
a board with millions of lines costs what any other does.
"""

from collections.abc import Iterator
from functools import lru_cache

from .board import Board, Cell, bitboard
from .game import Game, Status, standing

LineSet = tuple[int, ...]


def directions(game: Game) -> list[Cell]:
    """The (row, col) steps along which a line fits on the board."""
    if game.k == 1:
        return [(0, 1)]  # one cell is one line, not four
    return [
        (down, across)
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if (not down or game.k <= game.rows) and (not across or game.k <= game.cols)
    ]


def line_origins(game: Game, direction: Cell) -> tuple[range, range]:
    """The rows and the columns from which a line in `direction` stays on the board."""
    down, across = (step * (game.k - 1) for step in direction)
    return range(game.rows - down), range(max(0, -across), game.cols - max(0, across))


def indices(cells: int) -> Iterator[int]:
    """The set bits, lowest first."""
    digits = f"{cells:b}"[::-1]
    index = -1
    while (index := digits.find("1", index + 1)) >= 0:
        yield index


class Grid:
    """Operations on sets of cells and lines, for one game."""

    def __init__(self, game: Game) -> None:
        self.cols, self.k = game.cols, game.k
        self.everywhere = (1 << game.area) - 1
        self.floor = self.everywhere ^ (self.everywhere >> game.cols)
        self.directions = directions(game)
        self._steps = [down * game.cols + across for down, across in self.directions]
        origins = [self._rectangle(*line_origins(game, way)) for way in self.directions]
        # A run doubles in length with each hop, so a line of k cells takes log k of them.
        hops = [min(2**i, game.k - 2**i) for i in range((game.k - 1).bit_length())]
        self._shifts = [[hop * step for hop in hops] for step in self._steps]
        self._ways = list(zip(self._shifts, origins, strict=True))
        # Small boards repeat few patterns; a large one is only asked about its two players.
        self.lines = lru_cache(maxsize=4096 if game.area <= 64 else 2)(self._lines)

    def _rectangle(self, rows: range, cols: range) -> int:
        row = "0" * (self.cols - cols.stop) + "1" * len(cols) + "0" * cols.start
        return int(row * len(rows), 2)

    def _lines(self, cells: int) -> LineSet:
        """The lines that lie wholly within `cells`."""
        found = []
        for shifts, origins in self._ways:
            runs = cells
            for shift in shifts:
                runs &= runs >> shift
            found.append(runs & origins)
        return tuple(found)

    def status(self, xs: int, os: int) -> Status:
        """How a valid board with these marks stands."""
        return standing(any(self.lines(xs)), any(self.lines(os)), xs | os == self.everywhere)

    def covered(self, lines: LineSet) -> list[int]:
        """For each direction, the cells on some line."""
        return list(map(_extend, lines, self._shifts))

    def common(self, lines: LineSet) -> int:
        """The cells on every line: the whole board when there is none."""
        shared = self.everywhere
        for starts, shifts in zip(lines, self._shifts, strict=True):
            if starts:
                # Parallel lines meet only if they all start within the earliest of them.
                earliest = _extend(starts & -starts, shifts)
                latest = _extend(1 << starts.bit_length() - 1, shifts)
                shared &= 0 if starts & ~earliest else earliest & latest
        return shared

    def supported(self, cells: int) -> int:
        """The floor, and each cell directly above one of `cells`."""
        return self.floor | cells >> self.cols

    def each(self, lines: LineSet) -> Iterator[range]:
        """The lines one at a time, each as the indices of its cells."""
        for starts, step in zip(lines, self._steps, strict=True):
            for start in indices(starts):
                yield range(start, start + self.k * step, step)


def _extend(starts: int, shifts: list[int]) -> int:
    """The cells of the lines that start here."""
    for shift in shifts:
        starts |= starts << shift
    return starts


geometry_of = lru_cache(maxsize=16)(Grid)


def all_lines(game: Game) -> Iterator[range]:
    """Every place where a line can lie, as the indices of its cells."""
    grid = geometry_of(game)
    return grid.each(grid.lines(grid.everywhere))


def count_lines(lines: LineSet) -> int:
    """How many lines there are."""
    return sum(map(int.bit_count, lines))


def lines_of(board: Board, game: Game, player: str) -> LineSet:
    """The player's complete lines."""
    return geometry_of(game).lines(bitboard(board.cells, player))


def complete_lines(board: Board, game: Game, players: str = "XO") -> Iterator[range]:
    """Each complete line of these players, as the indices of its cells."""
    for player in players:
        yield from geometry_of(game).each(lines_of(board, game, player))


def status_of(board: Board, game: Game) -> Status:
    """How the board stands, supposing that it is valid."""
    return geometry_of(game).status(bitboard(board.cells, "X"), bitboard(board.cells, "O"))
