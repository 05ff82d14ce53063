"""`inarow check --file`."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import compress

from ..board import board_name
from ..bulk.files import Chunk, Entry, chunks, file_records, is_array_file
from ..bulk.sequences import check_sequence
from ..bulk.verdicts import Totals
from ..display.words import counted
from ..errors import BoardError
from ..explain.violations import complaints
from ..formats.source import open_text
from ..game import Status
from ..rules import RULES
from .console import BAD_INPUT, NO, YES, Skipped, complain, file_progress
from .hints import Hints
from .reports import board_reader, print_json


def run_on_file(args: Namespace) -> int:
    reader, totals, skipped, faults = board_reader(args), Totals(), Skipped(), 0
    hints = Hints(reader, args.work_limit)

    def entries(found: Iterator[Chunk], show: Callable[[int], object]) -> Iterator[Entry]:
        """Count every board, and give the entries that there may be something to say about."""
        for chunk in found:
            decided = ~chunk.judged.undecided
            broken = {name: mask[decided] for name, mask in chunk.judged.broken.items()}
            totals.add(chunk.judged.codes[decided], broken)
            totals.errors += int(chunk.errors.sum())
            spellings = [spelling for _, spelling in chunk.records]
            hints.see(spellings, list(compress(spellings, chunk.failed.tolist())))
            if args.sequence or (args.json and not args.summary):
                yield from chunk.entries()
            else:
                yield from chunk.entries(chunk.errors if args.summary else chunk.failed)
            show(hints.boards)

    with ExitStack() as stack:
        stream = stack.enter_context(open_text(args.file))
        show = stack.enter_context(file_progress(stream, " boards"))
        file = args.file if is_array_file(args.file) else stream
        records = file_records(file, reader, args.columns, skipped)
        found = entries(chunks(records, reader, RULES, args.work_limit), show)
        try:
            for entry, fault in (
                check_sequence(found) if args.sequence else ((e, None) for e in found)
            ):
                faults += fault is not None
                _print_entry(entry, fault, args)
        except BoardError as error:
            if not hints.boards:
                raise
            complain(error)  # the verdicts already reached still stand
            totals.errors += 1
    skipped.note()
    _print_totals(totals, faults, args)
    hints.say(args.json)
    return (
        BAD_INPUT if totals.errors else NO if faults or totals.statuses[Status.UNREACHABLE] else YES
    )


def _print_entry(entry: Entry, fault: str | None, args: Namespace) -> None:
    report = entry.report
    if report is None:
        complain(f"line {entry.line}: {entry.error}")
    if args.summary:
        return
    if args.json and report is None:
        print(json.dumps({"line": entry.line, "error": entry.error}))
    elif args.json and report is not None:
        print_json(report, entry.line, **({"fault": fault} if args.sequence else {}))
    elif report is not None and fault:
        print(f"line {entry.line}: {board_name(report.board)}: {fault}")
    elif report is not None and not report.valid:
        reasons = "\n  ".join(complaints(report.board, report.game, RULES, args.work_limit))
        print(f"line {entry.line}: {board_name(report.board)} is unreachable\n  {reasons}")


def _print_totals(totals: Totals, faults: int, args: Namespace) -> None:
    if not args.json:
        listed = not args.summary and (faults or totals.statuses[Status.UNREACHABLE])
        print("\n" * bool(listed) + str(totals))
        if args.sequence:
            print(f"{counted(faults, 'step')} at fault" if faults else "every step is legal")
    elif args.summary:
        fields = {"boards": totals.statuses.total(), "errors": totals.errors}
        statuses = {status: totals.statuses[status] for status in Status}
        steps = {"faults": faults} if args.sequence else {}
        print(json.dumps(fields | {"statuses": statuses, "broken": +totals.broken} | steps))
