"""Could this k-in-a-row board have come from a legal game? The answer, with evidence.

`__init__.pyi` lists the public names. Each loads on first use, so that nobody waits for a SymPy
or a NumPy that they do not need.
"""

from importlib import import_module as _import_module

__version__ = "0.2.0"

_stub = __spec__.loader.get_data(f"{__path__[0]}/__init__.pyi").decode()
_imports = (line.split() for line in _stub.splitlines() if line.startswith("from"))
_homes = {name: home for _, home, _, name, _, _ in _imports}

__all__ = sorted(name for name, home in _homes.items() if home != ".")


def __getattr__(name: str) -> object:
    if name not in _homes:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if _homes[name] == ".":
        return _import_module(f".{name}", __name__)
    globals()[name] = getattr(_import_module(_homes[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_homes})
