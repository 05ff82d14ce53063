"""What to say when a job needs a library that comes with an extra."""

from collections.abc import Iterator
from contextlib import contextmanager

from .display.shell import shell_line


def install_command(extra: str) -> str:
    """The command that adds an extra."""
    return shell_line("pip", "install", f"inarow[{extra}]")


@contextmanager
def needing(extra: str, need: str) -> Iterator[None]:
    """A context for imports. If one fails, the error says the `need` and how to meet it."""
    try:
        yield
    except ImportError as error:
        if _was_interrupted(error):
            raise KeyboardInterrupt from None
        raise ImportError(f"{need}: {install_command(extra)}") from None


def _was_interrupted(error: BaseException) -> bool:
    """A compiled library that gets Ctrl-C as it loads reports that its import failed."""
    cause = error.__cause__ or error.__context__
    return cause is not None and (isinstance(cause, KeyboardInterrupt) or _was_interrupted(cause))
