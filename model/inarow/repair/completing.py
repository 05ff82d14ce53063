"""What unknown cells could hold: a repair in which they change for free, and no others may."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ..board import Board, BoardLike, Cell, Mark
from ..display.words import cell_key, counted, listed, shortened
from ..expr import Rule, rule_tuple
from ..formats.boards import BoardReader, CellOrder, Symbols, reader_of
from ..formats.patterns import UNKNOWN, read_pattern
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, check_game
from ..rules import RULES
from .candidates import Candidates, check_size


class _Survey(NamedTuple):
    boards: int
    marks: dict[Cell, set[Mark]]  # what each unknown cell holds on any of them


class Completions:
    """The valid boards that fit a pattern, as `completions` finds them. Iterate for each `Board`.

    It is true if any board fits. Each answer is exact, or raises `WorkLimitError`.

    >>> list(completions("XX?/OO./..."))
    [<Board XX./OO./...>, <Board XXX/OO./...>]
    """

    def __init__(
        self, pattern: object, reader: BoardReader, rules: tuple[Rule, ...], work_limit: int
    ) -> None:
        self._pattern = read_pattern(pattern, reader)
        filled = self._pattern.filled
        self._game = reader.game_of(filled)
        check_size(self._game, work_limit)
        allowed = (".XO" if mark == UNKNOWN else mark for mark in self._pattern.cells)
        prices = [dict.fromkeys(marks, 0) for marks in allowed]
        self._candidates = Candidates(prices, filled, self._game, rules, None, None, work_limit)

    def __iter__(self) -> Iterator[Board]:
        return self._candidates.every_valid()

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    @property
    def count(self) -> int:
        """How many boards fit."""
        return self._survey.boards

    @property
    def forced(self) -> dict[Cell, Mark]:
        """Each unknown cell that is the same on them all, with its mark: X, O or a dot."""
        return {cell: min(marks) for cell, marks in self._survey.marks.items() if len(marks) == 1}

    @cached_property
    def _survey(self) -> _Survey:
        self._candidates.refuse_if_too_many()
        held: dict[Cell, set[Mark]] = {
            divmod(index, self._game.cols): set()
            for index, mark in enumerate(self._pattern.cells)
            if mark == UNKNOWN
        }
        boards = 0
        for board in self:
            boards += 1
            for cell, marks in held.items():
                marks.add(board[cell])
        return _Survey(boards, held)

    def __str__(self) -> str:
        if not self.count:
            return "no valid board fits"
        head = f"{counted(self.count, 'board')} {'fits' if self.count == 1 else 'fit'}"
        forced = [f"{cell} is {mark.replace('.', 'empty')}" for cell, mark in self.forced.items()]
        if not forced:
            return f"{head}; no cell is forced"
        key = cell_key(self._game.gravity)
        return f"{head}; forced{key}: {listed(forced, len(forced), most=12)}"

    def __repr__(self) -> str:
        return f"<Completions of {shortened(spelled(self))}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def completions(
    pattern: BoardLike,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> Completions:
    """The valid boards that fit a board with unknown cells.

    Args:
        pattern: A board in any spelling, with `?` for each unknown cell.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most candidates to try.

    Returns:
        `Completions`, which has the boards, their `count`, and the cells that are `forced`.

    Raises:
        BoardError: If `pattern` is not a board of this game.

    >>> found = completions("XX?/OO?/XX.")
    >>> found.count, found.forced
    (2, {(0, 2): 'O'})
    """
    check_game(game, work_limit)
    return Completions(pattern, reader_of(game, symbols, order), rule_tuple(rules), work_limit)


def spelled(found: Completions) -> str:
    """The pattern, with a slash between its rows."""
    return str(found._pattern)
