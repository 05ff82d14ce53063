"""Opens a user's file and reads it in bounded pieces, so that no input can exhaust the memory."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from ..errors import BoardError

MAX_TEXT = 32_000_000  # characters in one line or board: room for 2000x2000 as JSON
NOT_TEXT = "not UTF-8 text; if it is text, save it as UTF-8"
SGF_START = re.compile(r"\s*\(\s*;")

File = str | os.PathLike[str] | TextIO

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

Record = tuple[int, object]
"""A line's number, and the spelling that starts there or else a `BoardError`."""


def suffix(file: File) -> str:
    return os.path.splitext(file)[1].lower() if isinstance(file, str | os.PathLike) else ""


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """Each file, and in place of a folder all within it that are not hidden, in order of name."""
    for path in paths:
        if os.path.isdir(path):
            names = sorted(name for name in os.listdir(path) if not name.startswith((".", "__")))
            yield from files_in(os.path.join(path, name) for name in names)
        else:
            yield path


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
    return "\0" in text or not (text.isascii() or text.encode(errors="ignore").decode() == text)


def checked(text: str, spelling: object) -> object:
    """The spelling that was found in `text`, unless that is garbled."""
    return BoardError(NOT_TEXT) if is_garbled(text) else spelling


def read_all(stream: TextIO, limit: int) -> str:
    """The whole text, unless it is longer than `limit` characters. Only SGF may be any bytes."""
    if len(text := stream.read(limit + 1)) > limit:
        raise BoardError(f"the input is past the limit of {limit:,} characters")
    if is_garbled(text) and not SGF_START.match(text):
        lines = enumerate(text.split("\n"), 1)
        raise BoardError(f"line {next(n for n, line in lines if is_garbled(line))}: {NOT_TEXT}")
    return text


def pieces(stream: TextIO, head: str, size: int) -> Iterator[Line]:
    """Each line, in pieces of about `size`. `head` is what has been read of the stream already."""
    *whole, part = head.split("\n")
    yield from enumerate((f"{text}\n" for text in whole), 1)
    number = len(whole) + 1
    try:
        while text := part + stream.readline(size):
            yield number, text
            number, part = number + text.endswith("\n"), ""
    except UnicodeDecodeError:  # from a stream that the caller opened
        raise BoardError(f"line {number}, or one soon after: {NOT_TEXT}") from None


def numbered_lines(stream: TextIO, head: str) -> Iterator[Line]:
    """Each whole line, without its line end."""
    for number, text in pieces(stream, head, MAX_TEXT + 1):
        if len(text) > MAX_TEXT:
            raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
        yield number, text.rstrip("\r\n")
