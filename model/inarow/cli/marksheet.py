"""`inarow grade` on LeetCode submissions: the mark sheet, as a table, CSV or JSON."""

import csv
import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from ..display.words import printable
from ..game import TIC_TAC_TOE
from ..grading.findings import fields_of, verdict_of
from ..grading.leetcode import PROBLEMS
from ..grading.marking import Grade, grades
from ..grading.problems import kind_names
from .console import NO, YES, complain, progress_bar
from .folders import are_several, python_files
from .options import game_of
from .suggestions import command_line


def print_sheet(args: Namespace) -> int:
    """Mark the submissions, and give the exit code."""
    if game_of(args) != TIC_TAC_TOE:
        raise ValueError("LeetCode's problems are about tic-tac-toe, and no other game")
    for path in args.program:
        os.stat(path)  # a mistyped name is the marker's slip, and no student's
    sheet = []
    for grade in _grades(python_files(args.program), args.time_limit):
        sheet.append(grade)
        if args.json:
            print(json.dumps(_fields(grade)), flush=True)
    if not sheet:
        program = command_line("grade", "--", "python", "FILE")
        raise ValueError(f"found no solutions to mark; for a program that reads input: {program}")
    if args.csv:
        _print_csv(sheet)
    elif not args.json:
        _print_table(sheet)
        _print_findings(sheet, in_full=not are_several(args.program))
    return YES if all(grade.comparison for grade in sheet) else NO


def _grades(files: list[str], time_limit: float) -> Iterator[Grade]:
    """Each file's grades. A file with none is named."""
    methods = " or ".join(PROBLEMS)
    with progress_bar(" files") as show, closing(grades(files, time_limit)) as of_each_file:
        show(0, len(files))
        for done, (file, found) in enumerate(zip(files, of_each_file, strict=True), 1):
            if not found:
                complain(f"note: passed over {file}, which has no method {methods}")
            yield from found
            show(done, len(files))


def _fields(grade: Grade) -> dict[str, object]:
    fields = {name: getattr(grade, name) for name in ("file", "problem", "score", "wrong")}
    fields |= fields_of(grade.comparison)
    fields["answered"] = grade.comparison.checked
    if grade.unanswered:
        fields["note"] = _on_some_boards(grade)
    return fields


def _header() -> list[str]:
    return ["file", "problem", "score", "verdict", *kind_names()]


def _row(grade: Grade) -> list[str]:
    problem = "" if grade.problem is None else grade.problem
    wrong = [grade.wrong.get(kind, "") for kind in kind_names()]
    cells = [grade.file, problem, f"{grade.score:.3f}", verdict_of(grade.comparison), *wrong]
    return [printable(str(cell)) for cell in cells]


def _smallest_failure(grade: Grade) -> str:
    """One line, which is empty only for a solution that is right on every board."""
    if grade.unanswered:
        failure = "no failure seen" if grade.comparison else grade.comparison._finding()
        return f"{failure}; {_on_some_boards(grade)}"
    return "" if grade.comparison else grade.comparison._finding()


def _on_some_boards(grade: Grade) -> str:
    answered = grade.comparison.checked
    share = f"{answered:,} of {answered + grade.unanswered:,} boards"
    return f"marked on only {share}, as the time ran out; raise --time-limit"


def _print_csv(sheet: list[Grade]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*_header(), "smallest_failure", "answered"])
    for grade in sheet:
        cells = [*_row(grade), _smallest_failure(grade), str(grade.comparison.checked)]
        writer.writerow(map(_as_text, cells))


def _print_table(sheet: list[Grade]) -> None:
    rows = [[*_header(), "answered"]]
    rows += [[*_row(grade), f"{grade.comparison.checked:,}"] for grade in sheet]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print("  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]))
    print("\nEach kind of board has the number that got a wrong answer, of those answered in time.")


def _print_findings(sheet: list[Grade], in_full: bool) -> None:
    """What was wrong: in a line for each, or in full, with the failing board and why."""
    for grade in sheet:
        name = printable(grade.file)
        if in_full and not grade.comparison:
            print(f"{name}: {grade.comparison}")
            if grade.unanswered:
                print(f"{name}: {_on_some_boards(grade)}")
        elif grade.unanswered or not grade.comparison:
            print(f"{name}: {_smallest_failure(grade)}")


def _as_text(cell: str) -> str:
    """A spreadsheet would take some names for formulas."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
