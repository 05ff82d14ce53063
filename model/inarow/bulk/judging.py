"""Judges a chunk of boards at once, with the same results as `check` gives one by one."""

from functools import cached_property, reduce
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..errors import WorkLimitError
from ..expr import FIRST, SECOND, Node, Rule, common, lines
from ..formats.arrays import Flags, cells_of
from ..game import OPPONENT, Game, Status, standing
from ..interpreters.arrays import Arrays, boards_last
from ..interpreters.compiled import compiled, sides
from ..rules import MOVE_ORDER, has_line
from ..search.orders import Orders
from .greedy import has_greedy_order

Codes = NDArray[np.uint8]
"""For each board, the place of its status in `STATUSES`."""

STATUSES = list(Status)
_STANDINGS = np.array(
    [STATUSES.index(standing(*facts)) for facts in product((False, True), repeat=3)], np.uint8
)
_LARGE = 4096  # past this many cells, a chunk holds too few boards for NumPy to beat the bitboards
_ON_EVERY_LINE = common(lines(FIRST)) & common(lines(SECOND))


def status_codes(x_has_line: Flags, o_has_line: Flags, full: Flags | bool) -> Codes:
    """`standing`, for many boards."""
    return np.asarray(_STANDINGS[4 * x_has_line + 2 * o_has_line + full])


class Judged:
    """The verdicts on boards shaped (boards, rows, cols). Each is worked out when it is needed."""

    def __init__(
        self, xs: Flags, os: Flags, game: Game, rules: tuple[Rule, ...], work_limit: int
    ) -> None:
        self.xs, self.os, self.game, self.rules, self.work_limit = xs, os, game, rules, work_limit
        self.undecided = np.zeros(len(xs), bool)  # set where a search meets the work limit
        self.searches = 0

    @cached_property
    def starters(self) -> dict[str, Flags]:
        """For each player, the boards that are valid had that player started."""
        return {first: self._valid(first) for first in self.game.starters}

    @property
    def valid(self) -> Flags:
        return reduce(np.logical_or, self.starters.values())

    @cached_property
    def plies(self) -> NDArray[np.intp]:
        return np.asarray((self.xs | self.os).sum((1, 2)))

    @property
    def standing(self) -> Codes:
        """How each board stands, supposing that it is valid."""
        first = self.game.starters[0]
        x, o = (self.holds(has_line(FIRST if p == first else SECOND), first) for p in "XO")
        return status_codes(x, o, self.plies == self.game.area)

    @property
    def codes(self) -> Codes:
        return np.where(self.valid, self.standing, np.uint8(STATUSES.index(Status.UNREACHABLE)))

    @property
    def broken(self) -> dict[str, Flags]:
        """For each rule, and `move_order`, the boards that break it under the kinder starter."""
        faults = np.zeros((len(self.starters), len(self.rules), len(self.xs)), bool)
        for (side, first), (place, rule) in product(
            enumerate(self.starters), enumerate(self.rules)
        ):
            faults[side, place] = ~self.holds(rule.formula, first)
        kinder = np.where(faults[-1].sum(0) < faults[0].sum(0), faults[-1], faults[0])
        found: dict[str, Flags] = {}
        names = [*(rule.name for rule in self.rules), MOVE_ORDER]
        for name, mask in zip(names, [*kinder, ~kinder.any(0)], strict=True):
            found[name] = found.get(name, False) | (mask & ~self.valid)
        return found

    def holds(self, formula: Node, first: str) -> Flags:
        """Whether each board makes the formula true, had `first` started."""
        if self.game.area <= _LARGE:
            return self._arrays[first].holds(formula)
        test, boards = compiled(formula, self.game), map(self.board, range(len(self.xs)))
        return np.array([test(*sides(board, first)) for board in boards], bool)

    def board(self, index: int) -> Board:
        (cells,) = cells_of(self.xs[index : index + 1], self.os[index : index + 1])
        return Board(self.game.rows, self.game.cols, cells)

    @cached_property
    def _arrays(self) -> dict[str, Arrays]:
        marks = {"X": boards_last(self.xs), "O": boards_last(self.os)}
        return {p: Arrays(self.game, marks[p], marks[OPPONENT[p]]) for p in self.game.starters}

    def _valid(self, first: str) -> Flags:
        game, valid = self.game.started_by(first), np.ones(len(self.xs), bool)
        for rule in self.rules:
            valid &= self.holds(rule.formula, first)
        if not game.gravity:
            return valid
        doubtful = np.flatnonzero(valid)
        if game.area <= min(_LARGE, self.work_limit // game.cols):  # any order is within the limit
            parts = map(self._arrays[first].value, (FIRST, SECOND, _ON_EVERY_LINE))
            doubtful = doubtful[~has_greedy_order(*(part[..., doubtful] for part in parts))]
        self.searches += len(doubtful)
        for index in doubtful.tolist():
            try:
                valid[index] = Orders(self.board(index), game, self.work_limit).exist()
            except WorkLimitError:
                valid[index], self.undecided[index] = False, True
        return valid
