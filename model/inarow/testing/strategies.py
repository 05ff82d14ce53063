"""Hypothesis strategies. What they give shrinks toward fewer marks, and keeps its validity."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from hypothesis import strategies as st

from ..board import Board, Cell, Mark
from ..game import TIC_TAC_TOE, Game, Player, check_game
from ..generating.playouts import Playout, play_out
from ..validator import is_valid

__all__ = ["boards", "games"]

_MOST_MOVES = 400  # Hypothesis gives up on much longer lists


def games(game: Game = TIC_TAC_TOE) -> st.SearchStrategy[list[Cell]]:
    """A strategy for legal games, finished or not.

    Args:
        game: The size, the k and the rest. If either player may start, X does.

    Returns:
        A Hypothesis strategy, whose examples are lists of (row, col) moves.

    >>> from hypothesis import find
    >>> find(games(), lambda moves: len(moves) == 2)
    [(0, 0), (0, 1)]
    """
    return _choices(game).map(lambda choices: _play(game, choices, game.starter).moves)


def boards(game: Game = TIC_TAC_TOE, valid: bool | None = None) -> st.SearchStrategy[Board]:
    """A strategy for boards.

    Args:
        game: The size, the k and the rest.
        valid: True for reachable boards, False for some a few changes from those, None for both.

    Returns:
        A Hypothesis strategy, whose examples are each a `Board`.

    >>> from hypothesis import find
    >>> find(boards(valid=False), lambda board: True).ply
    1
    """
    playouts = st.builds(partial(_play, game), _choices(game), st.sampled_from(game.starters))
    played = playouts.map(lambda playout: playout.board)
    if valid:
        return played
    cells = st.integers(0, game.area - 1).map(lambda index: divmod(index, game.cols))
    marks: st.SearchStrategy[Mark] = st.sampled_from(["O", "X", "."])
    changes = st.lists(st.tuples(cells, marks), min_size=1, max_size=2 * game.k)
    spoiled = st.builds(_changed, played, changes).filter(lambda board: not is_valid(board, game))
    return played | spoiled if valid is None else spoiled


def _choices(game: Game) -> st.SearchStrategy[list[int]]:
    """A number for each move, of which any list at all is a game. So shrinking cannot spoil it."""
    check_game(game)
    choice = st.integers(0, game.area - 1)
    most = min(game.area, _MOST_MOVES)
    short = st.lists(choice, max_size=most)
    # Left to itself, Hypothesis keeps lists too short for most games to finish.
    any_length = st.integers(0, most).flatmap(lambda n: st.lists(choice, min_size=n, max_size=n))
    return short | any_length


def _play(game: Game, choices: Sequence[int], first: Player) -> Playout:
    unused = iter(choices)
    return play_out(game, first, len(choices), lambda cells: cells[next(unused) % len(cells)])


def _changed(board: Board, changes: list[tuple[Cell, Mark]]) -> Board:
    for cell, mark in changes:
        board = board.with_mark(cell, mark)
    return board
