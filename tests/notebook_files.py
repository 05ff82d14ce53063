"""Runs notebooks and saves their outputs. Name some as arguments, or none for them all."""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


def run(notebook):
    """The notebook with fresh outputs, in the form in which they are saved."""
    charts_twice = ["--InlineBackend.figure_formats=['png', 'svg']"]
    options = {"timeout": 300, "record_timing": False, "coalesce_streams": True}
    NotebookClient(notebook, extra_arguments=charts_twice, **options).execute()
    notebook.metadata.pop("widgets", None)
    for cell in (cell for cell in notebook.cells if "outputs" in cell):
        # A saved widget has no kernel behind it, so only its still picture is kept.
        cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        # A chart's pixels vary with the fonts at hand. Its words and numbers do not.
        if "image/png" in data:
            data["text/plain"] = "; ".join(re.findall("<!-- (.*) -->", data.pop("image/svg+xml")))
    return notebook


def read(path):
    return nbformat.read(path, as_version=4)


if __name__ == "__main__":
    for path in sys.argv[1:] or NOTEBOOKS:
        nbformat.write(run(read(path)), path)
