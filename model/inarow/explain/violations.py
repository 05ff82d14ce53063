"""What is wrong with an invalid board: the rules it breaks, or where play gets stuck."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from ..board import Board, Cell, indices
from ..display.words import printable, tally
from ..errors import WorkLimitError
from ..evaluator import evaluator
from ..expr import Node, Rule, applies
from ..game import Game
from ..rules import MOVE_ORDER, RULES
from ..search.orders import Orders
from ..speedups.compiled import compiled_on
from .clauses import Clauses
from .move_order import why_no_order

MOST_CELLS_BLAMED = 400  # as many as a picture can show
_CELL = re.compile(r"\(\d+, \d+\)")

_Evaluator = Callable[[Board, Game, str], Callable[[Node], Any]]


@dataclass(frozen=True)
class Violation:
    """One thing that is wrong with a board. `Report.violations` lists them.

    Attributes:
        rule: The broken rule's name, or "move_order" if the board keeps them all but has no order.
        message: What is wrong, in a sentence.
        cells: Up to 400 cells to blame, each a (row, col).
        stuck: For "move_order" with gravity, the furthest position that play can reach.

    >>> from inarow import check
    >>> (violation,) = check("XX./.../...").violations
    >>> violation.rule, violation.cells
    ('count_relation', ((0, 0), (0, 1)))
    """

    rule: str
    message: str
    cells: tuple[Cell, ...] = field(repr=False)
    stuck: Board | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return printable(f"{self.rule}: {self.message}")


class Start(NamedTuple):
    """How the rules come out on a board, had one particular player started."""

    clauses: Clauses
    broken: list[Rule]


def violations(
    board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int
) -> tuple[Violation, ...]:
    """What is wrong with an invalid board, under its likeliest starter."""
    clauses, broken = likeliest_start(board, game, rules, work_limit)
    if not broken:
        return (_no_move_order(board, clauses.game, work_limit),)
    found = []
    for rule in broken:
        blamed = _cells(clauses.blame(rule.formula), board)
        found.append(Violation(rule.name, _message(rule, clauses, board), blamed))
    return tuple(found)


def complaints(board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int) -> list[str]:
    """An invalid board's violations as text alone, by compiled code, which suits a whole file."""
    clauses, broken = likeliest_start(board, game, rules, work_limit, compiled_on)
    if not broken:
        return [str(_no_move_order(board, clauses.game, work_limit))]
    return [printable(f"{rule.name}: {_message(rule, clauses, board)}") for rule in broken]


def likeliest_start(
    board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int, by: _Evaluator = evaluator
) -> Start:
    """The start from which play reaches the board, or else the one that breaks fewest rules."""
    starts = []
    for first in game.starters:
        value = by(board, game, first)
        broken = [rule for rule in rules if applies(rule, game.gravity) and not value(rule.formula)]
        starts.append(Start(Clauses(board, game.started_by(first), value), broken))
    if len(starts) == 1:
        return starts[0]
    reaching = [start for start in starts if _reaches(start, board, rules, work_limit)]
    return min(reaching or starts, key=lambda start: len(start.broken))


def _reaches(start: Start, board: Board, rules: tuple[Rule, ...], work_limit: int) -> bool:
    """Whether play from this start is known to reach the board."""
    if rules is RULES and start.broken:
        return False  # no reachable board breaks a standard rule, so there is no need to search
    try:
        return Orders(board, start.clauses.game, work_limit).exist_by_shortcut()
    except WorkLimitError:
        return False


def _message(rule: Rule, clauses: Clauses, board: Board) -> str:
    reasons = clauses.reasons(rule.formula, rule.sentence)
    message = f"{reasons}: {tally(board.cells)}"
    # With gravity, moves are columns from 1, so a cell must say how it counts.
    if clauses.game.gravity and _CELL.search(reasons):
        return f"{message}; cells are (row, col) from 0"
    return message


def _cells(blamed: int, board: Board) -> tuple[Cell, ...]:
    first_few = islice(indices(blamed), MOST_CELLS_BLAMED)
    return tuple([divmod(index, board.cols) for index in first_few])


def _no_move_order(board: Board, game: Game, work_limit: int) -> Violation:
    reason = why_no_order(board, game, work_limit)
    return Violation(MOVE_ORDER, reason.message, _cells(reason.blamed, board), reason.stuck)
