"""`inarow check`, on boards given as arguments. `checkfile` has the rest.

examples:
  inarow check XXX/OOX/OOX --svg board.svg
  inarow check -k 3 .XXX/OXXO/OXOO
  inarow check --file games.csv --symbols 1,-1,0 --json
  inarow check --file frames.txt --sequence

exit codes: 0 all reachable, 1 some not, 2 bad input
"""

import os
import shlex
from argparse import ArgumentParser, Namespace

from ..board import MOST_CELLS_SPELLED
from ..display.words import printable
from ..errors import BoardError, WorkLimitError, quote
from ..report import Report, pictures
from ..validator import check
from .arguments import add_board_options, options_for
from .console import BAD_INPUT, NO, YES, complain
from .hints import Hints
from .reports import board_reader, drawn, print_json, save_svg


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("boards", nargs="*", metavar="BOARD", help="such as XO./.X./..O")
    add("--file", metavar="F", help="check each board in a file; - is standard input")
    add("--columns", metavar="C", help="where a file keeps its boards: 2-10, or a name")
    add("--summary", action="store_true", help="print a file's totals only")
    add("--sequence", action="store_true", help="each board must be the last plus one move")
    add("--svg", metavar="FILE", help="draw the one board given")
    add_board_options(parser)


def run(args: Namespace) -> int:
    if bool(args.boards) == (args.file is not None):
        raise ValueError("give either boards or --file; see inarow check --help")
    if args.svg and len(args.boards) != 1:
        raise ValueError("--svg draws one board, given as an argument")
    if args.file is not None:
        from .checkfile import run_on_file  # it loads NumPy

        return run_on_file(args)
    for name in ("columns", "summary", "sequence"):
        if getattr(args, name):
            raise ValueError(f"--{name} goes with --file")
    return _run_on_arguments(args)


def _run_on_arguments(args: Namespace) -> int:
    reader, reports, failed = board_reader(args), list[Report](), list[str]()
    for spelling in args.boards:
        try:
            board = reader.read(spelling)
            report = check(board, reader.game_of(board), work_limit=args.work_limit)
        except (BoardError, WorkLimitError) as error:
            problem = "to check a file, use --file" if os.path.isfile(spelling) else error
            complain(f"{quote(spelling)}: {problem}")
            failed.append(spelling)
            continue
        if args.svg:
            save_svg(args.svg, pictures(report))
        if args.json:
            print_json(report)
        else:
            print(f"\n{drawn(report)}" if reports else drawn(report))
        reports.append(report)
        failed += [] if report else [spelling]
    if not failed:
        return YES
    hints = Hints(reader, args.work_limit)
    hints.see(args.boards, failed)
    hints.say(args.json or not reports)
    if len(reports) < len(args.boards):
        return BAD_INPUT
    if len(reports) == 1 and not args.json and report.game.area <= MOST_CELLS_SPELLED:
        command = shlex.join(
            ["inarow", "repair", str(report.board), *options_for(report.game, args)]
        )
        print(f"To look for the nearest reachable board: {printable(command)}")
    return NO
