"""Clocks, and the peers that are programs."""

import subprocess
import sys
from pathlib import Path
from time import perf_counter

HERE = Path(__file__).parent
COMMAND = Path(sys.executable).with_name("inarow")


def timed(work, *args, **options):
    """What the work gives, and the seconds that it takes."""
    start = perf_counter()
    return work(*args, **options), perf_counter() - start


def seconds(work, *args):
    return timed(work, *args)[1]


def race(*works, runs=7):
    """The best of several runs, taken in turn so that both sides meet the same noise."""
    return map(min, zip(*([seconds(work) for work in works] for _ in range(runs)), strict=True))


def brief(time):
    if time >= 1:
        return f"{time:.3g} s"
    return f"{time * 1e3:.3g} ms" if time >= 1e-3 else f"{time * 1e6:.3g} us"


def show(name, ours, theirs):
    ratio = f"{theirs / ours:,.1f}x faster" if ours < theirs else f"{ours / theirs:.1f}x its time"
    print(f"{name:<54}{brief(ours):>9}   peer {brief(theirs):>9}   {ratio}", flush=True)


def each(function, items):
    def work():
        for item in items:
            function(item)

    return work


def process(command, stdin, cwd=None):
    with open(stdin) as stream:
        done = subprocess.run(command, stdin=stream, capture_output=True, cwd=cwd)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def peak_megabytes(command, stdin):
    """Measured from a small launcher, since a child starts out as large as its parent."""
    launcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(process([sys.executable, "-c", launcher, *command], stdin)) / 1024
