"""Works out how a file is laid out: each candidate is tried on the first lines, and the one that
reads most of them wins.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, dropwhile, islice
from typing import NamedTuple, TextIO

from ..errors import BoardError
from .jsonfiles import json_records
from .source import NOT_TEXT, Line, Record, checked, is_garbled, numbered_lines
from .subjects import COMMENT, Subject, is_comment
from .tables import DELIMITERS, Skip, best_table

_HEAD = 2**16  # characters that tell JSON from text, and JSON Lines from one document
_SAMPLE_LINES, _SAMPLE_TEXT = 200, 2**18


class Request(NamedTuple):
    """What a user says of a file, and what they are told: its layout, and each line passed over."""

    columns: str | None = None
    result: str | None = None
    on_layout: Callable[[str], object] = lambda description: None
    on_skip: Callable[[int], object] = lambda line: None


class Layout(NamedTuple):
    description: str
    records: Callable[[Iterable[Line], Skip], Iterator[Record]]
    score: int  # the lines of the sample that it reads
    precedence: int = 0  # on a tie


class Sheet:
    """A text file of boards or games."""

    def __init__(self, stream: TextIO, subject: Subject, request: Request) -> None:
        self.stream, self.subject, self.request = stream, subject, request
        try:
            self.head = stream.read(_HEAD).removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise BoardError(f"the input is {NOT_TEXT}") from None
        top = self.head.split("\n")
        self.body = list(dropwhile(lambda text: COMMENT.match(text) or not text.strip(), top))
        self._above = list(enumerate(top[: len(top) - len(self.body)], 1))
        opening = "".join(self.body[:1]).lstrip()
        self.is_bracketed = opening.startswith(("[", "{")) and "]\t" not in opening.rstrip()

    def json(self) -> Iterator[Record]:
        """The records of a file that is JSON below any comments."""
        columns, result, on_layout, _ = self.request
        on_layout(f"{self.subject.noun}s from JSON" + (f", under {columns}" if columns else ""))
        head = "\n".join([*("" for line in self._above if self.skip(line)), *self.body])
        return json_records(self.stream, head, self.subject, columns, result)

    def take_sample(self) -> None:
        """Set `lines` to every line, `sample` to the first of them, and `texts` to its data."""
        if is_garbled(self.head.partition("\n")[0]):
            raise BoardError(f"line 1: {NOT_TEXT}")
        rest, size = numbered_lines(self.stream, self.head), 0
        self.sample, self.texts, self.goes_on = list[Line](), list[str](), False
        for line in islice(rest, 100 * _SAMPLE_LINES):
            self.sample.append(line)
            if line[1].strip(DELIMITERS) and not self.is_comment(line[1]):
                self.texts.append(line[1])
                if len(self.texts) == _SAMPLE_LINES or (size := size + len(line[1])) > _SAMPLE_TEXT:
                    self.goes_on = True
                    break
        self.lines = chain(self.sample, rest)

    def best(self, grids: Sequence[Layout] = (), blank: str | None = None) -> Layout:
        """One a line, these grids, or a table. `blank` is a line of spaces that counts as data."""
        subject, (columns, result, _, _) = self.subject, self.request
        score = sum(subject.can_read(text) and subject.resembles([text]) for text in self.texts)
        lines = Layout(f"a {subject.noun} a line", partial(self._each_line, blank), score, 1)
        found = [] if columns or result else [lines, *(g for g in grids if g.score > score)]
        try:
            if table := best_table(self.sample, self.texts, subject, columns, result):
                found.append(
                    Layout(table.description, table.records, table.score, table.precedence)
                )
        except BoardError:
            if not (found[1:] or (found and score == len(self.texts))):
                raise
        if not found and (columns or score or any(grid.score for grid in grids)):
            raise BoardError(
                f"{'--columns' if columns else '--result'} needs a table; none was found"
            )
        return max(found or [lines], key=lambda layout: (layout.score, layout.precedence))

    def read(self, layout: Layout) -> Iterator[Record]:
        self.request.on_layout(layout.description)
        return layout.records(self.lines, self.skip)

    def uncommented(self, lines: Iterable[Line], skip: Skip) -> Iterator[Line]:
        return (line for line in lines if not (self.is_comment(line[1]) and skip(line)))

    def is_comment(self, text: str) -> bool:
        return is_comment(text, self.subject, [text])

    def skip(self, line: Line) -> bool:
        """Pass over a line, but never in silence."""
        if line[1].strip(DELIMITERS):
            self.request.on_skip(line[0])
        return True

    def _each_line(self, blank: str | None, lines: Iterable[Line], skip: Skip) -> Iterator[Record]:
        started = False  # what comes before the first line of data is a title
        for number, text in lines:
            if not text.strip(DELIMITERS) and text != blank:
                continue
            if (COMMENT.match(text) and self.is_comment(text)) or not (
                started or self.subject.resembles([text])
            ):
                skip((number, text))
            else:
                started = True
                yield number, checked(text, text)
