"""`inarow cases`.

examples:
  inarow cases --format pytest > test_solution.py
  inarow cases --format ccchk --output edge
  inarow cases --random 50 --seed 1 --game connect-four --json

exit codes: 0 written, 2 bad input
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..bulk.contests import answers
from ..formats.contests import CONTESTS, contest_named
from ..game import Game
from ..generating.edges import Case, edge_cases
from ..generating.exports import WRITERS, random_cases
from .arguments import add_game_options, game_of
from .console import YES, complain


def options(parser: ArgumentParser) -> None:
    add, formats = parser.add_argument, [*WRITERS, *CONTESTS]
    add("--random", type=int, metavar="N", help="a sample, in place of the edge cases")
    add("--seed", type=int, metavar="S", help="make --random repeatable")
    add("--distinct", action="store_true", help="no board twice in the sample")
    add("--format", choices=formats, metavar="F", help=f"{', '.join(formats)}; default: leetcode")
    add("--output", metavar="STEM", help="write the input to STEM.in and the answers to STEM.out")
    add_game_options(parser)


def run(args: Namespace) -> int:
    game, name = game_of(args), args.format or ("jsonl" if args.json else "leetcode")
    if args.seed is not None and args.random is None:
        raise ValueError("--seed goes with --random")
    if args.json and name != "jsonl":
        raise ValueError("--json is a format of its own")
    if args.output and name in ("jsonl", "pytest"):
        raise ValueError(f"{name} has its answers in one file, so it goes to standard output")
    if args.random is None:
        cases = edge_cases(game)
    else:
        cases = random_cases(args.random, game, args.seed, args.distinct, name == "leetcode-1275")
    if name in WRITERS and not args.output:
        print(*WRITERS[name](cases, game), sep="\n")
        return YES
    pairs = list(_inputs_and_answers(cases, game, name))
    if args.output:
        for number, pair in enumerate(pairs, 1):
            stem = f"{args.output}-{number:03}" if len(pairs) > 1 else args.output
            for suffix, text in zip((".in", ".out"), pair, strict=True):
                Path(stem + suffix).write_text(text, encoding="utf-8", newline="\n")
    elif len(pairs) > 1:
        raise ValueError(f"these cases take {len(pairs):,} input files; name them with --output")
    else:
        sys.stdout.write(pairs[0][0])
        complain("note: that is the input; for the answers too, use --output")
    return YES


def _inputs_and_answers(cases: list[Case], game: Game, name: str) -> Iterator[tuple[str, str]]:
    if name in WRITERS:
        rows, verdicts = zip(
            *(line.split("\t") for line in WRITERS[name](cases, game)), strict=True
        )
        yield "\n".join([*rows, ""]), "\n".join([*verdicts, ""])
        return
    contest = contest_named(name, game)
    for start in range(0, len(cases), contest.most_boards):
        boards = [case.board for case in cases[start : start + contest.most_boards]]
        said = answers(contest, game, [board.cells for board in boards])
        yield contest.write(boards, game), "\n".join([*said, ""])
