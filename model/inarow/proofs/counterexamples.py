"""Looks for counterexamples on real grids. Finding none proves nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, product
from random import Random
from time import monotonic

import numpy as np

from ..board import MOST_CELLS_LISTED, Board, Cell
from ..counting.census import census
from ..errors import WorkLimitError
from ..formats.arrays import cells_of, every_filling
from ..game import Game
from ..generating.near_misses import planned_board, plans
from ..speedups.arrays import Arrays, boards_last
from .claims import COMPLETE, Claim

# Every grid of up to 9 cells is tried, and then a spread of larger ones.
_MOST_CELLS_OF_EVERY_GRID = 9
_LARGER_GRIDS = [(3, 4), (4, 4), (5, 5), (6, 7), (8, 8), (11, 11), (15, 15), (25, 25), (50, 50)]
_LONGEST_USUAL_K = 5

_ROUNDS = 12  # of near misses, each fuller than the last
_MOST_MARKS = 2_500  # in a near miss, so that a huge board is still quick to make
# Shrinking stops after a few seconds: at this many cells judged, with a small board as 400.
_SHRINKING_CELLS = 4_000_000
_LEAST_CELLS_PER_TRY = 400


def grids(like: Game) -> Iterator[Game]:
    """Games like this one, of many sizes and many k, the smallest first."""
    sides = range(1, _MOST_CELLS_OF_EVERY_GRID + 1)
    small = [size for size in product(sides, sides) if _area(size) <= _MOST_CELLS_OF_EVERY_GRID]
    for rows, cols in sorted(small, key=_area) + _LARGER_GRIDS:
        longest = max(rows, cols)
        usual = range(2, min(longest, _LONGEST_USUAL_K) + 1)
        lengths = sorted({*usual, longest, longest + 1} - {1})
        for k in [*lengths, 1]:  # a game won by its first mark is the least telling example
            yield replace(like, rows=rows, cols=cols, k=k)


def counterexample_on(game: Game, claim: Claim, deadline: float) -> Board | None:
    """A confirmed counterexample. In a small game it has the fewest marks that there can be."""
    is_small = game.area <= MOST_CELLS_LISTED
    candidates = _every_suspect(claim, game) if is_small else _near_misses(game)
    for board in candidates:
        if monotonic() > deadline:
            break
        if _refutes(board, claim, game):
            return board if is_small else shrunk(board, claim, game)
    return None


def census_shows(claim: Claim, game: Game) -> bool:
    """Whether play reaches every board that keeps the rules, where no solver could say so."""
    if claim.kind != COMPLETE or game.rules_suffice or game.area > MOST_CELLS_LISTED:
        return False
    first, second = every_filling(game)
    keeps_rules = Arrays(game, boards_last(first), boards_last(second)).keep_all(claim.rules)
    return int(keeps_rules.sum()) == census(game, claim.rules).total_positions


def shrunk(board: Board, claim: Claim, game: Game) -> Board:
    """The counterexample, less any mark, or any X and O, that it can do without."""
    tries_left = _SHRINKING_CELLS // max(game.area, _LEAST_CELLS_PER_TRY)
    while True:
        ply_before = board.ply
        for cells in _removals(board, most_marks=tries_left):
            marks = [board[cell] for cell in cells]
            if sorted(marks) not in (["X"], ["O"], ["O", "X"]):  # two alike, or one already gone
                continue
            if tries_left == 0:
                return board
            tries_left -= 1
            smaller = board
            for cell in cells:
                smaller = smaller.with_mark(cell, ".")
            if _refutes(smaller, claim, game):
                board = smaller
        if board.ply == ply_before:
            return board


def _area(size: tuple[int, int]) -> int:
    rows, cols = size
    return rows * cols


def _removals(board: Board, most_marks: int) -> Iterator[tuple[Cell, ...]]:
    """Each of the board's first marks alone, and then each pair of them."""
    found = islice(re.finditer("[XO]", board.cells), most_marks)
    cells = [divmod(mark.start(), board.cols) for mark in found]
    yield from combinations(cells, 1)
    yield from combinations(cells, 2)


def _refutes(board: Board, claim: Claim, game: Game) -> bool:
    try:
        return claim.is_refuted_by(board, game)
    except WorkLimitError:
        return False


def _every_suspect(claim: Claim, game: Game) -> Iterator[Board]:
    """Each board of a small game that could be a counterexample, fewest marks first."""
    first, second = every_filling(game)
    arrays = Arrays(game, boards_last(first), boards_last(second))
    suspects = np.flatnonzero(arrays.holds(claim.suspects(game)))
    plies = (first[suspects] | second[suspects]).sum((1, 2))
    suspects = suspects[plies.argsort(kind="stable")]
    xs, os = (first, second) if game.first == "X" else (second, first)
    return (Board(game.rows, game.cols, cells) for cells in cells_of(xs[suspects], os[suspects]))


def _near_misses(game: Game) -> Iterator[Board]:
    """Boards of every kind, from the emptiest to the fullest."""
    random = Random(0)
    most_marks = min(game.area, _MOST_MARKS)
    # A line beside a wrong count shows nothing that the count alone does not.
    kinds = [plan for plan in plans(game) if abs(plan.lead) < 2 or not plan.owners]
    for fullness, plan in product(range(_ROUNDS + 1), kinds):
        board = planned_board(game, plan, random, most_marks * fullness // _ROUNDS)
        if board is not None:
            yield board
