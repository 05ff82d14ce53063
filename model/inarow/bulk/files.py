"""Checks every board in a file, as a stream."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from ..expr import Rule, rule_tuple
from ..files.board_files import board_records
from ..files.reading import Request
from ..formats.boards import CellOrder, Symbols, reader_of
from ..formats.source import File
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import RULES
from .chunks import FileJudge
from .entries import Entry
from .labels import Labels, labels_given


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
    valid: str | None = None,
    to_move: str | None = None,
    resignations: bool = False,
    game_id: str | None = None,
    where: Mapping[str, object] | None = None,
    any_size: bool = False,
    work_limit: int = WORK_LIMIT,
    on_skip: Callable[[int], object] = lambda line: None,
    on_layout: Callable[[str], object] = lambda note: None,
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
        valid: The column that records whether each board is valid, as true or false, 1 or 0, or
            yes or no, to check that too.
        to_move: The column that records whose turn it is, to check that too.
        resignations: Whether an unfinished game may have a recorded winner.
        game_id: The column that says which game a board is from, if it has no standard name.
        where: Read only the records in which each of these fields has its value.
        any_size: Whether a board whose rows are delimited may differ in size from `game`.
        work_limit: The most positions to search for one board, with gravity or exact runs.
        on_skip: Called with the number of each line that is a title, a header or a comment.
        on_layout: Called with each note that says how the file was read.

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
    label_fields = labels_given(result=result, valid=valid, to_move=to_move)
    request = Request(
        columns,
        label_fields,
        game_id,
        where=where or {},
        on_note=on_layout,
        on_layout=lambda layout: on_layout(f"read {layout}"),
        on_title=on_skip,
        on_header=on_skip,
    )
    words = Labels(label_fields, labels, symbols, resignations) if label_fields else None
    judge = FileJudge(reader, rule_tuple(rules), work_limit, words)
    for chunk in judge.chunks(board_records(file, reader, request)):
        yield from map(chunk.entry, range(len(chunk.records)))
