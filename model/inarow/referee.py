"""Referees a game that is given as moves, in any notation."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from itertools import chain, tee
from typing import NamedTuple

from .board import BoardLike, Cell
from .errors import IllegalMoveError, MalformedMovesError, option
from .formats.boards import CellOrder, Symbols, read_board
from .formats.move_reader import MoveReader
from .formats.moves import MovesLike
from .formats.notations import Moves, NotationName
from .game import TIC_TAC_TOE, WORK_LIMIT, Game, Outcome, Status, player_at
from .geometry import cells_on, open_cells
from .play import Played, ending, play
from .report import Report
from .rules import RULES
from .validator import check


class Start(NamedTuple):
    """A board to play on from, as the user gave it. Its game may be a record's own."""

    board: BoardLike
    symbols: Symbols | None
    order: CellOrder
    work_limit: int


def replay(
    moves: MovesLike,
    game: Game | None = None,
    *,
    notation: NotationName | None = None,
    start: BoardLike | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Report:
    """Play a game move by move, and report on the board that it reaches.

    Args:
        moves: A list of (row, col), or text such as "0,0 1,1". With gravity a move may be a
            column, counted from 0 in a list and from 1 in text such as "4453". A move may name
            its mover, as `{"player": "X", "row": 0, "col": 2}` does, and must then be in turn.
            With a `start`, such a mover must be X or O.
        game: By default tic-tac-toe, or Gomoku for psq and SGF. If either may start, and neither
            the movers nor `start` say who did, X does.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.
        start: The board to play on from, in any spelling. By default, the empty one.
        symbols: What stands for X, O and an empty cell in `start`, such as `(1, -1, 0)`.
        order: How `start` lists its cells: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search for a game that reaches `start`.

    Returns:
        The `Report` on the last board. Its witness is a whole game that ends with these moves.

    Raises:
        IllegalMoveError: At the first move that cannot be played, or if `start` is over or
            unreachable.
        MalformedMovesError: If `moves` is not a list of moves, or names a mover where `start`
            does not show whose turn it is.
        BoardError: If `start` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> replay([(1, 1), (0, 0)]).board
    <Board O../.X./...>
    >>> replay([(0, 2)], start="XX./OO./...").winner
    'X'
    """
    written = MoveReader(game, notation).read(moves)
    begun = None if start is None else Start(start, symbols, order, work_limit)
    return report_on(legally_played(written, begun))


def outcome(
    moves: MovesLike,
    game: Game | None = None,
    *,
    notation: NotationName | None = None,
    start: BoardLike | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Outcome:
    """Play a game move by move, and say how it stands.

    Args:
        moves: A list of (row, col), or text such as "0,0 1,1". With gravity a move may be a
            column, counted from 0 in a list and from 1 in text such as "4453". A move may name
            its mover, as `{"player": "X", "row": 0, "col": 2}` does, and must then be in turn.
            With a `start`, such a mover must be X or O.
        game: By default tic-tac-toe, or Gomoku for psq and SGF. If either may start, and neither
            the movers nor `start` say who did, X does.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.
        start: The board to play on from, in any spelling. By default, the empty one.
        symbols: What stands for X, O and an empty cell in `start`, such as `(1, -1, 0)`.
        order: How `start` lists its cells: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search for a game that reaches `start`.

    Returns:
        "A" if whoever moved first has won, "B" if the other has, "Draw" or "Pending".

    Raises:
        IllegalMoveError: At the first move that cannot be played, or if `start` is over or
            unreachable.
        MalformedMovesError: If `moves` is not a list of moves, or names a mover where `start`
            does not show whose turn it is.
        BoardError: If `start` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> outcome("1 4 2 5 3", notation="cells1")
    'A'
    """
    report = replay(
        moves,
        game,
        notation=notation,
        start=start,
        symbols=symbols,
        order=order,
        work_limit=work_limit,
    )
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


def refereed(written: Moves, start: Start | None = None) -> Played:
    """Play the moves up to any fault. If exact runs would make them legal, the fault says so."""
    if start is None:
        first = written.starter
        opening = []
        moves = iter(written.in_turn(first))
    else:
        before = _game_up_to(start, written)
        if before.fault:
            return before
        first = before.first
        opening = before.order
        given = written.in_turn(player_at(len(opening) + 1, first))
        moves = chain(cells_on(opening, written.game), given)
    game = written.game.started_by(first)
    played = play(moves, game, written.name, unnumbered=len(opening))
    if played.fault is None or played.refused is None or not (game.is_grid and game.rules_suffice):
        return played
    every_move = chain(cells_on(played.order, game), [played.refused], moves)
    if play(every_move, replace(game, exact=True), written.name).fault:
        return played
    exact = option("exact=True", "--exact")
    reason = f"{played.fault.reason}, with an overline; it would be legal with {exact}"
    return played._replace(fault=IllegalMoveError(played.fault.number, reason))


def legally_played(written: Moves, start: Start | None = None) -> Played:
    """The game, or else its fault is raised. That says if another starter would mend it."""
    if written.movers is None:
        played = refereed(written, start)
    else:
        played = _refereed_with_a_hint(written, start)
    if played.fault:
        raise played.fault
    return played


def report_on(played: Played) -> Report:
    """The report on a game's last legal position, with the moves played as its witness."""
    first = played.first
    return Report(
        played.board, played.game.started_by(first), RULES, (first,), _played=played.order
    )


def _refereed_with_a_hint(written: Moves, start: Start | None) -> Played:
    """If the wrong player begins a game that is otherwise legal, the fault says so."""
    moves, again = tee(written.moves)
    played = refereed(written._replace(moves=moves), start)
    if played.fault is None or played.board.ply > 0 or played.refused is not None:
        return played
    by_either = written._replace(game=written.game.started_by("either"), moves=again)
    by_either_played = refereed(by_either, start)
    if by_either_played.fault or not by_either_played.order:
        return played
    either = option('first="either"', "--first either")
    reason = f"{played.fault.reason}; it would be legal with {either}"
    return played._replace(fault=IllegalMoveError(played.fault.number, reason))


def _game_up_to(start: Start, written: Moves) -> Played:
    """A game that reaches the start. It has a fault if there is none, or if it is over."""
    if written.movers is not None:
        written.movers.check_are_marks()
    board = read_board(start.board, written.game, symbols=start.symbols, order=start.order)
    report = check(board, written.game, work_limit=start.work_limit)
    if not report.valid:
        reason = f"the start is unreachable: {report.violations[0]}"
        fault = IllegalMoveError(1, reason)
        return Played(board.cells, written.game, [], report.status, written.starter, fault)

    if report.game.first == "either":  # the marks are level, so whoever moves next also started
        if written.movers is not None and board.ply > 0 and report.status is Status.PENDING:
            raise MalformedMovesError(1, _starter_is_needed())
        report = check(board, written.game.started_by(written.starter), work_limit=start.work_limit)
    played = play(report.witness or [], report.game)
    if played.status is Status.PENDING:
        return played
    return played._replace(fault=IllegalMoveError(1, f"at the start, {ending(played.status)}"))


def _starter_is_needed() -> str:
    first = option('it as first="X" or first="O"', "--first X or --first O")
    return (
        "the mover cannot be checked, since the start has as many X as O and either may have "
        f"begun; store who moved first, and pass {first}"
    )


@cache
def outcome_of(status: Status, first: str) -> Outcome:
    """How a game that `first` started stands, with A for that player and B for the other."""
    winner = status.winner
    if winner is None:
        return "Draw" if status is Status.DRAW else "Pending"
    return "A" if winner == first else "B"
