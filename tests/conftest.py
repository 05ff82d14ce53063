import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from inarow.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """OR-Tools has no wheel for some systems. There, a test that fails for want of it skips."""
    try:
        return (yield)
    except Exception as error:
        if find_spec("ortools") is None and re.search("ortools|needs OR-Tools", str(error)):
            pytest.skip("OR-Tools is not installed")
        raise


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys):
    """Run the command in this process."""

    def run(*args):
        capsys.readouterr()
        return Result(main([str(arg) for arg in args]), *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, exactly as given, and return its path."""

    def saved(content):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


@pytest.fixture
def shared():
    """Outside cases and data sets, kept beside the repository and not in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "cases").is_dir():
        pytest.skip("there is no shared folder beside the repository")
    return folder
