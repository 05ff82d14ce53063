"""Runs people's programs within limits, on every core, and ends what they start."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from secrets import token_hex
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NoReturn, TypeVar

import psutil

from .findings import CRASH, FLOOD, TIMEOUT, Failure

TIME_LIMIT = 10  # seconds for each run
MAX_OUTPUT = 2**22  # bytes, on each stream

_MARKER = "INAROW_GRADING"  # in the environment of a program, and so of all that it starts
_POLL_SECONDS = 0.01
_MOST_ERROR_LETTERS = 120

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

Watcher = Callable[[], Failure | None]
"""Called as a program runs. It gives a reason to stop the program, or None."""


class Runner(ExitStack):
    """A context in which jobs run aside, so that on a signal each can still end its program."""

    def __init__(self, time_limit: float) -> None:
        if not time_limit > 0:  # which NaN is not, either
            raise ValueError(f"the time limit is a number of seconds, not {time_limit}")
        super().__init__()
        self.time_limit = time_limit
        self._stopped = threading.Event()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._pool = ThreadPoolExecutor(cores)
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            with suppress(AttributeError, ValueError):  # on Windows, or in another thread
                self._exit_cleanly_on(getattr(signal, name))
        self.callback(self._pool.shutdown, cancel_futures=True)
        self.callback(self._stopped.set)

    def map(self, work: Callable[[_Job], _Result], jobs: Iterable[_Job]) -> Iterator[_Result]:
        """The result of each job, in order, with one at work on each core."""
        return self._pool.map(work, jobs)

    def run(
        self, command: Sequence[str], text: str, time_limit: float, watcher: Watcher = lambda: None
    ) -> str | Failure:
        """What the program prints, given `text` on its standard input. No shell is involved."""
        # Files, unlike pipes, cannot fill up or be held open by a child that outlives the program.
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(text.encode())
            stdin.seek(0)
            mark = token_hex(8)
            try:
                process = subprocess.Popen(
                    command,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    env=os.environ | {_MARKER: mark},
                    start_new_session=True,
                )
            except OSError as error:  # which on Windows does not name the program
                raise OSError(error.errno, error.strerror, command[0]) from None
            try:
                failure = self._wait(process, (stdout, stderr), time_limit, watcher)
            finally:
                _end_all(process, mark)
            if failure is not None:
                return failure
            if process.returncode != 0:
                return _crash(process.returncode, _read(stderr))
            return _read(stdout)

    def _exit_cleanly_on(self, number: int) -> None:
        """Have a signal that would end Python at once raise `SystemExit`, until this closes."""
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _exit)
            self.callback(signal.signal, number, signal.SIG_DFL)

    def _wait(
        self,
        process: subprocess.Popen[bytes],
        outputs: Sequence[IO[bytes]],
        time_limit: float,
        watcher: Watcher,
    ) -> Failure | None:
        """Wait until the program ends, or else say why it must be ended."""
        deadline = monotonic() + time_limit
        while not self._stopped.is_set():
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if any(os.fstat(output.fileno()).st_size > MAX_OUTPUT for output in outputs):
                return Failure(FLOOD, f"more than {MAX_OUTPUT:,} bytes")
            if process.returncode is not None:
                return None
            if monotonic() > deadline:
                return Failure(TIMEOUT, f"still running after {time_limit:g} s")
            objection = watcher()
            if objection is not None:
                return objection
        raise CancelledError


def _exit(number: int, frame: object) -> NoReturn:
    raise SystemExit(128 + number)  # as a shell reports a process that the signal has ended


def _crash(code: int, errors: str) -> Failure:
    """A crash, with the last line that the program wrote to standard error."""
    ending = f"exit code {code}" if code > 0 else f"signal {-code}"
    lines = errors.strip().splitlines()
    if not lines:
        return Failure(CRASH, ending)
    return Failure(CRASH, f"{ending}, {lines[-1][:_MOST_ERROR_LETTERS]}")


def _end_all(process: subprocess.Popen[bytes], mark: str) -> None:
    """End the program's group; and whatever left the group, but still has the mark."""
    children = []
    if process.returncode is None:
        with suppress(psutil.Error):
            children = psutil.Process(process.pid).children(recursive=True)
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for other in psutil.process_iter():
        with suppress(psutil.Error):
            if other in children or other.environ().get(_MARKER) == mark:
                other.kill()


def _read(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(MAX_OUTPUT).decode("utf-8-sig", errors="replace")
