"""Why a board that keeps the rules has no move order."""

from collections import defaultdict

from ..board import Board
from ..display.words import counted, listed, place
from ..errors import WorkLimitError
from ..formats.notations import moves_text
from ..game import Game, player_at
from ..geometry import cells_on
from ..search.gravity import GravitySearch
from ..search.orders import search_for
from ..search.overlines import OverlineSearch
from ..search.work import Work

_MOST_CELLS_SPELLED = 100

Reason = tuple[str, int, Board | None]
"""The words, the cells to blame, and the furthest position that play can reach, if it is known."""


def why_no_order(board: Board, game: Game, work_limit: int) -> Reason:
    """`game` names the starter."""
    search = search_for(board, game, game.first, Work(work_limit))
    try:
        if isinstance(search, GravitySearch):
            return _stuck_in_columns(board, game, search.furthest())
        if isinstance(search, OverlineSearch) and search.finals:
            return _stuck_in_overlines(board, game, search)
    except WorkLimitError:
        return "no move order exists; raise the work limit to see where play gets stuck", 0, None
    return "the turns and the lines leave no mark that could have come last", 0, None


def _stuck_in_overlines(board: Board, game: Game, search: OverlineSearch) -> Reason:
    runs = search.blamed()
    owner = board.cells[runs[0][0]]
    runs = [run for run in runs if board.cells[run[0]] == owner]
    named = (f"the run of {len(run)} {place(run, game.rows, game.cols)}" for run in runs)
    message = (
        f"{owner} has {listed(named, len(runs), most=3)}, and in every order of play would have "
        f"had exactly {game.k} in a row too early, which ends the game"
    )
    return message, sum(1 << index for index in {index for run in runs for index in run}), None


def _stuck_in_columns(board: Board, game: Game, order: list[int]) -> Reason:
    cells = ["."] * game.area
    for index in order:
        cells[index] = board.cells[index]
    stuck = Board(game.rows, game.cols, "".join(cells))
    player, waiting = player_at(len(order) + 1, game.first), 0
    columns: dict[str, list[int]] = defaultdict(list)
    for col in range(board.cols):
        left = board.cells[col :: board.cols][: stuck.cells[col :: board.cols].count(".")]
        columns[_why_not_next(left, player, game)].append(col + 1)
        if left.strip("."):
            waiting |= 1 << (len(left) - 1) * board.cols + col
    reasons = "; ".join(
        f"{why} {'columns' if len(cols) > 1 else 'column'} {listed(cols, len(cols), most=9)}"
        for why, cols in sorted(columns.items())
    )
    where = (
        f"after {len(order):,} of {counted(board.ply, 'move')}" if order else "on the empty board"
    )
    if order and game.area <= _MOST_CELLS_SPELLED:
        where += f" ({moves_text(cells_on(order, game), game)}), at {stuck},"
    message = f"play gets stuck {where} with {player} to move: {reasons} (columns count from 1)"
    return message, waiting, stuck


def _why_not_next(left: str, player: str, game: Game) -> str:
    """Why a column does not serve, given its cells still to fill, from the top down."""
    if not left.strip("."):
        return "nothing is left to play in"
    if left[-1] == ".":
        return "a gap comes next in"
    if left[-1] == player:
        return f"{player} would {'lose' if game.misere else 'win'} too early in"
    return f"{left[-1]} comes next in"
