"""Suggests an option, but only after checking that every board would pass with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..board import Board
from ..errors import BoardError, WorkLimitError
from ..formats.boards import ORDERS, BoardReader, reader_of
from ..game import OPPONENT
from ..validator import is_valid
from .console import complain

_FEW = 8  # boards that are judged one by one; most options are ruled out by then


@dataclass
class _Option:
    flag: str
    reader: BoardReader
    keeps_passes: bool = False  # whatever passes without it is sure to pass with it
    helps: bool = False


class Hints:
    """The options still in the running, as boards go by."""

    def __init__(self, reader: BoardReader, work_limit: int) -> None:
        self.reader, self.work_limit, self.boards = reader, work_limit, 0
        game, symbols, order, any_size = reader.game, reader.symbols, reader.order, reader.any_size
        self.options = [
            _Option(
                f"--first {f}",
                reader_of(game.started_by(f), symbols, order, any_size),
                f == "either",
            )
            for f in ((OPPONENT[game.first], "either") if game.first in OPPONENT else ())
        ]
        # Without gravity, only swapping the rows and columns of an oblong can change a verdict.
        turned = ["rows" if order.startswith("columns") else "columns"] * (game.rows != game.cols)
        for other in ORDERS if game.gravity else turned:
            if other != order:
                self.options.append(
                    _Option(f"--order {other}", reader_of(game, symbols, other, any_size))
                )
        if symbols is None:
            self.options.append(
                _Option("--symbols X,O,0", reader_of(game, "X,O,0", order, any_size))
            )

    def see(self, spellings: Sequence[object], failed: Sequence[object]) -> None:
        """Some boards, and those of them that are unreachable or unreadable as they stand."""
        self.boards += len(spellings)
        self.options = [each for each in self.options if self._survives(each, spellings, failed)]

    def say(self, as_json: bool) -> None:
        """JSON has standard output to itself."""
        for line in self._lines():
            (complain if as_json else print)(line)

    def _lines(self) -> Iterator[str]:
        def flags(name: str) -> str:
            return " or ".join(o.flag for o in self.options if o.helps and o.flag.startswith(name))

        if found := flags("--first"):
            which = "Every unreachable board" if self.boards > 1 else "It"
            other = OPPONENT[self.reader.game.first]
            yield f"{which} would be legal had {other} started: try {found}."
        which = "Every board" if self.boards > 1 else "It"
        if found := flags("--order"):
            yield f"{which} would be legal with its cells in another order: try {found}."
        if found := flags("--symbols"):
            yield f"{which} would be legal if 0 were an empty cell: try {found}."

    def _survives(
        self, option: _Option, spellings: Sequence[object], failed: Sequence[object]
    ) -> bool:
        tried = failed if option.keeps_passes else spellings
        with suppress(BoardError, WorkLimitError):
            if self._pass(option, tried[:_FEW]) and self._pass(option, tried[_FEW:]):
                option.helps = option.helps or any(map(option.reader.can_read, failed))
                return True
        return False

    def _pass(self, option: _Option, spellings: Sequence[object]) -> bool:
        """A board that cannot be read either way is no evidence against the option."""
        reader, boards = option.reader, list[Board]()
        for spelling in spellings:
            try:
                boards.append(reader.read(spelling))
            except BoardError:
                if self.reader.can_read(spelling):
                    return False
        if len(boards) <= _FEW or reader.any_size:
            return all(is_valid(b, reader.game_of(b), work_limit=self.work_limit) for b in boards)
        from ..bulk.many import check_many

        return bool(check_many(boards, reader.game, work_limit=self.work_limit))
