"""Judges an array of boards, a chunk at a time."""

from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import CHUNK, Flags, keep_all
from .board import Board
from .errors import BoardError, quote
from .expr import Rule
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game
from .reading import unwrap
from .rules import RULES
from .validator import is_valid

# Past this many cells a chunk holds too few boards for NumPy to beat the bitboards.
_LARGE = 4096
# Up to this many, a long batch holds each possible board several times over.
_SMALL = 12

_Judge = Callable[[Flags, Flags], Flags]


def is_valid_many(
    array: ArrayLike,
    game: Game = TIC_TAC_TOE,
    x: object = 1,
    o: object = -1,
    empty: object = 0,
    rules: Iterable[Rule] = RULES,
    *,
    work_limit: int = WORK_LIMIT,
) -> Flags:
    """`is_valid` for each board of an array shaped (..., rows, cols) or (N, cells).

    `x`, `o` and `empty` are the values that stand for each. Any other raises `BoardError`.
    """
    if x == o or empty in (x, o):
        raise BoardError(f"x, o and empty must differ, not {quote((x, o, empty))}")
    try:
        boards = np.asarray(array)
    except ValueError:
        raise BoardError("the boards are not all the same shape") from None
    shape, rules = _batch_shape(boards.shape, game), tuple(rules)
    verdicts = np.empty(prod(shape), bool)
    judge: _Judge = partial(_judge, game=game, rules=rules, work_limit=work_limit)
    if game.area <= _SMALL and len(verdicts) > 4 * 3**game.area:
        judge = _tabulated(judge, game)
    step = max(1, CHUNK // game.area)
    for start in range(0, len(verdicts), step):
        span = range(start, min(start + step, len(verdicts)))
        chunk = _take(boards, shape, span).reshape(-1, game.rows, game.cols)
        xs, os, known = chunk == x, chunk == o, chunk == empty
        known |= xs | os
        if not known.all():
            raise _stray(boards, start * game.area + int(known.argmin()), (x, o, empty))
        verdicts[span.start : span.stop] = judge(xs, os)
    return verdicts.reshape(shape)


def _judge(xs: Flags, os: Flags, game: Game, rules: tuple[Rule, ...], work_limit: int) -> Flags:
    verdicts = np.full(len(xs), game.area > _LARGE)
    if game.area <= _LARGE:
        marks = {"X": xs.transpose(1, 2, 0).copy(), "O": os.transpose(1, 2, 0).copy()}
        for first in game.starters:
            verdicts |= keep_all(rules, game, marks[first], marks[OPPONENT[first]])
    if game.gravity or game.area > _LARGE:
        for index in np.flatnonzero(verdicts):
            letters = np.frombuffer(b".XO", np.uint8)[_digits(xs[index], os[index])]
            board = Board(game.rows, game.cols, letters.tobytes().decode())
            verdicts[index] = is_valid(board, game, rules, work_limit=work_limit)
    return verdicts


def _tabulated(judge: _Judge, game: Game) -> _Judge:
    """Judge each possible board once, and look verdicts up by reading a board in base 3."""
    digits = np.indices((3,) * game.area, np.uint8).T.reshape(-1, game.rows, game.cols)
    table = judge(digits == 1, digits == 2)
    powers = 3 ** np.arange(game.area, dtype=np.float32)  # exact, and multiplied fastest

    def look_up(xs: Flags, os: Flags) -> Flags:
        codes = _digits(xs, os).reshape(len(xs), -1).astype(np.float32) @ powers
        return table.take(codes.astype(np.intp))

    return look_up


def _digits(xs: Flags, os: Flags) -> NDArray[np.uint8]:
    """0 for an empty cell, 1 for X and 2 for O."""
    return xs.view(np.uint8) + os.view(np.uint8) + os.view(np.uint8)


def _batch_shape(shape: tuple[int, ...], game: Game) -> tuple[int, ...]:
    """The shape of the answer."""
    if len(shape) == 2 and shape[1] == game.area:
        return shape[:1]
    if shape[-2:] == (game.rows, game.cols):
        return shape[:-2]
    if shape == (0,):
        return shape
    raise BoardError(
        f"the array has shape {shape}, not (..., {game.rows}, {game.cols}) or (N, {game.area})"
    )


def _take(boards: NDArray[Any], shape: tuple[int, ...], span: range) -> NDArray[Any]:
    """Some of the boards, without the copy of them all that flattening a view would make."""
    if len(shape) > 1:
        return boards[np.unravel_index(np.arange(span.start, span.stop), shape)]
    return boards[span.start : span.stop] if shape else boards


def _stray(boards: NDArray[Any], offset: int, symbols: tuple[object, ...]) -> BoardError:
    index = tuple(map(int, np.unravel_index(offset, boards.shape)))
    x, o, empty = map(quote, symbols)
    found = quote(unwrap(boards[index]))
    return BoardError(f"{found} at index {index} is none of x={x}, o={o} and empty={empty}")
