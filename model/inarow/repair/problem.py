"""Finds the valid boards among the candidates, which come cheapest first: so it is exact."""

from collections.abc import Iterator
from itertools import takewhile
from math import isqrt, prod

from ..board import Board, indices
from ..explain.clauses import Clauses
from ..expr import Rule
from ..game import Game, Status, check_game
from ..geometry import status_of
from ..search.orders import Orders, search_for
from ..search.work import Work
from ..speedups.compiled import compiled_on, keeps_all
from .cheapest import Option, Pick, cheapest_first
from .choices import Prices, choices, continuations

MAX_CELLS = 10_000

_MARKS = str.maketrans("012", ".XO")
_SEARCH_COST = 20  # setting up a search takes as long as judging this many candidates


def check_size(game: Game, work_limit: int) -> None:
    check_game(game, work_limit)
    if game.area > MAX_CELLS:
        raise ValueError(
            f"repair is limited to {MAX_CELLS:,} cells, and this game has {game.area:,}"
        )


class Problem:
    """Prices for the marks, and what a board must be to count."""

    def __init__(
        self,
        prices: Prices,
        seen: Board,
        game: Game,
        rules: tuple[Rule, ...],
        after: Board | None,
        max_moves: int | None,
        work_limit: int,
    ) -> None:
        if max_moves is not None and (after is None or max_moves < 0):
            raise ValueError("max_moves counts the moves since `after`, and cannot be negative")
        self.seen, self.game, self.rules, self.after = seen, game, rules, after
        self.limit = work_limit
        self._ties: dict[int, int] = {}
        self._cost = 1 + isqrt(game.area) // 4  # a large candidate takes more time and memory
        self.starters, self.most_marks = list(game.starters), game.area
        if after:
            started = map(game.started_by, game.starters)
            self.starters = [
                g.first for g in started if Orders(after, g, work_limit).exist_by_shortcut()
            ]
            max_moves = max_moves if status_of(after, game) is Status.PENDING else 0
            prices = [
                cell if kept == "." else {mark: cell[mark] for mark in cell if mark == kept}
                for cell, kept in zip(prices, after.cells, strict=True)
            ]
        few = None
        if after and max_moves is not None:
            self.most_marks = after.ply + max_moves
            few = continuations(prices, game, after, self.starters, max_moves)
        self.choices: list[list[Option]] = (
            choices(prices, game, self._suspects()) if few is None else [few]
        )

    def solutions(self) -> Iterator[tuple[int, Board]]:
        """Each valid board and its price. The work limit holds from each to the next."""
        work = Work(self.limit)
        for price, xs, os in self._valid(cheapest_first(self.choices), work):
            yield price, self._board(xs, os)
            work.restart()

    def every_solution(self) -> Iterator[Board]:
        """Each valid board, with one work limit for them all."""
        picks = self._valid(cheapest_first(self.choices), Work(self.limit))
        return (self._board(xs, os) for _, xs, os in picks)

    def refuse_if_too_many(self) -> None:
        Work(self.limit).foresee(self._cost * prod(map(len, self.choices)))

    def count_at(self, price: int, tolerance: int) -> int:
        """How many valid boards have this price, give or take."""
        if price not in self._ties:
            picks = takewhile(
                lambda pick: pick[0] <= price + tolerance, cheapest_first(self.choices)
            )
            found = self._valid(picks, Work(self.limit))
            self._ties[price] = sum(pick[0] >= price - tolerance for pick in found)
        return self._ties[price]

    def _valid(self, picks: Iterator[Pick], work: Work) -> Iterator[Pick]:
        keeps = keeps_all(self.rules, self.game)
        for price, xs, os in picks if self.starters else ():
            work.spend(self._cost)
            for first in self.starters:
                kept = keeps(xs, os) if first == "X" else keeps(os, xs)
                if kept and self._is_reached(xs, os, first, work):
                    yield price, xs, os
                    break

    def _is_reached(self, xs: int, os: int, first: str, work: Work) -> bool:
        """The search's part of the verdict, if the rules do not suffice or with `after`."""
        if self.game.rules_suffice and not self.after:
            return True
        if (ply := (xs | os).bit_count()) > self.most_marks:
            return False
        work.spend(self._cost if self.game.rules_suffice else _SEARCH_COST)
        if ply == (self.after.ply if self.after else 0):
            return True
        return search_for(self._board(xs, os), self.game, first, work, self.after).exists()

    def _suspects(self) -> Iterator[int]:
        """The cells that the broken rules blame, the most exact first. They are tried first."""
        game = self.game.started_by(self.game.starters[0])
        clauses = Clauses(self.seen, game, value := compiled_on(self.seen, game, game.first))
        blamed = [clauses.blame(rule.formula) for rule in self.rules if not value(rule.formula)]
        for cells in sorted(blamed, key=int.bit_count):
            yield from indices(cells)

    def _board(self, xs: int, os: int) -> Board:
        # Read as hexadecimal, binary digits can be added without carrying.
        digits = f"{int(f'{xs:b}', 16) + 2 * int(f'{os:b}', 16):0{self.game.area}x}"
        return Board(self.game.rows, self.game.cols, digits[::-1].translate(_MARKS))
