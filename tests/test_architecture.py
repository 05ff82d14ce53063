"""Who may import whom."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import inarow

PACKAGE = Path(inarow.__file__).parent


def imports(module, seen=None):
    """The package's modules that this one names anywhere in its source, directly or not."""
    seen = set() if seen is None else seen
    for node in ast.walk(ast.parse((PACKAGE / f"{module}.py").read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert "inarow" not in ast.unparse(node), "imports within the package are relative"
        if isinstance(node, ast.ImportFrom) and node.level:
            for name in {node.module or alias.name for alias in node.names} - seen:
                seen.add(name)
                imports(name, seen)
    return seen


def loaded_by(code, stdin=""):
    script = f"{code}\nimport sys; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=stdin, capture_output=True, text=True
    )
    assert not done.stderr
    return set(done.stdout.split())


@pytest.mark.parametrize("module", ["search", "play"])
def test_the_search_and_forward_play_know_nothing_of_the_rules(module):
    assert {"rules", "evaluator"} <= imports("validator")
    assert not {"rules", "evaluator", "expr", "validator"} & imports(module)


def test_a_witness_comes_from_python_constraint_with_no_rule_loaded():
    loaded = loaded_by("import inarow; inarow.witness('XXXOO....')")
    assert "constraint" in loaded
    assert not {"inarow.rules", "inarow.evaluator"} & loaded


@pytest.mark.parametrize(
    "code",
    [
        "import inarow; inarow.is_valid('XO.......'); inarow.check('XXXXXXXXX')",
        "from inarow.cli import main; main(['judge'])",
    ],
)
def test_the_common_paths_load_no_heavy_library(code):
    assert not {"numpy", "sympy", "constraint", "tqdm"} & loaded_by(code, "1\nXO.......\n")


def test_type_checkers_see_exactly_the_public_names():
    tree = ast.parse((PACKAGE / "__init__.py").read_text())
    declared = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None}
    assert declared == {*inarow.__all__, "expr", "rules", "validator"}
    assert all(getattr(inarow, name) is not None for name in declared)
