"""The test kit and the proofs, each against its target."""

from inspect import getsource
from itertools import cycle

import bare_judge
from bare_judge import hand_written
from inarow import CONNECT_FOUR
from inarow.notebook import all_boards
from inarow.testing import compare, edge_cases, sample_boards
from student_models import MODELS, RIGHT, function_in
from timing import COMMAND, brief, process, race, seconds, show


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


def models(scratch):
    model = function_in(RIGHT)
    boards = [board for board in all_boards() if board.ply > 0]

    def bare_loop():
        for board in boards:
            problem = model(board)
            if problem is not None:
                problem.getSolutions()

    times = race(lambda: str(compare(model, kind="model")), bare_loop, runs=3)
    show("a right model, on all of 3x3; listing its solutions", *times)
    scratch.write_text("")
    (folder := scratch.parent / "models").mkdir()
    for number, source in zip(range(30), cycle([RIGHT, *MODELS.values()])):
        (folder / f"{number:02}.py").write_text(source)
    print(f"a class of 30 models: {brief(seconds(process, [COMMAND, 'grade', folder], scratch))}")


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
