"""Forward play: make each move in turn. It consults neither the rules nor the search."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle
from typing import NamedTuple

from .board import Board, Cell, bitboard
from .errors import IllegalMoveError, MalformedMovesError
from .game import OPPONENT, Game, Status, player_at
from .geometry import geometry_of, status_of

Move = Cell | int
"""A cell, or with gravity a column from 0."""

_EMPTY = ord(".")


class Played(NamedTuple):
    """A game, as far as it is legal."""

    board: Board
    order: list[int]  # the index of each cell played
    status: Status
    fault: IllegalMoveError | None = None
    refused: Move | None = None  # the move at fault, if it could be read


def play(moves: Iterable[Move], game: Game, name: Callable[[Move], str] = str) -> Played:
    """Play up to the first fault. `name` writes a move for a message."""
    rows, cols, first = game.rows, game.cols, game.starters[0]
    cells = bytearray(b".") * (rows * cols)
    landings = list(range(len(cells) - cols, len(cells)))  # with gravity, for each column
    order: list[int] = []
    fault = refused = None
    try:
        for move, mark in zip(moves, cycle((first + OPPONENT[first]).encode())):
            if isinstance(move, int):
                index = landings[move] if 0 <= move < cols else -1
            else:
                index = _free_cell(move, cells, landings, game)
            if index < 0:
                refused = move
                raise IllegalMoveError(len(order) + 1, _obstacle(move, cells, landings, game, name))
            cells[index] = mark
            landings[index % cols] = index - cols
            order.append(index)
    except IllegalMoveError as error:
        fault = error
    return _cut_at_the_end(Board(rows, cols, cells.decode()), order, game, fault, refused)


def open_cells(board: Board, game: Game) -> Iterator[int]:
    """The index of each cell that a mark could be put in."""
    cells = board.cells
    for index, mark in enumerate(cells):
        beneath = cells[index + board.cols : index + board.cols + 1]
        if mark == "." and not (game.gravity and beneath == "."):
            yield index


def _free_cell(cell: Cell, cells: bytearray, landings: list[int], game: Game) -> int:
    """The cell's index, or -1 if it cannot be played."""
    row, col = cell
    if 0 <= row < game.rows and 0 <= col < game.cols:
        index = row * game.cols + col
        if index == landings[col] if game.gravity else cells[index] == _EMPTY:
            return index
    return -1


def _obstacle(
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


def _cut_at_the_end(
    board: Board, order: list[int], game: Game, fault: IllegalMoveError | None, refused: Move | None
) -> Played:
    """A line once made stays, so it is enough to look for one when all the marks are down."""
    grid, xs, os = geometry_of(game), bitboard(board.cells, "X"), bitboard(board.cells, "O")
    if (status := grid.status(xs, os)) is Status.PENDING:
        return Played(board, order, status, fault, refused)
    end, earlier = len(order), ~(1 << order[-1])
    if grid.status(xs & earlier, os & earlier) is not Status.PENDING:
        end = bisect_left(range(end), True, key=partial(_is_over, board, order, game))
        board, refused = _after(board, order, end), divmod(order[end], game.cols)
        status = status_of(board, game)
    elif not fault or isinstance(fault, MalformedMovesError):
        return Played(board, order, status, fault)
    winner = player_at(end, game.starters[0])
    ending = "the board is full" if status is Status.DRAW else f"{winner} has won"
    fault = IllegalMoveError(end + 1, f"the game is over: {ending}")
    return Played(board, order[:end], status, fault, refused)


def _after(board: Board, order: list[int], ply: int) -> Board:
    cells = bytearray(board.cells, "ascii")
    for index in order[ply:]:
        cells[index] = _EMPTY
    return Board(board.rows, board.cols, cells.decode())


def _is_over(board: Board, order: list[int], game: Game, ply: int) -> bool:
    return status_of(_after(board, order, ply), game) is not Status.PENDING
