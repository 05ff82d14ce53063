"""Chooses a table's columns, and takes a spelling from each row. Text and Parquet share this."""

from collections.abc import Sequence

from ...errors import BoardError, quote
from .columns import Column, Columns, ambiguous, described, named, warn_of_numbers_that_are_names
from .subjects import Labelled, Request, Subject


class Selection:
    """The columns that hold the subject, and the one that holds its labels, if any."""

    def __init__(
        self, every: list[Column], chosen: Columns, label: int | None, subject: Subject
    ) -> None:
        taken = {label, *(column.number for column in chosen)}
        others = tuple(column for column in every if column.number not in taken)
        reader = subject.row_reader(chosen, others)
        self.every = every
        self.numbers = [column.number for column in chosen]
        self.needed = [column.number for column in reader.columns]
        self.label = label
        self.description = f"{subject.noun}s from {described(chosen)}"
        self.may_be_blank = subject.may_be_blank(chosen)
        self.pick = reader.read

    def spelling_in(self, row: Sequence[str]) -> object:
        """What a row holds, `Labelled` if there are labels; or else a `BoardError`."""
        if len(self.numbers) > 1 and not self.may_be_blank:
            for number in self.numbers:
                if not row[number].strip():
                    problem = f"column {number + 1} is blank, but other empty cells are marked"
                    return BoardError(problem)
        spelling = self.pick(row)
        return spelling if self.label is None else Labelled(spelling, row[self.label])

    def warn_of_doubts(self, request: Request) -> None:
        """Say so if the user may have meant other columns."""
        warn_of_numbers_that_are_names(request.columns, self.every)
        warn_of_numbers_that_are_names(request.result, self.every)


def select(
    every: list[Column],
    subject: Subject,
    request: Request,
    other_headers: Sequence[Sequence[str]] = (),
    guessed_last: Sequence[str] = (),
    may_be_misnamed: bool = False,
) -> Selection | None:
    """The columns that were asked for; or that the header names; or that read most; or None.

    The columns whose names are `guessed_last` are a guess only if the others give none. If the
    header `may_be_misnamed`, being perhaps a title, the columns that it names must read.
    """
    label = None
    if request.result:
        labels = named(request.result, every, other_headers)
        if len(labels) > 1:
            raise BoardError(f"the result is in one column, not {quote(request.result)}")
        label = labels[0].number
    if request.columns:
        chosen = named(request.columns, every, other_headers)
    else:
        free = [column for column in every if column.number != label]
        likely = [column for column in free if column.name not in guessed_last]
        chosen = subject.named(free)
        if not chosen or (may_be_misnamed and _rows_read(chosen, subject) == 0):
            chosen = _best(subject.candidates(likely), subject)
        if not chosen and guessed_last:
            chosen = _best(subject.candidates(free), subject)
    return Selection(every, chosen, label, subject) if chosen else None


def _best(candidates: list[Columns], subject: Subject) -> Columns:
    """The candidate that reads clearly the most rows. A near tie is the user's to settle."""
    if len(candidates) < 2:
        return candidates[0] if candidates else ()
    scores = [_rows_read(columns, subject) for columns in candidates]
    # A slip in one row of twenty must not hand the file to the wrong columns.
    least = max(scores) - max(1, max(scores) // 20)
    best = [columns for columns, score in zip(candidates, scores, strict=True) if score >= least]
    if len(best) > 1:
        what = "cells" if all(len(columns) > 1 for columns in best) else f"the {subject.noun}"
        raise ambiguous([column for columns in best for column in columns], what)
    return best[0]


def _rows_read(columns: Columns, subject: Subject) -> int:
    rows = list(zip(*(column.values for column in columns), strict=True))
    if not subject.may_be_blank(columns):
        rows = [row for row in rows if all(map(str.strip, row))]
    alone = tuple(column._replace(number=place) for place, column in enumerate(columns))
    read = subject.row_reader(alone, ()).read
    return sum(subject.can_read(read(row)) for row in rows)
