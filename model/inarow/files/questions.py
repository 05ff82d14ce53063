"""A question about a file, and the options that might answer it. `hints` tries them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..errors import BoardError, finding_of, option
from .fields import FieldError
from .reading import Record


class Offer(NamedTuple):
    """An option, by its name in Python, and when a user should pass it."""

    condition: str  # such as "if it gives who moved"; or what it is "for"
    name: str
    value: Any
    spelled: tuple[str, str] | None = None  # in Python and in a command, if not by name and value

    def __str__(self) -> str:
        from ..display.shell import shell_line

        if self.spelled is not None:
            return option(*self.spelled)
        words = [self.value]
        if isinstance(self.value, dict):
            words = [f"{field}={value}" for field, value in self.value.items()]
        flag = f"--{self.name.replace('_', '-')}"
        command = " ".join(shell_line(flag, word) for word in words)
        return option(f"{self.name}={self.value!r}", command)


class Question(FieldError):
    """The user must say more. The message is only what was found, since no offer has been tried."""

    def __init__(
        self, finding: str, offers: Sequence[Offer] = (), about: Record | None = None
    ) -> None:
        super().__init__(finding)
        self.offers = offers
        self.about = about


def with_offers(finding: str, offers: Sequence[Offer]) -> str:
    """The whole message: what was found, and then each option."""
    if offers and offers[0].condition.startswith("for "):
        choices = "; or ".join(f"{offer} {offer.condition}" for offer in offers)
        return f"{finding}; choose {choices}"
    return "; ".join([finding, *(f"{offer.condition}, pass {offer}" for offer in offers)])


def doubt_if_most_fail(
    sample: Sequence[Record], error_in: Callable[[object], ValueError | None]
) -> Question | None:
    """What is wrong with the first record that cannot be read, if over half of them cannot."""
    failures: list[Question] = []
    for place, record in enumerate(sample):
        spelling = record.spelling
        if 2 * (place - len(failures)) >= len(sample):
            break
        error = spelling if isinstance(spelling, BoardError) else error_in(spelling)
        if error is not None:
            failures.append(Question(finding_of(error), about=record))
    return failures[0] if 2 * len(failures) > len(sample) else None
