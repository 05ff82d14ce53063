"""Judges a chunk of boards at once, with the same results as `check` gives one by one."""

from functools import cached_property, reduce
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..errors import WorkLimitError
from ..evaluator import sides
from ..expr import FIRST, SECOND, Node, Rule, applies, common, lines
from ..formats.arrays import Flags, cells_of
from ..game import OPPONENT, Game, Status
from ..referee import outcome_of
from ..rules import MOVE_ORDER, RULES, has_line
from ..search.orders import passes_search
from ..speedups.arrays import Arrays, boards_last
from ..speedups.compiled import compiler
from .greedy import has_greedy_order

Codes = NDArray[np.uint8]
"""For each board, the place of its status in `STATUSES`."""

STATUSES = list(Status)
ON_EVERY_LINE = common(lines(FIRST)) & common(lines(SECOND))

# Past this many cells, a chunk holds too few boards for NumPy to beat the bitboards.
_LARGE_GRID, _LARGE_LIST = 4096, 400


def status_codes(game: Game, x_has_line: Flags, o_has_line: Flags, full: Flags | bool) -> Codes:
    """`Game.status`, for many boards."""
    codes = [STATUSES.index(game.status(*facts)) for facts in product((False, True), repeat=3)]
    return np.asarray(np.array(codes, np.uint8)[4 * x_has_line + 2 * o_has_line + full])


class Judged:
    """The verdicts on boards shaped (boards, rows, cols). Each is worked out when it is needed."""

    def __init__(
        self, xs: Flags, os: Flags, game: Game, rules: tuple[Rule, ...], work_limit: int
    ) -> None:
        self.xs, self.os, self.game, self.rules, self.work_limit = xs, os, game, rules, work_limit
        self.undecided = np.zeros(len(xs), bool)  # set where a search meets the work limit
        self.searches = 0
        self._uses_arrays = game.area <= (_LARGE_GRID if game.is_grid else _LARGE_LIST)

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
        return status_codes(self.game, x, o, self.plies == self.game.area)

    @cached_property
    def codes(self) -> Codes:
        return np.where(self.valid, self.standing, np.uint8(STATUSES.index(Status.UNREACHABLE)))

    @property
    def outcomes(self) -> list[str | None]:
        """A, B, Draw or Pending for each board, or None if it is unreachable."""
        first = self.game.starters[0]
        names = [None if s is Status.UNREACHABLE else outcome_of(s, first) for s in STATUSES]
        return [names[code] for code in self.codes.tolist()]

    @property
    def broken(self) -> dict[str, Flags]:
        """For each rule, and `move_order`, the boards that break it under the likelier starter."""
        faults = np.zeros((len(self.starters), len(self.rules), len(self.xs)), bool)
        for (side, first), (place, rule) in product(
            enumerate(self.starters), enumerate(self.rules)
        ):
            faults[side, place] = ~self._keeps(rule, first)
        ranks = faults.sum(1)
        if len(self.starters) > 1 and self.rules != RULES:  # which no reachable board breaks
            reached = Judged(self.xs, self.os, self.game, RULES, self.work_limit).starters
            ranks -= np.array(list(reached.values())) * (len(self.rules) + 1)
        likelier = np.where(ranks[-1] < ranks[0], faults[-1], faults[0])
        found: dict[str, Flags] = {}
        names = [*(rule.name for rule in self.rules), MOVE_ORDER]
        for name, mask in zip(names, [*likelier, ~likelier.any(0)], strict=True):
            found[name] = found.get(name, False) | (mask & ~self.valid)
        return found

    def holds(self, formula: Node, first: str) -> Flags:
        """Whether each board makes the formula true, had `first` started."""
        if self._uses_arrays:
            return self._arrays[first].holds(formula)
        test, boards = compiler(self.game)(formula), map(self.board, range(len(self.xs)))
        return np.array([test(*sides(board, first)) for board in boards], bool)

    def board(self, index: int) -> Board:
        (cells,) = cells_of(self.xs[index : index + 1], self.os[index : index + 1])
        return Board(self.game.rows, self.game.cols, cells)

    @cached_property
    def _arrays(self) -> dict[str, Arrays]:
        marks = {"X": boards_last(self.xs), "O": boards_last(self.os)}
        return {p: Arrays(self.game, marks[p], marks[OPPONENT[p]]) for p in self.game.starters}

    def _keeps(self, rule: Rule, first: str) -> Flags | np.bool_:
        return self.holds(rule.formula, first) if applies(rule, self.game.gravity) else np.True_

    def _valid(self, first: str) -> Flags:
        game, valid = self.game, np.ones(len(self.xs), bool)
        for rule in self.rules:
            valid &= self._keeps(rule, first)
        if game.rules_suffice:
            return valid
        doubtful = np.flatnonzero(valid)
        if game.gravity and self._uses_arrays and game.area * game.cols <= self.work_limit:
            parts = map(self._arrays[first].value, (FIRST, SECOND, ON_EVERY_LINE))
            doubtful = doubtful[~has_greedy_order(*(part[..., doubtful] for part in parts))]
        self.searches += len(doubtful)
        for index in doubtful.tolist():
            try:
                valid[index] = passes_search(self.board(index).cells, game, first, self.work_limit)
            except WorkLimitError:
                valid[index], self.undecided[index] = False, True
        return valid
