"""What to say when a library is missing. inarow is on no index, so the library itself is named."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .display.shell import shell_line

# Each library whose name on the index is not the one that is imported.
_DISTRIBUTIONS = {
    "constraint": "python-constraint2",
    "lazy_loader": "lazy-loader",
    "z3": "z3-solver",
}


class MissingLibraryError(ImportError):
    """A job needs an optional library. The message says how to install it."""


def install_command(*modules: str, again: bool = False) -> str:
    """The command that installs these into the running Python, or installs them `again`.

    An environment that `uv tool` or pipx has made may have no pip.
    """
    from importlib.util import find_spec

    libraries = [_DISTRIBUTIONS.get(module, module) for module in modules]
    arguments = ["--force-reinstall", *map(_within_bounds, libraries)] if again else libraries
    if find_spec("pip") is not None:
        return shell_line(sys.executable, "-m", "pip", "install", *arguments)
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return shell_line("pipx", "runpip", os.path.basename(sys.prefix), "install", *arguments)
    return shell_line("uv", "pip", "install", "--python", sys.executable, *arguments)


def _within_bounds(library: str) -> str:
    """The library, at the versions that inarow and the libraries that it needs all allow."""
    users = ["inarow", *_requirements_of("inarow")]
    bounds = [_requirements_of(user).get(library) for user in users]
    return library + ",".join(dict.fromkeys(filter(None, bounds)))


def _requirements_of(library: str) -> dict[str, str]:
    """The bounds on each library that this one always needs, if it is installed."""
    from importlib.metadata import PackageNotFoundError, requires

    try:
        lines = requires(library) or []
    except PackageNotFoundError:
        return {}
    matches = (re.fullmatch(r"([\w.-]+) ?\(?([^;)]*)\)?", line) for line in lines)
    return {found[1].lower(): found[2] for found in matches if found}


def advice_on(error: ImportError) -> str:
    """What to do about an import that has failed."""
    if isinstance(error, MissingLibraryError):
        return str(error)
    name = error.name or getattr(error.__context__, "name", None)  # SymPy rewords mpmath's
    module, _, _ = (name or "inarow").partition(".")
    if module == "inarow":
        return f"the installation is broken ({error}); install inarow again, as you did before"
    return f"a library is missing or broken ({error}): {install_command(module, again=True)}"


@contextmanager
def needing(module: str, need: str) -> Iterator[None]:
    """A context for importing an optional module. If that fails, the error says the `need`."""
    try:
        yield
    except ImportError as error:
        if _was_interrupted(error):
            raise KeyboardInterrupt from None
        raise MissingLibraryError(f"{need}: {install_command(module)}") from None


def _was_interrupted(error: BaseException) -> bool:
    """A compiled library that gets Ctrl-C as it loads reports that its import failed."""
    cause = error.__cause__ or error.__context__
    return cause is not None and (isinstance(cause, KeyboardInterrupt) or _was_interrupted(cause))
