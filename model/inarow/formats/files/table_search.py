"""Finds the table in a file's first lines: by a header that names its data, or else by trial."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile, zip_longest
from operator import itemgetter

from ...errors import BoardError
from ..cells import token
from ..decorations import is_run
from ..source import NumberedLine
from .columns import AmbiguousColumnsError, Column
from .headers import Header, header_among, names_in, numeric_columns
from .rows import DELIMITERS, MARKDOWN, MARKDOWN_RULER, Dialect, Fields, TableRow, rows_of
from .selection import select
from .subjects import Request, Subject, in_silence, is_comment
from .tables import Table

_MOST_COLUMNS = 100_000  # a wider row can only be one board, with no labels


def stated_table(
    sample: Sequence[NumberedLine], texts: list[str], subject: Subject, request: Request
) -> Table | None:
    """The table under a header that has the user's names, or names the data itself."""
    headed = []
    for dialect in _dialects(sample, texts, with_one_column=True):
        below_titles = _from_the_header(_rows(sample, dialect, subject), subject, request)
        if not below_titles:
            continue
        line, _, heading = below_titles[0]
        if dialect.delimiter != " " or len(heading) > 1:  # under one name, a space is in the data
            headed.append((line, dialect, below_titles))
    # Cut in the wrong places, a row of data may look like a header. The real one is above it.
    for _, dialect, below_titles in sorted(headed, key=itemgetter(0)):
        table = _table_under_a_header(sample, below_titles, dialect, subject, request)
        if table is None:
            continue
        # With one name, or spaces between them, a title such as `Final board` looks the same.
        names = [column.name for column in table.selection.every if column.name]
        could_be_a_title = dialect.delimiter == " " or len(names) == 1
        if not could_be_a_title or table.reads_most_rows():
            return table
    return None


def best_table(
    sample: Sequence[NumberedLine], texts: list[str], subject: Subject, request: Request
) -> Table | None:
    """The table of the delimiter that reads most. If none reads, a doubt about one is raised."""
    is_asked_for = bool(request.columns or request.result)
    is_quoted = any(text.startswith('"') for text in texts)
    with_one_column = (is_asked_for or is_quoted) and not any("," in text for text in texts)
    tables = []
    doubts = []
    for dialect in _dialects(sample, texts, with_one_column):
        try:
            table = _guessed_table(sample, dialect, subject, request)
        except BoardError as doubt:
            doubts.append(doubt)
        else:
            tables += [] if table is None else [table]
    best = max(tables, key=lambda table: (table.score, len(table.selection.numbers)), default=None)
    if doubts and (best is None or best.score == 0):
        raise doubts[0]
    return best


def _dialects(
    sample: Sequence[NumberedLine], texts: list[str], with_one_column: bool
) -> Iterator[Dialect]:
    delimiters = [each for each in DELIMITERS if any(each in text for text in texts)]
    if with_one_column:
        delimiters += [each for each in ",;\t" if each not in delimiters][:1]
    if any(map(MARKDOWN_RULER.match, texts)):
        delimiters.insert(0, MARKDOWN)
    is_arff = any(text.lower().startswith("@data") for _, text in sample)
    return (Dialect(delimiter, is_arff) for delimiter in delimiters)


def _rows(sample: Sequence[NumberedLine], dialect: Dialect, subject: Subject) -> list[TableRow]:
    """The rows that are neither blank nor comments."""
    split = rows_of(sample, dialect, lambda row: is_comment(row[1], subject, row[2]), in_silence)
    rows = [row for row in split if "".join(row[2]).strip()]
    return [row for row in rows if MARKDOWN in row[1]] if dialect.delimiter == MARKDOWN else rows


def _from_the_header(rows: list[TableRow], subject: Subject, request: Request) -> list[TableRow]:
    """The rows from the one that names the data; or none, if data comes before any does."""
    found: list[TableRow] = []
    for place, row in enumerate(rows):
        _, _, fields = row
        if len(fields) <= _MOST_COLUMNS and _names_the_data(row, subject, request):
            found = rows[place:]
            if sum(name.strip() != "" for name in fields) > 1:  # one name alone may be a title
                break
        elif subject.resembles(fields):
            break
    return found


def _names_the_data(row: TableRow, subject: Subject, request: Request) -> bool:
    _, text, fields = row
    if not _users_names(request.columns).isdisjoint(map(token, fields)):
        return True
    try:
        named = subject.named([Column(number, name) for number, name in enumerate(fields)])
    except AmbiguousColumnsError:
        return True
    names = [column.key() for column in named]
    if not names:
        return False
    # In letters, `a1,a2,a3` is a game. So is `m1,m2,m3` on a large board, but nobody plays it.
    return names[0] == "m1" or not (subject.can_read(names) or subject.can_read(text))


def _table_under_a_header(
    sample: Sequence[NumberedLine],
    rows: list[TableRow],
    dialect: Dialect,
    subject: Subject,
    request: Request,
) -> Table | None:
    """The table whose header is the first row, unless the rows below show that it is none."""
    line, _, heading = rows[0]
    data = [fields for _, _, fields in rows[1:]]
    names = _names_above(data, heading, subject)
    if names is None:
        return None
    header = Header(line, names, is_certain=True, names_the_data=True)
    further = list(takewhile(lambda fields: not subject.resembles(fields), data))
    columns = _columns(data[len(further) :] or data, len(names), header, subject)
    if not request.columns and not subject.named(columns):
        return None
    other_headers = [names_in(fields, len(names)) for fields in further]
    selection = select(columns, subject, request, other_headers)
    if selection is None:
        return None
    return Table(sample, rows, dialect, subject, selection, header)


def _names_above(data: list[Fields], heading: Fields, subject: Subject) -> list[str] | None:
    """Each column's name, or None if the header is too short, as `Board,Winner` is of ten."""
    names = [name.strip() for name in heading]
    if not data:
        return names
    [(width, _)] = Counter(map(len, data)).most_common(1)
    if width <= len(names):
        return names if subject.may_be_ragged else names[:width]
    unnamed = [field for fields in data if len(fields) == width for field in fields[len(names) :]]
    if not "".join(unnamed).strip():
        return names
    if len(names) == 1:
        return None
    if width == len(names) + 1 and is_run([fields[0] for fields in data]):
        return ["", *names]  # R gives its index column no name
    return names if subject.may_be_ragged else None


def _guessed_table(
    sample: Sequence[NumberedLine], dialect: Dialect, subject: Subject, request: Request
) -> Table | None:
    """The table that a dialect makes of the sample, or None if it has no columns to read."""
    rows = _rows(sample, dialect, subject)
    headings = list(takewhile(lambda row: not subject.resembles(row[2]), rows))
    data = [fields for _, _, fields in rows[len(headings) :] or rows[-1:]]
    width = _width(data, headings, subject, request)
    if not 0 < width <= _MOST_COLUMNS:
        return None

    numeric = numeric_columns(data, width) if headings else set()
    header = header_among(headings, width, _users_names(request.result), numeric)
    other_headers = [names_in(fields, width) for _, _, fields in headings]
    columns = _columns(data, width, header, subject)
    selection = select(columns, subject, request, other_headers, may_be_misnamed=True)
    if selection is None:
        return None
    return Table(sample, rows, dialect, subject, selection, header)


def _width(data: list[Fields], headings: list[TableRow], subject: Subject, request: Request) -> int:
    """The commonest number of fields; or where rows may stop short, the most that are in use."""
    if not data:
        return 0
    [(width, _)] = Counter(map(len, data)).most_common(1)
    if subject.may_be_ragged and request.columns:
        width = max(map(len, data))
    if subject.may_be_ragged and headings:
        _, _, last_heading = headings[-1]
        width = max(width, len(last_heading))
    return width


def _users_names(wanted: str | None) -> set[str]:
    """The names, and not the numbers, that the user has given for some columns."""
    given = wanted or ""
    names = {token(name) for name in [*given.split(","), *re.split("[,-]", given)]}
    return {name for name in names if name and not name.isdecimal()}


def _columns(
    data: list[Fields], width: int, header: Header | None, subject: Subject
) -> list[Column]:
    """Each column, with its values in the rows that have the right number of fields."""
    fewest = 0 if subject.may_be_ragged else width
    fitting = [fields for fields in data if fewest <= len(fields) <= width]
    # A last row of blanks makes sure of every column, even if no row fits.
    padded = islice(zip_longest(*fitting, [""] * width, fillvalue=""), width)
    return [
        Column(number, header.names[number] if header else None, values[:-1])
        for number, values in enumerate(padded)
    ]
