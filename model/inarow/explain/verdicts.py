"""A verdict and its evidence, as lines of text."""

from collections.abc import Iterator, Sequence

from ..board import Board
from ..display.words import cell_key, counted, listed
from ..errors import option
from ..formats.notations import moves_text
from ..game import Game, Status
from ..geometry import cells_on, lines_of
from ..geometry.base import count_lines

MOST_MOVES_PRINTED = 60  # more would bury the verdict
LAST_BOARD_ONLY = "rules judge the last board only; an earlier board of this game may break them"

_ENDINGS = {Status.X_WON: "X won", Status.O_WON: "O won", Status.DRAW: "a draw"}


def headline(status: Status, reachable: bool | None, to_move: str | None) -> str:
    """The verdict in a few words. `reachable` is the search's answer, or None if it has none."""
    if status is Status.UNREACHABLE:
        if reachable is None:
            return "against the rules given"
        return "reachable, but against the rules given" if reachable else "unreachable"
    if not reachable:
        return "valid by the rules given, but no move order reaches it"
    if status is Status.PENDING:
        return f"reachable: {to_move or 'either player'} to move"
    return f"reachable: {_ENDINGS[status]}"


def evidence(
    board: Board, game: Game, last_moves: Sequence[int] | None, witness: Sequence[int] | None
) -> Iterator[str]:
    """How a reachable board came about. A `witness` of None is one too long to print."""
    if board.ply == 0:
        yield "no move has been played"
        return
    yield _last_moves(last_moves, game)
    for player in "XO":
        lines = count_lines(lines_of(board, game, player))
        if lines > 0 and game.misere:
            yield f"{player} made a line, and so lost"
        if lines > 1:
            yield (
                f"{player} has {lines:,} lines, which is legal: the last move completed "
                f"{'both' if lines == 2 else 'them all'} at once"
            )
    if witness is None:
        yield f"witness: {counted(board.ply, 'move')}; see {option('.witness', '`inarow witness`')}"
    else:
        label = "witness, as columns from 1" if game.gravity else "witness"
        yield f"{label}: {moves_text(cells_on(witness, game), game)}"


def _last_moves(last_moves: Sequence[int] | None, game: Game) -> str:
    if last_moves is None:
        return "possible last moves: not found within the work limit"
    label = "last move" if len(last_moves) == 1 else "possible last moves"
    cells = listed((divmod(index, game.cols) for index in last_moves), len(last_moves))
    return f"{label}{cell_key(game.gravity)}: {cells}"
