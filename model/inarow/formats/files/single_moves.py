"""Reads a file whose every row is one move as one game."""

import re
from collections.abc import Iterator
from itertools import chain

from ...errors import BoardError
from ..cells import token
from ..moves import MoveReader
from .subjects import Labelled, Record, Request, unlabelled

_MOST_ROWS_PAST_THE_END = 100_000  # of a game, since every row is held


def single_move(spelling: object, reader: MoveReader) -> object | None:
    """The one move that a row holds, as a word or as a list of coordinates; or else None."""
    if isinstance(spelling, dict):  # with `row` and `col`
        return spelling if reader.fits([spelling]) else None
    if isinstance(spelling, list):
        return spelling if reader.is_coordinates(spelling) else None
    if isinstance(spelling, tuple):  # a table's fields
        return _coordinates(list(map(token, spelling)), reader)
    if not isinstance(spelling, str):
        return None
    text = spelling.strip(" \t,;")
    # With gravity, `3,4` is two columns, unless the user has said that moves are pairs.
    if reader.notation is not None or not reader.game.gravity:
        coordinates = _coordinates(re.split(r"\s*[,;\s]\s*", text.strip("()[]")), reader)
        if coordinates is not None:
            return coordinates
    return text if reader.is_one_word(text) else None


def joined_if_single_moves(
    records: Iterator[Record], reader: MoveReader, request: Request, from_json: bool = False
) -> Iterator[Record]:
    """The records; or one game, if no row has several moves and most have one.

    In JSON, text is a game however short, since it stands under a key such as `moves`.
    """
    held = []
    moves: list[object] = []
    faults = 0
    for record in records:
        held.append(record)
        spelling = unlabelled(record[1])
        is_text_of_json = from_json and isinstance(spelling, str)
        move = None if is_text_of_json else single_move(spelling, reader)
        if move is None:
            faults += 1
            is_a_game = not isinstance(spelling, BoardError) and _has_moves(spelling, reader)
            if is_a_game or faults > 2 + len(moves) // 2:
                yield from chain(held, records)
                return
        moves.append(spelling if move is None else move)
        if len(moves) > reader.game.area + _MOST_ROWS_PAST_THE_END:
            raise BoardError("there is a move a row, and far more rows than one game can have")

    if 2 * faults > len(moves) or not moves:
        yield from held
        return
    if len(moves) > 1:
        request.on_layout("one game, with a move a row")
    yield _game_of(held, moves)


def _coordinates(words: list[str], reader: MoveReader) -> list[int] | None:
    if not all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words):
        return None
    numbers = list(map(int, words))
    return numbers if reader.is_coordinates(numbers) else None


def _has_moves(spelling: object, reader: MoveReader) -> bool:
    """Whether a row that is no single move starts with a move all the same, as a game does."""
    if isinstance(spelling, tuple):  # moves spread over columns, or else spoiled coordinates
        return len(spelling) > 3
    return reader.fits(spelling) not in (None, 0)


def _game_of(records: list[Record], moves: list[object]) -> Record:
    """One record for all the rows, with the last label that is given. An error is the game's."""
    for line, found in records:
        if isinstance(unlabelled(found), BoardError):
            return line, unlabelled(found)
    first_line, _ = records[0]
    words = [move for move in moves if isinstance(move, str)]
    game = " ".join(words) if len(words) == len(moves) else moves
    labels = [found.label for _, found in records if isinstance(found, Labelled)]
    if not labels:
        return first_line, game
    given = [label for label in labels if token(label) != ""]
    return first_line, Labelled(game, given[-1] if given else None)
