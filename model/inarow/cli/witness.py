"""`inarow witness`.

examples:
  inarow witness XXX/OOX/OOX --count
  inarow witness XO./.X./..O --random --seed 7 --notation cells1
  inarow witness XO./.X./..O --from X../.../...
  inarow witness XXX/OO./O.. --trace
  inarow witness --gravity -k 3 .../O../XXO --all

exit codes: 0 reachable, 1 not, 2 bad input
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..board import Board, Cell
from ..formats.move_reader import NOTATIONS, RECORDS
from ..game import Game, Status
from ..report import Report
from ..search.witnesses import count_witnesses, sample_witness, witness, witnesses
from ..validator import check
from .console import NO, YES, complain, is_terminal
from .options import add_board_options
from .reports import board_reader, numbered, print_json, written

MAX_MARKS_COUNTED = 100_000  # the count then has 426,000 digits


def options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    choose = parser.add_mutually_exclusive_group().add_argument
    add("board", metavar="BOARD", help="such as XO./.X./..O")
    choose("--all", action="store_true", help="every move order, one a line")
    choose("--count", action="store_true", help="the number of move orders")
    choose("--random", action="store_true", help="a uniformly random move order")
    choose("--trace", action="store_true", help="python-constraint's model, and its search")
    add("--seed", type=int, metavar="S", help="make --random repeatable")
    add("--from", dest="start", metavar="EARLIER", help="only the moves since this board")
    add("--notation", choices=NOTATIONS, metavar="N", help=", ".join(NOTATIONS))
    add_board_options(parser)


def run(args: Namespace) -> int:
    if args.seed is not None and not args.random:
        raise ValueError("--seed goes with --random")
    if args.start is not None and args.notation in RECORDS:
        raise ValueError(f"{args.notation} records a whole game, so it does not go with --from")
    if args.start is not None and args.trace:
        raise ValueError("--trace is of a whole game, so it does not go with --from")
    reader = board_reader(args)
    board = reader.read(args.board)
    start = None if args.start is None else reader.read(args.start)
    if args.trace:
        return _print_trace(board, reader.game_of(board), args)
    report = check(board, reader.game_of(board), work_limit=args.work_limit)
    found = _print_count(report, start, args) if args.count else _print_orders(report, start, args)
    for violation in report.violations:
        complain(f"unreachable: {violation}")
    if report.valid and start is not None and not found:
        complain(f"no moves lead from the earlier board: {_obstacle(report, start, args)}")
    return YES if found else NO


def _print_trace(board: Board, game: Game, args: Namespace) -> int:
    """Print the model, the solver's steps, and the order or the conflict."""
    from ..search_trace.trace import in_full, trace_fields
    from ..search_trace.tracing import trace_search  # it loads the solver

    trace = trace_search(board, game, work_limit=args.work_limit)
    report = check(board, game, work_limit=args.work_limit)
    more: dict[str, object] = {}
    if args.notation is not None and trace.witness is not None:
        more["moves"] = written(trace.witness, report, args.notation)
    if not args.json:
        print(in_full(trace), *more.values(), sep="\n")
        return YES if trace else NO
    print_json(report, **more, **trace_fields(trace))
    return YES if trace else NO


def _print_orders(report: Report, start: Board | None, args: Namespace) -> bool:
    """Print the move orders asked for, and say whether there was any."""
    found = False
    for order in _orders(report, start, args):
        found = True
        moves = written(order, report, args.notation)
        if args.json:
            print_json(report, witness=order, **({"moves": moves} if args.notation else {}))
            continue
        if is_terminal() and not args.all:
            print(numbered(report, order))
        print(moves)
    if args.json and not found:
        print_json(report, witness=None)
    return found


def _orders(report: Report, start: Board | None, args: Namespace) -> Iterator[list[Cell]]:
    if not report.valid:
        return
    board = report.board
    game = report.game
    limit = args.work_limit
    if args.all:
        yield from witnesses(board, game, start=start, work_limit=limit)
        return
    if args.random:
        order = sample_witness(board, game, args.seed, start=start, work_limit=limit)
    else:
        order = witness(board, game, start=start, work_limit=limit)
    if order is not None:
        yield order


def _print_count(report: Report, start: Board | None, args: Namespace) -> bool:
    """Print the number of move orders, and say whether there is any."""
    if report.board.ply > MAX_MARKS_COUNTED:
        raise ValueError(f"--count is limited to boards of {MAX_MARKS_COUNTED:,} marks")
    count = count_witnesses(report.board, report.game, start=start, work_limit=args.work_limit)
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # Python otherwise refuses to print so long a number
    try:
        if args.json:
            print_json(report, count=count)
        else:
            print(count)
    finally:
        sys.set_int_max_str_digits(usual)
    return count > 0


def _obstacle(report: Report, start: Board, args: Namespace) -> str:
    """Why no moves lead from `start` to a reachable board."""
    status = check(start, report.game, work_limit=args.work_limit).status
    if not report.board.contains(start):
        return "it has a mark that the later one lacks"
    if status is Status.UNREACHABLE:
        return "it is unreachable"
    return "no order of the new marks is legal" if status is Status.PENDING else "its game is over"
