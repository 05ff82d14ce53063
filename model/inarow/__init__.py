"""Could this k-in-a-row board have come from a legal game? The answer, with evidence.

`__init__.pyi` lists the public names. Each loads on first use, so that nobody waits for a SymPy
or a NumPy that they do not need.
"""

import lazy_loader as _lazy_loader

__version__ = "0.3.0"

__getattr__, __dir__, _public = _lazy_loader.attach_stub(__name__, __file__)

_MODULES = ("errors", "expr", "notebook", "ordering", "rules", "testing", "validator")
__all__ = [name for name in _public if name not in _MODULES]
