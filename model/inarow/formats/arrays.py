"""Reads arrays of boards a chunk at a time, as two Boolean arrays: where X is, and where O is."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, starmap
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import BoardError, quote
from ..game import Game
from .boards import BoardReader
from .cells import NUMBER, Symbols, symbol_list, token, unwrap

Flags = NDArray[np.bool_]
Marks = tuple[Flags, Flags]
"""X's cells and O's, each shaped (boards, rows, cols)."""

Read = tuple[Flags, Flags, Flags]
"""The marks, and which boards could not be read."""

CHUNK = 2**18  # cells at a time: few enough that the working arrays stay in the cache


def from_planes(array: ArrayLike, axis: int, x: int = 0, o: int = 1) -> NDArray[np.int8]:
    """One-hot planes as 1 for X, -1 for O and 0 for empty. `x` and `o` are places along `axis`.

    >>> from_planes([[[1, 0, 0]], [[0, 1, 0]]], axis=0, x=0, o=1)
    array([[ 1, -1,  0]], dtype=int8)
    """
    planes = as_array(array)
    if not -planes.ndim <= axis < planes.ndim:
        raise BoardError(f"the array has shape {planes.shape}, and so no axis {axis}")
    size = planes.shape[axis]
    if not -size <= min(x, o) <= max(x, o) < size or x % size == o % size:
        raise BoardError(f"x and o are two of the {size} planes on axis {axis}, not {x} and {o}")
    xs, os = planes.take(x, axis), planes.take(o, axis)
    for fault, problem in (
        (~(np.isin(xs, (0, 1)) & np.isin(os, (0, 1))), "is neither 0 nor 1"),
        ((xs == 1) & (os == 1), "is set for both players"),
    ):
        if fault.any():
            raise BoardError(f"the cell at index {_index(fault.argmax(), fault.shape)} {problem}")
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


def batch_shape(shape: tuple[int, ...], game: Game, order: str = "rows") -> tuple[int, ...]:
    """The shape of the answer, for an array of this shape."""
    spelled = (game.cols, game.rows) if order.startswith("columns") else (game.rows, game.cols)
    if shape == (0,) or (len(shape) == 2 and shape[1] == game.area):
        return shape[:1]
    if game.layers > 1 and shape[-3:] == (game.layers, game.rows // game.layers, spelled[1]):
        return shape[:-3]
    if shape[-2:] == spelled:
        return shape[:-2]
    hint = "; for one-hot planes, use from_planes" if shape[-3:-1] == spelled else ""
    raise BoardError(
        f"the array has shape {shape}, not (..., {spelled[0]}, {spelled[1]}) or (N, {game.area})"
        f"{hint}"
    )


def array_marks(
    boards: NDArray[Any], game: Game, symbols: Symbols, order: str = "rows", strict: bool = True
) -> Iterator[Read]:
    """The boards of an array with a value in each cell. If `strict`, a stray value is an error."""
    values, shape = symbol_list(symbols), batch_shape(boards.shape, game, order)
    step, total = max(1, CHUNK // game.area), prod(shape)
    for start in range(0, total, step):
        chunk = _take(boards, shape, range(start, min(start + step, total)))
        xs, os, known = (_equal(chunk, value) for value in values)
        if not start and len(shape) > 1 and xs.any() and not os.any():
            warnings.warn(
                f"an array of shape {boards.shape} with no O looks like one-hot planes, but each "
                "plane is judged as a board; if so, convert it with from_planes",
                stacklevel=4,
            )
        known |= xs | os
        unread = np.zeros(xs.size // game.area, bool)
        if not known.all():
            if strict:
                index = _index(start * game.area + known.argmin(), boards.shape)
                x, o, empty = map(quote, values)
                found = quote(unwrap(boards[index]))
                raise BoardError(
                    f"{found} at index {index} is none of x={x}, o={o} and empty={empty}"
                )
            unread |= ~known.reshape(-1, game.area).all(1)
        yield _in_rows(xs, game, order), _in_rows(os, game, order), unread


def spelled_marks(spellings: Iterable[object], reader: BoardReader, strict: bool) -> Iterator[Read]:
    """Boards in any spelling."""

    def cells(number: int, spelling: object) -> str | None:
        try:
            return reader.cells(spelling)
        except BoardError as error:
            if strict:
                raise BoardError(f"board {number} (counting from 0): {error}") from None
        return None

    boards, empty = starmap(cells, enumerate(spellings)), "." * reader.game.area
    while chunk := list(islice(boards, max(1, CHUNK // reader.game.area))):
        xs, os = marks_of([board or empty for board in chunk], reader.game)
        yield xs, os, np.array([board is None for board in chunk])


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


def _equal(chunk: NDArray[Any], symbol: object) -> Flags:
    name = token(symbol)
    if chunk.dtype.kind in "biuf":
        if not name:
            return np.asarray(chunk != chunk)  # NaN
        number = float(name) if isinstance(symbol, str) and NUMBER.fullmatch(name) else symbol
        return np.asarray(chunk == number)
    flat = chunk.ravel().tolist()
    try:
        matches = {cell: token(cell) == name for cell in set(flat)}
    except TypeError:
        raise BoardError("the array's cells are lists, not values") from None
    return np.array(list(map(matches.get, flat)), bool).reshape(chunk.shape)


def _in_rows(flags: Flags, game: Game, order: str) -> Flags:
    if order.startswith("columns"):
        flags = flags.reshape(-1, game.cols, game.rows).swapaxes(1, 2)
    return flags.reshape(-1, game.rows, game.cols)[:, :: -1 if order.endswith("-up") else 1]


def _take(boards: NDArray[Any], shape: tuple[int, ...], span: range) -> NDArray[Any]:
    """Some of the boards, without the copy of them all that flattening a view would make."""
    if len(shape) > 1:
        return boards[np.unravel_index(np.arange(span.start, span.stop), shape)]
    return boards[span.start : span.stop] if shape else boards


def _index(offset: int | np.integer[Any], shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(offset, shape)))
