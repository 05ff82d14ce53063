"""Why a board that keeps the rules has no move order."""

from collections import defaultdict
from typing import NamedTuple

from ..board import Board, bitboard_of
from ..display.words import counted, listed, place
from ..errors import WorkLimitError
from ..formats.notations import moves_text
from ..game import Game, player_at
from ..geometry import cells_on
from ..search.gravity import GravitySearch
from ..search.orders import search_for
from ..search.overlines import OverlineSearch
from ..search.work import Work

_MOST_CELLS_IN_A_SENTENCE = 100


class Reason(NamedTuple):
    """Why there is no order."""

    message: str
    blamed: int = 0  # as a bitboard
    stuck: Board | None = None  # the furthest position that play can reach, if it is known


def why_no_order(board: Board, game: Game, work_limit: int) -> Reason:
    """Why the game's starter cannot reach the board."""
    search = search_for(board, game, game.starter, Work(work_limit))
    try:
        if isinstance(search, GravitySearch):
            return _stuck_in_columns(board, game, search.furthest())
        if isinstance(search, OverlineSearch) and search.finals:
            return _stuck_in_overlines(board, game, search)
    except WorkLimitError:
        return Reason("no move order exists; raise the work limit to see where play gets stuck")
    return Reason("the turns and the lines leave no mark that could have come last")


def _stuck_in_overlines(board: Board, game: Game, search: OverlineSearch) -> Reason:
    blamed = search.blamed()
    owner = board.cells[blamed[0][0]]
    runs = [run for run in blamed if board.cells[run[0]] == owner]
    named = (f"the run of {len(run)} {place(run, game.rows, game.cols)}" for run in runs)
    message = (
        f"{owner} has {listed(named, len(runs), most=3)}, and in every order of play would have "
        f"had exactly {game.k} in a row too early, which ends the game"
    )
    return Reason(message, bitboard_of(index for run in runs for index in run))


def _stuck_in_columns(board: Board, game: Game, order: list[int]) -> Reason:
    """Why no column serves, after the longest `order` of moves that leads towards the board."""
    cells = ["."] * game.area
    for index in order:
        cells[index] = board.cells[index]
    stuck = Board(game.rows, game.cols, "".join(cells))
    player = player_at(len(order) + 1, game.starter)

    columns_by_reason: dict[str, list[int]] = defaultdict(list)
    next_cells = []
    for col in range(board.cols):
        room = stuck.cells[col :: board.cols].count(".")
        still_to_fill = board.cells[col :: board.cols][:room]
        columns_by_reason[_why_not_next(still_to_fill, player, game)].append(col + 1)
        if still_to_fill.strip("."):
            next_cells.append((room - 1) * board.cols + col)
    reasons = "; ".join(
        f"{why} {'columns' if len(cols) > 1 else 'column'} {listed(cols, len(cols), most=9)}"
        for why, cols in sorted(columns_by_reason.items())
    )
    where = _describe_progress(board, game, order, stuck)
    message = f"play gets stuck {where} with {player} to move: {reasons} (columns count from 1)"
    return Reason(message, bitboard_of(next_cells), stuck)


def _describe_progress(board: Board, game: Game, order: list[int], stuck: Board) -> str:
    if not order:
        return "on the empty board"
    progress = f"after {len(order):,} of {counted(board.ply, 'move')}"
    if game.area > _MOST_CELLS_IN_A_SENTENCE:
        return progress
    return f"{progress} ({moves_text(cells_on(order, game), game)}), at {stuck},"


def _why_not_next(still_to_fill: str, player: str, game: Game) -> str:
    """Why a column does not serve, given its cells still to fill, from the top down."""
    if not still_to_fill.strip("."):
        return "nothing is left to play in"
    next_mark = still_to_fill[-1]
    if next_mark == ".":
        return "a gap comes next in"
    if next_mark == player:
        return f"{player} would {'lose' if game.misere else 'win'} too early in"
    return f"{next_mark} comes next in"
