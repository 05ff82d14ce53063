"""Advice on a missing library names that library, and a tool that its environment has."""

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


def test_a_broken_library_is_installed_again_under_its_own_name():
    advice = advice_on(ImportError("no solver", name="constraint.solvers"))
    assert advice.endswith("--force-reinstall python-constraint2")
