"""Opens a user's file and reads it in bounded pieces, so that no input can exhaust the memory."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from ..errors import BoardError

MAX_TEXT = 32_000_000  # characters in one line or board: room for 2000x2000 as JSON
NOT_TEXT = "not UTF-8 text; if it is text, save it as UTF-8"
SGF_START = re.compile(r"\s*\(\s*;")

File = str | os.PathLike[str] | TextIO

NumberedLine = tuple[int, str]
"""A line's number, from 1, and its text."""


def suffix(file: File) -> str:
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
    return BoardError(NOT_TEXT) if is_garbled(text) else spelling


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
    *whole_lines, unfinished = head.split("\n")
    for number, text in enumerate(whole_lines, 1):
        yield number, f"{text}\n"
    number = len(whole_lines) + 1
    try:
        text = unfinished + stream.readline(size)
        while text:
            yield number, text
            if text[-1] == "\n":
                number += 1
            text = stream.readline(size)
    except UnicodeDecodeError:  # from a stream that the caller opened
        raise BoardError(f"line {number}, or one soon after: {NOT_TEXT}") from None


def numbered_lines(stream: TextIO, head: str) -> Iterator[NumberedLine]:
    """Each whole line, without its line end."""
    for number, text in pieces(stream, head, MAX_TEXT + 1):
        if len(text) > MAX_TEXT:
            raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
        yield number, text.rstrip("\r\n")
