"""Lists the files that a command is given, and names each one that it leaves out."""

import os
from collections.abc import Sequence

from ..display.words import listed
from ..files.folders import files_in
from ..formats.source import suffix
from .console import complain


def files_named(paths: Sequence[str]) -> list[str]:
    """Each file, and in place of a folder the files within it that are not hidden."""
    hidden: list[str] = []
    files = list(files_in(paths, on_hidden=hidden.append))
    if hidden:
        complain(f"note: passed over what is hidden or a tool's own: {listed(hidden, len(hidden))}")
    return files


def python_files(paths: Sequence[str]) -> list[str]:
    """Each file that is named, and the Python files in each folder."""
    every = files_named(paths)
    others = [name for name in every if name not in paths and suffix(name) != ".py"]
    if others:
        complain(f"note: passed over what is not named .py: {listed(others, len(others))}")
    if len(others) == len(every):
        raise ValueError("found no Python files to mark")
    return [name for name in every if name not in others]


def are_several(paths: Sequence[str]) -> bool:
    """Whether the output must say which file each line is about."""
    return len(paths) > 1 or any(map(os.path.isdir, paths))
