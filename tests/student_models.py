"""Models as students write them: one that is right, and the same with one slip each."""

RIGHT = """
from constraint import *
from inarow import winning_lines

def model(board):
    cells = [(row, col) for row in range(board.rows) for col in range(board.cols)]
    xs = [cell for cell in cells if board[cell] == "X"]
    os = [cell for cell in cells if board[cell] == "O"]
    last = len(xs) + len(os)
    if len(xs) - len(os) not in (0, 1):
        return None
    problem = Problem()
    problem.addVariables(xs, range(1, last + 1, 2))
    problem.addVariables(os, range(2, last + 1, 2))
    problem.addConstraint(AllDifferentConstraint())
    lines = [line for line in LINES if set(line) <= set(xs) or set(line) <= set(os)]
    for line in lines:
        problem.addConstraint(SomeInSetConstraint({last}), line)
    return problem

LINES = winning_lines()
"""
_STOPS = "        problem.addConstraint(SomeInSetConstraint({last}), line)\n"
_END = "    return problem\n"


def changed(old, new, source=RIGHT):
    assert old in source
    return source.replace(old, new)


def adding(*lines, source=RIGHT):
    return changed(_END, "".join(f"    {line}\n" for line in lines) + _END, source)


MODELS = {
    "right": RIGHT,
    "reading_order": adding(
        "for pair in () if lines else zip(os, os[1:]):",
        "    problem.addConstraint(lambda a, b: a < b, pair)",
    ),
    "winner_moved_last": changed(
        _STOPS, "        if (line[0] in xs) != (last % 2 == 1): return None\n"
    ),
    "no_lines": changed(_STOPS, "        pass\n"),
    "may_share": changed("    problem.addConstraint(AllDifferentConstraint())\n", ""),
    "any_turn": changed("last + 1, 2))", "last + 1))").replace("range(2,", "range(1,"),
    "centre_opens": adding(
        "def opens(ply): return ply == 1",
        "if (1, 1) in xs + os: problem.addConstraint(opens, [(1, 1)])",
    ),
    "from_0": changed("range(1, last + 1, 2)", "range(0, last, 2)")
    .replace("range(2, last + 1, 2)", "range(1, last, 2)")
    .replace("{last}", "{last - 1}"),
    "no_return": changed(_END, ""),
}


def function_in(source):
    names = {}
    exec(compile(source, "student.py", "exec"), names)
    return names["model"]


def for_game(game, source=RIGHT):
    return f"from inarow import Game\n{source}".replace("_lines()", f"_lines({game!r})")


def with_gravity(source):
    return adding(
        "for row, col in xs + os:",
        "    if row + 1 < board.rows and board[row + 1, col] == '.': return None",
        "    if row + 1 < board.rows:",
        "        problem.addConstraint(lambda a, b: a > b, [(row, col), (row + 1, col)])",
        source=source,
    )
