"""Turns the price of each mark in each cell into choices for `cheapest_first`.

A choice is of a cell's mark; or with gravity a column's stack; or, when few moves can have been
played, the whole board. The last two leave out only boards that play cannot reach.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import comb

from ..board import Board, bitboard, indices
from ..game import Game, player_at
from ..geometry import geometry_of
from .cheapest import Option

Prices = Sequence[Mapping[str, int]]
"""For each cell, the price of each mark that it may hold. The first listed wins a tie."""

_MOST_STACKS, _MOST_CONTINUATIONS = 20_000, 100_000


def choices(prices: Prices, game: Game, suspects: Iterable[int]) -> list[list[Option]]:
    """A choice for each cell or column, with those that hold `suspects` first."""
    cells = list(dict.fromkeys([*suspects, *range(game.area)]))
    if game.gravity and game.cols << game.rows + 1 <= _MOST_STACKS:
        columns = dict.fromkeys(index % game.cols for index in cells)
        return [_stacks(prices, range(col, game.area, game.cols)) for col in columns]
    return [[_option(price, mark, i) for mark, price in prices[i].items()] for i in cells]


def continuations(
    prices: Prices, game: Game, after: Board, starters: Iterable[str], moves: int
) -> list[Option] | None:
    """Every way to add up to `moves` marks in turn, or None if there are too many to list."""
    empty = after.count(".")
    moves = min(moves, empty)
    shapes = comb(game.cols + moves - 1, moves) if game.gravity else comb(empty, moves)
    if moves > 20 or max(shapes, empty) * comb(moves, moves // 2) > _MOST_CONTINUATIONS:
        return None
    start = bitboard(after.cells, "X"), bitboard(after.cells, "O")
    # A mark that a cell may not hold costs more than any board can, and is weeded out at the end.
    never = 1 + 2 * sum(abs(price) for cell in prices for price in cell.values())
    base = sum(cell.get(mark, never) for cell, mark in zip(prices, after.cells, strict=True))
    found = {start: base}
    for first in starters:
        layer = {start: base}
        for ply in range(after.ply + 1, after.ply + moves + 1):
            mark, following = player_at(ply, first), {}
            for (xs, os), price in layer.items():
                for index in indices(geometry_of(game).open_cells(xs | os)):
                    more = prices[index].get(mark, never) - prices[index].get(".", never)
                    _, x, o = _option(more, mark, index)
                    following[xs | x, os | o] = price + more
            found |= (layer := following)
    return [Option(price, *marks) for marks, price in found.items() if 2 * price < never]


def _stacks(prices: Prices, column: range) -> list[Option]:
    """Each way to fill a column, given from the top down, with no mark above an empty cell."""
    partial, finished = [Option(0, 0, 0)], list[Option]()
    for height, index in enumerate(reversed(column)):
        above = [prices[cell].get(".") for cell in column[: len(column) - height]]
        if None not in above:
            rest = sum(filter(None, above))
            finished += [Option(price + rest, xs, os) for price, xs, os in partial]
        marks = [
            _option(price, mark, index) for mark, price in prices[index].items() if mark != "."
        ]
        partial = [Option(a + b, xs | x, os | o) for a, xs, os in partial for b, x, o in marks]
    return finished + partial


def _option(price: int, mark: str, index: int) -> Option:
    return Option(price, (mark == "X") << index, (mark == "O") << index)
