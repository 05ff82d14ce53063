"""What is wrong with an invalid board: the rules it breaks, or where play gets stuck."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ..board import Board, Cell, indices
from ..display.words import printable, tally
from ..errors import WorkLimitError
from ..evaluator import evaluator
from ..expr import Node, Rule, applies
from ..game import Game
from ..interpreters.compiled import compiled_on
from ..rules import MOVE_ORDER, RULES
from ..search.orders import Orders
from .clauses import Clauses
from .move_order import why_no_order

MOST_CELLS_BLAMED = 400
_CELL = re.compile(r"\(\d+, \d+\)")

_Evaluator = Callable[[Board, Game, str], Callable[[Node], Any]]


@dataclass(frozen=True)
class Violation:
    """A broken rule's name, what is wrong with this board, and the cells to blame.

    For `move_order` with gravity, `stuck` is the furthest position that play can reach.
    """

    rule: str
    message: str
    cells: tuple[Cell, ...] = field(repr=False)
    stuck: Board | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return printable(f"{self.rule}: {self.message}")


def violations(
    board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int
) -> tuple[Violation, ...]:
    """What is wrong, under the starter whom `likeliest_start` chooses."""
    clauses, faults = likeliest_start(board, game, rules, work_limit)
    if not faults:
        return (_no_move_order(board, clauses.game, work_limit),)
    return tuple(
        Violation(r.name, _message(r, clauses, board), _cells(clauses.blame(r.formula), board))
        for r in faults
    )


def complaints(board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int) -> list[str]:
    """The violations as they print, for a whole file: compiled, and with no cells to blame."""
    clauses, faults = likeliest_start(board, game, rules, work_limit, compiled_on)
    if not faults:
        return [str(_no_move_order(board, clauses.game, work_limit))]
    return [printable(f"{rule.name}: {_message(rule, clauses, board)}") for rule in faults]


def likeliest_start(
    board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int, by: _Evaluator = evaluator
) -> tuple[Clauses, list[Rule]]:
    """The clauses and broken rules, under a starter who reaches the board, or else breaks least."""

    def rank(found: tuple[Clauses, list[Rule]]) -> tuple[bool, int]:
        with suppress(WorkLimitError):
            if rules is not RULES or not found[1]:  # which no reachable board breaks
                return not Orders(board, found[0].game, work_limit).exist(), len(found[1])
        return True, len(found[1])

    found = []
    for first in game.starters:
        value = by(board, game, first)
        faults = [r for r in rules if applies(r, game.gravity) and not value(r.formula)]
        found.append((Clauses(board, game.started_by(first), value), faults))
    return min(found, key=rank) if len(found) > 1 else found[0]


def _message(rule: Rule, clauses: Clauses, board: Board) -> str:
    reasons = clauses.reasons(rule.formula, rule.sentence)
    # With gravity, moves are columns from 1, so a cell must say how it counts.
    key = "; cells are (row, col) from 0" if clauses.game.gravity and _CELL.search(reasons) else ""
    return f"{reasons}: {tally(board.cells)}{key}"


def _cells(blamed: int, board: Board) -> tuple[Cell, ...]:
    return tuple([divmod(i, board.cols) for i in islice(indices(blamed), MOST_CELLS_BLAMED)])


def _no_move_order(board: Board, game: Game, work_limit: int) -> Violation:
    message, blamed, stuck = why_no_order(board, game, work_limit)
    return Violation(MOVE_ORDER, message, _cells(blamed, board), stuck)
