"""Every reachable position, by forward play."""

from collections.abc import Callable, Iterator
from random import Random

from ..board import Board, bitboard, indices
from ..errors import quote
from ..game import OPPONENT, TIC_TAC_TOE, Game, Status, as_int, check_game, marks_after, player_at
from ..generating.near_misses import drawn_board
from ..geometry import all_lines, geometry_of, open_cells, status_of

MAX_HELD = 500_000_000  # cells, over the positions of one ply that must be remembered

_MOST_CELLS_PRUNED = 10_000


def positions(
    game: Game = TIC_TAC_TOE, *, ply: int | None = None, status: str | None = None
) -> Iterator[Board]:
    """Each reachable board once, lazily, fewest marks first; or those of one `ply` or `status`.

    >>> sum(1 for board in positions(status="draw"))
    16
    """
    plies, wanted = asked_for(game, ply, status)
    found = (board for marks in plies for board in _at_ply(game, marks, wanted))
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
        maker, quickest = game.line_maker(wanted), 2 * geometry_of(game).shortest - 1
        in_turn = (p for p in plies if any(player_at(p, f) == maker for f in game.starters))
        return [each for each in in_turn if each >= quickest], wanted
    return plies, wanted


def _at_ply(game: Game, ply: int, wanted: Status | None) -> Iterator[Board]:
    """Depth first, so that the first board comes at once, however many there are."""
    empty, given = Board(game.rows, game.cols, "." * game.area), set[str]()
    for first in game.starters:
        seen, trail, may_end = set[str](), [iter([empty])], _pruning(game, ply, first, wanted)
        # A draw is hard to come upon by chance, so the first moves tried are those of a known one.
        is_rare = wanted is Status.DRAW and not game.gravity and game.area <= _MOST_CELLS_PRUNED
        guide = drawn_board(game.started_by(first), Random(0)) if is_rare else None
        while trail:
            if (board := next(trail[-1], None)) is None:
                trail.pop()
            elif len(trail) > ply:
                if board.cells not in given:
                    given.add(board.cells)
                    yield board
            elif status_of(board, game) is Status.PENDING and may_end(board):
                mark = player_at(len(trail), first)
                trail.append(_unseen_children(board, game, mark, seen, guide))
            if len(seen) * max(game.area, 50) > MAX_HELD:
                raise ValueError(f"{game} has too many positions to list; try sample_boards")


def _pruning(game: Game, ply: int, first: str, wanted: Status | None) -> Callable[[Board], bool]:
    """A test that is false of a board only if no game goes on from it to end as wanted."""
    maker = wanted and game.line_maker(wanted)
    if not maker or game.area > _MOST_CELLS_PRUNED:
        return lambda board: True
    lines = [sum(1 << index for index in line) for line in all_lines(game)]

    def with_supports(cells: int) -> int:
        columns = (range(index, game.area, game.cols) for index in indices(cells))
        return sum({1 << index for column in columns for index in column})

    needs = list(map(with_supports, lines)) if game.gravity else lines

    def may_end(board: Board) -> bool:
        own, other = bitboard(board.cells, maker), bitboard(board.cells, OPPONENT[maker])
        turns, plies = marks_after(ply, first)[maker] - own.bit_count(), ply - board.ply
        return player_at(ply, first) == maker and any(
            0 < (line & ~own).bit_count() <= turns and (need & ~own & ~other).bit_count() <= plies
            for line, need in zip(lines, needs, strict=True)
            if not line & other
        )

    return may_end


def _unseen_children(
    board: Board, game: Game, mark: str, seen: set[str], guide: Board | None
) -> Iterator[Board]:
    moves = open_cells(board, game)
    for index in sorted(moves, key=lambda index: guide.cells[index] != mark) if guide else moves:
        if (cells := board.cells[:index] + mark + board.cells[index + 1 :]) not in seen:
            seen.add(cells)
            yield Board(board.rows, board.cols, cells)
