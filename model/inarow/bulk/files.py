"""Checks every board in a file, as a stream of chunks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress, groupby
from typing import TypeVar

import numpy as np

from ..board import Board
from ..errors import BoardError, WorkLimitError
from ..expr import Rule, rule_tuple
from ..formats.arrays import CHUNK, Flags, marks_of
from ..formats.boardfiles import board_records
from ..formats.boards import BoardReader, Symbols, reader_of
from ..formats.cells import NumbersError
from ..formats.layouts import Request
from ..formats.source import File, Record
from ..formats.subjects import Labelled, unlabelled
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..report import Report
from ..rules import RULES
from .judging import Judged
from .results import Audit, Labels, audit

_Read = TypeVar("_Read")

_MOST_IN_A_CHUNK = 1024
_REMEMBERED_CELLS = 9  # small boards repeat, and so does their evidence


@dataclass(frozen=True)
class Entry:
    """One board of a file: its report, or the reason that there is none.

    With `result=`, the last three fields are as in a `GameEntry`.
    """

    line: int
    report: Report | None
    error: str | None = None
    recorded: str | None = None
    resigned: bool = False
    wrong_result: bool = False


def check_file(
    file: File,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    columns: str | None = None,
    result: str | None = None,
    labels: Symbols | None = None,
    any_size: bool = False,
    work_limit: int = WORK_LIMIT,
    on_skip: Callable[[int], object] = lambda line: None,
) -> Iterator[Entry]:
    r"""An entry for each board in a path or an open text file.

    A malformed row is an entry with an error. A file that cannot be read as boards at all raises
    `BoardError`. `on_skip` is told the number of each line of title, header or comment.
    `result` and `labels` are as for `check_games`.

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


def chunks(
    records: Iterable[Record],
    reader: BoardReader,
    rules: tuple[Rule, ...],
    work_limit: int,
    labels: Labels | None,
) -> Iterator["Chunk"]:
    """The records, read and judged. What came before a fatal error is still given."""

    def report(cells: str, game: Game, starters: tuple[str, ...]) -> Report:
        return Report(Board(game.rows, game.cols, cells), game, rules, starters, work_limit)

    recall, readable = lru_cache(3**_REMEMBERED_CELLS)(report), False
    if labels:
        records = (with_outcomes(record, labels, reader.game) for record in records)
    for batch in _batches(records, reader):
        if not reader.any_size:
            runs = [(reader.game, batch, [_attempt(reader.cells, each) for _, each in batch])]
        else:
            runs = list(_runs_of_one_size(batch, reader))
        readable = readable or any(type(board) is str for *_, boards in runs for board in boards)
        for game, held, boards in runs:
            marks = marks_of([board for board in boards if isinstance(board, str)], game)
            judged = Judged(*marks, game, rules, work_limit)
            reporter = recall if game.area <= _REMEMBERED_CELLS else report
            yield Chunk(held, boards, judged, reporter, not readable, labels is not None)


def with_outcomes(record: Record, labels: Labels, game: Game) -> Record:
    """The record, with its label as the outcomes that it stands for."""
    line, found = record
    if isinstance(found, Labelled):
        try:
            return line, Labelled(found.spelling, labels.outcomes(found.label, game.starters[0]))
        except BoardError as error:
            return line, error
    return record


@dataclass
class Chunk:
    """Boards of one size, judged together. Evidence is built only for the entries asked for."""

    records: list[Record]
    boards: list[str | BoardError]  # each record's cells
    judged: Judged  # those that could be read
    report: Callable[[str, Game, tuple[str, ...]], Report]
    suggest_symbols: bool  # they cannot help a file in which other boards read without them
    is_labelled: bool

    def __post_init__(self) -> None:
        self.readable = readable = np.array([type(board) is str for board in self.boards])
        self._places = readable.cumsum() - 1
        self.failed = ~readable
        self.errors = ~readable
        self.failed[readable], self.errors[readable] = ~self.judged.valid, self.judged.undecided
        self.audits = [Audit()] * len(readable)
        if self.is_labelled:
            for index, outcome in zip(np.flatnonzero(readable), self.judged.outcomes, strict=True):
                self.audits[index] = audit(getattr(self.records[index][1], "label", ()), outcome)

    def entries(self, only: Flags | None = None) -> Iterator[Entry]:
        judged, game = self.judged, self.judged.game
        places, undecided = self._places.tolist(), judged.undecided.tolist()
        kept = zip(*(flags.tolist() for flags in judged.starters.values()), strict=True)
        starters = list(map(cache(lambda flags: tuple(compress(game.starters, flags))), kept))
        for index in range(len(places)) if only is None else np.flatnonzero(only).tolist():
            line, board, place = self.records[index][0], self.boards[index], places[index]
            if isinstance(board, BoardError):
                plain = isinstance(board, NumbersError) and not self.suggest_symbols
                yield Entry(line, None, board.args[0] if plain else str(board))
            elif undecided[place]:
                yield Entry(line, None, str(WorkLimitError.at(judged.work_limit)))
            else:
                report = self.report(board, game, starters[place])
                yield Entry(line, report, None, *self.audits[index])


def _batches(records: Iterable[Record], reader: BoardReader) -> Iterator[list[Record]]:
    # A board of unknown size may be huge, so its length is measured.
    batch, room, found = list[Record](), CHUNK, False
    area = None if reader.any_size else reader.game.area
    try:
        for record in records:
            batch.append(record)
            room -= area or len(str(record[1]))
            if room <= 0 or len(batch) == _MOST_IN_A_CHUNK:
                yield batch
                batch, room, found = [], CHUNK, True
    except BoardError:
        yield from filter(None, [batch])
        raise
    if batch:
        yield batch
    elif not found:
        raise BoardError("found no boards in the input")


def _attempt(read: Callable[[object], _Read], spelling: object) -> _Read | BoardError:
    spelling = unlabelled(spelling)
    try:
        return spelling if isinstance(spelling, BoardError) else read(spelling)
    except BoardError as error:
        return error.with_traceback(None)


def _runs_of_one_size(
    batch: list[Record], reader: BoardReader
) -> Iterator[tuple[Game, list[Record], list[str | BoardError]]]:
    read = ((record, _attempt(reader.read, record[1])) for record in batch)
    for game, run in groupby(read, lambda x: isinstance(x[1], Board) and reader.game_of(x[1])):
        records, boards = zip(*run, strict=True)
        yield game or reader.game, list(records), [b.cells if game else b for b in boards]
