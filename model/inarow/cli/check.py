"""`inarow check`, on boards given as arguments or in a file."""

import json
import os
from argparse import Namespace
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..audit import Entry, check_file
from ..board import MOST_CELLS_SPELLED
from ..drawing import report_svg
from ..errors import BoardError, WorkLimitError, quote
from ..game import OPPONENT, Game
from ..picture import report_text
from ..reading import BoardReader
from ..report import Report, Status
from ..source import open_text
from ..validator import check, is_valid
from ..wording import counted
from .arguments import game_of, size_is_open
from .console import BAD_INPUT, NO, YES, complain, progress_bar


def run(args: Namespace) -> int:
    if bool(args.boards) == (args.file is not None):
        raise ValueError("give either boards or --file; see inarow check --help")
    if args.svg and len(args.boards) != 1:
        raise ValueError("--svg draws one board, given as an argument")
    if args.columns and args.boards:
        raise ValueError("--columns goes with --file")
    game = game_of(args)
    # JSON has no place for the hint, so no board is judged a second time for it.
    totals = _Totals(game, args.work_limit, None if args.json else OPPONENT.get(game.first))
    (_check_arguments if args.boards else _check_file)(args, totals)
    if totals.statuses[Status.UNREACHABLE] and (other := totals.other_starter):
        which = "Every unreachable board" if totals.statuses.total() > 1 else "It"
        print(f"{which} would be legal had {other} started: try --first {other} or --first either.")
    return BAD_INPUT if totals.errors else NO if totals.statuses[Status.UNREACHABLE] else YES


def _check_arguments(args: Namespace, totals: "_Totals") -> None:
    reader = BoardReader(totals.game, args.symbols, size_is_open(args))
    for spelling in args.boards:
        try:
            board = reader.read(spelling)
            report = check(board, reader.game_of(board), work_limit=args.work_limit)
        except (BoardError, WorkLimitError) as error:
            totals.errors += 1
            problem = "to check a file, use --file" if os.path.isfile(spelling) else error
            complain(f"{quote(spelling)}: {problem}")
            continue
        if args.svg:
            Path(args.svg).write_text(report_svg(report) + "\n", encoding="utf-8")
        gap = "\n" if totals.statuses else ""
        print(
            json.dumps(report.as_dict()) if args.json else f"{gap}{report_text(report)}\n{report}"
        )
        totals.add(report)


def _check_file(args: Namespace, totals: "_Totals") -> None:
    with (
        open_text(args.file) as stream,
        progress_bar("B" if stream.seekable() else " boards") as show,
    ):
        size = os.fstat(stream.fileno()).st_size if stream.seekable() else None
        entries = check_file(
            stream,
            totals.game,
            symbols=args.symbols,
            columns=args.columns,
            any_size=size_is_open(args),
            work_limit=args.work_limit,
            on_skip=totals.skip,
        )
        for done, entry in enumerate(entries):
            _print_entry(entry, args.json)
            if entry.report is None:
                totals.errors += 1
            else:
                totals.add(entry.report)
            if not done % 256:
                show(stream.buffer.tell() if size else done, size)
    if totals.skipped:
        complain(totals.skipped_note())
    if not args.json:
        print(totals.summary())


def _print_entry(entry: Entry, as_json: bool) -> None:
    report = entry.report
    if report is None:
        complain(f"line {entry.line}: {entry.error}")
    if as_json:
        fields = {"error": entry.error} if report is None else report.as_dict()
        print(json.dumps({"line": entry.line} | fields))
    elif report is not None and not report.valid:
        name = report.board if report.game.area <= MOST_CELLS_SPELLED else repr(report.board)
        print(f"line {entry.line}: {name} is {report}")


@dataclass
class _Totals:
    """What has been seen so far, in a space that does not grow with it."""

    game: Game
    work_limit: int
    other_starter: str | None  # who could have started every unreachable board so far
    statuses: Counter[Status] = field(default_factory=Counter)
    broken: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    skipped: int = 0
    skipped_span: tuple[int, int] | None = None

    def add(self, report: Report) -> None:
        self.statuses[report.status] += 1
        for violation in report.violations:
            self.broken[violation.rule] += 1
        if self.other_starter and not report.valid:
            game = replace(report.game, first=self.other_starter)
            try:
                if not is_valid(report.board, game, work_limit=self.work_limit):
                    self.other_starter = None
            except WorkLimitError:
                self.other_starter = None

    def skip(self, line: int) -> None:
        self.skipped += 1
        ends = (line, *(self.skipped_span or ()))
        self.skipped_span = min(ends), max(ends)

    def skipped_note(self) -> str:
        first, last = self.skipped_span or (0, 0)
        which = (
            f"line {first}" if first == last else f"{self.skipped:,} lines from {first} to {last}"
        )
        return f"note: read {which} as a title, header or comment"

    def summary(self) -> str:
        unreachable = self.statuses[Status.UNREACHABLE]
        head = f"{counted(self.statuses.total(), 'board')} checked"
        if self.errors:
            head += f", and {counted(self.errors, 'row')} with an error"
        rows = [(status.value, self.statuses[status]) for status in Status]
        rows += [(f"  {rule}", count) for rule, count in self.broken.most_common()]
        table = (f"  {name:<24}{count:>10,}" for name, count in rows)
        return "\n".join([*[""] * bool(unreachable), head, *table])
