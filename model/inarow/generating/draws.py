"""Looks for a drawn board by local search, since random play almost never ends in one."""

from random import Random

from ..board import Board
from ..game import Game, player_at
from ..geometry import geometry_of

_MOST_SWAPS = 5_000  # enough for Gomoku; where it is not, a draw is rare or impossible


def drawn_board(game: Game, random: Random) -> Board | None:
    """A full board with fair counts and no line, if the min-conflicts heuristic finds one."""
    geometry = geometry_of(game)
    cells = bytearray(ord(player_at(ply, game.starter)) for ply in range(1, game.area + 1))
    random.shuffle(cells)

    def is_on_a_line(index: int) -> bool:
        return geometry.completes_a_line(cells, index)

    def conflicts(*indices: int) -> int:
        return sum(map(is_on_a_line, indices))

    def swap(one: int, other: int) -> None:
        cells[one], cells[other] = cells[other], cells[one]

    swaps = 0
    while swaps < _MOST_SWAPS:
        on_lines = list(filter(is_on_a_line, range(game.area)))
        if not on_lines:
            return Board(game.rows, game.cols, cells.decode())
        for index in on_lines:
            partner = random.randrange(game.area)
            before = conflicts(index, partner)
            swap(index, partner)
            swaps += 1
            after = conflicts(index, partner)
            is_progress = after == 0 or after < before
            if not is_progress:
                swap(index, partner)
    return None
