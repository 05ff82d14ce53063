"""Chooses what a picture of a board points out."""

from collections.abc import Iterator, Sequence

from ..board import Board, Cell, indices
from ..display.scene import Scene, Window
from ..display.words import is_straight
from ..game import Game
from ..geometry import cells_on, complete_lines, geometry_of, lines_of
from ..geometry.grid import Grid
from .violations import Violation


def scene(
    board: Board,
    game: Game,
    captions: Sequence[str] = (),
    framed: Sequence[Cell] = (),
    order: Sequence[int] = (),
) -> Scene:
    """The board with its lines marked, some cells framed, and the moves numbered."""
    line = next(complete_lines(board, game), None)
    focus = framed[0] if framed else divmod(line[0], board.cols) if line else None
    window = Window(list(board), focus)
    numbers = {divmod(index, board.cols): ply for ply, index in enumerate(order, 1)}
    runs, shaded = list[Sequence[Cell]](), set[Cell]()
    if isinstance(geometry := geometry_of(game), Grid):
        runs += _runs(board, geometry, window)
    else:
        for line in complete_lines(board, game):
            cells = [
                (r, c) for r, c in cells_on(line, game) if r in window.rows and c in window.cols
            ]
            layers = {index * game.layers // game.area for index in line}
            if cells and is_straight(line, game.cols) and len(layers) == 1:
                runs.append(cells)
            else:
                shaded.update(cells)
    title = "; ".join(captions)
    return Scene(window, runs, framed, numbers, game.gravity, title, captions, shaded, game.layers)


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
    stuck = (violation.stuck for violation in violations if violation.stuck)
    return scenes + [scene(each, game, ["as far as play can get"], blamed) for each in stuck]


def _runs(board: Board, grid: Grid, window: Window) -> Iterator[list[Cell]]:
    """The visible cells of each run that holds a line, from one end to the other."""
    left, mask = window.cols.start, (1 << len(window.cols)) - 1
    for player in "XO":
        covers = grid.covered_by_direction(lines_of(board, grid.game, player))
        for (down, across), cover in zip(grid.directions, covers, strict=True):
            cells = {
                (row, left + offset)
                for row in window.rows
                for offset in indices(cover >> row * board.cols + left & mask)
            }
            while cells:
                run = [min(cells)]
                while (after := (run[-1][0] + down, run[-1][1] + across)) in cells:
                    run.append(after)
                cells.difference_update(run)
                yield run
