"""Finds the boards in a file: in JSON, in the columns of a table, one a line, or in grids."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from typing import TextIO

from ..errors import BoardError, quote
from ..formats.boards import BoardReader, reader_of
from ..formats.cells import NUMBER, symbols_needed, token
from ..formats.printed import parse
from ..formats.source import File, open_text, suffix
from .board_fields import Boards
from .choosing import NoDataError, choose
from .fields import FieldError, columns_option, named
from .grid_files import GridFile
from .json_tables import JsonFile, is_one_document, is_whole
from .layouts import Layout, Layouts
from .numpy_files import NUMPY_SUFFIXES, array_records
from .parquet import is_parquet, parquet_table
from .reading import Record, Request
from .roles import ask_about_interleaved_games, game_id_among
from .sheets import Sheet
from .tables import json_layout, note_layout, row_records

_LONGEST_TRIAL = 2**20  # characters that are read again, to see whether symbols would help


def board_records(file: File, reader: BoardReader, request: Request) -> Iterator[Record]:
    """Every board in the file."""
    if is_parquet(file):
        table = parquet_table(file)
        boards = Boards(reader)
        yield from _table_records(Layout(table, choose(table, boards, request)), boards, request)
    elif suffix(file) in NUMPY_SUFFIXES:
        yield from array_records(file, reader, request)
    else:
        with open_text(file) as stream:
            yield from _text_records(stream, reader, request)


def _text_records(stream: TextIO, reader: BoardReader, request: Request) -> Iterator[Record]:
    boards = Boards(reader)
    sheet = Sheet(stream, boards, request)
    names_a_field = bool(request.field_names)
    if sheet.is_bracketed and (names_a_field or not _starts_with_a_matrix(sheet.body, reader)):
        layout = json_layout(JsonFile(sheet), boards, request, set())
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
    if found is None:
        _ask_for_symbols_if_they_help(sheet, reader)
        if not names_a_field and grids.is_shaped_as_a_grid():
            return grids.records()  # whose errors will make the most sense
    return _table_records(found or layouts.a_line_each(), boards, request)


def _table_records(layout: Layout, boards: Boards, request: Request) -> Iterator[Record]:
    table, choice = layout
    game_id = named(request.game_id, table.fields) or game_id_among(choice.others)
    if request.is_sequence and not game_id:
        ask_about_interleaved_games(choice.others, table.fields)
    note_layout(layout, boards, request)
    return row_records(layout, boards, boards.picker(choice.data), game_id)


def _name_other_boards(layout: Layout, boards: Boards, request: Request) -> None:
    """In JSON, a board under another key may be a record that would else be lost."""
    others = () if request.columns else layout.choice.others
    for field in others:
        if field.name is not None and any(map(boards.can_read, filter(None, field.values))):
            warnings.warn(
                f"passed over the key {quote(field.name)}, which could hold a board; "
                f"to read it, name it with {columns_option()}",
                stacklevel=2,
            )


def _starts_with_a_matrix(lines: list[str], reader: BoardReader) -> bool:
    """Whether a file that starts with a bracket holds grids, as NumPy prints them, and not JSON."""
    end_of_a_matrix = r"(?<=\]\])\)? *\n|\n\s*\n"
    first = re.split(end_of_a_matrix, "\n".join(lines), maxsplit=1)[0].strip()
    is_a_board_a_line = is_whole(lines[0]) and Boards(reader).shapes.is_whole(parse(lines[0]))
    if is_a_board_a_line or "\n" not in first or is_one_document(lines):
        return False
    has_jsons_punctuation = re.search('[",{]', first) is not None
    return reader.can_read(first) or (is_whole(first) and not has_jsons_punctuation)


def _ask_for_symbols_if_they_help(sheet: Sheet, reader: BoardReader) -> None:
    """Refuse the file if its three commonest numbers, or digits, would make boards of it."""
    text = "\n".join(line for _, line in sheet.sample)
    if sheet.request.columns or not reader.alphabet.is_usual or len(text) >= _LONGEST_TRIAL:
        return
    for pattern in (NUMBER, r"\d"):
        numbers = Counter(token(found[0]) for found in re.finditer(pattern, text))
        commonest = [number for number, _ in numbers.most_common(3)]
        trial = reader_of(
            reader.game, [*commonest, "x", "o", "."][:3], reader.order, reader.any_size
        )
        if commonest and _any_reads(text, trial, Request(labels=sheet.request.labels)):
            raise symbols_needed()


def _any_reads(text: str, reader: BoardReader, request: Request) -> bool:
    try:
        records = _text_records(StringIO(text), reader, request)
        return any(reader.can_read(record.spelling) for record in records)
    except BoardError as error:  # with a question, it will read once that is answered
        return isinstance(error, FieldError) and not isinstance(error, NoDataError)
