"""Finds the boards in JSON and JSON Lines, without holding a whole document in memory."""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice
from typing import TextIO

from .errors import BoardError, quote
from .reading import BoardReader, parse_json, token
from .source import MAX_TEXT, Record, numbered_lines, read_text

_PIECE = 2**16
_MAX_DEPTH = 50
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


def json_records(
    stream: TextIO, head: str, reader: BoardReader, key: str | None
) -> Iterator[Record]:
    """Each board under `key`, or in a list. `head` is the text already read from the stream."""
    keys = [token(key)] if key else ["board", "boards"]
    lines = [line for line in head.split("\n") if line.strip()][:20]
    one_long_line = len(lines) == 1 and len(head) > _PIECE // 2
    if one_long_line or 2 * sum(map(_is_whole, lines)) < len(lines):
        yield from _Document(stream, head, 1, reader, keys).records()
        return
    # With a document on each line, a broken one leaves the others readable.
    for number, text in numbered_lines(stream, head):
        if not key and text.lstrip().startswith("[") and reader.can_read(text):
            yield number, text
        else:
            yield from _Document(StringIO(), text, number, reader, keys).records()


def _is_whole(line: str) -> bool:
    with suppress(BoardError):
        return isinstance(parse_json(line.strip()), list | dict)
    return False


class _Document:
    """Walks a document's outer lists and objects, and lets `json` decode what is inside them."""

    def __init__(
        self, stream: TextIO, text: str, line: int, reader: BoardReader, keys: list[str]
    ) -> None:
        self.stream, self.text, self.at, self.line = stream, text, 0, line
        self.reader, self.keys = reader, keys

    def records(self) -> Iterator[Record]:
        try:
            while opener := self._peek():
                if opener == "`":  # the end of a Markdown code block
                    self.at += 1
                else:
                    yield from self._boards(0)
        except _Broken as error:
            yield self.line, BoardError(f"not valid JSON: {error}")

    def _boards(self, depth: int) -> Iterator[Record]:
        """A value that should be a board, a list of boards, or an object that holds some."""
        opener, line = self._peek(), self.line
        if opener == "{":
            if not (yield from self._search(depth)):
                yield self._no_key(line)
        elif opener == "[":
            yield from self._list(line, depth)
        else:
            yield line, self._value()

    def _list(self, line: int, depth: int) -> Iterator[Record]:
        """A list of boards, or one board as a list of rows or cells."""

        def items() -> Iterator[Record]:
            for _ in self._members("]", depth):
                yield from (
                    self._boards(depth + 1) if self._peek() == "{" else [(self.line, self._value())]
                )

        rest, game, start = items(), self.reader.game, []
        longest = max(game.area, self.reader.most_rows)
        for record in islice(rest, longest + 1):
            start.append(record)
            if isinstance(record[1], BoardError) or self.reader.can_read(record[1]):
                break
        else:
            if len(start) <= longest:
                yield line, [spelling for _, spelling in start]
                return
        yield from chain(start, rest)

    def _search(self, depth: int) -> Generator[Record, None, bool]:
        """The boards under the keys, anywhere within a value. Returns whether there were any."""
        opener, found = self._peek(), False
        if opener == "{":
            for _ in self._members("}", depth):
                name = token(self._value())
                self._expect(":")
                if name in self.keys:
                    found = True
                    yield from self._boards(depth + 1)
                else:
                    found |= yield from self._search(depth + 1)
        elif opener == "[":
            lacking = []
            for _ in self._members("]", depth):
                is_object, line = self._peek() == "{", self.line
                if (yield from self._search(depth + 1)):
                    found = True
                elif is_object:
                    lacking.append(line)
            yield from map(self._no_key, lacking if found else [])
        else:
            self._value()
        return found

    def _no_key(self, line: int) -> Record:
        return line, BoardError(
            f"the object has no {quote(self.keys[0])} key; name one with --columns"
        )

    def _members(self, closer: str, depth: int) -> Iterator[None]:
        """Step into a list or an object, and pause before each member."""
        if depth > _MAX_DEPTH:
            raise _Broken("it is nested too deeply")
        self.at += 1
        if self._peek() != closer:
            yield
            while self._peek() == ",":
                self.at += 1
                yield
        self._expect(closer)

    def _expect(self, char: str) -> None:
        if (found := self._peek()) != char:
            raise _Broken(f"expected {char!r}, not {quote(found) if found else 'the end'}")
        self.at += 1

    def _peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while not self.text[self.at : self.at + 1].strip():
            self._advance(_SPACE.match(self.text, self.at).end())  # type: ignore[union-attr]
            if self.at == len(self.text) and not self._read_more():
                return ""
        return self.text[self.at]

    def _value(self) -> object:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                # Only a fault at the end of what has been read can be mended by reading on.
                cut_short = "Unterminated" in error.msg or error.pos > len(self.text) - 10
                if not (cut_short and self._read_more()):
                    self._advance(error.pos)
                    raise _Broken(re.sub("( starting)? at$", "", error.msg)) from None
            except (RecursionError, ValueError):
                raise _Broken("it is nested too deeply, or holds a huge number") from None
            else:
                # A number that runs up to the end of what has been read may go on.
                if end + 2 < len(self.text) or not self._read_more():
                    self._advance(end)
                    return value

    def _advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _read_more(self) -> bool:
        """Drop what is done with, and at least double the rest."""
        if (unread := len(self.text) - self.at) > MAX_TEXT:
            raise BoardError(f"line {self.line} is past the limit of {MAX_TEXT:,} characters")
        if more := read_text(self.stream, max(unread, _PIECE)):
            self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)


class _Broken(Exception):
    """The rest of a document cannot be read."""
