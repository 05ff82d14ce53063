"""The hand-written 3x3 check, and the least script that answers the contest with it."""

import sys


def hand_written(rows):
    cells = rows[0] + rows[1] + rows[2]
    lead = cells.count("X") - cells.count("O")
    if lead not in (0, 1):
        return False
    # On 3x3 it is enough that whoever is to move has no line.
    line = "OOO" if lead else "XXX"
    return not (
        line in rows or line in (cells[::3], cells[1::3], cells[2::3], cells[::4], cells[2:7:2])
    )


if __name__ == "__main__":
    boards = sys.stdin.read().split()[1:]
    print("\n".join("yes" if hand_written((b[:3], b[3:6], b[6:])) else "no" for b in boards))
