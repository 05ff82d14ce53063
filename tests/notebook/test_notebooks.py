from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from inarow import RULES

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


def output_kinds(notebook):
    """For each code cell, what it shows: text, a picture, mathematics and so on."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [
        {kind for out in c.outputs for kind in out.get("data", [out.output_type])} for c in cells
    ]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_was_saved_from_a_clean_run(path):
    saved = nbformat.read(path, as_version=4)
    counts = [cell.execution_count for cell in saved.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    fresh = NotebookClient(nbformat.read(path, as_version=4), timeout=300).execute()
    assert output_kinds(fresh) == output_kinds(saved)
    assert "<Figure" not in str(fresh) or any("image/png" in kinds for kinds in output_kinds(fresh))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_has_a_notebook(rule):
    assert any(rule.name in path.name for path in NOTEBOOKS)
