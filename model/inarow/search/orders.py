"""Puts each question about a board's move orders to the search that suits it."""

from collections.abc import Iterator
from random import Random

from ..board import MOST_CELLS_LISTED, Board, bitboard
from ..game import Game, Player, Status
from ..geometry import geometry_of, status_of
from ..geometry.grid import ExactGrid
from .base import Order, Search
from .chance import holder_of
from .gravity import GravitySearch
from .last_move import LastMoveSearch
from .overlines import OverlineSearch
from .work import Work


def search_for(
    board: Board, game: Game, first: Player, work: Work, start: Board | None = None
) -> Search:
    """The shortcut for this board. `start` must be reachable, unfinished and within it."""
    if game.gravity:
        return GravitySearch(board, game, first, work, start)
    if _has_overline(board, game):
        return OverlineSearch(board, game, first, work, start)
    return LastMoveSearch(board, game, first, work, start)


def _has_overline(board: Board, game: Game) -> bool:
    geometry = geometry_of(game)
    if not isinstance(geometry, ExactGrid):
        return False
    return any(geometry.lengthening(bitboard(board.cells, player)) for player in "XO")


class Orders:
    """The move orders that lead to `board`, from `start` or else from the empty board."""

    def __init__(
        self, board: Board, game: Game, work_limit: int, start: Board | None = None
    ) -> None:
        self._board = board
        self._game = game
        self._work_limit = work_limit
        self._start = start
        # With no move to play there is one order, whoever started.
        if start is None:
            self._starters = game.starters
            self._needs_no_move = board.ply == 0
        else:
            self._starters = self._starters_through(start)
            self._needs_no_move = board == start and len(self._starters) > 0

    def exist_by_shortcut(self) -> bool:
        """Whether there is an order. This is quick on a board of any size."""
        return self._needs_no_move or any(search.exists() for search in self._searches())

    def exist_by_model(self) -> bool:
        """Whether python-constraint finds an order. It is sure to finish only on a small board."""
        return next(self._by_model(), None) is not None

    def one(self) -> Order | None:
        """An order, or None."""
        if self._come_from_the_model():
            return next(self._by_model(), None)
        for search in self._searches():
            order = search.order()
            if order is not None:
                return order
        return None

    def every(self) -> Iterator[Order]:
        """Each order."""
        if self._come_from_the_model():
            return self._by_model()
        return (order for search in self._searches() for order in search.orders())

    def count(self) -> int:
        """How many orders there are."""
        if self._needs_no_move:
            return 1
        return sum(search.count() for search in self._searches())

    def sample(self, random: Random) -> Order | None:
        """A uniformly random order, or None."""
        if self._needs_no_move:
            return []
        tickets = {search: search.tickets() for search in self._searches()}
        total = sum(tickets.values())
        if total == 0:
            return None
        search, ticket = holder_of(random.randrange(total), tickets)
        return search.sample(ticket, random)

    def last_moves(self) -> list[int]:
        """Every cell that ends some order, row by row."""
        return sorted(cell for search in self._searches() for cell in search.last_moves())

    def _come_from_the_model(self) -> bool:
        """Whether python-constraint gives the orders. It can stall with gravity, or many marks."""
        is_easy = self._game.area <= MOST_CELLS_LISTED and not self._game.gravity
        return is_easy or self._needs_no_move

    def _by_model(self) -> Iterator[Order]:
        if self._needs_no_move:
            yield []
            return
        from ..ordering import model_orders  # python-constraint loads only when it is needed

        for first in self._starters:
            for cells in model_orders(self._board, self._game, first, self._start):
                yield [row * self._game.cols + col for row, col in cells]

    def _searches(self) -> Iterator[Search]:
        """A search for each player whose start would let some mark come last."""
        for first in self._starters:
            search = search_for(self._board, self._game, first, Work(self._work_limit), self._start)
            if search.finals:
                yield search

    def _starters_through(self, start: Board) -> tuple[Player, ...]:
        """Who could have started a game that reaches `start`, and is free to go on to the board."""
        game = self._game
        can_go_on = self._board.contains(start) and status_of(start, game) is Status.PENDING
        if self._board != start and not can_go_on:
            return ()
        return tuple(
            first
            for first in game.starters
            if Orders(start, game.started_by(first), self._work_limit).exist_by_shortcut()
        )


def passes_search(cells: str, game: Game, first: Player, work_limit: int) -> bool:
    """Whether a board that keeps the rules has a move order, had `first` started."""
    if game.rules_suffice:
        return True
    board = Board(game.rows, game.cols, cells)
    return Orders(board, game.started_by(first), work_limit).exist_by_shortcut()
