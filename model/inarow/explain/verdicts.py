"""A verdict and its evidence, as lines of text."""

from collections.abc import Iterator, Sequence

from ..board import Board
from ..display.words import cell_key, counted, listed
from ..formats.notations import moves_text
from ..game import Game, Status
from ..geometry import lines_of
from ..geometry.base import count_lines

MOST_MOVES_PRINTED = 60
_ENDINGS = {Status.X_WON: "X won", Status.O_WON: "O won", Status.DRAW: "a draw"}


def headline(status: Status, reachable: bool | None, to_move: str | None) -> str:
    """The verdict in a few words. `reachable` is the search's answer, or None if it has none."""
    if status is Status.UNREACHABLE:
        if reachable is None:
            return "against the rules given"
        return "reachable, but against the rules given" if reachable else "unreachable"
    if not reachable:
        return "valid by the rules given, but no move order reaches it"
    return "reachable: " + _ENDINGS.get(status, f"{to_move or 'either player'} to move")


def evidence(
    board: Board, game: Game, last_moves: Sequence[int] | None, witness: Sequence[int] | None
) -> Iterator[str]:
    """How a reachable board came about. A `witness` of None is one too long to print."""
    if not board.ply:
        yield "no move has been played"
        return
    if last_moves is None:
        yield "possible last moves: not found within the work limit"
    else:
        label = "last move" if len(last_moves) == 1 else "possible last moves"
        cells = listed((divmod(index, board.cols) for index in last_moves), len(last_moves))
        yield f"{label}{cell_key(game.gravity)}: {cells}"
    for player in "XO":
        lines = count_lines(lines_of(board, game, player))
        if lines and game.misere:
            yield f"{player} made a line, and so lost"
        if lines > 1:
            yield (
                f"{player} has {lines:,} lines, which is legal: the last move completed "
                f"{'both' if lines == 2 else 'them all'} at once"
            )
    if witness is None:
        yield f"witness: {counted(board.ply, 'move')}; see `inarow witness`"
    else:
        moves = moves_text([divmod(index, board.cols) for index in witness], game)
        yield f"witness, as columns from 1: {moves}" if game.gravity else f"witness: {moves}"
