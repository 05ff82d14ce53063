"""Runs a user's function on many boards, against the truth."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from ..board import MOST_CELLS_LISTED, Board, fillings
from ..bulk.many import check_many
from ..errors import quote
from ..formats.cells import Symbols, symbol_list
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Status, check_game
from ..referee import outcome_of
from ..search.near_misses import mixed_boards
from ..search.orders import Orders
from ..search.witnesses import seeded
from .edges import edge_cases
from .findings import Comparison, Disagreement

DEFAULT_SAMPLE = 1_000

_KINDS = ("valid", "status", "winner")
_SYMBOLS = {"rows": "XO ", "flat": "XO.", "nested": "XO ", "array": (1, -1, 0)}


def compare(
    function: Callable[[Any], object],
    game: Game = TIC_TAC_TOE,
    *,
    spelling: str = "rows",
    symbols: Symbols | None = None,
    kind: str = "valid",
    sample: int | None = None,
    seed: int | None = None,
) -> Comparison:
    """Try `function` on every board of a small game, or on the edge cases and a sample.

    It is given the board as "rows", "flat" text, "nested" lists or an "array". By `kind`, it says
    whether the board is "valid", or gives its "status"; or it takes moves and names the "winner".

    >>> found = compare(lambda rows: 0 <= "".join(rows).count("X") - "".join(rows).count("O") <= 1)
    >>> found.patterns()[0]
    'accepts all 412 boards that break only winner_implies_count'
    """
    if not callable(function):
        raise TypeError(f"compare takes a function of one board, not {quote(function)}")
    for name, value, known in (("spelling", spelling, _SYMBOLS), ("kind", kind, _KINDS)):
        if value not in known:
            raise ValueError(f"{name} is one of {', '.join(known)}, not {quote(value)}")
    boards = boards_to_try(game, sample, seed)
    verdicts = check_many(boards, game)
    truths = (verdicts.valid if kind == "valid" else verdicts.status).tolist()
    spell = _speller(
        spelling, list(_SYMBOLS[spelling]) if symbols is None else symbol_list(symbols)
    )
    if kind == "winner":
        legal = {b: Status(s) for b, s in zip(boards, truths, strict=True) if s != "unreachable"}
        boards, spell = [board for board in legal if board.ply], lambda board: _moves(board, game)
        truths = [outcome_of(legal[board], _opener(board, game)) for board in boards]
    disagreements = []
    for board, expected in zip(boards, truths, strict=True):
        got = _answer(function, spell(board))
        if not (isinstance(got, int | str) and got == expected):
            disagreements.append(Disagreement(board, expected, got, spell(board)))
    name = getattr(function, "__name__", "f")
    return Comparison(game, disagreements, boards, name if name.isidentifier() else "f")


def boards_to_try(game: Game, sample: int | None = None, seed: int | None = None) -> list[Board]:
    """Every board of a small game, or the edge cases and a sample; fewest marks first."""
    check_game(game)
    if sample is None and game.area <= MOST_CELLS_LISTED:
        boards = [Board(game.rows, game.cols, cells[::-1]) for cells in fillings(game.area)]
    else:
        if (size := DEFAULT_SAMPLE if sample is None else sample) < 0:
            raise ValueError(f"a sample cannot be negative, not {size}")
        boards = [case.board for case in edge_cases(game)]
        boards += islice(mixed_boards(game, seeded(seed or 0), game.area), size)
    return sorted(dict.fromkeys(boards), key=lambda board: board.ply)


def _answer(function: Callable[[Any], object], argument: object) -> object:
    try:
        got = function(argument)
    except (Exception, SystemExit) as error:
        return error.with_traceback(None)
    return got.item() if isinstance(got, np.generic) else got


def _speller(spelling: str, symbols: list[object]) -> Callable[[Board], object]:
    """Each call makes a new argument, since the function may change the one that it is given."""
    values = dict(zip("XO.", symbols, strict=True))
    letters = str.maketrans({mark: str(value) for mark, value in values.items()})
    spellers: dict[str, Callable[[Board], object]] = {
        "rows": lambda board: [row.translate(letters) for row in board],
        "flat": lambda board: board.cells.translate(letters),
        "nested": lambda board: [[values[mark] for mark in row] for row in board],
        "array": lambda board: np.array(spellers["nested"](board)),
    }
    return spellers[spelling]


def _moves(board: Board, game: Game) -> list[list[int]]:
    """A game that reaches the board, and always the same one."""
    orders = Orders(board, game, WORK_LIMIT)
    order = orders.one() if not game.rules_suffice else orders.sample(Random(board.cells))
    return [list(divmod(index, game.cols)) for index in order or ()]


def _opener(board: Board, game: Game) -> str:
    if game.first != "either":
        return game.first
    row, col = _moves(board, game)[0]
    return board[row, col]
