"""Finds the games in a file: psq or SGF records, JSON, the columns of a table, or one a line."""

from collections.abc import Iterator

from ...errors import BoardError, quote
from ..cells import token
from ..move_reader import MoveReader
from ..source import File, open_text, suffix
from .game_records import psq_records, sgf_records
from .game_subject import Games, starts_a_record
from .layouts import Layouts, Sheet
from .numpy_files import NUMPY_SUFFIXES
from .parquet import is_parquet, parquet_records
from .subjects import Record, Request

_RESULT_NAMES = {"sgf": "RE", "psq": "winner"}
_MOST_LINES_OF_TITLE = 20
_MOST_LINES_OF_AN_OPENING = 3  # SGF's bracket and its semicolon may be lines apart


def game_records(file: File, reader: MoveReader, request: Request) -> Iterator[Record]:
    """The spelling of every game in the file. With a `result`, a table's are `Labelled`."""
    games = Games(reader)
    if is_parquet(file):
        yield from games.joined(parquet_records(file, games, request), request)
    elif suffix(file) in NUMPY_SUFFIXES:
        raise BoardError(f"a {suffix(file)} file can hold boards, but not games")
    else:
        with open_text(file) as stream:
            yield from _text_records(Sheet(stream, games, request), reader, request)


def _text_records(sheet: Sheet, reader: MoveReader, request: Request) -> Iterator[Record]:
    games = sheet.subject
    if sheet.is_bracketed:
        return games.joined(sheet.read_json(), request)
    kind = reader.record_kind(_opening_of_a_record(sheet.body))
    if kind is not None and not request.columns:
        name = _RESULT_NAMES[kind]
        if request.result and token(request.result) != token(name):
            raise BoardError(f"in {kind}, the result is {name}, not {quote(request.result)}")
        request.on_layout(f"games as {kind} records")
        return sgf_records(sheet) if kind == "sgf" else psq_records(sheet)
    sample = sheet.take_sample()
    layouts = Layouts(sample, games, request)
    return games.joined(sheet.read(sample, layouts.stated() or layouts.best()), request)


def _opening_of_a_record(lines: list[str]) -> str:
    """The text that starts a psq or SGF record near the top of a file, or none."""
    for start in range(min(_MOST_LINES_OF_TITLE, len(lines))):
        text = "\n".join(lines[start : start + _MOST_LINES_OF_AN_OPENING])
        if starts_a_record(text):
            return text
    return ""
