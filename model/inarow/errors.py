"""What inarow raises. An impossible board is an ordinary answer, never an error."""

from contextvars import ContextVar

on_command_line = ContextVar("on_command_line", default=False)
"""Whether a message will be read by someone who typed a command, and not a Python call."""


class BoardError(ValueError):
    """The input is not a board of this game. The message says what is wrong with it.

    >>> from inarow import is_valid
    >>> is_valid("XO..")
    Traceback (most recent call last):
    inarow.errors.BoardError: 4 cells found, 9 expected for 3x3
    """

    def __str__(self) -> str:
        return "; ".join(map(str, self.args))  # what was found, and then any advice


class IllegalMoveError(ValueError):
    """A move cannot be played.

    Attributes:
        number: Which move it is, counting from 1, or None if no moves could be read.
        reason: Why it cannot be played.

    >>> from inarow import replay
    >>> replay([(0, 0), (0, 0)])
    Traceback (most recent call last):
    inarow.errors.IllegalMoveError: move 2: (0, 0) is already taken by X
    """

    def __init__(self, number: int | None, reason: str) -> None:
        super().__init__(number, reason)
        self.number = number
        self.reason = reason

    def __str__(self) -> str:
        if self.number is None:
            return self.reason
        return f"move {self.number}: {self.reason}"


class MalformedMovesError(IllegalMoveError):
    """The input is not a list of moves, so nothing is known of whether the game was legal.

    >>> from inarow import replay
    >>> replay([(0, 0), "resigns"])
    Traceback (most recent call last):
    inarow.errors.MalformedMovesError: move 2: 'resigns' is not a (row, col) pair of whole numbers
    """


class NotationError(MalformedMovesError):
    """These would be moves, if their notation were named."""

    def __init__(self, number: int | None, found: str, advice: str) -> None:
        super().__init__(number, f"{found}; {advice}")
        self.args = number, found, advice  # from which it is unpickled
        self.finding = MalformedMovesError(number, found)


class WorkLimitError(RuntimeError):
    """A search stopped at its work limit, so the answer is unknown. Raise `work_limit` to go on.

    >>> from inarow import Game, is_valid
    >>> is_valid(".../OX./XO.", Game(gravity=True), work_limit=1)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    inarow.errors.WorkLimitError: undecided: the search needs more than its work limit of 1 ...
    """

    @classmethod
    def at(cls, limit: int) -> "WorkLimitError":
        """The error for a search that needed more than `limit` positions."""
        return cls(
            f"undecided: the search needs more than its work limit of {limit:,} positions; "
            f"raise it with {option('work_limit=', '--work-limit')}"
        )


def finding_of(error: ValueError) -> str:
    """An error without its advice, which holds for one board or game, but may not for a file."""
    if isinstance(error, BoardError):
        return str(error.args[0])
    return str(error.finding) if isinstance(error, NotationError) else str(error)


def option(in_python: str, in_a_command: str) -> str:
    """How the reader of a message would write an option: as Python's argument, or as a flag."""
    return in_a_command if on_command_line.get() else in_python


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    import reprlib

    shortener = reprlib.Repr()
    shortener.maxlevel = 2
    try:
        return shortener.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
