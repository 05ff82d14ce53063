"""`inarow witness`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable

from ..board import Cell
from ..reading import BoardReader
from ..report import Report
from ..search import count_witnesses, sample_witness, witnesses
from ..validator import check
from ..wording import moves_text
from .arguments import game_of, size_is_open
from .console import NO, YES, complain

MAX_MARKS_COUNTED = 100_000  # the count then has 426,000 digits


def run(args: Namespace) -> int:
    if args.seed is not None and not args.random:
        raise ValueError("--seed goes with --random")
    reader = BoardReader(game_of(args), args.symbols, size_is_open(args))
    board = reader.read(args.board)
    report = check(board, reader.game_of(board), work_limit=args.work_limit)
    if args.count:
        _print_count(report, args)
    elif report:
        _print_orders(report, args)
    elif args.json:
        print(json.dumps(report.as_dict()))
    for violation in report.violations:
        complain(f"unreachable: {violation}")
    return YES if report else NO


def _print_orders(report: Report, args: Namespace) -> None:
    fields = report.as_dict() if args.json else None
    for order in _orders(report, args):
        if fields:
            print(json.dumps(fields | {"witness": order}))
        else:
            print(moves_text(order or [], report.game))


def _orders(report: Report, args: Namespace) -> Iterable[list[Cell] | None]:
    if args.all:
        return witnesses(report.board, report.game, work_limit=args.work_limit)
    if args.random:
        return [sample_witness(report.board, report.game, args.seed, work_limit=args.work_limit)]
    return [report.witness]


def _print_count(report: Report, args: Namespace) -> None:
    if report.board.ply > MAX_MARKS_COUNTED:
        raise ValueError(f"--count is limited to boards of {MAX_MARKS_COUNTED:,} marks")
    count = count_witnesses(report.board, report.game, work_limit=args.work_limit)
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        print(json.dumps(report.as_dict() | {"count": count}) if args.json else count)
    finally:
        sys.set_int_max_str_digits(usual)
