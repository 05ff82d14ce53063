"""Judges one board: the rules, and then the search where the rules do not suffice."""

from collections.abc import Iterable

from .board import bitboard
from .evaluator import evaluator
from .expr import Rule, rule_tuple
from .formats.boards import Symbols, reader_of
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from .interpreters.compiled import keeps_all
from .interpreters.tictactoe import quick_verdict
from .report import Report
from .rules import RULES
from .search.orders import passes_search


def check(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    work_limit: int = WORK_LIMIT,
) -> Report:
    """The verdict with its evidence: every broken rule, or how the game stands.

    >>> print(check("XX./.../..."))
    unreachable
      count_relation: X is 2 marks ahead, but turns alternate: 2 X, 0 O
    """
    check_game(game, work_limit)
    rules = RULES if rules is RULES else rule_tuple(rules)
    board, starters = reader_of(game, symbols, order).read(board), []
    for first in game.starters:
        value = evaluator(board, game, first)
        keeps_rules = all(value(rule.formula) for rule in rules)
        if keeps_rules and passes_search(board.cells, game, first, work_limit):
            starters.append(first)
    return Report(board, game, rules, tuple(starters), work_limit)


def is_valid(
    board: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    work_limit: int = WORK_LIMIT,
) -> bool:
    """`check`'s verdict alone, from the same rules tabulated or compiled.

    >>> is_valid(["XOX", "O O", "X  "]), is_valid("O../.../...")
    (True, False)
    """
    if (
        (game is TIC_TAC_TOE or game == TIC_TAC_TOE)
        and rules is RULES
        and symbols is None
        and order == "rows"
        and work_limit is WORK_LIMIT
        and (verdict := quick_verdict(board)) is not None
    ):
        return verdict
    check_game(game, work_limit)
    keeps = keeps_all(RULES if rules is RULES else rule_tuple(rules), game)
    cells = reader_of(game, symbols, order).cells(board)
    for first in game.starters:
        keeps_rules = keeps(bitboard(cells, first), bitboard(cells, OPPONENT[first]))
        if keeps_rules and passes_search(cells, game, first, work_limit):
            return True
    return False
