import json
import sys

import psutil
import pytest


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
