"""One JSON document, or JSON Lines, as a table. Its fields are the keys, at any depth."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, tee

from ..errors import BoardError
from ..formats.cells import token
from ..formats.printed import parse
from ..formats.source import NumberedLine, in_batches, numbered_lines, pieces, unless_garbled
from .fields import SAMPLE_SIZE, Field, Fields, Row, Table, mostly
from .json_documents import Document, Found, Wanted
from .json_events import PIECE, Event, events, is_the_start_of_json, value_at
from .sheets import FENCE, Sheet
from .subjects import Expected

_LINES_LOOKED_AT = 20  # to tell JSON Lines from one document
_MOST_EVENTS_SAMPLED = 50_000


def is_one_document(lines: list[str]) -> bool:
    """Whether these lines start as valid JSON does, with a value that runs past the first."""
    given = [line for line in lines if line.strip()]
    return len(given) > 1 and not _is_valid(given[0]) and is_the_start_of_json("\n".join(given))


def is_whole(text: str) -> bool:
    """Whether the text is one complete list or object, as JSON or Python writes it."""
    return text.lstrip().startswith(("[", "{")) and isinstance(_parsed(text), list | dict)


class JsonFile:
    """A file that is JSON below any comments. `sample` has its first values, the last cut short.

    If it is a table that is saved by columns, that is `by_columns`, and nothing else is of use.
    """

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._subject = sheet.subject
        self.by_columns: Table | None = None
        for line in enumerate(sheet.above_body, 1):
            sheet.skip(line)
        head = "\n" * len(sheet.above_body) + "\n".join(sheet.body)
        lines = list(islice(filter(_is_a_line_of_json, sheet.body), _LINES_LOOKED_AT))
        # What is not valid is JSON Lines with a broken line, or else a broken document.
        is_one_long_line = len(lines) == 1 and len(head) > PIECE // 2
        self._is_document = (
            is_one_long_line or is_one_document(lines) or not mostly(is_whole, lines)
        )
        self._expected = Expected.UNKNOWN if self._is_document or len(lines) == 1 else Expected.ONE
        if self._is_document:
            self._read_document(pieces(sheet.stream, head, PIECE))
        else:
            given = (
                line for line in numbered_lines(sheet.stream, head) if _is_a_line_of_json(line[1])
            )
            values = ((number, text, _parsed(text)) for number, text in given)
            first_lines = list(islice(values, SAMPLE_SIZE))
            self._lines = chain(first_lines, values)
            self.sample = [
                value for _, _, value in first_lines if not isinstance(value, BoardError)
            ]
            if len(first_lines) == 1 and self.sample and isinstance(self.sample[0], dict):
                self._is_document = True
                self._read_document(iter([(first_lines[0][0], json.dumps(self.sample[0]))]))

    def _read_document(self, text: Iterator[NumberedLine]) -> None:
        """Its top is sampled first. Only if that could be columns is it read ahead to its end."""
        from .json_orients import may_be_by_columns, table_by_columns  # no other file waits for it
        from .spool import twice

        top, text = tee(text)
        sampled = iter(next(in_batches(_without_a_schema(events(top)), self._events_sampled), []))
        del top  # or else `tee` would hold the whole text for it
        self.sample = [value_at(start, sampled) for start in sampled]
        if may_be_by_columns(self.sample, self._subject):
            read_ahead, text = twice(text)
            self.by_columns = table_by_columns(
                events(read_ahead), self._subject, self._sheet.request
            )
        self._events = _without_a_schema(events(text))

    @property
    def is_one_value(self) -> bool:
        """False of JSON Lines."""
        return self._expected is Expected.UNKNOWN

    def table(self, whole_lists: Collection[str] = (), named: Iterable[str] = ()) -> Table:
        """The table. Lists of objects under the keys `whole_lists` are values, and are not opened.

        The keys that are `named` are fields even if the sample lacks them.
        """
        keys = _Keys(self._sheet, whole_lists)
        for value in self.sample:
            keys.add_data(None, value, self._expected)
        for name in named:
            keys.add(name, [])
        fields = keys.fields()
        return Table(fields, lambda chosen: self._rows(fields, chosen), "key")

    @property
    def _events_sampled(self) -> int:
        return min(_MOST_EVENTS_SAMPLED, SAMPLE_SIZE * (self._subject.most_parts + 20))

    def _rows(self, fields: list[Field], chosen: Fields) -> Iterator[Row]:
        subject = self._subject
        keys = [field.key or subject.key for field in fields]
        key = keys[chosen[0].number]
        parts = {field.key for field in chosen} if len(chosen) > 1 else set()
        plural_key = subject.plural_key if key == subject.key else None
        wanted = Wanted(key, parts, plural_key, set(keys))
        if self._is_document:
            found = Document(self._events, wanted, subject, self._sheet.request).records(
                self._expected
            )
        else:
            found = chain.from_iterable(self._in_line(line, wanted) for line in self._lines)
        for number, record in found:
            yield number, record if isinstance(record, BoardError) else list(map(record.get, keys))

    def _in_line(self, line: tuple[int, str, object], wanted: Wanted) -> Iterable[Found]:
        """The records of one line. Most lines are one record as they stand, and need no search."""
        number, text, value = line
        if isinstance(value, BoardError):
            return [(number, value)]
        is_object = isinstance(value, dict)
        record = {token(k): v for k, v in value.items()} if isinstance(value, dict) else {}
        data = record.get(wanted.key) if is_object else value
        is_one = type(data) is str or self._subject.can_read(data)
        if is_one and self._expected is Expected.ONE and text.count("{") == is_object:
            return [(number, record or {wanted.key: data})]
        as_json = [(number, json.dumps(value))]  # the line itself may be as Python prints it
        document = Document(events(as_json), wanted, self._subject, self._sheet.request)
        return document.records(self._expected)


class _Keys:
    """Gathers the values under each key of a sample. Those under no key have the name None."""

    def __init__(self, sheet: Sheet, whole_lists: Collection[str]) -> None:
        self._subject = sheet.subject
        self._whole_lists = whole_lists
        self._data_keys = {sheet.subject.key, token(sheet.request.columns)}
        self._names: dict[str, str | None] = {}
        self._values = defaultdict[str, list[object]](list)

    def fields(self) -> list[Field]:
        """A field for each key, in the order in which they first come."""
        names = enumerate(self._names.items())
        return [Field(n, name, self._values[key][:SAMPLE_SIZE]) for n, (key, name) in names]

    def add(self, name: str | None, values: Iterable[object]) -> None:
        """Take in some values of one field."""
        key = self._subject.key if name is None else token(name)
        self._names[key] = self._names.get(key) or name
        self._values[key] += values

    def add_data(self, name: str | None, value: object, expected: Expected) -> None:
        """Take in a value that is one board or game, or holds several, or holds other fields."""
        subject = self._subject
        if isinstance(value, dict):
            is_keyed_by_id = name is not None and token(name) in self._data_keys
            if is_keyed_by_id and subject.are_several(list(value.values()), expected):
                self._add_each(name, value.values())
            else:
                for its_name, member in value.items():
                    self._add_member(its_name, member)
        elif not isinstance(value, list):
            self.add(name, [value])
        elif any(isinstance(member, dict) for member in value):
            if token(name) in self._whole_lists and expected is Expected.ONE:
                self.add(name, [value])
            else:
                self._add_each(name, [each for each in value if isinstance(each, dict | list)])
        elif subject.are_several(value[: subject.most_parts + 1], expected):
            self._add_each(name, value)
        else:
            self.add(name, [value])

    def _add_each(self, name: str | None, values: Iterable[object]) -> None:
        for value in islice(values, SAMPLE_SIZE):
            is_a_record = isinstance(value, dict)
            self.add_data(None if is_a_record else name, value, Expected.ONE)

    def _add_member(self, name: str, value: object) -> None:
        if token(name) == self._subject.plural_key and isinstance(value, dict | list):
            self.add_data(self._subject.key, value, Expected.SEVERAL)
        else:
            self.add_data(name, value, Expected.ONE)


def _without_a_schema(events: Iterator[Event]) -> Iterator[Event]:
    """The events, less the types of the columns that pandas writes for `orient="table"`."""
    batches = in_batches(events, 4)
    opening = next(batches, [])
    if len(opening) < 4:
        return chain(opening, chain.from_iterable(batches))  # which raises any error in its turn
    if [event.value for event in opening] != [None, "schema", None, "fields"]:
        return chain(opening, events)
    value_at(opening[2], chain(opening[3:], events))
    return chain(opening[:1], events)


def _is_a_line_of_json(text: str) -> bool:
    return bool(text.strip()) and not FENCE.match(text)


def _parsed(text: str) -> object:
    """The value on a line, or the error that says why there is none."""
    try:
        return unless_garbled(text, parse(text))
    except BoardError as error:
        return error


def _is_valid(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
