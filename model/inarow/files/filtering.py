"""Keeps the records whose fields have the values that a user has asked for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress

from ..display.words import counted, listed
from ..errors import BoardError, quote
from .fields import Field, FieldError, Row, Table, Values, one_named
from .reading import Request
from .values import as_key

TRUTHS = {"true": True, "t": True, "yes": True, "1": True}
TRUTHS |= {"false": False, "f": False, "no": False, "0": False}


def meaning_of(value: object) -> bool | str:
    """What a value is compared by. True, 1 and yes are one value, as files spell it so."""
    text = as_key(value) or ""
    return TRUTHS.get(text.lower(), text)


class Filter:
    """The request's conditions. Each applies wherever its field is found."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._unmet = dict.fromkeys(request.where)  # the names that no table has had yet
        self._kept = 0
        self._left_out = 0

    def of_table(self, table: Table) -> Table:
        """The table, less the rows that fail a condition."""
        conditions = self._conditions(table.fields)
        if not conditions:
            return table

        def rows(given: Iterable[Row]) -> Iterator[Row]:
            for line, row in given:
                if isinstance(row, BoardError) or self._keeps(row, conditions):
                    yield line, row

        fields = _with_fewer_values(table.fields, conditions)
        return Table(fields, lambda chosen: rows(table.rows(chosen)), table.noun)

    def of_list(
        self, fields: Sequence[Field], rows: list[Values], is_counted: bool = True
    ) -> list[Values]:
        """The rows of a game's list of moves, less those that fail a condition."""
        conditions = self._conditions(fields)
        keeps = self._keeps if is_counted else _meets
        return [row for row in rows if keeps(row, conditions)] if conditions else rows

    def check_names(self, every: Sequence[Field]) -> None:
        """Refuse a condition on a field that has not been found."""
        for name in self._unmet:
            one_named(name, every)

    def finish(self) -> None:
        """Say how many records were left out. It is an error if all were."""
        where = self._request.where
        wanted = listed((f"{quote(name)} is {quote(where[name])}" for name in where), len(where))
        if self._left_out > 0 and self._kept == 0:
            raise BoardError(f"none of the {self._left_out:,} records is one in which {wanted}")
        if where:
            left_out = counted(self._left_out, "record")
            self._request.on_note(f"left out {left_out}, and read those in which {wanted}")

    def _conditions(self, fields: Sequence[Field]) -> list[tuple[Field, bool | str]]:
        conditions = []
        for name, value in self._request.where.items():
            with suppress(FieldError):
                conditions.append((one_named(name, fields), meaning_of(value)))
                self._unmet.pop(name, None)
        return conditions

    def _keeps(self, row: Values, conditions: list[tuple[Field, bool | str]]) -> bool:
        is_kept = _meets(row, conditions)
        self._kept += is_kept
        self._left_out += not is_kept
        return is_kept


def _meets(row: Values, conditions: list[tuple[Field, bool | str]]) -> bool:
    return all(meaning_of(row[field.number]) == value for field, value in conditions)


def _with_fewer_values(
    fields: list[Field], conditions: list[tuple[Field, bool | str]]
) -> list[Field]:
    """The sample without what is left out, which may be anything, as a refused move is.

    In JSON, only the keys that every sampled record has can be lined up.
    """
    for tested, wanted in conditions:
        kept = [meaning_of(value) == wanted for value in fields[tested.number].values]
        if any(kept):
            fields = [
                field._replace(values=list(compress(field.values, kept)))
                if len(field.values) == len(kept)
                else field
                for field in fields
            ]
    return fields
