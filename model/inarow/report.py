"""The answer for one board. Its evidence is worked out only when it is asked for."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .board import MOST_CELLS_LISTED, Board, Cell
from .display.scene import WINDOW, Scene
from .display.svg import html, svg
from .display.words import printable
from .errors import WorkLimitError
from .explain.pictures import verdict_scenes
from .explain.verdicts import LAST_BOARD_ONLY, MOST_MOVES_PRINTED, evidence, headline
from .explain.violations import Violation, violations
from .expr import Rule
from .game import WORK_LIMIT, Game, Player, Status, player_at
from .geometry import lines_of, listed_lines, status_of
from .rules import MOVE_ORDER, RULES
from .search.orders import Orders


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A verdict on a board, with its evidence. It is true if the board is valid.

    `check`, `replay` and `find` make one. Print it for the reasons; a notebook draws it.

    >>> from inarow import check
    >>> report = check("XXX/OO./...")
    >>> report.valid, report.status, report.winner, report.last_moves
    (True, 'x_won', 'X', [(0, 0), (0, 1), (0, 2)])
    """

    board: Board
    _asked: Game  # as the caller gave it, perhaps with either starter
    _rules: tuple[Rule, ...]
    _starters: tuple[Player, ...]  # who could have started, for the board to be valid
    _work_limit: int = WORK_LIMIT
    _played: Sequence[int] | None = None  # the moves, where the board came from some

    @property
    def valid(self) -> bool:
        """Whether the board keeps the rules, and has a move order where they do not suffice."""
        return bool(self._starters)

    @cached_property
    def reachable(self) -> bool:
        """Whether a game reaches the board. It differs from `valid` only under changed rules."""
        game = self.game
        is_large = game.area > MOST_CELLS_LISTED
        if is_large and self._was_searched():
            return self.valid
        orders = Orders(self.board, game, self._work_limit)
        return orders.exist_by_shortcut() if is_large else orders.exist_by_model()

    @property
    def game(self) -> Game:
        """The game, with the starter named where the board settles it."""
        if len(self._starters) == 1:
            return self._asked.started_by(self._starters[0])
        return self._asked

    @property
    def status(self) -> Status:
        """How the game stands: "x_won", "o_won", "draw", "pending" or "unreachable"."""
        return status_of(self.board, self._asked) if self.valid else Status.UNREACHABLE

    @property
    def winner(self) -> Player | None:
        """X or O, or None if neither has won or the board is invalid."""
        return self.status.winner

    @property
    def lines(self) -> list[tuple[Cell, ...]]:
        """Each complete line, as its cells. Under misère they are the loser's."""
        game = self._asked
        return listed_lines(game, lines_of(self.board, game, "X"), lines_of(self.board, game, "O"))

    @property
    def to_move(self) -> Player | None:
        """Whose turn it is: None if the game is over, the board invalid, or either could move."""
        if len(self._starters) == 1 and self.status is Status.PENDING:
            return player_at(self.board.ply + 1, self._starters[0])
        return None

    @cached_property
    def violations(self) -> tuple[Violation, ...]:
        """Each broken rule."""
        if self.valid:
            return ()
        return violations(self.board, self._asked, self._rules, self._work_limit)

    @property
    def last_moves(self) -> list[Cell]:
        """Every cell that could have been played last."""
        if self._last_moves is None:
            raise WorkLimitError.at(self._work_limit)
        return [divmod(index, self.board.cols) for index in self._last_moves]

    @property
    def witness(self) -> list[Cell] | None:
        """A move order that reaches a valid board, or None. After `replay`, the one played."""
        if self._witness is not None:
            return [divmod(index, self.board.cols) for index in self._witness]
        if self.valid and not self.game.rules_suffice:
            raise WorkLimitError.at(self._work_limit)
        return None

    def as_dict(self) -> dict[str, Any]:
        """The fields, ready for `json.dumps`. Evidence that is past its limit is None."""
        fields = compact_fields(self)
        for name in ("last_moves", "witness"):
            if fields[name] is not None:
                fields[name] = getattr(self, name)
        return fields

    def _was_searched(self) -> bool:
        """Whether the verdict itself came from the search for a move order."""
        if self._asked.rules_suffice:
            return False
        return self.valid or self.violations[0].rule == MOVE_ORDER

    @cached_property
    def _last_moves(self) -> Sequence[int] | None:
        if not self.valid:
            return array("I")
        try:
            return array("I", Orders(self.board, self.game, self._work_limit).last_moves())
        except WorkLimitError:  # the verdict stands without them
            return None

    @cached_property
    def _witness(self) -> Sequence[int] | None:
        if self._played is not None or not self.valid:
            return self._played
        try:
            return Orders(self.board, self.game, self._work_limit).one()
        except WorkLimitError:  # an array of boards has a quicker way to the verdict
            return None

    def _headline(self) -> str:
        try:
            return headline(self.status, self.reachable, self.to_move)
        except WorkLimitError:
            return headline(self.status, None, self.to_move)

    def __bool__(self) -> bool:
        return self.valid

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.board, self.game, self.status, self.to_move, self.violations

    def __str__(self) -> str:
        lines = [self._headline(), *map(str, self.violations)]
        if self.valid and self.reachable:
            order = self._witness if self.board.ply <= MOST_MOVES_PRINTED else None
            lines += evidence(self.board, self.game, self._last_moves, order)
            has_own_rules = any(rule not in RULES for rule in self._rules)
            if has_own_rules and self.board.ply:
                lines.append(LAST_BOARD_ONLY)
        return "\n  ".join(lines)

    def __repr__(self) -> str:
        broken = "".join(f" {printable(violation.rule)}" for violation in self.violations)
        return f"<Report {self.board!r} {self.status}{broken}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str:
        return svg(*pictures(self))

    def _repr_html_(self) -> str:
        return html(*pictures(self))


def pictures(report: Report) -> list[Scene]:
    """What to draw: the board, and then the position at which play gets stuck, if it does."""
    order = report._witness if report.board.ply <= WINDOW**2 else None
    return verdict_scenes(report.board, report.game, report._headline(), report.violations, order)


def with_witness(report: Report, moves: Sequence[Cell]) -> Report:
    """The report, with these moves as its witness. They must be a game that reaches its board."""
    cols = report.board.cols
    return replace(report, _played=[row * cols + col for row, col in moves])


def compact_fields(report: Report) -> dict[str, Any]:
    """A report's JSON fields, with each move as its cell's index, to spare a huge board memory."""
    return {
        "board": str(report.board),
        "valid": report.valid,
        "status": report.status.value,
        "to_move": report.to_move,
        "last_moves": report._last_moves,
        "violations": [
            {"rule": each.rule, "message": each.message, "cells": each.cells}
            for each in report.violations
        ],
        "witness": report._witness,
        "winner": report.winner,
        "lines": _lines_unless_too_many(report),
    }


def _lines_unless_too_many(report: Report) -> list[tuple[Cell, ...]] | None:
    try:
        return report.lines
    except ValueError:
        return None
