"""Finds the boards in a file: in JSON, in the columns of a table, one a line, or in grids."""

import re
from collections.abc import Iterator
from functools import partial

from ..errors import quote
from ..formats.boards import BoardReader
from ..formats.printed import parse
from ..formats.source import File, open_text, suffix
from .board_fields import Boards
from .choosing import Layout, layout_of
from .fields import named
from .grid_files import GridFile
from .hints import with_hints
from .json_tables import JsonFile, is_one_document, is_whole
from .layouts import Layouts
from .numpy_files import NUMPY_SUFFIXES, array_records
from .parquet import is_parquet, parquet_table
from .reading import Record, Request
from .roles import ids_among
from .sources import Source
from .tables import json_layout, note_layout, row_records


def board_records(file: File, reader: BoardReader, request: Request) -> Iterator[Record]:
    """Every board in the file."""
    boards = Boards(reader)
    if is_parquet(file):
        yield from with_hints(records_of, Source(table=parquet_table(file)), boards, request)
    elif suffix(file) in NUMPY_SUFFIXES:
        yield from with_hints(partial(_array_records, file), Source(), boards, request)
    else:
        with open_text(file) as stream:
            yield from with_hints(records_of, Source(stream), boards, request)


def _array_records(path: File, _: Source, boards: Boards, request: Request) -> Iterator[Record]:
    return array_records(path, boards.reader, request)


def records_of(source: Source, boards: Boards, request: Request) -> Iterator[Record]:
    """Every board of a text or a table."""
    table = source.table_for(request)
    if table is not None:
        return _table_records(layout_of(table, boards, request), boards, request)
    reader = boards.reader
    sheet = source.sheet(boards, request)
    names_a_field = bool(request.field_names)
    if sheet.is_bracketed and (names_a_field or not _starts_with_a_matrix(sheet.body, reader)):
        file = JsonFile(sheet)
        if file.by_columns is not None:
            return records_of(source.as_table(file.by_columns, request), boards, request)
        layout = json_layout(file, boards, request, set())
        _name_other_boards(layout, boards, request)
        return _table_records(layout, boards, request)

    empties = boards.shapes.empties_in(sheet.texts)
    boards = sheet.subject = Boards(reader, empties)
    blank_row = " " * reader.game.cols if empties.as_spaces else None
    blank_board = " " * reader.game.area if empties.as_spaces else None
    layouts = Layouts(sheet, blank_board)
    found = None if sheet.is_bracketed else layouts.plain()
    if found is not None:
        return _table_records(found, boards, request)
    grids = GridFile(sheet, reader, blank_row)
    if sheet.is_bracketed or (not names_a_field and grids.has_a_grid()):
        return grids.records()
    found = layouts.last_resort()
    if found is None and not names_a_field and grids.is_shaped_as_a_grid():
        return grids.records()  # whose errors will make the most sense
    return _table_records(found or layouts.a_line_each(), boards, request)


def _table_records(layout: Layout, boards: Boards, request: Request) -> Iterator[Record]:
    table, choice, _ = layout
    game_id = named(request.game_id, table.fields)
    if request.is_sequence and not game_id:
        from .role_questions import game_of_each_board  # which only a log of boards waits for

        game_id = game_of_each_board(choice.others, table.fields, request)
    game_id = game_id or ids_among(choice.others)
    note_layout(layout, boards, request)
    return row_records(layout, boards, boards.picker(choice.data), game_id)


def _name_other_boards(layout: Layout, boards: Boards, request: Request) -> None:
    """In JSON, a board under another key may be a record that would else be lost."""
    others = () if request.columns else layout.choice.others
    for field in others:
        if field.name is not None and any(map(boards.can_read, filter(None, field.values))):
            request.warn(f"passed over the key {quote(field.name)}, which could hold a board")


def _starts_with_a_matrix(lines: list[str], reader: BoardReader) -> bool:
    """Whether a file that starts with a bracket holds grids, as NumPy prints them, and not JSON."""
    end_of_a_matrix = r"(?<=\]\])\)? *\n|\n\s*\n"
    first = re.split(end_of_a_matrix, "\n".join(lines), maxsplit=1)[0].strip()
    is_a_board_a_line = is_whole(lines[0]) and Boards(reader).shapes.is_whole(parse(lines[0]))
    if is_a_board_a_line or "\n" not in first or is_one_document(lines):
        return False
    has_jsons_punctuation = re.search('[",{]', first) is not None
    return reader.can_read(first) or (is_whole(first) and not has_jsons_punctuation)
