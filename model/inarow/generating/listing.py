"""Every reachable position, by forward play."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ..board import Board, bitboard, bitboard_of, board_of, indices
from ..errors import WorkLimitError, quote
from ..game import (
    TIC_TAC_TOE,
    WORK_LIMIT,
    Game,
    Player,
    Status,
    StatusName,
    as_int,
    check_game,
    marks_after,
    player_at,
)
from ..geometry import all_lines, geometry_of, status_of
from ..search.work import Work
from .draws import drawn_board

MAX_HELD = 500_000_000  # cells, over the positions of one ply that must be remembered

_LEAST_CELLS_HELD = 50  # a small position takes as much memory as one of this size
_MOST_CELLS_FOR_HINTS = 10_000  # past this, to list the lines or seek a draw costs too much
_CELLS_PER_UNIT_OF_WORK = 16  # a larger position has more moves to look through

_Marks = tuple[int, int]  # X's bitboard, and O's


def positions(
    game: Game = TIC_TAC_TOE,
    *,
    ply: int | None = None,
    status: Status | StatusName | None = None,
    work_limit: int = WORK_LIMIT,
) -> Iterator[Board]:
    """Every reachable board, once each. For one board of a rare kind, `find` is far quicker.

    Args:
        game: The size, the k and the rest.
        ply: Give only the boards with this many marks.
        status: Give only the boards that stand so: "x_won", "o_won", "draw" or "pending".
        work_limit: The most positions to visit, from each board to the next.

    Returns:
        An iterator of boards, fewest marks first.

    Raises:
        WorkLimitError: If the next board, if there is one, is too far to find.
        ValueError: If one ply has too many boards to remember.

    >>> sum(1 for board in positions(status="draw"))
    16
    """
    check_game(game, work_limit)
    plies, wanted = asked_for(game, ply, status)
    return _positions(game, plies, wanted, Work(work_limit))


def asked_for(game: Game, ply: int | None, status: str | None) -> tuple[list[int], Status | None]:
    """The plies at which there can be such positions, and the status, both checked."""
    check_game(game)
    wanted = None if status is None else Status(status)
    if wanted is Status.UNREACHABLE:
        raise ValueError("positions are reachable; for others, use sample_boards(breaking=...)")
    if ply is not None and (as_int(ply) is None or ply < 0):
        raise ValueError(f"ply is a number of marks, not {quote(ply)}")
    plies = [each for each in range(game.area + 1) if ply is None or each == ply]
    return [each for each in plies if _may_stand(game, wanted, each)], wanted


def _may_stand(game: Game, status: Status | None, ply: int) -> bool:
    """Whether the turns allow a board of that many marks to have this status."""
    if status is None:
        return True
    maker = game.line_maker(status)
    if maker is None:
        return ply == game.area if status is Status.DRAW else ply < game.area
    quickest = 2 * geometry_of(game).shortest - 1
    return ply >= quickest and any(player_at(ply, first) == maker for first in game.starters)


def _positions(game: Game, plies: list[int], wanted: Status | None, work: Work) -> Iterator[Board]:
    try:
        for ply in plies:
            given = set()  # two starters can reach the same board
            for first in game.starters:
                for marks in _Listing(game, first, ply, wanted, work):
                    board = board_of(game.rows, game.cols, *marks)
                    if marks not in given and wanted in (None, status_of(board, game)):
                        given.add(marks)
                        yield board
                        work.restart()
    except WorkLimitError as error:
        advice = "or, for one such board or a proof that there is none, use find"
        raise WorkLimitError(f"{error}; {advice}") from None


class _Listing:
    """The positions of one ply and starter. It goes depth first, so the first comes at once."""

    def __init__(
        self, game: Game, first: Player, ply: int, wanted: Status | None, work: Work
    ) -> None:
        self._game = game
        self._geometry = geometry_of(game)
        self._first = first
        self._ply = ply
        self._work = work
        self._seen: set[_Marks] = set()
        takes_hints = wanted is not None and game.area <= _MOST_CELLS_FOR_HINTS

        # If someone is to make a line: each line, and the cells that must be filled for it.
        self._maker = game.line_maker(wanted) if wanted and takes_hints else None
        self._lines = [bitboard_of(line) for line in all_lines(game)] if self._maker else []
        self._needs = [self._with_supports(line) for line in self._lines]

        # A draw is hard to come upon by chance, so the first moves tried are those of a known one.
        self._preferred = {"X": 0, "O": 0}
        if takes_hints and wanted is Status.DRAW and not game.gravity:
            draw = drawn_board(game.started_by(first), Random(0))
            if draw is not None:
                self._preferred = {player: bitboard(draw.cells, player) for player in "XO"}

    def __iter__(self) -> Iterator[_Marks]:
        game = self._game
        cost = 1 + game.area // _CELLS_PER_UNIT_OF_WORK
        most_seen = MAX_HELD // max(game.area, _LEAST_CELLS_HELD)
        untried = [iter([(0, 0)])]  # at each depth, the positions still to try
        while untried:
            marks = next(untried[-1], None)
            if marks is None:
                untried.pop()
                continue
            self._work.spend(cost)
            if len(self._seen) > most_seen:
                raise ValueError(f"{game} has too many positions to list; try sample_boards")
            depth = len(untried) - 1
            if depth == self._ply:
                yield marks
            elif self._is_unfinished(marks) and self._may_end_as_wanted(marks, depth):
                untried.append(self._unseen_children(marks, player_at(depth + 1, self._first)))

    def _is_unfinished(self, marks: _Marks) -> bool:
        xs, os = marks
        return not any(self._geometry.lines(xs)) and not any(self._geometry.lines(os))

    def _may_end_as_wanted(self, marks: _Marks, depth: int) -> bool:
        """False only if the wanted player can complete no line on the last ply."""
        if self._maker is None:
            return True
        if player_at(self._ply, self._first) != self._maker:
            return False
        own, other = marks if self._maker == "X" else marks[::-1]
        own_turns_left = marks_after(self._ply, self._first)[self._maker] - own.bit_count()
        plies_left = self._ply - depth
        for line, needs in zip(self._lines, self._needs, strict=True):
            if line & other:
                continue
            missing = (line & ~own).bit_count()
            to_fill = (needs & ~own & ~other).bit_count()
            if 0 < missing <= own_turns_left and to_fill <= plies_left:
                return True
        return False

    def _unseen_children(self, marks: _Marks, mover: Player) -> Iterator[_Marks]:
        xs, os = marks
        playable = self._geometry.open_cells(xs | os)
        preferred = self._preferred[mover]
        for moves in (playable & preferred, playable & ~preferred):
            for index in indices(moves):
                cell = 1 << index
                child = (xs | cell, os) if mover == "X" else (xs, os | cell)
                if child not in self._seen:
                    self._seen.add(child)
                    yield child

    def _with_supports(self, cells: int) -> int:
        """The cells, and with gravity all those beneath them."""
        game = self._game
        if not game.gravity:
            return cells
        columns = (range(index, game.area, game.cols) for index in indices(cells))
        return bitboard_of(index for column in columns for index in column)
