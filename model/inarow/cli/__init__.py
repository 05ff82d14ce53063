"""The `inarow` command. However it goes wrong, it says so in one line and with no traceback."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import WorkLimitError
from .arguments import parse
from .console import BAD_INPUT, complain

# As a shell reports a process that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        # Each command loads only what it needs.
        status: int = import_module(f".{args.command}", __name__).run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        complain(f"{error.filename!r}: {error.strerror}" if error.filename else error)
        return BAD_INPUT
    except (ValueError, WorkLimitError) as error:
        complain(error)
        return BAD_INPUT
    return status
