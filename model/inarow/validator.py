"""Judges one board: the rules decide, and with gravity the search has the last word."""

from collections.abc import Iterable

from .board import Board, bitboard
from .expr import Rule, rule_tuple
from .formats.boards import Symbols, reader_of
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from .interpreters.compiled import keeps_all
from .report import Report
from .rules import RULES
from .search.orders import Orders


def check(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> Report:
    """The verdict with its evidence: every broken rule, or how the game stands.

    >>> print(check("XX./.../..."))
    unreachable
      count_relation: X is 2 marks ahead, but turns alternate: 2 X, 0 O
    """
    check_game(game, work_limit)
    rules = RULES if rules is RULES else rule_tuple(rules)
    board = reader_of(game, symbols).read(board)
    return Report(board, game, rules, starters(board.cells, game, rules, work_limit), work_limit)


def is_valid(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    work_limit: int = WORK_LIMIT,
) -> bool:
    """Whether legal play reaches the board. A malformed board raises `BoardError`.

    >>> is_valid(["XOX", "O O", "X  "]), is_valid("O../.../...")
    (True, False)
    """
    if (
        (game is TIC_TAC_TOE or game == TIC_TAC_TOE)
        and rules is RULES
        and symbols is None
        and work_limit is WORK_LIMIT
    ):
        spelling = tuple(board) if type(board) is list else board
        try:
            return _verdicts[spelling]
        except TypeError:  # nested lists cannot be a key, but the cells that they spell can
            if (spelling := _reader.cells(board)) in _verdicts:
                return _verdicts[spelling]
        except KeyError:
            pass
        return _judge_and_remember(spelling)
    check_game(game, work_limit)
    rules = RULES if rules is RULES else rule_tuple(rules)
    return bool(starters(reader_of(game, symbols).cells(board), game, rules, work_limit))


def starters(cells: str, game: Game, rules: tuple[Rule, ...], work_limit: int) -> tuple[str, ...]:
    """The players who, had they started, would make the board valid."""
    keeps = keeps_all(rules, game)
    found: tuple[str, ...] = ()
    for first in game.starters:
        if keeps(bitboard(cells, first), bitboard(cells, OPPONENT[first])) and (
            not game.gravity
            or Orders(
                Board(game.rows, game.cols, cells), game.started_by(first), work_limit
            ).exist()
        ):
            found += (first,)
    return found


# Tic-tac-toe has only 19,683 boards, so the evaluator's verdicts on them are worth keeping.
_verdicts: dict[object, bool] = {}
_MOST_VERDICTS = 2**16
_reader, _keeps = reader_of(TIC_TAC_TOE, None), keeps_all(RULES, TIC_TAC_TOE)


def _judge_and_remember(spelling: object) -> bool:
    plain = _reader.plain_cells(spelling)
    cells = plain or _reader.cells(spelling)
    verdict = _keeps(bitboard(cells, "X"), bitboard(cells, "O"))
    if plain:
        if len(_verdicts) >= _MOST_VERDICTS:
            _verdicts.clear()
        _verdicts[spelling] = verdict
    return verdict
