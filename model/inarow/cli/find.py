"""`inarow find`.

EXPR is Python in the names of inarow.expr and inarow.rules, and is run.

examples:
  inarow find --status draw --opening '1,1 0,0'
  inarow find --pattern 'X??/?X?/??X' --ply 9
  inarow find --size 7x7 -k 3 --status draw
  inarow find --game qubic --where 'count(lines(FIRST)) == 3' --svg game.svg

exit codes: 0 found, 1 there is no such game, 2 bad input or undecided
"""

import json
from argparse import ArgumentParser, Namespace

from .. import expr, rules
from ..display.words import counted
from ..explain.verdicts import headline
from ..expr import Formula, Rule
from ..finding.find import find
from ..formats.move_reader import NOTATIONS
from ..formats.patterns import read_pattern
from ..game import Game, Status
from ..report import Report, pictures
from .console import NO, YES, output_set_aside
from .options import add_board_options, add_rules_option
from .reports import board_reader, numbered, print_json, save_svg, verdict_in_colour, written
from .rulefiles import described

_STATUSES = [status.value for status in Status if status is not Status.UNREACHABLE]


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--status", choices=_STATUSES, metavar="S", help=", ".join(_STATUSES))
    add("--pattern", metavar="BOARD", help="the last board, with ? for any cell")
    add("--ply", type=int, metavar="N", help="exactly this many moves")
    add("--opening", metavar="MOVES", help="the first moves")
    add("--where", action="append", metavar="EXPR", help="a formula that the last board makes true")
    meaning = f"of the opening and the game: {', '.join(NOTATIONS)}"
    add("--notation", choices=NOTATIONS, metavar="N", help=meaning)
    add("--svg", metavar="FILE", help="draw the game")
    add_rules_option(parser)
    add_board_options(parser)


def run(args: Namespace) -> int:
    report = find(
        _game(args),
        args.rules,
        where=expr.all_of(map(_formula, args.where)) if args.where else None,
        status=args.status,
        pattern=args.pattern,
        ply=args.ply,
        opening=args.opening,
        notation=None if args.opening is None else args.notation,
        symbols=args.symbols,
        order=args.order,
        work_limit=args.work_limit,
    )
    if report is None:
        print(
            json.dumps({"board": None, "witness": None}) if args.json else "there is no such game"
        )
        return NO
    _print(report, args)
    return YES


def _game(args: Namespace) -> Game:
    """With -k alone, the size comes from the pattern."""
    reader = board_reader(args)
    if args.pattern is None:
        return reader.game
    return reader.game_of(read_pattern(args.pattern, reader).filled)


def _formula(text: str) -> Formula:
    """The value of --where. Any mistake in it is a one-line `ValueError`."""
    try:
        with output_set_aside():
            value = eval(text.strip(), vars(expr) | vars(rules))
        return value.formula if isinstance(value, Rule) else expr.all_of([value])
    except (Exception, SystemExit) as error:
        raise ValueError(f"in --where: {described(error)}") from None


def _print(report: Report, args: Namespace) -> None:
    witness = report.witness or []
    moves = written(witness, report, args.notation)
    if args.svg:
        save_svg(args.svg, pictures(report))
    if args.json:
        print_json(report, **({"moves": moves} if args.notation else {}))
        return
    print(moves)
    print(numbered(report, witness))
    verdict = headline(report.status, reachable=True, to_move=report.to_move)
    print(verdict_in_colour(f"{verdict}, after {counted(len(witness), 'move')}", is_good=True))
