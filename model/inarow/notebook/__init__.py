"""Things to look at and click in a notebook. `playground` and `funnel` need the notebooks extra."""

from collections.abc import Iterable
from typing import Any

from ..expr import Rule
from ..game import TIC_TAC_TOE, Game
from ..rules import RULES
from .exercises import check_answer
from .figures import all_boards, funnel, gallery, strip

__all__ = ["all_boards", "check_answer", "funnel", "gallery", "playground", "strip"]


def playground(
    board: object = None, game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES
) -> Any:
    """A board to click on, beside its verdict. Each click turns a cell to X, to O, then to empty.

    Given a game in place of the board, it starts that game's empty board.

    >>> playground("XO./.../...").board
    <Board XO./.../...>
    """
    from .widget import Playground  # it needs anywidget

    if isinstance(board, Game):
        return Playground(None, board, rules)
    return Playground(board, game, rules)
