"""Puts a verdict into words. It decides nothing: the evaluator or the search already has."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice

from . import rules
from .board import Board, Cell, bitboard
from .errors import WorkLimitError
from .evaluator import blame, sides
from .expr import Formula, Rule
from .game import OPPONENT, Game, player_at
from .geometry import complete_lines, count_lines, indices, lines_of
from .gravity import Drops
from .report import Violation
from .wording import counted, listed, moves_text, place, tally

MOST_CELLS_BLAMED = 400
_MOST_CELLS_SPELLED = 100


def broken_rule(rule: Rule, board: Board, game: Game) -> Violation:
    """Why the board breaks `rule`, in a game with one starter."""
    blamed = blame(rule.formula, game, sides(board, game.first))
    if word := _WORDINGS.get(rule.formula):
        message = word(board, game, blamed)
    else:
        message = f'"{rule.sentence}" is false of this board: {tally(board)}'
    cells = (divmod(index, board.cols) for index in indices(blamed))
    return Violation(rule.name, message, tuple(islice(cells, MOST_CELLS_BLAMED)))


def no_move_order(drops: Drops, board: Board, game: Game) -> Violation:
    """Where play gets stuck on its way to a gravity board that has no move order."""
    try:
        moves = drops.furthest()
    except WorkLimitError:
        message = "no move order exists; raise the work limit to see where play gets stuck"
        return Violation("move_order", message, ())
    player = player_at(len(moves) + 1, game.first)
    tops = {col: row for row, col in moves}
    columns: dict[str, list[int]] = defaultdict(list)
    waiting: list[Cell] = []
    for col in range(board.cols):
        left = board.cells[col :: board.cols][: tops.get(col, board.rows)]
        columns[_obstacle(left, player)].append(col + 1)
        if left.strip("."):
            waiting.append((len(left) - 1, col))
    reasons = "; ".join(
        f"{obstacle} column{'s' * (len(cols) > 1)} {listed(cols, len(cols), most=9)}"
        for obstacle, cols in sorted(columns.items())
    )
    message = f"play gets stuck {_position(moves, board, game)} with {player} to move: {reasons}"
    return Violation("move_order", message, tuple(waiting[:MOST_CELLS_BLAMED]))


def _obstacle(left: str, player: str) -> str:
    """Why a column does not serve, given its cells still to fill, from the top down."""
    if not left.strip("."):
        return "nothing is left to play in"
    if left[-1] == ".":
        return "a gap comes next in"
    if left[-1] == player:
        return f"{player} would win too early in"
    return f"{left[-1]} comes next in"


def _position(moves: list[Cell], board: Board, game: Game) -> str:
    if not moves:
        return "on the empty board"
    progress = f"after {len(moves):,} of {counted(board.ply, 'move')}"
    if game.area > _MOST_CELLS_SPELLED:
        return progress
    position = Board(board.rows, board.cols, "." * game.area)
    for cell in moves:
        position = position.with_mark(cell, board[cell])
    return f"{progress} ({moves_text(moves, game)}), at {position},"


def _counts(board: Board, game: Game, blamed: int) -> str:
    ahead = max("XO", key=board.count)
    lead = board.count(ahead) - board.count(OPPONENT[ahead])
    if lead == 1:
        return f"{ahead} is ahead, but {game.first} moves first: {tally(board)}"
    return f"{ahead} is {lead:,} marks ahead, but turns alternate: {tally(board)}"


def _two_winners(board: Board, game: Game, blamed: int) -> str:
    both = " and ".join(_has_line(board, game, player) for player in "XO")
    return f"{both}, but play stops at the first line"


def _late_move(board: Board, game: Game, blamed: int) -> str:
    def fault(player: str) -> str:
        lead = board.count(player) - board.count(OPPONENT[player])
        if lead < (player == game.first):
            return f"{_has_line(board, game, player)}, but {OPPONENT[player]} has moved since"
        return f"{_has_line(board, game, player)}, but too many marks for a win in turn"

    return f"{'; '.join(map(fault, _owners(board, blamed)))}: {tally(board)}"


def _several_wins(board: Board, game: Game, blamed: int) -> str:
    def fault(player: str) -> str:
        total = count_lines(lines_of(board, game, player))
        places = (place(line, game) for line in complete_lines(board, game, player))
        return f"{player} has {total:,} lines, {listed(places, total, most=4)}"

    faults = "; ".join(map(fault, _owners(board, blamed)))
    return f"{faults}, but no cell lies on them all, so no one move completed them"


def _floating(board: Board, game: Game, blamed: int) -> str:
    cells = (divmod(index, board.cols) for index in indices(blamed))
    marks = (f"the {board[cell]} at {cell}" for cell in cells)
    return f"there is an empty cell beneath {listed(marks, blamed.bit_count(), most=3)}"


def _has_line(board: Board, game: Game, player: str) -> str:
    return f"{player} has a line {place(next(complete_lines(board, game, player)), game)}"


def _owners(board: Board, cells: int) -> list[str]:
    return [player for player in "XO" if cells & bitboard(board.cells, player)]


# By formula, so that a user's different rule under a familiar name is not misdescribed.
_WORDINGS: dict[Formula, Callable[[Board, Game, int], str]] = {
    rules.count_relation.formula: _counts,
    rules.winner_exclusivity.formula: _two_winners,
    rules.winner_implies_count.formula: _late_move,
    rules.single_winning_move.formula: _several_wins,
    rules.no_floating_marks.formula: _floating,
}
