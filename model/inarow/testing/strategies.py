"""Hypothesis strategies. What they give shrinks toward fewer marks, and keeps its validity."""

from collections.abc import Sequence

from hypothesis import strategies as st

from ..board import Board, Cell
from ..game import TIC_TAC_TOE, Game, Status, check_game, player_at
from ..geometry import open_cells, status_of
from ..validator import is_valid

__all__ = ["boards", "games"]


def games(game: Game = TIC_TAC_TOE) -> st.SearchStrategy[list[Cell]]:
    """Legal games, finished or not, as lists of moves.

    >>> from hypothesis import find
    >>> find(games(), lambda moves: len(moves) == 2)
    [(0, 0), (0, 1)]
    """
    return _choices(game).map(lambda choices: _play(choices, game, game.starters[0])[1])


def boards(game: Game = TIC_TAC_TOE, valid: bool | None = None) -> st.SearchStrategy[Board]:
    """Reachable boards, unreachable ones a few changes away from those, or with None both.

    >>> from hypothesis import find
    >>> find(boards(valid=False), lambda board: True).ply
    1
    """
    starters = st.sampled_from(game.starters)
    played = st.builds(lambda c, first: _play(c, game, first)[0], _choices(game), starters)
    if valid:
        return played
    cells = st.integers(0, game.area - 1).map(lambda index: divmod(index, game.cols))
    changes = st.lists(st.tuples(cells, st.sampled_from("OX.")), min_size=1, max_size=2 * game.k)
    spoiled = st.builds(_changed, played, changes).filter(lambda board: not is_valid(board, game))
    return played | spoiled if valid is None else spoiled


def _choices(game: Game) -> st.SearchStrategy[list[int]]:
    """A number for each move, of which any list at all is a game. So shrinking cannot spoil it."""
    check_game(game)
    choice, most = st.integers(0, game.area - 1), min(game.area, 400)
    some = st.lists(choice, max_size=most)
    # Left to itself, Hypothesis keeps lists too short for most games to finish.
    return some | st.integers(0, most).flatmap(lambda n: st.lists(choice, min_size=n, max_size=n))


def _play(choices: Sequence[int], game: Game, first: str) -> tuple[Board, list[Cell]]:
    board, moves = Board(game.rows, game.cols, "." * game.area), list[Cell]()
    for choice in choices:
        if status_of(board, game) is not Status.PENDING:
            break
        cells = list(open_cells(board, game))
        moves.append(divmod(cells[choice % len(cells)], game.cols))
        board = board.with_mark(moves[-1], player_at(len(moves), first))
    return board, moves


def _changed(board: Board, changes: list[tuple[Cell, str]]) -> Board:
    for cell, mark in changes:
        board = board.with_mark(cell, mark)
    return board
