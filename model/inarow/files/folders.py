"""Lists the files that a user means by some paths."""

import os
from collections.abc import Callable, Iterable, Iterator

from .parquet import is_parquet, parts_of

_KEPT_BY_TOOLS = ("__pycache__", "__MACOSX", "_SUCCESS")


def files_in(paths: Iterable[str], on_hidden: Callable[[str], object]) -> Iterator[str]:
    """Each file, and in place of a folder all within it, in order of name.

    A folder that is one Parquet data set counts as a file. `on_hidden` is told what is left out.
    """
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        if is_parquet(path):
            list(parts_of(path, on_hidden))
            yield path
            continue
        for name in sorted(os.listdir(path)):
            within = os.path.join(path, name)
            if name.startswith(".") or name in _KEPT_BY_TOOLS:
                on_hidden(within)
            else:
                yield from files_in([within], on_hidden)
