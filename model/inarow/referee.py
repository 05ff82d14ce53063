"""Referees a game that is given as moves, in any notation."""

from dataclasses import replace
from itertools import chain

from .board import Cell
from .errors import IllegalMoveError
from .formats.boards import Symbols
from .formats.moves import MoveReader
from .formats.records import Moves
from .game import TIC_TAC_TOE, WORK_LIMIT, Game, Status
from .geometry import cells_on, open_cells
from .play import Played, play
from .report import Report
from .rules import RULES
from .validator import check


def replay(moves: object, game: Game | None = None, *, notation: str | None = None) -> Report:
    """The report on the board that `moves` reach. If either player may start, X does.

    A move is a `(row, col)`. With gravity it may be a column, counted from 0 in a list and from 1
    in a string such as "4453". The first move that cannot be played raises `IllegalMoveError`.

    >>> replay([(1, 1), (0, 0)]).board
    <Board O../.X./...>
    """
    played = refereed(written := MoveReader(game, notation).read(moves))
    if played.fault:
        raise played.fault
    return report_on(played, written.game)


def outcome(moves: object, game: Game | None = None, *, notation: str | None = None) -> str:
    """The result of playing `moves`: "A" (who moves first), "B", "Draw" or "Pending".

    >>> outcome("1 4 2 5 3", notation="cells1")
    'A'
    """
    report = replay(moves, game, notation=notation)
    return outcome_of(report.status, report.game.first)


def legal_moves(
    board: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> list[Cell]:
    """The cells that can be played next: none if the game is over or the board unreachable.

    >>> legal_moves("XOX/OXO/...")
    [(2, 0), (2, 1), (2, 2)]
    """
    report = check(board, game, symbols=symbols, work_limit=work_limit)
    cells = open_cells(report.board, game) if report.status is Status.PENDING else ()
    return [divmod(index, game.cols) for index in cells]


def refereed(written: Moves) -> Played:
    """`play`, which also says so if a game went on only because an overline won."""
    game, moves = written.game, iter(written.moves)
    played = play(moves, game, written.name)
    if played.fault and played.refused and game.is_grid and game.rules_suffice:
        again = chain(cells_on(played.order, game), [played.refused], moves)
        if not play(again, replace(game, exact=True), written.name).fault:
            reason = f"{played.fault.reason}, with an overline; it would be legal with --exact"
            return played._replace(fault=IllegalMoveError(played.fault.number, reason))
    return played


def report_on(played: Played, game: Game) -> Report:
    """The report on a game's last legal position, with the moves played as its witness."""
    first = game.starters[0]
    return Report(played.board, game.started_by(first), RULES, (first,), _played=played.order)


def outcome_of(status: Status, first: str) -> str:
    """How a game that `first` started stands, in the words of `outcome`."""
    if status.winner is None:
        return status.title()
    return "A" if status.winner == first else "B"
