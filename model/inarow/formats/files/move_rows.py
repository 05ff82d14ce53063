"""Puts games together from rows that are a move each."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ...errors import BoardError, quote
from ..cells import token
from ..move_objects import game_id_keys
from ..move_reader import MOST_MOVES_PAST_THE_END, MoveReader
from .subjects import Labelled, Part, Record, Request, unlabelled

_ROWS_LOOKED_AT = 20  # to find the game's id
_TOO_MANY_ROWS = "there is a move a row, and far more rows than one game can have"


def single_move(spelling: object, reader: MoveReader) -> object | None:
    """The one move that a row holds, as a word or as a list of coordinates; or else None."""
    if isinstance(spelling, list):
        return spelling if reader.is_coordinates(spelling) else None
    if isinstance(spelling, tuple):  # a table's fields
        return _coordinates(list(map(token, spelling)), reader)
    if not isinstance(spelling, str):
        return None
    text = spelling.strip(" \t,;")
    # With gravity, `3,4` is two columns, unless the user has said that moves are pairs.
    is_two_columns = reader.game.gravity and reader.notation is None
    if reader.takes_coordinates and not is_two_columns:
        unbracketed = re.sub(r"^[\[(]|[\])]$", "", text).strip()
        coordinates = _coordinates(re.split(r"\s*[,;\s]\s*", unbracketed), reader)
        if coordinates is not None:
            return coordinates
    return text if reader.is_one_word(text) else None


def joined_moves(
    records: Iterator[Record], reader: MoveReader, request: Request
) -> Iterator[Record]:
    """The records; or, if most are one move and none has several, the game or games they make."""
    held = []
    faults = 0
    for record in records:
        held.append(record)
        spelling = unlabelled(record[1])
        if not isinstance(spelling, Part):
            faults += 1
            is_a_game = not isinstance(spelling, BoardError) and reader.fits(spelling)
            if is_a_game or faults > 2 + len(held) // 2:
                yield from map(_alone, chain(held, records))
                return
        if len(held) == _ROWS_LOOKED_AT and _id_keys(held):
            break
        _check_length(held, reader)

    id_keys = _id_keys(held)
    if id_keys:
        request.on_layout(f"games with a move a row, by {' and '.join(map(quote, id_keys))}")
        yield from _games_by_id(chain(held, records), id_keys, reader)
    elif 2 * faults > len(held) or not held:
        yield from map(_alone, held)
    else:
        if len(held) > 1:
            request.on_layout("one game, with a move a row")
        yield _game_of(held)


def _games_by_id(
    records: Iterable[Record], keys: list[str], reader: MoveReader
) -> Iterator[Record]:
    """A game for each run of rows with one id. Only one game is held, and the ids that are past."""
    past: set[tuple[str, ...]] = set()
    current = None
    rows: list[Record] = []
    unplaced = None  # a row with no id, which could be of the game on either side of it
    for record in records:
        line, found = record
        game_id = _id_of(found, keys)
        if game_id is None:
            unplaced = line, _no_id(found, keys)
            rows.append(unplaced)
            _check_length(rows, reader)
            continue
        if current not in (None, game_id):
            yield _game_of(rows)
            rows = [] if unplaced is None else [unplaced]
        if game_id != current and game_id in past:
            rows.append((line, _out_of_order(game_id, keys)))
        past.add(game_id)
        current = game_id
        unplaced = None
        rows.append(record)
        _check_length(rows, reader)
    yield _game_of(rows)


def _id_keys(records: list[Record]) -> list[str]:
    return game_id_keys([_fields_of(found) for _, found in records])


def _fields_of(found: object) -> dict[str, object]:
    part = unlabelled(found)
    return part.move if isinstance(part, Part) and isinstance(part.move, dict) else {}


def _id_of(found: object, keys: list[str]) -> tuple[str, ...] | None:
    fields = _fields_of(found)
    values = [fields.get(key) for key in keys]
    if not any(map(token, values)):
        return None
    return tuple(value.strip() if isinstance(value, str) else token(value) for value in values)


def _no_id(found: object, keys: list[str]) -> BoardError:
    spelling = unlabelled(found)
    if isinstance(spelling, BoardError):
        return spelling
    return BoardError(f"the row has no {quote(keys[0])}, so its game is unknown")


def _out_of_order(game_id: tuple[str, ...], keys: list[str]) -> BoardError:
    game = quote(", ".join(game_id))
    return BoardError(f"game {game} comes back after another; sort the rows by {quote(keys[0])}")


def _game_of(records: list[Record]) -> Record:
    """One record for all the rows, with the last label that is given. An error is the game's."""
    moves = []
    for line, found in records:
        spelling = unlabelled(found)
        if isinstance(spelling, BoardError):
            return line, spelling
        moves.append(spelling.move if isinstance(spelling, Part) else spelling)
    first_line, _ = records[0]
    words = [move for move in moves if isinstance(move, str)]
    game = " ".join(words) if len(words) == len(moves) else moves
    labels = [found.label for _, found in records if isinstance(found, Labelled)]
    if not labels:
        return first_line, game
    given = [label for label in labels if token(label) != ""]
    return first_line, Labelled(game, given[-1] if given else None)


def _alone(record: Record) -> Record:
    """The record, as a whole game."""
    line, found = record
    if isinstance(found, Labelled) and isinstance(found.spelling, Part):
        return line, Labelled(found.spelling.alone, found.label)
    return (line, found.alone) if isinstance(found, Part) else record


def _check_length(rows: list[Record], reader: MoveReader) -> None:
    if len(rows) > reader.game.area + MOST_MOVES_PAST_THE_END:
        raise BoardError(_TOO_MANY_ROWS)


def _coordinates(words: list[str], reader: MoveReader) -> list[int] | None:
    if not all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words):
        return None
    numbers = list(map(int, words))
    return numbers if reader.is_coordinates(numbers) else None
