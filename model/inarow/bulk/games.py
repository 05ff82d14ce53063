"""Checks every game in a file, as a stream."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from ..display.scene import Scene
from ..display.svg import html
from ..errors import BoardError, MalformedMovesError, quote
from ..explain.pictures import scene
from ..formats.cells import Symbols
from ..formats.gamefiles import game_records, unspread
from ..formats.layouts import Request
from ..formats.moves import MoveReader, NotationError
from ..formats.source import File, Record
from ..formats.subjects import Labelled
from ..game import Game
from ..play import Played
from ..referee import outcome_of, refereed, report_on
from ..report import Report
from .results import Labels, audit

_USUAL_LABELS = Labels()


class GameEntry:
    """One game of a file. It has an `outcome`, or an `illegal_move` and `reason`, or an `error`.

    `recorded` is the result that the file gives, as an outcome. `report` is on the legal part.
    """

    outcome: str | None = None
    illegal_move: int | None = None
    reason: str | None = None
    error: str | None = None
    recorded: str | None = None
    resigned = False  # unfinished, and yet with a recorded winner
    wrong_result = False  # legal, but it did not end as recorded
    _needs_notation = False
    _game: Game
    _played: Played | None = None

    def __init__(self, line: int) -> None:
        self.line = line

    @cached_property
    def report(self) -> Report | None:
        return None if self._played is None else report_on(self._played, self._game)

    def __repr__(self) -> str:
        finding = self.outcome or self.error or f"move {self.illegal_move}: {self.reason}"
        return f"<GameEntry line {self.line}: {finding}>"

    def _repr_html_(self) -> str | None:
        return html(*pictures(self)) if self._played else None


def check_games(
    file: File,
    game: Game | None = None,
    *,
    notation: str | None = None,
    columns: str | None = None,
    result: str | None = None,
    labels: Symbols | None = None,
    on_skip: Callable[[int], object] = lambda line: None,
) -> Iterator[GameEntry]:
    r"""An entry for each game in a path or an open text file.

    `result` names the column of recorded winners. They are X or O, A or B, or draw, unless `labels`
    gives the words for a win by the first player, a win by the second, and a draw.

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
    """Play each record."""
    entry, some_read = None, False
    for record in records:
        entry = entry_for(record, reader, labels)
        if entry._needs_notation and not some_read:
            raise BoardError(f"line {entry.line}: {entry.error}")  # as every other line will
        some_read = some_read or not entry.error
        yield entry
    if entry is None:
        raise BoardError("found no games in the input")


def entry_for(record: Record, reader: MoveReader, labels: Labels | None = None) -> GameEntry:
    """Play one record. With `labels`, check its result too."""
    entry, spelling, label = GameEntry(record[0]), record[1], None
    if isinstance(spelling, Labelled):
        spelling, label = spelling
    try:
        if isinstance(spelling, BoardError):
            raise spelling
        played = refereed(written := reader.read(unspread(spelling, reader)))
        if isinstance(played.fault, MalformedMovesError):
            raise played.fault
        first = written.game.starters[0]
        recorded = labels and (_own_result(written.result, first) or labels.outcomes(label, first))
    except (BoardError, MalformedMovesError) as error:
        entry.error, entry._needs_notation = str(error), isinstance(error, NotationError)
        return entry
    entry._game, entry._played = written.game, played
    if played.fault:
        entry.illegal_move, entry.reason = played.fault.number, played.fault.reason
    else:
        entry.outcome = outcome_of(played.status, first)
    if recorded:
        found = audit(recorded, entry.outcome, may_agree_draw=bool(written.result))
        entry.recorded, entry.resigned, entry.wrong_result = found
    return entry


def pictures(entry: GameEntry) -> list[Scene]:
    """The game with its moves numbered, and any illegal one framed."""
    assert entry._played
    game, (board, order, _, fault, refused) = entry._game, entry._played
    if isinstance(refused, int):  # a column: the cell in which a mark would land, or its top
        refused = max(0, board.cells[refused :: game.cols].count(".") - 1), refused
    captions = [f"illegal {fault}" if fault else f"outcome: {entry.outcome}"]
    on_board = refused and 0 <= refused[0] < game.rows and 0 <= refused[1] < game.cols
    return [scene(board, game, captions, [refused] if refused and on_board else [], order)]


def _own_result(result: str | None, first: str) -> tuple[str, ...]:
    """The result within a psq or SGF record, whose words are the format's and not the user's."""
    if result not in (None, "", "X", "O", "A", "B", "draw"):
        raise BoardError(f"the record's result, {quote(result)}, is neither a win nor a draw")
    return _USUAL_LABELS.outcomes(result, first)
