"""`inarow cross-check`.

examples:
  inarow cross-check
  inarow cross-check --without winner_implies_count
  inarow cross-check --game gomoku --sample 500 --seed 1

exit codes: 0 they agree, 1 they disagree, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace

from ..board import MOST_CELLS_LISTED
from ..proofs.crosscheck import DEFAULT_SAMPLE, cross_check
from ..validator import check
from .arguments import add_game_options, add_rules_option, game_of
from .console import NO, YES, progress_bar
from .reports import drawn


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--without", action="append", default=[], metavar="RULE", help="drop this rule")
    sample = f"boards to try (default: all, or past {MOST_CELLS_LISTED} cells {DEFAULT_SAMPLE:,})"
    add("--sample", type=int, metavar="N", help=sample)
    add("--seed", type=int, metavar="S", help="choose another sample")
    add_rules_option(parser)
    add_game_options(parser)


def run(args: Namespace) -> int:
    game, rules = game_of(args), args.rules
    with progress_bar(" boards") as show:
        found = cross_check(game, rules, sample=args.sample, seed=args.seed, progress=show)
    if args.json:
        names = ("boards", "reachable", "near_misses", "search_only", "most_marks", "disagreements")
        print(json.dumps({name: getattr(found, name) for name in names}, default=str))
    else:
        print(found)
        for board in found.disagreements[:1]:
            print(drawn(check(board, game)))
    return YES if found else NO
