"""Reads the boards of a .npy or .npz file. They count from 1, as rows do."""

import os
from collections.abc import Iterator
from typing import Any

from ..errors import BoardError, quote
from ..formats.boards import BoardReader
from ..formats.cells import symbols_needed
from ..formats.source import suffix
from .questions import Offer, Question
from .reading import Record, Request

NUMPY_SUFFIXES = (".npy", ".npz")

_BOARDS_LOOKED_AT = 1000  # to tell one-hot planes


def array_records(path: Any, reader: BoardReader, request: Request) -> Iterator[Record]:
    """The spelling of each board. NumPy unpickles nothing, since it is not told to."""
    from tokenize import TokenError
    from zipfile import BadZipFile
    from zlib import error as ZlibError

    import numpy as np

    try:
        array, labels = (_load_npy if suffix(path) == ".npy" else _load_npz)(path, request)
    except BoardError:
        raise
    except (EOFError, ValueError, SyntaxError, TokenError, BadZipFile, ZlibError):
        problem = f"the file is not a whole {suffix(path)} array of numbers or text"
        raise BoardError(problem) from None
    shape = _shape_of_the_batch(array, reader)
    first_boards = array[:_BOARDS_LOOKED_AT] if len(shape) > 1 else None
    if first_boards is not None and first_boards.any() and np.isin(first_boards, (0, 1)).all():
        raise BoardError("the array looks like one-hot planes; convert it with from_planes")
    for column in labels:
        if column.shape != shape:
            raise BoardError(f"the labels have shape {column.shape}, and the boards {shape}")
    lacks_symbols = _is_numeric(array) and reader.symbols is None
    for number, index in enumerate(np.ndindex(shape), 1):
        spelling = array[index].tolist()
        if lacks_symbols and reader.can_read(spelling):  # as cells that show their own numbers
            raise symbols_needed()
        yield Record(number, spelling, labels=tuple(column[index] for column in labels))


def _is_numeric(array: Any) -> bool:
    return array.dtype.kind in "biuf"


def _shape_of_the_batch(array: Any, reader: BoardReader) -> tuple[int, ...]:
    """The axes that run over boards, and not within one."""
    from ..formats.arrays import batch_shape

    game = reader.game
    is_one_grid = array.shape == (game.rows, game.cols) and game.area > 1
    if array.ndim > 2 or is_one_grid:
        if reader.any_size:
            return tuple(array.shape[:-2])
        return batch_shape(array.shape, game, reader.order)
    is_one_flat_board = array.shape == (game.area,) and _is_numeric(array)
    return () if is_one_flat_board else tuple(array.shape[:1])


def _load_npy(path: str, request: Request) -> tuple[Any, list[Any]]:
    """The boards, which stay on disk, and no labels."""
    import numpy as np

    if request.field_names:
        wanted = quote(request.field_names[0])
        raise BoardError(f"a .npy file is one array, and has no column such as {wanted}")
    array = np.lib.format.open_memmap(path, mode="r")
    if array.offset + array.nbytes < os.path.getsize(path):
        raise BoardError("the .npy file has more after its first array; save each to its own file")
    request.on_layout(f"boards from an array of shape {array.shape}")
    return array.view(np.ndarray), []


def _load_npz(path: str, request: Request) -> tuple[Any, list[Any]]:
    """The boards, and each array of labels."""
    import numpy as np

    if request.where:
        raise BoardError("a .npz file has arrays, and no records to choose among")
    with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
        present = list(arrays)
        labels = list(request.labels.values())
        others = [name for name in present if name not in labels]
        names = [request.columns] if request.columns else others
        has_the_labels = set(labels) <= set(present)
        if len(names) != 1 or names[0] not in present or not has_the_labels:
            offers = [Offer(f"for the array {quote(name)}", "columns", name) for name in others]
            missing = [name for name in [*names, *labels] if name not in present]
            lacks = f", and not {quote(missing[0])}" if missing else ""
            raise Question(f"the file has the arrays {quote(present)}{lacks}", offers)
        request.on_layout(f"boards from the array {names[0]}")
        return np.asarray(arrays[names[0]]), [arrays[name] for name in labels]
