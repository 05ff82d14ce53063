"""Puts each question about a board's move orders to the search that suits it."""

from collections.abc import Iterator
from random import Random

from ..board import MOST_CELLS_LISTED, Board, bitboard
from ..game import Game, Status
from ..geometry import geometry_of, status_of
from ..geometry.grid import ExactGrid
from .gravity import GravitySearch
from .last_move import LastMoveSearch, Order
from .overlines import OverlineSearch
from .work import Work


def search_for(
    board: Board, game: Game, first: str, work: Work, start: Board | None = None
) -> LastMoveSearch:
    """The shortcut for this board. `start` must be reachable, unfinished and within it."""
    kind = GravitySearch if game.gravity else LastMoveSearch
    if isinstance(geometry := geometry_of(game), ExactGrid) and any(
        geometry.lengthening(bitboard(board.cells, player)) for player in "XO"
    ):
        kind = OverlineSearch
    return kind(board, game, first, work, start)


class Orders:
    """The move orders that lead to `board`, from `start` or else from the empty board."""

    def __init__(
        self, board: Board, game: Game, work_limit: int, start: Board | None = None
    ) -> None:
        self._board, self._game, self._limit, self._start = board, game, work_limit, start
        self._starters = game.starters if start is None else tuple(self._starters_at(start))
        # With no move to play there is one order, whoever started.
        self._arrived = bool(self._starters) and (board == start if start else not board.ply)
        self._is_small = game.area <= MOST_CELLS_LISTED

    def exist(self) -> bool:
        """Whether there is an order, by the shortcuts."""
        return self._arrived or any(search.exists() for search in self._searches())

    def reach(self) -> bool:
        """The same; but on a small board by python-constraint, which shares nothing with a rule."""
        return next(self._by_model(), None) is not None if self._is_small else self.exist()

    def one(self) -> Order | None:
        """An order, or None."""
        if self._arrived or (self._is_small and not self._game.gravity):
            return next(self.every(), None)
        return next(filter(None, (search.order() for search in self._searches())), None)

    def every(self) -> Iterator[Order]:
        """Each order."""
        if self._arrived or (self._is_small and not self._game.gravity):
            return self._by_model()
        return (order for search in self._searches() for order in search.orders())

    def count(self) -> int:
        """How many orders there are."""
        return 1 if self._arrived else sum(search.count() for search in self._searches())

    def sample(self, random: Random) -> Order | None:
        """A uniformly random order, or None."""
        if self._arrived:
            return []
        shares = {search: search.shares() for search in self._searches()}
        share = random.randrange(sum(shares.values()) or 1)
        for search, size in shares.items():
            if share < size:
                return search.sample(share, random)
            share -= size
        return None

    def last_moves(self) -> list[int]:
        """Every cell that ends some order, row by row."""
        return sorted(cell for search in self._searches() for cell in search.last_moves())

    def _by_model(self) -> Iterator[Order]:
        if self._arrived:
            yield []
            return
        from ..ordering import model_orders  # python-constraint loads only when it is needed

        for first in self._starters:
            for cells in model_orders(self._board, self._game, first, self._start):
                yield [row * self._game.cols + col for row, col in cells]

    def _searches(self) -> Iterator[LastMoveSearch]:
        for first in self._starters:
            search = search_for(self._board, self._game, first, Work(self._limit), self._start)
            if search.finals:
                yield search

    def _starters_at(self, start: Board) -> Iterator[str]:
        """Who could have started a game that reaches `start`, and is free to go on."""
        board, game = self._board, self._game
        if board == start or (board.contains(start) and status_of(start, game) is Status.PENDING):
            for first in game.starters:
                if Orders(start, game.started_by(first), self._limit).exist():
                    yield first


def passes_search(cells: str, game: Game, first: str, work_limit: int) -> bool:
    """The rest of the verdict on a board that keeps the rules, had `first` started."""
    if game.rules_suffice:
        return True
    return Orders(Board(game.rows, game.cols, cells), game.started_by(first), work_limit).exist()
