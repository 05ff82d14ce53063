"""The test kit and the proofs, each against its target."""

from inspect import getsource

import bare_judge
from bare_judge import hand_written
from inarow import CONNECT_FOUR
from inarow.testing import compare, edge_cases, sample_boards
from timing import COMMAND, process, seconds, show


def kit(scratch):
    show("compare, all of 3x3; target", seconds(compare, hand_written), 1)
    show("edge_cases, 3x3; target", seconds(edge_cases), 2)
    show("10,000 Connect Four positions; target", seconds(sample_boards, 10_000, CONNECT_FOUR), 10)


def marking(scratch):
    scratch.write_text("")
    (folder := scratch.parent / "class").mkdir()
    head = (
        f"{getsource(bare_judge)}\nclass Solution:\n    def validTicTacToe(self, board):\n        "
    )
    bodies = ["return hand_written(board)", "return True"] * 15
    for number, body in enumerate(
        [*bodies[1:], "while True: pass"]
    ):  # the loop is last, the worst case
        (folder / f"{number:02}.py").write_text(head + body)
    time = seconds(process, [COMMAND, "grade", "--format", "leetcode", folder], scratch)
    show("30 submissions, one of which loops; target", time, 30)


def proofs(scratch):
    scratch.write_text("")
    targets = {
        "--size 3x3": 3,
        "--size 3x4": 3,
        "--game gomoku": 3,
        "--size 2000x2000 -k 5": 3,
        "--every-size": 2,
        "--size 5x5 -k 4 --without single_winning_move": 5,
        "--game gomoku --without single_winning_move": 60,
    }
    for options, target in targets.items():
        time = seconds(process, [COMMAND, "prove", *options.split()], scratch)
        show(f"prove {options}; target", time, target)
