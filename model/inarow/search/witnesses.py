"""Witnesses: move orders that reach a board, given in any spelling.

With `start`, they are the moves from that earlier board on. `work_limit` bounds the
positions that a search may visit; past it comes `WorkLimitError`, never a wrong answer.
"""

from collections.abc import Iterator
from random import Random

from ..board import Cell
from ..formats.boards import Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, as_int, check_game
from .last_move import Order
from .orders import Orders


def witness(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    start: object = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> list[Cell] | None:
    """One move order that reaches the board: [] if no move is needed, None if there is none.

    >>> witness("XO./.X./...", start="X../.../...")
    [(0, 1), (1, 1)]
    """
    order = _orders(board, game, start, symbols, work_limit).one()
    return None if order is None else _cells(order, game)


def witnesses(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    start: object = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Iterator[list[Cell]]:
    """Every move order that reaches the board, lazily.

    >>> sorted(witnesses("XOX/.../..."))
    [[(0, 0), (0, 1), (0, 2)], [(0, 2), (0, 1), (0, 0)]]
    """
    orders = _orders(board, game, start, symbols, work_limit).every()
    return (_cells(order, game) for order in orders)


def count_witnesses(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    start: object = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> int:
    """How many move orders reach the board, exactly and without listing them.

    >>> count_witnesses("XXX/OO./...")
    12
    """
    return _orders(board, game, start, symbols, work_limit).count()


def sample_witness(
    board: object,
    game: Game = TIC_TAC_TOE,
    seed: int | None = None,
    *,
    start: object = None,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> list[Cell] | None:
    """A uniformly random move order that reaches the board, or None. A seed repeats the choice.

    >>> sample_witness("XXX/OO./...", seed=1)
    [(0, 2), (1, 0), (0, 1), (1, 1), (0, 0)]
    """
    order = _orders(board, game, start, symbols, work_limit).sample(seeded(seed))
    return None if order is None else _cells(order, game)


def seeded(seed: int | None) -> Random:
    """A source of chance. NumPy's integers are seeds too."""
    return Random(seed if as_int(seed) is None else as_int(seed))


def _orders(
    board: object, game: Game, start: object, symbols: Symbols | None, work_limit: int
) -> Orders:
    check_game(game, work_limit)
    read = reader_of(game, symbols).read
    return Orders(read(board), game, work_limit, None if start is None else read(start))


def _cells(order: Order, game: Game) -> list[Cell]:
    return [divmod(index, game.cols) for index in order]
