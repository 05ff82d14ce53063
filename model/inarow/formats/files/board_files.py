"""Finds the boards in a file: in JSON, in grids, in the columns of a table, or one a line."""

import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from typing import TextIO

from ...errors import BoardError
from ..boards import BoardReader, reader_of
from ..cells import NUMBER, symbols_needed, token
from ..printed import parse
from ..source import File, NumberedLine, open_text, suffix
from .board_subject import Boards
from .columns import AmbiguousColumnsError
from .grid_files import GridFile
from .json_files import is_one_document, is_whole
from .layouts import Layouts, Sample, Sheet
from .numpy_files import NUMPY_SUFFIXES, array_records
from .parquet import is_parquet, parquet_records
from .subjects import Record, Request, unlabelled

_LONGEST_TRIAL = 2**20  # characters that are read again, to see whether symbols would help
_FEWEST_ROWS_OF_A_HUGE_GRID = 20  # fewer long lines than this are more likely a board each


def board_records(file: File, reader: BoardReader, request: Request) -> Iterator[Record]:
    """The spelling of every board in the file. With a `result`, each is `Labelled`."""
    if is_parquet(file):
        yield from parquet_records(file, Boards(reader), request)
    elif suffix(file) in NUMPY_SUFFIXES:
        yield from array_records(file, reader, request)
    else:
        with open_text(file) as stream:
            yield from _text_records(stream, reader, request)


def _text_records(stream: TextIO, reader: BoardReader, request: Request) -> Iterator[Record]:
    sheet = Sheet(stream, Boards(reader), request)
    names_a_key = request.columns or request.result
    if sheet.is_bracketed and (names_a_key or not _starts_with_a_matrix(sheet.body, reader)):
        return sheet.read_json()

    sample = sheet.take_sample()
    empties = Boards(reader).empties_in(sample.texts)
    blank_row = " " * reader.game.cols if empties.as_spaces else None
    blank_board = " " * reader.game.area if empties.as_spaces else None
    layouts = Layouts(sample, Boards(reader, empties), request)
    stated = None if sheet.is_bracketed else layouts.stated()
    if stated is not None:
        if stated.score == 0:
            _ask_for_symbols_if_they_help(sample, reader, request)
        return sheet.read(sample, stated)

    grids = GridFile(sheet, sample, reader, blank_row)
    apart = grids.layout(back_to_back=False)
    if sheet.is_bracketed:
        best = apart
    else:
        of_grids = [apart] if reader.any_size else [apart, grids.layout(back_to_back=True)]
        best = layouts.best(of_grids, blank_board)

    if best.score == 0 and not request.columns:
        _ask_for_symbols_if_they_help(sample, reader, request)
        if not request.result and _is_shaped_as_a_grid(grids.first_block(), sample):
            best = apart  # whose errors will make the most sense
    return sheet.read(sample, best)


def _starts_with_a_matrix(lines: list[str], reader: BoardReader) -> bool:
    """Whether a file that starts with a bracket holds grids, as NumPy prints them, and not JSON."""
    end_of_a_matrix = r"(?<=\]\])\)? *\n|\n\s*\n"
    first = re.split(end_of_a_matrix, "\n".join(lines), maxsplit=1)[0].strip()
    is_a_board_a_line = is_whole(lines[0]) and Boards(reader).stands_alone(parse(lines[0]))
    if is_a_board_a_line or "\n" not in first or is_one_document(lines):
        return False
    has_jsons_punctuation = re.search('[",{]', first) is not None
    return reader.can_read(first) or (is_whole(first) and not has_jsons_punctuation)


def _is_shaped_as_a_grid(block: list[NumberedLine], sample: Sample) -> bool:
    """Whether lines that give no board at all are more like one grid than a list of boards."""
    if not block:
        return False
    _, top = block[0]
    width = sum(char.isalnum() or char in "._" for char in top) or len(top)
    height = len(block)
    is_cut_short = block[-1] == sample.lines[-1]
    if is_cut_short and width > height > _FEWEST_ROWS_OF_A_HUGE_GRID:
        return True
    return height > 1 and width / 2 <= height <= 2 * width + 1


def _ask_for_symbols_if_they_help(sample: Sample, reader: BoardReader, request: Request) -> None:
    """Refuse the file if its three commonest numbers, or digits, would make boards of it."""
    text = "\n".join(line for _, line in sample.lines)
    if request.columns or not reader.alphabet.is_usual or len(text) >= _LONGEST_TRIAL:
        return
    for pattern in (NUMBER, r"\d"):
        numbers = Counter(token(found[0]) for found in re.finditer(pattern, text))
        commonest = [number for number, _ in numbers.most_common(3)]
        symbols = [*commonest, "x", "o"][:3]
        if commonest and _reads_with(symbols, text, reader, request):
            raise symbols_needed()


def _reads_with(symbols: list[str], text: str, reader: BoardReader, request: Request) -> bool:
    trial = reader_of(reader.game, symbols, reader.order, reader.any_size)
    try:
        records = _text_records(StringIO(text), trial, Request(result=request.result))
        return any(trial.can_read(unlabelled(spelling)) for _, spelling in records)
    except AmbiguousColumnsError:
        return True  # once the columns are chosen too
    except BoardError:
        return False
