"""Could this k-in-a-row board have come from a legal game? The answer, with evidence.

    >>> from inarow import check, is_valid
    >>> is_valid("XXX/OO./..."), check("XXX/OO./...").winner
    (True, 'X')

`is_valid` and `check` judge a board, `replay` a list of moves, and `check_file` a data set.
`witness` gives a game that reaches a board, and `find` a game that meets a goal.
"""

import lazy_loader as _lazy_loader

__version__ = "0.6.0"

# `__init__.pyi` lists the public names. Each loads on first use, so that nobody waits for a SymPy
# or a NumPy that they do not need.
__getattr__, __dir__, _names = _lazy_loader.attach_stub(__name__, __file__)
_MODULES = ("errors", "expr", "notebook", "ordering", "rules", "testing", "validator")
__all__ = [name for name in _names if name not in _MODULES]
