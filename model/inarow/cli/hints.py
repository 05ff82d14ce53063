"""Suggests an option, but only after checking that it mends all the faults, or nearly all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from ..errors import BoardError, WorkLimitError
from ..expr import Rule
from ..formats.boards import ORDERS, BoardReader, reader_of
from ..game import OPPONENT
from ..validator import is_valid
from .console import complain

Verdict = bool | None
"""Whether a board or game is legal; None if it cannot be read."""

_MOST_LEFT = 1 / 5  # of the faults
_FEW = 8  # boards that are judged one by one, without loading NumPy


@dataclass
class Option:
    flag: str
    condition: str  # ends the sentence "It would be legal ..."
    judge: Callable[[Sequence[object]], Iterable[Verdict]]
    keeps_passes: bool = False  # whatever passes without it is sure to pass with it
    passes: int = 0
    faults: int = 0
    faults_without: int = 0


class Hints:
    """The options still in the running, as boards or games go by."""

    def __init__(self, noun: str, options: list[Option], area: int) -> None:
        self.noun, self.options, self.seen = noun, options, 0
        # The faults past that share, at which an option is tried no further.
        self._patience = max(2, min(100, 100_000 // area))

    def see(self, spellings: Sequence[object], verdicts: Sequence[Verdict]) -> None:
        """Some boards or games, and how each fares with no further option."""
        self.seen += len(spellings)
        self.options = [each for each in self.options if self._survives(each, spellings, verdicts)]

    def say(self, as_json: bool) -> None:
        """JSON has standard output to itself."""
        helpful = [
            o for o in self.options if o.faults_without * _MOST_LEFT >= max(o.faults, _MOST_LEFT)
        ]
        for condition, group in groupby(helpful, lambda option: option.condition):
            options = list(group)
            best = min(options, key=lambda option: option.faults)
            flags = " or ".join(option.flag for option in options if option.faults == best.faults)
            which = "Every unreachable" if flags.startswith("--first") else "Every"
            which = f"{which} {self.noun}" if self.seen > 1 else "It"
            if best.faults:
                which = f"All but {best.faults:,} of the {self.noun}s"
            (complain if as_json else print)(f"{which} would be legal {condition}: try {flags}.")

    def _survives(
        self, option: Option, spellings: Sequence[object], verdicts: Sequence[Verdict]
    ) -> bool:
        tried = [n for n, verdict in enumerate(verdicts) if not (option.keeps_passes and verdict)]
        for start in range(0, len(tried), size := 2 * self._patience):
            part = tried[start : start + size]
            try:
                found = list(option.judge([spellings[n] for n in part]))
            except WorkLimitError:
                return False
            for n, verdict in zip(part, found, strict=True):
                if verdict is not None or verdicts[n] is not None:  # or else it is no evidence
                    option.passes += bool(verdict)
                    option.faults += not verdict
                    option.faults_without += not verdicts[n]
            if option.faults > option.faults_without * _MOST_LEFT + self._patience:
                return False
        return True


def board_hints(reader: BoardReader, rules: tuple[Rule, ...], work_limit: int) -> Hints:
    def option(flag: str, condition: str, **changes: Any) -> Option:
        settings = {
            name: getattr(reader, name) for name in ("game", "symbols", "order", "any_size")
        }
        judge = partial(_verdicts, reader_of(**settings | changes), rules, work_limit)
        return Option(flag, condition, judge, keeps_passes=flag in ("--first either", "--exact"))

    def options() -> Iterator[Option]:
        game, order = reader.game, reader.order
        if other := OPPONENT.get(game.first):
            for first in (other, "either"):
                yield option(
                    f"--first {first}", f"had {other} started", game=game.started_by(first)
                )
        # On a plain grid, only swapping the rows and columns of an oblong can change a verdict.
        turned = "rows" if order.startswith("columns") else "columns"
        for other in ORDERS:
            matters = (
                game.gravity or not game.is_grid or (other == turned and game.rows != game.cols)
            )
            if matters and other != order:
                yield option(f"--order {other}", "with its cells in another order", order=other)
        if reader.symbols is None:
            yield option("--symbols X,O,0", "if 0 were an empty cell", symbols="X,O,0")
        if game.is_grid and game.rules_suffice and game.k > 4:  # as tournament Gomoku is played
            yield option("--exact", "if an overline did not win", game=replace(game, exact=True))

    return Hints("board", list(options()), reader.game.area)


def _verdicts(
    reader: BoardReader, rules: tuple[Rule, ...], work_limit: int, spellings: Sequence[object]
) -> list[Verdict]:
    def verdict(spelling: object) -> Verdict:
        try:
            board = reader.read(spelling)
        except BoardError:
            return None
        return is_valid(board, reader.game_of(board), rules, work_limit=work_limit)

    if len(spellings) <= _FEW or reader.any_size:
        return list(map(verdict, spellings))
    from ..bulk.many import check_many

    spelled: Any = {"symbols": reader.symbols, "order": reader.order, "work_limit": work_limit}
    found = check_many(spellings, reader.game, rules, errors="mark", **spelled)
    return [
        None if bad else ok for ok, bad in zip(found.valid.tolist(), found.unreadable, strict=True)
    ]
