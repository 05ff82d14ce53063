"""Chooses what a picture of a board points out."""

from collections.abc import Iterator, Sequence

from ..board import Board, Cell, indices
from ..display.scene import Scene, Window
from ..display.words import is_straight
from ..game import Game
from ..geometry import cells_on, complete_lines, geometry_of, lines_of
from ..geometry.base import Line
from ..geometry.grid import Grid
from .violations import Violation


def scene(
    board: Board,
    game: Game,
    captions: Sequence[str] = (),
    framed: Sequence[Cell] = (),
    order: Sequence[int] = (),
) -> Scene:
    """The board with its lines marked, some cells framed, and the moves of `order` numbered."""
    window = Window(list(board), _focus(board, game, framed))
    geometry = geometry_of(game)
    runs: list[list[Cell]] = []
    shaded: set[Cell] = set()
    if isinstance(geometry, Grid):
        runs += _visible_runs(board, geometry, window)
    else:
        for line in complete_lines(board, game):
            visible = list(filter(window.shows, cells_on(line, game)))
            if visible and _can_be_struck_through(line, game):
                runs.append(visible)
            else:
                shaded.update(visible)
    return Scene(
        window,
        runs=runs,
        framed=framed,
        numbers={divmod(index, board.cols): ply for ply, index in enumerate(order, 1)},
        gravity=game.gravity,
        title="; ".join(captions),
        captions=captions,
        shaded=shaded,
        layers=game.layers,
    )


def verdict_scenes(
    board: Board,
    game: Game,
    headline: str,
    violations: Sequence[Violation],
    order: Sequence[int] | None,
) -> list[Scene]:
    """The board and the reasons; and beside it the position at which play gets stuck, if any."""
    blamed = [cell for violation in violations for cell in violation.cells]
    scenes = [scene(board, game, [headline, *map(str, violations)], blamed, order or ())]
    for violation in violations:
        if violation.stuck is not None:
            scenes.append(scene(violation.stuck, game, ["as far as play can get"], blamed))
    return scenes


def _focus(board: Board, game: Game, framed: Sequence[Cell]) -> Cell | None:
    """The cell that must show, if the board is too large to draw whole."""
    if framed:
        return framed[0]
    line = next(complete_lines(board, game), None)
    return None if line is None else divmod(line[0], board.cols)


def _can_be_struck_through(line: Line, game: Game) -> bool:
    """Whether the line is straight, and stays within one layer."""
    cells_per_layer = game.area // game.layers
    layers = {index // cells_per_layer for index in line}
    return len(layers) == 1 and is_straight(line, game.cols)


def _visible_runs(board: Board, grid: Grid, window: Window) -> Iterator[list[Cell]]:
    """The visible cells of each run that holds a line, from one end to the other."""
    for player in "XO":
        covers = grid.covered_by_direction(lines_of(board, grid.game, player))
        for direction, covered in zip(grid.directions, covers, strict=True):
            yield from _runs_among(_visible_cells(covered, board.cols, window), direction)


def _visible_cells(cells: int, cols: int, window: Window) -> set[Cell]:
    """The cells of a bitboard that are in the window. The rest, maybe millions, are not visited."""
    left = window.cols.start
    window_row = (1 << len(window.cols)) - 1
    visible: set[Cell] = set()
    for row in window.rows:
        in_this_row = (cells >> (row * cols + left)) & window_row
        visible.update((row, left + offset) for offset in indices(in_this_row))
    return visible


def _runs_among(cells: set[Cell], direction: Cell) -> Iterator[list[Cell]]:
    """The cells, grouped into unbroken runs in one direction."""
    down, across = direction
    remaining = set(cells)
    while remaining:
        row, col = min(remaining)
        run = []
        while (row, col) in remaining:
            run.append((row, col))
            row += down
            col += across
        remaining.difference_update(run)
        yield run
