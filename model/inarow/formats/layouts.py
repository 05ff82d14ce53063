"""Works out how a file is laid out, and yields each record with the line on which it starts.

Each layout is tried on the first lines, and the one that reads most of them wins.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, dropwhile, islice
from typing import TextIO

from ..errors import BoardError
from .jsonfiles import json_records
from .source import NOT_TEXT, Line, Record, checked, is_garbled, numbered_lines
from .subjects import COMMENT, Labelled, Subject, is_comment
from .tables import DELIMITERS, Table, find_table

_HEAD = 2**16  # characters that tell JSON from text, and JSON Lines from one document
_SAMPLE_LINES, _SAMPLE_TEXT = 200, 2**18

OnSkip = Callable[[int], object]


class Sheet:
    """A text file. `on_skip` is told each line of title, header or comment."""

    def __init__(self, stream: TextIO, subject: Subject, on_skip: OnSkip) -> None:
        self.stream, self.subject, self.on_skip = stream, subject, on_skip
        try:
            self.head = stream.read(_HEAD).removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise BoardError(f"the input is {NOT_TEXT}") from None
        if is_garbled(self.head.partition("\n")[0]):
            raise BoardError(f"line 1: {NOT_TEXT}")
        top = self.head.split("\n")
        self.body = list(dropwhile(lambda text: text.startswith(COMMENT) or not text.strip(), top))
        self._above = list(enumerate(top[: len(top) - len(self.body)], 1))
        opening = "".join(self.body[:1]).lstrip()
        self.is_bracketed = opening.startswith(("[", "{")) and "]\t" not in opening.rstrip()

    def json(self, key: str | None, label: str | None = None) -> Iterator[Record]:
        """The records of a file that is JSON below any comments."""
        head = "\n".join([*("" for line in self._above if self.skip(line)), *self.body])
        return json_records(self.stream, head, self.subject, key, label)

    def take_sample(self) -> None:
        """Set `lines` to every line, `sample` to the first of them, and `texts` to its data."""
        rest, size = numbered_lines(self.stream, self.head), 0
        self.sample, self.texts = list[Line](), list[str]()
        for line in islice(rest, 100 * _SAMPLE_LINES):
            self.sample.append(line)
            if line[1].strip(DELIMITERS) and not self.is_comment(line[1]):
                self.texts.append(line[1])
                if len(self.texts) == _SAMPLE_LINES or (size := size + len(line[1])) > _SAMPLE_TEXT:
                    break
        self.lines = chain(self.sample, rest)

    @cached_property
    def readable_lines(self) -> int:
        """How many lines of the sample are each a whole record."""
        return sum(self.subject.can_read(t) and self.subject.resembles([t]) for t in self.texts)

    def table(self, columns: str | None, label: str | None = None) -> Iterator[Record] | None:
        """The records of the table that reads best, unless whole lines read better."""
        scores, doubts, asked = dict[Table, int](), [], columns or label
        used = [d for d in DELIMITERS if any(d in text for text in self.texts)]
        quoted = any(text.startswith('"') for text in self.texts)  # even one column may be
        for delimiter in dict.fromkeys([*",", *used] if asked or quoted else used):
            try:
                if table := find_table(self.sample, delimiter, self.subject, columns, label):
                    found = (each for _, each in table.records(self.sample, bool))
                    spellings = (each[0] if isinstance(each, Labelled) else each for each in found)
                    scores[table] = sum(map(self.subject.can_read, spellings))
            except BoardError as doubt:
                doubts.append(doubt)
        if doubts and not any(scores.values()):
            raise doubts[0]
        good = [t for t in scores if asked or scores[t] + t.wins_ties > self.readable_lines]
        if asked and not good:
            raise BoardError(
                f"{'--columns' if columns else '--result'} needs a table; none was found"
            )
        best = max(good, key=lambda table: (scores[table], len(table.columns)), default=None)
        return best.records(self.lines, self.skip) if best else None

    def one_per_line(self, blank: str | None = None) -> Iterator[Record]:
        """Each line below the headings. `blank` is a line of spaces that counts as data."""
        lines = (x for x in self.uncommented() if x[1].strip(DELIMITERS) or x[1] == blank)
        for number, text in dropwhile(lambda x: self.is_heading(x) and self.skip(x), lines):
            yield number, checked(text, text)

    def uncommented(self) -> Iterator[Line]:
        return (line for line in self.lines if not (self.is_comment(line[1]) and self.skip(line)))

    def is_comment(self, text: str) -> bool:
        return text.startswith(COMMENT) and is_comment(text, self.subject, [text])

    def is_heading(self, line: Line) -> bool:
        return not self.subject.resembles([line[1]])

    def skip(self, line: Line) -> bool:
        """Pass over a line, but never in silence."""
        if line[1].strip(DELIMITERS):
            self.on_skip(line[0])
        return True
