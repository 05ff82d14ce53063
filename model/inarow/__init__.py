"""Could this k-in-a-row board have come from a legal game? The answer, with evidence.

    >>> from inarow import check, is_valid
    >>> is_valid("XXX/OO./..."), check("XXX/OO./...").winner
    (True, 'X')

`is_valid` and `check` judge a board, `replay` a list of moves, and `check_file` a data set.
`witness` gives a game that reaches a board, and `find` a game that meets a goal.
"""

import ast as _ast
import pkgutil as _pkgutil

import lazy_loader as _lazy_loader

__version__ = "0.4.0"

# `__init__.pyi` lists the public names. Each loads on first use, so that nobody waits for a SymPy
# or a NumPy that they do not need. `get_data` reads that list from a zip as well as from a folder.
_modules: list[str] = []
_names: dict[str, list[str]] = {}
for _statement in _ast.parse(_pkgutil.get_data(__name__, "__init__.pyi") or "").body:
    if isinstance(_statement, _ast.ImportFrom):
        _listed = _names.setdefault(_statement.module, []) if _statement.module else _modules
        _listed += [_alias.name for _alias in _statement.names]

__getattr__, __dir__, _public = _lazy_loader.attach(__name__, _modules, _names)
__all__ = [name for name in _public if name not in _modules]
