"""Checks every board in a file, as a stream."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..expr import Rule, rule_tuple
from ..formats.boards import CellOrder, Symbols, reader_of
from ..formats.files.board_files import board_records
from ..formats.files.subjects import Request
from ..formats.source import File
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import RULES
from .chunks import chunks
from .entries import Entry
from .results import Labels


def check_file(
    file: File,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    columns: str | None = None,
    result: str | None = None,
    labels: Symbols | None = None,
    any_size: bool = False,
    work_limit: int = WORK_LIMIT,
    on_skip: Callable[[int], object] = lambda line: None,
) -> Iterator[Entry]:
    r"""Judge each board in a file: text, a table, JSON, Parquet or a NumPy array.

    Args:
        file: A path, or an open text file.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        columns: Where a table keeps its boards, such as "board" or "2-10"; or a JSON key.
        result: The column of recorded results, to check them too.
        labels: That column's words for a win by the first player, a win by the second, a draw and
            optionally an unfinished game. By default they are X, O, draw and the like.
        any_size: Whether a board whose rows are delimited may differ in size from `game`.
        work_limit: The most positions to search for one board, with gravity or exact runs.
        on_skip: Called with the number of each line that is a title, a header or a comment.

    Yields:
        An `Entry` for each board, with a report; or for a row that is no board, with an error.

    Raises:
        BoardError: If the file cannot be read as boards at all.
        OSError: If it cannot be opened.

    >>> from io import StringIO
    >>> [entry.report.status for entry in check_file(StringIO("XO.......\nXX......."))]
    ['pending', 'unreachable']
    """
    check_game(game, work_limit)
    reader = reader_of(game, symbols, order, any_size)
    records = board_records(file, reader, Request(columns, result, on_skip=on_skip))
    words = Labels(labels) if result else None
    for chunk in chunks(records, reader, rule_tuple(rules), work_limit, words):
        yield from chunk.entries()
