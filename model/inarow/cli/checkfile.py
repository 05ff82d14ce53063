"""`inarow check --file`."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..board import board_name
from ..bulk.chunks import Chunk, chunks, read_or_error, with_outcomes
from ..bulk.entries import Entry
from ..bulk.results import Audit, Labels
from ..bulk.sequences import check_sequence
from ..bulk.verdicts import Totals
from ..display.words import counted, printable
from ..errors import BoardError
from ..explain.off_board import warn_if_off_board
from ..explain.violations import complaints
from ..expr import Rule
from ..formats.arrays import Flags
from ..formats.files.board_files import board_records
from ..formats.files.subjects import Record, Request, unlabelled
from ..formats.source import File
from ..game import Status
from ..referee import outcome_of
from ..report import Report
from .board_hints import board_hints
from .console import BAD_INPUT, complain, exit_code
from .inputs import NO_RESULTS, Inputs, NothingReadsError, Reading
from .reports import board_reader, print_json, verdict_in_colour


class _Finding(NamedTuple):
    """An entry that there may be something to say of."""

    entry: Entry
    rules_in_doubt: tuple[Rule, ...]
    step_fault: str | None = None


class FileCheck:
    """Judges the boards of some files, prints what is wrong, and keeps the totals."""

    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._reader = board_reader(args)
        self._inputs = Inputs(args, "board")
        self._hints = board_hints(self._reader, args.rules, args.work_limit)
        self._labels = Labels(args.labels) if args.result else None
        self._prints_each_as_json = args.json and not args.summary
        self._unreachable = verdict_in_colour("unreachable", is_good=False)
        self._totals = Totals()
        self._step_faults = 0
        self._any_result_is_recorded = False

    def run(self) -> int:
        """Do it all, and give the exit code."""
        try:
            reading = Reading(self._records_of, self._error_in, self._judge)
            for findings in self._inputs.read_each(reading):
                for finding in findings:
                    self._print(finding)
        except NothingReadsError as error:
            spellings = [unlabelled(found) for _, found in error.records]
            self._hints.see(spellings, [None] * len(spellings))
            complain(error)
            self._hints.say(on_standard_error=True)
            return BAD_INPUT
        return self._finish()

    def _finish(self) -> int:
        args = self._args
        totals = self._totals
        totals.errors += self._inputs.failures
        has_boards = totals.statuses.total() > 0
        lacks_results = bool(args.result) and has_boards and not self._any_result_is_recorded
        if lacks_results:
            complain(NO_RESULTS)
        unreachable = totals.statuses[Status.UNREACHABLE]
        has_faults = self._step_faults + unreachable + totals.results["wrong results"] > 0
        if not args.json:
            self._print_totals(below_faults=has_faults and not args.summary)
        elif args.summary:
            self._print_totals_as_json()
        self._hints.say(on_standard_error=args.json)
        return exit_code(totals.errors > 0 or lacks_results, has_faults)

    def _records_of(self, file: File, request: Request) -> Iterator[Record]:
        return board_records(file, self._reader, request)

    def _error_in(self, record: Record) -> BoardError | None:
        if self._labels is not None:
            record = with_outcomes(record, self._labels, self._reader.game)
        _, found = record
        board = read_or_error(self._reader.read, found)
        return board if isinstance(board, BoardError) else None

    def _judge(self, records: Iterator[Record]) -> Iterator[Iterable[_Finding]]:
        """The findings of each chunk, which may be none; or in a sequence, of each board."""
        args = self._args
        judged = chunks(records, self._reader, args.rules, args.work_limit, self._labels)
        taken_in = map(self._take_in, judged)
        if args.sequence:
            entries = chain.from_iterable(chunk.entries() for chunk in taken_in)
            for entry, fault in check_sequence(entries):
                yield [_Finding(entry, args.rules, fault)]
        else:
            for chunk in taken_in:
                printed = self._to_print(chunk)
                yield map(_Finding, chunk.entries(printed), chunk.rules_in_doubt(printed))

    def _take_in(self, chunk: Chunk) -> Chunk:
        """Add a chunk to the totals and the hints, and pass it on."""
        if self._args.rules_file:
            warn_if_off_board(self._args.rules, chunk.judged.game)
        self._add_to_totals(chunk)
        if self._hints.options:
            self._show_to_hints(chunk)
        return chunk

    def _to_print(self, chunk: Chunk) -> Flags:
        if self._prints_each_as_json:
            return np.ones_like(chunk.failed)
        if self._args.summary:
            return chunk.errors
        if self._labels is None:
            return chunk.failed
        has_wrong_result = [audit.wrong_result for audit in chunk.audits]
        return np.asarray(chunk.failed | has_wrong_result)

    def _add_to_totals(self, chunk: Chunk) -> None:
        totals = self._totals
        judged = chunk.judged
        decided = ~judged.undecided
        broken = {name: mask[decided] for name, mask in judged.broken.items()}
        totals.add(judged.codes[decided], broken)
        totals.errors += int(chunk.errors.sum())
        if self._labels is not None:
            totals.results["resignations"] += sum(audit.resigned for audit in chunk.audits)
            totals.results["wrong results"] += sum(audit.wrong_result for audit in chunk.audits)
            if any(audit.recorded for audit in chunk.audits):
                self._any_result_is_recorded = True

    def _show_to_hints(self, chunk: Chunk) -> None:
        """Show the boards that fail; and all, if some option could make a valid one fail."""
        only_failures_matter = all(option.keeps_passes for option in self._hints.options)
        shown = chunk.failed if only_failures_matter else np.ones_like(chunk.failed)
        verdicts = np.where(chunk.readable, ~chunk.failed, np.array(None))
        records = (chunk.records[place] for place in np.flatnonzero(shown).tolist())
        self._hints.see([unlabelled(found) for _, found in records], verdicts[shown].tolist())

    def _print(self, finding: _Finding) -> None:
        entry, _, step_fault = finding
        if step_fault is not None:
            self._step_faults += 1
        if entry.report is None:
            self._inputs.complain_at(entry.line, entry.error)
            if self._prints_each_as_json:
                print(json.dumps(self._inputs.place(entry.line) | {"error": entry.error}))
        elif self._prints_each_as_json:
            more = {}
            if self._args.result:
                more = {name: getattr(entry, name) for name in Audit._fields}
            if self._args.sequence:
                more["fault"] = step_fault
            print_json(entry.report, self._inputs.place(entry.line), **more)
        elif not self._args.summary:
            self._print_faults(finding, entry.report)

    def _print_faults(self, finding: _Finding, report: Report) -> None:
        entry, rules_in_doubt, step_fault = finding
        start = f"{printable(self._inputs.where(entry.line))}: {board_name(report.board)}"
        if step_fault is not None:
            print(f"{start}: {step_fault}")
        elif not report.valid:
            reasons = complaints(report.board, report.game, rules_in_doubt, self._args.work_limit)
            print("\n  ".join([f"{start} is {self._unreachable}", *reasons]))
        if entry.wrong_result:
            first = self._reader.game.starter
            said = next(each for each in Status if outcome_of(each, first) == entry.recorded)
            print(f"{start}: the result is recorded as {said}, but is {report.status}")

    def _print_totals(self, below_faults: bool) -> None:
        totals = self._totals
        print(f"\n{totals}" if below_faults else totals)
        if not self._args.sequence:
            return
        at_fault = f"{counted(self._step_faults, 'step')} at fault"
        if totals.errors > 0:
            print(f"{at_fault}, and those beside an error are unchecked")
        else:
            print(at_fault if self._step_faults > 0 else "every step is legal")

    def _print_totals_as_json(self) -> None:
        totals = self._totals
        fields: dict[str, object] = {"boards": totals.statuses.total(), "errors": totals.errors}
        fields |= {name.replace(" ", "_"): count for name, count in totals.results.items()}
        fields["statuses"] = {status: totals.statuses[status] for status in Status}
        fields["broken"] = totals.rules_broken()
        if self._args.sequence:
            fields["faults"] = self._step_faults
        print(json.dumps(fields))
