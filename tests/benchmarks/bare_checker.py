"""What a user would write in place of `check --file`: a csv loop with a hand-written check."""

import csv
import sys
from collections import Counter

side = int(sys.argv[1])
column = int(sys.argv[2])
SLICES = [slice(row * side, (row + 1) * side) for row in range(side)]
SLICES += [slice(col, None, side) for col in range(side)]
SLICES += [slice(0, None, side + 1), slice(side - 1, -1, side - 1)]
X_LINE = "X" * side
O_LINE = "O" * side


def status(cells):
    """For k equal to the side. It never asks whether a winner's lines share a cell."""
    lead = cells.count("X") - cells.count("O")
    if lead not in (0, 1):
        return "unreachable"
    lines = [cells[each] for each in SLICES]
    if X_LINE in lines:
        return "x_won" if lead == 1 and O_LINE not in lines else "unreachable"
    if O_LINE in lines:
        return "o_won" if lead == 0 else "unreachable"
    return "pending" if "." in cells else "draw"


if "header" in sys.argv:
    next(sys.stdin)
totals = Counter(status(row[column]) for row in csv.reader(sys.stdin))
for name, count in totals.items():
    print(name, count)
