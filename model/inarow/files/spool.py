"""Holds long sequences in a temporary file, so that memory stays flat."""

import marshal
import os
import weakref
from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import TemporaryFile
from typing import Any, TypeVar

from ..formats.source import in_batches

_ITEMS_AT_ONCE = 64  # few, since each may be a long piece of text

_Item = TypeVar("_Item")


class Spool:
    """A nameless file of batches, which is deleted when nothing refers to it."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def store(self, batch: list[Any]) -> tuple[int, int]:
        """Write a batch, and give its place and its size."""
        place = self._file.seek(0, os.SEEK_END)
        return place, self._file.write(marshal.dumps(batch))

    def load(self, batches: Iterable[tuple[int, int]]) -> Iterator[Any]:
        """Each item of the batches that were stored so."""
        for place, size in batches:
            self._file.seek(place)
            yield from marshal.loads(self._file.read(size))


def twice(items: Iterator[_Item]) -> tuple[Iterator[_Item], Iterator[_Item]]:
    """Like `itertools.tee`, but what the first has read is kept on disk. It must be read first."""
    spool = Spool()
    stored: list[tuple[int, int]] = []

    def ahead() -> Iterator[_Item]:
        for batch in in_batches(items, _ITEMS_AT_ONCE):
            stored.append(spool.store(batch))
            yield from batch

    return ahead(), chain(spool.load(stored), items)
