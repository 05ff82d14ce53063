"""Groups a log's rows by game, on disk, so that memory stays flat however they are shuffled."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Any

from ..errors import BoardError

_BY_FIRST_ROW = """
    select first, payload from rows
    join (select game, min(rowid) as first from rows group by game) using (game)
    order by first, rows.rowid
"""


class Groups:
    """Can be gone through many times. Groups come in the order of their first rows."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __iter__(self) -> Iterator[Iterator[Any]]:
        for _, rows in groupby(self._database.execute(_BY_FIRST_ROW), itemgetter(0)):
            yield (marshal.loads(payload) for _, payload in rows)


@contextmanager
def grouped(keyed_rows: Iterable[tuple[str, Any]]) -> Iterator[Groups]:
    """The rows under each key. SQLite deletes a nameless database, however the process ends."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.execute("pragma temp_store = file")
            database.execute("pragma journal_mode = off")
            database.execute("create table rows (game text, payload blob)")
            stored = ((key, marshal.dumps(row)) for key, row in keyed_rows)
            database.executemany("insert into rows values (?, ?)", stored)
            database.execute("create index by_game on rows (game)")
            yield Groups(database)
        except sqlite3.OperationalError as error:
            raise BoardError(f"could not sort the rows in a temporary file: {error}") from None
