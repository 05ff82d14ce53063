import subprocess
import sys

import pytest

import forward
from inarow import TIC_TAC_TOE

SAMPLE = "4\n.........\n..O...X..\n..OO..X..\nOOOXXX...\n"


@pytest.fixture
def judge(run, saved):
    return lambda text, format="ccchk": run("judge", saved(text), "--format", format)


def test_the_sample_on_standard_input():
    done = subprocess.run(
        [sys.executable, "-m", "inarow", "judge"], input=SAMPLE, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "yes\nyes\nno\nno\n", "")


def test_line_ends_case_and_blank_lines_change_nothing(judge):
    assert judge("\ufeff\r\n" + SAMPLE.lower().replace("\n", " \r\n\r\n")) == judge(SAMPLE)
    assert judge("0\n") == (0, "", "")


def test_every_board(judge):
    boards, truth = list(forward.fillings(TIC_TAC_TOE)), forward.reachable(TIC_TAC_TOE)
    answers = judge("\n".join([str(len(boards)), *boards])).out.split()
    assert answers == ["yes" if board in truth else "no" for board in boards]


@pytest.mark.parametrize(
    ("rows", "kattis", "codeforces"),
    [
        ("XXX OO. ...", "X WINS", "the first player won"),
        ("OOO XX. X..", "O WINS", "the second player won"),
        ("XOX XOO OXX", "DRAW", "draw"),
        ("XO. ... ...", "IN PROGRESS", "first"),
        ("X.. ... ...", "IN PROGRESS", "second"),
        ("XXX OOO ...", "ERROR", "illegal"),
        ("O.. ... ...", "ERROR", "illegal"),
    ],
)
def test_the_other_formats(judge, rows, kattis, codeforces):
    grid = rows.replace(" ", "\n")
    assert judge(f"3 3\n{grid}\n", "kattis") == (0, f"{kattis}\n", "")
    assert judge(grid.replace("O", "0"), "codeforces") == (0, f"{codeforces}\n", "")


def test_a_million_cells(judge):
    rows = ["X" * 1000, "O" * 999 + ".", *["." * 1000] * 998]
    assert judge("\n".join(["1000 1000", *rows]), "kattis").out == "X WINS\n"
    assert judge("\n".join(["1000 500", *rows]), "kattis").out == "ERROR\n"


@pytest.mark.parametrize(
    ("text", "format", "says"),
    [
        ("2\n.........\n........\n", "ccchk", "line 3: expected 9 cells, found 8"),
        ("1\n\n....Q....\n", "ccchk", "line 3: 'Q' is not"),
        ("1\n.........\n.........\n", "ccchk", "line 3: one line too many; line 1 promises 1"),
        ("3\n.........\n", "ccchk", "line 3: the input ends after 1, but line 1 promises 3"),
        (".........\n", "ccchk", "line 1: expected the number of boards"),
        ("20001\n", "ccchk", "up to 20000"),
        ("2001 3\n", "kattis", "line 1: expected n and k"),
        ("2 2\nXO\nX\n", "kattis", "line 3: expected 2 cells"),
        ("X0.\n...\n", "codeforces", "a board has 3 rows"),
    ],
)
def test_malformed_input_names_its_line_and_gets_no_answers(judge, text, format, says):
    code, out, err = judge(text, format)
    assert (code, out) == (2, "")
    assert says in err
