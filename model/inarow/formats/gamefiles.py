"""Finds the games in a file: psq or SGF records, JSON, the columns of a table, or one a line."""

import re
from collections.abc import Iterator, Sequence, Sized
from itertools import dropwhile
from statistics import median

from ..errors import BoardError, quote
from .binary import BINARY, binary_records
from .cells import token
from .columns import Column, Columns, ambiguous, runs
from .layouts import Request, Sheet
from .moves import MoveReader, notations_for
from .printed import bare
from .records import MAX_RECORD, PSQ_START, sgf_bytes
from .source import SGF_START, File, Record, numbered_lines, open_text, suffix

_SGF_OPENING, _SGF_GAME = re.compile(rb"\(\s*;"), re.compile(rb"\(\s*;\s*[A-Z]{2}")
_RESULT_NAMES = {"sgf": "RE", "psq": "winner"}
_FEWEST_MOVES = 4  # an id or a score can look like a game, but only like a shorter one


def game_records(file: File, reader: MoveReader, request: Request) -> Iterator[Record]:
    """The spelling of every game in the file. With a `result`, a table's are `Labelled`."""
    if suffix(file) in BINARY:
        yield from binary_records(file, _Games(reader), request)
        return
    with open_text(file) as stream:
        sheet = Sheet(stream, _Games(reader), request)
        tops = ("\n".join(sheet.body[n : n + 3]) for n in range(min(20, len(sheet.body))))
        kind = reader.record_kind(next(filter(_starts_record, tops), ""))
        if sheet.is_bracketed:
            yield from sheet.json()
        elif kind and not request.columns:
            if request.result and token(request.result) != token(name := _RESULT_NAMES[kind]):
                raise BoardError(f"in {kind}, the result is {name}, not {quote(request.result)}")
            request.on_layout(f"games as {kind} records")
            yield from (_sgf_records if kind == "sgf" else _psq_records)(sheet)
        else:
            sheet.take_sample()
            yield from sheet.read(sheet.best())


def unspread(spelling: object, reader: MoveReader) -> object:
    """A game from a row's several columns, without the blanks that pad it."""
    if type(spelling) is not tuple:
        return spelling
    words = list(map(token, spelling))
    while words and not any(map(str.isalnum, words[-1])):
        words.pop()
    if reader.notation in (None, "pairs"):
        return " ".join(word.replace(" ", "") or "(blank)" for word in words)
    return words


class _Games:
    """Games, as the `Subject` of a file."""

    keys: Sequence[str] = ("moves", "games")
    part_keys: Sequence[str] = ("row", "col")
    noun, may_be_ragged = "game", True

    def __init__(self, reader: MoveReader) -> None:
        self.reader, self.most_parts = reader, 2 * reader.game.area
        # Games are found even if they need a notation, so that the message can ask for one.
        self._others = [MoveReader(reader.game, name) for name in notations_for(reader.game)]
        letter = "[a-z]?" if reader.notation == "letters" else ""
        self._move = re.compile(rf"[\[(]*{letter}-?\d", re.IGNORECASE)

    def length(self, spelling: object) -> int:
        """How many moves it has; 0 unless it is plainly a game and nothing else."""
        if isinstance(spelling, BoardError):
            return 0
        # "7,1 5 9" is an id and a game, since one game keeps to one separator.
        mixed = (
            isinstance(spelling, str) and len(set(re.findall(r"\b([,;]|\s)\s*\b", spelling))) > 1
        )
        if mixed and not re.fullmatch(r"(\s*\d+,\d+;?)+\s*|.*[\])]\s*", str(spelling)):
            return 0
        readers = [self.reader] if self.reader.notation else [self.reader, *self._others]
        lengths = (reader.fits(unspread(spelling, reader)) for reader in readers)
        return next(filter(None, lengths), 0)

    def can_read(self, spelling: object) -> bool:
        return self.length(spelling) > 0

    def stands_alone(self, member: object) -> bool:
        is_pair = isinstance(member, list) and [type(part) for part in member] == [int, int]
        if is_pair and self.reader.notation in (None, "pairs"):
            return False
        return self.length(member) > isinstance(member, str)

    def resembles(self, fields: Sequence[str]) -> bool:
        for field in fields:
            words = re.findall(r"[^\s,;]+", bare(field[:1000]))
            moves = sum(map(bool, map(self._move.match, words)))
            if 2 * moves > len(words) or _starts_record(field) or self.length(field) > 1:
                return True
        return False

    def candidates(self, columns: list[Column]) -> list[Columns]:
        """The one column of games, or the columns that a header numbers as moves."""
        lengths = {c.number: median(map(self.length, c.values[:40])) for c in columns}
        games = [column for column in columns if lengths[column.number]]
        for chosen in (
            [column for column in columns if column.stem() == "moves"],
            [column for column in games if lengths[column.number] >= _FEWEST_MOVES],
            [column for column in games if lengths[column.number] > 1],
        ):
            if len(chosen) == 1:
                return [tuple(chosen)]
        if len(columns) < 2 or not games or columns[0].name is None:
            return []
        numbered = [run for run in runs(columns, Column.stem) if len(run) > 2]
        if len(numbered) != 1:
            raise ambiguous(games, "moves")
        return numbered

    def may_be_blank(self, columns: Columns) -> bool:
        return True


def _starts_record(text: str) -> bool:
    return bool(PSQ_START.match(text) or SGF_START.match(text))


def _psq_records(sheet: Sheet) -> Iterator[Record]:
    start, text, lines = 0, "", numbered_lines(sheet.stream, sheet.head)
    for number, line in dropwhile(lambda x: not PSQ_START.match(x[1]) and sheet.skip(x), lines):
        if PSQ_START.match(line):
            if text:
                yield start, text
            start, text = number, ""
        text += f"{line}\n"
        _check_length(text, start)
    if text:
        yield start, text


def _sgf_records(sheet: Sheet) -> Iterator[Record]:
    """Each game of a collection. sgfmill's tokens say where it ends."""
    from sgfmill.sgf_grammar import tokenise

    line, data, at, more, started, broken = 1, sgf_bytes(sheet.head), 0, True, False, False
    while True:
        if more and len(data) - at <= MAX_RECORD:  # a whole record is always in hand
            more = bool(text := sheet.stream.read(2 * MAX_RECORD))
            data, at = data[at:] + sgf_bytes(text), 0
        found = _SGF_OPENING.search(data, at)
        start = found.start() if found else len(data)
        for text in data[at:start].decode(errors="replace").split("\n"):
            if not started or sheet.is_comment(text):
                sheet.skip((line, text))
            elif text.strip():
                yield line, text
            line += 1
        line, at = line - 1, start
        if more and len(data) - at <= MAX_RECORD:
            continue
        if not found:
            return
        if not broken:
            tokens, end = tokenise(data, at)
            broken = not _is_closed(tokens)
        if broken:  # from now on, look no further than the next game, or time would be quadratic
            end = after.start() if (after := _SGF_GAME.search(data, at + 1)) else len(data)
            tokens, length = tokenise(data[at:end])
            end = at + length if _is_closed(tokens) else end
        _check_length(data[at:end], line)
        yield line, data[at:end].decode(errors="surrogateescape")
        line, at, started = line + data.count(b"\n", at, end), end, True


def _is_closed(tokens: list[tuple[str, bytes]]) -> bool:
    return tokens.count(("D", b"(")) == tokens.count(("D", b")"))


def _check_length(record: Sized, line: int) -> None:
    if len(record) > MAX_RECORD:
        raise BoardError(f"line {line}: the record is past the limit of {MAX_RECORD:,} characters")
