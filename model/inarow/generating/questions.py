"""What to ask someone's code about each board, and the right answers."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from ..board import MOST_CELLS_LISTED, Board, every_board
from ..bulk.many import check_many
from ..formats.cells import Symbols, symbol_list
from ..game import WORK_LIMIT, Game, Status, check_game
from ..referee import outcome_of
from ..search.chance import seeded
from ..search.orders import Orders
from .edges import edge_cases
from .near_misses import mixed_boards

Kind = Literal["valid", "status", "winner", "model"]
Spelling = Literal["rows", "flat", "nested", "array"]

DEFAULT_SAMPLE = 1_000

_USUAL_SYMBOLS: dict[Spelling, list[object]] = {
    "rows": ["X", "O", " "],
    "flat": ["X", "O", "."],
    "nested": ["X", "O", " "],
    "array": [1, -1, 0],
}


class Questions(NamedTuple):
    """The right answer for each board that can be asked about, and how to make its argument."""

    answers: dict[Board, object]
    argument_for: Callable[[Board], object]  # a new one each time, as the code may change it


def boards_to_try(
    game: Game, sample: int | None = None, seed: int | None = None, most_marks: int | None = None
) -> list[Board]:
    """Every board of a small game, or the edge cases and a sample; fewest marks first."""
    check_game(game)
    most_marks = min(most_marks or game.area, game.area)
    if sample is None and game.area <= MOST_CELLS_LISTED:
        boards = list(every_board(game.rows, game.cols, first_cell_fastest=True))
    else:
        size = DEFAULT_SAMPLE if sample is None else sample
        if size < 0:
            raise ValueError(f"a sample cannot be negative, not {size}")
        boards = [case.board for case in edge_cases(game)]
        boards += islice(mixed_boards(game, seeded(seed or 0), most_marks), size)
        boards = [board for board in boards if board.ply <= most_marks]
    return sorted(dict.fromkeys(boards), key=lambda board: board.ply)


def questions(
    boards: list[Board],
    game: Game,
    kind: Kind,
    spelling: Spelling = "rows",
    symbols: Symbols | None = None,
) -> Questions:
    """Questions of one kind. Those about the winner give moves, so only played boards have one."""
    verdicts = check_many(boards, game)
    if kind == "winner":
        outcomes: dict[Board, object] = {}
        for board, status in zip(boards, verdicts.status.tolist(), strict=True):
            if board.ply > 0 and status != Status.UNREACHABLE:
                outcomes[board] = outcome_of(Status(status), _opener(board, game))
        return Questions(outcomes, lambda board: _moves(board, game))
    if kind == "model":  # the empty board's problem would have no variables, and so no solution
        verdict_on = zip(boards, verdicts.valid.tolist(), strict=True)
        return Questions({board: v for board, v in verdict_on if board.ply > 0}, lambda b: b)
    answers = verdicts.valid if kind == "valid" else verdicts.status
    values = _USUAL_SYMBOLS[spelling] if symbols is None else symbol_list(symbols)
    return Questions(dict(zip(boards, answers.tolist(), strict=True)), _speller(spelling, values))


def _speller(spelling: Spelling, symbols: list[object]) -> Callable[[Board], object]:
    values = dict(zip("XO.", symbols, strict=True))
    letters = str.maketrans({mark: str(value) for mark, value in values.items()})

    def nested(board: Board) -> list[list[object]]:
        return [[values[mark] for mark in row] for row in board]

    spellers: dict[Spelling, Callable[[Board], object]] = {
        "rows": lambda board: [row.translate(letters) for row in board],
        "flat": lambda board: board.cells.translate(letters),
        "nested": nested,
        "array": lambda board: np.array(nested(board)),
    }
    return spellers[spelling]


def _moves(board: Board, game: Game) -> list[list[int]]:
    """A game that reaches the board, and always the same one."""
    orders = Orders(board, game, WORK_LIMIT)
    # A shuffled order is the better test, but with gravity or exact runs it is slow to draw.
    order = orders.sample(Random(board.cells)) if game.rules_suffice else orders.one()
    return [list(divmod(index, game.cols)) for index in order or ()]


def _opener(board: Board, game: Game) -> str:
    """Who moves first, in the game that is given for the board."""
    if game.first != "either":
        return game.first
    row, col = _moves(board, game)[0]
    return board[row, col]
