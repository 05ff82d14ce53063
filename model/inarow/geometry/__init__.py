"""Where a game's lines lie, and what they make of a board."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ..board import Board, Cell, bitboard, indices
from ..game import TIC_TAC_TOE, Game, Status, check_game
from .base import Geometry, Line, LineSet, count_lines
from .grid import ExactGrid, Grid
from .listed import ListedLines

MOST_CELLS_GIVEN = 2_000_000  # over all the lines in a list for a user: about 200 MB of tuples


@lru_cache(maxsize=32)
def geometry_of(game: Game) -> Geometry:
    """The game's geometry, which is the same whoever starts."""
    if game.first != "X":
        return geometry_of(game.started_by("X"))
    if not game.is_grid:
        return ListedLines(game)
    if game.exact and game.k > 1:  # a single cell has no direction in which to be too long
        return ExactGrid(game)
    return Grid(game)


def winning_lines(game: Game = TIC_TAC_TOE) -> list[tuple[Cell, ...]]:
    """Every place where a line can lie. Extend the list, and pass it as `Game(lines=...)`.

    Args:
        game: The game whose lines to list.

    Returns:
        Each line as a tuple of (row, col) cells.

    Raises:
        ValueError: If the lines have over 2 million cells in all.

    >>> winning_lines(Game(1, 3, 2))
    [((0, 0), (0, 1)), ((0, 1), (0, 2))]
    """
    check_game(game)
    return listed_lines(game, geometry_of(game).places)


def listed_lines(game: Game, *line_sets: LineSet) -> list[tuple[Cell, ...]]:
    """The lines of these sets as a user gets them, unless they are too many to hold."""
    geometry = geometry_of(game)
    if sum(map(count_lines, line_sets)) * geometry.shortest > MOST_CELLS_GIVEN:
        raise ValueError(f"listing lines is limited to {MOST_CELLS_GIVEN:,} cells in all")
    return [cells_on(line, game) for lines in line_sets for line in geometry.each(lines)]


def cells_on(line: Line, game: Game) -> tuple[Cell, ...]:
    """A line's cells, each as its row and column."""
    return tuple([divmod(index, game.cols) for index in line])


def all_lines(game: Game) -> Iterator[Line]:
    """Every place where a line can lie."""
    geometry = geometry_of(game)
    return geometry.each(geometry.places)


def lines_of(board: Board, game: Game, player: str) -> LineSet:
    """The player's complete lines."""
    return geometry_of(game).lines(bitboard(board.cells, player))


def complete_lines(board: Board, game: Game) -> Iterator[Line]:
    """Each complete line, X's first."""
    for player in "XO":
        yield from geometry_of(game).each(lines_of(board, game, player))


def open_cells(board: Board, game: Game) -> Iterator[int]:
    """The index of each cell that a mark could be put in."""
    taken = bitboard(board.cells, "X") | bitboard(board.cells, "O")
    return indices(geometry_of(game).open_cells(taken))


def status_of(board: Board, game: Game) -> Status:
    """How the board stands, supposing that it is valid."""
    x_has_line = any(lines_of(board, game, "X"))
    o_has_line = any(lines_of(board, game, "O"))
    return game.status(x_has_line, o_has_line, full="." not in board.cells)
