"""Plays a game forwards, with each move picked by a caller's choice, which may be random."""

from collections.abc import Callable
from typing import NamedTuple

from ..board import Board, Cell, empty_board
from ..game import Game, Player, Status, player_at
from ..geometry import open_cells, status_of


class Playout(NamedTuple):
    board: Board
    moves: list[Cell]


def play_out(
    game: Game, first: Player, most_moves: int, choose: Callable[[list[int]], int]
) -> Playout:
    """Play until the game ends or has `most_moves`. `choose` picks among the open cells."""
    board = empty_board(game.rows, game.cols)
    moves: list[Cell] = []
    while len(moves) < most_moves and status_of(board, game) is Status.PENDING:
        cell = divmod(choose(list(open_cells(board, game))), game.cols)
        moves.append(cell)
        board = board.with_mark(cell, player_at(len(moves), first))
    return Playout(board, moves)
