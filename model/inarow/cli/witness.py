"""`inarow witness`.

examples:
  inarow witness XXX/OOX/OOX --count
  inarow witness XO./.X./..O --random --seed 7 --notation cells1
  inarow witness XO./.X./..O --from X../.../...
  inarow witness --gravity -k 3 .../O../XXO --all

exit codes: 0 reachable, 1 not, 2 bad input
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..board import Board, Cell
from ..formats.moves import NOTATIONS, write_moves
from ..formats.notations import moves_text
from ..game import Status
from ..report import Report
from ..search.witnesses import count_witnesses, sample_witness, witness, witnesses
from ..validator import check
from .arguments import add_board_options
from .console import NO, YES, complain
from .reports import board_reader, print_json

MAX_MARKS_COUNTED = 100_000  # the count then has 426,000 digits


def options(parser: ArgumentParser) -> None:
    add, choose = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("board", metavar="BOARD", help="such as XO./.X./..O")
    choose("--all", action="store_true", help="every move order, one a line")
    choose("--count", action="store_true", help="the number of move orders")
    choose("--random", action="store_true", help="a uniformly random move order")
    add("--seed", type=int, metavar="S", help="make --random repeatable")
    add("--from", dest="start", metavar="EARLIER", help="only the moves since this board")
    add("--notation", choices=NOTATIONS, metavar="N", help=", ".join(NOTATIONS))
    add_board_options(parser)


def run(args: Namespace) -> int:
    if args.seed is not None and not args.random:
        raise ValueError("--seed goes with --random")
    if args.start is not None and args.notation in ("psq", "sgf"):
        raise ValueError(f"{args.notation} records a whole game, so it does not go with --from")
    reader = board_reader(args)
    board, start = reader.read(args.board), None if args.start is None else reader.read(args.start)
    report = check(board, reader.game_of(board), work_limit=args.work_limit)
    found = _print_count(report, start, args) if args.count else _print_orders(report, start, args)
    for violation in report.violations:
        complain(f"unreachable: {violation}")
    if report and start and not found:
        complain(f"no moves lead from the earlier board: {_obstacle(report, start, args)}")
    return YES if found else NO


def _print_orders(report: Report, start: Board | None, args: Namespace) -> bool:
    found = False
    for order in _orders(report, start, args):
        found, text = True, _written(order, report, args.notation)
        if args.json:
            print_json(report, witness=order, **({"moves": text} if args.notation else {}))
        else:
            print(text)
    if args.json and not found:
        print_json(report, witness=None)
    return found


def _orders(report: Report, start: Board | None, args: Namespace) -> Iterator[list[Cell]]:
    board, game, limit = report.board, report.game, args.work_limit
    if not report:
        return
    if args.all:
        yield from witnesses(board, game, start=start, work_limit=limit)
        return
    if args.random:
        order = sample_witness(board, game, args.seed, start=start, work_limit=limit)
    else:
        order = witness(board, game, start=start, work_limit=limit)
    if order is not None:
        yield order


def _written(order: list[Cell], report: Report, notation: str | None) -> str:
    if notation is None:
        return moves_text(order, report.game)
    game = report.game.started_by(report.board[order[0]]) if order else report.game
    return write_moves(order, game, notation)


def _print_count(report: Report, start: Board | None, args: Namespace) -> bool:
    if report.board.ply > MAX_MARKS_COUNTED:
        raise ValueError(f"--count is limited to boards of {MAX_MARKS_COUNTED:,} marks")
    count = count_witnesses(report.board, report.game, start=start, work_limit=args.work_limit)
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        if args.json:
            print_json(report, count=count)
        else:
            print(count)
    finally:
        sys.set_int_max_str_digits(usual)
    return count > 0


def _obstacle(report: Report, start: Board, args: Namespace) -> str:
    status = check(start, report.game, work_limit=args.work_limit).status
    if not report.board.contains(start):
        return "it has a mark that the later one lacks"
    if status is Status.UNREACHABLE:
        return "it is unreachable"
    return "no order of the new marks is legal" if status is Status.PENDING else "its game is over"
