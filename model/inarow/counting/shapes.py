"""Shapes: the sets of cells that play can fill, whoever fills them.

A shape with p cells has 2**p colourings. Bit j of a colouring says whether its j-th cell is X.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from ..board import bitboard_of, indices
from ..formats.arrays import Flags
from ..game import Game
from ..geometry import geometry_of

Shape = tuple[int, ...]
Symmetry = NDArray[np.intp]  # for each cell, the one that moves into its place


def boards_at(ply: int, game: Game) -> int:
    """How many colourings there are of all the shapes with that many cells."""
    shapes = count_shapes(ply, game.cols, game.rows) if game.gravity else comb(game.area, ply)
    return shapes << ply


def count_shapes(ply: int, columns: int, height: int) -> int:
    """The ways to drop `ply` marks into columns, by inclusion and exclusion of overflows."""
    total = 0
    for overflowing in range(ply // (height + 1) + 1):
        marks_left = ply - overflowing * (height + 1)
        ways = comb(columns, overflowing) * comb(marks_left + columns - 1, columns - 1)
        total += ways if overflowing % 2 == 0 else -ways
    return total


def grown(shapes: list[Shape], game: Game) -> list[Shape]:
    """The shapes one move on."""
    geometry = geometry_of(game)
    larger = set()
    for shape in shapes:
        for cell in indices(geometry.open_cells(bitboard_of(shape))):
            larger.add(tuple(sorted((*shape, cell))))
    return sorted(larger)


def coloured(shapes: list[Shape], colourings: NDArray[np.intp], game: Game) -> dict[str, Flags]:
    """Each player's marks, as (rows, cols, boards), for each colouring of each shape in turn."""
    xs = np.zeros((game.area, len(shapes), len(colourings)), bool)
    os = np.zeros_like(xs)
    each_shape = range(len(shapes))
    for bit, its_cell in enumerate(zip(*shapes, strict=True)):
        is_x = ((colourings >> bit) & 1).astype(bool)
        xs[its_cell, each_shape] = is_x
        os[its_cell, each_shape] = ~is_x
    return {"X": xs.reshape(game.rows, game.cols, -1), "O": os.reshape(game.rows, game.cols, -1)}


def symmetries(game: Game) -> list[Symmetry]:
    """Each turn or reflection that maps the game to itself, other than doing nothing."""
    if not game.is_grid:
        raise ValueError("symmetry is not supported with wrap, layers or lines")
    cells = np.arange(game.area).reshape(game.rows, game.cols)
    images = [cells, np.fliplr(cells)]
    if not game.gravity:
        images += [np.flipud(image) for image in images]
        if game.rows == game.cols:
            images += [image.T for image in images]
    return [image.ravel() for image in images[1:]]
