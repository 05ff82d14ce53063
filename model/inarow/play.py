"""Forward play: make each move in turn. It consults neither the rules nor the search."""

from collections.abc import Callable, Iterable
from itertools import count, cycle
from typing import NamedTuple

from .board import Board, Cell
from .errors import IllegalMoveError
from .game import OPPONENT, Game, Status
from .geometry import geometry_of

Move = Cell | int
"""A cell, or with gravity a column from 0."""

_X, _EMPTY = b"X."


class Played(NamedTuple):
    """A game, as far as it is legal."""

    board: Board
    order: list[int]  # the index of each cell played
    status: Status
    fault: IllegalMoveError | None = None
    refused: Move | None = None  # the move at fault, if it could be read


def play(moves: Iterable[Move], game: Game, name: Callable[[Move], str] = str) -> Played:
    """Play up to the first fault. `name` writes a move for a message."""
    geometry, cols, area, first = geometry_of(game), game.cols, game.area, game.starters[0]
    cells, order = bytearray(b".") * area, list[int]()
    start, steps, full = geometry.counters
    movers, others = start, start  # how near each player is to each line
    landings = list(range(area - cols, area))  # with gravity, the next cell of each column
    status, over, fault, refused = Status.PENDING, False, None, None
    marks = cycle((first + OPPONENT[first]).encode())
    try:
        for move, mark, ply in zip(moves, marks, count(1)):
            if isinstance(move, int):
                index = landings[move] if 0 <= move < cols else -1
            else:
                index = _free_cell(move, cells, landings, game)
            if over or index < 0:
                refused = move
                reason = _ending(status) if over else _why_not(move, cells, landings, game, name)
                raise IllegalMoveError(ply, reason)
            cells[index], landings[index % cols] = mark, index - cols
            order.append(index)
            movers += steps[index]
            has_line = movers & full != 0 and geometry.completes_a_line(cells, index)
            movers, others = others, movers
            if over := has_line or ply == area:
                status = game.status(has_line and mark == _X, has_line and mark != _X, full=True)
    except IllegalMoveError as error:  # which may also come from reading the moves
        fault = error
    return Played(Board(game.rows, cols, cells.decode()), order, status, fault, refused)


def _free_cell(cell: Cell, cells: bytearray, landings: list[int], game: Game) -> int:
    """The cell's index, or -1 if it cannot be played."""
    row, col = cell
    if 0 <= row < game.rows and 0 <= col < game.cols:
        index = row * game.cols + col
        if index == landings[col] if game.gravity else cells[index] == _EMPTY:
            return index
    return -1


def _ending(status: Status) -> str:
    return (
        f"the game is over: {f'{status.winner} has won' if status.winner else 'the board is full'}"
    )


def _why_not(
    move: Move, cells: bytearray, landings: list[int], game: Game, name: Callable[[Move], str]
) -> str:
    if isinstance(move, int):
        problem = "full" if 0 <= move < game.cols else f"off the {game.cols}-column board"
        return f"{name(move)} is {problem}"
    row, col = move
    if not (0 <= row < game.rows and 0 <= col < game.cols):
        return f"{name(move)} is off the {game.rows}x{game.cols} board"
    if (mark := cells[row * game.cols + col]) != _EMPTY:
        return f"{name(move)} is already taken by {chr(mark)}"
    return f"{name(move)} is in mid-air; a mark falls to {name(divmod(landings[col], game.cols))}"
