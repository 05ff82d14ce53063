"""`inarow census`.

examples:
  inarow census --symmetry
  inarow census --size 5x5 -k 5
  inarow census --game connect-four --max-ply 8
  inarow census --game connect-four --sample 100000

exit codes: 0 counted, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace

from ..counting.census import census
from ..counting.tallies import Tally
from ..explain.off_board import warn_if_off_board
from ..game import Game
from ..generating.estimating import estimate_positions
from .console import YES, progress_bar
from .options import add_game_options, add_rules_option, game_of


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--symmetry", action="store_true", help="count positions up to symmetry")
    choose("--sample", type=int, metavar="N", help="estimate the positions from N draws")
    add("--seed", type=int, metavar="S", help="choose another sample")
    add("--max-ply", type=int, metavar="N", help="stop at N marks")
    add_rules_option(parser)
    add_game_options(parser)


def run(args: Namespace) -> int:
    game = game_of(args)
    if args.sample is None:
        _count(game, args)
    else:
        _estimate(game, args)
    return YES


def _count(game: Game, args: Namespace) -> None:
    if args.seed is not None:
        raise ValueError("--seed goes with --sample")
    warn_if_off_board(args.rules, game)
    with progress_bar(" boards") as show:
        result = census(
            game, args.rules, max_ply=args.max_ply, symmetry=args.symmetry, progress=show
        )
    if not args.json:
        print(f"{game}, positions up to symmetry" if args.symmetry else game)
        print(result)
        return
    for ply, (positions, games) in enumerate(zip(result.positions, result.games, strict=True)):
        print(json.dumps({"ply": ply, "positions": _if_any(positions), "games": _if_any(games)}))


def _estimate(game: Game, args: Namespace) -> None:
    if args.rules_file:
        raise ValueError("--sample draws boards by the standard rules, and takes no --rules")
    with progress_bar(" boards") as show:
        estimate = estimate_positions(
            game, args.sample, max_ply=args.max_ply, seed=args.seed, progress=show
        )
    print(json.dumps(vars(estimate)) if args.json else f"{game}\n{estimate}")


def _if_any(counts: Tally) -> dict[str, int]:
    return {status: count for status, count in counts.items() if count > 0}
