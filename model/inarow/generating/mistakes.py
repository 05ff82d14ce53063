"""Wrong solutions, each as the boards of a pool on which it would give itself away."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ..bulk.greedy import has_greedy_order
from ..bulk.judging import ON_EVERY_LINE, STATUSES, Judged
from ..display.words import counted, listed, with_article
from ..expr import FIRST, SECOND, Formula
from ..formats.arrays import Flags
from ..game import OPPONENT, Status, player_at
from ..geometry import geometry_of
from ..geometry.base import Line
from ..rules import MOVE_ORDER, RULES, floating, has_line
from ..speedups.arrays import Arrays, boards_last
from .mutations import mutations
from .wrong_lines import UNUSUAL, imagined, lines_by_direction, overlooked

_OPENING_MOVES = 8  # each gets a board of its own, as a slip in the counts shows early
_WHO_HAS_A_LINE = {
    (False, False): "nobody has a line",
    (False, True): "O has a line",
    (True, False): "X has a line",
    (True, True): "both players have a line",
}


class Mistake(NamedTuple):
    description: str  # it follows "code that"
    shown_by: Flags


class Mistakes:
    """Every mistake, given the truth about a `pool` of boards."""

    def __init__(self, pool: Judged) -> None:
        game = pool.game
        self._pool = pool
        self._game = game
        self._valid = pool.valid
        self._broken = pool.broken
        self._ending = "loss" if game.misere else "win"  # what a line brings its maker
        self._marks = {"X": boards_last(pool.xs), "O": boards_last(pool.os)}
        self._marks["."] = ~(self._marks["X"] | self._marks["O"])
        self._arrays = {
            first: Arrays(game, self._marks[first], self._marks[OPPONENT[first]])
            for first in game.starters
        }
        self._directions = lines_by_direction(game)
        self._lines = [line for lines in self._directions.values() for line in lines]
        self._ends = {line: geometry_of(game).ends(line) for line in self._lines}
        self._has_line = {player: self._has_any(player, self._lines) for player in "XO"}
        # A board that fails only the search says nothing of a solution's rules.
        self._tests_rules = ~self._broken[MOVE_ORDER]

    def __iter__(self) -> Iterator[Mistake]:
        for kind, boards in self._easily_refused():
            yield Mistake(f"refuses {kind}", boards & self._valid)
        yield from self._too_lax()
        yield from self._wrong_formulas()
        yield from self._wrong_lines()
        yield from self._first_winner_only()
        if self._game.gravity:
            yield from self._floating_marks()
            yield from self._wrong_move_orders()
        if self._game.exact:
            yield from self._wrong_overlines()

    def _easily_refused(self) -> Iterator[tuple[str, Flags]]:
        """Each kind of valid board that too strict a solution refuses."""
        game = self._game
        plies = self._pool.plies
        yield "the empty board", plies == 0
        yield "a draw", self._pool.standing == STATUSES.index(Status.DRAW)
        for player in "XO":
            has_one = self._has_line[player]
            yield f"a {self._ending} by {player} on the last cell", has_one & (plies == game.area)
            is_early = plies <= 2 * geometry_of(game).shortest
            yield f"the quickest {self._ending} by {player}", has_one & is_early
            yield from self._several_lines(player)
        unfinished = ~(self._has_line["X"] | self._has_line["O"])
        for ply in sorted({*range(1, _OPENING_MOVES + 1), game.area - 1}):
            yield f"an unfinished game after move {ply}", unfinished & (plies == ply)

    def _several_lines(self, player: str) -> Iterator[tuple[str, Flags]]:
        """Each way to make more than one line with a single move."""
        at_once = f"that {player} made in one move"
        counts = {way: self._fills(player, lines).sum(0) for way, lines in self._directions.items()}
        for one, other in combinations(counts, 2):
            pair = f"{with_article(one)} and {with_article(other)}"
            yield f"{pair} {at_once}", (counts[one] > 0) & (counts[other] > 0)
        for way, count in counts.items():
            if way == UNUSUAL:
                yield f"two {way}s {at_once}", count > 1
            else:
                yield f"{player}'s {way} of more than {self._game.k}", count > 1
        yield f"three lines {at_once}", np.sum(list(counts.values()), 0) > 2

    def _too_lax(self) -> Iterator[Mistake]:
        """Accepting some one combination of counts and lines."""
        plies = self._pool.plies
        leads = self._pool.xs.sum((1, 2)) - self._pool.os.sum((1, 2))
        for lead, (x_has_line, o_has_line) in product(range(-2, 4), _WHO_HAS_A_LINE):
            lines_fit = (self._has_line["X"] == x_has_line) & (self._has_line["O"] == o_has_line)
            boards = (leads == lead) & lines_fit & ~self._valid
            facts = f"on which {_WHO_HAS_A_LINE[x_has_line, o_has_line]} and {_in_words(lead)}"
            yield Mistake(f"accepts a board {facts}", boards)
            if -1 <= lead <= 2:  # within one mark of fair, where a solution may have special cases
                yield Mistake(f"accepts a full board {facts}", boards & (plies == self._game.area))
                yield Mistake(f"accepts a nearly empty board {facts}", boards & (plies < 4))

    def _wrong_formulas(self) -> Iterator[Mistake]:
        for rule in RULES:
            for description, mutant in mutations(rule.formula):
                # Real solutions often leave out a rule that their other checks make needless.
                for left_out in RULES:
                    others = [other.formula for other in RULES if other not in (rule, left_out)]
                    wrong = self._accepts([mutant, *others]) != self._valid
                    yield Mistake(f"{description}, in {rule.name}", wrong & self._tests_rules)

    def _wrong_lines(self) -> Iterator[Mistake]:
        for player in "XO":
            total = self._fills(player, self._lines).sum(0)
            for name, group in overlooked(self._game).items():
                has_another: Flags = total > self._fills(player, group).sum(0)
                yield from self._seeing(f"overlooks {player}'s {name}", {player: has_another})
            for name, group in imagined(self._game).items():
                seen = self._has_line[player] | self._has_any(player, group)
                description = f"gives {player} a {self._ending} for {name}"
                yield from self._seeing(description, {player: seen})

    def _first_winner_only(self) -> Iterator[Mistake]:
        x = self._has_line["X"]
        o = self._has_line["O"]
        yield from self._seeing("looks for no line of O's once X has one", {"O": o & ~x})
        yield from self._seeing("looks for no line of X's once O has one", {"X": x & ~o})
        scans = {"first": self._lines, "last": self._lines[::-1]}
        stops = {"line": "XO", "line of equal cells, even empty ones,": "XO."}
        for which, what in product(scans, stops):
            seen = self._first_found(scans[which], stops[what])
            description = f"looks only at the {which} {what} that it finds"
            for mistake in self._seeing(description, {"X": seen["X"], "O": seen["O"]}):
                for mark in "XO.":
                    yield Mistake(description, mistake.shown_by & seen[mark])

    def _first_found(self, lines: Sequence[Line], marks: str) -> dict[str, Flags]:
        """For each mark, the boards on which a scan of these lines stops at a line of that mark."""
        found = {mark: np.zeros_like(self._valid) for mark in "XO."}
        still_looking = np.ones_like(self._valid)
        for line, mark in product(lines, marks):
            stops_here = still_looking & self._has_any(mark, [line])
            found[mark] |= stops_here
            still_looking &= ~stops_here
        return found

    def _floating_marks(self) -> Iterator[Mistake]:
        afloat = self._arrays[self._game.starter].value(floating)
        has_one_fault = np.sum(list(self._broken.values()), 0) == 1
        for player in "XO":
            floats = (afloat & self._marks[player]).any((0, 1))
            yield Mistake(f"lets an {player} float", floats & has_one_fault)
        has_one_afloat = has_one_fault & (afloat.sum((0, 1)) == 1)
        for name, places in (("row", afloat.any(1)), ("column", afloat.any(0))):
            last = len(places) - 1
            for place in sorted({0, len(places) // 2, max(0, last - 1), last}):
                description = f"lets a mark float in {name} {place}, counting from 0"
                yield Mistake(description, places[place] & has_one_afloat)

    def _wrong_move_orders(self) -> Iterator[Mistake]:
        first = self._game.starter
        arrays = self._arrays[first]
        taken = ~self._marks["."]
        nothing_above = np.concatenate([np.ones_like(taken[:1]), ~taken[:-1]])
        tops = taken & nothing_above
        finals = tops & arrays.value(ON_EVERY_LINE)
        x_was_last = np.array([player_at(ply, first) == "X" for ply in self._pool.plies])
        can_be_last = finals & (self._marks["X"] == x_was_last)
        facts = {
            ("no mark can be first", "some mark can be first"): self._marks[first][-1].any(0),
            ("no mark can be last", "some mark can be last"): can_be_last.any((0, 1)),
            ("X has no line", "X has a line"): self._has_line["X"],
            ("O has no line", "O has a line"): self._has_line["O"],
        }
        for truths in product((False, True), repeat=len(facts)):
            boards = self._broken[MOVE_ORDER].copy()
            words = []
            for ((if_false, if_true), holds), truth in zip(facts.items(), truths, strict=True):
                boards &= holds == truth
                words.append(if_true if truth else if_false)
            description = f"accepts a board with no move order, on which {listed(words, 4)}"
            yield Mistake(description, boards)
        yield Mistake("refuses a full column", self._valid & taken[0].any(0))
        is_easy = has_greedy_order(arrays.value(FIRST), arrays.value(SECOND), finals | ~tops)
        yield Mistake("takes marks back greedily, and never tries again", self._valid & ~is_easy)

    def _wrong_overlines(self) -> Iterator[Mistake]:
        yield Mistake("accepts overlines that no order of play can make", self._broken[MOVE_ORDER])
        for player in "XO":
            cells = self._marks[player].reshape(self._game.area, -1)
            has_run = np.any([cells[list(line)].all(0) for line in self._lines], 0)
            description = f"gives {player} a {self._ending} for an overline"
            yield from self._seeing(description, {player: has_run})

    def _seeing(self, description: str, seen: Mapping[str, Flags]) -> Iterator[Mistake]:
        """Where a solution errs, if it takes each of these players to have a line where `seen`."""
        wrong_verdict = self._accepts([rule.formula for rule in RULES], seen) != self._valid
        yield Mistake(description, wrong_verdict & self._tests_rules)
        wrong_winner = np.any([seen[player] != self._has_line[player] for player in seen], 0)
        yield Mistake(description, wrong_winner & self._valid)

    def _accepts(self, formulas: list[Formula], seen: Mapping[str, Flags] | None = None) -> Flags:
        """The boards that make all the formulas true for some starter, with the lines as `seen`."""
        accepted = np.zeros_like(self._valid)
        for first, arrays in self._arrays.items():
            if seen:
                sides = {player: FIRST if player == first else SECOND for player in seen}
                arrays = arrays.supposing({has_line(sides[each]): seen[each] for each in seen})
            accepted |= np.all([arrays.holds(formula) for formula in formulas], 0)
        return accepted

    def _has_any(self, mark: str, lines: Sequence[Line]) -> Flags:
        return np.asarray(self._fills(mark, lines).any(0))

    def _fills(self, mark: str, lines: Sequence[Line]) -> Flags:
        """For each line and board, whether that mark fills it, and does not make it too long."""
        cells = self._marks[mark].reshape(self._game.area, -1)
        fills = np.zeros((len(lines), cells.shape[1]), bool)
        for number, line in enumerate(lines):
            ends = self._ends.get(tuple(line), [])
            fills[number] = cells[list(line)].all(0) & ~cells[ends].any(0)
        return fills


def _in_words(lead: int) -> str:
    if lead == 0:
        return "the counts are equal"
    return f"{'X' if lead > 0 else 'O'} is {counted(abs(lead), 'mark')} ahead"
