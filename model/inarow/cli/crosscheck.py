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
from ..explain.off_board import warn_if_off_board
from ..proofs.crosscheck import DEFAULT_SAMPLE, cross_check
from ..validator import check
from .console import NO, YES, progress_bar
from .options import add_game_options, add_rules_option, add_without_option, game_of
from .reports import drawn

_FIELDS = (
    "boards", "reachable", "near_misses", "search_only", "most_marks", "disagreements",
    "wrongly_accepted", "wrongly_refused",
)  # fmt: skip


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_without_option(parser)
    sample = f"boards to try (default: all, or past {MOST_CELLS_LISTED} cells {DEFAULT_SAMPLE:,})"
    add("--sample", type=int, metavar="N", help=sample)
    add("--seed", type=int, metavar="S", help="choose another sample")
    add_rules_option(parser)
    add_game_options(parser)


def run(args: Namespace) -> int:
    game = game_of(args)
    warn_if_off_board(args.rules, game)
    with progress_bar(" boards") as show:
        found = cross_check(game, args.rules, sample=args.sample, seed=args.seed, progress=show)
    if args.json:
        print(json.dumps({name: getattr(found, name) for name in _FIELDS}, default=str))
    else:
        print(found)
        if found.disagreements:
            print(drawn(check(found.disagreements[0], game)))
    return YES if found else NO
