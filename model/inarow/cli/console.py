"""Standard error, what a terminal can show, and exit codes."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO, cast

YES = 0
NO = 1
BAD_INPUT = 2

Progress = Callable[[int, int | None], object]
"""Is told how much is done, and of how much if that is known."""


def exit_code(has_errors: bool, has_faults: bool) -> int:
    """Bad input outranks the answer "no"."""
    if has_errors:
        return BAD_INPUT
    return NO if has_faults else YES


def complain(problem: object) -> None:
    """One line on standard error, if that can be written to."""
    from ..display.words import printable

    try:
        if sys.stderr is not None:
            print(f"inarow: {printable(str(problem))}", file=sys.stderr)
    except OSError:
        give_up_on(sys.stderr)


def give_up_on(stream: TextIO) -> None:
    """Python flushes again as it exits, and a second failure would change the exit code."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Show each of the library's warnings once, as a note, and not as Python would."""
    shown = set()

    def note(message: object, *details: object, **more_details: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            complain(f"note: {message}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = note
        yield


@contextmanager
def output_set_aside() -> Iterator[None]:
    """Send to standard error whatever a user's code prints, or a program that it starts does."""
    standard_output = os.dup(1)
    try:
        with suppress(OSError):
            os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        if sys.__stdout__ is not None:
            sys.__stdout__.flush()
        os.dup2(standard_output, 1)
        os.close(standard_output)


def is_terminal() -> bool:
    """Whether a person, and not a pipe or a file, takes standard output."""
    return sys.stdout.isatty()


def shows_colour() -> bool:
    """Whether standard output is a terminal that has colours, and the user has not refused them."""
    return is_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def shows_progress() -> bool:
    """Whether standard error is a terminal."""
    return sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    """A bar that shows only on a terminal, below whatever is printed meanwhile."""
    if not shows_progress():
        yield lambda done, total: None
        return
    from tqdm import tqdm
    from tqdm.contrib import DummyTqdmFile

    def show(done: int, total: int | None) -> None:
        bar.total = total
        bar.update(done - bar.n)

    def above_bar(stream: TextIO) -> TextIO:
        return cast(TextIO, DummyTqdmFile(stream)) if stream.isatty() else stream

    with (
        tqdm(unit=unit, unit_scale=True, leave=False) as bar,
        redirect_stdout(above_bar(sys.stdout)),
        redirect_stderr(above_bar(sys.stderr)),
    ):
        yield show
