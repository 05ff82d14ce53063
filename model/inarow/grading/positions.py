"""Forward play with a memory, for checking many move orders that share most of their steps."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..board import Board, Cell
from ..game import Game
from ..play import play, played_game
from ..problem.model import Solution

_Position = dict[Cell, Any]
"""The moves that have been played from a position, each with the position that it leads to."""


class PlayedPositions:
    """The graph of the positions and moves in the legal games so far. If either may start, X's."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._empty = "." * game.area
        self._positions = defaultdict[str, _Position](dict)  # by their cells

    def first_illegal(
        self, solutions: Iterable[Solution], board: Board
    ) -> tuple[Solution | None, int]:
        """The first solution that is no legal game of this board, and how many came before it."""
        plies = tuple(range(1, board.ply + 1))
        opening = self._positions[self._empty]
        ending = self._positions[board.cells]
        legal = 0
        for solution in solutions:
            played_at = {}
            try:
                for cell, ply in solution.items():
                    played_at[ply] = cell
                position = opening
                for ply in plies:
                    position = position[played_at[ply]]
                is_known = position is ending
            except (KeyError, TypeError):  # a move is new, a ply has no mark, or a value is a list
                is_known = False
            if not is_known and not self._play([played_at.get(ply) for ply in plies], board):
                return solution, legal
            legal += 1
        return None, legal

    def _play(self, moves: list[Any], board: Board) -> bool:
        """Whether the moves are a legal game that ends on the board."""
        if None in moves:
            return False
        game = played_game(board, moves, self._game)
        if game.first not in self._game.starters or play(moves, game).cells != board.cells:
            return False
        if game.first == self._game.starter:
            self._remember(moves, board)
        return True

    def _remember(self, moves: list[Cell], board: Board) -> None:
        position = self._positions[self._empty]
        for ply, cell in enumerate(moves, 1):
            if cell not in position:
                position[cell] = self._positions[_with_only(moves[:ply], board)]
            position = position[cell]


def _with_only(moves: list[Cell], board: Board) -> str:
    """The board's cells after just these of its moves."""
    if len(moves) == board.ply:
        return board.cells
    cells = ["."] * len(board.cells)
    for row, col in moves:
        cells[row * board.cols + col] = board[row, col]
    return "".join(cells)
