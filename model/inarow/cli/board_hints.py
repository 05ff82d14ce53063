"""The options under which boards that fail might be legal after all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..board import Board
from ..bulk.chunks import read_or_error
from ..bulk.one_by_one import are_few, standings
from ..expr import Rule
from ..formats.boards import ORDERS, BoardReader, CellOrder, reader_of
from ..game import OPPONENT, Game
from ..validator import is_valid
from .hints import Hint, Hints, IsLegal

_FEW = 8  # boards that are judged one by one, without loading NumPy
_SHORTEST_EXACT_RUN = 5  # as tournament Gomoku is played; nobody does so with a smaller k


def board_hints(reader: BoardReader, rules: tuple[Rule, ...], work_limit: int) -> Hints:
    """Hints for boards that this reader reads."""
    return Hints("board", list(_options(reader, rules, work_limit)), reader.game.area)


def _options(reader: BoardReader, rules: tuple[Rule, ...], work_limit: int) -> Iterator[Hint]:
    game = reader.game

    def option(flag: str, condition: str, **changes: Any) -> Hint:
        settings: dict[str, Any] = {"game": game, "symbols": reader.symbols, "order": reader.order}
        other_reader = reader_of(**(settings | changes), any_size=reader.any_size)
        judge = partial(_verdicts, other_reader, rules, work_limit)
        return Hint(flag, condition, judge, keeps_passes=flag in ("--first either", "--exact"))

    if game.first != "either":
        other = OPPONENT[game.first]
        had_started = f"had {other} started"
        yield option(f"--first {other}", had_started, game=game.started_by(other))
        yield option("--first either", had_started, game=game.started_by("either"))
    for order in _orders_that_could_matter(game, reader.order):
        yield option(f"--order {order}", "with its cells in another order", order=order)
    if reader.symbols is None:
        yield option("--symbols X,O,0", "if 0 were an empty cell", symbols="X,O,0")
    if game.is_grid and game.rules_suffice and game.k >= _SHORTEST_EXACT_RUN:
        yield option("--exact", "if an overline did not win", game=replace(game, exact=True))


def _orders_that_could_matter(game: Game, given: CellOrder) -> list[CellOrder]:
    """On a plain grid, only swapping the rows and columns of an oblong can change a verdict."""
    if game.gravity or not game.is_grid:
        return [order for order in ORDERS if order != given]
    if game.rows == game.cols:
        return []
    return ["rows" if given.startswith("columns") else "columns"]


def _verdicts(
    reader: BoardReader, rules: tuple[Rule, ...], work_limit: int, spellings: Sequence[Any]
) -> list[IsLegal]:
    boards = [read_or_error(reader.read, spelling) for spelling in spellings]
    readable = [board for board in boards if isinstance(board, Board)]
    if reader.any_size or len(readable) <= _FEW or are_few(len(readable), reader.game):
        verdicts = (is_valid(b, reader.game_of(b), rules, work_limit=work_limit) for b in readable)
    else:
        judged = standings([board.cells for board in readable], reader.game, rules, work_limit)
        verdicts = (standing is not None and standing.valid for standing in judged)
    return [next(verdicts) if isinstance(board, Board) else None for board in boards]
