"""Wrong solutions, each as the boards of a pool on which it would give itself away."""

from collections.abc import Iterator
from itertools import combinations, compress, product

import numpy as np

from ..bulk.greedy import has_greedy_order
from ..bulk.judging import ON_EVERY_LINE, STATUSES, Judged
from ..expr import FIRST, SECOND, Formula
from ..formats.arrays import Flags
from ..game import OPPONENT, Status, player_at
from ..geometry import geometry_of
from ..rules import MOVE_ORDER, RULES, floating, has_line
from ..speedups.arrays import Arrays, boards_last
from .mutations import mutations
from .wrong_lines import Line, imagined, lines_by_direction, overlooked

Mistake = tuple[str, Flags]
"""What the code does wrong, and the boards that show it."""


class Mistakes:
    """`pool` is the truth about some boards."""

    def __init__(self, pool: Judged) -> None:
        self.pool, self.game, self.valid = pool, pool.game, pool.valid
        self.marks = {"X": boards_last(pool.xs), "O": boards_last(pool.os)}
        self.marks["."] = ~(self.marks["X"] | self.marks["O"])
        self.arrays = {
            first: Arrays(pool.game, self.marks[first], self.marks[OPPONENT[first]])
            for first in pool.game.starters
        }
        self.directions = lines_by_direction(pool.game)
        self.lines = [line for lines in self.directions.values() for line in lines]
        self._ends = {line: geometry_of(pool.game).ends(line) for line in self.lines}
        self.has_line = {p: np.asarray(self._filled(p, self.lines).any(0)) for p in "XO"}
        self.broken = pool.broken
        # A board that fails only the search says nothing of a solution's rules.
        self.fair = ~self.broken[MOVE_ORDER]

    def __iter__(self) -> Iterator[Mistake]:
        yield from self._too_strict()
        yield from self._too_lax()
        yield from self._wrong_formulas()
        yield from self._wrong_lines()
        yield from self._first_winner_only()
        if self.game.gravity:
            yield from self._wrong_gravity()
        if self.game.exact:
            yield from self._wrong_overlines()

    def _too_strict(self) -> Iterator[Mistake]:
        ply = self.pool.plies
        kinds = {"the empty board": ply == 0}
        kinds["a draw"] = self.pool.standing == STATUSES.index(Status.DRAW)
        for player in "XO":
            won = self.has_line[player]
            kinds[f"a win by {player} on the last cell"] = won & (ply == self.game.area)
            kinds[f"the quickest win by {player}"] = won & (
                ply <= 2 * geometry_of(self.game).shortest
            )
            found = {
                name: self._filled(player, each).sum(0) for name, each in self.directions.items()
            }
            for a, b in combinations(found, 2):
                kinds[f"the {a} and {b} that {player} made in one move"] = found[a] * found[b] > 0
            for name, total in found.items():
                kinds[f"{player}'s {name} of more than {self.game.k}"] = total > 1
            kinds[f"three lines that {player} made in one move"] = sum(found.values()) > 2
        unfinished = ~(self.has_line["X"] | self.has_line["O"])
        for marks_down in sorted({*range(1, 9), self.game.area - 1}):
            kinds[f"an unfinished game after move {marks_down}"] = unfinished & (ply == marks_down)
        yield from ((f"refuses {kind}", boards & self.valid) for kind, boards in kinds.items())

    def _too_lax(self) -> Iterator[Mistake]:
        xs, os = self.pool.xs.sum((1, 2)), self.pool.os.sum((1, 2))
        sizes = {"": True, " on a full board": xs + os == self.game.area, " early on": xs + os < 4}
        for lead, x_won, o_won in product(range(-2, 4), (False, True), (False, True)):
            boards = (
                (xs - os == lead) & (self.has_line["X"] == x_won) & (self.has_line["O"] == o_won)
            )
            winners = " and ".join(compress("XO", (x_won, o_won))) or "neither player"
            counts = f"{'X' if lead > 0 else 'O'} {abs(lead)} ahead" if lead else "equal counts"
            for size, fits in sizes.items():
                if -1 <= lead <= 2 or not size:
                    words = f"accepts a line for {winners}, with {counts}"
                    yield words + size, boards & fits & ~self.valid

    def _wrong_formulas(self) -> Iterator[Mistake]:
        for rule in RULES:
            for words, mutant in mutations(rule.formula):
                # Real solutions often leave out a rule that their other checks make needless.
                for spare in RULES:
                    others = [other.formula for other in RULES if other not in (rule, spare)]
                    wrong = self._accepts([mutant, *others]) != self.valid
                    yield f"{words}, in {rule.name}", wrong & self.fair

    def _wrong_lines(self) -> Iterator[Mistake]:
        for player in "XO":
            total = self._filled(player, self.lines).sum(0)
            for name, group in overlooked(self.game).items():
                seen: Flags = total > self._filled(player, group).sum(0)
                yield from self._seeing(f"overlooks {name} for {player}", {player: seen})
            for name, group in imagined(self.game).items():
                seen = self.has_line[player] | self._filled(player, group).any(0)
                yield from self._seeing(f"gives {player} a win for {name}", {player: seen})

    def _first_winner_only(self) -> Iterator[Mistake]:
        x, o = self.has_line["X"], self.has_line["O"]
        yield from self._seeing("looks for no line of O's once X has one", {"O": o & ~x})
        yield from self._seeing("looks for no line of X's once O has one", {"X": x & ~o})
        stops = {"winner": "XO", "line of equal cells, even empty ones,": "XO."}
        for (way, order), what in product((("first", 1), ("last", -1)), stops):
            seen, looking = {mark: np.zeros_like(x) for mark in "XO."}, np.ones_like(x)
            for line, mark in product(self.lines[::order], stops[what]):
                found = looking & self._filled(mark, [line])[0]
                seen[mark], looking = seen[mark] | found, looking & ~found
            words = f"looks only at the {way} {what} that it finds"
            for _, boards in self._seeing(words, {"X": seen["X"], "O": seen["O"]}):
                yield from ((words, boards & seen[player]) for player in "XO.")

    def _wrong_gravity(self) -> Iterator[Mistake]:
        first = self.game.starters[0]
        arrays, stuck = self.arrays[first], self.broken[MOVE_ORDER]
        afloat, alone = arrays.value(floating), sum(self.broken.values()) == 1
        for player in "XO":
            yield f"lets an {player} float", (afloat & self.marks[player]).any((0, 1)) & alone
        only = alone & (afloat.sum((0, 1)) == 1)
        for axis, name in ((1, "row"), (0, "column")):
            places = afloat.any(axis)
            for place in sorted({0, len(places) // 2, max(0, len(places) - 2), len(places) - 1}):
                yield f"lets a mark float in {name} {place}", places[place] & only
        taken = ~self.marks["."]
        tops = taken & np.concatenate([np.ones_like(taken[:1]), ~taken[:-1]])
        finals = tops & arrays.value(ON_EVERY_LINE)
        x_was_last = np.array([player_at(ply, first) == "X" for ply in self.pool.plies])
        facts = {
            "a possible first move": self.marks[first][-1].any(0),
            "a possible last move": (finals & (self.marks["X"] == x_was_last)).any((0, 1)),
            "a line for X": self.has_line["X"],
            "a line for O": self.has_line["O"],
        }
        for wanted in product((False, True), repeat=len(facts)):
            words = ", ".join(n if w else f"no {n[2:]}" for n, w in zip(facts, wanted, strict=True))
            fits = [boards == w for boards, w in zip(facts.values(), wanted, strict=True)]
            yield f"accepts a board with no move order ({words})", stuck & np.all(fits, 0)
        yield "refuses a full column", self.valid & taken[0].any(0)
        easy = has_greedy_order(arrays.value(FIRST), arrays.value(SECOND), finals | ~tops)
        yield "takes marks back greedily, and never tries again", self.valid & ~easy

    def _wrong_overlines(self) -> Iterator[Mistake]:
        yield "accepts overlines that no order of play can make", self.broken[MOVE_ORDER]
        cells = {player: self.marks[player].reshape(self.game.area, -1) for player in "XO"}
        for player in "XO":
            seen = np.any([cells[player][list(line)].all(0) for line in self.lines], 0)
            yield from self._seeing(f"gives {player} a win for an overline", {player: seen})

    def _seeing(self, words: str, seen: dict[str, Flags]) -> Iterator[Mistake]:
        """A solution that takes these players to have a line on these boards."""
        yield (
            words,
            (self._accepts([rule.formula for rule in RULES], seen) != self.valid) & self.fair,
        )
        misnamed = np.any([seen[player] != self.has_line[player] for player in seen], 0)
        yield words, misnamed & self.valid  # it would name the wrong winner

    def _accepts(self, formulas: list[Formula], seen: dict[str, Flags] | None = None) -> Flags:
        accepted = np.zeros(len(self.valid), bool)
        for first, arrays in self.arrays.items():
            if seen:
                sides = {first: FIRST, OPPONENT[first]: SECOND}
                arrays = arrays.supposing({has_line(sides[p]): seen[p] for p in seen})
            accepted |= np.all([arrays.holds(formula) for formula in formulas], 0)
        return accepted

    def _filled(self, mark: str, lines: list[Line]) -> Flags:
        """For each line and board, whether that mark fills it."""
        cells = self.marks[mark].reshape(self.game.area, -1)
        ends = (self._ends.get(line, []) for line in lines)
        found = (cells[list(a)].all(0) & ~cells[b].any(0) for a, b in zip(lines, ends, strict=True))
        return np.array(list(found), bool).reshape(-1, cells.shape[1])
