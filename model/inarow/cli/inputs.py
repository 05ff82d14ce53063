"""What `check --file` and `moves --file` share: reading each file, and saying how it was read."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import TypeVar

from ..errors import BoardError
from ..formats.binary import BINARY
from ..formats.layouts import Request
from ..formats.source import MAX_TEXT, File, Record, files_in, open_text, suffix
from .console import complain, progress_bar, shows_progress

_Item = TypeVar("_Item")
NO_RESULTS = "--result checked nothing, since no result is recorded"
_MOST_HELD = 10_000  # a file with this many errors, and nothing else, is given up on


class NothingReadsError(BoardError):
    records: list[Record]


class Inputs:
    """The files that were named. If there are several, each fault names its own."""

    def __init__(self, args: Namespace, noun: str) -> None:
        self._args, self._noun, self._layouts = args, noun, set[str]()
        self._several = len(args.file) > 1 or os.path.isdir(args.file[0])
        self._name = self._layout = ""
        self._skipped: tuple[int, int, int] | None = None  # how many lines, the first and the last
        self.failures = 0  # files that could not be read to the end

    def where(self, line: int) -> str:
        return f"{self._prefix}line {line}"

    def place(self, line: int) -> dict[str, object]:
        """`where`, as JSON fields."""
        return {"file": self._name, "line": line} if self._several else {"line": line}

    def read_each(
        self,
        records_of: Callable[[File, Request], Iterator[Record]],
        error_in: Callable[[Record], object],
        judge: Callable[[Iterator[Record]], Iterator[_Item]],
    ) -> Iterator[_Item]:
        """What `judge` makes of each file's records. A file that fails costs only itself."""
        request = Request(self._args.columns, self._args.result, self._on_layout, self._on_skip)
        if not (names := list(files_in(self._args.file))):
            raise BoardError("the folder has no files")
        with progress_bar(" files" if self._several else "B") as show:
            for done, self._name in enumerate(names):
                started, self._skipped = False, None
                try:
                    with ExitStack() as stack:
                        file, position, size = self._open(stack)
                        records = self._if_any_reads(records_of(file, request), error_in)
                        for item in judge(records):
                            started = True
                            yield item
                            show(*((done, len(names)) if self._several else (position(), size)))
                except (BoardError, OSError) as error:
                    if not (self._several or started):
                        raise
                    complain(f"{self._prefix}{getattr(error, 'strerror', error)}")
                    self.failures += 1  # the verdicts already reached still stand
                if started:
                    self._note_skipped()

    @property
    def _prefix(self) -> str:
        return f"{self._name}: " if self._several else ""

    def _open(self, stack: ExitStack) -> tuple[File, Callable[[], int], int | None]:
        """The file; and for the progress bar, how to tell the bytes read, and their total."""
        if suffix(self._name) in (*BINARY, ".gz"):
            return self._name, int, None
        stream = stack.enter_context(open_text(self._name))
        if not (stream.seekable() and shows_progress()):  # each telling is a system call
            return stream, int, None
        return stream, stream.buffer.tell, os.fstat(stream.fileno()).st_size

    def _if_any_reads(
        self, records: Iterator[Record], error_in: Callable[[Record], object]
    ) -> Iterator[Record]:
        """The records, unless none reads: then one error stands for them all."""
        held, size = list[Record](), 0
        for record in records:
            held.append(record)
            if not error_in(record):
                if self._layout not in self._layouts:
                    self._layouts.add(self._layout)
                    complain(f"note: {self._prefix}read {self._layout}")
                return chain(held, records)
            if len(held) == _MOST_HELD or (size := size + len(str(record[1]))) > MAX_TEXT:
                break
        if len(held) < 2:
            return chain(held, records)
        error = NothingReadsError(
            f"nothing reads as a {self._noun} in lines {held[0][0]} to {held[-1][0]}; "
            f"line {held[0][0]}: {error_in(held[0])}"
        )
        error.records = held
        raise error

    def _on_layout(self, description: str) -> None:
        self._layout = description

    def _on_skip(self, line: int) -> None:
        count, first, last = self._skipped or (0, line, line)
        self._skipped = count + 1, min(first, line), max(last, line)

    def _note_skipped(self) -> None:
        if self._skipped:
            count, first, last = self._skipped
            which = f"line {first}" if first == last else f"{count:,} lines from {first} to {last}"
            complain(f"note: {self._prefix}read {which} as a title, header or comment")
