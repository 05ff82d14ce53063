"""Asks for a file's notation, as where games count from 0 but would be read from 1."""

from collections.abc import Iterable, Sequence

from ..board import Move
from ..errors import BoardError, IllegalMoveError, MalformedMovesError
from ..formats.move_reader import MoveReader, is_on_the_board
from ..formats.notations import NotationName
from .questions import Offer, Question
from .reading import Record

_PAIRS: tuple[NotationName, NotationName] = ("pairs", "pairs1")
_COLUMNS: tuple[NotationName, NotationName] = ("columns0", "columns1")
_NOTATIONS = {
    "pairs": "a row and a column from 0",
    "pairs1": "a row and a column from 1",
    "cells0": "a cell's number from 0",
    "cells1": "a cell's number from 1",
    "columns0": "a column from 0",
    "columns1": "a column from 1",
    "letters": "a letter and a number",
}


def notation_offers(names: Iterable[str]) -> list[Offer]:
    """An offer of each of these notations."""
    return [Offer(f"if a move is {_NOTATIONS[name]}", "notation", name) for name in names]


def doubt_about_the_count(sample: Sequence[Record], reader: MoveReader) -> Question | None:
    """The question of how the moves are counted, or None if there is no doubt.

    There is doubt if some move is on the board only by the other count, and none only by this one.
    """
    games = [(record, _moves_in(record.spelling, reader)) for record in sample]
    if all(_fits(move, reader) for _, moves in games for move in moves):
        return None
    are_columns = any(isinstance(move, int) for _, moves in games for move in moves)
    notations = _COLUMNS if are_columns else _PAIRS
    for other in notations:
        other_reader = reader.in_notation(other)
        findings = []
        is_ruled_out = False
        for record, moves in games:
            recounted = zip(moves, _moves_in(record.spelling, other_reader), strict=False)
            for number, (move, other_move) in enumerate(recounted, 1):
                fits = _fits(move, reader), _fits(other_move, reader)
                is_ruled_out |= fits == (True, False)
                if fits == (False, True):
                    findings.append((number, record))
        if findings and not is_ruled_out:
            number, record = findings[0]
            finding = f"move {number} is just off the board, so the moves may be counted otherwise"
            likelier_first = sorted(notations, key=lambda name: name != other)
            return Question(finding, notation_offers(likelier_first), record)
    return None


def _moves_in(spelling: object, reader: MoveReader) -> list[Move | None]:
    """The moves, which end in None if one is outside a solid. A psq or SGF record gives none."""
    is_a_record = isinstance(spelling, str) and reader.record_kind(spelling) is not None
    moves: list[Move | None] = []
    try:
        if not is_a_record and not isinstance(spelling, BoardError):
            for move in reader.read(spelling).moves:
                moves.append(move)
    except IllegalMoveError as error:
        return [] if isinstance(error, MalformedMovesError) else [*moves, None]
    return moves


def _fits(move: Move | None, reader: MoveReader) -> bool:
    return move is not None and is_on_the_board(move, reader.game)
