"""Judges arrays, lists and data frames of boards, a chunk at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..board import MOST_CELLS_LISTED
from ..errors import BoardError, WorkLimitError, quote
from ..expr import Rule, rule_tuple
from ..formats.arrays import (
    Flags,
    Read,
    array_marks,
    as_array,
    batch_shape,
    digits,
    every_filling,
    spelled_marks,
)
from ..formats.boards import BoardReader, Symbols, reader_of
from ..formats.cells import SAY_SYMBOLS, token, unwrap
from ..formats.frames import chosen, without_null_cells
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import MOVE_ORDER, RULES
from .judging import Judged
from .results import Labels, audit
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
    return _joined([verdict_of(xs, os) for xs, os, _ in chunks], shape, np.bool_)


def check_many(
    boards: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    columns: object = None,
    result: object = None,
    labels: Symbols | None = None,
    errors: str = "raise",
    work_limit: int = WORK_LIMIT,
) -> Verdicts:
    """What `check` says of each board in an array, a list, or a pandas or polars frame.

    `columns` names a frame's boards or cells, and `result` its recorded winners, in the words of
    `labels`. With `errors="mark"`, a row that cannot be read is marked, and does not end the call.

    >>> found = check_many(["XXX/OO./...", "XX./.../..."])
    >>> found.status.tolist(), found.broken["count_relation"].tolist()
    (['x_won', 'unreachable'], [False, True])
    """
    check_game(game, work_limit)
    if errors not in ("raise", "mark"):
        raise ValueError(f'errors is "raise" or "mark", not {quote(errors)}')
    if labels is not None and result is None:
        raise ValueError("labels= goes with result=")
    given, strict, words = rule_tuple(rules), errors == "raise", Labels(labels)
    boards, recorded = chosen(boards, columns, result)
    shape, chunks = _read(boards, reader_of(game, symbols, order), strict)
    valid, codes, broken, unread, outcomes = [], [], [], [], []
    for xs, os, failed in chunks:
        xs[failed] = os[failed] = False  # what is left of such a board is not worth a search
        judged = _decided(xs, os, game, given, work_limit)
        valid.append(judged.valid)
        codes.append(judged.codes)
        broken.append(judged.broken)
        unread.append(failed)
        outcomes += [] if recorded is None else judged.outcomes
    mask = partial(_joined, shape=shape, kind=np.bool_)
    unreadable = mask(unread)
    wrong = np.zeros_like(unreadable)
    if recorded is not None:
        if (found := np.asarray(recorded, object)).shape != wrong.shape:
            raise BoardError(f"the results have shape {found.shape}, and the boards {wrong.shape}")
        wrong, unknown = _audited(found, outcomes, words, game, strict)
        unreadable |= unknown
    names, read = [*(rule.name for rule in given), MOVE_ORDER], ~unreadable
    masks = {name: mask([each[name] for each in broken]) & read for name in names}
    statuses = _joined(codes, shape, np.uint8)
    return Verdicts(mask(valid) & read, masks, statuses, wrong & read, unreadable)


def _audited(
    recorded: NDArray[Any], outcomes: list[str | None], words: Labels, game: Game, strict: bool
) -> tuple[Flags, Flags]:
    """Which labels are wrong, and which are none of the words."""
    wrong, unknown = np.zeros(recorded.shape, bool), np.zeros(recorded.shape, bool)
    for index, (label, outcome) in enumerate(zip(recorded.flat, outcomes, strict=True)):
        try:
            wrong.flat[index] = audit(words.outcomes(label, game.starters[0]), outcome).wrong_result
        except BoardError as error:
            if strict:
                raise BoardError(f"board {index} (counting from 0): {error}") from None
            unknown.flat[index] = True
    return wrong, unknown


def _read(
    boards: object, reader: BoardReader, strict: bool
) -> tuple[tuple[int, ...], Iterator[Read]]:
    """The shape of the answer, and the boards."""
    if not hasattr(boards, "shape"):
        if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
            raise BoardError(f"boards are an array, a list or a data frame, not {quote(boards)}")
        return (-1,), spelled_marks(boards, reader, strict)
    array, game = as_array(boards), reader.game
    is_one_column = array.shape[1:] in ((), (1,))
    is_all_null = not strict and is_one_column and array.dtype.kind == "f" and np.isnan(array).all()
    if array.dtype.kind in "biuf" and array.size and not is_all_null:
        shape = batch_shape(array.shape, game, reader.order)
        if reader.symbols is None:
            raise BoardError(f"the cells are numbers, and {SAY_SYMBOLS}")
        return shape, array_marks(array, game, reader.symbols, reader.order, strict)
    if array.ndim > 2:
        shape = batch_shape(array.shape, game, reader.order)
        rows = array.reshape(-1, *array.shape[len(shape) :])
        return shape, spelled_marks(map(unwrap, rows), reader, strict)
    rows = array[:, 0] if array.shape[1:] == (1,) else np.atleast_1d(array)  # a board in each
    if rows.ndim == 2 and not strict:
        if rows.shape[1] not in (game.area, game.rows, game.cols):
            raise BoardError(
                f"{rows.shape[1]} columns cannot be a board's cells; name them with columns="
            )
        return (-1,), spelled_marks(without_null_cells(rows, reader.alphabet), reader, strict)
    return (-1,), spelled_marks(map(unwrap, rows), reader, strict)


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
