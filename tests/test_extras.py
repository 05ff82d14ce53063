"""Advice on a missing library names that library, and a tool that its environment has."""

import shlex
import sys

import pytest

from inarow.extras import advice_on, install_command


@pytest.mark.parametrize(
    ("has_pip", "marker", "command"),
    [
        (True, "pyvenv.cfg", "-m pip install z3-solver"),
        (False, "pipx_metadata.json", "pipx runpip tool install z3-solver"),
        (False, "uv-receipt.toml", "uv pip install --python"),
    ],
)
def test_the_command_suits_the_environment(has_pip, marker, command, tmp_path, monkeypatch):
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool" / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "tool"))
    monkeypatch.setattr("importlib.util.find_spec", lambda name: object() if has_pip else None)
    assert command in install_command("z3")


@pytest.mark.parametrize(
    ("module", "requirement"),
    [("constraint.solvers", "python-constraint2>=2"), ("mpmath", "mpmath<1"), ("sympy", "sympy<1")],
)
def test_a_broken_library_is_installed_again_at_a_version_that_is_allowed(module, requirement):
    *_, flag, wanted = shlex.split(advice_on(ImportError("broken", name=module)))
    assert (flag, wanted[: len(requirement)]) == ("--force-reinstall", requirement)
