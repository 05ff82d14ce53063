"""What is loaded, and when. import-linter holds the layers; see pyproject.toml."""

import subprocess
import sys

import pytest

import inarow


def loaded_by(code, stdin=""):
    script = f"{code}\nimport sys; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=stdin, capture_output=True, text=True
    )
    assert not done.stderr
    return set(done.stdout.split())


def test_a_witness_comes_from_python_constraint_with_no_rule_loaded():
    loaded = loaded_by("import inarow; inarow.witness('XXXOO....')")
    assert "constraint" in loaded
    assert not {"inarow.rules", "inarow.speedups.compiled"} & loaded


@pytest.mark.parametrize(
    "code",
    [
        "import inarow; inarow.is_valid('XO.......'); inarow.check('XXXXXXXXX')",
        "from inarow.cli import main; main(['judge'])",
        "import inarow; list(inarow.check_file('-'))",
        "import inarow.expr, inarow.rules; repr(inarow.RULES[0].formula)",
    ],
)
def test_the_common_paths_load_no_heavy_library(code):
    assert not {"numpy", "sympy", "constraint", "tqdm"} & loaded_by(code, "1\nXO.......\n")


def test_the_modules_and_every_public_name_are_attributes():
    assert "inarow.notebook" in loaded_by("import inarow; inarow.notebook.gallery; inarow.testing")
    assert all(getattr(inarow, name) is not None for name in inarow.__all__)
    assert set(inarow.__all__) < set(dir(inarow))
    assert not hasattr(inarow, "no_such_name")


def test_hypothesis_and_z3_are_loaded_only_on_request():
    loaded = loaded_by("from inarow import *; import inarow.testing; prove(Game(1, 2, 2)).theorems")
    assert not {"hypothesis", "z3", "pandas", "ortools"} & loaded
    assert "hypothesis" in loaded_by("import inarow; inarow.testing.strategies.boards")
