"""A right solution, written as people write them, with a switch for each way to get it wrong."""

from itertools import product

import forward


def solution(game, slip=None, skip=None, extra=None):
    lines = sorted(map(sorted, forward.lines(game.rows, game.cols, game.k)))
    lines = [line for line in lines if not (skip and skip(line))] + (extra or [])

    def valid(rows):
        cells = "".join(rows)
        lead = cells.count("X") - cells.count("O")
        won = {p: [set(line) for line in lines if all(cells[i] == p for i in line)] for p in "XO "}
        x, o = won["X"], won["O"]
        if slip in ("first winner", "first equal line"):
            marks = "XO" if slip == "first winner" else "XO "
            first = next((p for line in lines for p in marks if set(line) in won[p]), None)
            x, o = x * (first == "X"), o * (first == "O")
        if slip == "elif":
            o = o * (not x)
        checks = {
            "no lower bound": lead >= 0 or (slip == "absolute lead" and lead == -1),
            "no upper bound": lead <= 1 + (slip == "upper bound of two"),
            "X may win late": not x or lead == 1,
            "O may win late": not o or lead == 0,
            "any number of lines": all(set.intersection(*each) for each in (x, o) if each),
        }
        checks.pop(slip, None)
        strict = {
            "one line only": len(x) > 1,
            "one line only for O": len(o) > 1,
            "not empty": not cells.strip(),
            "no draw": " " not in cells and not x and not o,
            "no full win": " " not in cells and bool(x or o),
            "O needs more": bool(o) and cells.count("O") == game.k,
            "no two diagonals": {0, 2, 4, 6, 8} <= set().union(*x) and len(x) == 2,
        }
        return all(checks.values()) and not strict.get(slip)

    return valid


SLIPS = [
    *("no lower bound", "no upper bound", "absolute lead", "upper bound of two"),
    *("X may win late", "O may win late", "first winner", "first equal line", "elif"),
    *("one line only", "not empty", "no draw", "no full win", "O needs more"),
]


def wrong_on_3x3(game):
    yield from (solution(game, slip) for slip in [*SLIPS, "no two diagonals"])
    for line in map(sorted, forward.lines(3, 3, 3)):
        yield solution(game, skip=line.__eq__)
    for start, step in product(range(7), (1, 2, 4)):
        line = list(range(start, 9, step))[:3]
        if len(line) == 3 and frozenset(line) not in forward.lines(3, 3, 3):
            yield solution(game, extra=[line])
