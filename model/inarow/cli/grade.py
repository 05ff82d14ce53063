"""`inarow grade`.

examples:
  inarow grade -- python solution.py
  inarow grade --format kattis --size 5x5 -k 4 --time-limit 2 -- ./solution

exit codes: 0 all right, 1 a wrong answer, a crash or a timeout, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace

from ..formats.contests import CONTESTS
from ..testing.findings import Failure
from ..testing.grading import TIME_LIMIT, grade
from .arguments import add_game_options, game_of
from .console import NO, YES, progress_bar


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("program", nargs="+", metavar="COMMAND", help="after --, the program and its arguments")
    add("--format", default="ccchk", metavar="F", help=f"{', '.join(CONTESTS)}; default: ccchk")
    limit = f"seconds for each run (default {TIME_LIMIT})"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="S", help=limit)
    add_game_options(parser)


def run(args: Namespace) -> int:
    with progress_bar(" boards") as show:
        found = grade(args.program, game_of(args), args.format, args.time_limit, show)
    failures = [each.got.kind for each in found.disagreements if isinstance(each.got, Failure)]
    verdict = (
        "accepted" if found else failures[-1].removeprefix("a ") if failures else "wrong answer"
    )
    if args.json:
        disagreements = [
            {"board": str(board), "input": given, "expected": expected, "got": str(got)}
            for board, expected, got, given in found.disagreements
        ]
        print(
            json.dumps(
                {"verdict": verdict, "checked": found.checked, "disagreements": disagreements}
            )
        )
    else:
        print(f"{verdict}: {found}")
        for each in found.disagreements[:1]:
            print(f"its input:\n{each.given}", end="")
    return YES if found else NO
