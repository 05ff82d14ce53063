"""Tries games in other ways: counted from 0 in place of 1, or with the other player starting."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..board import Move
from ..bulk.games import GameEntry, entry_for
from ..errors import IllegalMoveError
from ..files.reading import Record
from ..formats.move_reader import MoveReader, notations_for
from ..game import OPPONENT
from ..referee import Start
from .console import complain
from .hints import Hint, Hints, IsLegal


def move_hints(reader: MoveReader, start: Start | None) -> Hints:
    """Hints for games that this reader reads, and that are played from this start."""
    kind = (reader.notation or "columns0").rstrip("01")
    options = []
    for name in notations_for(reader.game):
        if name.rstrip("01") == kind and name != reader.notation:
            judge = partial(_in_notation, reader, reader.in_notation(name), start)
            condition = f"if counted from {int(name.endswith('1'))}"
            options.append(Hint(f"--notation {name}", condition, judge))
    if reader.game.first != "either":
        either = partial(_verdicts, reader.started_by("either"), start)
        condition = f"had {OPPONENT[reader.game.first]} started"
        options.append(Hint("--first either", condition, either, keeps_passes=True))
    return Hints("game", options, reader.game.area)


def say_hints(hints: Hints, reader: MoveReader, on_standard_error: bool) -> None:
    """If no notation was named, a base that reads every game is noted even with none at fault."""
    bases = [option for option in hints.options if option.flag.startswith("--notation")]
    flawless = [option for option in bases if option.passes > 0 and option.faults == 0]
    if reader.notation is None and flawless:
        flag = flawless[0].flag
        base = 1 if flag.endswith("0") else 0
        complain(f"note: read the columns as counted from {base}; it would be legal with {flag}")
    else:
        hints.say(on_standard_error)


def verdict_on(entry: GameEntry) -> IsLegal:
    """Whether the game is legal, or None if it could not be read."""
    return None if entry.error else entry.outcome is not None


def _verdicts(
    reader: MoveReader, start: Start | None, spellings: Sequence[object]
) -> Iterator[IsLegal]:
    return (
        verdict_on(entry_for(Record(1, spelling), reader, start=start)) for spelling in spellings
    )


def _in_notation(
    reader: MoveReader, other: MoveReader, start: Start | None, spellings: Sequence[object]
) -> Iterator[IsLegal]:
    for spelling in spellings:
        if reader.notation is not None or _reads_other_columns(spelling, reader, other):
            yield from _verdicts(other, start, [spelling])
        else:
            yield False


def _reads_other_columns(spelling: object, reader: MoveReader, other: MoveReader) -> bool:
    """Whether the game is given as columns, which the other reader counts from another base."""
    usual = _first_move(spelling, reader)
    return isinstance(usual, int) and usual != _first_move(spelling, other)


def _first_move(spelling: object, reader: MoveReader) -> Move | None:
    try:
        written = reader.read(spelling)
        return next(iter(written.moves), None)
    except IllegalMoveError:
        return None
