"""Finds a game on a small board, by evaluating the goal on every filling at once."""

import numpy as np

from ..board import Board
from ..formats.arrays import cells_of, every_filling
from ..search.base import Order
from ..speedups.arrays import Arrays, boards_last
from .goal import Goal


def shortest_game(goal: Goal) -> Order | None:
    """The moves of a shortest game that meets the goal, or None if there is none."""
    game = goal.game
    xs, os = every_filling(game)
    for index, mark in goal.fixed.items():
        row, col = divmod(index, game.cols)
        fits = (xs[:, row, col] == (mark == "X")) & (os[:, row, col] == (mark == "O"))
        xs = xs[fits]
        os = os[fits]

    first, second = (xs, os) if game.starter == "X" else (os, xs)
    arrays = Arrays(game, boards_last(first), boards_last(second))
    meets_goal = np.logical_and.reduce([arrays.holds(formula) for formula in goal.formulas])
    xs = xs[meets_goal]
    os = os[meets_goal]

    fewest_marks_first = np.argsort((xs | os).sum((1, 2)), kind="stable")
    for cells in cells_of(xs[fewest_marks_first], os[fewest_marks_first]):
        order = goal.game_reaching(Board(game.rows, game.cols, cells))
        if order is not None:
            return order
    return None
