"""Checks every game in a file, as a stream."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..display.scene import Scene
from ..display.svg import html
from ..errors import BoardError, MalformedMovesError, quote
from ..explain.pictures import scene
from ..formats.cells import Symbols, symbol_list, token
from ..formats.gamefiles import game_records, unspread
from ..formats.layouts import OnSkip
from ..formats.moves import MoveReader, NotationError
from ..formats.source import File, Record, opened
from ..formats.subjects import Labelled
from ..game import OPPONENT, Game
from ..play import Played, play
from ..referee import outcome_of, report_on
from ..report import Report

_Words = dict[str, str]  # from a recorded label to an outcome


class GameEntry:
    """One game of a file. It has an `outcome`, or an `illegal_move` and `reason`, or an `error`.

    `recorded` is the result that the file gives, as an outcome. `report` is on the legal part.
    """

    outcome: str | None = None
    illegal_move: int | None = None
    reason: str | None = None
    error: str | None = None
    recorded: str | None = None
    _needs_notation = False
    _game: Game
    _played: Played | None = None

    def __init__(self, line: int) -> None:
        self.line = line

    @cached_property
    def report(self) -> Report | None:
        return None if self._played is None else report_on(self._played, self._game)

    @property
    def resigned(self) -> bool:
        """Whether the game is unfinished, and yet has a recorded winner."""
        return self.outcome == "Pending" and self.recorded in ("A", "B")

    @property
    def wrong_result(self) -> bool:
        """Whether the game is legal, but did not end as recorded."""
        return (
            bool(self.outcome and self.recorded not in (None, self.outcome)) and not self.resigned
        )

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
    on_skip: OnSkip = lambda line: None,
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
    with opened(file) as stream:
        records = game_records(stream, reader, columns, result, on_skip)
        yield from entries(records, reader, result, labels)


def entries(
    records: Iterable[Record], reader: MoveReader, result: str | None, labels: Symbols | None
) -> Iterator[GameEntry]:
    """Play each record."""
    words = labels and dict(zip(map(token, symbol_list(labels)), ("A", "B", "Draw"), strict=True))
    entry, some_read = None, False
    for record in records:
        entry = entry_for(record, reader, bool(result), words or None)
        if entry._needs_notation and not some_read:
            raise BoardError(f"line {entry.line}: {entry.error}")  # as every other line will
        some_read = some_read or not entry.error
        yield entry
    if entry is None:
        raise BoardError("found no games in the input")


def entry_for(
    record: Record, reader: MoveReader, with_result: bool = False, words: _Words | None = None
) -> GameEntry:
    """Play one record."""
    entry, spelling, label = GameEntry(record[0]), record[1], None
    if isinstance(spelling, Labelled):
        spelling, label = spelling
    try:
        if isinstance(spelling, BoardError):
            raise spelling
        game, moves, name, own = reader.read(unspread(spelling, reader))
        played = play(moves, game, name)
        if isinstance(played.fault, MalformedMovesError):
            raise played.fault
        if with_result:
            entry.recorded = _recorded(own, game, None) or _recorded(label, game, words)
    except (BoardError, MalformedMovesError) as error:
        entry.error, entry._needs_notation = str(error), isinstance(error, NotationError)
        return entry
    entry._game, entry._played = game, played
    if played.fault:
        entry.illegal_move, entry.reason = played.fault.number, played.fault.reason
    else:
        entry.outcome = outcome_of(played.status, game.starters[0])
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


def _recorded(label: object, game: Game, words: _Words | None) -> str | None:
    """A recorded result as an outcome, or None if it is blank."""
    name, first = token(label), game.starters[0]
    if words is None:
        words = {"a": "A", "b": "B", first.lower(): "A", OPPONENT[first].lower(): "B"}
        words |= {"draw": "Draw", "pending": "Pending"}
    if name and name not in words:
        raise BoardError(
            f"the result {quote(label)} is none of {', '.join(words)}; "
            "name your own with --labels FIRST,SECOND,DRAW or labels="
        )
    return words.get(name)
