"""Every reachable position, by forward play."""

from collections.abc import Iterator

from ..board import Board
from ..errors import quote
from ..game import TIC_TAC_TOE, Game, Status, as_int, check_game, player_at
from ..geometry import status_of
from ..play import open_cells

MAX_HELD = 500_000_000  # cells, over the positions of one ply that must be remembered


def positions(
    game: Game = TIC_TAC_TOE, *, ply: int | None = None, status: str | None = None
) -> Iterator[Board]:
    """Each reachable board once, lazily, fewest marks first; or those of one `ply` or `status`.

    >>> sum(1 for board in positions(status="draw"))
    16
    """
    plies, wanted = asked_for(game, ply, status)
    found = (board for marks in plies for board in _at_ply(game, marks))
    return (board for board in found if wanted in (None, status_of(board, game)))


def asked_for(game: Game, ply: int | None, status: str | None) -> tuple[list[int], Status | None]:
    """The plies at which there can be such positions, and the status."""
    check_game(game)
    wanted = None if status is None else Status(status)
    if wanted is Status.UNREACHABLE:
        raise ValueError("positions are reachable; for others, use sample_boards(breaking=...)")
    if ply is not None and (as_int(ply) is None or ply < 0):
        raise ValueError(f"ply is a number of marks, not {quote(ply)}")
    plies = [each for each in range(game.area + 1) if ply in (None, each)]
    if wanted is Status.DRAW or wanted is Status.PENDING:
        return [each for each in plies if (each == game.area) == (wanted is Status.DRAW)], wanted
    if wanted is not None:
        winner = "X" if wanted is Status.X_WON else "O"
        in_turn = (p for p in plies if any(player_at(p, f) == winner for f in game.starters))
        return [each for each in in_turn if each >= 2 * game.k - 1], wanted
    return plies, wanted


def _at_ply(game: Game, ply: int) -> Iterator[Board]:
    """Depth first, so that the first board comes at once, however many there are."""
    empty, given = Board(game.rows, game.cols, "." * game.area), set[str]()
    for first in game.starters:
        seen, trail = set[str](), [iter([empty])]
        while trail:
            if (board := next(trail[-1], None)) is None:
                trail.pop()
            elif len(trail) > ply:
                if board.cells not in given:
                    given.add(board.cells)
                    yield board
            elif status_of(board, game) is Status.PENDING:
                trail.append(_unseen_children(board, game, player_at(len(trail), first), seen))
            if len(seen) * max(game.area, 50) > MAX_HELD:
                raise ValueError(f"{game} has too many positions to list; try sample_boards")


def _unseen_children(board: Board, game: Game, mark: str, seen: set[str]) -> Iterator[Board]:
    for index in open_cells(board, game):
        if (cells := board.cells[:index] + mark + board.cells[index + 1 :]) not in seen:
            seen.add(cells)
            yield Board(board.rows, board.cols, cells)
