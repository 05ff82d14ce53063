"""Checks every game in a file, as a stream."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ..board import Cell
from ..display.scene import Scene
from ..display.svg import html
from ..errors import BoardError, MalformedMovesError, finding_of, quote
from ..explain.pictures import scene
from ..files.game_files import game_records
from ..files.reading import Record, Request
from ..formats.cells import Symbols, token
from ..formats.move_reader import MoveReader
from ..formats.movers import Movers
from ..formats.notations import Moves, NotationName
from ..formats.source import File
from ..game import Game, Outcome
from ..play import Played
from ..referee import Start, outcome_of, refereed, report_on
from ..report import Report
from .labels import Claims, Labels, Result, labels_given

_USUAL_LABELS = Labels(["result"])


class GameEntry:
    r"""One game of a file, from `check_games`. It has an outcome, an illegal move or an error.

    Attributes:
        line: The line on which the game starts, from 1.
        id: The game's id, or else its record's `id` field, as text; or None.
        outcome: "A", "B", "Draw" or "Pending" if the game is legal, where A moved first.
        illegal_move: The number of the first move that cannot be played, from 1, or None.
        reason: Why it cannot be played.
        error: Why the record is not a game, or None.
        recorded: With `result=`, the result that the file gives, as an outcome.
        resigned: Whether the game is unfinished, and has a recorded winner that is allowed.
        wrong_result: Whether the game is legal, but did not end as recorded.
        wrong_labels: `("result",)` if so, and otherwise empty.

    >>> from io import StringIO
    >>> (entry,) = check_games(StringIO("5 1 5"), notation="cells1")
    >>> entry.outcome, entry.illegal_move, entry.reason
    (None, 3, 'cell 5 (counting from 1) is already taken by X')
    """

    def __init__(self, line: int, game_id: str | None = None) -> None:
        self.line = line
        self.id = game_id
        self.outcome: Outcome | None = None
        self.illegal_move: int | None = None
        self.reason: str | None = None
        self.error: str | None = None
        self.recorded: Result | None = None
        self.resigned = False
        self.wrong_result = False
        self.wrong_labels: tuple[str, ...] = ()
        self._played: Played | None = None
        self._movers: Movers | None = None

    @cached_property
    def report(self) -> Report | None:
        """The report on the legal part of the game, or None if there is an `error`."""
        return None if self._played is None else report_on(self._played)

    def __repr__(self) -> str:
        finding = self.outcome or self.error or f"move {self.illegal_move}: {self.reason}"
        return f"<GameEntry line {self.line}: {finding}>"

    def _repr_html_(self) -> str | None:
        return None if self._played is None else html(*pictures(self))


def check_games(
    file: File | Iterable[Any] | Any,
    game: Game | None = None,
    *,
    notation: NotationName | None = None,
    columns: str | None = None,
    result: str | None = None,
    labels: Symbols | None = None,
    resignations: bool = False,
    game_id: str | Sequence[str] | None = None,
    sort_by: str | None = None,
    ply: str | None = None,
    mover: str | None = None,
    where: Mapping[str, object] | None = None,
    ignore: str | Sequence[str] | None = None,
    on_skip: Callable[[int], object] = lambda line: None,
    on_layout: Callable[[str], object] = lambda note: None,
) -> Iterator[GameEntry]:
    r"""Referee each game in a file: text, a table, JSON, Parquet, psq or SGF.

    Args:
        file: A path or an open text file; or rows, as a data frame or any iterable of mappings.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.
        columns: Where a table keeps its moves, such as "moves" or "2-10"; or a JSON key.
        result: The column of recorded results, to check them too.
        labels: That column's words for a win by the first player, a win by the second, a draw and
            optionally an unfinished game. By default they are X, O, draw and the like.
        resignations: Whether an unfinished game may have a recorded winner, as it always may in
            psq and SGF.
        game_id: Where each row is a move, the field or fields that say which game it belongs to.
        sort_by: The field that puts a game's moves in order, which holds numbers or times.
        ply: The field that numbers a game's moves. It sorts them, and a gap in it is a lost row.
        mover: The field that says who moved.
        where: Read only the records in which each of these fields has its value.
        ignore: Fields to treat as absent, even if they have a standard name.
        on_skip: Called with the number of each line that is a title, a header or a comment.
        on_layout: Called with each note that says how the file was read.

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
    label_fields = labels_given(result=result)
    layouts: list[str] = []
    request = Request(
        columns,
        label_fields,
        _as_option(game_id),
        sort_by,
        mover,
        _as_option(ignore),
        ply,
        where or {},
        on_note=on_layout,
        on_layout=layouts.append,
        on_title=on_skip,
        on_header=on_skip,
    )
    words = Labels(label_fields, labels or None, resignations=resignations) if result else None
    for record in game_records(file, reader, request):
        entry = entry_for(record, reader, words)
        if layouts:
            remarks = [] if entry.error else [remark_on_movers(entry)]
            on_layout("; ".join([f"read {layouts.pop()}", *remarks]))
        yield entry


def _as_option(names: str | Sequence[str] | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


def entry_for(
    record: Record,
    reader: MoveReader,
    labels: Labels | None = None,
    start: Start | None = None,
    is_alone: bool = False,
) -> GameEntry:
    """Play one record, from any `start`. With `labels`, check its result too.

    An error has advice only for a game that `is_alone`, since a file's other games may not bear it.
    """
    entry = GameEntry(record.line, record.id)
    try:
        if isinstance(record.spelling, BoardError):
            raise record.spelling
        written = reader.read(record.spelling)
        played = refereed(written, start)
        if isinstance(played.fault, MalformedMovesError):
            raise played.fault
        claims = None if labels is None else _claims(record, written, labels)
    except (BoardError, MalformedMovesError) as error:
        entry.error = str(error) if is_alone else finding_of(error)
        return entry

    entry._played = played
    entry._movers = written.movers
    if played.fault is None:
        entry.outcome = outcome_of(played.status, played.first)
    else:
        entry.illegal_move = played.fault.number
        entry.reason = played.fault.reason
    if labels is not None and claims is not None:
        result = entry.outcome or "unreachable"
        audit = labels.audit(claims, result, may_stop_early=bool(written.result))
        entry.recorded = audit.recorded
        entry.resigned = audit.resigned
        entry.wrong_result = bool(audit.wrong)
        entry.wrong_labels = audit.wrong
    return entry


def pictures(entry: GameEntry) -> list[Scene]:
    """The game with its moves numbered, and any illegal one framed."""
    played = entry._played
    assert played is not None
    caption = f"illegal {played.fault}" if played.fault else f"outcome: {entry.outcome}"
    framed = _refused_cells(played, played.game)
    return [scene(played.board, played.game, [caption], framed, played.order)]


def remark_on_movers(entry: GameEntry) -> str:
    """Whether the game's movers were checked, and by what."""
    if entry._movers is None or not any(map(token, entry._movers.names)):
        return "no movers are named, so none were checked"
    return f"the movers were checked, by {entry._movers.source}"


def has_moves(entry: GameEntry) -> bool:
    """Whether the game has any move, legal or not."""
    return entry._played is not None and bool(entry._played.order or entry._played.fault)


def _claims(record: Record, written: Moves, labels: Labels) -> Claims:
    """The result within a psq or SGF record, in the format's words; or else the row's label."""
    first = written.starter
    if not written.result:
        return labels.claims(record.labels, first, usual_first=written.game.starter)
    if written.result not in ("X", "O", "A", "B", "draw"):
        raise BoardError(
            f"the record's result, {quote(written.result)}, is neither a win nor a draw"
        )
    return _USUAL_LABELS.claims([written.result], first)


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
