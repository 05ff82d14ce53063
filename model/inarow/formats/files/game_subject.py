"""Games, as the `Subject` of a file: what is one, and what is only a move."""

import re
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from ...errors import BoardError
from ..cells import NUMBER, token
from ..move_objects import MOVER_KEYS, PLACE_KEYS, is_context, is_game_id
from ..move_reader import MoveReader
from ..printed import bare
from ..psq import PSQ_START
from ..source import SGF_START
from .columns import Column, Columns, columns_of, numbered_runs
from .game_columns import GameColumns
from .game_shapes import GameShapes
from .move_rows import joined_moves, single_move
from .spread_moves import SpreadMoves
from .subjects import Expected, Part, Record, Request, RowReader, mostly

_LONGEST_LOOK = 1000  # characters of a field, which are enough to tell what it is


def starts_a_record(text: str) -> bool:
    """Whether the text starts as a psq or SGF record does."""
    return bool(PSQ_START.match(text) or SGF_START.match(text))


class Games:
    """Games for this reader. They are found even if they need a notation, to ask for one."""

    noun = "game"
    key = "moves"
    plural_key = "games"
    part_keys: Sequence[str] = PLACE_KEYS
    may_be_ragged = True

    def __init__(self, reader: MoveReader) -> None:
        self.most_parts = 2 * reader.game.area
        self._reader = reader
        self._shapes = GameShapes(reader)
        self._columns = GameColumns(self._shapes)
        letter = "[a-z]?" if reader.notation == "letters" else ""
        self._start_of_a_move = re.compile(rf"[\[(]*{letter}-?\d", re.IGNORECASE)

    def can_read(self, spelling: object) -> bool:
        if isinstance(spelling, Part):
            return self._shapes.length([spelling.move]) > 0 or self.can_read(spelling.alone)
        return self._shapes.length(spelling) > 0 or single_move(spelling, self._reader) is not None

    def stands_alone(self, member: object) -> bool:
        return not self._could_be_a_move(member) and self._shapes.length(member) > 0

    def are_several(self, members: list[object], expected: Expected) -> bool:
        if expected is Expected.ONE and mostly(self._could_be_a_move, members):
            return False
        if any(map(self.stands_alone, members)):
            return True
        if expected is Expected.ONE or not members:
            return False
        # Each member that reads at all could be a move, or else a very short game.
        games = [member for member in members if self._reader.fits(member) is not None]
        if expected is Expected.SEVERAL:
            return len(games) > 0
        _refuse_numbered_movers([each for each in games if self._reader.is_mover_and_move(each)])
        return any(single_move(game, self._reader) is None for game in games)

    def spelling_of(self, fields: Mapping[str, object]) -> object | None:
        place = self._reader.place_in(fields)
        if place is not fields and not self.stands_alone(place):
            return Part(dict(fields), alone=[dict(fields)])
        columns = columns_of(fields)
        run = self.named(columns) if numbered_runs(columns) else ()
        if run not in numbered_runs(columns):
            return None
        return SpreadMoves(self._reader).spelling([column.values[0] for column in run])

    def part_or_whole(self, value: object, key: str | None, beside: Mapping[str, object]) -> object:
        context = {name: field for name, field in beside.items() if is_context(name)}
        if not context.keys().isdisjoint(MOVER_KEYS) and self._could_be_a_move(value):
            return Part(context | {"move": value}, alone=value)
        move = value if type(value) is int else single_move(value, self._reader)
        if move is None:
            return value
        has_a_game_id = isinstance(move, str) and any(map(is_game_id, context))
        is_placed_as_a_move = key is None or key in PLACE_KEYS or has_a_game_id
        if not is_placed_as_a_move and self._reader.fits(value):  # a short game
            return value
        return Part(context | {"move": move} if context else move, alone=value)

    def joined(self, records: Iterator[Record], request: Request) -> Iterator[Record]:
        return joined_moves(records, self._reader, request)

    def resembles(self, fields: Sequence[str]) -> bool:
        # Alone on its line `h8` is a move, though among other fields it may be a column's name.
        if len(fields) == 1 and self._shapes.length(fields[0]) == 1:
            return True
        return any(map(self._field_resembles, fields))

    def named(self, columns: list[Column]) -> Columns:
        return self._columns.named(columns)

    def candidates(self, columns: list[Column]) -> list[Columns]:
        guess = self._columns.guessed(columns)
        return [guess] if guess else []

    def row_reader(self, chosen: Columns, others: Columns) -> RowReader:
        # A user may name the movers' column with the moves'.
        place = tuple(column for column in chosen if not is_context(column.key())) or chosen
        others += tuple(column for column in chosen if column not in place)
        pick = itemgetter(*(column.number for column in place))
        if self._columns.has_a_move_a_row(place, others):
            return _reader_of_moves(place, others)
        if len(place) == 1:
            return RowReader(place, pick)
        spread = SpreadMoves(self._reader, zip(*(column.values for column in place), strict=True))
        return RowReader(place, lambda row: spread.spelling(pick(row)))

    def may_be_blank(self, columns: Columns) -> bool:
        return True

    def _could_be_a_move(self, member: object) -> bool:
        if isinstance(member, dict) or type(member) is int:
            return True
        if self._reader.is_mover_and_move(member):
            return True
        is_pair = isinstance(member, str) and re.fullmatch(r"\(?\d+, ?\d+\)?", member) is not None
        if is_pair and self._reader.takes_coordinates:
            return True
        if isinstance(member, list):
            return self._reader.is_coordinates(member)
        return self._shapes.could_be_one_move(member)

    def _field_resembles(self, field: str) -> bool:
        words = re.findall(r"[^\s,;]+", bare(field[:_LONGEST_LOOK]))
        like_moves = [word for word in words if self._start_of_a_move.match(word)]
        is_mostly_moves = 2 * len(like_moves) > len(words)
        return is_mostly_moves or starts_a_record(field) or self._shapes.length(field) > 1


def _reader_of_moves(place: Columns, others: Columns) -> RowReader:
    """Reads each row as a move object, with any mover, ply and game that it gives."""
    context = {column.key(): column for column in others if is_context(column.key())}

    def read(row: Sequence[str]) -> Part:
        move = {key: row[column.number] for key, column in context.items()}
        move["move"] = ",".join(token(row[column.number]) for column in place)
        return Part(move, alone=[move])

    return RowReader((*place, *context.values()), read)


def _refuse_numbered_movers(pairs: Sequence[object]) -> None:
    """With no key to say which, `[[1, 4], [2, 5]]` is two games, or one that names its movers."""
    movers = {token(pair[0]) for pair in pairs if isinstance(pair, list)}
    if pairs and len(movers) <= 2 and all(map(NUMBER.fullmatch, movers)):
        raise BoardError(
            "the list could be one game of [mover, move] pairs, or games of two moves each; "
            "put it under a 'moves' key for one, or a 'games' key for the other"
        )
