"""Standard error, progress bars and exit codes."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO, cast

YES, NO, BAD_INPUT = 0, 1, 2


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


def shows_progress() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int | None], object]]:
    """A function to tell how much is done, and of how much. It shows only on a terminal."""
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
