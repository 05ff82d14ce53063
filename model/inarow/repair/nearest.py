"""The three ways to ask for a repair.

`after` is the last board known to be good: only boards that play can reach from it count, within
`max_moves` if that is given. Each answer is exact, or None if there is none, or a `WorkLimitError`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import fsum, log

from ..board import Board
from ..errors import BoardError, quote
from ..expr import Rule, rule_tuple
from ..formats.boards import Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game
from ..rules import RULES
from .problem import Problem, check_size
from .result import Repair

_UNIT_PRICES = {seen: {mark: int(mark != seen) for mark in ".XO"} for seen in ".XO"}
_SCALE = 2**50  # log-likelihoods are added as whole numbers, so that the order does not matter
_TIE = 1e-9  # logarithms are rounded, so likelihoods whose ratio is this near to 1 count as equal


def repairs(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    after: object = None,
    max_moves: int | None = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Iterator[Repair]:
    """Every valid board, lazily, in order of how many cells must change.

    >>> [(str(each.board), each.cost) for each in repairs("XX", Game(1, 2, 2))][:3]
    [('.X', 1), ('OX', 1), ('X.', 1)]
    """
    check_size(game, work_limit)
    read = reader_of(game, symbols).read
    seen, start = read(board), None if after is None else read(after)
    prices = [_UNIT_PRICES[mark] for mark in seen.cells]
    problem = Problem(prices, seen, game, rule_tuple(rules), start, max_moves, work_limit)
    return _repairs(problem, lambda price, board: price)


def nearest(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    after: object = None,
    max_moves: int | None = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Repair | None:
    """The first of `repairs`. Its `ties` says how many are as near.

    >>> print(nearest("XO./.X./..X", after="XO./.X./..."))
    1 change: (2, 2) from X to empty; 6 other boards tie with it
    """
    found = repairs(
        board, game, rules, after=after, max_moves=max_moves, symbols=symbols, work_limit=work_limit
    )
    return next(found, None)


def most_likely(
    probabilities: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    after: object = None,
    max_moves: int | None = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Repair | None:
    """The likeliest valid board, given each cell's chances of X, O and empty as (rows, cols, 3).

    The cost is the negative log-likelihood. A chance of zero forbids that mark.

    >>> most_likely([[[0.9, 0.1, 0], [0.6, 0.3, 0.1]]], Game(1, 2, 2)).board
    <Board XO>
    """
    check_size(game, work_limit)
    costs = [
        {mark: -log(chance) for mark, chance in zip(".XO", (empty, x, o), strict=True) if chance}
        for x, o, empty in _chances(probabilities, game)
    ]
    likeliest = "".join(min(cell, key=cell.__getitem__, default=".") for cell in costs)
    prices = [{mark: round(cost * _SCALE) for mark, cost in cell.items()} for cell in costs]
    seen = Board(game.rows, game.cols, likeliest)
    start = None if after is None else reader_of(game, symbols).read(after)
    problem = Problem(prices, seen, game, rule_tuple(rules), start, max_moves, work_limit)

    def cost(price: int, board: Board) -> float:
        return fsum(map(dict.__getitem__, costs, board.cells))

    return next(_repairs(problem, cost, round(_TIE * _SCALE)), None)


def _repairs(
    problem: Problem, cost: Callable[[int, Board], float], tolerance: int = 0
) -> Iterator[Repair]:
    for price, board in problem.solutions():
        count_ties = partial(problem.count_at, price, tolerance)
        yield Repair(board, cost(price, board), problem.seen, problem.game, count_ties)


def _chances(probabilities: object, game: Game) -> list[list[float]]:
    import numpy as np

    from ..formats.arrays import as_array

    array, shape = as_array(probabilities), (game.rows, game.cols, 3)
    if array.shape != shape or array.dtype.kind not in "biuf":
        raise BoardError(
            f"probabilities are numbers in an array of shape {shape}, for X, O and empty in each "
            f"cell, not {array.dtype} in one of shape {array.shape}"
        )
    for row, col, plane in np.argwhere(~(np.isfinite(array) & (array >= 0))).tolist():
        raise BoardError(
            f"{quote(array[row, col, plane].item())} at cell {(row, col)} is not a probability, "
            "which is never negative, NaN or infinite"
        )
    chances: list[list[float]] = array.reshape(-1, 3).tolist()
    return chances
