"""A budget, so that no search runs for ever."""

from ..errors import WorkLimitError


class Work:
    """Counts the positions visited, and raises `WorkLimitError` past the limit."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, amount: int) -> None:
        """Count this much more."""
        self.spent += amount
        if self.spent > self.limit:
            raise WorkLimitError.at(self.limit)

    def foresee(self, amount: int) -> None:
        """Refuse at once a job that is sure to need this much."""
        if amount > self.limit:
            raise WorkLimitError.at(self.limit)

    def restart(self) -> None:
        """Give the whole budget again, as between one answer and the next."""
        self.spent = 0
