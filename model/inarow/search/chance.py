"""Seeded choices, with weights that may be whole numbers of any size."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from ..game import as_int

_Choice = TypeVar("_Choice")


def seeded(seed: int | None) -> Random:
    """A source of chance. NumPy's integers are seeds too."""
    number = as_int(seed)
    return Random(seed if number is None else number)


def holder_of(ticket: int, weights: Mapping[_Choice, int]) -> tuple[_Choice, int]:
    """Deal out tickets from 0, to each choice as many as its weight. Who has this one?

    Also gives the ticket's place among that choice's own, which can decide a further choice.
    """
    for choice, weight in weights.items():
        if ticket < weight:
            return choice, ticket
        ticket -= weight
    raise IndexError("there are not so many tickets")


def weighted_choice(weights: Mapping[_Choice, int], random: Random) -> _Choice:
    """One of the choices, with a chance in exact proportion to its weight."""
    ticket = random.randrange(sum(weights.values()))
    choice, _ = holder_of(ticket, weights)
    return choice
