"""Reads a log, which is a table with a move in each row. Its rows may come in any order."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import BoardError, quote
from ..formats.move_reader import MOST_MOVES_PAST_THE_END
from .choosing import Choice, could_be_data
from .fields import Field, FieldError, Row, Table, Values, as_typed, described, with_value
from .game_fields import Games
from .move_rows import MoveRows
from .reading import Record, Request
from .roles import (
    ask_about_the_game,
    ask_about_the_mover,
    ask_about_the_order,
    roles_in,
)
from .values import as_id

_Stored = tuple[int, Values | str]  # a row, with any error as its message


class Log:
    """A table whose chosen fields are each move's place."""

    def __init__(self, table: Table, choice: Choice, games: Games, request: Request) -> None:
        self._table = table
        self._labels = choice.labels
        self._games = games
        self._request = request
        self._most_rows = games.reader.game.area + MOST_MOVES_PAST_THE_END
        self._rows = table.rows(choice.data)
        self.roles = roles_in(choice.data, choice.others, table.fields, request)
        if not self.roles.game:
            # One game is held whole. In a long and shuffled log, only so many rows show an id.
            held = list(islice(self._rows, self._most_rows + 1))
            self._rows = chain(held, self._rows)
            others = tuple(_with_values(field, held) for field in choice.others)
            self.roles = roles_in(choice.data, others, table.fields, request)
        self._moves = MoveRows(self.roles, games.shapes)
        self._ask_about_unread_fields()

    def records(self) -> Iterator[Record]:
        """Each game, once all the rows have been seen."""
        if not self.roles.game:
            rows = [(line, _storable(row)) for line, row in islice(self._rows, self._most_rows + 1)]
            yield from self._records_of([rows] if rows else [])
            return
        from .grouping import grouped

        with grouped(self._keyed_rows()) as groups:
            yield from self._records_of(groups)

    def _ask_about_unread_fields(self) -> None:
        roles = self.roles
        every = self._table.fields
        if roles.mover is None:
            ask_about_the_mover(roles.unread, every)
        if roles.game:
            return
        for field in could_be_data(roles.unread):
            sampled = every[field.number].values
            if any(self._games.shapes.length(value) > 2 for value in sampled):
                raise self._question_of_whole_games(field)
        ask_about_the_game(roles.unread, every)

    def _question_of_whole_games(self, field: Field) -> FieldError:
        typed = as_typed((field,), self._table.fields)
        return FieldError(
            f"each row has a single move, but {quote(typed)} could hold a whole game; if it does, "
            f"pass {with_value('columns', typed)}; if it gives which game a move belongs to, pass "
            f"{with_value('game_id', typed)}; if neither, pass {with_value('ignore', typed)}"
        )

    def _records_of(self, groups: Iterable[Iterable[_Stored]]) -> Iterator[Record]:
        roles = self.roles
        if roles.order is None:
            games = (
                [row for _, row in self._held(rows) if not isinstance(row, str)] for rows in groups
            )
            ask_about_the_order(roles.unread, self._table.fields, games)
        self._request.on_layout(self._description())
        return (self._record_of(self._held(rows)) for rows in groups)

    def _description(self) -> str:
        roles = self.roles
        noun = self._table.noun
        parts = ["games with a move a row" if roles.game else "one game, with a move a row"]
        if noun != "line" and (roles.place[0].name or noun != "key"):
            parts[0] += f" from {described(roles.place, noun)}"
        if roles.game:
            parts.append(
                f"by {' and '.join(quote(each.name or each.number + 1) for each in roles.game)}"
            )
        if roles.order is not None:
            parts.append(f"in order of {quote(roles.order.name or roles.order.number + 1)}")
        return ", ".join(parts)

    def _keyed_rows(self) -> Iterator[tuple[str, _Stored]]:
        """Each row under its game. A move with no game spoils the games on either side of it."""
        last_key = None
        unplaced = None
        for line, row in self._rows:
            ids = None if isinstance(row, BoardError) else self._ids_in(row)
            if ids is not None and not isinstance(row, BoardError):
                key = ascii(ids)
                if unplaced is not None and key != last_key:
                    yield key, unplaced
                yield key, (line, row)
                last_key = key
                unplaced = None
                continue
            no_id = f"the row has no {quote(self.roles.game[0].name)}, so its game is unknown"
            error = line, str(row) if isinstance(row, BoardError) else no_id
            is_a_move = isinstance(row, BoardError) or self._moves.could_be_a_move(row)
            yield (last_key if is_a_move and last_key else f"line {line}"), error
            unplaced = error if is_a_move else unplaced

    def _ids_in(self, row: Values) -> list[str] | None:
        ids = [as_id(row[field.number]) or "" for field in self.roles.game]
        return ids if ids and all(ids) else None

    def _held(self, rows: Iterable[_Stored]) -> list[_Stored]:
        return list(islice(rows, self._most_rows + 1))

    def _record_of(self, stored: list[_Stored]) -> Record:
        rows = [row for _, row in stored if not isinstance(row, str)]
        ids = self._ids_in(rows[0]) if rows else None
        game_id = None if ids is None else ", ".join(ids)
        for line, row in stored:
            problem = row if isinstance(row, str) else self._moves.lack_in(row)
            if problem is not None:
                return Record(line, BoardError(problem), game_id)
        first_line, _ = stored[0]
        try:
            if len(rows) > self._most_rows:
                raise BoardError("there is a move a row, and far more rows than one game can have")
            labels = tuple(_the_one_label(field, rows) for field in self._labels)
            return Record(first_line, self._moves.spelling(rows), game_id, labels)
        except BoardError as error:
            return Record(first_line, error, game_id)


def _the_one_label(field: Field, rows: list[Values]) -> str | None:
    """What a game's rows record, in those that are not blank."""
    given = {label.lower(): label for row in rows if (label := as_id(row[field.number]))}
    if len(given) > 1:
        one, other, *_ = map(quote, given.values())
        raise BoardError(f"the game's rows record two results, {one} and {other}")
    return next(iter(given.values()), None)


def _with_values(field: Field, rows: list[Row]) -> Field:
    values = [row[field.number] for _, row in rows if not isinstance(row, BoardError)]
    return field._replace(values=values)


def _storable(row: Values | BoardError) -> Values | str:
    return str(row) if isinstance(row, BoardError) else row
