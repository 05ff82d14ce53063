"""The top of a text file, which can be read again and again while its layout is worked out."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import dropwhile, islice, tee
from typing import TextIO

from ..errors import BoardError
from ..formats.source import NOT_TEXT, NumberedLine, is_garbled, numbered_lines
from .fields import SAMPLE_SIZE
from .reading import Request
from .subjects import Subject
from .values import SPREADSHEET_ERROR

FENCE = re.compile(r"```[\w+-]*\s*$")  # of a Markdown code block
COMMENT = re.compile(rf"(?!{SPREADSHEET_ERROR}(?:$|[\s,;]))[#%@]|//|{FENCE.pattern}")
BLANKS = ",;\t "  # all that a spreadsheet writes for an empty row
SAMPLE_TEXT = 2**18  # characters, at which a sample ends even if it has few records

_HEAD = 2**16  # characters: enough to tell JSON from text, and JSON Lines from one document
_MOST_LINES_SAMPLED = 20_000  # with comments and blank lines
_NOT_READ = {
    "PK\x03\x04": "a workbook or another zip file; unzip it, or save the sheet as CSV",
    "\udcd0\udccf\x11\udce0": "an Excel workbook; save the sheet as CSV",
    "SQLite format 3\0": (
        "an SQLite database; export a table as CSV, with "
        'sqlite3 -header -csv FILE "select * from TABLE"'
    ),
}


def is_comment(text: str, subject: Subject, fields: Sequence[str]) -> bool:
    """Whether a line starts as a comment does, and is not data that happens to start so."""
    if not COMMENT.match(text) or subject.can_read(text):
        return False
    return has_a_space_after_its_marker(text) or not subject.resembles(fields)


def has_a_space_after_its_marker(comment: str) -> bool:
    """True of `# a remark`, and false of `#7,XO.......`, whose marker may belong to an id."""
    return comment.lstrip("#%@/")[:1].isspace()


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
        if not self.head:
            raise BoardError(f"found no {subject.noun}s in the input, which is empty")
        for signature, kind in _NOT_READ.items():
            if self.head.startswith(signature):
                raise BoardError(f"the file is {kind}")
        top = self.head.split("\n")
        self.body = list(dropwhile(lambda text: COMMENT.match(text) or not text.strip(), top))
        self.above_body = top[: len(top) - len(self.body)]

    @property
    def is_bracketed(self) -> bool:
        """Whether it starts as JSON does, and not with a list that is a table's first field."""
        opening = self.body[0].strip() if self.body else ""
        return opening.startswith(("[", "{")) and "]\t" not in opening

    def peek(self) -> Iterator[NumberedLine]:
        """The first lines, which are kept to be read again."""
        return islice(copy(self._lines), _MOST_LINES_SAMPLED)

    def read(self) -> Iterator[NumberedLine]:
        """Every line, for the last time."""
        return self._lines

    @cached_property
    def sample(self) -> list[NumberedLine]:
        """The lines up to the last of the first few that are neither blank nor comments."""
        lines = []
        records = 0
        size = 0
        for number, text in self.peek():
            lines.append((number, text))
            if self._may_be_data(text):
                records += 1
                size += len(text)
                if records == SAMPLE_SIZE or size > SAMPLE_TEXT:
                    break
        return lines

    @cached_property
    def texts(self) -> list[str]:
        """The lines of the sample that are neither blank nor comments."""
        return [text for _, text in self.sample if self._may_be_data(text)]

    def is_comment(self, text: str) -> bool:
        """Whether a line is a comment, and not data that starts as one does."""
        return is_comment(text, self.subject, [text])

    def skip(self, line: NumberedLine) -> None:
        """Pass over a title or a comment, and unless it is blank, say so."""
        number, text = line
        if text.strip(BLANKS):
            self.request.on_title(number)

    @cached_property
    def _lines(self) -> Iterator[NumberedLine]:
        first_line, _, _ = self.head.partition("\n")
        if is_garbled(first_line):
            raise BoardError(f"line 1: {NOT_TEXT}")
        (copyable,) = tee(numbered_lines(self.stream, self.head), 1)
        return copyable

    def _may_be_data(self, text: str) -> bool:
        return bool(text.strip(BLANKS)) and not self.is_comment(text)
