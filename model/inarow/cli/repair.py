"""`inarow repair`.

examples:
  inarow repair XXX/OO./O..
  inarow repair XO./.X./..X --after XO./.X./... --all

exit codes: 0 a reachable board was found, 1 there is none, 2 bad input or no answer
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from itertools import islice

from ..board import board_name
from ..display.words import listed
from ..errors import WorkLimitError
from ..explain.off_board import warn_if_off_board
from ..repair.nearest import repairs
from ..repair.result import Repair, pictures
from .console import NO, YES, complain
from .options import add_board_options, add_rules_option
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
    board = reader.read(args.board)
    after = None if args.after is None else reader.read(args.after)
    game = reader.game_of(board)
    warn_if_off_board(args.rules, game)
    found = repairs(
        board, game, args.rules, after=after, max_moves=args.max_moves, work_limit=args.work_limit
    )
    nearest = next(found, None)
    if nearest is None:
        why = "no board keeps the rules" if args.rules_file else "the earlier board is unreachable"
        complain(f"there is no repair, since {why}")
        return NO

    if args.svg:
        save_svg(args.svg, pictures(nearest))
    if args.json:
        print(json.dumps(_fields(nearest)))
    else:
        print(side_by_side(*pictures(nearest)))
        print(
            f"{board_name(nearest.board)}: {nearest if nearest.changes else 'it needs no repair'}"
        )
    if args.all:
        for tie in islice(found, nearest.ties - 1):
            print(json.dumps(_fields(tie)) if args.json else _in_a_line(tie))
    return YES


def _in_a_line(repair: Repair) -> str:
    return f"{board_name(repair.board)}: {listed(repair.changes, len(repair.changes))}"


def _fields(repair: Repair) -> dict[str, object]:
    changes = [{"cell": cell, "from": old, "to": new} for cell, old, new in repair.changes]
    fields = {"board": str(repair.board), "changes": changes, "cost": repair.cost, "ties": None}
    with suppress(WorkLimitError):
        fields["ties"] = repair.ties
    return fields
