"""`inarow judge`.

examples:
  inarow judge < boards.txt
  inarow judge --format kattis board.txt

exit codes: 0 answered, 2 bad input
"""

import gc
import sys
from argparse import ArgumentParser, Namespace

from ..bulk.contests import answers
from ..formats.contests import CONTESTS, MAX_INPUT, contest_named
from ..formats.source import open_text, read_all
from .console import YES


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    add("--format", default="ccchk", metavar="F", help=f"{', '.join(CONTESTS)}; default: ccchk")


def run(args: Namespace) -> int:
    contest = contest_named(args.format)
    with open_text(args.file) as stream:
        game, boards = contest.read(read_all(stream, MAX_INPUT))
    sys.stdout.write("\n".join([*answers(contest, game, boards), ""]))
    gc.freeze()  # so that Python does not collect garbage on its way out
    return YES
