"""Looks for counterexamples on real grids. Finding none proves nothing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, product
from random import Random
from time import monotonic

import numpy as np

from ..board import MOST_CELLS_LISTED, Board
from ..bulk.counting import census
from ..errors import WorkLimitError
from ..formats.arrays import cells_of, every_filling
from ..game import Game
from ..interpreters.arrays import Arrays, boards_last
from ..search.near_misses import planned_board, plans
from .claims import COMPLETE, Claim

_SIDES = [(3, 4), (4, 4), (5, 5), (6, 7), (8, 8), (11, 11), (15, 15), (25, 25), (50, 50)]
_ROUNDS = 12  # of near misses, each fuller than the last
_MOST_MARKS, _MOST_SHRINKING = 2_500, 4_000_000


def grids(like: Game) -> Iterator[Game]:
    """Games like this one, the smallest first: all of up to 9 cells, and then a spread."""
    small = sorted((rows * cols, rows, cols) for rows, cols in product(range(1, 10), repeat=2))
    for rows, cols in [*((r, c) for area, r, c in small if area <= 9), *_SIDES]:
        longest = max(rows, cols)
        for k in sorted(
            {*range(2, min(longest, 5) + 1), longest, longest + 1, 1}, key=lambda k: k == 1
        ):
            yield replace(like, rows=rows, cols=cols, k=k)


def find(claim: Claim, game: Game, deadline: float) -> Board | None:
    """A confirmed counterexample. In a small game it has the fewest marks that there can be."""
    listed = game.area <= MOST_CELLS_LISTED
    for board in _every_suspect(claim, game) if listed else _near_misses(game):
        if monotonic() > deadline:
            break
        if _refutes(board, claim, game):
            return board if listed else shrunk(board, claim, game)
    return None


def census_shows(claim: Claim, game: Game) -> bool:
    """Whether play reaches every board that keeps the rules, where no solver could say so."""
    if claim.kind != COMPLETE or game.rules_suffice or game.area > MOST_CELLS_LISTED:
        return False
    kept = Arrays(game, *map(boards_last, every_filling(game))).keep_all(claim.rules)
    return int(kept.sum()) == census(game, claim.rules).total_positions


def shrunk(board: Board, claim: Claim, game: Game) -> Board:
    """The counterexample, less any mark or pair of marks that it can do without."""
    budget = _MOST_SHRINKING // max(game.area, 400)
    while True:
        found = islice(re.finditer("[XO]", board.cells), budget)
        marks = [divmod(mark.start(), game.cols) for mark in found]
        ply = board.ply
        for a, b in chain(zip(marks, marks, strict=True), combinations(marks, 2)):
            if board[a] != "." != board[b] and (a == b or board[a] != board[b]):
                if (budget := budget - 1) < 0:
                    return board
                smaller = board.with_mark(a, ".").with_mark(b, ".")
                board = smaller if _refutes(smaller, claim, game) else board
        if board.ply == ply:
            return board


def _refutes(board: Board, claim: Claim, game: Game) -> bool:
    with suppress(WorkLimitError):
        return claim.is_refuted_by(board, game)
    return False


def _every_suspect(claim: Claim, game: Game) -> Iterator[Board]:
    first, second = every_filling(game)
    arrays = Arrays(game, boards_last(first), boards_last(second))
    found = np.flatnonzero(arrays.holds(claim.suspects(game)))
    found = found[(first[found] | second[found]).sum((1, 2)).argsort(kind="stable")]
    xs, os = (first, second) if game.first == "X" else (second, first)
    return (Board(game.rows, game.cols, cells) for cells in cells_of(xs[found], os[found]))


def _near_misses(game: Game) -> Iterator[Board]:
    random, most = Random(0), min(game.area, _MOST_MARKS)
    for fullness, plan in product(range(_ROUNDS + 1), plans(game)):
        if abs(plan.lead) < 2 or not plan.owners:
            yield from filter(None, [planned_board(game, plan, random, most * fullness // _ROUNDS)])
