"""Things to look at and click in a notebook. `playground` and `funnel` need the notebooks extra."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..board import BoardLike
from ..expr import Rule
from ..extras import needing
from ..formats.boards import CellOrder, Symbols, read_board
from ..game import TIC_TAC_TOE, Game, check_game
from ..report import Report
from ..rules import RULES
from .exercises import check_answer
from .figures import all_boards, check_report, funnel, gallery, strip

if TYPE_CHECKING:
    from .widget import Playground

__all__ = ["all_boards", "check_answer", "funnel", "gallery", "playground", "strip"]


def playground(
    board: BoardLike | Game | Report | None = None,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    repairs: bool = True,
) -> Playground:
    """A board to click on, beside its verdict. Each click turns a cell to X, to O, then to empty.

    Args:
        board: The board to start from, in any spelling; or a game, to start from its empty board;
            or a report, to have its game, and its moves on the slider.
        game: The size, up to 20x20, the k and the rest.
        rules: The rules, each of which gets a switch.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        repairs: Whether to show the nearest valid board. In a puzzle, it may be the answer.

    Returns:
        A widget, whose `board` and `report` follow the clicks.

    Raises:
        BoardError: If `board` is not a board of this game.
        ImportError: If the `notebooks` extra is not installed.

    >>> playground("XO./.../...").board
    <Board XO./.../...>
    """
    with needing("anywidget", "playground needs anywidget"):
        from .widget import Playground

    if isinstance(board, Report):
        check_report(board, None if game is TIC_TAC_TOE else game)
        return Playground(board.board, board.game, rules, repairs, board.witness)
    if isinstance(board, Game):
        return playground(None, board, rules, repairs=repairs)
    check_game(game)
    start = None if board is None else read_board(board, game, symbols=symbols, order=order)
    return Playground(start, game, rules, repairs)
