"""Runs a `class Solution` as LeetCode does.

Run as a script, in a process of its own, it answers a file of inputs with a line of JSON each. It
imports nothing of inarow's, so that it starts quickly.
"""

import builtins
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from traceback import walk_tb
from typing import Any

PROBLEMS = {"validTicTacToe": 794, "tictactoe": 1275}

_MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)
_MOST_MEMORY = 2**31  # bytes


def leetcode_names() -> dict[str, Any]:
    """What LeetCode imports for a solution. In a notebook, give it to `globals().update`.

    >>> leetcode_names()["Counter"]("XX")
    Counter({'X': 2})
    """
    names: dict[str, Any] = {}
    for module in _MODULES.split():
        exec(f"from {module} import *", names)
    # The built-in pow and open must win over those of math and io.
    names = {name: value for name, value in names.items() if not hasattr(builtins, name)}
    del names["__builtins__"]
    return names | {module: import_module(module) for module in _MODULES.split()}


def solution_class(source: str | bytes, path: str = "<solution>") -> Any:
    """The `Solution` that the source defines."""
    names = leetcode_names()
    exec(compile(source, path, "exec", dont_inherit=True), names)
    if "Solution" not in names:
        raise NameError("there is no class Solution")
    return names["Solution"]


def method_of(solution: object) -> str | None:
    """The name that says which problem a class or an instance solves."""
    return next((name for name in PROBLEMS if callable(getattr(solution, name, None))), None)


def caller(solution: Any, method: str) -> Callable[[object], object]:
    """Given a class, each call is on a new instance."""
    if isinstance(solution, type):
        return lambda argument: getattr(solution(), method)(argument)
    return getattr(solution, method)  # type: ignore[no-any-return]


def shown(value: object, most: int = 200) -> str:
    """`repr`, for a value that may be huge or have none."""
    try:
        return repr(value)[:most]
    except Exception:
        return f"an unprintable {type(value).__name__}"


def line_of(error: BaseException) -> int | None:
    """The innermost line at fault within the solution's file: the first that is not inarow's."""
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    theirs = [frame for frame in frames if os.path.dirname(frame[0]) != os.path.dirname(__file__)]
    lines = [line for name, line in theirs if name == theirs[0][0]]
    return lines[-1] if lines else getattr(error, "lineno", None)


def _replies(path: str, inputs: dict[str, list[object]]) -> Iterator[object]:
    """The method's name, and then its answer to each input."""
    try:
        with open(path, "rb") as file:
            solution = solution_class(file.read(), path)
        if (method := method_of(solution)) is None:
            raise NameError(f"Solution has no method {' or '.join(PROBLEMS)}")
    except BaseException as error:
        yield _raised(error)
        return
    yield method
    call = caller(solution, method)
    for argument in inputs[method]:
        try:
            got = call(argument)
            got = got.item() if type(got).__module__ == "numpy" else got  # type: ignore[attr-defined]
        except BaseException as error:
            yield _raised(error)
        else:
            is_plain = (type(got) is str and len(got) < 200) or (
                isinstance(got, int) and got in (0, 1)
            )
            yield got if is_plain else {"gave": shown(got)}


def _raised(error: BaseException) -> dict[str, str]:
    what = (
        f"{type(error).__name__}: {error.msg}" if isinstance(error, SyntaxError) else shown(error)
    )
    return {"raised": what + (f" at line {line}" if (line := line_of(error)) else "")}


def _main(path: str, answers: str) -> None:
    inputs, write = json.load(sys.stdin), json.JSONEncoder().encode
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    os.chdir(os.path.dirname(answers))
    with open(answers, "wb", buffering=0) as file:  # so that a loop loses no earlier answer
        for reply in _replies(path, inputs):
            file.write(f"{write(reply)}\n".encode())
    os._exit(0)  # a thread that the solution started must not hold the process up


if __name__ == "__main__":
    _main(*sys.argv[1:])
