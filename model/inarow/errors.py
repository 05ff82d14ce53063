"""What inarow raises. An impossible board is an ordinary answer, never an error."""


class BoardError(ValueError):
    """The input is not a board of this game."""


class IllegalMoveError(ValueError):
    """A move cannot be played. `number` counts from 1, and is None if no moves could be read."""

    def __init__(self, number: int | None, reason: str) -> None:
        super().__init__(number, reason)
        self.number = number
        self.reason = reason

    def __str__(self) -> str:
        return self.reason if self.number is None else f"move {self.number}: {self.reason}"


class MalformedMovesError(IllegalMoveError):
    """The input is not a list of moves, so nothing is known of whether the game was legal."""


class WorkLimitError(RuntimeError):
    """A search stopped at its work limit, so the answer is unknown."""

    @classmethod
    def at(cls, limit: int) -> "WorkLimitError":
        return cls(
            f"undecided: the search needs more than its work limit of {limit:,} positions; "
            "raise it with --work-limit or work_limit="
        )


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    import reprlib

    shortener = reprlib.Repr()
    shortener.maxlevel = 2
    try:
        return shortener.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
