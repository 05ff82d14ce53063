"""What is wrong with an invalid board: the rules it breaks, or where play gets stuck."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice

from ..board import Board, Cell
from ..display.words import counted, listed, printable, tally
from ..errors import WorkLimitError
from ..expr import Rule
from ..formats.notations import moves_text
from ..game import Game, player_at
from ..geometry import indices
from ..interpreters.compiled import broken
from ..rules import MOVE_ORDER
from ..search.gravity import GravitySearch
from ..search.work import Work
from .clauses import Clauses

MOST_CELLS_BLAMED = 400
_MOST_CELLS_SPELLED = 100
_CELL = re.compile(r"\(\d+, \d+\)")


@dataclass(frozen=True)
class Violation:
    """A broken rule's name, what is wrong with this board, and the cells to blame.

    For `move_order`, `stuck` is the furthest position that play can reach.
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
    """What is wrong, supposing the starter under whom the least is."""
    clauses, faults = _fewest_faults(board, game, rules)
    if not faults:
        return (_no_move_order(board, clauses.game, work_limit),)
    return tuple(
        Violation(rule.name, _message(rule, clauses, board), _blamed(rule, clauses, board))
        for rule in faults
    )


def complaints(board: Board, game: Game, rules: tuple[Rule, ...], work_limit: int) -> list[str]:
    """The violations as they print, without the work of finding cells to blame."""
    clauses, faults = _fewest_faults(board, game, rules)
    if not faults:
        return [str(_no_move_order(board, clauses.game, work_limit))]
    return [printable(f"{rule.name}: {_message(rule, clauses, board)}") for rule in faults]


def _fewest_faults(board: Board, game: Game, rules: tuple[Rule, ...]) -> tuple[Clauses, list[Rule]]:
    found = []
    for first in game.starters:
        clauses = Clauses(board, game.started_by(first))
        found.append((clauses, broken(rules, clauses.marks, game)))
    return found[-1] if len(found[-1][1]) < len(found[0][1]) else found[0]


def _message(rule: Rule, clauses: Clauses, board: Board) -> str:
    reasons = clauses.reasons(rule.formula, rule.sentence)
    # With gravity, moves are columns from 1, so a cell must say how it counts.
    key = "; cells are (row, col) from 0" if clauses.game.gravity and _CELL.search(reasons) else ""
    return f"{reasons}: {tally(board.cells)}{key}"


def _blamed(rule: Rule, clauses: Clauses, board: Board) -> tuple[Cell, ...]:
    blamed = islice(indices(clauses.blame(rule.formula)), MOST_CELLS_BLAMED)
    return tuple([divmod(index, board.cols) for index in blamed])


def _no_move_order(board: Board, game: Game, work_limit: int) -> Violation:
    try:
        order = GravitySearch(board, game, game.first, Work(work_limit)).furthest()
    except WorkLimitError:
        message = "no move order exists; raise the work limit to see where play gets stuck"
        return Violation(MOVE_ORDER, message, ())
    cells = ["."] * game.area
    for index in order:
        cells[index] = board.cells[index]
    stuck, player = (
        Board(game.rows, game.cols, "".join(cells)),
        player_at(len(order) + 1, game.first),
    )
    columns: dict[str, list[int]] = defaultdict(list)
    waiting: list[Cell] = []
    for col in range(board.cols):
        left = board.cells[col :: board.cols][: stuck.cells[col :: board.cols].count(".")]
        columns[_obstacle(left, player)].append(col + 1)
        if left.strip("."):
            waiting.append((len(left) - 1, col))
    reasons = "; ".join(
        f"{obstacle} column{'s' * (len(cols) > 1)} {listed(cols, len(cols), most=9)}"
        for obstacle, cols in sorted(columns.items())
    )
    where = (
        f"after {len(order):,} of {counted(board.ply, 'move')}" if order else "on the empty board"
    )
    if order and game.area <= _MOST_CELLS_SPELLED:
        where += f" ({moves_text([divmod(i, game.cols) for i in order], game)}), at {stuck},"
    message = f"play gets stuck {where} with {player} to move: {reasons} (columns count from 1)"
    return Violation(MOVE_ORDER, message, tuple(waiting[:MOST_CELLS_BLAMED]), stuck)


def _obstacle(left: str, player: str) -> str:
    """Why a column does not serve, given its cells still to fill, from the top down."""
    if not left.strip("."):
        return "nothing is left to play in"
    if left[-1] == ".":
        return "a gap comes next in"
    if left[-1] == player:
        return f"{player} would win too early in"
    return f"{left[-1]} comes next in"
