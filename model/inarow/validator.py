"""Judges one board: the rules decide, and with gravity the search has the last word."""

from collections.abc import Iterable
from dataclasses import replace

from .board import Board
from .evaluator import broken, keeps_all, sides
from .explain import broken_rule, no_move_order
from .expr import Rule
from .game import TIC_TAC_TOE, WORK_LIMIT, Game, player_at
from .geometry import lines_of
from .gravity import Drops
from .reading import Symbols, read_board
from .report import WON, Report, Status, Violation
from .rules import RULES

# Tic-tac-toe spellings and the evaluator's verdict on each. There are 19,683 boards.
_verdicts: dict[object, bool] = {}
_MOST_VERDICTS, _LONGEST_SPELLING = 2**16, 32


def is_valid(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> bool:
    """Whether legal play reaches the board. A malformed board raises `BoardError`."""
    if game is not TIC_TAC_TOE or rules is not RULES or symbols is not None:
        return _decide(read_board(board, game, symbols=symbols), game, tuple(rules), work_limit)
    spelling = tuple(board) if type(board) is list else board
    try:
        return _verdicts[spelling]
    except (KeyError, TypeError):
        pass
    verdict = _decide(read_board(board), game, RULES, work_limit)
    _remember(spelling, verdict)
    return verdict


def check(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Report:
    """The verdict with its evidence: every broken rule, or how the game stands."""
    board, rules = read_board(board, game, symbols=symbols), tuple(rules)
    starters = [first for first in game.starters if _reaches(board, game, first, rules, work_limit)]
    if not starters:
        violations = _violations(board, game, rules, work_limit)
        return Report(board, game, Status.UNREACHABLE, violations=violations)
    status, to_move = _status(board, game), None
    if len(starters) == 1:
        game = _started_by(starters[0], game)
        to_move = player_at(board.ply + 1, game.first) if status is Status.PENDING else None
    return Report(board, game, status, to_move, _work_limit=work_limit)


def _decide(board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int) -> bool:
    return any(_reaches(board, game, first, rules, work_limit) for first in game.starters)


def _reaches(board: Board, game: Game, first: str, rules: tuple[Rule, ...], limit: int) -> bool:
    if not keeps_all(rules, game)(*sides(board, first)):
        return False
    return not game.gravity or Drops(board, game, first, limit).order() is not None


def _violations(
    board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int
) -> tuple[Violation, ...]:
    """What is wrong, supposing the starter under whom the least is."""
    faults = {first: broken(rules, board, game, first) for first in game.starters}
    first = min(faults, key=lambda first: len(faults[first]))
    game = _started_by(first, game)
    if faults[first]:
        return tuple(broken_rule(rule, board, game) for rule in faults[first])
    return (no_move_order(Drops(board, game, first, work_limit), board, game),)


def _status(board: Board, game: Game) -> Status:
    for player, won in WON.items():
        if any(lines_of(board, game, player)):
            return won
    return Status.DRAW if board.ply == game.area else Status.PENDING


def _started_by(first: str, game: Game) -> Game:
    return game if game.first == first else replace(game, first=first)


def _remember(spelling: object, verdict: bool) -> None:
    parts = spelling if type(spelling) is tuple else (spelling,)
    if all(type(part) is str for part in parts) and sum(map(len, parts)) <= _LONGEST_SPELLING:
        if len(_verdicts) >= _MOST_VERDICTS:
            _verdicts.clear()
        _verdicts[spelling] = verdict
