"""Reads and writes a list of moves. Whether they are legal is for `play` to say."""

from collections.abc import Iterable, Mapping, Sequence

from ..board import Array, Cell
from ..errors import IllegalMoveError
from ..game import Game
from .move_reader import RECORDS, MoveReader, is_on_the_board
from .notations import NotationName, notation_of
from .psq import write_psq
from .sgf import write_sgf

MovesLike = str | Iterable[Sequence[object] | int | str | Mapping[str, object] | Array] | Array
"""Any spelling of a game's moves: text, or a list of pairs, columns, words or objects."""


def read_moves(
    text: MovesLike, game: Game | None = None, *, notation: NotationName | None = None
) -> list[Cell]:
    """Read a game's moves, without playing them.

    Args:
        text: The moves, as text or as a list.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.

    Returns:
        The (row, col) of each move.

    Raises:
        MalformedMovesError: If `text` is not a list of moves.
        IllegalMoveError: If a move is off the board, into a full column, or out of turn.

    >>> read_moves("5 1 9", notation="cells1")
    [(1, 1), (0, 0), (2, 2)]
    """
    written = MoveReader(game, notation).read(text)
    game = written.game
    cells = []
    landing_rows = [game.rows - 1] * game.cols
    for number, move in enumerate(written.in_turn(written.starter), 1):
        if not is_on_the_board(move, game):
            problem = f"{written.name(move)} is off the {game.rows}x{game.cols} board"
            raise IllegalMoveError(number, problem)
        row, col = (landing_rows[move], move) if isinstance(move, int) else move
        if row < 0:
            raise IllegalMoveError(number, f"{written.name(move)} is full")
        cells.append((row, col))
        landing_rows[col] = row - 1
    return cells


def write_moves(
    moves: MovesLike, game: Game | None = None, notation: NotationName = "pairs"
) -> str:
    """Write a game's moves as text, which `read_moves` reads back.

    Args:
        moves: A list of (row, col), such as a witness.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: "pairs", "pairs1", "cells0", "cells1", "columns0", "columns1", "letters", "psq"
            or "sgf".

    Returns:
        The text.

    Raises:
        IllegalMoveError: If `moves` is not a list of moves on the board.
        ValueError: If the notation cannot write this game's moves.

    >>> from inarow import GOMOKU
    >>> write_moves([(7, 7), (8, 7)], GOMOKU, "letters")
    'h8 h7'
    """
    reader = MoveReader(game, notation)
    if notation in RECORDS:
        write = write_psq if notation == "psq" else write_sgf
        return write(read_moves(moves, reader.record_game), reader.record_game)
    return notation_of(notation, reader.game).write(read_moves(moves, reader.game))
