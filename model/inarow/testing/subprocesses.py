"""Runs someone's program once, within limits, and leaves no process of it behind."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from secrets import token_hex
from tempfile import TemporaryFile
from time import monotonic
from typing import IO

import psutil

from .findings import CRASH, FLOOD, TIMEOUT, Failure

MAX_OUTPUT = 2**22  # bytes, on each stream

_MARKER = "INAROW_GRADING"


def run(command: Sequence[str], text: str, time_limit: float) -> str | Failure:
    """What the program prints, given `text` on its standard input. No shell is involved."""
    # Files, unlike pipes, cannot fill up or be held open by a child that outlives the program.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(text.encode())
        stdin.seek(0)
        mark = token_hex(8)
        process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env=os.environ | {_MARKER: mark},
            start_new_session=True,
        )
        try:
            failure = _wait(process, (stdout, stderr), time_limit)
        finally:
            _end_all(process, mark)
        if not failure and process.returncode:
            ending = "exit code" if process.returncode > 0 else "signal"
            last_words = [f", {line[:120]}" for line in _read(stderr).strip().splitlines()[-1:]]
            failure = Failure(CRASH, "".join([f"{ending} {abs(process.returncode)}", *last_words]))
        return failure or _read(stdout)


def _wait(
    process: subprocess.Popen[bytes], outputs: Sequence[IO[bytes]], time_limit: float
) -> Failure | None:
    deadline = monotonic() + time_limit
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if any(os.fstat(output.fileno()).st_size > MAX_OUTPUT for output in outputs):
            return Failure(FLOOD, f"more than {MAX_OUTPUT:,} bytes")
        if process.returncode is not None:
            return None
        if monotonic() > deadline:
            return Failure(TIMEOUT, f"still running after {time_limit:g} s")


def _end_all(process: subprocess.Popen[bytes], mark: str) -> None:
    """End the program's group; and whatever left the group, which still has the mark."""
    children = []
    with suppress(psutil.Error):
        children = (
            [] if process.returncode is not None else psutil.Process(process.pid).children(True)
        )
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
