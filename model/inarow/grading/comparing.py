"""Runs a user's function on many boards, against the truth."""

import os
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from inspect import ismethod
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from ..board import MOST_CELLS_LISTED, Board, every_board
from ..bulk.many import check_many
from ..errors import quote
from ..formats.cells import Symbols, symbol_list
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Status, check_game
from ..generating.edges import edge_cases
from ..generating.near_misses import mixed_boards
from ..referee import outcome_of
from ..search.chance import seeded
from ..search.orders import Orders
from .findings import Comparison, Disagreement, call_text
from .leetcode import PROBLEMS, caller, line_of, method_of

DEFAULT_SAMPLE = 1_000

_KINDS = ("valid", "status", "winner")
_SYMBOLS = {"rows": "XO ", "flat": "XO.", "nested": "XO ", "array": (1, -1, 0)}


def compare(
    function: object,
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
    It may also be LeetCode's `class Solution`, or an instance. What it prints is dropped.

    >>> found = compare(lambda rows: 0 <= "".join(rows).count("X") - "".join(rows).count("O") <= 1)
    >>> found.patterns()[0]
    'accepts all 412 boards that break only winner_implies_count'
    """
    for option, value, known in (("spelling", spelling, _SYMBOLS), ("kind", kind, _KINDS)):
        if value not in known:
            raise ValueError(f"{option} is one of {', '.join(known)}, not {quote(value)}")
    name, call = _named(function)
    if name.endswith("().tictactoe") and kind == "valid":
        kind = "winner"
    truths, spell = questions(boards_to_try(game, sample, seed), game, kind, spelling, symbols)
    disagreements = []
    with (
        open(os.devnull, "w", encoding="utf-8", errors="ignore") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        for board, expected in truths.items():
            try:
                got = _answer(call, spell(board))
            except KeyboardInterrupt as error:
                error.args = (f"stopped in {call_text(name, spell(board))}",)
                raise
            if not agrees(got, expected):
                disagreements.append(Disagreement(board, expected, got, spell(board)))
    return Comparison(game, disagreements, list(truths), name)


def questions(
    boards: list[Board],
    game: Game,
    kind: str,
    spelling: str = "rows",
    symbols: Symbols | None = None,
) -> tuple[dict[Board, object], Callable[[Board], object]]:
    """The right answer for each board that can be asked about, and how to make its argument."""
    verdicts = check_many(boards, game)
    if kind == "winner":
        pairs = zip(boards, map(Status, verdicts.status.tolist()), strict=True)
        played = {board: s for board, s in pairs if board.ply and s is not Status.UNREACHABLE}
        outcomes = {board: outcome_of(s, _opener(board, game)) for board, s in played.items()}
        return dict(outcomes), lambda board: _moves(board, game)
    truths = (verdicts.valid if kind == "valid" else verdicts.status).tolist()
    values = list[object](_SYMBOLS[spelling]) if symbols is None else symbol_list(symbols)
    return dict(zip(boards, truths, strict=True)), _speller(spelling, values)


def agrees(got: object, expected: object) -> bool:
    return isinstance(got, int | str) and got == expected


def boards_to_try(game: Game, sample: int | None = None, seed: int | None = None) -> list[Board]:
    """Every board of a small game, or the edge cases and a sample; fewest marks first."""
    check_game(game)
    if sample is None and game.area <= MOST_CELLS_LISTED:
        boards = list(every_board(game.rows, game.cols, first_cell_fastest=True))
    else:
        if (size := DEFAULT_SAMPLE if sample is None else sample) < 0:
            raise ValueError(f"a sample cannot be negative, not {size}")
        boards = [case.board for case in edge_cases(game)]
        boards += islice(mixed_boards(game, seeded(seed or 0), game.area), size)
    return sorted(dict.fromkeys(boards), key=lambda board: board.ply)


def _named(function: object) -> tuple[str, Callable[[Any], object]]:
    """What to call, and how to write the call."""
    if method := method_of(function):
        owner = function if isinstance(function, type) else type(function)
        return f"{owner.__name__}().{method}", caller(function, method)
    name = getattr(function, "__name__", "f")
    if not callable(function) or name == "Solution":
        raise TypeError(
            "compare takes a function of one board, or a class with the method "
            f"{' or '.join(PROBLEMS)}, not {quote(function)}"
        )
    if ismethod(function):
        owner_name = getattr(function.__self__, "__name__", f"{type(function.__self__).__name__}()")
        name = f"{owner_name}.{name}"
    return "f" if name.endswith(">") else name, function


def _answer(function: Callable[[Any], object], argument: object) -> object:
    try:
        got = function(argument)
    except (Exception, SystemExit) as error:
        if line := line_of(error):
            error.__notes__ = [f"at line {line}"]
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
