"""The `inarow` command. However it goes wrong, it says so in one line and with no traceback."""

import errno
import gc
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from ..errors import WorkLimitError, on_command_line
from .arguments import parse
from .console import BAD_INPUT, complain, give_up_on, warnings_as_notes
from .options import load_named_files

# As a shell reports a process that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141

# A file's rows are many tuples with no cycle. Collecting every 700 would take a sixth of the time.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `inarow` command.

    Args:
        argv: Its arguments, without the program's name. By default, those of this process.

    Returns:
        The exit code: 0 for yes, 1 for no, and 2 for bad input or no answer.

    >>> main(["moves", "0,0 1,1"])
    Pending
    0
    """
    before = on_command_line.set(True)
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if _is_a_closed_pipe(error):
            return _PIPE_CLOSED
        complain(_describe(error))
        return BAD_INPUT
    finally:
        gc.set_threshold(*thresholds)
        on_command_line.reset(before)


def _run(argv: Sequence[str]) -> int:
    if sys.stdout is None:
        raise OSError("standard output is closed")
    if isinstance(sys.stdout, TextIOWrapper):  # a user's text may be more than it can encode
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parse(argv)
        with warnings_as_notes():
            load_named_files(args)
            status: int = args.run(args)
        return status
    finally:
        _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        give_up_on(sys.stdout)
        raise


def _is_a_closed_pipe(error: Exception) -> bool:
    """Windows calls a write to one an invalid argument, and names no file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename!r}: {error.strerror}"
    if isinstance(error, ImportError):
        from ..extras import advice_on

        return advice_on(error)
    if isinstance(error, OSError | ValueError | WorkLimitError):
        return str(error)
    return f"failed unexpectedly, so there is no answer: {type(error).__name__}: {error}"
