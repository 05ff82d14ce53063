"""Checks every game in a file, as a stream."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from ..board import Cell
from ..display.scene import Scene
from ..display.svg import html
from ..errors import BoardError, MalformedMovesError, quote
from ..explain.pictures import scene
from ..formats.cells import Symbols
from ..formats.files.game_files import game_records
from ..formats.files.subjects import OTHER_LAYOUTS, Labelled, Record, Request, unlabelled
from ..formats.move_reader import MoveReader, NotationError
from ..formats.movers import Movers
from ..formats.notations import Moves, NotationName
from ..formats.source import File
from ..game import TIC_TAC_TOE, Game, Outcome
from ..play import Played
from ..referee import Start, outcome_of, refereed, report_on
from ..report import Report
from .results import Labels, Recorded, audit

_USUAL_LABELS = Labels()


class GameEntry:
    r"""One game of a file, from `check_games`. It has an outcome, an illegal move or an error.

    Attributes:
        line: The line on which the game starts, from 1.
        outcome: "A", "B", "Draw" or "Pending" if the game is legal, where A moved first.
        illegal_move: The number of the first move that cannot be played, from 1, or None.
        reason: Why it cannot be played.
        error: Why the record is not a game, or None.
        recorded: With `result=`, the result that the file gives, as an outcome.
        resigned: Whether the game is unfinished, and yet has a recorded winner.
        wrong_result: Whether the game is legal, but did not end as recorded.

    >>> from io import StringIO
    >>> (entry,) = check_games(StringIO("5 1 5"), notation="cells1")
    >>> entry.outcome, entry.illegal_move, entry.reason
    (None, 3, 'cell 5 (counting from 1) is already taken by X')
    """

    def __init__(self, line: int) -> None:
        self.line = line
        self.outcome: Outcome | None = None
        self.illegal_move: int | None = None
        self.reason: str | None = None
        self.error: str | None = None
        self.recorded: Outcome | None = None
        self.resigned = False
        self.wrong_result = False
        self._needs_notation = False
        self._game = TIC_TAC_TOE
        self._played: Played | None = None
        self._movers: Movers | None = None

    @cached_property
    def report(self) -> Report | None:
        """The report on the legal part of the game, or None if there is an `error`."""
        return None if self._played is None else report_on(self._played, self._game)

    def __repr__(self) -> str:
        finding = self.outcome or self.error or f"move {self.illegal_move}: {self.reason}"
        return f"<GameEntry line {self.line}: {finding}>"

    def _repr_html_(self) -> str | None:
        return None if self._played is None else html(*pictures(self))


def check_games(
    file: File,
    game: Game | None = None,
    *,
    notation: NotationName | None = None,
    columns: str | None = None,
    result: str | None = None,
    labels: Symbols | None = None,
    on_skip: Callable[[int], object] = lambda line: None,
) -> Iterator[GameEntry]:
    r"""Referee each game in a file: text, a table, JSON, Parquet, psq or SGF.

    Args:
        file: A path, or an open text file.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.
        columns: Where a table keeps its moves, such as "moves" or "2-10"; or a JSON key.
        result: The column of recorded results, to check them too.
        labels: That column's words for a win by the first player, a win by the second, a draw and
            optionally an unfinished game. By default they are X, O, draw and the like.
        on_skip: Called with the number of each line that is a title, a header or a comment.

    Yields:
        A `GameEntry` for each game, and for each row that is no game.

    Raises:
        BoardError: If the file cannot be read as games at all.
        OSError: If it cannot be opened.

    >>> from io import StringIO
    >>> games = check_games(StringIO("1 4 2 5 3\n5 5"), notation="cells1")
    >>> [(entry.outcome, entry.illegal_move) for entry in games]
    [('A', None), (None, 2)]
    """
    reader = MoveReader(game, notation)
    records = game_records(file, reader, Request(columns, result, on_skip=on_skip))
    yield from entries(records, reader, Labels(labels or None) if result else None)


def entries(
    records: Iterable[Record], reader: MoveReader, labels: Labels | None
) -> Iterator[GameEntry]:
    """Play each record. If the first needs a notation, so will the rest: that is one error."""
    is_empty = True
    any_has_read = False
    for record in records:
        entry = entry_for(record, reader, labels)
        if entry._needs_notation and not any_has_read:
            raise BoardError(f"line {entry.line}: {entry.error}")
        is_empty = False
        any_has_read = any_has_read or entry.error is None
        yield entry
    if is_empty:
        raise BoardError(f"found no games in the input; {OTHER_LAYOUTS}")


def entry_for(
    record: Record, reader: MoveReader, labels: Labels | None = None, start: Start | None = None
) -> GameEntry:
    """Play one record, from any `start`. With `labels`, check its result too."""
    line, found = record
    entry = GameEntry(line)
    try:
        written = _moves_in(found, reader)
        played = refereed(written, start)
        if isinstance(played.fault, MalformedMovesError):
            raise played.fault
        recorded = () if labels is None else _recorded_result(found, written, labels)
    except (BoardError, MalformedMovesError) as error:
        entry.error = str(error)
        entry._needs_notation = isinstance(error, NotationError)
        return entry

    entry._game = written.game
    entry._played = played
    entry._movers = written.movers
    if played.fault is None:
        entry.outcome = outcome_of(played.status, played.first)
    else:
        entry.illegal_move = played.fault.number
        entry.reason = played.fault.reason
    if recorded:
        compared = audit(recorded, entry.outcome, may_agree_draw=bool(written.result))
        entry.recorded, entry.resigned, entry.wrong_result = compared
    return entry


def pictures(entry: GameEntry) -> list[Scene]:
    """The game with its moves numbered, and any illegal one framed."""
    played = entry._played
    assert played is not None
    caption = f"illegal {played.fault}" if played.fault else f"outcome: {entry.outcome}"
    framed = _refused_cells(played, entry._game)
    return [scene(played.board, entry._game, [caption], framed, played.order)]


def remark_on_movers(entry: GameEntry) -> str:
    """Whether the game's movers were checked, and by what."""
    if entry._movers is None:
        return "no movers are named, so none were checked"
    return f"the movers were checked, by {entry._movers.source}"


def has_moves(entry: GameEntry) -> bool:
    """Whether the game has any move, legal or not."""
    return entry._played is not None and bool(entry._played.order or entry._played.fault)


def _moves_in(found: object, reader: MoveReader) -> Moves:
    spelling = unlabelled(found)
    if isinstance(spelling, BoardError):
        raise spelling
    return reader.read(spelling)


def _recorded_result(found: object, written: Moves, labels: Labels) -> Recorded:
    """The result within a psq or SGF record, in the format's words; or else the row's label."""
    first = written.starter
    if not written.result:
        label = found.label if isinstance(found, Labelled) else None
        return labels.outcomes(label, first, usual_first=written.game.starter)
    if written.result not in ("X", "O", "A", "B", "draw"):
        raise BoardError(
            f"the record's result, {quote(written.result)}, is neither a win nor a draw"
        )
    return _USUAL_LABELS.outcomes(written.result, first)


def _refused_cells(played: Played, game: Game) -> list[Cell]:
    """The illegal move's cell, if it has one. A column's is where a mark would land, or its top."""
    if played.refused is None:
        return []
    if isinstance(played.refused, int):
        col = played.refused
        empty_cells = played.board.cells[col :: game.cols].count(".")
        row = max(0, empty_cells - 1)
    else:
        row, col = played.refused
    is_on_the_board = 0 <= row < game.rows and 0 <= col < game.cols
    return [(row, col)] if is_on_the_board else []
