"""Reads and judges a file's records a chunk at a time, which is far quicker than one by one."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import TypeVar

from ..board import Board
from ..errors import BoardError, WorkLimitError, finding_of
from ..expr import Rule
from ..files.reading import Record
from ..formats.boards import BoardReader
from ..formats.source import in_batches
from ..game import Game, Player
from ..report import Report
from .entries import Entry
from .labels import Audit, Claims, Labels
from .one_by_one import standings
from .standing import Standing

_CHUNK = 2**18  # cells at a time: few enough that the working arrays stay in the cache
_MOST_IN_A_CHUNK = 2048  # so that the first verdicts on a pipe come soon
_MOST_CELLS_REMEMBERED = 9  # small boards repeat, and so does their evidence

_Item = TypeVar("_Item")


class FileJudge:
    """Judges the records of one file, and checks any `labels`."""

    def __init__(
        self, reader: BoardReader, rules: tuple[Rule, ...], work_limit: int, labels: Labels | None
    ) -> None:
        self.reader = reader
        self.rules = rules
        self.work_limit = work_limit
        self.labels = labels
        self._remembered_report = lru_cache(3**_MOST_CELLS_REMEMBERED)(self._new_report)

    def chunks(self, records: Iterable[Record]) -> Iterator["Chunk"]:
        """The records, read and judged. What came before a fatal error is still given."""
        if self.labels is not None:
            records = map(self.with_claims, records)
        for batch in _batches(records, self.reader):
            for game, run, boards in _runs_of_one_size(batch, self.reader):
                yield Chunk(self, game, run, boards)

    def with_claims(self, record: Record) -> Record:
        """The record, with its labels as the `Claims` that they make."""
        if self.labels is None:
            return record
        try:
            return record._replace(
                labels=self.labels.claims(record.labels, self.reader.game.starter)
            )
        except BoardError as error:
            return record._replace(spelling=error, labels=())

    def report(self, cells: str, game: Game, starters: tuple[Player, ...]) -> Report:
        """The report on a board that has been judged."""
        is_small = game.area <= _MOST_CELLS_REMEMBERED
        return (self._remembered_report if is_small else self._new_report)(cells, game, starters)

    def _new_report(self, cells: str, game: Game, starters: tuple[Player, ...]) -> Report:
        board = Board(game.rows, game.cols, cells)
        return Report(board, game, self.rules, starters, self.work_limit)


class Chunk:
    """Records whose boards are of one size. Evidence is built only for the entries asked for.

    `boards` has each record's cells or its error, and `standings` its verdict or None.
    """

    def __init__(
        self, judge: FileJudge, game: Game, records: list[Record], boards: list[str | BoardError]
    ) -> None:
        self.game = game
        self.records = records
        self.boards = boards
        self._judge = judge
        readable = [board for board in boards if type(board) is str]
        self.standings = standings(readable, game, judge.rules, judge.work_limit)
        if len(readable) < len(boards):
            judged = iter(self.standings)
            self.standings = [next(judged) if type(board) is str else None for board in boards]

    @cached_property
    def claims(self) -> list[Claims]:
        """What each record says of its board."""
        return [Claims(*record.labels) for record in self.records]  # type: ignore[arg-type]

    @cached_property
    def audits(self) -> list[Audit]:
        """How each record's labels, if it has any, compare with its board."""
        if self._judge.labels is None:
            return [Audit()] * len(self.records)
        return list(map(self._audit, self.claims, self.boards, self.standings))

    def entry(self, place: int) -> Entry:
        """The entry for one record."""
        record = self.records[place]
        board = self.boards[place]
        standing = self.standings[place]
        if isinstance(board, BoardError) or standing is None:
            return Entry(
                record.line, None, self._message(board), id=record.id, _game_id=record.game_id
            )
        report = self._judge.report(board, self.game, standing.starters)
        recorded, resigned, wrong = self.audits[place]
        audited = recorded, resigned, bool(wrong)
        return Entry(record.line, report, None, *audited, record.id, wrong, record.game_id)

    def _audit(self, claims: Claims, board: str | BoardError, standing: Standing | None) -> Audit:
        labels = self._judge.labels
        if labels is None or standing is None or isinstance(board, BoardError):
            return Audit()
        next_players = standing.next_players(len(board) - board.count("."))
        return labels.audit(claims, standing.result(self.game), next_players)

    def _message(self, board: str | BoardError) -> str:
        """Why there is no verdict."""
        if isinstance(board, BoardError):
            return finding_of(board)
        return str(WorkLimitError.at(self._judge.work_limit))


def read_or_error(read: Callable[[object], _Item], spelling: object) -> _Item | BoardError:
    """What `read` makes of a record's spelling, or why it is no board."""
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
        batches = in_batches(records, min(_MOST_IN_A_CHUNK, max(1, _CHUNK // reader.game.area)))
    first = next(batches, None)
    if first is None:
        raise BoardError("found no boards in the input")
    return chain([first], batches)


def _batches_by_length(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Boards of unknown size go by the length of their spellings."""
    batch: list[Record] = []
    room = _CHUNK
    try:
        for record in records:
            batch.append(record)
            room -= len(str(record))
            if room <= 0 or len(batch) == _MOST_IN_A_CHUNK:
                yield batch
                batch = []
                room = _CHUNK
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

    boards = [read_or_error(reader.read, record.spelling) for record in batch]
    start = 0
    for game, same_size in groupby(boards, game_of):
        cells = list(map(_cells_of, same_size))
        yield game, batch[start : start + len(cells)], cells
        start += len(cells)


def _cells_of_each(batch: list[Record], reader: BoardReader) -> list[str | BoardError]:
    """Each record's cells or error. Most files spell every board plainly, and are read at once."""
    spellings = list(map(attrgetter("spelling"), batch))
    all_at_once = reader.all_plain_cells(spellings) if reader.order == "rows" else None
    if all_at_once is not None:
        return list(all_at_once)
    return [read_or_error(reader.cells, spelling) for spelling in spellings]


def _cells_of(board: Board | BoardError) -> str | BoardError:
    return board.cells if isinstance(board, Board) else board
