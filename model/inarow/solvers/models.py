"""Reads a board off a solver's model."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..board import Board
from ..game import OPPONENT, Game

_Variable = TypeVar("_Variable")


def board_in_model(
    game: Game,
    first: Sequence[_Variable],
    second: Sequence[_Variable],
    is_true: Callable[[_Variable], object],
) -> Board:
    """The board on which each player has the cells whose variables the model makes true."""
    cells = ["."] * game.area
    for player, variables in ((game.starter, first), (OPPONENT[game.starter], second)):
        for index, variable in enumerate(variables):
            if is_true(variable):
                cells[index] = player
    return Board(game.rows, game.cols, "".join(cells))
