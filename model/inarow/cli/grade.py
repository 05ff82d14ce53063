"""`inarow grade`.

The code is run as it is, with your rights: this is no sandbox.

examples:
  inarow grade solution.py
  inarow grade submissions/ --csv > marks.csv
  inarow grade -- python solution.py
  inarow grade --format codeforces --all --time-limit 2 -- ./solution

exit codes: 0 all right, 1 a wrong answer, a crash, a timeout or incomplete, 2 bad input
"""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from shutil import which

from ..board import MOST_CELLS_LISTED
from ..formats.contests import CONTESTS
from ..formats.source import suffix
from ..grading.findings import Comparison, fields_of, verdict_of
from ..grading.leetcode import PROBLEMS
from ..grading.marking import LONGEST_WAIT
from ..grading.programs import grade
from ..grading.subprocesses import TIME_LIMIT
from .console import NO, YES, complain, progress_bar
from .marksheet import print_sheet
from .options import add_game_options, game_of
from .reports import verdict_in_colour
from .suggestions import command_line

_COMPILED = (".c", ".cc", ".cpp", ".cs", ".cxx", ".go", ".hs", ".java", ".kt", ".pas", ".rs")


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    what = "LeetCode solutions or models, as .py files or folders; or after --, a program"
    add("program", nargs="+", metavar="COMMAND", help=what)
    formats = [*CONTESTS, "leetcode"]
    which = f"{', '.join(formats)}; default: leetcode for submissions, or else ccchk"
    add("--format", choices=formats, metavar="F", help=which)
    add("--all", action="store_true", help="try every board, where an input holds just one")
    add("--csv", action="store_true", help="write the submissions' mark sheet as CSV")
    limit = (
        f"seconds for each run (default {TIME_LIMIT}); "
        f"without it, a submission that keeps answering has {LONGEST_WAIT} seconds"
    )
    add("--time-limit", type=float, metavar="S", help=limit)
    add_game_options(parser)


def run(args: Namespace) -> int:
    format = args.format or _format_for(args.program[0])
    if args.csv and (args.json or format != "leetcode"):
        raise ValueError("--csv goes with --format leetcode, and without --json")
    if format == "leetcode":
        return print_sheet(args)
    game = game_of(args)
    _check_is_a_program(args.program[0])
    time_limit = TIME_LIMIT if args.time_limit is None else args.time_limit
    with progress_bar(" boards") as show:
        found = grade(args.program, game, format, time_limit, args.all, show)
    is_exhaustive = found.checked == 3**game.area
    if args.json:
        print(json.dumps(fields_of(found) | {"exhaustive": is_exhaustive}))
    else:
        _print(found, is_exhaustive)
    if not found and _is_a_submission(args.program[-1]):
        complain("note: that file has a class Solution; try inarow grade --format leetcode FILE")
    return YES if found else NO


def _format_for(word: str) -> str:
    """What can be run is a program. Any other Python file, or a folder, is a submission."""
    is_python = suffix(word) == ".py"
    if is_python and os.path.isfile(word):  # on some disks, every file has leave to run
        can_be_run = which(word) is not None and Path(word).read_bytes().startswith(b"#!")
    else:
        can_be_run = which(word) is not None
    return "leetcode" if (is_python or os.path.isdir(word)) and not can_be_run else "ccchk"


def _check_is_a_program(word: str) -> None:
    """Say what to do with a file that is here, but cannot be run as it is named."""
    if which(word) is not None or not os.path.isfile(word):
        return
    here = os.path.join(os.curdir, word)
    if suffix(word) in _COMPILED:
        program, _ = os.path.splitext(here)
        command = command_line("grade", program)
        raise ValueError(f"{word} is source code; compile it, and grade the program: {command}")
    if which(here) is not None:
        raise ValueError(
            f"to run the file that is here, write its path: {command_line('grade', here)}"
        )
    raise ValueError(f"{word} cannot be run; after --, give the command that runs it")


def _print(found: Comparison, is_exhaustive: bool) -> None:
    print(f"{verdict_in_colour(verdict_of(found), is_good=bool(found))}: {found}")
    if found.disagreements:
        print(f"its input:\n{found.disagreements[0].given}", end="")
    if found and not is_exhaustive:
        more = "; --all tries every board" if found.game.area <= MOST_CELLS_LISTED else ""
        print(f"These are edge cases, and a pass on them is not a proof{more}.")


def _is_a_submission(path: str) -> bool:
    """Whether the file looks like LeetCode's kind of solution, which reads no input."""
    if not path.endswith(".py") or not os.path.isfile(path):
        return False
    source = Path(path).read_bytes()
    return b"class Solution" in source and any(name.encode() in source for name in PROBLEMS)
