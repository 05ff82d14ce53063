"""Cuts a file of psq or SGF records into its games."""

import re
from collections.abc import Iterator, Sized

from ..errors import BoardError
from ..formats.gomoku_records import MAX_RECORD
from ..formats.psq import PSQ_START
from ..formats.sgf import multibyte_encoding, sgf_bytes
from ..formats.source import numbered_lines
from .reading import Record
from .sheets import Sheet

_OPENING = re.compile(rb"\(\s*;")
_OPENING_OF_A_GAME = re.compile(rb"\(\s*;\s*(?![BW][LT]|LB|TR|SQ|CR|MA)[A-Z]{2}")  # no variation's


def psq_records(sheet: Sheet) -> Iterator[Record]:
    """Each record, from its header to the next."""
    first_line = 0
    record = ""
    for number, line in numbered_lines(sheet.stream, sheet.head):
        if PSQ_START.match(line):
            if record:
                yield Record(first_line, record)
            first_line = number
            record = ""
        if first_line == 0:
            sheet.skip((number, line))
            continue
        record += f"{line}\n"
        _check_length(record, first_line)
    if record:
        yield Record(first_line, record)


def sgf_records(sheet: Sheet) -> Iterator[Record]:
    """Each game. Text above the first is a title, and any other text between games is a fault."""
    collection = _SgfCollection(sheet)
    has_had_a_game = False
    while not collection.is_finished():
        line = collection.line
        if collection.is_at_a_game():
            has_had_a_game = True
            yield Record(line, collection.take_game().decode(errors="surrogateescape"))
            continue
        between = collection.take_up_to_a_game().decode(errors="replace")
        for number, text in enumerate(between.split("\n"), line):
            if not has_had_a_game or sheet.is_comment(text):
                sheet.skip((number, text))
            elif text.strip():
                yield Record(number, text)


class _SgfCollection:
    """A stream of SGF, with always enough of it in hand for the longest record."""

    def __init__(self, sheet: Sheet) -> None:
        self.line = 1
        self._stream = sheet.stream
        self._data = sgf_bytes(sheet.head)
        self._place = 0
        self._has_more = True
        self._has_met_a_broken_game = False
        self._read_on()

    def is_finished(self) -> bool:
        return self._place == len(self._data)

    def is_at_a_game(self) -> bool:
        return _OPENING.match(self._data, self._place) is not None

    def take_up_to_a_game(self) -> bytes:
        return self._take(self._next(_OPENING, self._place))

    def take_game(self) -> bytes:
        line = self.line
        game = self._take(self._end_of_game())
        _check_length(game, line)
        return game

    def _end_of_game(self) -> int:
        """Where sgfmill's tokens close, or if they cannot be trusted, where the next game opens."""
        from sgfmill.sgf_grammar import tokenise

        start = self._place
        root = self._data[start : self._next(_OPENING, start + 1)]
        is_multibyte = multibyte_encoding(root) is not None
        # After one broken game, none is followed past the next, or time would be quadratic.
        if not is_multibyte and not self._has_met_a_broken_game:
            tokens, end = tokenise(self._data, start)
            if _is_closed(tokens):
                return int(end)
            self._has_met_a_broken_game = True
        next_game = self._next(_OPENING_OF_A_GAME, start + 1)
        up_to_next_game = self._data[start:next_game]
        if is_multibyte and b")" in up_to_next_game:
            return start + up_to_next_game.rindex(b")") + 1
        tokens, length = tokenise(up_to_next_game)
        return start + int(length) if _is_closed(tokens) else next_game

    def _next(self, pattern: re.Pattern[bytes], start: int) -> int:
        found = pattern.search(self._data, start)
        return found.start() if found else len(self._data)

    def _take(self, end: int) -> bytes:
        taken = self._data[self._place : end]
        self.line += taken.count(b"\n")
        self._place = end
        self._read_on()
        return taken

    def _read_on(self) -> None:
        if self._has_more and len(self._data) - self._place <= MAX_RECORD:
            more = self._stream.read(2 * MAX_RECORD)
            self._has_more = more != ""
            self._data = self._data[self._place :] + sgf_bytes(more)
            self._place = 0


def _is_closed(tokens: list[tuple[str, bytes]]) -> bool:
    return tokens.count(("D", b"(")) == tokens.count(("D", b")"))


def _check_length(record: Sized, line: int) -> None:
    if len(record) > MAX_RECORD:
        raise BoardError(f"line {line}: the record is past the limit of {MAX_RECORD:,} characters")
