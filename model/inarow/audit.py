"""Checks every board in a file, as a stream."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from typing import TextIO

from .errors import BoardError, WorkLimitError
from .expr import Rule
from .game import TIC_TAC_TOE, WORK_LIMIT, Game
from .layouts import records
from .reading import BoardReader, Symbols
from .report import Report
from .rules import RULES
from .source import open_text
from .validator import check

_REMEMBERED = 20_000  # short spellings: room for every 3x3 board


@dataclass(frozen=True)
class Entry:
    """One board of a file: its report, or the reason that there is none."""

    line: int
    report: Report | None
    error: str | None = None


def check_file(
    file: str | PathLike[str] | TextIO,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    columns: str | None = None,
    any_size: bool = False,
    work_limit: int = WORK_LIMIT,
    on_skip: Callable[[int], object] = lambda line: None,
) -> Iterator[Entry]:
    """An entry for each board in a path or an open text file.

    A malformed row is an entry with an error. A file that cannot be read as boards at all raises
    `BoardError`. `on_skip` is told the number of each line of title, header or comment.
    """
    reader, rules = BoardReader(game, symbols, any_size), tuple(rules)

    def judge(spelling: object) -> tuple[Report | None, str | None]:
        if isinstance(spelling, BoardError):
            return None, str(spelling)
        try:
            board = reader.read(spelling)
            return check(board, reader.game_of(board), rules, work_limit=work_limit), None
        except (BoardError, WorkLimitError) as error:
            return None, str(error)

    recall, found = lru_cache(_REMEMBERED)(judge), False
    with open_text(file) if isinstance(file, str | PathLike) else nullcontext(file) as stream:
        for line, spelling in records(stream, reader, columns, on_skip):
            found = True
            short = isinstance(spelling, str | tuple) and len("".join(spelling)) < 40
            yield Entry(line, *(recall if short else judge)(spelling))
    if not found:
        raise BoardError("found no boards in the input")
