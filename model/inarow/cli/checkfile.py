"""`inarow check --file`."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator

import numpy as np

from ..board import board_name
from ..bulk.files import Chunk, Entry, chunks, with_outcomes
from ..bulk.results import Audit, Labels
from ..bulk.sequences import check_sequence
from ..bulk.verdicts import Totals
from ..display.words import counted, printable
from ..errors import BoardError
from ..explain.violations import complaints
from ..formats.boardfiles import board_records
from ..formats.source import Record
from ..formats.subjects import unlabelled
from ..game import Status
from ..referee import outcome_of
from .console import BAD_INPUT, NO, YES, complain
from .hints import board_hints
from .inputs import NO_RESULTS, Inputs, NothingReadsError
from .reports import board_reader, print_json


class FileCheck:
    def __init__(self, args: Namespace) -> None:
        self.args, self.reader, self.inputs = args, board_reader(args), Inputs(args, "board")
        self.hints = board_hints(self.reader, args.rules, args.work_limit)
        self.labels = Labels(args.labels) if args.result else None
        self.totals, self.faults, self.recorded = Totals(), 0, 0

    def run(self) -> int:
        args, totals = self.args, self.totals
        try:
            for entry, fault in self.inputs.read_each(
                lambda file, request: board_records(file, self.reader, request),
                self._error_in,
                self._judge,
            ):
                self.faults += fault is not None
                self._print(entry, fault)
        except NothingReadsError as error:
            self.hints.see(
                [unlabelled(each) for _, each in error.records], [None] * len(error.records)
            )
            complain(error)
            self.hints.say(as_json=True)
            return BAD_INPUT
        totals.errors += self.inputs.failures
        if unchecked := args.result and totals.statuses.total() and not self.recorded:
            complain(NO_RESULTS)
        faulty = self.faults + totals.statuses[Status.UNREACHABLE] + totals.results["wrong results"]
        self._print_totals(below_faults=bool(faulty) and not args.summary)
        self.hints.say(args.json)
        return BAD_INPUT if totals.errors or unchecked else NO if faulty else YES

    def _error_in(self, record: Record) -> BoardError | None:
        _, found = with_outcomes(record, self.labels, self.reader.game) if self.labels else record
        try:
            if isinstance(spelling := unlabelled(found), BoardError):
                return spelling
            self.reader.read(spelling)
        except BoardError as error:
            return error
        return None

    def _judge(self, records: Iterator[Record]) -> Iterator[tuple[Entry | None, str | None]]:
        """The entries that there may be something to say of. None marks progress."""
        args = self.args
        found = map(
            self._counted, chunks(records, self.reader, args.rules, args.work_limit, self.labels)
        )
        if args.sequence:
            yield from check_sequence(entry for entries in found for entry in entries)
        for entries in found:
            yield from ((entry, None) for entry in (*entries, None))

    def _counted(self, chunk: Chunk) -> Iterable[Entry]:
        args, totals, decided = self.args, self.totals, ~chunk.judged.undecided
        broken = {name: mask[decided] for name, mask in chunk.judged.broken.items()}
        totals.add(chunk.judged.codes[decided], broken)
        totals.errors += int(chunk.errors.sum())
        wrong = np.zeros_like(chunk.failed)
        if self.labels:
            recorded, resigned, wrong[:] = zip(*chunk.audits, strict=True)
            totals.results.update(
                {"resignations": sum(resigned), "wrong results": int(wrong.sum())}
            )
            self.recorded += any(recorded)
        shown = chunk.failed | any(not option.keeps_passes for option in self.hints.options)
        verdicts = np.where(chunk.readable, ~chunk.failed, np.array(None))[shown].tolist()
        self.hints.see([unlabelled(chunk.records[n][1]) for n in np.flatnonzero(shown)], verdicts)
        if args.sequence or (args.json and not args.summary):
            return chunk.entries()
        return chunk.entries(chunk.errors if args.summary else chunk.failed | wrong)

    def _print(self, entry: Entry | None, fault: str | None) -> None:
        if entry is None:
            return
        args, report, where = self.args, entry.report, printable(self.inputs.where(entry.line))
        if report is None:
            complain(f"{where}: {entry.error}")
            if args.json and not args.summary:
                print(json.dumps(self.inputs.place(entry.line) | {"error": entry.error}))
        elif args.json and not args.summary:
            more = {name: getattr(entry, name) for name in Audit._fields if args.result}
            more |= {"fault": fault} if args.sequence else {}
            print_json(report, self.inputs.place(entry.line), **more)
        elif not args.summary:
            start, first = f"{where}: {board_name(report.board)}", self.reader.game.starters[0]
            if fault:
                print(f"{start}: {fault}")
            elif not report.valid:
                reasons = complaints(report.board, report.game, args.rules, args.work_limit)
                print("\n  ".join([f"{start} is unreachable", *reasons]))
            if entry.wrong_result:
                said = next(each for each in Status if outcome_of(each, first) == entry.recorded)
                print(f"{start}: the result is recorded as {said}, but is {report.status}")

    def _print_totals(self, below_faults: bool) -> None:
        args, totals = self.args, self.totals
        if not args.json:
            print(f"\n{totals}" if below_faults else totals)
            if args.sequence and (self.faults or totals.errors):
                unchecked = ", and those beside an error are unchecked" if totals.errors else ""
                print(f"{counted(self.faults, 'step')} at fault{unchecked}")
            elif args.sequence:
                print("every step is legal")
        elif args.summary:
            statuses = {status: totals.statuses[status] for status in Status}
            fields = {"boards": totals.statuses.total(), "errors": totals.errors}
            fields |= {name.replace(" ", "_"): count for name, count in totals.results.items()}
            steps = {"faults": self.faults} if args.sequence else {}
            print(json.dumps(fields | {"statuses": statuses, "broken": +totals.broken} | steps))
