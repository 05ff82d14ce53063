"""Finds the games in a file: psq or SGF records, JSON, the columns of a table, or one a line."""

import os
from collections.abc import Iterator
from typing import Any

from ..errors import BoardError, quote
from ..formats.cells import token
from ..formats.move_objects import MOVER_KEYS, is_game_id, is_ply
from ..formats.move_reader import MoveReader
from ..formats.source import open_text, suffix
from .choosing import Layout, could_be_data, layout_of
from .fields import FieldError, known, named
from .game_fields import Games
from .hints import with_hints
from .json_tables import JsonFile
from .layouts import Layouts
from .logs import Log
from .move_lists import MoveLists, lists_of_moves
from .move_shapes import starts_a_record
from .numpy_files import NUMPY_SUFFIXES
from .parquet import is_parquet, parquet_table
from .python_rows import python_table
from .reading import Record, Request
from .roles import ids_among, repeats
from .sgf_and_psq import psq_records, sgf_records
from .sources import Source
from .tables import json_layout, note_layout, row_records

_RESULT_NAMES = {"sgf": "RE", "psq": "winner"}
_MOST_LINES_OF_TITLE = 20
_MOST_LINES_OF_AN_OPENING = 3  # SGF's bracket and its semicolon may be lines apart


def game_records(source: Any, reader: MoveReader, request: Request) -> Iterator[Record]:
    """Every game in a file, or in some rows from Python."""
    games = Games(reader)
    is_a_file = isinstance(source, str | os.PathLike) or hasattr(type(source), "readline")
    if suffix(source) in NUMPY_SUFFIXES:
        raise BoardError(f"a {suffix(source)} file can hold boards, but not games")
    if is_a_file and not is_parquet(source):
        with open_text(source) as stream:
            yield from with_hints(_records_of, Source(stream), games, request)
    else:
        table = parquet_table(source) if is_a_file else python_table(source)
        yield from with_hints(_records_of, Source(table=table), games, request)


def _records_of(source: Source, games: Games, request: Request) -> Iterator[Record]:
    table = source.table_for(request)
    if table is not None:
        return _table_records(layout_of(table, games, request), games, request)
    sheet = source.sheet(games, request)
    if sheet.is_bracketed:
        file = JsonFile(sheet)
        if file.by_columns is not None:
            return _records_of(source.as_table(file.by_columns, request), games, request)
        lists, place = lists_of_moves(file.sample, file.is_one_value, games, request)
        if place is not None:
            (key,) = lists
            request = request._replace(columns=key or None)
        return _table_records(json_layout(file, games, request, lists), games, request, place)
    kind = games.reader.record_kind(_opening_of_a_record(sheet.body))
    if kind is not None and not request.columns:
        name = _RESULT_NAMES[kind]
        for given in request.field_names:
            if token(given) != token(name):
                raise BoardError(f"{kind} has no field {quote(given)}; its result is {name}")
        request.on_layout(f"games as {kind} records")
        return sgf_records(sheet) if kind == "sgf" else psq_records(sheet)
    layouts = Layouts(sheet)
    layout = layouts.plain() or layouts.last_resort() or layouts.a_line_each()
    return _table_records(layout, games, request)


def _table_records(
    layout: Layout, games: Games, request: Request, place: str | None = None
) -> Iterator[Record]:
    table, choice, wanted = layout
    # A user may name the movers' column with the moves'.
    roles = tuple(field for field in choice.data if _is_a_role(field.key))
    if 0 < len(roles) < len(choice.data):
        data = tuple(field for field in choice.data if field not in roles)
        choice = choice._replace(data=data, others=choice.others + roles)
        layout = layout._replace(choice=choice)
    if _is_a_log(layout, games, request):
        return Log(layout, games, request).records()

    pick = games.picker(choice.data)
    lists = MoveLists(games, request, place, wanted)
    has_lists = lists.are_among(choice.data[0].values)
    if not has_lists and (request.mover or request.sort_by or request.ply):
        raise FieldError("each row is a whole game, so no field can give one move's mover or order")
    game_id = named(request.game_id, table.fields) or ids_among(choice.others)
    note_layout(layout, games, request)
    read = (lambda row: lists.spelling(pick(row))) if has_lists else pick
    return row_records(layout, games, read, game_id)


def _is_a_log(layout: Layout, games: Games, request: Request) -> bool:
    """Whether the rows are moves, and not games that happen to be short."""
    table, choice, _ = layout
    if choice.data in games.places(choice.data):
        return True
    if not games.holds_single_moves(choice.data):
        return False
    others = choice.others
    game_id = known(request.game_id, table.fields) or ids_among(others)
    has_a_role = any(field.key in MOVER_KEYS or is_ply(field.key) for field in others)
    if has_a_role or request.mover or request.sort_by or request.ply or any(map(repeats, game_id)):
        return True
    if choice.data[0].key == games.key:
        return table.noun == "line"
    has_own_ids = any(field.key == "id" or field in game_id for field in others)
    return not has_own_ids or any(map(repeats, could_be_data(others)))


def _is_a_role(key: str) -> bool:
    return key in MOVER_KEYS or key == "id" or is_game_id(key) or is_ply(key)


def _opening_of_a_record(lines: list[str]) -> str:
    """The text that starts a psq or SGF record near the top of a file, or none."""
    for start in range(min(_MOST_LINES_OF_TITLE, len(lines))):
        text = "\n".join(lines[start : start + _MOST_LINES_OF_AN_OPENING])
        if starts_a_record(text):
            return text
    return ""
