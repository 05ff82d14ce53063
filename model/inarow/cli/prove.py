"""`inarow prove`.

examples:
  inarow prove
  inarow prove --every-size
  inarow prove --game gomoku --without single_winning_move
  inarow prove --rules answer.py

exit codes: 0 sound and complete, 1 a counterexample, 2 bad input or undecided
"""

import json
from argparse import ArgumentParser, Namespace
from textwrap import indent

from ..proofs.proof import TIME_LIMIT, prove, prove_every_size
from ..proofs.theorems import Theorem
from ..validator import check
from .arguments import add_game_options, add_rules_option, game_of
from .console import BAD_INPUT, NO, YES
from .reports import drawn


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--every-size", action="store_true", help="for every size and every k at once")
    add("--without", action="append", default=[], metavar="RULE", help="drop this rule")
    limit = f"seconds for each theorem (default {TIME_LIMIT})"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="S", help=limit)
    add_rules_option(parser)
    add_game_options(parser)


def run(args: Namespace) -> int:
    if args.every_size and (args.size or args.k or args.game or args.layers or args.lines):
        raise ValueError(
            "--every-size takes no --game, --size, -k, --layers or --lines; it covers all"
        )
    game, rules = game_of(args), args.rules
    if not args.every_size:
        proof = prove(game, rules, time_limit=args.time_limit)
    else:
        proof = prove_every_size(
            rules, gravity=game.gravity, exact=game.exact, time_limit=args.time_limit
        )
    if not args.json:
        kinds = (name for name in ("gravity", "exact") if getattr(game, name))
        scope = proof.game or ", ".join(["every size and every k", *kinds])
        print(f"{scope}{''.join(f', without {name}' for name in args.without)}")
    _print(proof.sound, args.json, draw=True)
    _print(proof.complete, args.json, draw=True)
    for rule in proof.rules:
        _print(proof.redundant(rule), args.json, draw=False)
    if "false" in (proof.sound.outcome, proof.complete.outcome):
        return NO
    return YES if proof else BAD_INPUT


def _print(theorem: Theorem, as_json: bool, draw: bool) -> None:
    board, game = theorem.counterexample, theorem.game
    if as_json:
        names = ("name", "claim", "outcome", "holds", "method", "game", "counterexample")
        print(json.dumps({name: getattr(theorem, name) for name in names}, default=str), flush=True)
        return
    print(theorem, flush=True)
    if draw and board and game:
        print(indent(drawn(check(board, game)), "    "))
