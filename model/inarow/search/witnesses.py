"""Witnesses: move orders that reach a board, given in any spelling."""

from __future__ import annotations

from collections.abc import Iterator

from ..board import BoardLike, Cell
from ..formats.boards import CellOrder, Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from .base import Order
from .chance import seeded
from .orders import Orders


def witness(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    start: BoardLike | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> list[Cell] | None:
    """One game that reaches the board. If only part of the board is known, use `find`.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        start: An earlier board, to give only the moves from there on.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        Each move as a (row, col): [] if no move is needed, and None if no game reaches the board.

    Raises:
        BoardError: If `board` or `start` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> witness("XO./.X./...", start="X../.../...")
    [(0, 1), (1, 1)]
    """
    moves = _orders(board, game, start, symbols, order, work_limit).one()
    return None if moves is None else _cells(moves, game)


def witnesses(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    start: BoardLike | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Iterator[list[Cell]]:
    """Every game that reaches the board, one at a time.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        start: An earlier board, to give only the moves from there on.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        An iterator of lists of (row, col) moves. The work limit holds from each to the next.

    Raises:
        BoardError: If `board` or `start` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> sorted(witnesses("XOX/.../..."))
    [[(0, 0), (0, 1), (0, 2)], [(0, 2), (0, 1), (0, 0)]]
    """
    orders = _orders(board, game, start, symbols, order, work_limit)
    return (_cells(moves, game) for moves in orders.every())


def count_witnesses(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    start: BoardLike | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> int:
    """How many games reach the board, exactly and without listing them.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        start: An earlier board, to give only the moves from there on.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        The number of move orders, which is 0 for an unreachable board.

    Raises:
        BoardError: If `board` or `start` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> count_witnesses("XXX/OO./...")
    12
    """
    return _orders(board, game, start, symbols, order, work_limit).count()


def sample_witness(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    seed: int | None = None,
    *,
    start: BoardLike | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> list[Cell] | None:
    """A game that reaches the board, chosen at random with every such game as likely.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        seed: The same seed gives the same game.
        start: An earlier board, to give only the moves from there on.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        Each move as a (row, col), or None if no game reaches the board.

    Raises:
        BoardError: If `board` or `start` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> sample_witness("XXX/OO./...", seed=1)
    [(0, 2), (1, 0), (0, 1), (1, 1), (0, 0)]
    """
    moves = _orders(board, game, start, symbols, order, work_limit).sample(seeded(seed))
    return None if moves is None else _cells(moves, game)


def _orders(
    board: BoardLike,
    game: Game,
    start: BoardLike | None,
    symbols: Symbols | None,
    order: CellOrder,
    work_limit: int,
) -> Orders:
    check_game(game, work_limit)
    read = reader_of(game, symbols, order).read
    return Orders(read(board), game, work_limit, None if start is None else read(start))


def _cells(moves: Order, game: Game) -> list[Cell]:
    return [divmod(index, game.cols) for index in moves]
