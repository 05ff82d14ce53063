"""Reads and judges a file's records a chunk at a time, so that NumPy can do the judging."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, compress, groupby
from typing import TypeVar

import numpy as np

from ..board import Board
from ..errors import BoardError, WorkLimitError
from ..expr import Rule
from ..formats.arrays import CHUNK, Flags, marks_of
from ..formats.boards import BoardReader
from ..formats.cells import NumbersError
from ..formats.files.subjects import OTHER_LAYOUTS, Labelled, Record, unlabelled
from ..formats.source import in_batches
from ..game import Game, Player
from ..report import Report
from .entries import Entry
from .judging import Judged
from .results import Audit, Labels, audit

_MOST_IN_A_CHUNK = 2048  # so that the first verdicts on a pipe come soon
_MOST_CELLS_REMEMBERED = 9  # small boards repeat, and so does their evidence

_Item = TypeVar("_Item")
_ReportOn = Callable[[str, Game, tuple[Player, ...]], Report]


class Chunk:
    """Records whose boards are of one size. Evidence is built only for the entries asked for.

    `boards` has each record's cells, or its error, and `judged` the verdicts on those that read.
    """

    def __init__(
        self,
        records: list[Record],
        boards: list[str | BoardError],
        judged: Judged,
        report_on: _ReportOn,
        suggests_symbols: bool,
    ) -> None:
        self.records = records
        self.judged = judged
        self.readable = np.array([type(board) is str for board in boards])
        self._boards = boards
        self._report_on = report_on
        self._suggests_symbols = suggests_symbols

    @cached_property
    def failed(self) -> Flags:
        """The records that are not valid boards."""
        return self._or_unreadable(~self.judged.valid)

    @cached_property
    def errors(self) -> Flags:
        """The records that get no verdict."""
        return self._or_unreadable(self.judged.undecided)

    @cached_property
    def audits(self) -> list[Audit]:
        """How each record's label, if it has one, compares with its board."""
        audits = [Audit()] * len(self.records)
        if any(type(found) is Labelled for _, found in self.records):
            places = np.flatnonzero(self.readable).tolist()
            for place, outcome in zip(places, self.judged.outcomes, strict=True):
                _, found = self.records[place]
                audits[place] = audit(getattr(found, "label", ()), outcome)
        return audits

    def entries(self, only: Flags | None = None) -> Iterator[Entry]:
        """An entry for each record, or for those chosen."""
        if only is not None and not only.any():
            return
        judged = self.judged
        places_in_judged = (self.readable.cumsum() - 1).tolist()
        undecided = judged.undecided.tolist()
        starters = _chosen_for_each(judged.game.starters, judged.starters.values())
        chosen = range(len(self.records)) if only is None else np.flatnonzero(only).tolist()
        for index in chosen:
            line, _ = self.records[index]
            board = self._boards[index]
            place = places_in_judged[index]
            if isinstance(board, BoardError):
                yield Entry(line, None, self._message(board))
            elif undecided[place]:
                yield Entry(line, None, str(WorkLimitError.at(judged.work_limit)))
            else:
                report = self._report_on(board, judged.game, starters[place])
                yield Entry(line, report, None, *self.audits[index])

    def rules_in_doubt(self, only: Flags) -> list[tuple[Rule, ...]]:
        """For each chosen record, the rules that an account of its faults need look at."""
        rules = self.judged.rules
        if self.judged.game.first == "either":  # choosing the starter to blame takes them all
            return [rules] * int(only.sum())
        masks = [self._or_unreadable(self.judged.broken[rule.name])[only] for rule in rules]
        return _chosen_for_each(rules, masks) if rules else [()] * int(only.sum())

    def _or_unreadable(self, of_judged: Flags) -> Flags:
        flags = ~self.readable
        flags[self.readable] = of_judged
        return flags

    def _message(self, error: BoardError) -> str:
        """Symbols cannot help a file in which other boards read without them."""
        if isinstance(error, NumbersError) and not self._suggests_symbols:
            return str(error.args[0])
        return str(error)


def chunks(
    records: Iterable[Record],
    reader: BoardReader,
    rules: tuple[Rule, ...],
    work_limit: int,
    labels: Labels | None,
) -> Iterator[Chunk]:
    """The records, read and judged. What came before a fatal error is still given."""

    def new_report(cells: str, game: Game, starters: tuple[Player, ...]) -> Report:
        return Report(Board(game.rows, game.cols, cells), game, rules, starters, work_limit)

    remembered_report = lru_cache(3**_MOST_CELLS_REMEMBERED)(new_report)
    if labels is not None:
        records = (with_outcomes(record, labels, reader.game) for record in records)
    any_has_read = False
    for batch in _batches(records, reader):
        for game, run, boards in _runs_of_one_size(batch, reader):
            cells = [board for board in boards if type(board) is str]
            any_has_read = any_has_read or bool(cells)
            judged = Judged(*marks_of(cells, game), game, rules, work_limit)
            report_on = remembered_report if game.area <= _MOST_CELLS_REMEMBERED else new_report
            yield Chunk(run, boards, judged, report_on, suggests_symbols=not any_has_read)


def with_outcomes(record: Record, labels: Labels, game: Game) -> Record:
    """The record, with its label as the outcomes that it stands for."""
    line, found = record
    if not isinstance(found, Labelled):
        return record
    try:
        return line, Labelled(found.spelling, labels.outcomes(found.label, game.starter))
    except BoardError as error:
        return line, error


def read_or_error(read: Callable[[object], _Item], found: object) -> _Item | BoardError:
    """What `read` makes of the spelling in a record, or why it is no board."""
    spelling = unlabelled(found)
    if isinstance(spelling, BoardError):
        return spelling
    try:
        return read(spelling)
    except BoardError as error:
        return error.with_traceback(None)


def _batches(records: Iterable[Record], reader: BoardReader) -> Iterator[list[Record]]:
    """The records in lists of a bounded size."""
    if reader.any_size:
        batches = _batches_by_length(records)
    else:
        batches = in_batches(records, min(_MOST_IN_A_CHUNK, max(1, CHUNK // reader.game.area)))
    first = next(batches, None)
    if first is None:
        raise BoardError(f"found no boards in the input; {OTHER_LAYOUTS}")
    return chain([first], batches)


def _batches_by_length(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Boards of unknown size go by the length of their spellings."""
    batch: list[Record] = []
    room = CHUNK
    try:
        for record in records:
            batch.append(record)
            room -= len(str(record))
            if room <= 0 or len(batch) == _MOST_IN_A_CHUNK:
                yield batch
                batch = []
                room = CHUNK
    except BoardError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _runs_of_one_size(
    batch: list[Record], reader: BoardReader
) -> Iterator[tuple[Game, list[Record], list[str | BoardError]]]:
    """Each run of records whose boards are of one game: that game, the records, and their cells."""
    if not reader.any_size:
        yield reader.game, batch, _cells_of_each(batch, reader)
        return

    def game_of(board: Board | BoardError) -> Game:
        return reader.game_of(board) if isinstance(board, Board) else reader.game

    boards = [read_or_error(reader.read, found) for _, found in batch]
    start = 0
    for game, same_size in groupby(boards, game_of):
        cells = list(map(_cells_of, same_size))
        yield game, batch[start : start + len(cells)], cells
        start += len(cells)


def _cells_of_each(batch: list[Record], reader: BoardReader) -> list[str | BoardError]:
    """Each record's cells or error. Most files spell every board plainly, and are read at once."""
    spellings = [found.spelling if type(found) is Labelled else found for _, found in batch]
    all_at_once = reader.all_plain_cells(spellings) if reader.order == "rows" else None
    if all_at_once is not None:
        return list(all_at_once)
    return [read_or_error(reader.cells, spelling) for spelling in spellings]


def _cells_of(board: Board | BoardError) -> str | BoardError:
    return board.cells if isinstance(board, Board) else board


def _chosen_for_each(items: tuple[_Item, ...], masks: Iterable[Flags]) -> list[tuple[_Item, ...]]:
    """Given a mask over the boards for each item, the items that each board has."""
    flags_of_each = list(zip(*(mask.tolist() for mask in masks), strict=True))
    chosen = {flags: tuple(compress(items, flags)) for flags in set(flags_of_each)}
    return [chosen[flags] for flags in flags_of_each]
