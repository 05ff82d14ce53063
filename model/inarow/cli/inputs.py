"""What `check --file` and `moves --file` share: reading each file, and saying how it was read."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from ..display.words import listed, shortened
from ..errors import BoardError
from ..files.numpy_files import NUMPY_SUFFIXES
from ..files.parquet import is_parquet
from ..files.reading import Record, Request
from ..formats.source import MAX_TEXT, File, open_text, suffix
from .console import Progress, complain, progress_bar, shows_progress
from .folders import are_several, files_named

_Item = TypeVar("_Item")

LABEL_FIELDS = (
    "recorded",
    "resigned",
    "wrong_result",
    "wrong_labels",
)  # of an entry, which --json gives
_MOST_HELD = 10_000  # a file with this many errors, and nothing else, is given up on
_MOST_LINES_NAMED = 8  # of those passed over
_RECORDS_BETWEEN_UPDATES = 256  # of the progress bar, since each takes a system call


class Reading(NamedTuple, Generic[_Item]):
    """How a command finds a file's records, tells one that cannot be read, and judges them."""

    records_of: Callable[[File, Request], Iterator[Record]]
    error_in: Callable[[Record], object]
    judge: Callable[[Iterator[Record]], Iterator[_Item]]
    remark_on: Callable[[Record], str] | None = None  # the first that reads, for the layout's note


class Inputs:
    """The files that were named. If there are several, each fault names its own."""

    def __init__(self, paths: list[str], request: Request, noun: str) -> None:
        self.failures = 0  # files that could not be read to the end
        self._paths = paths
        self._request = request._replace(
            on_note=self._note, on_layout=self._on_layout, on_title=self._on_skip
        )
        self._noun = noun
        self._several = are_several(paths)
        self._layouts_noted: set[str] = set()
        # Of the file that is being read:
        self._name = ""
        self._layout = ""
        self._skipped = 0
        self._first_skipped: list[int] = []

    def where(self, line: int, record_id: str | None = None) -> str:
        """A line of the file that is being read, with any id that its record has."""
        of_id = "" if record_id is None else f" (id {shortened(record_id)})"
        return f"{self._prefix}line {line}{of_id}"

    def complain_at(self, line: int, record_id: str | None, error: str | None) -> None:
        """Say why a line of the file that is being read has no verdict."""
        complain(f"{self.where(line, record_id)}: {error}")

    def place(self, line: int, record_id: str | None) -> dict[str, object]:
        """A line of the file that is being read, as JSON fields."""
        fields: dict[str, object] = {"file": self._name} if self._several else {}
        fields["line"] = line
        if record_id is not None:
            fields["id"] = record_id
        return fields

    def read_each(self, reading: Reading[_Item]) -> Iterator[_Item]:
        """What the judge makes of each file's records. A file that fails costs only itself."""
        names = files_named(self._paths)
        if not names:
            raise BoardError("the folder has no files")
        with progress_bar(" files" if self._several else f" {self._noun}s") as show:
            for done, name in enumerate(names):
                if self._several:
                    show(done, len(names))
                yield from self._read_one(name, reading, show)

    @property
    def _prefix(self) -> str:
        return f"{self._name}: " if self._several else ""

    def _read_one(self, name: str, reading: Reading[_Item], show: Progress) -> Iterator[_Item]:
        self._name = name
        self._skipped = 0
        self._first_skipped = []
        has_given_any = False
        try:
            with ExitStack() as stack:
                file = name if _is_read_by_name(name) else stack.enter_context(open_text(name))
                records = reading.records_of(file, self._request)
                if shows_progress() and not self._several:
                    records = _with_progress(records, file, show)
                for item in reading.judge(self._if_any_reads(records, reading)):
                    has_given_any = True
                    yield item
        except (BoardError, OSError) as error:
            if not self._several and not has_given_any:
                raise
            complain(f"{self._prefix}{getattr(error, 'strerror', None) or error}")
            self.failures += 1  # the verdicts already reached still stand
        if has_given_any:
            self._note_skipped()

    def _if_any_reads(self, records: Iterator[Record], reading: Reading[_Item]) -> Iterator[Record]:
        """The records, unless none reads: then one error stands for them all."""
        held = []
        size = 0
        for record in records:
            held.append(record)
            if not reading.error_in(record):
                remarks = [] if reading.remark_on is None else [reading.remark_on(record)]
                self._note_layout("; ".join([self._layout, *remarks]))
                return chain(held, records)
            size += len(str(record))
            if len(held) == _MOST_HELD or size > MAX_TEXT:
                break
        if len(held) < 2:
            return chain(held, records)
        first_line = held[0].line
        last_line = held[-1].line
        raise BoardError(
            f"nothing reads as a {self._noun} in lines {first_line} to {last_line}; "
            f"line {first_line}: {reading.error_in(held[0])}"
        )

    def _note(self, note: str) -> None:
        complain(f"note: {self._prefix}{note}")

    def _on_layout(self, description: str) -> None:
        self._layout = description

    def _on_skip(self, line: int) -> None:
        self._skipped += 1
        if len(self._first_skipped) < _MOST_LINES_NAMED:
            self._first_skipped.append(line)

    def _note_layout(self, layout: str) -> None:
        if layout not in self._layouts_noted:
            self._layouts_noted.add(layout)
            self._note(f"read {layout}")

    def _note_skipped(self) -> None:
        if self._skipped > 0:
            numbers = listed(sorted(self._first_skipped), self._skipped, _MOST_LINES_NAMED)
            lines = "line" if self._skipped == 1 else "lines"
            self._note(f"read {lines} {numbers} as a title or a comment")


def nothing_recorded(label: str) -> str:
    """The complaint about a label, such as `to_move`, that is blank in every row."""
    return f"--{label.replace('_', '-')} checked nothing, since no row records it"


def _is_read_by_name(name: str) -> bool:
    """Whether the file's name says how to open it, since it is not plain text."""
    return is_parquet(name) or suffix(name) in (*NUMPY_SUFFIXES, ".gz")


def _with_progress(records: Iterator[Record], file: File, show: Progress) -> Iterator[Record]:
    """The records, counted as they pass. Where the file's size is known, so is their total."""
    for done, record in enumerate(records, 1):
        yield record
        if done % _RECORDS_BETWEEN_UPDATES == 0:
            show(done, _likely_total(done, file))


def _likely_total(done: int, file: File) -> int | None:
    """How many records there are in all, if the rest are as long as those read."""
    if isinstance(file, str | os.PathLike) or not file.seekable():
        return None
    size = os.fstat(file.fileno()).st_size
    return max(done, done * size // max(1, file.buffer.tell()))
