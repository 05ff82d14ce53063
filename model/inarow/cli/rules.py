"""`inarow rules`.

examples:
  inarow rules
  inarow rules --smtlib --game connect-four > rules.smt2

exit codes: 0 printed, 2 bad input
"""

import json
from argparse import ArgumentParser, Namespace

from ..display.words import printable
from ..explain.off_board import warn_if_off_board
from ..expr import Rule
from ..extras import needing
from .console import YES
from .options import add_game_options, add_rules_option, game_of


def options(parser: ArgumentParser) -> None:
    parser.add_argument("--smtlib", action="store_true", help="write them for one game, as SMT-LIB")
    add_rules_option(parser)
    add_game_options(parser)


def run(args: Namespace) -> int:
    game = game_of(args)
    if args.smtlib and args.json:
        raise ValueError("--smtlib and --json are two formats; choose one")
    if args.smtlib:
        with needing("z3", "--smtlib needs Z3"):
            from ..solvers.z3_smtlib import smtlib
        warn_if_off_board(args.rules, game)
        print(*smtlib(args.rules, game), sep="\n")
    elif args.json:
        for rule in args.rules:
            print(json.dumps(vars(rule), default=str))
    else:
        print(*map(_as_text, args.rules), sep="\n\n")
    return YES


def _as_text(rule: Rule) -> str:
    return "\n  ".join(printable(str(part)) for part in (rule.name, rule.sentence, rule.formula))
