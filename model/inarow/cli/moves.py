"""`inarow moves`.

examples:
  inarow moves "[[0,0],[2,0],[1,1],[2,1],[2,2]]"
  inarow moves --game connect-four 4453 --svg game.svg
  inarow moves --from XX./OO./... 0,2
  inarow moves --file games.csv --notation cells1 --columns moves --result winner
  inarow moves --file games.sgf

exit codes: 0 legal, 1 an illegal move or a wrong result, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

from ..bulk.games import GameEntry, entry_for, has_moves, pictures, remark_on_movers
from ..bulk.labels import Labels, labels_given
from ..display.text import text
from ..display.words import counted, printable, totals
from ..files.game_files import game_records
from ..files.reading import Record, Request
from ..formats.move_reader import NOTATIONS, MoveReader
from ..formats.source import MAX_TEXT, File, open_text, read_all
from ..game import GOMOKU, Game
from ..referee import Start
from .console import complain, exit_code, is_terminal, shows_colour
from .hints import Hints
from .inputs import LABEL_FIELDS, Inputs, Reading, nothing_recorded
from .move_hints import move_hints, say_hints, verdict_on
from .options import add_board_options, add_file_options, check_needs, game_of
from .reports import board_reader, print_json, save_svg, verdict_in_colour

_ENDINGS = ("A", "B", "Draw", "Pending", "illegal")


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("moves", nargs="*", metavar="MOVES", help="one game's moves; - is standard input")
    add("--notation", choices=NOTATIONS, metavar="N", help=", ".join(NOTATIONS))
    add("--from", dest="start", metavar="BOARD", help="play on from this board")
    add("--svg", metavar="FILE", help="draw the one game given, with any illegal move")
    add_file_options(parser, "game")
    add(
        "--sort-by", metavar="C", help="the column of numbers or times that puts the moves in order"
    )
    add("--ply", metavar="C", help="the column that numbers a game's moves; a gap is a lost row")
    add("--mover", metavar="C", help="the column that says who moved")
    add_board_options(parser)


def run(args: Namespace) -> int:
    if bool(args.moves) == (args.file is not None):
        raise ValueError("give either moves or --file; see inarow moves --help")
    of_files = ["columns", "result", "game_id", "sort_by", "ply", "mover", "where", "ignore"]
    check_needs(args, **dict.fromkeys(of_files, "file"), labels="result", resignations="result")
    if args.svg and not args.moves:
        raise ValueError("--svg goes with one game")
    start = _start_of(args)
    game = game_of(args) if start is None else _game_from(start, args)
    is_named = bool(args.game or args.k or args.size)
    reader = MoveReader(game, args.notation, game_of(args, GOMOKU), is_named)
    hints = move_hints(reader, start)
    if args.moves:
        status = _play_one(args, reader, start, hints)
    else:
        status = _FileCheck(args, reader, hints).run()
    say_hints(hints, reader, on_standard_error=args.json or bool(args.moves))
    return status


def _start_of(args: Namespace) -> Start | None:
    if args.start is None:
        if args.symbols is not None or args.order != "rows":
            raise ValueError("--symbols and --order go with --from")
        return None
    if not args.moves:
        raise ValueError("--from goes with one game")
    return Start(args.start, args.symbols, args.order, args.work_limit)


def _game_from(start: Start, args: Namespace) -> Game:
    """The game. With -k alone, the start gives its size."""
    reader = board_reader(args)
    return reader.game_of(reader.read(start.board)) if reader.any_size else reader.game


def _play_one(args: Namespace, reader: MoveReader, start: Start | None, hints: Hints) -> int:
    spelling = " ".join(args.moves)
    if spelling == "-":
        spelling = _standard_input(reader)
    entry = entry_for(Record(1, spelling), reader, start=start, is_alone=True)
    hints.see([spelling], [verdict_on(entry)])
    if entry.error is None and args.svg:
        save_svg(args.svg, pictures(entry))
    if entry.error is None and is_terminal() and not args.json:
        (picture,) = pictures(entry)
        print(text(picture, colour=shows_colour(), numbered=True), flush=True)
    if entry.outcome is None:
        complain(entry.error or f"move {entry.illegal_move}: {entry.reason}")

    if not args.json:
        if entry.outcome is not None:
            print(verdict_in_colour(entry.outcome, is_good=True))
    elif entry.outcome is not None and entry.report is not None:
        print_json(entry.report, {"line": entry.line}, outcome=entry.outcome)
    else:
        print(json.dumps({"line": entry.line} | _fields(entry)))
    return exit_code(entry.error is not None, entry.outcome is None)


def _standard_input(reader: MoveReader) -> str:
    with open_text("-") as stream:
        spelling = read_all(stream, 2 * MAX_TEXT)  # room for every move of the largest board
    if "\n" in spelling.strip() and reader.record_kind(spelling) is None:
        complain("note: read all the lines as one game; for a game a line, use --file -")
    return spelling


class _FileCheck:
    """Plays the games of some files, prints what is wrong, and keeps the totals."""

    def __init__(self, args: Namespace, reader: MoveReader, hints: Hints) -> None:
        self._args = args
        self._reader = reader
        self._hints = hints
        fields = labels_given(result=args.result)
        roles = args.game_id, args.sort_by, args.mover, args.ignore, args.ply
        request = Request(args.columns, fields, *roles, where=args.where)
        self._inputs = Inputs(args.file, request, "game")
        self._labels = Labels(fields, args.labels, None, args.resignations) if fields else None
        self._counts = Counter[str]()
        self._errors = 0
        self._remark: str | None = None

    def run(self) -> int:
        args = self._args
        reading = Reading(self._records_of, self._error_in, self._play, self._remark_on)
        for entry in self._inputs.read_each(reading):
            self._count(entry)
            if args.json or entry.outcome is None or entry.wrong_result:
                self._print(entry)

        games = sum(self._counts[ending] for ending in _ENDINGS)
        errors = self._errors + self._inputs.failures
        lacks_results = bool(args.result) and self._counts["blank result"] == games > 0
        if lacks_results:
            complain(nothing_recorded("result"))
        has_faults = self._counts["illegal"] + self._counts["wrong results"] > 0
        if not args.json:
            self._print_totals(games, errors, below_faults=has_faults)
        return exit_code(errors > 0 or lacks_results, has_faults)

    def _records_of(self, file: File, request: Request) -> Iterator[Record]:
        return game_records(file, self._reader, request)

    def _error_in(self, record: Record) -> str | None:
        return entry_for(record, self._reader, self._labels).error

    def _remark_on(self, record: Record) -> str:
        self._remark = remark_on_movers(entry_for(record, self._reader))
        return self._remark

    def _note_other_movers(self, entry: GameEntry) -> None:
        """The note on the layout tells of a file's first game. Say so once if another differs."""
        remark = remark_on_movers(entry)
        if self._remark not in (None, remark) and entry.error is None and has_moves(entry):
            complain(f"note: {self._inputs.where(entry.line)}: unlike in the first game, {remark}")
            self._remark = None

    def _play(self, records: Iterator[Record]) -> Iterator[GameEntry]:
        for record in records:
            entry = entry_for(record, self._reader, self._labels)
            if self._remark is not None:
                self._note_other_movers(entry)
            if entry.outcome is None or self._hints.wants_passes:
                self._hints.see([record.spelling], [verdict_on(entry)])
            yield entry

    def _count(self, entry: GameEntry) -> None:
        if entry.error is not None:
            self._errors += 1
            return
        self._counts[entry.outcome or "illegal"] += 1
        if entry.recorded is None:
            self._counts["blank result"] += 1
        if entry.resigned:
            self._counts["resignations"] += 1
        if entry.wrong_result:
            self._counts["wrong results"] += 1

    def _print(self, entry: GameEntry) -> None:
        where = printable(self._inputs.where(entry.line, entry.id))
        if entry.error is not None:
            self._inputs.complain_at(entry.line, entry.id, entry.error)
        if self._args.json:
            fields = self._inputs.place(entry.line, entry.id) | _fields(entry)
            if self._args.result and entry.error is None:
                fields |= {name: getattr(entry, name) for name in LABEL_FIELDS}
            print(json.dumps(fields))
        elif entry.illegal_move is not None:
            print(f"{where}: move {entry.illegal_move}: {entry.reason}")
        elif entry.wrong_result:
            print(f"{where}: the result is recorded as {entry.recorded}, but is {entry.outcome}")

    def _print_totals(self, games: int, errors: int, below_faults: bool) -> None:
        head = f"{counted(games, 'game')} checked"
        if errors > 0:
            head += f", and {counted(errors, 'row')} with an error"
        names = list(_ENDINGS)
        if self._args.resignations or self._counts["resignations"] > 0:
            names.append("resignations")
        if self._args.result:
            names.append("wrong results")
        if self._args.result and self._counts["blank result"] > 0:
            names.append("blank result")
        table = totals(head, [(name, self._counts[name]) for name in names])
        print(f"\n{table}" if below_faults else table)


def _fields(entry: GameEntry) -> dict[str, object]:
    if entry.error is not None:
        return {"outcome": None, "error": entry.error}
    if entry.illegal_move is not None:
        return {"outcome": None, "illegal_move": entry.illegal_move, "reason": entry.reason}
    return {"outcome": entry.outcome}
