"""Judges arrays, lists and data frames of boards, a chunk at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..board import MOST_CELLS_LISTED
from ..errors import BoardError, WorkLimitError, quote
from ..expr import Rule, rule_tuple
from ..formats.arrays import (
    Flags,
    Marks,
    array_marks,
    as_array,
    batch_shape,
    digits,
    every_filling,
    spelled_marks,
)
from ..formats.boards import BoardReader, Symbols, reader_of
from ..formats.cells import SAY_SYMBOLS, token, unwrap
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import MOVE_ORDER, RULES
from .judging import Judged
from .verdicts import Verdicts


def is_valid_many(
    array: ArrayLike,
    game: Game = TIC_TAC_TOE,
    x: object = 1,
    o: object = -1,
    empty: object = 0,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Flags:
    """`is_valid` for each board of an array shaped (..., rows, cols) or (N, cells).

    `x`, `o` and `empty`, or else `symbols`, stand for each. Any other value raises `BoardError`.

    >>> is_valid_many([[1, -1, 0, 0, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0, 0]])
    array([ True, False])
    """
    check_game(game, work_limit)
    if len(set(map(token, (x, o, empty)))) < 3:
        raise BoardError(f"x, o and empty must differ, not {quote((x, o, empty))}")
    boards, given = as_array(array), rule_tuple(rules)
    shape = batch_shape(boards.shape, game)

    def judge(xs: Flags, os: Flags) -> Flags:
        return _decided(xs, os, game, given, work_limit).valid

    tabulate = game.area <= MOST_CELLS_LISTED and prod(shape) > 4 * 3**game.area
    verdict_of = _tabulated(judge, game) if tabulate else judge
    chunks = array_marks(boards, game, (x, o, empty) if symbols is None else symbols)
    return _joined([verdict_of(*marks) for marks in chunks], shape, np.bool_)


def check_many(
    boards: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    work_limit: int = WORK_LIMIT,
) -> Verdicts:
    """What `check` says of each board in an array, a list, a pandas Series or a DataFrame.

    >>> found = check_many(["XXX/OO./...", "XX./.../..."])
    >>> found.status.tolist(), found.broken["count_relation"].tolist()
    (['x_won', 'unreachable'], [False, True])
    """
    check_game(game, work_limit)
    given = rule_tuple(rules)
    shape, chunks = _read(boards, reader_of(game, symbols, order))
    valid, codes, broken = [], [], []
    for marks in chunks:
        judged = _decided(*marks, game, given, work_limit)
        valid.append(judged.valid)
        codes.append(judged.codes)
        broken.append(judged.broken)
    names = [*(rule.name for rule in given), MOVE_ORDER]
    masks = {name: _joined([each[name] for each in broken], shape, np.bool_) for name in names}
    return Verdicts(_joined(valid, shape, np.bool_), masks, _joined(codes, shape, np.uint8))


def _read(boards: object, reader: BoardReader) -> tuple[tuple[int, ...], Iterator[Marks]]:
    """The shape of the answer, and the boards."""
    if not hasattr(boards, "shape"):
        if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
            raise BoardError(f"boards are an array, a list or a data frame, not {quote(boards)}")
        return (-1,), spelled_marks(boards, reader)
    array, game = as_array(boards), reader.game
    if array.dtype.kind in "biuf" and array.size:
        shape = batch_shape(array.shape, game, reader.order)
        if reader.symbols is None:
            raise BoardError(f"the cells are numbers, and {SAY_SYMBOLS}")
        return shape, array_marks(array, game, reader.symbols, reader.order)
    if array.ndim < 3:  # a board in each row, whole or in parts
        rows = array[:, 0] if array.shape[1:] == (1,) else np.atleast_1d(array)
        return (-1,), spelled_marks(map(unwrap, rows), reader)
    shape = batch_shape(array.shape, game, reader.order)
    return shape, spelled_marks(map(unwrap, array.reshape(-1, *array.shape[len(shape) :])), reader)


def _decided(xs: Flags, os: Flags, game: Game, rules: tuple[Rule, ...], limit: int) -> Judged:
    judged = Judged(xs, os, game, rules, limit)
    if judged.starters and judged.undecided.any():
        raise WorkLimitError.at(limit)
    return judged


def _tabulated(judge: Callable[[Flags, Flags], Flags], game: Game) -> Callable[..., Flags]:
    """Judge each possible board once, and look verdicts up by reading a board in base 3."""
    table = judge(*every_filling(game))
    powers = 3 ** np.arange(game.area, dtype=np.float32)  # floats, for BLAS; these are exact

    def look_up(xs: Flags, os: Flags) -> Flags:
        codes = digits(xs, os).reshape(len(xs), -1).astype(np.float32) @ powers
        return table.take(codes.astype(np.intp))

    return look_up


def _joined(parts: list[NDArray[Any]], shape: tuple[int, ...], kind: type) -> NDArray[Any]:
    return np.concatenate([np.zeros(0, kind), *parts]).reshape(shape)
