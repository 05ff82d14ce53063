"""Works out how a text file is laid out.

JSON, or a header that names the data, settles it. Only a file that states nothing is guessed at:
each layout is tried on its first lines, and the one that reads most of them wins.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import partial
from itertools import chain, dropwhile, islice
from typing import NamedTuple, TextIO

from ...errors import BoardError, option
from ..cells import token
from ..source import NOT_TEXT, NumberedLine, is_garbled, numbered_lines, unless_garbled
from .columns import columns_option
from .json_files import json_records
from .rows import DELIMITERS
from .subjects import (
    COMMENT,
    OTHER_LAYOUTS,
    Record,
    Request,
    Skip,
    Subject,
    is_comment,
    is_missing_value,
)
from .table_search import best_table, stated_table
from .tables import Table

_HEAD = 2**16  # characters: enough to tell JSON from text, and JSON Lines from one document
# A sample ends at so many lines of data or characters, so that each layout can be tried quickly.
_SAMPLE_LINES = 200
_SAMPLE_TEXT = 2**18
_MOST_LINES_SAMPLED = 20_000  # with comments and blank lines


class Precedence(IntEnum):
    """Of layouts that read equally many lines, the one that explains most of them wins."""

    ONE_NAMELESS_COLUMN = 0  # `4,4,5,3` has a column of one-move games, but is one game
    ONE_A_LINE = 1
    TABLE = 2  # in `x,o,b,...,b` under `TL,TM,...`, the first line is a header
    GRIDS = 3  # the rows of a 9x9 grid are no 3x3 boards


class Layout(NamedTuple):
    """One way to read a file."""

    description: str
    records: Callable[[Iterable[NumberedLine], Skip], Iterator[Record]]
    score: int  # the lines of the sample that it reads
    precedence: Precedence


class Sample(NamedTuple):
    """A file's first lines, and the rest to read once its layout is known."""

    lines: list[NumberedLine]
    texts: list[str]  # those that are neither blank nor comments
    is_cut_short: bool
    rest: Iterator[NumberedLine]


class Sheet:
    """A text file of boards or games. `body` is its first lines, from below any comments."""

    def __init__(self, stream: TextIO, subject: Subject, request: Request) -> None:
        self.stream = stream
        self.subject = subject
        self.request = request
        try:
            self.head = stream.read(_HEAD).removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise BoardError(f"the input is {NOT_TEXT}") from None
        top = self.head.split("\n")
        self.body = list(dropwhile(lambda text: COMMENT.match(text) or not text.strip(), top))
        self._above_body = top[: len(top) - len(self.body)]

    @property
    def is_bracketed(self) -> bool:
        """Whether it starts as JSON does, and not with a list that is a table's first field."""
        opening = self.body[0].strip() if self.body else ""
        return opening.startswith(("[", "{")) and "]\t" not in opening

    def read_json(self) -> Iterator[Record]:
        """The records of a file that is JSON below any comments."""
        key = self.request.columns
        description = f"{self.subject.noun}s from JSON"
        self.request.on_layout(f"{description}, under {key}" if key else description)
        for line in enumerate(self._above_body, 1):
            self.skip(line)
        head = "\n" * len(self._above_body) + "\n".join(self.body)
        return json_records(self.stream, head, self.subject, self.request)

    def take_sample(self) -> Sample:
        """Read on, far enough to tell the layout."""
        first_line, _, _ = self.head.partition("\n")
        if is_garbled(first_line):
            raise BoardError(f"line 1: {NOT_TEXT}")
        rest = numbered_lines(self.stream, self.head)
        lines = []
        texts = []
        size = 0
        for number, text in islice(rest, _MOST_LINES_SAMPLED):
            lines.append((number, text))
            if text.strip(DELIMITERS) and not self.is_comment(text):
                texts.append(text)
                size += len(text)
                if len(texts) == _SAMPLE_LINES or size > _SAMPLE_TEXT:
                    return Sample(lines, texts, is_cut_short=True, rest=rest)
        return Sample(lines, texts, is_cut_short=False, rest=rest)

    def read(self, sample: Sample, layout: Layout) -> Iterator[Record]:
        """The records of the whole file."""
        self.request.on_layout(layout.description)
        return layout.records(chain(sample.lines, sample.rest), self.skip)

    def is_comment(self, text: str) -> bool:
        """Whether a line is a comment, and not data that starts as one does."""
        return is_comment(text, self.subject, [text])

    def skip(self, line: NumberedLine) -> None:
        """Pass over a line, and unless it is blank, say so."""
        number, text = line
        if text.strip(DELIMITERS):
            self.request.on_skip(number)


class Layouts:
    """The layouts that a sample could have."""

    def __init__(self, sample: Sample, subject: Subject, request: Request) -> None:
        self._sample = sample
        self._subject = subject
        self._request = request

    def stated(self) -> Layout | None:
        """The table whose header names its data, if there is one. Its score is at most 1."""
        sample = self._sample
        table = stated_table(sample.lines, sample.texts, self._subject, self._request)
        if table is None:
            return None
        table.selection.warn_of_doubts(self._request)
        score = int(table.has_a_row_that_reads())
        return Layout(table.selection.description, table.records, score, Precedence.TABLE)

    def best(self, grids: Sequence[Layout] = (), blank: str | None = None) -> Layout:
        """One a line, these grids, or a table. `blank` is a line of spaces that counts as data."""
        one_a_line = self._one_a_line(blank)
        if self._request.columns or self._request.result:
            return self._required_table([one_a_line, *grids])
        layouts = [one_a_line, *(grid for grid in grids if grid.score > one_a_line.score)]
        try:
            table = best_table(self._sample.lines, self._sample.texts, self._subject, self._request)
        except BoardError:  # a doubt about columns is no matter, if another layout does well
            if len(layouts) == 1 and one_a_line.score < len(self._sample.texts):
                raise
            table = None
        if table is not None:
            layouts.append(_layout_of(table))
        return max(layouts, key=lambda layout: (layout.score, layout.precedence))

    def _required_table(self, others: Sequence[Layout]) -> Layout:
        """The table whose columns the user has named."""
        request = self._request
        table = best_table(self._sample.lines, self._sample.texts, self._subject, request)
        if table is not None:
            table.selection.warn_of_doubts(request)
            return _layout_of(table)
        if request.columns or any(layout.score for layout in others):
            given = columns_option() if request.columns else option("result=", "--result")
            raise BoardError(f"{given} needs a table; none was found; {OTHER_LAYOUTS}")
        return others[0]  # nothing reads, and its errors will say why

    def _one_a_line(self, blank: str | None) -> Layout:
        subject = self._subject
        score = sum(
            subject.can_read(text) and subject.resembles([text]) for text in self._sample.texts
        )
        records = partial(self._each_line, blank)
        return Layout(f"a {subject.noun} a line", records, score, Precedence.ONE_A_LINE)

    def _each_line(
        self, blank: str | None, lines: Iterable[NumberedLine], skip: Skip
    ) -> Iterator[Record]:
        """Each line from the first that is like data, or from below a header such as `board`."""
        in_the_data = False
        for number, text in lines:
            if not text.strip(DELIMITERS) and text != blank:
                continue
            if COMMENT.match(text) and is_comment(text, self._subject, [text]):
                skip((number, text))
            elif in_the_data or self._subject.resembles([text]) or is_missing_value(text):
                in_the_data = True
                yield number, unless_garbled(text, self._subject.part_or_whole(text, None, {}))
            else:
                skip((number, text))
                in_the_data = token(text.strip('"')) == self._subject.key


def _layout_of(table: Table) -> Layout:
    is_plainly_a_table = table.has_header or len(table.selection.numbers) > 1
    precedence = Precedence.TABLE if is_plainly_a_table else Precedence.ONE_NAMELESS_COLUMN
    return Layout(table.selection.description, table.records, table.score, precedence)
