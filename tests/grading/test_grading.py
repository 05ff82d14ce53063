import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

import forward
from inarow import Game
from inarow.testing import edge_cases


@pytest.fixture
def grade(run):
    def grade(source, *options):
        code, out, _ = run("grade", "--json", *options, "--", sys.executable, "-S", "-c", source)
        return code, json.loads(out)

    return grade


def test_a_right_solution_is_accepted(run, pytestconfig):
    code, out, _ = run(
        "grade", "--", sys.executable, pytestconfig.rootpath / "tests/benchmarks/bare_judge.py"
    )
    assert (code, out) == (0, "accepted: agrees on all 19,683 boards\n")


def test_a_wrong_answer_comes_with_its_smallest_input(grade):
    code, found = grade("for _ in range(int(input())): print('yes')")
    assert (code, found["verdict"], len(found["disagreements"])) == (1, "wrong answer", 14_205)
    assert found["disagreements"][0]["input"] == "1\nO........\n"


def test_output_after_the_last_answer_is_wrong(run):
    judge = [sys.executable, "-c", "from inarow.cli import main; main(['judge']); print('done')"]
    code, out, _ = run("grade", "--json", "--", *judge)
    (wrong,) = json.loads(out)["disagreements"]
    assert (code, wrong["got"]) == (1, f"{wrong['expected']}\ndone")


def test_a_format_of_one_board_runs_each_edge_case(grade):
    _, found = grade("print('IN PROGRESS')", "--format", "kattis", "--size", "2x2", "-k", 2)
    assert {each["expected"] for each in found["disagreements"]} == {"ERROR", "X WINS"}
    assert 5 < found["checked"] < 81


def test_a_crash_is_traced_to_its_board(grade):
    _, found = grade("for _ in range(int(input())): print(1 / (input() != 'XO..X....'))")
    (crash,) = found["disagreements"]
    assert (found["verdict"], crash["board"]) == ("crash", "XO./.X./...")
    assert "ZeroDivisionError" in crash["got"]


def test_endless_output_is_cut_off(grade):
    assert grade("while True: print('yes' * 999)")[1]["verdict"] == "too much output"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "verdict"), [("time.sleep(99)", "timeout"), ("", "wrong answer")]
)
def test_no_process_is_left_behind(grade, tmp_path, ending, verdict):
    source = f"""
import subprocess, sys, time
sleeper = [sys.executable, '-c', 'import time; time.sleep(99)']
child = subprocess.Popen(sleeper, start_new_session=True)
with open({str(tmp_path / "pid")!r}, 'w') as file: print(child.pid, file=file)
{ending}"""
    assert grade(source, "--time-limit", 2)[1]["verdict"] == verdict
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_the_command_goes_as_given_with_no_shell(run, tmp_path):
    source = f"import sys; open({str(tmp_path / 'args')!r}, 'w').write(repr(sys.argv[1:]))"
    run("grade", "--", sys.executable, "-c", source, "$HOME; *", "--json", "--")
    assert (tmp_path / "args").read_text() == repr(["$HOME; *", "--json", "--"])


@pytest.mark.slow
def test_a_timeout_is_traced_to_its_board(grade):
    source = "for _ in range(int(input())):\n board = input()\n while board == 'XX.......': pass"
    _, found = grade(source, "--time-limit", 1.5)
    assert (found["verdict"], found["disagreements"][0]["board"]) == ("timeout", "XX./.../...")


def test_a_failure_that_no_board_causes_names_none_and_gives_an_input_that_fails(grade):
    _, found = grade("assert int(input()) < 100")
    (crash,) = found["disagreements"]
    assert (found["verdict"], crash["board"]) == ("crash", None)
    assert 100 <= int(crash["input"].split()[0]) < 200


def test_a_pass_on_edge_cases_is_no_proof_and_all_finds_the_rest(run, tmp_path):
    game = Game(2, 2, 2)
    edges = {case.board.cells for case in edge_cases(game)}
    spared = next(cells for cells in forward.fillings(game) if cells not in edges)
    words = {"x_won": "X WINS", "pending": "IN PROGRESS"}
    said = {cells: words[each.status] for cells, each in forward.reachable(game).items()}
    said[spared] = "DRAW"
    command = (
        "--",
        sys.executable,
        "-S",
        "-c",
        f"input(); print({said}.get(input() + input(), 'ERROR'))",
    )
    options = "grade", "--format", "kattis", "--size", "2x2", "-k", 2
    code, out, _ = run(*options, *command)
    assert (code, "not a proof; --all" in out) == (0, True)
    assert "wrong on 1 of 81 boards" in run(*options, "--all", *command).out


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_ends_the_graded_program_too(tmp_path, name):
    path, number = tmp_path / "pid", getattr(signal, name)
    source = f"import os, time; os.symlink(str(os.getpid()), {str(path)!r}); time.sleep(99)"
    command = [sys.executable, "-m", "inarow", "grade", "--", sys.executable, "-c", source]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as grader:
        while not path.is_symlink():
            assert grader.poll() is None
            time.sleep(0.01)
        grader.send_signal(number)
    assert (grader.returncode, psutil.pid_exists(int(path.readlink().name))) == (
        128 + number,
        False,
    )


def test_kattis_cases_keep_k_within_n(run):
    assert "at most n" in run("cases", "--format", "kattis", "--size", "2x2", "-k", 3).err


def test_the_input_that_is_shown_fails_when_it_is_run_again(grade, pytestconfig):
    judge = (pytestconfig.rootpath / "tests/benchmarks/bare_judge.py").read_text()
    forgets_a_flag = (
        f"import sys; __name__ = 'judge'\n{judge}\nseen = False\n"
        "for cells in sys.stdin.read().split()[1:]:\n"
        "    seen = seen or cells.count('X') == 2\n"
        "    rows = [cells[n : n + 3].replace('.', ' ') for n in (0, 3, 6)]\n"
        "    print('yes' if hand_written(rows) and not seen else 'no')"
    )
    _, found = grade(forgets_a_flag)
    first, second, *_ = found["disagreements"]
    command = [sys.executable, "-c", forgets_a_flag]
    printed = subprocess.check_output(command, input=first["input"], text=True).split()
    assert (len(printed), printed[-1], first["expected"], second["input"]) == (2, "no", "yes", None)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows looks for a program in this folder")
def test_a_file_that_is_no_command_is_told_how_to_be_one(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, says in [("j4.cpp", "compile it"), ("j4", "inarow grade ./j4")]:
        (tmp_path / name).touch(mode=0o755)
        assert says in run("grade", name).err
