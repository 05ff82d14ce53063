"""Finds the valid boards among the candidates, which come cheapest first: so it is exact."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from math import isqrt, prod
from random import Random

from ..board import Board, board_of, indices
from ..explain.clauses import Clauses
from ..expr import Rule
from ..game import WORK_LIMIT, Game, Player, Status, check_game
from ..geometry import status_of
from ..rules import count_relation
from ..search.orders import Orders, search_for
from ..search.work import Work
from ..speedups.compiled import compiled_on, keeps_all
from .cheapest import Candidate, CandidateTree, cheapest_first
from .choices import Prices, choices, continuations
from .lead import LeadBound, deepest_first, excess_lead, in_plain_order

MAX_REPAIRED_CELLS = 10_000

_SEARCH_COST = 20  # setting up a search takes as long as judging this many candidates
_LEAST_EXCESS_BOUNDED = 4  # a smaller excess lead takes at most two changes, which are soon found
_MOST_BOUNDS = 1_000_000  # the entries of a `LeadBound` that can be filled in about a second


def check_size(game: Game, work_limit: int) -> None:
    """Refuse what is not a game, or is too large to repair."""
    check_game(game, work_limit)
    if game.area > MAX_REPAIRED_CELLS:
        raise ValueError(
            f"repair is limited to {MAX_REPAIRED_CELLS:,} cells, and this game has {game.area:,}"
        )


class Candidates:
    """The boards that `prices` allows, and what one of them must be to count as valid."""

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
        self.seen = seen
        self.game = game
        self._rules = rules
        self._after = after
        self._work_limit = work_limit
        self._ties: dict[int, int] = {}
        self._cost = 1 + isqrt(game.area) // 4  # a large candidate takes more time and memory
        self._starters = game.starters
        self._most_marks = game.area

        whole_boards = None
        if after is not None:
            self._starters = _starters_reaching(after, game, work_limit)
            prices = _keeping_the_marks_of(after, prices)
            if status_of(after, game) is not Status.PENDING:
                max_moves = 0
            if max_moves is not None:
                self._most_marks = after.ply + max_moves
                whole_boards = continuations(prices, game, after, self._starters, max_moves)
        self._choices = [whole_boards or []]
        if whole_boards is None:
            self._choices = choices(prices, game, self._suspects())

    def valid_by_price(self) -> Iterator[tuple[int, Board]]:
        """Each valid board and its price. The work limit holds from each to the next."""
        work = Work(self._work_limit)
        for valid in self._valid(self._candidates(), work):
            yield valid.price, self._board(valid)
            work.restart()

    def every_valid(self) -> Iterator[Board]:
        """Each valid board, with one work limit for them all."""
        if all(self._choices):
            candidates = cheapest_first(CandidateTree(self._choices))
            yield from map(self._board, self._valid(candidates, Work(self._work_limit)))

    def refuse_if_too_many(self) -> None:
        """Raise `WorkLimitError` at once, if trying them all is sure to."""
        Work(self._work_limit).foresee(self._cost * prod(map(len, self._choices)))

    def count_at(self, price: int, tolerance: int) -> int:
        """How many valid boards have this price, give or take the tolerance."""
        if price not in self._ties:
            no_dearer = takewhile(lambda each: each.price <= price + tolerance, self._candidates())
            valid = self._valid(no_dearer, Work(self._work_limit))
            self._ties[price] = sum(each.price >= price - tolerance for each in valid)
        return self._ties[price]

    def _candidates(self) -> Iterator[Candidate]:
        """Candidates, in an order that has the valid ones cheapest first."""
        if not all(self._choices) or not self._starters:
            return iter(())
        tree = CandidateTree(self._choices)
        leads = _leads_under(self._starters)
        excess = excess_lead(tree.root.xs, tree.root.os, leads)
        is_worth_bounding = _LEAST_EXCESS_BOUNDED <= excess <= _MOST_BOUNDS // len(self._choices)
        if not (is_worth_bounding and self._counts_must_fit):
            return cheapest_first(tree)

        # Which of several equal repairs comes first should not depend on the bound. So the plain
        # order is given up only where, without the bound, it could not have reached any.
        bound = LeadBound(tree, leads)
        if not bound.cheaper_candidates_outnumber(max(self._work_limit, WORK_LIMIT) // self._cost):
            return in_plain_order(bound)
        # Taken in order, the changes would lie side by side, and make lines of their own.
        shuffled = Random(0).sample(self._choices, len(self._choices))
        return deepest_first(LeadBound(CandidateTree(shuffled), leads))

    @cached_property
    def _counts_must_fit(self) -> bool:
        """Whether a board can only be valid if its counts fit alternate turns."""
        is_searched = self._after is not None or not self.game.rules_suffice
        if is_searched or count_relation in self._rules:
            return True
        from ..solvers.sympy_arithmetic import follows_at_every_size  # it loads SymPy

        return follows_at_every_size(count_relation, self._rules)

    def _valid(self, candidates: Iterator[Candidate], work: Work) -> Iterator[Candidate]:
        if not self._starters:
            return
        keeps = keeps_all(self._rules, self.game)
        for candidate in candidates:
            xs = candidate.xs
            os = candidate.os
            work.spend(self._cost)
            for first in self._starters:
                keeps_rules = keeps(xs, os) if first == "X" else keeps(os, xs)
                if keeps_rules and self._passes_search(candidate, first, work):
                    yield candidate
                    break

    def _passes_search(self, candidate: Candidate, first: Player, work: Work) -> bool:
        """Whether play reaches the board, where the rules do not suffice or there is an `after`."""
        after = self._after
        if self.game.rules_suffice and after is None:
            return True
        ply = (candidate.xs | candidate.os).bit_count()
        if ply > self._most_marks:
            return False
        work.spend(self._cost if self.game.rules_suffice else _SEARCH_COST)
        if ply == (0 if after is None else after.ply):
            return True
        return search_for(self._board(candidate), self.game, first, work, after).exists()

    def _suspects(self) -> Iterator[int]:
        """The cells that the broken rules blame, the most exact first. They are tried first."""
        first = self.game.starter
        game = self.game.started_by(first)
        value = compiled_on(self.seen, game, first)
        clauses = Clauses(self.seen, game, value)
        blamed = [clauses.blame(rule.formula) for rule in self._rules if not value(rule.formula)]
        for cells in sorted(blamed, key=int.bit_count):
            yield from indices(cells)

    def _board(self, candidate: Candidate) -> Board:
        return board_of(self.game.rows, self.game.cols, candidate.xs, candidate.os)


def _starters_reaching(board: Board, game: Game, work_limit: int) -> tuple[Player, ...]:
    return tuple(
        first
        for first in game.starters
        if Orders(board, game.started_by(first), work_limit).exist_by_shortcut()
    )


def _keeping_the_marks_of(board: Board, prices: Prices) -> Prices:
    """The prices, with no choice left in the cells that the board has marked."""
    return [
        cell if kept == "." else {mark: price for mark, price in cell.items() if mark == kept}
        for cell, kept in zip(prices, board.cells, strict=True)
    ]


def _leads_under(starters: tuple[Player, ...]) -> range:
    """The leads that X can have over O, when turns alternate."""
    least = -1 if "O" in starters else 0
    most = 1 if "X" in starters else 0
    return range(least, most + 1)
