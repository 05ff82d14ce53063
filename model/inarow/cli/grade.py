"""`inarow grade`.

The code is run as it is, with your rights: this is no sandbox.

examples:
  inarow grade --format leetcode submissions/ --csv > marks.csv
  inarow grade -- python solution.py
  inarow grade --format codeforces --all --time-limit 2 -- ./solution

exit codes: 0 all right, 1 a wrong answer, a crash or a timeout, 2 bad input
"""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..board import MOST_CELLS_LISTED
from ..formats.contests import CONTESTS
from ..grading.findings import fields_of, verdict_of
from ..grading.leetcode import PROBLEMS
from ..grading.programs import grade
from ..grading.subprocesses import TIME_LIMIT
from .arguments import add_game_options, game_of
from .console import NO, YES, complain, progress_bar
from .marksheet import print_sheet


def options(parser: ArgumentParser) -> None:
    add, formats = parser.add_argument, [*CONTESTS, "leetcode"]
    add(
        "program",
        nargs="+",
        metavar="COMMAND",
        help="after --, a program; for leetcode, files or folders",
    )
    add(
        "--format",
        default="ccchk",
        choices=formats,
        metavar="F",
        help=f"{', '.join(formats)}; default: ccchk",
    )
    add("--all", action="store_true", help="try every board, where an input holds just one")
    add("--csv", action="store_true", help="write leetcode's mark sheet as CSV")
    limit = f"seconds for each run (default {TIME_LIMIT})"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="S", help=limit)
    add_game_options(parser)


def run(args: Namespace) -> int:
    if args.csv and (args.json or args.format != "leetcode"):
        raise ValueError("--csv goes with --format leetcode, and without --json")
    if args.format == "leetcode":
        return print_sheet(args)
    game = game_of(args)
    with progress_bar(" boards") as show:
        found = grade(args.program, game, args.format, args.time_limit, args.all, show)
    is_exhaustive = found.checked == 3**game.area
    if args.json:
        print(json.dumps(fields_of(found) | {"exhaustive": is_exhaustive}))
    elif found and not is_exhaustive:
        more = "; --all tries every board" if game.area <= MOST_CELLS_LISTED else ""
        print(f"accepted: {found}\nThese are edge cases, and a pass on them is not a proof{more}.")
    else:
        print(f"{verdict_of(found)}: {found}")
        for each in found.disagreements[:1]:
            print(f"its input:\n{each.given}", end="")
    if not found and _is_a_submission(args.program[-1]):
        complain("note: that file has a class Solution; try inarow grade --format leetcode FILE")
    return YES if found else NO


def _is_a_submission(path: str) -> bool:
    source = Path(path).read_bytes() if path.endswith(".py") and os.path.isfile(path) else b""
    return b"class Solution" in source and any(name.encode() in source for name in PROBLEMS)
