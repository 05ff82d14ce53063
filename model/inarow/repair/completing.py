"""What unknown cells could hold: a repair in which they change for free, and no others may."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from ..board import Board, Cell
from ..display.words import cell_key, counted, listed, shortened
from ..expr import Rule, rule_tuple
from ..formats.boards import BoardReader, Symbols, reader_of
from ..formats.cells import unwrap
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import RULES
from .problem import Problem, check_size

UNKNOWN = "?"


class Completions:
    """The valid boards that fit a pattern. Each answer is exact, or raises `WorkLimitError`."""

    def __init__(
        self, pattern: object, reader: BoardReader, rules: tuple[Rule, ...], work_limit: int
    ) -> None:
        # Whatever the spelling, the unknown cells are those that can be made to read both ways.
        x, o, *_ = [UNKNOWN] * 2 if UNKNOWN in reader.alphabet.marks else reader.alphabet.marks
        one, other = (reader.read(_replaced(pattern, symbol)) for symbol in (x, o))
        check_size(reader.game_of(one), work_limit)
        self._cells = "".join(
            a if a == b else UNKNOWN for a, b in zip(one.cells, other.cells, strict=True)
        )
        prices = [dict.fromkeys(mark.replace(UNKNOWN, ".XO"), 0) for mark in self._cells]
        self._problem = Problem(prices, one, reader.game_of(one), rules, None, None, work_limit)

    def __iter__(self) -> Iterator[Board]:
        return self._problem.every_solution()

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    @property
    def count(self) -> int:
        """How many boards fit."""
        return self._survey[0]

    @property
    def forced(self) -> dict[Cell, str]:
        """Each unknown cell that is the same on them all, with its mark: X, O or a dot."""
        cols, (_, held) = self._problem.game.cols, self._survey
        return {divmod(index, cols): min(marks) for index, marks in held.items() if len(marks) == 1}

    @cached_property
    def _survey(self) -> tuple[int, dict[int, set[str]]]:
        self._problem.refuse_if_too_many()
        count = 0
        held = {index: set[str]() for index, mark in enumerate(self._cells) if mark == UNKNOWN}
        for board in self:
            count += 1
            for index, marks in held.items():
                marks.add(board.cells[index])
        return count, held

    def __str__(self) -> str:
        if not self.count:
            return "no valid board fits"
        head = f"{counted(self.count, 'board')} {'fits' if self.count == 1 else 'fit'}"
        forced = [f"{cell} is {mark.replace('.', 'empty')}" for cell, mark in self.forced.items()]
        if not forced:
            return f"{head}; no cell is forced"
        key = cell_key(self._problem.game.gravity)
        return f"{head}; forced{key}: {listed(forced, len(forced), 12)}"

    def __repr__(self) -> str:
        return f"<Completions of {shortened(spelled(self))}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def completions(
    pattern: object,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    work_limit: int = WORK_LIMIT,
) -> Completions:
    """The valid boards that fit a board, in any spelling, with `?` for each unknown cell.

    >>> found = completions("XX?/OO?/XX.")
    >>> found.count, found.forced
    (2, {(0, 2): 'O'})
    """
    check_game(game, work_limit)
    return Completions(pattern, reader_of(game, symbols, order), rule_tuple(rules), work_limit)


def spelled(found: Completions) -> str:
    """The pattern, with a slash between its rows."""
    cells, cols = found._cells, found._problem.game.cols
    return "/".join(cells[start : start + cols] for start in range(0, len(cells), cols))


def _replaced(value: object, symbol: str, depth: int = 4) -> object:
    """The spelling, with the symbol in place of each question mark."""
    if isinstance(value := unwrap(value), str):
        return value.replace(UNKNOWN, symbol)
    if isinstance(value, Mapping) and depth:
        return {key: _replaced(each, symbol, depth - 1) for key, each in value.items()}
    if isinstance(value, list | tuple) and depth:
        return [_replaced(each, symbol, depth - 1) for each in value]
    return value
