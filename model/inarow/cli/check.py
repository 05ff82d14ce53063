"""`inarow check`, on boards given as arguments. `checkfile` has the rest.

examples:
  inarow check XXX/OOX/OOX --svg board.svg
  inarow check 'X?O/.X./??O'
  inarow check -k 3 .XXX/OXXO/OXOO
  inarow check --file games.csv --symbols 1,-1,0 --json
  inarow check --file frames.txt --sequence
  inarow check --file endings.csv --result winner

exit codes: 0 all reachable, 1 some not or a wrong result, 2 bad input
"""

import json
import os
import shlex
from argparse import ArgumentParser, Namespace
from itertools import islice

from ..board import MOST_CELLS_SPELLED, board_name
from ..display.words import printable
from ..errors import BoardError, WorkLimitError, quote
from ..formats.boards import BoardReader
from ..report import Report, pictures
from ..validator import check
from .arguments import (
    add_board_options,
    add_file_options,
    add_rules_option,
    check_needs,
    options_for,
)
from .console import BAD_INPUT, NO, YES, complain
from .hints import Verdict, board_hints
from .reports import board_reader, drawn, print_json, save_svg

_MOST_LISTED = 20


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("boards", nargs="*", metavar="BOARD", help="such as XO./.X./..O; ? is an unknown cell")
    add_file_options(parser, "board")
    add("--summary", action="store_true", help="print a file's totals only")
    add("--sequence", action="store_true", help="each board must be the last plus one move")
    add("--svg", metavar="FILE", help="draw the one board given")
    add_rules_option(parser)
    add_board_options(parser)


def run(args: Namespace) -> int:
    if bool(args.boards) == (args.file is not None):
        raise ValueError("give either boards or --file; see inarow check --help")
    if args.svg and len(args.boards) != 1:
        raise ValueError("--svg draws one board, given as an argument")
    check_needs(
        args, columns="file", summary="file", sequence="file", result="file", labels="result"
    )
    if args.file is not None:
        from .checkfile import FileCheck  # it loads NumPy

        return FileCheck(args).run()
    return _run_on_arguments(args)


def _run_on_arguments(args: Namespace) -> int:
    reader, reports, verdicts = board_reader(args), list[Report](), list[Verdict]()
    boards, patterns = list[str](), list[bool]()
    for spelling in args.boards:
        try:
            if "?" in spelling and "?" not in reader.alphabet.marks:
                patterns.append(_complete(spelling, reader, args))
                continue
            board = reader.read(spelling)
            report = check(board, reader.game_of(board), args.rules, work_limit=args.work_limit)
        except (BoardError, WorkLimitError) as error:
            problem = "to check a file, use --file" if os.path.isfile(spelling) else error
            complain(f"{quote(spelling)}: {problem}")
            boards.append(spelling)
            verdicts.append(None)
            continue
        if args.svg:
            save_svg(args.svg, pictures(report))
        if args.json:
            print_json(report)
        else:
            print(f"\n{drawn(report)}" if reports else drawn(report))
        reports.append(report)
        boards.append(spelling)
        verdicts.append(report.valid)
    if all(verdicts):
        return YES if all(patterns) else NO
    hints = board_hints(reader, args.rules, args.work_limit)
    hints.see(boards, verdicts)
    hints.say(args.json or not reports)
    if None in verdicts:
        return BAD_INPUT
    if len(reports) == 1 and not args.json and report.game.area <= MOST_CELLS_SPELLED:
        own_rules = ["--rules", args.rules_file] if args.rules_file else []
        command = shlex.join(
            ["inarow", "repair", str(report.board), *options_for(report.game, args), *own_rules]
        )
        print(f"To look for the nearest reachable board: {printable(command)}")
    return NO


def _complete(pattern: str, reader: BoardReader, args: Namespace) -> bool:
    """Print the boards that fit, and say whether any does."""
    from ..repair.completing import Completions, spelled

    if args.svg:
        raise BoardError("--svg draws a board with no unknown cells")
    found = Completions(pattern, reader, args.rules, args.work_limit)
    if args.json:
        forced = [{"cell": cell, "mark": mark} for cell, mark in found.forced.items()]
        fields = {"pattern": spelled(found), "count": found.count, "forced": forced}
        print(json.dumps(fields | {"boards": list(map(str, found))}))
    else:
        print(found, *map(board_name, islice(found, _MOST_LISTED)), sep="\n  ")
        if found.count > _MOST_LISTED:
            print(f"  and {found.count - _MOST_LISTED:,} more, which --json lists")
    return found.count > 0
