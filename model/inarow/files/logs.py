"""Reads a log, which is a table with a move in each row. Its rows may come in any order."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from ..errors import BoardError, quote
from ..extras import MissingLibraryError
from ..formats.move_objects import COLUMN_KEYS
from ..formats.move_reader import MOST_MOVES_PAST_THE_END
from ..formats.source import in_batches
from .choosing import Layout, could_be_data
from .fields import SAMPLE_SIZE, Field, Row, Values, described, mostly, with_values
from .game_fields import Games
from .move_rows import MoveRows, OtherGames
from .notation_questions import notation_offers
from .order_keys import order_key, unreadable
from .questions import Question
from .reading import Record, Request
from .role_questions import RoleQuestions, ask_about_flags, flags_among, holds_times
from .roles import roles_in
from .values import as_id, as_key, as_number, filled_keys

_ROWS_IN_A_TRIAL = 5 * SAMPLE_SIZE
_ROWS_AT_ONCE = 1000

_Stored = tuple[int, Values | str]  # a row, with any error as its message


class Log:
    """A table whose chosen fields are each move's place."""

    def __init__(self, layout: Layout, games: Games, request: Request) -> None:
        table, choice, wanted = layout
        wanted.check_names(table.fields)
        self._table = table
        self._layout = layout
        self._games = games
        self._request = request
        self._most_rows = games.reader.game.area + MOST_MOVES_PAST_THE_END
        self._rows = self._with_no_refused_move(table.rows(choice.data))
        self.roles = roles_in(choice.data, choice.others, table.fields, request)
        if not self.roles.game:
            # One game is held whole. In a long and shuffled log, only so many rows show an id.
            held = list(islice(self._rows, self._most_rows + 1))
            self._rows = chain(held, self._rows)
            others = tuple(with_values(choice.others, _readable(held)))
            self.roles = roles_in(choice.data, others, table.fields, request)
        self._groups: Iterable[Iterable[_Stored]] = []
        other_games = OtherGames(cache(self._are_all_in_order), are_whole=not request.is_trial)
        self._moves = MoveRows(self.roles, games.shapes, other_games)
        self._questions = RoleQuestions(self.roles, table.fields, request)
        self._check_the_order_field()
        if not request.is_trial:
            self._ask_about_the_sample()
        self._ask_about_bare_columns()

    def records(self) -> Iterator[Record]:
        """Each game, once all the rows have been seen."""
        if not self.roles.game:
            held = islice(self._seen_rows(), self._most_rows + 1)
            rows = [(line, _storable(row)) for line, row in held]
            yield from self._records_of([rows] if rows else [])
            return
        try:
            from .grouping import grouped
        except ImportError:
            raise MissingLibraryError(
                "a log is sorted with Python's own sqlite3 module, and this Python was built "
                "without it; use a Python that has it"
            ) from None
        with grouped(self._keyed_rows()) as groups:
            yield from self._records_of(groups)

    def _with_no_refused_move(self, rows: Iterator[Row]) -> Iterator[Row]:
        """The rows, unless a flag in one of them raises a question."""
        request = self._request
        if request.is_trial:
            return islice(rows, _ROWS_IN_A_TRIAL)
        flags = flags_among(self._layout.choice.others, request)

        def checked(batch: list[Row]) -> list[Row]:
            ask_about_flags(_readable(batch), flags, self._table.fields, request)
            return batch

        return chain.from_iterable(map(checked, in_batches(rows, _ROWS_AT_ONCE))) if flags else rows

    def _seen_rows(self) -> Iterator[Row]:
        for batch in in_batches(self._rows, _ROWS_AT_ONCE):
            self._moves.see(_readable(batch))
            yield from batch

    def _check_the_order_field(self) -> None:
        """Refuse a field that no game could be sorted by."""
        order = self.roles.order
        given = [] if order is None else filled_keys(order.values)
        if order is not None and given and not any(map(order_key, given)):
            raise BoardError(f"{quote(order.name)} {unreadable(given[0])}")

    def _ask_about_the_sample(self) -> None:
        self._questions.ask_about_marks()
        if self.roles.game:
            return
        for field in could_be_data(self.roles.unread):
            sampled = self._table.fields[field.number].values
            has_a_game = any(self._games.shapes.length(each) > 2 for each in sampled)
            if has_a_game and not holds_times(field):
                finding = "could hold a whole game, though each row has a single move"
                raise self._questions.about(field, "columns", "game_id", finding=finding)
        self._questions.ask_about_the_game()

    def _ask_about_bare_columns(self) -> None:
        """Programs count them from 0 and people from 1, and a log does not show which wrote it."""
        reader = self._games.reader
        place, *others = self.roles.place
        has_a_default = reader.notation is None and reader.game.gravity
        if has_a_default and not others and self._table.noun != "line":
            numbers = [number for number in map(as_number, place.values) if number is not None]
            if numbers:
                are_columns = mostly(lambda number: number <= reader.game.cols, numbers)
                kinds = ["columns"] * are_columns + ["cells"] * (place.key not in COLUMN_KEYS)
                offers = notation_offers([kind + base for kind in kinds for base in "01"])
                where = described((place,), self._table.noun)
                raise Question(
                    f"the moves in {where} are bare numbers, and need a notation", offers
                )

    def _records_of(self, groups: Iterable[Iterable[_Stored]]) -> Iterator[Record]:
        self._groups = groups
        self._layout.filter.finish()
        if not self._request.is_trial:
            self._questions.ask_about_whole_games(self._each_game)
        self._request.on_layout(self._description())
        return (self._record_of(self._held(rows)) for rows in groups)

    def _each_game(self) -> Iterator[list[Values]]:
        for rows in self._groups:
            yield [row for _, row in self._held(rows) if not isinstance(row, str)]

    def _are_all_in_order(self) -> bool:
        return all(map(self._moves.are_in_order, self._each_game()))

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
        order = roles.order or roles.ply
        if order is not None:
            parts.append(f"in order of {quote(order.name or order.number + 1)}")
        return ", ".join(parts)

    def _keyed_rows(self) -> Iterator[tuple[str, _Stored]]:
        """Each row under its game. A move with no game spoils the games on either side of it."""
        last_key = None
        unplaced = None
        for line, row in self._seen_rows():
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
        ids = [as_key(row[field.number]) or "" for field in self.roles.game]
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
            labels = tuple(_the_one_label(field, rows) for field in self._layout.choice.labels)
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


def _readable(rows: list[Row]) -> list[Values]:
    return [row for _, row in rows if not isinstance(row, BoardError)]


def _storable(row: Values | BoardError) -> Values | str:
    return str(row) if isinstance(row, BoardError) else row
