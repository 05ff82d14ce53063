"""Referees a game that is given as moves, in any notation."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain

from .board import BoardLike, Cell
from .errors import IllegalMoveError, option
from .formats.boards import CellOrder, Symbols
from .formats.moves import MoveReader, MovesLike
from .formats.notations import Moves, NotationName
from .game import TIC_TAC_TOE, WORK_LIMIT, Game, Outcome, Status
from .geometry import cells_on, open_cells
from .play import Played, play
from .report import Report
from .rules import RULES
from .validator import check


def replay(
    moves: MovesLike, game: Game | None = None, *, notation: NotationName | None = None
) -> Report:
    """Play a game move by move, and report on the board that it reaches.

    Args:
        moves: A list of (row, col), or text such as "0,0 1,1". With gravity a move may be a
            column, counted from 0 in a list and from 1 in text such as "4453".
        game: By default tic-tac-toe, or Gomoku for psq and SGF. If either may start, X does.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.

    Returns:
        The `Report` on the last board, with these moves as its witness.

    Raises:
        IllegalMoveError: At the first move that cannot be played.
        MalformedMovesError: If `moves` is not a list of moves.

    >>> replay([(1, 1), (0, 0)]).board
    <Board O../.X./...>
    """
    written = MoveReader(game, notation).read(moves)
    played = refereed(written)
    if played.fault:
        raise played.fault
    return report_on(played, written.game)


def outcome(
    moves: MovesLike, game: Game | None = None, *, notation: NotationName | None = None
) -> Outcome:
    """Play a game move by move, and say how it stands.

    Args:
        moves: A list of (row, col), or text such as "0,0 1,1". With gravity a move may be a
            column, counted from 0 in a list and from 1 in text such as "4453".
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.

    Returns:
        "A" if whoever moved first has won, "B" if the other has, "Draw" or "Pending".

    Raises:
        IllegalMoveError: At the first move that cannot be played.
        MalformedMovesError: If `moves` is not a list of moves.

    >>> outcome("1 4 2 5 3", notation="cells1")
    'A'
    """
    report = replay(moves, game, notation=notation)
    return outcome_of(report.status, report.game.first)


def legal_moves(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> list[Cell]:
    """The cells that can be played next.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        Each (row, col), from the top left. There are none if the game is over or unreachable.

    Raises:
        BoardError: If `board` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> legal_moves("XOX/OXO/...")
    [(2, 0), (2, 1), (2, 2)]
    """
    report = check(board, game, symbols=symbols, order=order, work_limit=work_limit)
    if report.status is not Status.PENDING:
        return []
    return [divmod(index, game.cols) for index in open_cells(report.board, game)]


def refereed(written: Moves) -> Played:
    """Play the moves up to any fault. If exact runs would make them legal, the fault says so."""
    game = written.game
    moves = iter(written.moves)
    played = play(moves, game, written.name)
    could_be_exact = game.is_grid and game.rules_suffice
    if played.fault is None or played.refused is None or not could_be_exact:
        return played
    every_move = chain(cells_on(played.order, game), [played.refused], moves)
    if play(every_move, replace(game, exact=True), written.name).fault:
        return played
    exact = option("exact=True", "--exact")
    reason = f"{played.fault.reason}, with an overline; it would be legal with {exact}"
    return played._replace(fault=IllegalMoveError(played.fault.number, reason))


def report_on(played: Played, game: Game) -> Report:
    """The report on a game's last legal position, with the moves played as its witness."""
    first = game.starter
    return Report(played.board, game.started_by(first), RULES, (first,), _played=played.order)


def outcome_of(status: Status, first: str) -> Outcome:
    """How a game that `first` started stands, with A for that player and B for the other."""
    if status.winner is None:
        return "Draw" if status is Status.DRAW else "Pending"
    return "A" if status.winner == first else "B"
