"""Tells a game from a move, and both from other values, even before their notation is named."""

import re

from ..errors import BoardError
from ..formats.cells import token
from ..formats.move_reader import MoveReader, notations_for
from ..formats.printed import bare
from ..formats.psq import PSQ_START
from ..formats.source import SGF_START

_LONGEST_LOOK = 1000  # characters of a field, which are enough to tell what it is


def starts_a_record(text: str) -> bool:
    """Whether the text starts as a psq or SGF record does."""
    return bool(PSQ_START.match(text) or SGF_START.match(text))


class MoveShapes:
    """Tries each notation that the user may mean, so that the right one can then be asked for."""

    def __init__(self, reader: MoveReader) -> None:
        self.reader = reader
        kind = (reader.notation or "").rstrip("01")
        others = [name for name in notations_for(reader.game) if name.startswith(kind)]
        self._readers = [reader, *(MoveReader(reader.game, name) for name in others)]
        letter = "[a-z]?" if reader.notation == "letters" else ""
        self._start_of_a_move = re.compile(rf"[\[(]*{letter}-?\d", re.IGNORECASE)

    def length(self, spelling: object) -> int:
        """How many moves it has; 0 unless it is plainly a game and nothing else."""
        if isinstance(spelling, BoardError):
            return 0
        if type(spelling) is int:  # as JSON gives 4453
            spelling = token(spelling)
        if isinstance(spelling, str) and _mixes_separators(spelling):
            return 0
        lengths = (reader.fits(spelling) for reader in self._readers)
        return next(filter(None, lengths), 0)

    def single_move(self, spelling: object) -> object | None:
        """The one move that a row holds, as a word or as a list of coordinates; or else None."""
        reader = self.reader
        if type(spelling) is int:
            return spelling if self.is_one_move(token(spelling)) else None
        if isinstance(spelling, list):
            return spelling if reader.is_coordinates(spelling) else None
        if not isinstance(spelling, str):
            return None
        text = spelling.strip(" \t,;")
        # With gravity, `3,4` is two columns, unless the user has said that moves are pairs.
        is_two_columns = reader.game.gravity and reader.notation is None
        unbracketed = re.sub(r"^[\[(]|[\])]$", "", text).strip()
        words = re.split(r"\s*[,;\s]\s*", unbracketed)
        if not is_two_columns and all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words):
            numbers = list(map(int, words))
            if reader.is_coordinates(numbers):
                return numbers
        return text if reader.is_one_word(text) else None

    def is_one_move(self, spelling: object) -> bool:
        """Whether it is a single move, on the board or off it."""
        if self.single_move(spelling) is not None:
            return True
        is_a_word = isinstance(spelling, str) and "[" not in spelling
        return is_a_word and self.length(spelling) == 1

    def could_be_a_move(self, member: object) -> bool:
        """Whether a member of a list could be one move of a game, and need not be a whole one."""
        reader = self.reader
        if isinstance(member, dict | int | float) or reader.is_mover_and_move(member):
            return True
        if isinstance(member, list):
            return reader.could_be_coordinates(member)
        if not isinstance(member, str):
            return False
        is_a_pair = reader.takes_coordinates and re.fullmatch(r"\(?\d+, ?\d+\)?", member)
        # `10` is two moves if digits run together, or else one that is off the board.
        return bool(is_a_pair or re.fullmatch(r"\d\d?", member)) or self.is_one_move(member)

    def resembles_a_game(self, text: str) -> bool:
        """Whether most of the text's words start as a move does."""
        words = re.findall(r"[^\s,;]+", bare(text[:_LONGEST_LOOK]))
        like_moves = [word for word in words if self._start_of_a_move.match(word)]
        is_mostly_moves = 2 * len(like_moves) > len(words)
        return is_mostly_moves or starts_a_record(text) or self.length(text) > 1


def _mixes_separators(text: str) -> bool:
    """True of `7,1 5 9`, which is an id and a game, since one game keeps to one separator."""
    separators = set(re.findall(r"\b([,;]|\s)\s*\b", text))
    is_pairs_or_a_list = re.fullmatch(r"(\s*\d++(,\d++){1,2};?)+\s*|.*[\])]\s*", text)
    return len(separators) > 1 and not is_pairs_or_a_list
