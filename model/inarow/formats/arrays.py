"""Reads arrays of boards a chunk at a time, as two Boolean arrays: where X is, and where O is."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, starmap
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import BoardError, quote
from ..game import Game
from .boards import BoardReader, CellOrder
from .cells import NUMBER, Symbols, symbol_list, token, unwrap

Flags = NDArray[np.bool_]
Marks = tuple[Flags, Flags]
"""X's cells and O's, each shaped (boards, rows, cols)."""

CHUNK = 2**18  # cells at a time: few enough that the working arrays stay in the cache


class ReadChunk(NamedTuple):
    """Some boards' marks, and which of the boards could not be read."""

    xs: Flags
    os: Flags
    unreadable: Flags


def from_planes(array: ArrayLike, axis: int, x: int = 0, o: int = 1) -> NDArray[np.int8]:
    """Turn one-hot planes, as a neural network takes them, into boards for `is_valid_many`.

    Args:
        array: Zeros and ones, with a plane for each player.
        axis: The axis along which the planes lie.
        x: The place of X's plane along that axis.
        o: The place of O's plane.

    Returns:
        An array without that axis, of 1 for X, -1 for O and 0 for empty.

    Raises:
        BoardError: If a value is neither 0 nor 1, or a cell is set for both players.

    >>> from_planes([[[1, 0, 0]], [[0, 1, 0]]], axis=0, x=0, o=1)
    array([[ 1, -1,  0]], dtype=int8)
    """
    planes = as_array(array)
    if not -planes.ndim <= axis < planes.ndim:
        raise BoardError(f"the array has shape {planes.shape}, and so no axis {axis}")
    size = planes.shape[axis]
    are_on_the_axis = -size <= min(x, o) and max(x, o) < size
    if not are_on_the_axis or x % size == o % size:
        raise BoardError(f"x and o are two of the {size} planes on axis {axis}, not {x} and {o}")
    xs = planes.take(x, axis)
    os = planes.take(o, axis)
    _refuse_any(~(np.isin(xs, (0, 1)) & np.isin(os, (0, 1))), "is neither 0 nor 1")
    _refuse_any((xs == 1) & (os == 1), "is set for both players")
    return np.asarray(np.subtract(xs == 1, os == 1, dtype=np.int8))


def as_array(array: object) -> NDArray[Any]:
    """A plain array, with no cell hidden under a mask."""
    try:
        found = np.ma.asarray(array) if isinstance(array, list | tuple) else np.asanyarray(array)
    except ValueError:
        raise BoardError("the boards are not all the same shape") from None
    if np.ma.is_masked(found):
        raise BoardError("some cells are masked; say what they hold with .filled(value)")
    return np.asarray(found)


def spelled_shape(game: Game, order: CellOrder) -> tuple[int, int]:
    """The shape of one board in an array that lists its cells in this order."""
    return (game.cols, game.rows) if order.startswith("columns") else (game.rows, game.cols)


def batch_shape(shape: tuple[int, ...], game: Game, order: CellOrder = "rows") -> tuple[int, ...]:
    """The shape of the answer, for an array of this shape."""
    rows, cols = spelled_shape(game, order)
    if shape == (0,) or (len(shape) == 2 and shape[1] == game.area):
        return shape[:1]
    if game.layers > 1 and shape[-3:] == (game.layers, game.rows // game.layers, cols):
        return shape[:-3]
    if shape[-2:] == (rows, cols):
        return shape[:-2]
    hint = "; for one-hot planes, use from_planes" if shape[-3:-1] == (rows, cols) else ""
    raise BoardError(
        f"the array has shape {shape}, not (..., {rows}, {cols}) or (N, {game.area}){hint}"
    )


def array_marks(
    boards: NDArray[Any],
    game: Game,
    symbols: Symbols,
    order: CellOrder = "rows",
    strict: bool = True,
) -> Iterator[ReadChunk]:
    """The boards of an array with a value in each cell. If `strict`, a stray value is an error."""
    values = symbol_list(symbols)
    shape = batch_shape(boards.shape, game, order)
    total = prod(shape)
    step = max(1, CHUNK // game.area)
    for start in range(0, total, step):
        chunk = _take(boards, shape, range(start, min(start + step, total)))
        xs, os, known = (_equal(chunk, value) for value in values)
        known |= xs | os
        if start == 0 and len(shape) > 1 and xs.any() and not os.any():
            warnings.warn(
                f"an array of shape {boards.shape} with no O looks like one-hot planes, but each "
                "plane is judged as a board; if so, convert it with from_planes",
                stacklevel=4,
            )
        unreadable = np.zeros(xs.size // game.area, bool)
        if not known.all():
            if strict:
                raise _stray_error(boards, start * game.area + known.argmin(), values)
            unreadable |= ~known.reshape(-1, game.area).all(1)
        yield ReadChunk(in_rows(xs, game, order), in_rows(os, game, order), unreadable)


def spelled_marks(
    spellings: Iterable[object], reader: BoardReader, strict: bool
) -> Iterator[ReadChunk]:
    """Boards in any spelling. If `strict`, one that cannot be read is an error."""

    def cells(number: int, spelling: object) -> str | None:
        try:
            return reader.cells(spelling)
        except BoardError as error:
            if strict:
                raise BoardError(f"board {number} (counting from 0): {error}") from None
        return None

    game = reader.game
    boards = starmap(cells, enumerate(spellings))
    empty = "." * game.area
    while True:
        chunk = list(islice(boards, max(1, CHUNK // game.area)))
        if not chunk:
            return
        xs, os = marks_of([empty if board is None else board for board in chunk], game)
        yield ReadChunk(xs, os, np.array([board is None for board in chunk]))


def marks_of(boards: Sequence[str], game: Game) -> Marks:
    """The marks, from each board's cells."""
    letters = np.frombuffer("".join(boards).encode(), np.uint8).reshape(-1, game.rows, game.cols)
    return letters == ord("X"), letters == ord("O")


def cells_of(xs: Flags, os: Flags) -> list[str]:
    """Each board's cells, from the marks."""
    text = np.frombuffer(b".XO", np.uint8)[digits(xs, os)].tobytes().decode()
    area = prod(xs.shape[1:])
    return [text[start : start + area] for start in range(0, len(text), area)]


def digits(xs: Flags, os: Flags) -> NDArray[np.uint8]:
    """0 for an empty cell, 1 for X and 2 for O."""
    return xs.view(np.uint8) + os.view(np.uint8) + os.view(np.uint8)


def every_filling(game: Game) -> Marks:
    """All 3 ** area boards. A board's place is its `digits` in base 3, with the first lowest."""
    codes = np.indices((3,) * game.area, np.uint8).T.reshape(-1, game.rows, game.cols)
    return codes == 1, codes == 2


def in_rows(cells: NDArray[Any], game: Game, order: CellOrder) -> NDArray[Any]:
    """Boards whose cells are listed in this order, as (boards, rows, cols) from the top left."""
    boards = cells.reshape(-1, *spelled_shape(game, order))
    if order.startswith("columns"):
        boards = boards.swapaxes(1, 2)
    return boards[:, ::-1] if order.endswith("-up") else boards


def _equal(chunk: NDArray[Any], symbol: object) -> Flags:
    """Which cells hold the symbol."""
    name = token(symbol)
    if chunk.dtype.kind in "biuf":
        if name == "":
            return np.asarray(np.isnan(chunk))
        number = float(name) if isinstance(symbol, str) and NUMBER.fullmatch(name) else symbol
        return np.asarray(chunk == number)
    flat = chunk.ravel().tolist()
    try:
        matches = {cell: token(cell) == name for cell in set(flat)}
    except TypeError:
        raise BoardError("the array's cells are lists, not values") from None
    return np.array(list(map(matches.get, flat)), bool).reshape(chunk.shape)


def _take(boards: NDArray[Any], shape: tuple[int, ...], span: range) -> NDArray[Any]:
    """Some of the boards, without the copy of them all that flattening a view would make."""
    if len(shape) > 1:
        return boards[np.unravel_index(np.arange(span.start, span.stop), shape)]
    return boards[span.start : span.stop] if shape else boards


def _stray_error(boards: NDArray[Any], offset: Any, symbols: list[object]) -> BoardError:
    index = _index(offset, boards.shape)
    x, o, empty = map(quote, symbols)
    found = quote(unwrap(boards[index]))
    return BoardError(f"{found} at index {index} is none of x={x}, o={o} and empty={empty}")


def _refuse_any(faults: Flags, problem: str) -> None:
    if faults.any():
        raise BoardError(f"the cell at index {_index(faults.argmax(), faults.shape)} {problem}")


def _index(offset: int | np.integer[Any], shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(offset, shape)))
