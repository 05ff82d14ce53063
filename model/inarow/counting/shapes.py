"""Shapes: the sets of cells that play can fill, whoever fills them.

A shape with p cells has 2**p colourings. Bit j of a colouring says whether its j-th cell is X.
"""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from ..board import indices
from ..formats.arrays import Flags
from ..game import Game
from ..geometry import geometry_of

Shape = tuple[int, ...]


def count_shapes(ply: int, columns: int, height: int) -> int:
    """The ways to drop `ply` marks into columns, by inclusion and exclusion of overflows."""
    return sum(
        (-1) ** over * comb(columns, over) * comb(left + columns - 1, columns - 1)
        for over, left in enumerate(range(ply, -1, -height - 1))
    )


def shapes_at(ply: int, game: Game) -> int:
    """How many shapes have that many cells."""
    return count_shapes(ply, game.cols, game.rows) if game.gravity else comb(game.area, ply)


def grown(shapes: list[Shape], game: Game) -> list[Shape]:
    """The shapes one move on."""

    def playable(shape: Shape) -> Iterator[int]:
        return indices(geometry_of(game).open_cells(sum(1 << cell for cell in shape)))

    return sorted({tuple(sorted((*shape, cell))) for shape in shapes for cell in playable(shape)})


def coloured(shapes: list[Shape], colourings: NDArray[np.intp], game: Game) -> dict[str, Flags]:
    """Each player's marks, as (rows, cols, boards), for each colouring of each shape in turn."""
    xs, os = np.zeros((2, game.area, len(shapes), len(colourings)), bool)
    for bit, cells in enumerate(zip(*shapes, strict=True)):
        is_x = (colourings >> bit & 1).astype(bool)
        xs[cells, range(len(shapes))], os[cells, range(len(shapes))] = is_x, ~is_x
    return {"X": xs.reshape(game.rows, game.cols, -1), "O": os.reshape(game.rows, game.cols, -1)}


def symmetries(game: Game) -> list[NDArray[np.intp]]:
    """Each turn or reflection that maps the game to itself, as a shuffle of the cells."""
    if not game.is_grid:
        raise ValueError("symmetry is not supported with wrap, layers or lines")
    cells = np.arange(game.area).reshape(game.rows, game.cols)
    images = [cells, cells[:, ::-1]]
    if not game.gravity:
        images += [image[::-1] for image in images]
        images += [image.T for image in images if game.rows == game.cols]
    return [image.ravel() for image in images[1:]]
