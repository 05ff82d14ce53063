"""What is said of one board in a file."""

from dataclasses import dataclass, field

from ..report import Report
from .labels import Result


@dataclass(frozen=True)
class Entry:
    r"""One board of a file, from `check_file`: its report, or the reason that there is none.

    Attributes:
        line: The line on which the board starts, from 1.
        report: The verdict, or None if there is an `error`.
        error: Why the line is not a board, or None.
        recorded: With `result=`, the result that the file gives: "A", "B", "Draw", "Pending" or
            "unreachable".
        resigned: With `resignations=True`, whether an unfinished game has a recorded winner.
        wrong_result: Whether any recorded label is wrong: the result, the validity or the turn.
        id: The id of the board's game, or else its record's `id` field, as text; or None.
        wrong_labels: Which of "result", "valid" and "to_move" are wrong.

    >>> from io import StringIO
    >>> from inarow import check_file
    >>> good, bad = check_file(StringIO("XO.......\nXO....."))
    >>> good.report.status, bad.line, bad.error
    ('pending', 2, '7 cells found, 9 expected for 3x3')
    """

    line: int
    report: Report | None
    error: str | None = None
    recorded: Result | None = None
    resigned: bool = False
    wrong_result: bool = False
    id: str | None = None
    wrong_labels: tuple[str, ...] = ()
    _game_id: str | None = field(default=None, repr=False, compare=False)
