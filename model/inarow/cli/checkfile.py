"""`inarow check --file`."""

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from ..board import board_name
from ..bulk.chunks import Chunk, FileJudge, read_or_error
from ..bulk.entries import Entry
from ..bulk.labels import Labels, labels_given
from ..bulk.sequences import check_sequence
from ..bulk.totals import Totals
from ..display.words import counted, printable
from ..errors import BoardError, finding_of
from ..explain.off_board import warn_if_off_board
from ..explain.violations import complaints
from ..files.board_files import board_records
from ..files.reading import Record, Request
from ..formats.source import File
from ..game import Status
from ..referee import outcome_of
from ..report import Report
from .board_hints import board_hints
from .console import complain, exit_code
from .inputs import LABEL_FIELDS, Inputs, Reading, nothing_recorded
from .reports import board_reader, print_json, verdict_in_colour


class _Finding(NamedTuple):
    """A record that there may be something to say of."""

    chunk: Chunk
    place: int
    step_fault: str | None = None


class FileCheck:
    """Judges the boards of some files, prints what is wrong, and keeps the totals."""

    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._reader = board_reader(args)
        fields = labels_given(result=args.result, valid=args.valid, to_move=args.to_move)
        request = Request(args.columns, fields, args.game_id, ignore=args.ignore, where=args.where)
        self._inputs = Inputs(args.file, request._replace(is_sequence=args.sequence), "board")
        self._hints = board_hints(self._reader, args.rules, args.work_limit)
        self._labels = (
            Labels(fields, args.labels, args.symbols, args.resignations) if fields else None
        )
        self._prints_each_as_json = args.json and not args.summary
        self._unreachable = verdict_in_colour("unreachable", is_good=False)
        self._totals = Totals()
        self._totals.wrong_labels = dict.fromkeys(fields, 0)
        self._totals.blank_labels = dict.fromkeys(fields, 0)
        self._step_faults = 0
        self._labelled_invalid = 0  # boards that are rightly said to be so, which are no fault

    def run(self) -> int:
        """Do it all, and give the exit code."""
        reading = Reading(self._records_of, self._error_in, self._judge)
        for findings in self._inputs.read_each(reading):
            for finding in findings:
                self._print(finding)
        return self._finish()

    def _finish(self) -> int:
        args = self._args
        totals = self._totals
        totals.errors += self._inputs.failures
        boards = totals.statuses.total()
        unchecked = [label for label, blanks in totals.blank_labels.items() if blanks == boards > 0]
        for label in unchecked:
            complain(nothing_recorded(label))
        unreachable = totals.statuses[Status.UNREACHABLE] - self._labelled_invalid
        has_faults = self._step_faults + unreachable + totals.results["wrong results"] > 0
        if not args.json:
            self._print_totals(below_faults=has_faults and not args.summary)
        elif args.summary:
            self._print_totals_as_json()
        if self._labelled_invalid == 0:
            self._hints.say(on_standard_error=args.json)
        return exit_code(totals.errors > 0 or bool(unchecked), has_faults)

    def _records_of(self, file: File, request: Request) -> Iterator[Record]:
        return board_records(file, self._reader, request)

    def _new_judge(self) -> FileJudge:
        return FileJudge(self._reader, self._args.rules, self._args.work_limit, self._labels)

    def _error_in(self, record: Record) -> str | None:
        board = read_or_error(self._reader.read, self._new_judge().with_claims(record).spelling)
        return finding_of(board) if isinstance(board, BoardError) else None

    def _judge(self, records: Iterator[Record]) -> Iterator[Iterable[_Finding]]:
        """The findings of each chunk, which may be none; or in a sequence, of each board."""
        chunks = map(self._take_in, self._new_judge().chunks(records))
        if not self._args.sequence:
            for chunk in chunks:
                yield (_Finding(chunk, place) for place in self._places_to_print(chunk))
            return
        places, again = tee((chunk, n) for chunk in chunks for n in range(len(chunk.records)))
        steps = check_sequence(chunk.entry(place) for chunk, place in again)
        for (chunk, place), (_, fault) in zip(places, steps, strict=True):
            yield [_Finding(chunk, place, fault)]

    def _take_in(self, chunk: Chunk) -> Chunk:
        """Add a chunk to the totals and the hints, and pass it on."""
        if self._args.rules_file:
            warn_if_off_board(self._args.rules, chunk.game)
        totals = self._totals
        totals.broken.update({rule.name: 0 for rule in self._args.rules})  # which orders any ties
        for standing, count in Counter(chunk.standings).items():
            if standing is None:
                totals.errors += count
            else:
                totals.statuses[standing.status] += count
                totals.broken.update(dict.fromkeys(standing.broken, count))
        if self._labels is not None:
            self._take_in_labels(chunk)
        if self._hints.options:
            self._show_to_hints(chunk)
        return chunk

    def _take_in_labels(self, chunk: Chunk) -> None:
        results = self._totals.results
        if self._args.result:
            results["resignations"] += sum(audit.resigned for audit in chunk.audits)
        results["wrong results"] += sum(bool(audit.wrong) for audit in chunk.audits)
        for claims, audit, standing in zip(
            chunk.claims, chunk.audits, chunk.standings, strict=True
        ):
            if standing is None:
                continue
            self._labelled_invalid += claims.of_invalidity and not standing.valid
            for label in audit.wrong:
                self._totals.wrong_labels[label] += 1
            for label in self._totals.blank_labels:
                self._totals.blank_labels[label] += not claims.has(label)

    def _show_to_hints(self, chunk: Chunk) -> None:
        """Show the boards that fail; and all, if some option could make a valid one fail."""
        is_valid = {each: None if each is None else each.valid for each in set(chunk.standings)}
        if all(is_valid.values()) and not self._hints.wants_passes:
            return
        verdicts = list(map(is_valid.__getitem__, chunk.standings))
        shown = [n for n, valid in enumerate(verdicts) if self._hints.wants_passes or not valid]
        self._hints.see([chunk.records[n].spelling for n in shown], [verdicts[n] for n in shown])

    def _places_to_print(self, chunk: Chunk) -> Iterable[int]:
        standings = enumerate(chunk.standings)
        if self._prints_each_as_json:
            return range(len(chunk.records))
        if self._args.summary:
            has_errors = self._totals.errors > 0
            return [place for place, each in standings if each is None] if has_errors else []
        audits = chunk.audits
        return [n for n, each in standings if each is None or not each.valid or audits[n].wrong]

    def _print(self, finding: _Finding) -> None:
        chunk, place, step_fault = finding
        entry = chunk.entry(place)
        if step_fault is not None:
            self._step_faults += 1
        if entry.report is None:
            self._inputs.complain_at(entry.line, entry.id, entry.error)
            if self._prints_each_as_json:
                print(json.dumps(self._inputs.place(entry.line, entry.id) | {"error": entry.error}))
        elif self._prints_each_as_json:
            more = {}
            if self._labels is not None:
                more = {name: getattr(entry, name) for name in LABEL_FIELDS}
            if self._args.sequence:
                more["fault"] = step_fault
            print_json(entry.report, self._inputs.place(entry.line, entry.id), **more)
        elif not self._args.summary:
            self._print_faults(finding, entry, entry.report)

    def _print_faults(self, finding: _Finding, entry: Entry, report: Report) -> None:
        chunk, place, step_fault = finding
        start = f"{printable(self._inputs.where(entry.line, entry.id))}: {board_name(report.board)}"
        is_labelled_invalid = self._labels is not None and chunk.claims[place].of_invalidity
        if step_fault is not None:
            print(f"{start}: {step_fault}")
        elif not report.valid and not is_labelled_invalid:
            print("\n  ".join([f"{start} is {self._unreachable}", *self._reasons(finding, report)]))
        for label in chunk.audits[place].wrong:
            print(f"{start}: {self._what_is_wrong(label, finding, report)}")

    def _reasons(self, finding: _Finding, report: Report) -> list[str]:
        """Only the broken rules are looked at, unless the starter to blame must be chosen."""
        rules = self._args.rules
        standing = finding.chunk.standings[finding.place]
        if standing is not None and report.game.first != "either":
            rules = tuple(rule for rule in rules if rule.name in standing.broken)
        return complaints(report.board, report.game, rules, self._args.work_limit)

    def _what_is_wrong(self, label: str, finding: _Finding, report: Report) -> str:
        claims = finding.chunk.claims[finding.place]
        if label == "valid":
            said, truth = ("valid", "is not") if claims.valid else ("invalid", "is valid")
            return f"the board is recorded as {said}, but {truth}"
        if label == "to_move":
            truth = f"it is {report.to_move}'s turn" if report.to_move else "the game is over"
            return f"{claims.to_move} is recorded as to move, but {truth}"
        recorded = finding.chunk.audits[finding.place].recorded
        first = self._reader.game.starter
        as_status = (each for each in Status if outcome_of(each, first) == recorded)
        may_have_resigned = report.status is Status.PENDING and recorded in ("A", "B")
        advice = "; if players may resign, pass --resignations" if may_have_resigned else ""
        return (
            f"the result is recorded as {next(as_status, recorded)}, but is {report.status}{advice}"
        )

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
        if self._labels is not None:
            fields |= {"wrong_labels": totals.wrong_labels, "blank_labels": totals.blank_labels}
        fields["statuses"] = {status: totals.statuses[status] for status in Status}
        fields["broken"] = totals.rules_broken()
        if self._args.sequence:
            fields["faults"] = self._step_faults
        print(json.dumps(fields))
