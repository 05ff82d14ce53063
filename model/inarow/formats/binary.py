"""Reads the data sets that are not text, each known by its suffix. Rows count from 1."""

import os
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from ..errors import BoardError, quote
from .boards import BoardReader
from .cells import SAY_SYMBOLS
from .columns import Column, described
from .layouts import Request
from .source import Record, suffix
from .subjects import Labelled, Subject
from .tables import best_columns

BINARY = (".npy", ".npz", ".parquet")


def binary_records(
    path: Any, subject: Subject, request: Request, reader: BoardReader | None = None
) -> Iterator[Record]:
    """Arrays hold only boards, and so need their `reader`."""
    if suffix(path) == ".parquet":
        return _parquet_records(path, subject, request)
    if reader is None:
        raise BoardError(f"a {suffix(path)} file can hold boards, but not games")
    return _array_records(path, reader, request)


def _parquet_records(path: str, subject: Subject, request: Request) -> Iterator[Record]:
    try:
        import pyarrow.parquet
    except ImportError:
        raise ImportError("Parquet needs pyarrow: pip install 'inarow[parquet]'") from None
    try:
        file = pyarrow.parquet.ParquetFile(os.fspath(path))
        batches = (batch.columns for batch in file.iter_batches(1024))
        rows = (
            row for batch in batches for row in zip(*(c.to_pylist() for c in batch), strict=True)
        )
        sample = list(islice(rows, 200))
        texts = (
            tuple("" if v is None else str(v) for v in values)
            for values in zip(*sample, strict=True)
        )
        names = file.schema_arrow.names
        every = [Column(n, names[n], values) for n, values in enumerate(texts)]
        chosen, label = best_columns(every, subject, request.columns, request.result)
        if sample and not chosen:
            raise BoardError(
                f"no {subject.noun}s were found in the columns {quote(names)}; "
                "name them with --columns, and any numbers for marks with --symbols"
            )
        request.on_layout(f"{subject.noun}s from {described(chosen)}" if chosen else "")
        nulls = len(chosen) < 2 or subject.may_be_blank(chosen)
        for number, row in enumerate(chain(sample, rows), 1):
            parts = tuple(row[column.number] for column in chosen)
            spelling = parts if parts[1:] else parts[0]
            if not nulls and None in parts:
                yield number, BoardError("a cell is null, but other empty cells are marked")
            else:
                yield number, spelling if label is None else Labelled(spelling, row[label])
    except pyarrow.ArrowException:
        raise BoardError("the file is not a whole Parquet file") from None


def _array_records(path: str, reader: BoardReader, request: Request) -> Iterator[Record]:
    from tokenize import TokenError
    from zipfile import BadZipFile
    from zlib import error as ZlibError

    import numpy as np

    from .arrays import batch_shape

    try:
        array, labels = _arrays(path, request)
    except (EOFError, ValueError, SyntaxError, TokenError, BadZipFile, ZlibError) as error:
        problem = f"the file is not a whole {suffix(path)} array of numbers or text"
        raise error if isinstance(error, BoardError) else BoardError(problem) from None
    game, is_numeric = reader.game, array.dtype.kind in "biuf"
    if is_numeric and reader.symbols is None:
        raise BoardError(f"the cells are numbers, and {SAY_SYMBOLS}")
    if array.ndim > 2 or array.shape == (game.rows, game.cols) != (1, 1):
        outer = (
            array.shape[:-2] if reader.any_size else batch_shape(array.shape, game, reader.order)
        )
    else:
        outer = () if array.shape == (game.area,) and is_numeric else array.shape[:1]
    if len(outer) > 1 and array[:1000].any() and np.isin(array[:1000], (0, 1)).all():
        raise BoardError("the array looks like one-hot planes; convert it with from_planes")
    if labels is not None and labels.shape != outer:
        raise BoardError(f"the results have shape {labels.shape}, and the boards {outer}")
    for number, index in enumerate(np.ndindex(outer), 1):
        spelling = array[index].tolist()
        yield number, spelling if labels is None else Labelled(spelling, labels[index])


def _arrays(path: str, request: Request) -> tuple[Any, Any]:
    """The boards, and their labels or None. NumPy unpickles nothing unless it is told to."""
    import numpy as np

    if suffix(path) == ".npy":
        if request.columns or request.result:
            raise BoardError("--columns and --result are not for a .npy file, which has one array")
        array = np.lib.format.open_memmap(path, mode="r")
        if array.offset + array.nbytes < os.path.getsize(path):
            raise BoardError(
                "the .npy file has more after its first array; save each to its own file"
            )
        request.on_layout(f"boards from an array of shape {array.shape}")
        return array.view(np.ndarray), None
    with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
        names = [request.columns] if request.columns else [n for n in arrays if n != request.result]
        if len(names) != 1 or not {names[0], request.result} <= {*arrays, None}:
            raise BoardError(
                f"the file has the arrays {quote(list(arrays))}; "
                "name the boards with --columns, and any labels with --result"
            )
        request.on_layout(f"boards from the array {names[0]}")
        return np.asarray(arrays[names[0]]), request.result and arrays[request.result]
