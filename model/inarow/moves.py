"""Reads a list of moves, however it is spelled. Whether they are legal is for `play` to say."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set

from .errors import BoardError, IllegalMoveError, quote
from .game import Game
from .reading import parse_json, unwrap

Move = tuple[int | None, int]
"""A row and a column. A move given as a column has no row until it lands."""

_NUMBER = r"-?[0-9]{1,9}"


def read_moves(moves: object, game: Game) -> Iterator[Move]:
    """The moves one at a time, so that the first fault is the one reported."""
    moves = _parse(moves.strip(), game) if isinstance(moves, str) else unwrap(moves)
    if not isinstance(moves, Iterable) or isinstance(moves, bytes | Mapping | Set):
        raise IllegalMoveError(None, f"moves are a list or text, not {quote(moves)}")
    for number, move in enumerate(map(unwrap, moves), 1):
        if game.gravity and type(move) is int:
            yield None, move
            continue
        pair = list(map(unwrap, move)) if isinstance(move, list | tuple) else []
        match pair:
            case [int(row), int(col)] if bool not in map(type, pair):
                yield row, col
            case _:
                column = " or a column" if game.gravity else ""
                raise IllegalMoveError(
                    number, f"{quote(move)} is not a (row, col) pair of whole numbers{column}"
                )


def _parse(text: str, game: Game) -> object:
    if text.startswith("["):
        try:
            return parse_json(text.replace("(", "[").replace(")", "]"))
        except BoardError as error:
            raise IllegalMoveError(None, f"cannot read the moves: {error}") from None
    if text.startswith("("):
        return _parse(f"[{re.sub(r'[)] *[(]', '),(', text)}]", game)
    words = text.split()
    pairs = [re.fullmatch(f"({_NUMBER}),({_NUMBER})", word) for word in words]
    if all(pairs) and not (game.gravity and len(pairs) == 1):
        return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
    if game.gravity and re.fullmatch(r"[0-9,\s]+", text):
        columns = re.findall("[0-9]" if game.cols <= 9 and text.isdigit() else "[0-9]{1,9}", text)
        return [int(column) - 1 for column in columns]
    example = "4453" if game.gravity else '[[0,0],[1,1]] or "0,0 1,1"'
    raise IllegalMoveError(None, f"{quote(text)} is not a list of moves, such as {example}")
