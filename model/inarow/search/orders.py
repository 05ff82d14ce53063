"""Puts each question about a board's move orders to the search that suits it."""

from collections.abc import Iterator, Sequence
from random import Random

from ..board import Board
from ..game import Game, Status
from ..geometry import status_of
from .gravity import GravitySearch
from .last_move import LastMoveSearch
from .work import Work

MODEL_CELLS = 12  # up to this size, without gravity, orders come from the full model

Order = Sequence[int]
"""The index of each cell played."""


class Orders:
    """The move orders that lead to `board`, from `start` or else from the empty board."""

    def __init__(
        self, board: Board, game: Game, work_limit: int, start: Board | None = None
    ) -> None:
        self._board, self._game, self._limit, self._start = board, game, work_limit, start
        self._starters = game.starters if start is None else tuple(self._starters_at(start))
        # With no move to play there is one order, whoever started.
        self._arrived = bool(self._starters) and (board == start if start else not board.ply)

    def exist(self) -> bool:
        """Whether there is an order."""
        return self._arrived or any(
            leads_to(self._board, self._game, first, self._start, Work(self._limit))
            for first in self._starters
        )

    def one(self) -> Order | None:
        """An order, or None."""
        if self._game.gravity and not self._arrived:
            return next(filter(None, map(GravitySearch.order, self._drops())), None)
        if self._arrived or self._game.area <= MODEL_CELLS:
            return next(self.every(), None)
        return next((deals.order(final) for deals, final in self._endings()), None)

    def every(self) -> Iterator[Order]:
        """Each order."""
        if self._arrived:
            yield []
        elif self._game.gravity:
            for drops in self._drops():
                yield from drops.orders()
        elif self._game.area <= MODEL_CELLS:
            from ..ordering import model_orders  # python-constraint loads only when it is needed

            for first in self._starters:
                for cells in model_orders(self._board, self._game, first, self._start):
                    yield [row * self._game.cols + col for row, col in cells]
        else:
            for deals, final in self._endings():
                yield from deals.orders(final)

    def count(self) -> int:
        """How many orders there are."""
        if self._arrived:
            return 1
        if self._game.gravity:
            return sum(map(GravitySearch.count, self._drops()))
        endings = list(self._endings())
        return len(endings) * endings[0][0].orders_for_each_final() if endings else 0

    def sample(self, random: Random) -> Order | None:
        """A uniformly random order, or None."""
        if self._arrived:
            return []
        if self._game.gravity:
            counts = {drops: drops.count() for drops in self._drops()}
            ticket = random.randrange(sum(counts.values()) or 1)
            for drops, count in counts.items():
                if ticket < count:
                    return drops.order_number(ticket)
                ticket -= count
        elif endings := list(self._endings()):
            deals, final = random.choice(endings)  # each ending has the same number of orders
            return deals.order(final, random)
        return None

    def last_moves(self) -> list[int]:
        """Every cell that ends some order, row by row."""
        if self._game.gravity:
            return sorted(cell for drops in self._drops() for cell in drops.last_moves())
        return sorted(final for _, final in self._endings())

    def _starters_at(self, start: Board) -> Iterator[str]:
        """Who could have started a game that reaches `start`, and is free to go on."""
        board, game = self._board, self._game
        if board == start or (board.contains(start) and status_of(start, game) is Status.PENDING):
            for first in game.starters:
                if Orders(start, game.started_by(first), self._limit).exist():
                    yield first

    def _endings(self) -> Iterator[tuple[LastMoveSearch, int]]:
        """Each starter's deals, with each of their final marks."""
        for first in self._starters:
            deals = LastMoveSearch(self._board, self._game, first, self._start)
            yield from ((deals, final) for final in deals.finals())

    def _drops(self) -> Iterator[GravitySearch]:
        """A search for each starter under whom there would be an order, but for gravity."""
        for first in self._starters:
            if (
                next(LastMoveSearch(self._board, self._game, first, self._start).finals(), None)
                is not None
            ):
                yield GravitySearch(self._board, self._game, first, Work(self._limit), self._start)


def leads_to(board: Board, game: Game, first: str, start: Board | None, work: Work) -> bool:
    """Whether one move or more lead to `board` from `start`, which is reachable and unfinished."""
    if next(LastMoveSearch(board, game, first, start).finals(), None) is None:
        return False
    return not game.gravity or GravitySearch(board, game, first, work, start).order() is not None
