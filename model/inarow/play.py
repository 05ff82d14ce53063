"""Forward play: make each move in turn. It consults neither the rules nor the search."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .board import Board, Cell, Move
from .errors import IllegalMoveError
from .game import Game, Player, Status
from .geometry import geometry_of

_X = ord("X")
_O = ord("O")
_EMPTY = ord(".")
_PENDING = Status.PENDING  # since an enum is slow to look a member up
_NOWHERE = -1  # in place of a cell's index


class Played(NamedTuple):
    """A game, as far as it is legal."""

    cells: str
    game: Game
    order: list[int]  # the index of each cell played
    status: Status
    first: Player
    fault: IllegalMoveError | None = None
    refused: Move | None = None  # the move at fault, if it could be read

    @property
    def board(self) -> Board:
        """The position that it reaches."""
        return Board(self.game.rows, self.game.cols, self.cells)


def play(
    moves: Iterable[Move], game: Game, name: Callable[[Move], str] = str, unnumbered: int = 0
) -> Played:
    """Play up to the first fault.

    For its message, `name` writes a move, and the first `unnumbered` moves are not counted.
    """
    geometry = geometry_of(game)
    first = game.starter
    cols = game.cols
    area = game.area
    cells = bytearray(b".") * area
    landings = list(range(area - cols, area))  # the next cell of each column; below 0 when full
    mark, others_mark = (_X, _O) if first == "X" else (_O, _X)
    # How near the player to move, and the other, are to each line.
    no_marks, steps, full_lines = geometry.counters
    counters = others_counters = no_marks
    order = []
    status = _PENDING
    fault = refused = None
    to_play = iter(moves)
    try:
        for move in to_play:
            if type(move) is int:
                index = landings[move] if 0 <= move < cols else _NOWHERE
            else:
                index = _free_cell(move, cells, landings, game)  # type: ignore[arg-type]
            if index < 0:
                refused = move
                break
            cells[index] = mark
            landings[index % cols] = index - cols
            order.append(index)
            counters += steps[index]
            if counters & full_lines and geometry.completes_a_line(cells, index):
                status = game.status(mark == _X, mark == _O, full=False)
                refused = next(to_play, None)
                break
            counters, others_counters = others_counters, counters
            mark, others_mark = others_mark, mark
    except IllegalMoveError as error:  # which comes from reading the moves
        fault = error
    if status is _PENDING and len(order) == area:
        status = Status.DRAW
    if refused is not None:
        is_over = status is not _PENDING
        reason = ending(status) if is_over else _why_not(refused, cells, landings, game, name)
        fault = IllegalMoveError(len(order) + 1 - unnumbered, reason)
    return Played(cells.decode(), game, order, status, first, fault, refused)


def _free_cell(cell: Cell, cells: bytearray, landings: list[int], game: Game) -> int:
    """The cell's index, if it can be played."""
    row, col = cell
    if not (0 <= row < game.rows and 0 <= col < game.cols):
        return _NOWHERE
    index = row * game.cols + col
    if game.gravity:
        return index if index == landings[col] else _NOWHERE
    return index if cells[index] == _EMPTY else _NOWHERE


def ending(status: Status) -> str:
    """Why no move can follow, in a game with this status."""
    if status.winner is None:
        return "the game is over: the board is full"
    return f"the game is over: {status.winner} has won"


def _why_not(
    move: Move, cells: bytearray, landings: list[int], game: Game, name: Callable[[Move], str]
) -> str:
    """Why a move cannot be played in a game that is not over."""
    if isinstance(move, int):
        problem = "full" if 0 <= move < game.cols else f"off the {game.cols}-column board"
        return f"{name(move)} is {problem}"
    row, col = move
    if not (0 <= row < game.rows and 0 <= col < game.cols):
        return f"{name(move)} is off the {game.rows}x{game.cols} board"
    mark = cells[row * game.cols + col]
    if mark != _EMPTY:
        return f"{name(move)} is already taken by {chr(mark)}"
    landing = divmod(landings[col], game.cols)
    return f"{name(move)} is in mid-air; a mark falls to {name(landing)}"


def played_game(board: Board, moves: Sequence[Cell], game: Game) -> Game:
    """The game, started by whoever has the first of these moves on the board."""
    if not moves:
        return game
    return game.started_by("X" if board[moves[0]] == "X" else "O")
