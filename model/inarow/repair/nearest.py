"""The three ways to ask for a repair. Each answer is exact, and never a near guess."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import fsum, log

from ..board import Array, Board, BoardLike
from ..errors import BoardError, quote
from ..expr import Rule, rule_tuple
from ..formats.boards import CellOrder, Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game
from ..rules import RULES
from .candidates import Candidates, check_size
from .result import Repair

_UNIT_PRICES = {seen: {mark: int(mark != seen) for mark in ".XO"} for seen in ".XO"}
_SCALE = 2**50  # log-likelihoods are added as whole numbers, so that the order does not matter
_TIE = 1e-9  # logarithms are rounded, so likelihoods whose ratio is this near to 1 count as equal


def repairs(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    after: BoardLike | None = None,
    max_moves: int | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Iterator[Repair]:
    """Every valid board, in order of how many cells of this one must change.

    Args:
        board: The board as it was seen, in any spelling.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        after: The last board known to be good. Only boards that play reaches from it count.
        max_moves: The most moves that can have been played since `after`.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most candidates to try between one repair and the next.

    Returns:
        An iterator of `Repair`, which finds each when it is asked for.

    Raises:
        BoardError: If `board` or `after` is not a board of this game.
        WorkLimitError: If the search stops before it has the next repair.

    >>> [(str(each.board), each.cost) for each in repairs("XX", Game(1, 2, 2))][:3]
    [('.X', 1), ('OX', 1), ('X.', 1)]
    """
    check_size(game, work_limit)
    reader = reader_of(game, symbols, order)
    seen = reader.read(board)
    earlier = None if after is None else reader.read(after)
    prices = [_UNIT_PRICES[mark] for mark in seen.cells]
    candidates = Candidates(prices, seen, game, rule_tuple(rules), earlier, max_moves, work_limit)
    return _repairs(candidates, cost_of=lambda price, board: price)


def nearest(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    after: BoardLike | None = None,
    max_moves: int | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Repair | None:
    """The valid board that differs from this one in the fewest cells.

    Args:
        board: The board as it was seen, in any spelling.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        after: The last board known to be good. Only boards that play reaches from it count.
        max_moves: The most moves that can have been played since `after`.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most candidates to try.

    Returns:
        A `Repair`, whose `ties` says how many are as near; or None if no board is valid.

    Raises:
        BoardError: If `board` or `after` is not a board of this game.
        WorkLimitError: If the search stops before it has the repair.

    >>> print(nearest("XO./.X./..X", after="XO./.X./..."))
    1 change: (2, 2) from X to empty; 6 other boards tie with it
    """
    found = repairs(
        board,
        game,
        rules,
        after=after,
        max_moves=max_moves,
        symbols=symbols,
        order=order,
        work_limit=work_limit,
    )
    return next(found, None)


def most_likely(
    probabilities: Array | Sequence[Sequence[Sequence[float]]],
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    after: BoardLike | None = None,
    max_moves: int | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Repair | None:
    """The likeliest valid board, given how sure a camera is of each cell.

    Args:
        probabilities: Each cell's chances of X, O and empty, in an array of (rows, cols, 3).
            A chance of zero forbids that mark.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        after: The last board known to be good. Only boards that play reaches from it count.
        max_moves: The most moves that can have been played since `after`.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most candidates to try.

    Returns:
        A `Repair`, whose `cost` is the negative log-likelihood; or None if no board is possible.

    Raises:
        BoardError: If `probabilities` has another shape, or a value that is no probability.
        WorkLimitError: If the search stops before it has the repair.

    >>> most_likely([[[0.9, 0.1, 0], [0.6, 0.3, 0.1]]], Game(1, 2, 2)).board
    <Board XO>
    """
    check_size(game, work_limit)
    reader = reader_of(game, symbols, order)
    costs = [_costs(*chances) for chances in _chances(probabilities, game, order)]
    prices = [{mark: round(cost * _SCALE) for mark, cost in cell.items()} for cell in costs]
    likeliest_marks = (min(cell, key=cell.__getitem__, default=".") for cell in costs)
    seen = Board(game.rows, game.cols, "".join(likeliest_marks))
    earlier = None if after is None else reader.read(after)
    candidates = Candidates(prices, seen, game, rule_tuple(rules), earlier, max_moves, work_limit)

    def cost_of(price: int, board: Board) -> float:
        return fsum(cell[mark] for cell, mark in zip(costs, board.cells, strict=True))

    return next(_repairs(candidates, cost_of, tolerance=round(_TIE * _SCALE)), None)


def _repairs(
    candidates: Candidates, cost_of: Callable[[int, Board], float], tolerance: int = 0
) -> Iterator[Repair]:
    for price, board in candidates.valid_by_price():
        count_ties = partial(candidates.count_at, price, tolerance)
        yield Repair(board, cost_of(price, board), candidates.seen, candidates.game, count_ties)


def _costs(x: float, o: float, empty: float) -> dict[str, float]:
    """The negative log-likelihood of each mark that has any chance."""
    chances = {".": empty, "X": x, "O": o}
    return {mark: -log(chance) for mark, chance in chances.items() if chance > 0}


def _chances(probabilities: object, game: Game, order: CellOrder) -> list[list[float]]:
    """The three chances of each cell, checked, row by row from the top."""
    import numpy as np

    from ..formats.arrays import as_array, in_rows, spelled_shape

    array = as_array(probabilities)
    shape = (*spelled_shape(game, order), 3)
    if array.shape != shape or array.dtype.kind not in "biuf":
        raise BoardError(
            f"probabilities are numbers in an array of shape {shape}, for X, O and empty in each "
            f"cell, not {array.dtype} in one of shape {array.shape}"
        )
    is_probability = np.isfinite(array) & (array >= 0)
    if not is_probability.all():
        row, col, plane = np.argwhere(~is_probability)[0].tolist()
        raise BoardError(
            f"{quote(array[row, col, plane].item())} at cell {(row, col)} is not a probability, "
            "which is never negative, NaN or infinite"
        )
    planes = in_rows(np.moveaxis(array, -1, 0), game, order)
    chances: list[list[float]] = planes.reshape(3, -1).T.tolist()
    return chances
