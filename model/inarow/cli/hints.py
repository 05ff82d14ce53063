"""Suggests an option, but only after checking that it mends all the faults, or nearly all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..errors import WorkLimitError
from .console import complain

IsLegal = bool | None
"""Whether a board or game is legal; None if it cannot be read."""

_MOST_LEFT = 1 / 5  # the share of the faults that an option may leave, and still be suggested

# An option is tried no further once it leaves so many faults past that share. They are fewer on
# large boards, each of which costs more to judge.
_MOST_PATIENCE = 100
_LEAST_PATIENCE = 2
_CELLS_OF_PATIENCE = 100_000


@dataclass
class Hint:
    """An option that might help, and how it has done on the boards or games tried so far."""

    flag: str
    condition: str  # ends the sentence "It would be legal ..."
    judge: Callable[[Sequence[object]], Iterable[IsLegal]]
    keeps_passes: bool = False  # whatever passes without it is sure to pass with it
    passes: int = 0
    faults: int = 0
    faults_without: int = 0

    @property
    def helps(self) -> bool:
        """Whether there are faults without it, and few of them with it."""
        return self.faults_without > 0 and self.faults <= self.faults_without * _MOST_LEFT

    def count(self, with_it: IsLegal, without_it: IsLegal) -> None:
        """Take in how one board or game fares. One that cannot be read counts as a fault."""
        if with_it:
            self.passes += 1
        else:
            self.faults += 1
        if not without_it:
            self.faults_without += 1


class Hints:
    """The options still in the running, as boards or games go by."""

    def __init__(self, noun: str, options: list[Hint], area: int) -> None:
        self.options = options
        self.wants_passes = True  # whether some option could spoil what is legal without it
        self._noun = noun
        self._seen = 0
        self._patience = max(_LEAST_PATIENCE, min(_MOST_PATIENCE, _CELLS_OF_PATIENCE // area))

    def see(self, spellings: Sequence[object], verdicts: Sequence[IsLegal]) -> None:
        """Try each option on some boards or games, given how they fare without one."""
        self._seen += len(spellings)
        if not self.wants_passes and all(verdicts):
            return
        self.options = [each for each in self.options if self._survives(each, spellings, verdicts)]
        self.wants_passes = not all(option.keeps_passes for option in self.options)

    def say(self, on_standard_error: bool) -> None:
        """Suggest each option that helps. Of those with one condition, the best are named."""
        helpful = [option for option in self.options if option.helps]
        for condition, group in groupby(helpful, lambda option: option.condition):
            options = list(group)
            fewest = min(option.faults for option in options)
            flags = " or ".join(option.flag for option in options if option.faults == fewest)
            sentence = f"{self._subject(fewest, flags)} would be legal {condition}: try {flags}."
            if on_standard_error:
                complain(sentence)
            else:
                print(sentence)

    def _subject(self, faults_left: int, flags: str) -> str:
        """Which boards or games the flags would make legal."""
        if faults_left > 0:
            return f"All but {faults_left:,} of the {self._noun}s"
        if self._seen <= 1:
            return "It"
        if flags.startswith("--first"):
            return "Every unreachable board" if self._noun == "board" else "Every illegal game"
        return f"Every {self._noun}"

    def _survives(
        self, option: Hint, spellings: Sequence[object], verdicts: Sequence[IsLegal]
    ) -> bool:
        """Try the option, a few at a time, for as long as it might yet be worth suggesting."""
        in_doubt = [
            (spelling, verdict)
            for spelling, verdict in zip(spellings, verdicts, strict=True)
            if not (option.keeps_passes and verdict)
        ]
        at_a_time = max(2 * self._patience, option.passes)  # more, once it is doing well
        for start in range(0, len(in_doubt), at_a_time):
            part = in_doubt[start : start + at_a_time]
            try:
                found = list(option.judge([spelling for spelling, _ in part]))
            except WorkLimitError:
                return False
            for with_it, (_, without_it) in zip(found, part, strict=True):
                option.count(with_it, without_it)
            if option.faults > option.faults_without * _MOST_LEFT + self._patience:
                return False
        return True
