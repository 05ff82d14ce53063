"""`inarow cases`.

examples:
  inarow cases --format pytest > test_solution.py
  inarow cases --format ccchk --output edge
  inarow cases --random 50 --seed 1 --game connect-four --json

exit codes: 0 written, 2 bad input
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..bulk.contests import answers
from ..formats.contests import CONTESTS, contest_named
from ..game import Game
from ..generating.edges import Case, edge_cases
from ..generating.exports import WRITERS, random_cases
from .console import YES, complain
from .options import add_game_options, game_of


class _Test(NamedTuple):
    """The text of an input file, and of its answers."""

    given: str
    answers: str


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    formats = [*WRITERS, *CONTESTS]
    add("--random", type=int, metavar="N", help="a sample, in place of the edge cases")
    add("--seed", type=int, metavar="S", help="make --random repeatable")
    add("--distinct", action="store_true", help="no board twice in the sample")
    add("--format", choices=formats, metavar="F", help=f"{', '.join(formats)}; default: leetcode")
    add("--output", metavar="STEM", help="write the input to STEM.in and the answers to STEM.out")
    add_game_options(parser)


def run(args: Namespace) -> int:
    game = game_of(args)
    format_name = args.format or ("jsonl" if args.json else "leetcode")
    if args.seed is not None and args.random is None:
        raise ValueError("--seed goes with --random")
    if args.json and format_name != "jsonl":
        raise ValueError("--json is a format of its own")
    if args.output and format_name in ("jsonl", "pytest"):
        raise ValueError(
            f"{format_name} has its answers in one file, so it goes to standard output"
        )
    if format_name in CONTESTS:
        contest_named(format_name, game)  # which refuses another game, before any work is done
    if args.random is None:
        cases = edge_cases(game)
    else:
        played = format_name == "leetcode-1275"
        cases = random_cases(args.random, game, args.seed, args.distinct, played)

    if args.output:
        _save(_tests(cases, game, format_name), args.output)
    elif format_name in WRITERS:
        print(*WRITERS[format_name](cases, game), sep="\n")
    else:
        _print_input(_tests(cases, game, format_name))
    return YES


def _tests(cases: list[Case], game: Game, format_name: str) -> list[_Test]:
    """The cases, in as few input files as the format allows."""
    if format_name in WRITERS:
        pairs = [line.split("\t") for line in WRITERS[format_name](cases, game)]
        return [_Test(_lines(given for given, _ in pairs), _lines(answer for _, answer in pairs))]
    contest = contest_named(format_name, game)
    tests = []
    for start in range(0, len(cases), contest.most_boards):
        boards = [case.board for case in cases[start : start + contest.most_boards]]
        right_answers = answers(contest, game, [board.cells for board in boards])
        tests.append(_Test(contest.write(boards, game), _lines(right_answers)))
    return tests


def _lines(texts: Iterable[str]) -> str:
    return "".join(f"{text}\n" for text in texts)


def _save(tests: list[_Test], stem: str) -> None:
    for number, test in enumerate(tests, 1):
        name = f"{stem}-{number:03}" if len(tests) > 1 else stem
        Path(f"{name}.in").write_text(test.given, encoding="utf-8", newline="\n")
        Path(f"{name}.out").write_text(test.answers, encoding="utf-8", newline="\n")


def _print_input(tests: list[_Test]) -> None:
    if len(tests) > 1:
        raise ValueError(f"these cases take {len(tests):,} input files; name them with --output")
    sys.stdout.write(tests[0].given)
    complain("note: that is the input; for the answers too, use --output")
