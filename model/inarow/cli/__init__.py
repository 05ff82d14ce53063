"""The `inarow` command. However it goes wrong, it says so in one line and with no traceback."""

import sys
from collections.abc import Sequence
from io import TextIOWrapper

from ..errors import WorkLimitError
from .arguments import parse
from .console import BAD_INPUT, complain, give_up_on
from .rulefiles import chosen_rules

# As a shell reports a process that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code. 1 is the answer "no", and never a failure."""
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed")
        if isinstance(sys.stdout, TextIOWrapper):  # a user's text may be more than it can encode
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            args = parse(sys.argv[1:] if argv is None else argv)
            if "rules_file" in args:
                args.rules = chosen_rules(args.rules_file, getattr(args, "without", []))
            status: int = args.run(args)
        finally:
            _flush()
    except BrokenPipeError:
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        complain(_describe(error))
        return BAD_INPUT
    return status


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        give_up_on(sys.stdout)
        raise


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename!r}: {error.strerror}"
    if isinstance(error, ImportError) and "pip install" not in str(error):
        return f"the installation is broken ({error}); try pip install --force-reinstall inarow"
    if isinstance(error, OSError | ValueError | ImportError | WorkLimitError):
        return str(error)
    return f"failed unexpectedly, so there is no answer: {type(error).__name__}: {error}"
