"""Runs a `class Solution` as LeetCode does.

Run as a script, in a process of its own, it writes a line of JSON to say what the file solves,
and then one for each answer. It imports nothing of inarow's, so that it starts quickly.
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
_LONGEST_ANSWER = 200  # characters; a right one is a word
_PYTHON_2_NAMES = {"xrange": "range", "raw_input": "input", "unicode": "str", "long": "int"}


def leetcode_names() -> dict[str, Any]:
    """What LeetCode imports for a solution, such as `List` and `Counter`.

    Returns:
        Each value by its name. In a notebook, give this to `globals().update`.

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


class CannotLoad(Exception):
    """A submission is at fault before any board is tried. The message names the cause."""


def defined_by(source: str | bytes, path: str = "<solution>") -> dict[str, Any]:
    """Run a submission, and give every name that it then has."""
    try:
        code = compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        if isinstance(source, bytes) and not _is_utf8(source):
            raise CannotLoad("the file is not UTF-8 text; save it as UTF-8") from None
        raise
    names = leetcode_names()
    exec(code, names)
    return names


def methods_of(solution: object) -> list[str]:
    """The methods of a class or an instance that say which problems it solves."""
    return [name for name in PROBLEMS if callable(getattr(solution, name, None))]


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
    here = os.path.dirname(__file__)
    their_file = None
    line = getattr(error, "lineno", None)  # a syntax error has no frame of theirs
    for frame, frame_line in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if their_file is None and os.path.dirname(file) != here:
            their_file = file
        if file == their_file:
            line = frame_line
    return line


def _is_utf8(source: bytes) -> bool:
    """False too of UTF-16, whose zero bytes no text has."""
    return b"\0" not in source and source.decode(errors="ignore").encode() == source


def solution_in(names: dict[str, Any]) -> Any:
    """The `Solution` among a file's names, if any. A problem solved under another is an error."""
    solution = names.get("Solution")
    if methods_of(solution):
        return solution
    for name, value in names.items():
        if isinstance(value, type) and methods_of(value):
            raise CannotLoad(f"the class is named {name}, but LeetCode needs class Solution")
        if name in PROBLEMS and callable(value):
            raise CannotLoad(f"{name} is a function, but LeetCode needs a method of class Solution")
    return solution


def _refuse_any_class(source: bytes) -> None:
    """A file with a class is an attempt, perhaps with a mistyped name, and so must get a mark."""
    import ast

    classes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef)]
    if classes:
        methods = [n.name for each in classes for n in each.body if isinstance(n, ast.FunctionDef)]
        found = f"; its methods are {', '.join(methods)}"[:_LONGEST_ANSWER] if methods else ""
        raise CannotLoad(f"there is no class Solution with {' or '.join(PROBLEMS)}{found}")


def _replies(path: str, method: str, arguments: list[object]) -> Iterator[object]:
    """The file's methods, and then, if it has this one, its answer to each argument."""
    try:
        with open(path, "rb") as file:
            source = file.read()
        solution = solution_in(defined_by(source, path))
        if not methods_of(solution):
            _refuse_any_class(source)
    except BaseException as error:
        yield _raised(error)
        return
    methods = methods_of(solution)
    yield methods
    if method in methods:
        call = caller(solution, method)
        for argument in arguments:
            yield _reply(call, argument)


def _reply(call: Callable[[object], Any], argument: object) -> object:
    """The answer itself, if it is of a kind that could be right; or else an account of it."""
    try:
        got = call(argument)
        if type(got).__module__ == "numpy":
            got = got.item()
    except BaseException as error:
        return _raised(error)
    is_word = type(got) is str and len(got) < _LONGEST_ANSWER
    is_truth = isinstance(got, int) and got in (0, 1)
    return got if is_word or is_truth else {"gave": shown(got)}


def _raised(error: BaseException) -> dict[str, str]:
    return {"raised": account_of(error)}


def account_of(error: BaseException) -> str:
    """What went wrong in a submission, and on which line."""
    if isinstance(error, CannotLoad):
        return str(error)
    if isinstance(error, SyntaxError):
        account = f"{type(error).__name__}: {error.msg}"
    else:
        account = shown(error)
    line = line_of(error)
    if line is not None:
        account += f" at line {line}"
    if isinstance(error, NameError) and error.name in _PYTHON_2_NAMES:
        account += f"; {error.name} is Python 2's, and in Python 3 is {_PYTHON_2_NAMES[error.name]}"
    return account


def _main(path: str, answers: str) -> None:
    method, arguments = json.load(sys.stdin)
    encode = json.JSONEncoder().encode
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    os.chdir(os.path.dirname(answers))
    with open(answers, "wb", buffering=0) as file:  # so that a loop loses no earlier answer
        for reply in _replies(path, method, arguments):
            file.write(f"{encode(reply)}\n".encode())
    os._exit(0)  # a thread that the solution started must not hold the process up


if __name__ == "__main__":
    _main(*sys.argv[1:])
