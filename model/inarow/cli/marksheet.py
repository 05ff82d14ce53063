"""`inarow grade` on submissions: the mark sheet, as a table, CSV or JSON."""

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
from ..grading.marking import Grade, grades
from ..grading.problems import kind_names
from ..grading.worker import MODEL
from .console import NO, YES, complain, progress_bar
from .csv_cells import as_csv_text
from .folders import are_several, python_files
from .options import game_of
from .suggestions import command_line


def print_sheet(args: Namespace) -> int:
    """Mark the submissions, and give the exit code."""
    if game_of(args) != TIC_TAC_TOE:
        raise ValueError("submissions are marked on tic-tac-toe, and no other game")
    for path in args.program:
        os.stat(path)  # a mistyped name is the marker's slip, and no student's
    sheet = []
    for grade in _grades(python_files(args.program), args.time_limit):
        sheet.append(grade)
        if args.json:
            print(json.dumps(_fields(grade), default=str), flush=True)
    if not sheet:
        program = command_line("grade", "--", "python", "FILE")
        raise ValueError(f"found no solutions to mark; for a program that reads input: {program}")
    if args.csv:
        _print_csv(sheet)
    elif not args.json:
        (_print_table if are_several(args.program) else _print_in_full)(sheet)
    return YES if all(grade.comparison for grade in sheet) else NO


def _grades(files: list[str], time_limit: float | None) -> Iterator[Grade]:
    """Each file's grades. A file with none is named."""
    marked = grades(files, time_limit, _note_progress)
    with progress_bar(" files") as show, closing(marked) as of_each_file:
        show(0, len(files))
        for done, (file, found) in enumerate(zip(files, of_each_file, strict=True), 1):
            if not found:
                complain(f"note: passed over {file}, which has no class and no model")
            yield from found
            show(done, len(files))


def _note_progress(file: str, answered: int, boards: int) -> None:
    complain(f"note: {file} is slow, and has answered {answered:,} of {boards:,} boards so far")


def _fields(grade: Grade) -> dict[str, object]:
    fields = {name: getattr(grade, name) for name in ("file", "problem", "score", "wrong")}
    fields |= fields_of(grade.comparison)
    fields["answered"] = grade.comparison.checked
    if grade.unanswered:
        fields["note"] = _on_some_boards(grade)
    elif _is_a_right_model(grade):
        fields["note"] = str(grade.comparison)
    return fields


def _is_a_right_model(grade: Grade) -> bool:
    """Such a model is told how many of the legal orders it keeps."""
    return grade.problem == MODEL and bool(grade.comparison)


def _header() -> list[str]:
    return ["file", "problem", "score", "verdict", *kind_names()]


def _row(grade: Grade) -> list[str]:
    problem = "" if grade.problem is None else grade.problem
    wrong = [grade.wrong.get(kind, "") for kind in kind_names()]
    cells = [grade.file, problem, _score(grade), verdict_of(grade.comparison), *wrong]
    return [printable(str(cell)) for cell in cells]


def _score(grade: Grade) -> str:
    return "" if grade.score is None else f"{grade.score:.3f}"


def _smallest_failure(grade: Grade) -> str:
    """One line, which is empty only for a solution that is right on every board."""
    if grade.unanswered:
        return f"{grade.comparison._finding()}; {_on_some_boards(grade)}"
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
        writer.writerow(map(as_csv_text, cells))


def _print_table(sheet: list[Grade]) -> None:
    rows = [[*_header(), "answered"]]
    rows += [[*_row(grade), f"{grade.comparison.checked:,}"] for grade in sheet]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print("  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]))
    print("\nUnder each kind of board is the number of such boards that got a wrong answer.")
    for grade in sheet:
        if not grade.comparison:
            print(f"{printable(grade.file)}: {_smallest_failure(grade)}")
        elif _is_a_right_model(grade):
            print(f"{printable(grade.file)}: {grade.comparison}")


def _print_in_full(sheet: list[Grade]) -> None:
    """For one file: the verdict, any failure with its board, and then the score."""
    for grade in sheet:
        problem = "" if grade.problem is None else f", problem {grade.problem}"
        print(
            f"{printable(grade.file)}{problem}: {verdict_of(grade.comparison)}: {grade.comparison}"
        )
        if grade.unanswered:
            print(_on_some_boards(grade))
        if grade.score is not None:
            print(f"score: {_score(grade)}")
