"""A user's input, whose top can be read again, so that an option can be tried on it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from typing import TextIO

from .fields import Table
from .reading import Request
from .sheets import Sheet
from .subjects import Subject


class Source:
    """A stream of text, or else a table."""

    def __init__(self, stream: TextIO | None = None, table: Table | None = None) -> None:
        self.table = table
        self._stream = stream
        self._head = ""
        self._start = None  # or where to go back to; of a pipe, only the head can be read again
        with suppress(AttributeError, OSError):
            self._start = stream.tell() if stream is not None and stream.seekable() else None

    def sheet(self, subject: Subject, request: Request) -> Sheet:
        """The text, from its top."""
        assert self._stream is not None
        if not request.is_trial:
            sheet = Sheet(self._stream, subject, request)
            self._head = sheet.head
            return sheet
        if self._start is None:
            return Sheet(StringIO(self._head), subject, request)
        self._stream.seek(self._start)
        return Sheet(self._stream, subject, request)

    def as_table(self, table: Table, request: Request) -> "Source":
        """The source of the table that this text is found to be, which is kept for any trial."""
        if not request.is_trial:
            self.table = table
        return Source(table=table)

    def table_for(self, request: Request) -> Table | None:
        """The table, if it is one. A trial has only its first rows, which can be read again."""
        table = self.table
        if table is None or not request.is_trial:
            return table
        rows = list(zip(*(field.values for field in table.fields), strict=True))
        return table._replace(rows=lambda chosen: enumerate(rows, 1))

    @contextmanager
    def keeping_its_place(self) -> Iterator[None]:
        """A context for a trial, after which the reading can go on."""
        if self._stream is None or self._start is None:
            yield
            return
        place = self._stream.tell()
        try:
            yield
        finally:
            self._stream.seek(place)

    def values(self) -> list[object]:
        """What has been seen of the input, in no order."""
        if self.table is None:
            return [self._head]
        return [value for field in self.table.fields for value in field.values]
