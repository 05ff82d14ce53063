"""`inarow grade --format leetcode`: the mark sheet, as a table, CSV or JSON."""

import csv
import json
import os
import sys
from argparse import Namespace
from contextlib import closing

from ..display.words import listed, printable
from ..formats.source import files_in, suffix
from ..game import TIC_TAC_TOE
from ..grading.findings import fields_of, verdict_of
from ..grading.marking import Mark, kind_names, marks
from .arguments import game_of
from .console import NO, YES, complain, progress_bar


def print_sheet(args: Namespace) -> int:
    if game_of(args) != TIC_TAC_TOE:
        raise ValueError("LeetCode's problems are about tic-tac-toe, and no other game")
    files, rows, findings = _submissions(args.program), list[list[str]](), list[str]()
    with progress_bar(" files") as show, closing(marks(files, args.time_limit)) as found:
        show(0, len(files))
        for mark in found:
            rows.append(_row(mark))
            findings.append("" if mark.comparison else mark.comparison._finding())
            if args.json:
                fields = {
                    name: getattr(mark, name) for name in ("file", "problem", "score", "wrong")
                }
                print(json.dumps(fields | fields_of(mark.comparison)), flush=True)
            show(len(rows), len(files))
    header = ["file", "problem", "score", "verdict", *kind_names()]
    if args.csv:
        lines = ([*row, finding] for row, finding in zip(rows, findings, strict=True))
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows(map(_as_text, line) for line in ([*header, "smallest_failure"], *lines))
    elif not args.json:
        _print_table([header, *rows])
        print("\nEach kind of board has the number that got a wrong answer, or none.")
        for row, finding in zip(rows, findings, strict=True):
            if finding:
                print(f"{row[0]}: {finding}")
    return NO if any(findings) else YES


def _submissions(paths: list[str]) -> list[str]:
    """Each file that is named, and the Python files in each folder."""
    for path in paths:
        os.stat(path)
    every = list(files_in(paths))
    if others := [name for name in every if name not in paths and suffix(name) != ".py"]:
        complain(f"note: passed over what is not named .py: {listed(others, len(others))}")
    if len(others) == len(every):
        raise ValueError("found no Python files to mark")
    return [name for name in every if name not in others]


def _row(mark: Mark) -> list[str]:
    cells = [mark.file, mark.problem or "", f"{mark.score:.3f}", verdict_of(mark.comparison)]
    return [
        printable(str(cell))
        for cell in (*cells, *(mark.wrong.get(kind, "") for kind in kind_names()))
    ]


def _print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        print("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip())


def _as_text(cell: str) -> str:
    """A spreadsheet would take some names for formulas."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
