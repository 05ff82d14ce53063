"""Tells a game from a move, and both from other values, even before their notation is named."""

import re

from ...errors import BoardError
from ..move_reader import MoveReader, notations_for
from .move_rows import single_move


class GameShapes:
    """With no notation named, each is tried, so that the data is found and one can be asked for."""

    def __init__(self, reader: MoveReader) -> None:
        self.reader = reader
        self._readers = [reader]
        if reader.notation is None:
            self._readers += [MoveReader(reader.game, name) for name in notations_for(reader.game)]

    def length(self, spelling: object) -> int:
        """How many moves it has; 0 unless it is plainly a game and nothing else."""
        if isinstance(spelling, BoardError):
            return 0
        if isinstance(spelling, str) and _mixes_separators(spelling):
            return 0
        for reader in self._readers:
            length = reader.fits(spelling)
            if length:
                return length
        return 0

    def is_one_move(self, spelling: object) -> bool:
        """Whether it is a single move, on the board or off it."""
        if single_move(spelling, self.reader) is not None:
            return True
        is_a_word = isinstance(spelling, str) and "[" not in spelling
        return is_a_word and self.length(spelling) == 1

    def could_be_one_move(self, spelling: object) -> bool:
        """True too of `10`, which is two moves if digits run together, or else one that is off."""
        is_a_small_number = type(spelling) in (int, str) and re.fullmatch(r"\d\d?", str(spelling))
        return bool(is_a_small_number) or self.is_one_move(spelling)


def _mixes_separators(text: str) -> bool:
    """True of `7,1 5 9`, which is an id and a game, since one game keeps to one separator."""
    separators = set(re.findall(r"\b([,;]|\s)\s*\b", text))
    is_pairs_or_a_list = re.fullmatch(r"(\s*\d++(,\d++){1,2};?)+\s*|.*[\])]\s*", text)
    return len(separators) > 1 and not is_pairs_or_a_list
