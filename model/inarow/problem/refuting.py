"""Constraints that can refute a problem before the search starts, by emptying a domain."""

from collections import Counter

from constraint import AllDifferentConstraint, Constraint, SomeInSetConstraint

from ..board import Cell
from .statement import Domains


class OneEach(AllDifferentConstraint):  # type: ignore[misc]
    """All differ. It sees when marks outnumber their plies, for which a search tries all orders."""

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        alike = [tuple(domains[cell]) for cell in cells]
        for plies, sharers in Counter(alike).items():
            if sharers > len(plies):
                domains[cells[alike.index(plies)]].clear()


class OneTakes(SomeInSetConstraint):  # type: ignore[misc]
    """Some cell takes this ply."""

    def __init__(self, ply: int) -> None:
        super().__init__([ply])
        self.ply = ply

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        if not any(self.ply in domains[cell] for cell in cells):
            domains[cells[0]].clear()


class NoneTakes(Constraint):  # type: ignore[misc]
    """No ply will do."""

    def preProcess(self, cells: list[Cell], domains: Domains, *others: object) -> None:
        domains[cells[0]].clear()
