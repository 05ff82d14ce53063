"""Judges one board: the rules, and then the search where the rules do not suffice."""

from __future__ import annotations

from collections.abc import Iterable

from .board import BoardLike, bitboard
from .evaluator import evaluator
from .expr import Rule, rule_tuple
from .formats.boards import CellOrder, Symbols, reader_of
from .game import OPPONENT, TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from .report import Report
from .rules import RULES
from .search.orders import passes_search
from .speedups.compiled import keeps_all
from .speedups.tictactoe import quick_verdict


def check(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Report:
    """Judge a board, with the evidence: each rule that it breaks, or a game that reaches it.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest, such as `GOMOKU` or `Game(4, 4, 3)`.
        rules: What a valid board must keep. They judge this board, and none on the way to it.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        A `Report`, which is true if the board is valid.

    Raises:
        BoardError: If `board` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> print(check("XX./.../..."))
    unreachable
      count_relation: X is 2 marks ahead, but turns alternate: 2 X, 0 O
    """
    check_game(game, work_limit)
    rules = RULES if rules is RULES else rule_tuple(rules)
    board = reader_of(game, symbols, order).read(board)
    starters = []
    for first in game.starters:
        value = evaluator(board, game, first)
        keeps_rules = all(value(rule.formula) for rule in rules)
        if keeps_rules and passes_search(board.cells, game, first, work_limit):
            starters.append(first)
    return Report(board, game, rules, tuple(starters), work_limit)


def is_valid(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> bool:
    """Whether a legal game could have produced this board. To learn why, use `check`.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest, such as `GOMOKU` or `Game(4, 4, 3)`.
        rules: What a valid board must keep.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most positions to search, with gravity or exact runs.

    Returns:
        True or False.

    Raises:
        BoardError: If `board` is not a board of this game.
        WorkLimitError: If the search stops before it has the answer.

    >>> is_valid(["XOX", "O O", "X  "]), is_valid("O../.../...")
    (True, False)
    """
    # The same rules as `check` interprets: tabulated for tic-tac-toe, and otherwise compiled.
    no_options = rules is RULES and symbols is None and order == "rows" and work_limit is WORK_LIMIT
    if no_options and (game is TIC_TAC_TOE or game == TIC_TAC_TOE):
        verdict = quick_verdict(board)
        if verdict is not None:
            return verdict
    check_game(game, work_limit)
    keeps = keeps_all(RULES if rules is RULES else rule_tuple(rules), game)
    cells = reader_of(game, symbols, order).cells(board)
    for first in game.starters:
        keeps_rules = keeps(bitboard(cells, first), bitboard(cells, OPPONENT[first]))
        if keeps_rules and passes_search(cells, game, first, work_limit):
            return True
    return False
