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
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import tee

from ..bulk.games import GameEntry, entries, entry_for, pictures
from ..bulk.results import Audit, Labels
from ..display.words import counted, printable, totals
from ..errors import IllegalMoveError
from ..formats.gamefiles import game_records, unspread
from ..formats.moves import NOTATIONS, MoveReader, notations_for
from ..formats.source import MAX_TEXT, Record, open_text, read_all
from ..formats.subjects import unlabelled
from ..game import GOMOKU
from .arguments import add_file_options, add_game_options, check_needs, game_of
from .console import BAD_INPUT, NO, YES, complain
from .hints import Hints, Option, Verdict
from .inputs import NO_RESULTS, Inputs
from .reports import print_json, save_svg


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("moves", nargs="*", metavar="MOVES", help="one game's moves; - is standard input")
    add("--notation", choices=NOTATIONS, metavar="N", help=", ".join(NOTATIONS))
    add("--svg", metavar="FILE", help="draw the one game given, with any illegal move")
    add_file_options(parser, "game")
    add_game_options(parser)


def run(args: Namespace) -> int:
    if bool(args.moves) == (args.file is not None):
        raise ValueError("give either moves or --file; see inarow moves --help")
    check_needs(args, columns="file", result="file", labels="result")
    if args.svg and not args.moves:
        raise ValueError("--svg goes with one game")
    is_named = bool(args.game or args.k or args.size)
    reader = MoveReader(game_of(args), args.notation, game_of(args, GOMOKU), is_named)
    hints = Hints("game", list(_other_bases(reader)), reader.game.area)
    status = (_run_on_one if args.moves else _run_on_files)(args, reader, hints)
    for option in [] if reader.notation else hints.options:
        if option.passes and not option.faults:  # even if no game is at fault, the base is in doubt
            base = 1 - int(option.flag[-1])
            complain(
                f"note: read the columns as counted from {base}; "
                f"it would be legal with {option.flag}"
            )
            return status
    hints.say(args.json or bool(args.moves))
    return status


def _run_on_one(args: Namespace, reader: MoveReader, hints: Hints) -> int:
    if (text := " ".join(args.moves)) == "-":
        with open_text("-") as stream:
            text = read_all(stream, 2 * MAX_TEXT)
        if "\n" in text.strip() and not reader.record_kind(text):
            complain("note: read all the lines as one game; for a game a line, use --file -")
    entry = entry_for((1, text), reader)
    hints.see([text], [_verdict(entry)])
    if args.svg and not entry.error:
        save_svg(args.svg, pictures(entry))
    if not entry.outcome:
        complain(entry.error or f"move {entry.illegal_move}: {entry.reason}")
    if entry.outcome and args.json and entry.report is not None:
        print_json(entry.report, {"line": entry.line}, outcome=entry.outcome)
    elif entry.outcome or args.json:
        print(json.dumps({"line": entry.line} | _fields(entry)) if args.json else entry.outcome)
    return BAD_INPUT if entry.error else YES if entry.outcome else NO


def _run_on_files(args: Namespace, reader: MoveReader, hints: Hints) -> int:
    seen, inputs = Counter[str](), Inputs(args, "game")
    labels = Labels(args.labels) if args.result else None

    def judge(records: Iterator[Record]) -> Iterator[GameEntry]:
        played, spelled = tee(records)
        for entry, (_, spelling) in zip(entries(played, reader, labels), spelled, strict=False):
            if hints.options:
                hints.see([spelling], [_verdict(entry)])
            yield entry

    for entry in inputs.read_each(
        lambda file, request: game_records(file, reader, request),
        lambda record: entry_for(record, reader, labels).error,
        judge,
    ):
        seen[entry.outcome or ("error" if entry.error else "illegal")] += 1
        if entry.recorded:
            seen["recorded"] += 1
            seen["resignations"] += entry.resigned
            seen["wrong results"] += entry.wrong_result
        if args.json or not entry.outcome or entry.wrong_result:
            _print_entry(entry, inputs, args)
    names = ["A", "B", "Draw", "Pending", "illegal"]
    games, errors = sum(seen[name] for name in names), seen["error"] + inputs.failures
    if unchecked := args.result and games and not seen["recorded"]:
        complain(NO_RESULTS)
    faulty = seen["illegal"] + seen["wrong results"]
    if not args.json:
        head = f"{counted(games, 'game')} checked"
        head += f", and {counted(errors, 'row')} with an error" if errors else ""
        names += ["resignations", "wrong results"] if args.result else []
        print(totals(f"\n{head}" if faulty else head, ((name, seen[name]) for name in names)))
    return BAD_INPUT if errors or unchecked else NO if faulty else YES


def _print_entry(entry: GameEntry, inputs: Inputs, args: Namespace) -> None:
    where = printable(inputs.where(entry.line))
    if entry.error:
        complain(f"{where}: {entry.error}")
    if args.json:
        audit = {
            name: getattr(entry, name) for name in Audit._fields if args.result and not entry.error
        }
        print(json.dumps(inputs.place(entry.line) | _fields(entry) | audit))
    elif entry.illegal_move:
        print(f"{where}: move {entry.illegal_move}: {entry.reason}")
    elif entry.wrong_result:
        print(f"{where}: the result is recorded as {entry.recorded}, but is {entry.outcome}")


def _fields(entry: GameEntry) -> dict[str, object]:
    if entry.error:
        return {"outcome": None, "error": entry.error}
    fault = {"illegal_move": entry.illegal_move, "reason": entry.reason}
    return {"outcome": entry.outcome, **(fault if entry.illegal_move else {})}


def _other_bases(reader: MoveReader) -> Iterator[Option]:
    """Cells and columns may be counted from 0 or from 1."""

    def first_move(spelling: object, of: MoveReader) -> object:
        with suppress(IllegalMoveError):
            return next(iter(of.read(unspread(unlabelled(spelling), of)).moves), None)
        return None

    def judge(other: MoveReader, spellings: Sequence[object]) -> Iterator[Verdict]:
        for spelling in spellings:
            usual = first_move(spelling, reader)
            is_other = reader.notation or (
                type(usual) is int and usual != first_move(spelling, other)
            )
            yield _verdict(entry_for((1, spelling), other)) if is_other else False

    kind = (reader.notation or "columns0")[:-1]
    for name in notations_for(reader.game):
        if name[:-1] == kind and name != reader.notation:
            other = MoveReader(reader.game, name)
            yield Option(f"--notation {name}", f"if counted from {name[-1]}", partial(judge, other))


def _verdict(entry: GameEntry) -> Verdict:
    return None if entry.error else entry.outcome is not None
