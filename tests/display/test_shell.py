import shlex

import pytest

from inarow.display.shell import shell_line


@pytest.mark.parametrize(
    ("word", "for_windows"),
    [
        ("XO./.X./...", "XO./.X./..."),
        ("inarow[solver]", '"inarow[solver]"'),
        ("0,0 1,1", '"0,0 1,1"'),
        ("my games\\", '"my games\\\\"'),
        ("a&b", '"a&b"'),
        ("%PATH%", "..."),
    ],
)
def test_a_command_is_quoted_for_the_shell_of_its_system(word, for_windows, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    assert shlex.split(shell_line("inarow", word)) == ["inarow", word]
    monkeypatch.setattr("sys.platform", "win32")
    assert shell_line("inarow", word) == f"inarow {for_windows}"


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (r"C:\Program Files\Py 3\python.exe", r'C:\"Program Files"\"Py 3"\python.exe'),
        (r"my env\python.exe", r'.\"my env"\python.exe'),
        (r"\\host\env\python.exe", r"\\host\env\python.exe"),
    ],
)
def test_no_command_for_windows_starts_with_a_quote(path, typed, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert shell_line(path, "-V") == f"{typed} -V"
