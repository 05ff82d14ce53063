"""Witnesses: move orders that reach a board. The search knows how play goes, and no rule.

Each function takes any spelling of a board. With gravity, `work_limit` bounds the positions that
a search may visit; past it comes `WorkLimitError`, never a wrong answer.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial
from random import Random

from .board import Board, Cell
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game, player_at
from .gravity import Drops
from .ordering import final_marks, marks_of, model_orders
from .reading import Symbols, read_board

# The ordering model has a variable for each mark and slows with the cube of their number.
_MODEL_MARKS = 16


def witness(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> list[Cell] | None:
    """One move order that reaches the board: [] for the empty board, None if there is none."""
    board = read_board(board, game, symbols=symbols)
    for first, final in _openings(board, game):
        if not game.gravity:
            return _deal(*_others(board, first, final), final)
        if (order := Drops(board, game, first, work_limit).order()) is not None:
            return order
    return None if board.ply else []


def witnesses(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Iterator[list[Cell]]:
    """Every move order that reaches the board, lazily."""
    return _orders(read_board(board, game, symbols=symbols), game, work_limit)


def count_witnesses(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> int:
    """How many move orders reach the board, exactly and without listing them."""
    board = read_board(board, game, symbols=symbols)
    if not board.ply:
        return 1
    if game.gravity:
        return sum(drops.count() for drops in _drops(board, game, work_limit))
    endings = len(_endings(board, game))
    return endings and endings * factorial(board.ply // 2) * factorial((board.ply - 1) // 2)


def sample_witness(
    board: object,
    game: Game = TIC_TAC_TOE,
    seed: int | None = None,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> list[Cell] | None:
    """A uniformly random move order that reaches the board, or None. A seed repeats the choice."""
    board = read_board(board, game, symbols=symbols)
    random = Random(seed)
    if not board.ply:
        return []
    if game.gravity:
        counts = {drops: drops.count() for drops in _drops(board, game, work_limit)}
        ticket = random.randrange(sum(counts.values()) or 1)
        for drops, count in counts.items():
            if ticket < count:
                return drops.order_number(ticket)
            ticket -= count
    elif endings := _endings(board, game):
        first, final = random.choice(endings)  # each ending has the same number of orders
        firsts, seconds = _others(board, first, final)
        random.shuffle(firsts)
        random.shuffle(seconds)
        return _deal(firsts, seconds, final)
    return None


def last_moves(board: Board, game: Game, work_limit: int) -> list[Cell]:
    """Every cell that ends some move order, row by row."""

    def can_drop_last(first: str, cell: Cell) -> bool:
        if any(board[row, cell[1]] != "." for row in range(cell[0])):
            return False
        return Drops(board.with_mark(cell, "."), game, first, work_limit).order() is not None

    endings = _endings(board, game)
    return sorted(cell for first, cell in endings if not game.gravity or can_drop_last(first, cell))


def _endings(board: Board, game: Game) -> list[tuple[str, Cell]]:
    """Each starter and final mark that go together, gravity aside."""
    return [(first, cell) for first in game.starters for cell in final_marks(board, game, first)]


def _openings(board: Board, game: Game) -> Iterator[tuple[str, Cell]]:
    """Like `_endings`, but only one for each starter."""
    for first in game.starters:
        if final := next(final_marks(board, game, first), None):
            yield first, final


def _drops(board: Board, game: Game, work_limit: int) -> Iterator[Drops]:
    return (Drops(board, game, first, work_limit) for first, _ in _openings(board, game))


def _orders(board: Board, game: Game, work_limit: int) -> Iterator[list[Cell]]:
    if not board.ply:
        yield []
    elif game.gravity:
        for drops in _drops(board, game, work_limit):
            yield from drops.orders()
    elif board.ply <= _MODEL_MARKS:
        for first, final in _endings(board, game):
            yield from model_orders(board, game, first, final)
    else:
        for first, final in _endings(board, game):
            firsts, seconds = _others(board, first, final)
            for early in permutations(firsts):
                yield from (_deal(early, late, final) for late in permutations(seconds))


def _others(board: Board, first: str, final: Cell) -> tuple[list[Cell], list[Cell]]:
    """The first and the second player's marks, but for the final one."""
    marks = {player: marks_of(board, player) for player in "XO"}
    marks[player_at(board.ply, first)].remove(final)
    return marks[first], marks[OPPONENT[first]]


def _deal(firsts: Sequence[Cell], seconds: Sequence[Cell], final: Cell) -> list[Cell]:
    order = [final] * (len(firsts) + len(seconds) + 1)
    order[0:-1:2], order[1:-1:2] = firsts, seconds
    return order
