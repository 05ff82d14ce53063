"""Judges a chunk of boards at once, with the same results as `check` gives one by one."""

from functools import cached_property, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..errors import WorkLimitError
from ..evaluator import sides
from ..expr import FIRST, SECOND, Node, Rule, applies, common, lines
from ..formats.arrays import Flags, cells_of
from ..game import OPPONENT, Game, Player, Status
from ..rules import MOVE_ORDER, RULES, has_line
from ..search.orders import passes_search
from ..speedups.arrays import Arrays, boards_last
from ..speedups.compiled import compiler
from .greedy import has_greedy_order
from .standing import Standing

Codes = NDArray[np.uint8]
"""For each board, the place of its status in `STATUSES`."""

STATUSES = list(Status)
ON_EVERY_LINE = common(lines(FIRST)) & common(lines(SECOND))
_MOST_KINDS = 2**30  # which leaves room to double

# Past this many cells, a chunk holds too few boards for NumPy to beat the bitboards.
_MOST_GRID_CELLS_IN_ARRAYS = 4096
_MOST_OTHER_CELLS_IN_ARRAYS = 400


def status_codes(game: Game, x_has_line: Flags, o_has_line: Flags, full: Flags | bool) -> Codes:
    """How each of many boards stands, from who has a line on it and whether it is full."""
    every_case = product((False, True), repeat=3)
    codes = np.array([STATUSES.index(game.status(*facts)) for facts in every_case], np.uint8)
    return np.asarray(codes[4 * x_has_line + 2 * o_has_line + full])


class _Decided(NamedTuple):
    """The verdicts under one starter."""

    valid: Flags
    undecided: Flags  # where the search met the work limit
    searches: int


class Judged:
    """The verdicts on boards shaped (boards, rows, cols). Each is worked out when it is needed."""

    def __init__(
        self, xs: Flags, os: Flags, game: Game, rules: tuple[Rule, ...], work_limit: int
    ) -> None:
        self.xs = xs
        self.os = os
        self.game = game
        self.rules = rules
        self.work_limit = work_limit
        most_cells = _MOST_GRID_CELLS_IN_ARRAYS if game.is_grid else _MOST_OTHER_CELLS_IN_ARRAYS
        self._uses_arrays = game.area <= most_cells

    @property
    def starters(self) -> dict[Player, Flags]:
        """For each player, the boards that are valid had that player started."""
        return {first: decided.valid for first, decided in self._decided.items()}

    @cached_property
    def valid(self) -> Flags:
        """The boards that are valid under some starter."""
        return reduce(np.logical_or, self.starters.values())

    @cached_property
    def undecided(self) -> Flags:
        """The boards on which a search met the work limit."""
        return reduce(np.logical_or, (each.undecided for each in self._decided.values()))

    @property
    def searches(self) -> int:
        """How many boards needed a search of their own."""
        return sum(decided.searches for decided in self._decided.values())

    @cached_property
    def plies(self) -> NDArray[np.intp]:
        """The number of marks on each board."""
        return np.asarray((self.xs | self.os).sum((1, 2)))

    @property
    def standing(self) -> Codes:
        """How each board stands, supposing that it is valid."""
        first = self.game.starter
        lines_made = {
            first: self.holds(has_line(FIRST), first),
            OPPONENT[first]: self.holds(has_line(SECOND), first),
        }
        is_full = self.plies == self.game.area
        return status_codes(self.game, lines_made["X"], lines_made["O"], is_full)

    @cached_property
    def codes(self) -> Codes:
        """Each board's status."""
        return np.where(self.valid, self.standing, np.uint8(STATUSES.index(Status.UNREACHABLE)))

    @property
    def standings(self) -> list[Standing | None]:
        """How each board stands, or None where that is undecided. Each kind is made only once."""
        kinds = self.codes.astype(np.intp)
        for mask in (self.undecided, *self.starters.values(), *self.broken.values()):
            has_room = kinds.max(initial=0) < _MOST_KINDS
            kinds = 2 * (kinds if has_room else np.unique(kinds, return_inverse=True)[1]) + mask
        _, examples, places = np.unique(kinds, return_index=True, return_inverse=True)
        distinct = list(map(self._standing_of, examples.tolist()))
        return list(map(distinct.__getitem__, places.tolist()))

    @cached_property
    def broken(self) -> dict[str, Flags]:
        """For each rule, and `move_order`, the boards that break it under the likelier starter."""
        faults = self._faults_under_likelier_starter()
        found = {rule.name: np.zeros_like(self.valid) for rule in self.rules}
        for rule, breaks_it in zip(self.rules, faults, strict=True):
            found[rule.name] |= breaks_it & ~self.valid  # two rules may share a name
        has_no_order = ~self.valid & ~faults.any(0)
        found[MOVE_ORDER] = found.get(MOVE_ORDER, False) | has_no_order
        return found

    def holds(self, formula: Node, first: Player) -> Flags:
        """Whether each board makes the formula true, had `first` started."""
        if self._uses_arrays:
            return self._arrays[first].holds(formula)
        test = compiler(self.game)(formula.key)
        boards = map(self.board, range(len(self.xs)))
        return np.array([test(*sides(board, first)) for board in boards], bool)

    def board(self, index: int) -> Board:
        """One of the boards."""
        (cells,) = cells_of(self.xs[index : index + 1], self.os[index : index + 1])
        return Board(self.game.rows, self.game.cols, cells)

    def _standing_of(self, index: int) -> Standing | None:
        if self.undecided[index]:
            return None
        starters = tuple(first for first, reaches in self.starters.items() if reaches[index])
        broken = tuple(name for name, breaks in self.broken.items() if breaks[index])
        return Standing(STATUSES[self.codes[index]], starters, broken)

    @cached_property
    def _arrays(self) -> dict[Player, Arrays]:
        game = self.game
        marks = {"X": boards_last(self.xs), "O": boards_last(self.os)}
        return {
            first: Arrays(game, marks[first], marks[OPPONENT[first]]) for first in game.starters
        }

    @cached_property
    def _decided(self) -> dict[Player, _Decided]:
        return {first: self._decide(first) for first in self.game.starters}

    def _faults(self, first: Player) -> Flags:
        """For each rule and board, whether it is broken had `first` started."""
        faults = np.zeros((len(self.rules), len(self.xs)), bool)
        for place, rule in enumerate(self.rules):
            if applies(rule, self.game.gravity):
                faults[place] = ~self.holds(rule.formula, first)
        return faults

    def _faults_under_likelier_starter(self) -> Flags:
        """The faults under a starter who reaches the board, or else who breaks fewer rules."""
        if self.game.first != "either":
            return self._faults(self.game.first)
        under_x = self._faults("X")
        under_o = self._faults("O")
        prefers_o = under_o.sum(0) < under_x.sum(0)
        if self.rules != RULES:  # only then can a board be reached, and yet break a rule
            reaches = Judged(self.xs, self.os, self.game, RULES, self.work_limit).starters
            prefers_o = np.where(reaches["X"] == reaches["O"], prefers_o, reaches["O"])
        return np.where(prefers_o, under_o, under_x)

    def _decide(self, first: Player) -> _Decided:
        game = self.game
        valid = np.asarray(~self._faults(first).any(0))
        undecided = np.zeros_like(valid)
        if game.rules_suffice:
            return _Decided(valid, undecided, searches=0)
        doubtful = np.flatnonzero(valid)
        greedy_fits_the_limit = game.area * game.cols <= self.work_limit
        if game.gravity and self._uses_arrays and greedy_fits_the_limit:
            sets = map(self._arrays[first].value, (FIRST, SECOND, ON_EVERY_LINE))
            is_easy = has_greedy_order(*(cells[..., doubtful] for cells in sets))
            doubtful = doubtful[~is_easy]
        for index in doubtful.tolist():
            try:
                valid[index] = passes_search(self.board(index).cells, game, first, self.work_limit)
            except WorkLimitError:
                valid[index] = False
                undecided[index] = True
        return _Decided(valid, undecided, searches=len(doubtful))
