"""`inarow moves`.

examples:
  inarow moves "[[0,0],[2,0],[1,1],[2,1],[2,2]]"
  inarow moves --game connect-four 4453 --svg game.svg
  inarow moves --file games.csv --notation cells1 --columns moves --result winner
  inarow moves --file games.sgf

exit codes: 0 legal, 1 an illegal move or a wrong result, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator

from ..bulk.games import GameEntry, entries, entry_for, pictures
from ..display.words import counted, totals
from ..errors import BoardError, IllegalMoveError
from ..formats.gamefiles import game_records, unspread
from ..formats.moves import NOTATIONS, MoveReader
from ..formats.printed import is_printed
from ..formats.source import MAX_TEXT, Record, open_text, read_all
from ..formats.subjects import Labelled
from ..game import GOMOKU
from .arguments import add_game_options, game_of
from .console import BAD_INPUT, NO, YES, Skipped, complain, file_progress
from .reports import print_json, save_svg


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("moves", nargs="*", metavar="MOVES", help="one game's moves; - is standard input")
    add("--notation", choices=NOTATIONS, metavar="N", help=", ".join(NOTATIONS))
    add("--svg", metavar="FILE", help="draw the one game given, with any illegal move")
    add("--file", metavar="F", help="check each game in a file; - is standard input")
    add("--columns", metavar="C", help="where a file keeps its moves: 2-10, or a name")
    add("--result", metavar="C", help="also check the winner in this column; for SGF, RE")
    add("--labels", metavar="FIRST,SECOND,DRAW", help="that column's words, such as 1,-1,0")
    add_game_options(parser)


def run(args: Namespace) -> int:
    if bool(args.moves) == (args.file is not None):
        raise ValueError("give either moves or --file; see inarow moves --help")
    for name, needed in (
        ("columns", "file"),
        ("result", "file"),
        ("labels", "result"),
        ("svg", "moves"),
    ):
        if getattr(args, name) and not getattr(args, needed):
            raise ValueError(
                f"--{name} goes with {'one game' if needed == 'moves' else f'--{needed}'}"
            )
    reader = MoveReader(game_of(args), args.notation, game_of(args, GOMOKU))
    return _run_on_one(args, reader) if args.moves else _run_on_file(args, reader)


def _run_on_one(args: Namespace, reader: MoveReader) -> int:
    if (text := " ".join(args.moves)) == "-":
        with open_text("-") as stream:
            text = read_all(stream, 2 * MAX_TEXT)
        if "\n" in text.strip() and not reader.record_kind(text):
            complain("note: read all the lines as one game; for a game a line, use --file -")
    doubt = _OtherBase(reader)
    entry = entry_for(next(doubt.watch([(1, text)])), reader)
    if args.svg and not entry.error:
        save_svg(args.svg, pictures(entry))
    if not entry.outcome:
        complain(entry.error or f"move {entry.illegal_move}: {entry.reason}")
    if entry.outcome and args.json and entry.report is not None:
        print_json(entry.report, entry.line, outcome=entry.outcome)
    elif entry.outcome or args.json:
        print(json.dumps(_fields(entry)) if args.json else entry.outcome)
    doubt.note()
    return BAD_INPUT if entry.error else YES if entry.outcome else NO


def _run_on_file(args: Namespace, reader: MoveReader) -> int:
    seen, skipped, doubt = Counter[str](), Skipped(), _OtherBase(reader)
    with open_text(args.file) as stream, file_progress(stream, " games") as show:
        records = doubt.watch(game_records(stream, reader, args.columns, args.result, skipped))
        try:
            for done, entry in enumerate(entries(records, reader, args.result, args.labels)):
                seen[entry.outcome or ("error" if entry.error else "illegal")] += 1
                if entry.recorded:
                    seen.update(
                        ["resignations"] * entry.resigned + ["wrong results"] * entry.wrong_result
                    )
                _print_entry(entry, args)
                if not done % 1024:
                    show(done)
        except BoardError as error:
            if not seen:
                raise
            complain(error)  # the verdicts already reached still stand
            seen["error"] += 1
    skipped.note()
    doubt.note()
    faulty = seen["illegal"] + seen["wrong results"]
    if not args.json:
        names = ["A", "B", "Draw", "Pending", "illegal"]
        head = f"{counted(sum(seen[name] for name in names), 'game')} checked"
        head += f", and {counted(seen['error'], 'row')} with an error" * bool(seen["error"])
        names += ["resignations", "wrong results"] * bool(args.result)
        print("\n" * bool(faulty) + totals(head, ((name, seen[name]) for name in names)))
    return BAD_INPUT if seen["error"] else NO if faulty else YES


def _print_entry(entry: GameEntry, args: Namespace) -> None:
    if entry.error:
        complain(f"line {entry.line}: {entry.error}")
    if args.json:
        names = ("recorded", "resigned", "wrong_result") if args.result and not entry.error else ()
        print(json.dumps(_fields(entry) | {name: getattr(entry, name) for name in names}))
    elif entry.illegal_move:
        print(f"line {entry.line}: move {entry.illegal_move}: {entry.reason}")
    elif entry.recorded and entry.wrong_result:
        print(
            f"line {entry.line}: the result is recorded as {entry.recorded}, but is {entry.outcome}"
        )


def _fields(entry: GameEntry) -> dict[str, object]:
    if entry.error:
        return {"line": entry.line, "outcome": None, "error": entry.error}
    fault = {"illegal_move": entry.illegal_move, "reason": entry.reason}
    return {"line": entry.line, "outcome": entry.outcome, **(fault if entry.illegal_move else {})}


class _OtherBase:
    """With no notation, columns count from 1 in text and from 0 in a list. Do both fit?"""

    def __init__(self, reader: MoveReader) -> None:
        self.reader, self.possible = reader, reader.game.gravity and not reader.notation
        self.base: int | None = None

    def watch(self, records: Iterable[Record]) -> Iterator[Record]:
        for line, spelling in records:
            if self.possible:
                self.possible = self._fits(
                    spelling[0] if isinstance(spelling, Labelled) else spelling
                )
            yield line, spelling

    def note(self) -> None:
        if self.possible and self.base is not None:
            complain(
                f"note: read the columns as counted from {self.base}; it would be legal with "
                f"--notation columns{1 - self.base}"
            )

    def _fits(self, spelling: object) -> bool:
        try:
            moves = self.reader.read(text := unspread(spelling, self.reader)).moves
            is_columns = isinstance(next(iter(moves), None), int)
        except IllegalMoveError:
            return False
        self.base = int(isinstance(text, str) and not is_printed(text))
        other = MoveReader(self.reader.game, f"columns{1 - self.base}")
        return is_columns and bool(entry_for((1, spelling), other).outcome)
