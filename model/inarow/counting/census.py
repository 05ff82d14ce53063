"""The census: a game's positions and complete games, counted by the method that suits it."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..errors import option
from ..expr import Rule, rule_tuple
from ..game import TIC_TAC_TOE, Game, check_game
from ..geometry import geometry_of
from ..geometry.base import count_lines
from ..rules import RULES
from .by_boards import count_by_boards
from .by_classes import MAX_CLASSIFIED_CELLS, count_by_classes
from .shapes import boards_at
from .tallies import Census

MAX_JUDGED_CELLS = 700_000_000  # boards times cells, when each is judged; 4x4 has 689 million

_BOARDS_PER_SET = 3  # to classify and pair up a set of marks takes as long as judging this many
_LINE_CELLS_PER_CELL = 8  # a usual grid has up to this many; more make a board slower to judge


def census(
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    max_ply: int | None = None,
    symmetry: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Census:
    """Count a game's valid positions and its complete games exactly, by ply and result.

    Args:
        game: Up to 27 cells. With gravity, exact runs, symmetry or rules of your own, about 16.
        rules: Count the boards that keep these, and the games that keep to those boards.
        max_ply: Stop at this many marks, which lets a larger game be counted.
        symmetry: Count positions that turn or reflect into each other once. Games are not merged.
        progress: Called with how much is done, and of how much, in boards.

    Returns:
        A `Census`, which prints as a table.

    Raises:
        ValueError: If the game is too large. `testing.estimate_positions` can estimate it.

    >>> counted = census()
    >>> counted.total_positions, counted.total_games
    (5478, 255168)
    """
    check_game(game)
    rules = rule_tuple(rules)
    are_standard = set(rules) <= set(RULES)
    if symmetry and not are_standard:
        raise ValueError("symmetry needs the standard rules; another may tell left from right")
    last_ply = game.area if max_ply is None else min(max_ply, game.area)
    if last_ply < 0:
        raise ValueError("the last ply cannot be negative")

    rules_decide = are_standard and game.rules_suffice and not symmetry
    can_classify = rules_decide and game.area <= MAX_CLASSIFIED_CELLS
    reach = _last_ply_within_limit(game, last_ply)
    if reach < last_ply and not can_classify:
        raise ValueError(_refusal(game, reach))
    boards = sum(boards_at(ply, game) for ply in range(last_ply + 1))
    if can_classify and (reach < last_ply or boards > _BOARDS_PER_SET * 2**game.area):
        return count_by_classes(
            game, rules, last_ply, lambda done, steps: progress(boards * done // steps, boards)
        )
    return count_by_boards(game, rules, last_ply, symmetry, lambda done: progress(done, boards))


def _last_ply_within_limit(game: Game, wanted: int) -> int:
    """The last ply, up to the one wanted, to which every board can be judged; or -1."""
    geometry = geometry_of(game)
    line_cells = count_lines(geometry.places) * geometry.shortest
    cost_per_board = max(game.area, line_cells // _LINE_CELLS_PER_CELL)
    boards = 0
    for ply in range(wanted + 1):
        boards += boards_at(ply, game)
        if boards * cost_per_board > MAX_JUDGED_CELLS:
            return ply - 1
    return wanted


def _refusal(game: Game, reach: int) -> str:
    ways = [f"estimate it with {option('testing.estimate_positions(game, sample)', '--sample N')}"]
    if reach >= 0:
        ways.insert(0, f"stop early with {option(f'max_ply={reach}', f'--max-ply {reach}')}")
    return (
        f"a census of {game.rows}x{game.cols} is past the limit: {MAX_CLASSIFIED_CELLS} cells "
        f"where the standard rules decide, and otherwise {MAX_JUDGED_CELLS:,} cells over all its "
        f"boards; {', or '.join(ways)}"
    )
