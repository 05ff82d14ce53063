"""`inarow repair`.

examples:
  inarow repair XXX/OO./O..
  inarow repair XO./.X./..X --after XO./.X./... --all

exit codes: 0 a reachable board was found, 1 there is none, 2 bad input or no answer
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from itertools import chain, islice

from ..board import board_name
from ..display.words import listed
from ..errors import WorkLimitError
from ..repair.nearest import repairs
from ..repair.result import Repair, pictures
from .arguments import add_board_options, add_rules_option
from .console import NO, YES, complain
from .reports import board_reader, save_svg, side_by_side


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("board", metavar="BOARD", help="such as XXX/OO./O..")
    add("--after", metavar="EARLIER", help="the last board known to be good")
    add("--max-moves", type=int, metavar="N", help="the most moves played since then")
    add("--all", action="store_true", help="every board that ties for nearest")
    add("--svg", metavar="FILE", help="draw the board before and after")
    add_rules_option(parser)
    add_board_options(parser)


def run(args: Namespace) -> int:
    if args.max_moves is not None and args.after is None:
        raise ValueError("--max-moves goes with --after")
    reader = board_reader(args)
    board, after = reader.read(args.board), None if args.after is None else reader.read(args.after)
    game, limit = reader.game_of(board), args.work_limit
    found = repairs(
        board, game, args.rules, after=after, max_moves=args.max_moves, work_limit=limit
    )
    if (first := next(found, None)) is None:
        why = "no board keeps the rules" if args.rules_file else "the earlier board is unreachable"
        complain(f"there is no repair, since {why}")
        return NO
    if args.svg:
        save_svg(args.svg, pictures(first))
    if not args.json:
        print(side_by_side(pictures(first)))
        print(f"{board_name(first.board)}: {first if first.cost else 'it needs no repair'}")
    others = islice(found, first.ties - 1 if args.all else 0)
    for repair in chain([first], others) if args.json else others:
        changes = listed(repair.changes, len(repair.changes))
        print(
            json.dumps(_fields(repair)) if args.json else f"{board_name(repair.board)}: {changes}"
        )
    return YES


def _fields(repair: Repair) -> dict[str, object]:
    changes = [{"cell": cell, "from": old, "to": new} for cell, old, new in repair.changes]
    fields = {"board": str(repair.board), "changes": changes, "cost": repair.cost, "ties": None}
    with suppress(WorkLimitError):
        fields["ties"] = repair.ties
    return fields
