"""What is said of one board in a file."""

from dataclasses import dataclass

from ..game import Outcome
from ..report import Report


@dataclass(frozen=True)
class Entry:
    r"""One board of a file, from `check_file`: its report, or the reason that there is none.

    Attributes:
        line: The line on which the board starts, from 1.
        report: The verdict, or None if there is an `error`.
        error: Why the line is not a board, or None.
        recorded: With `result=`, the result that the file gives: "A", "B", "Draw" or "Pending".
        resigned: Whether the game is unfinished, and yet has a recorded winner.
        wrong_result: Whether the board is valid, but does not stand as recorded.

    >>> from io import StringIO
    >>> from inarow import check_file
    >>> good, bad = check_file(StringIO("XO.......\nXO....."))
    >>> good.report.status, bad.line, bad.error
    ('pending', 2, '7 cells found, 9 expected for 3x3')
    """

    line: int
    report: Report | None
    error: str | None = None
    recorded: Outcome | None = None
    resigned: bool = False
    wrong_result: bool = False
