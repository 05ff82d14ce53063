"""Opens a user's file and reads it in bounded pieces, so that no input can exhaust the memory."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TextIO, TypeVar

from ..errors import BoardError

MAX_TEXT = 32_000_000  # characters in one line or board: room for 2000x2000 as JSON
NOT_TEXT = "not UTF-8 text; if it is text, save it as UTF-8"
SGF_START = re.compile(r"\s*\(\s*;")

_BLOCK = 2**13  # characters, which is about as much as a stream decodes at once

_Item = TypeVar("_Item")

File = str | os.PathLike[str] | TextIO

NumberedLine = tuple[int, str]
"""A line's number, from 1, and its text."""


def suffix(file: object) -> str:
    """A path's suffix, in lower case. A stream has none."""
    if not isinstance(file, str | os.PathLike):
        return ""
    _, ending = os.path.splitext(os.path.normpath(file))
    return ending.lower()


@contextmanager
def open_text(file: File) -> Iterator[TextIO]:
    """A path as UTF-8 text with any line ends, or "-" for standard input, or a caller's stream."""
    if not isinstance(file, str | os.PathLike):
        yield file
    elif suffix(file) == ".gz":
        import gzip
        import zlib

        try:
            with gzip.open(file, "rt", encoding="utf-8-sig", errors="surrogateescape") as unzipped:
                yield unzipped
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise BoardError("the file is not a whole .gz file") from None
    elif file == "-" and sys.stdin is None:
        raise BoardError("standard input is closed")
    else:
        source = sys.stdin.fileno() if file == "-" else file
        with open(
            source, encoding="utf-8-sig", errors="surrogateescape", closefd=file != "-"
        ) as text:
            yield text


def is_garbled(text: str) -> bool:
    """Whether the text was read from bytes that are not text."""
    if "\0" in text:
        return True
    return not text.isascii() and text.encode(errors="ignore").decode() != text


def unless_garbled(text: str, spelling: object) -> object:
    """The spelling that was found in `text`, or else the error that says that it is not text."""
    is_plainly_text = text.isascii() and "\0" not in text  # as nearly all is, so it is kept quick
    return spelling if is_plainly_text or not is_garbled(text) else BoardError(NOT_TEXT)


def read_all(stream: TextIO, limit: int) -> str:
    """The whole text, unless it is longer than `limit` characters. Only SGF may be any bytes."""
    text = stream.read(limit + 1)
    if len(text) > limit:
        raise BoardError(f"the input is past the limit of {limit:,} characters")
    if is_garbled(text) and not SGF_START.match(text):
        number = next(n for n, line in enumerate(text.split("\n"), 1) if is_garbled(line))
        raise BoardError(f"line {number}: {NOT_TEXT}")
    return text


def pieces(stream: TextIO, head: str, size: int) -> Iterator[NumberedLine]:
    """Each line, in pieces of about `size`. `head` is what has been read of the stream already."""
    number = 1
    try:
        for text in _pieces_of_lines(stream, head, size):
            yield number, text
            if text[-1] == "\n":
                number += 1
    except UnicodeDecodeError:
        raise _undecodable(number) from None


def numbered_lines(stream: TextIO, head: str) -> Iterator[NumberedLine]:
    """Each whole line, without its line end. They are cut a block at a time, to be quick."""
    return chain.from_iterable(_blocks_of_lines(stream, head))


def _blocks_of_lines(stream: TextIO, head: str) -> Iterator[Iterable[NumberedLine]]:
    number = 1
    block = head
    try:
        while True:
            block += stream.readline(MAX_TEXT + 1)
            if not block:
                return
            *lines, last = block.removesuffix("\n").split("\n")
            is_too_long = len(last) > MAX_TEXT
            if not is_too_long:
                lines.append(last)
            if "\r" in block:
                lines = [line.rstrip("\r") for line in lines]
            yield enumerate(lines, number)
            number += len(lines)
            if is_too_long:
                raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
            block = stream.read(_BLOCK)
    except UnicodeDecodeError:
        raise _undecodable(number) from None


def in_batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """Lists of so many items. Those that came before a fatal error are still given."""
    remaining = iter(items)
    while True:
        batch: list[_Item] = []
        try:
            batch.extend(islice(remaining, size))
        except BoardError:
            if batch:
                yield batch
            raise
        if not batch:
            return
        yield batch


def _pieces_of_lines(stream: TextIO, head: str, size: int) -> Iterator[str]:
    """The lines of `head`, and then the stream's. No Python runs for each of those, to be quick."""

    def of_the_head() -> Iterator[str]:
        *whole_lines, unfinished = head.split("\n")
        yield from (f"{text}\n" for text in whole_lines)
        finished = unfinished + stream.readline(size)
        if finished:
            yield finished

    return chain(of_the_head(), iter(partial(stream.readline, size), ""))


def _undecodable(number: int) -> BoardError:
    """For a stream that the caller opened, which decodes a block at a time."""
    return BoardError(f"line {number}, or one soon after: {NOT_TEXT}")
