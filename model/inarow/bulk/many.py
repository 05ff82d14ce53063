"""Judges arrays, lists and data frames of boards, a chunk at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial, reduce
from math import prod
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..board import MOST_CELLS_LISTED, Array, BoardLike
from ..errors import BoardError, WorkLimitError, quote
from ..expr import Rule, rule_tuple
from ..formats.arrays import Flags, array_marks, as_array, batch_shape, digits, every_filling
from ..formats.boards import CellOrder, Symbols, reader_of
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import MOVE_ORDER, RULES
from .batches import read_batch
from .frames import Frame, boards_and_labels
from .judging import Judged
from .labels import Labels, labels_given
from .standing import Standing
from .verdicts import Verdicts

_BOARDS_TO_REPAY_A_TABLE = 4  # for each of its entries; a look-up is not free either


def is_valid_many(
    array: ArrayLike,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Flags:
    """Whether each board of an array could have come from a legal game.

    Args:
        array: Boards shaped (..., rows, cols) or (N, cells).
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        symbols: What stands for X, O and an empty cell. By default X is 1, O is -1, and an
            empty cell is 0.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search for one board, with gravity or exact runs.

    Returns:
        A Boolean array, with an entry for each board.

    Raises:
        BoardError: If the array has another shape, or any other value.
        WorkLimitError: If a search stops before it has the answer.

    >>> is_valid_many([[1, 2, 0, 0, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0, 0]], symbols=(1, 2, 0))
    array([ True, False])
    """
    check_game(game, work_limit)
    reader_of(game, None, order)  # which refuses an unknown order
    boards = as_array(array)
    shape = batch_shape(boards.shape, game, order)
    judge = partial(_decided, game, rule_tuple(rules), work_limit)

    def verdicts(xs: Flags, os: Flags) -> Flags:
        return judge(xs, os).valid

    is_small = game.area <= MOST_CELLS_LISTED
    repays_a_table = is_small and prod(shape) > _BOARDS_TO_REPAY_A_TABLE * 3**game.area
    verdicts_on = _tabulated(verdicts, game) if repays_a_table else verdicts
    chunks = array_marks(boards, game, (1, -1, 0) if symbols is None else symbols, order)
    return _joined([verdicts_on(chunk.xs, chunk.os) for chunk in chunks], shape, np.bool_)


def check_many(
    boards: Iterable[BoardLike | None] | Array | Frame,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    columns: str | int | Iterable[object] | None = None,
    result: str | int | Iterable[object] | None = None,
    labels: Symbols | None = None,
    valid: str | int | Iterable[object] | None = None,
    to_move: str | int | Iterable[object] | None = None,
    resignations: bool = False,
    errors: Literal["raise", "mark"] = "raise",
    work_limit: int = WORK_LIMIT,
) -> Verdicts:
    """Judge many boards at once, and say how each stands and which rules it breaks.

    Args:
        boards: An array, a list of boards in any spelling, or a pandas, polars or pyarrow frame.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        columns: A frame's column of boards, or of cells. By default they are found as in a file.
        result: A frame's column of recorded results, or the results themselves, to check them too.
        labels: Their words for a win by the first player, a win by the second, a draw and
            optionally an unfinished game. By default they are X, O, draw and the like.
        valid: Likewise, whether each board is recorded as valid: true or false, 1 or 0, yes or no.
        to_move: Likewise, whose turn it is recorded to be.
        resignations: Whether an unfinished game may have a recorded winner.
        errors: With "mark", a row that cannot be read is marked, and does not end the call.
        work_limit: The most positions to search for one board, with gravity or exact runs.

    Returns:
        `Verdicts`, whose arrays have an entry for each board. Print it for the totals.

    Raises:
        BoardError: If a row is not a board of this game.
        WorkLimitError: If a search stops before it has the answer.

    >>> found = check_many(["XXX/OO./...", "XX./.../..."])
    >>> found.status.tolist(), found.broken["count_relation"].tolist()
    (['x_won', 'unreachable'], [False, True])
    """
    check_game(game, work_limit)
    if errors not in ("raise", "mark"):
        raise ValueError(f'errors is "raise" or "mark", not {quote(errors)}')
    if labels is not None and result is None:
        raise ValueError("labels= goes with result=")
    rules = rule_tuple(rules)
    strict = errors == "raise"
    given = labels_given(result=result, valid=valid, to_move=to_move)
    words = Labels(given, labels, symbols, resignations)
    reader = reader_of(game, symbols, order)
    spellings, recorded = boards_and_labels(boards, columns, given, reader)
    shape, chunks = read_batch(spellings, reader, strict)

    reached = []
    codes = []
    broken = []
    unread = []
    truths: list[tuple[Standing | None, int]] = []
    for xs, os, is_unread in chunks:
        xs[is_unread] = os[is_unread] = False  # what is left of such a board is not worth a search
        judged = _decided(game, rules, work_limit, xs, os)
        reached.append(judged.valid)
        codes.append(judged.codes)
        broken.append(judged.broken)
        unread.append(is_unread)
        if recorded:
            truths += zip(judged.standings, judged.plies.tolist(), strict=True)

    mask = partial(_joined, shape=shape, kind=np.bool_)
    unreadable = mask(unread)
    wrong: dict[str, Flags] = {}
    blank: dict[str, Flags] = {}
    if recorded:
        shaped = [_shaped_as(values, unreadable.shape) for values in recorded]
        by_name = dict(zip(given, shaped, strict=True))
        wrong, blank, unknown = _audited(by_name, truths, words, game, strict)
        unreadable |= unknown
    readable = ~unreadable
    for label in [*wrong.values(), *blank.values()]:
        label &= readable
    any_wrong = reduce(np.logical_or, wrong.values(), np.zeros_like(readable))
    names = [*(rule.name for rule in rules), MOVE_ORDER]
    masks = {name: mask([each[name] for each in broken]) & readable for name in names}
    statuses = _joined(codes, shape, np.uint8)
    return Verdicts(mask(reached) & readable, masks, statuses, any_wrong, unreadable, wrong, blank)


def _shaped_as(results: object, shape: tuple[int, ...]) -> NDArray[Any]:
    found = np.asarray(results, object)
    if found.shape != shape:
        raise BoardError(f"the labels have shape {found.shape}, and the boards {shape}")
    return found


def _audited(
    recorded: dict[str, NDArray[Any]],
    truths: list[tuple[Standing | None, int]],
    words: Labels,
    game: Game,
    strict: bool,
) -> tuple[dict[str, Flags], dict[str, Flags], Flags]:
    """Where each label is wrong, where each is blank, and where any is unknown.

    A truth has the board's number of marks.
    """
    wrong = {name: np.zeros(values.shape, bool) for name, values in recorded.items()}
    blank = {name: mask.copy() for name, mask in wrong.items()}
    unknown = next(iter(wrong.values())).copy()
    rows = zip(*(values.flat for values in recorded.values()), strict=True)
    for index, (labels, (standing, marks)) in enumerate(zip(rows, truths, strict=True)):
        assert standing is not None
        try:
            claims = words.claims(labels, game.starter)
            audit = words.audit(claims, standing.result(game), standing.next_players(marks))
            for name in recorded:
                wrong[name].flat[index] = name in audit.wrong
                blank[name].flat[index] = not claims.has(name)
        except BoardError as error:
            if strict:
                raise BoardError(f"board {index} (counting from 0): {error}") from None
            unknown.flat[index] = True
    return wrong, blank, unknown


def _decided(game: Game, rules: tuple[Rule, ...], work_limit: int, xs: Flags, os: Flags) -> Judged:
    """The verdicts on a chunk, unless any is past the work limit."""
    judged = Judged(xs, os, game, rules, work_limit)
    if judged.undecided.any():
        raise WorkLimitError.at(work_limit)
    return judged


def _tabulated(verdicts: Callable[[Flags, Flags], Flags], game: Game) -> Callable[..., Flags]:
    """Judge each possible board once, and look verdicts up by reading a board in base 3."""
    table = verdicts(*every_filling(game))
    powers = 3 ** np.arange(game.area, dtype=np.float32)  # floats, for BLAS; these are exact

    def look_up(xs: Flags, os: Flags) -> Flags:
        codes = digits(xs, os).reshape(len(xs), -1).astype(np.float32) @ powers
        return table.take(codes.astype(np.intp))

    return look_up


def _joined(parts: list[NDArray[Any]], shape: tuple[int, ...], kind: type) -> NDArray[Any]:
    return np.concatenate([np.zeros(0, kind), *parts]).reshape(shape)
