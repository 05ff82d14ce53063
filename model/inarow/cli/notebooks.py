"""`inarow notebooks`.

A notebook that is there already is left as it is, with your work in it.

examples:
  inarow notebooks
  inarow notebooks course/week-3

exit codes: 0 they are there, 2 they could not be written
"""

import os
import platform
import sys
import sysconfig
from argparse import ArgumentParser, Namespace
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from pathlib import Path
from shutil import which

from ..display.shell import shell_line
from ..display.words import counted, listed, printable
from ..extras import install_command
from .console import YES

_FOLDER = "inarow-notebooks"
_LIBRARIES = ["jupyterlab", "anywidget", "matplotlib", "z3"]  # those of the extra, on any system
if sys.version_info < (3, 15) and platform.machine() != "ARM64":  # or else it has no wheel
    _LIBRARIES.append("ortools")


def options(parser: ArgumentParser) -> None:
    where = f"where to write them (default {_FOLDER})"
    parser.add_argument("folder", nargs="?", default=_FOLDER, metavar="FOLDER", help=where)


def run(args: Namespace) -> int:
    folder = Path(args.folder)
    if folder.is_file():
        raise ValueError(f"{args.folder} is a file; name a folder for the notebooks")
    notebooks = _notebooks()
    folder.mkdir(parents=True, exist_ok=True)
    kept = [each.name for each in notebooks if not _copied(each, folder)]
    print(printable(f"Wrote {counted(len(notebooks) - len(kept), 'notebook')} to {folder}."))
    if kept:
        print(f"Left as they were, being there already: {listed(kept, len(kept))}.")
    print(f"To open them, and start with {notebooks[0].name}:")
    missing = [module for module in _LIBRARIES if find_spec(module) is None]
    if missing:
        print(f"  {install_command(*missing)}")
    where = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)
    print(printable(f"  {_runnable('jupyter')} {shell_line('lab', where)}"))
    return YES


def _notebooks() -> list[Traversable]:
    """A wheel holds them within the package. An editable install has the clone's own."""
    lessons = files("inarow") / "notebook" / "lessons"
    if not lessons.is_dir():
        lessons = Path(__file__).parents[3] / "notebooks"
    found = [each for each in lessons.iterdir() if each.name.endswith(".ipynb")]
    return sorted(found, key=lambda each: each.name)


def _copied(notebook: Traversable, folder: Path) -> bool:
    """Write the notebook, unless its name is taken, and say whether it was written."""
    try:
        with open(folder / notebook.name, "xb") as file:
            file.write(notebook.read_bytes())
    except FileExistsError:
        return False
    return True


def _runnable(program: str) -> str:
    """A program of this environment: by its name, if that would find it, or else by its path."""
    scripts = Path(sysconfig.get_path("scripts"))
    is_on_the_path = scripts == Path(which("inarow") or "").parent
    is_an_environment = (scripts.parent / "pyvenv.cfg").exists()
    return (
        program if is_on_the_path or not is_an_environment else shell_line(str(scripts / program))
    )
