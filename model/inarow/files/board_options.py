"""The options that might read a file whose boards do not read: an order, a size or symbols."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..errors import BoardError
from ..formats.boards import BoardReader, named_games_like, reader_of
from ..formats.cells import NUMBER, token
from ..game import Game
from .questions import Offer
from .values import as_text

_MOST_TEXT = 2**16  # characters in which symbols are counted
_PART_OF_A_WORD = r"[^\s,;:|/\"'\[\](){}]"
_USUAL_EMPTIES = ("", ".", "-", "_", "0", "*")
_SPARE_MARKS = ("1", "2", "X", "O")  # for a player who has not moved yet


def board_offers(reader: BoardReader, values: Sequence[object]) -> Iterator[Offer]:
    """Each option that is worth a trial, the likeliest first."""
    game = reader.game
    if game.rows != game.cols and reader.order == "rows":
        yield Offer("if the cells are listed by columns", "order", "columns")
    if not reader.any_size:
        yield from _other_games(reader, values[0] if values else None)
    if reader.alphabet.is_usual:
        text = "\n".join(map(as_text, values))[:_MOST_TEXT]
        for x, o, empty in dict.fromkeys(_symbols_in(text, game)):
            condition = f"if {x!r} is X, {o!r} is O and {empty!r} is an empty cell"
            yield Offer(condition, "symbols", f"{x},{o},{empty}")


def _other_games(reader: BoardReader, spelling: object) -> Iterator[Offer]:
    game = reader.game
    sizes = {(game.rows, game.cols)}
    for name, known in named_games_like(game):
        if (known.rows, known.cols) not in sizes:
            sizes.add((known.rows, known.cols))
            spelled = f"game={name.upper().replace('-', '_')}", f"--game {name}"
            yield Offer("if that is the game", "game", known.started_by(game.first), spelled)
    with suppress(BoardError):
        board = reader_of(game, reader.symbols, reader.order, any_size=True).read(spelling)
        if (board.rows, board.cols) not in sizes:
            resized = replace(game, rows=board.rows, cols=board.cols)
            spelled = f"game={resized!r}", f"--size {board.rows}x{board.cols} -k {game.k}"
            yield Offer(f"if that is its size, and {game.k} in a row win", "game", resized, spelled)


def _symbols_in(text: str, game: Game) -> Iterator[tuple[str, str, str]]:
    """The commonest numbers, words or characters, as X, O and an empty cell."""
    words = re.findall(f"{_PART_OF_A_WORD}+", text)
    numbers = [token(word) for word in words if NUMBER.fullmatch(word.lower())]
    in_boards = [char for word in words if len(word) == game.area for char in word]
    in_rows = [char for word in words if len(word) == game.cols for char in word]
    for cells in (numbers, words, in_boards, in_rows):
        spellings = {token(cell): cell for cell in reversed(cells)}
        commonest = [spellings[name] for name, _ in Counter(map(token, cells)).most_common(3)]
        commonest = [each for each in commonest if token(each)]
        for found in (commonest, [*commonest[:2], ""]):
            empty = next((each for each in _USUAL_EMPTIES if each in found), None)
            marks = [each for each in found if each != (found[0] if empty is None else empty)]
            spares = [each for each in _SPARE_MARKS if token(each) not in map(token, found)]
            if commonest:
                x, o = (marks + spares)[:2]
                yield x, o, found[0] if empty is None else empty
