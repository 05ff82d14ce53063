"""Turns the price of each mark in each cell into choices for a `CandidateTree`.

A choice is of a cell's mark; or with gravity a column's stack; or, when few moves can have been
played, the whole board. The last two leave out only boards that play cannot reach.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import comb

from ..board import Board, bitboard, indices
from ..game import Game, Player, player_at
from ..geometry import geometry_of
from .cheapest import Choice, Option

Prices = Sequence[Mapping[str, int]]
"""For each cell, the price of each mark that it may hold. The first listed wins a tie."""

# Up to these sizes, listing the options takes less time than it saves.
_MOST_STACKS = 20_000
_MOST_CONTINUATIONS = 100_000
_MOST_MOVES_LISTED = 20  # the orders of more moves are too many on any board

_Layer = dict[tuple[int, int], int]  # the price of each board, by X's marks and O's


def choices(prices: Prices, game: Game, suspects: Iterable[int]) -> list[Choice]:
    """A choice for each cell or column, with those that hold `suspects` first."""
    cells = list(dict.fromkeys([*suspects, *range(game.area)]))
    stacks_per_column = 2 ** (game.rows + 1)
    if game.gravity and game.cols * stacks_per_column <= _MOST_STACKS:
        columns = dict.fromkeys(index % game.cols for index in cells)
        return [_stacks(prices, range(col, game.area, game.cols)) for col in columns]
    return [_marks(prices, index) for index in cells]


def continuations(
    prices: Prices, game: Game, after: Board, starters: Iterable[Player], moves: int
) -> Choice | None:
    """Every way to add up to `moves` marks in turn, or None if there are too many to list."""
    empty = after.count(".")
    moves = min(moves, empty)
    if moves > _MOST_MOVES_LISTED:
        return None
    places = comb(game.cols + moves - 1, moves) if game.gravity else comb(empty, moves)
    colourings = comb(moves, moves // 2)
    if max(places, empty) * colourings > _MOST_CONTINUATIONS:
        return None

    # A mark that a cell may not hold costs more than any board can, and is weeded out at the end.
    never = 1 + 2 * sum(abs(price) for cell in prices for price in cell.values())
    start_price = sum(cell.get(mark, never) for cell, mark in zip(prices, after.cells, strict=True))
    start = {(bitboard(after.cells, "X"), bitboard(after.cells, "O")): start_price}
    found = dict(start)
    for first in starters:
        layer = start
        for ply in range(after.ply + 1, after.ply + moves + 1):
            layer = _one_move_on(layer, player_at(ply, first), prices, never, game)
            found |= layer
    return [Option(price, xs, os) for (xs, os), price in found.items() if 2 * price < never]


def _one_move_on(layer: _Layer, mover: Player, prices: Prices, never: int, game: Game) -> _Layer:
    geometry = geometry_of(game)
    following = {}
    for (xs, os), price in layer.items():
        for index in indices(geometry.open_cells(xs | os)):
            added = prices[index].get(mover, never) - prices[index].get(".", never)
            move = _option(added, mover, index)
            following[xs | move.xs, os | move.os] = price + added
    return following


def _stacks(prices: Prices, column: range) -> Choice:
    """Each way to fill a column, given from the top down, with no mark above an empty cell."""
    finished = []
    growing = [Option(0, 0, 0)]
    for height, index in enumerate(reversed(column)):
        above = column[: len(column) - height]
        if all("." in prices[cell] for cell in above):
            to_leave_empty = sum(prices[cell]["."] for cell in above)
            finished += [Option(price + to_leave_empty, xs, os) for price, xs, os in growing]
        tops = [top for top in _marks(prices, index) if top.xs or top.os]
        growing = [
            Option(stack.price + top.price, stack.xs | top.xs, stack.os | top.os)
            for stack in growing
            for top in tops
        ]
    return finished + growing


def _marks(prices: Prices, index: int) -> Choice:
    return [_option(price, mark, index) for mark, price in prices[index].items()]


def _option(price: int, mark: str, index: int) -> Option:
    cell = 1 << index
    return Option(price, cell if mark == "X" else 0, cell if mark == "O" else 0)
