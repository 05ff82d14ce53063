"""Opens a user's file and reads it in bounded pieces, so that no input can exhaust the memory."""

import sys
from collections.abc import Iterator
from os import PathLike
from typing import TextIO

from .errors import BoardError

MAX_TEXT = 32_000_000  # characters in one line or board: room for 2000x2000 as JSON

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

Record = tuple[int, object]
"""A line's number, and the spelling of the board that starts there or else a `BoardError`."""


def open_text(path: str | PathLike[str]) -> TextIO:
    """The file as UTF-8 text, with any kind of line end. "-" is standard input."""
    if path == "-":
        if sys.stdin is None:
            raise BoardError("standard input is closed")
        return open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False)
    return open(path, encoding="utf-8-sig")


def read_text(stream: TextIO, limit: int, *, line: bool = False) -> str:
    """The next `limit` characters, or with `line` no more than the rest of the line."""
    try:
        text = stream.readline(limit) if line else stream.read(limit)
    except UnicodeDecodeError:
        raise BoardError("the input is not UTF-8 text; if it is text, save it as UTF-8") from None
    if "\0" in text:
        raise BoardError("the input is binary, not UTF-8 text")
    return text


def read_all(stream: TextIO, limit: int) -> str:
    """The whole text, unless it is longer than `limit` characters."""
    if len(text := read_text(stream, limit + 1)) > limit:
        raise BoardError(f"the input is past the limit of {limit:,} characters")
    return text


def numbered_lines(stream: TextIO, head: str = "") -> Iterator[Line]:
    """Each line. `head` is what has been read from the stream already."""
    *whole, part = head.split("\n")
    number = 0
    for number, text in enumerate(whole, 1):
        yield number, text.rstrip("\r")
    while text := part + read_text(stream, MAX_TEXT + 1, line=True):
        number, part = number + 1, ""
        if len(text) > MAX_TEXT:
            raise BoardError(f"line {number} is past the limit of {MAX_TEXT:,} characters")
        yield number, text.rstrip("\r\n")
