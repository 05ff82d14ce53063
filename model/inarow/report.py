"""The answer for one board, with its evidence."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from .board import Board, Cell
from .game import WORK_LIMIT, Game
from .geometry import count_lines, lines_of
from .wording import counted, listed, moves_text, printable

_MOST_MOVES_PRINTED = 60


class Status(StrEnum):
    """How the game stands."""

    X_WON = "x_won"
    O_WON = "o_won"
    DRAW = "draw"
    PENDING = "pending"
    UNREACHABLE = "unreachable"

    def __repr__(self) -> str:
        return repr(self.value)


WON = {"X": Status.X_WON, "O": Status.O_WON}


@dataclass(frozen=True)
class Violation:
    """A broken rule's name, what is wrong with this board, and the cells to blame."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = field(repr=False)

    def __str__(self) -> str:
        return printable(f"{self.rule}: {self.message}")


@dataclass(frozen=True, repr=False)
class Report:
    """A verdict. It is true if the board is valid. `game` names the starter where that is known."""

    board: Board
    game: Game
    status: Status
    to_move: str | None = None
    violations: tuple[Violation, ...] = ()
    _played: list[Cell] | None = field(default=None, compare=False)
    _work_limit: int = field(default=WORK_LIMIT, compare=False)

    @property
    def valid(self) -> bool:
        """Whether legal play reaches the board."""
        return self.status is not Status.UNREACHABLE

    def __bool__(self) -> bool:
        return self.valid

    # The search runs only when its evidence is asked for.

    @cached_property
    def last_moves(self) -> list[Cell]:
        """Every cell that could have been played last."""
        from .search import last_moves

        return last_moves(self.board, self.game, self._work_limit) if self.valid else []

    @cached_property
    def witness(self) -> list[Cell] | None:
        """A move order that reaches the board, or None. After `replay`, the one played."""
        from .search import witness

        if self._played is not None or not self.valid:
            return self._played
        return witness(self.board, self.game, work_limit=self._work_limit)

    def as_dict(self) -> dict[str, Any]:
        """The fields, ready for `json.dumps`."""
        return {
            "board": str(self.board),
            "valid": self.valid,
            "status": self.status.value,
            "to_move": self.to_move,
            "last_moves": self.last_moves,
            "violations": [dict(vars(violation)) for violation in self.violations],
            "witness": self.witness,
        }

    def __str__(self) -> str:
        if not self.valid:
            return "\n  ".join([headline(self), *map(str, self.violations)])
        return "\n  ".join([headline(self), *self._evidence()])

    def __repr__(self) -> str:
        broken = "".join(f" {printable(violation.rule)}" for violation in self.violations)
        return f"<Report {self.board!r} {self.status}{broken}>"

    def _repr_svg_(self) -> str:
        from .drawing import report_svg

        return report_svg(self)

    def _repr_html_(self) -> str:
        from .drawing import image_tag

        return image_tag(self._repr_svg_())

    def _evidence(self) -> list[str]:
        if not self.board.ply:
            return ["no move has been played"]
        if not self.last_moves:
            return ["it keeps the rules given, but no move order reaches it"]
        last = listed(self.last_moves, len(self.last_moves))
        only = len(self.last_moves) == 1
        notes = [f"last move: {last}" if only else f"possible last moves: {last}"]
        for player in "XO":
            if (lines := count_lines(lines_of(self.board, self.game, player))) > 1:
                notes.append(
                    f"{player} has {lines:,} lines, which is legal: the last move completed "
                    f"{'both' if lines == 2 else 'them all'} at once"
                )
        if self.board.ply > _MOST_MOVES_PRINTED:
            return [*notes, f"witness: {counted(self.board.ply, 'move')}; see `inarow witness`"]
        return [*notes, f"witness: {moves_text(self.witness or [], self.game)}"]


def headline(report: Report) -> str:
    """The verdict in a few words."""
    return {
        Status.X_WON: "reachable: X won",
        Status.O_WON: "reachable: O won",
        Status.DRAW: "reachable: a draw",
        Status.PENDING: f"reachable: {report.to_move or 'either player'} to move",
        Status.UNREACHABLE: "unreachable",
    }[report.status]
