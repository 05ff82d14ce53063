"""Loads a `class Solution` as LeetCode does, and tells what goes wrong in someone's code."""

import builtins
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from traceback import walk_tb
from types import ModuleType
from typing import Any

PROBLEMS = {"validTicTacToe": 794, "tictactoe": 1275}

_MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)
_PYTHON_2_NAMES = {"xrange": "range", "raw_input": "input", "unicode": "str", "long": "int"}
_LIBRARIES = {"constraint", "inarow", *sys.stdlib_module_names}  # which call a submission's code
_module_numbers = count(1)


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


@contextmanager
def loaded(source: str | bytes, path: str = "<solution>") -> Iterator[dict[str, Any]]:
    """Run a submission as a module of its own, which lasts for the context. Give its names."""
    try:
        code = compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        if isinstance(source, bytes) and not _is_utf8(source):
            raise CannotLoad("the file is not UTF-8 text; save it as UTF-8") from None
        raise
    name = f"submission_{next(_module_numbers)}"
    names = vars(sys.modules.setdefault(name, ModuleType(name)))  # where `dataclass` looks for it
    try:
        names.update(leetcode_names())
        exec(code, names)
        yield names
    finally:
        sys.modules.pop(name, None)


def methods_of(solution: object) -> list[str]:
    """The methods of a class or an instance that say which problems it solves."""
    return [name for name in PROBLEMS if callable(getattr(solution, name, None))]


def caller(solution: Any, method: str) -> Callable[[object], object]:
    """Given a class, each call is on a new instance."""
    if isinstance(solution, type):
        return lambda argument: getattr(solution(), method)(argument)
    return getattr(solution, method)  # type: ignore[no-any-return]


def plain_value(answer: Any) -> object:
    """The text or number that an answer holds, without its own class's idea of what it equals."""
    if type(answer).__module__ == "numpy" and getattr(answer, "ndim", None) == 0:
        answer = answer.item()
    if issubclass(type(answer), str):
        return str.__str__(answer)
    if issubclass(type(answer), int) and type(answer) is not bool:
        return int.__int__(answer)
    return answer


def shown(value: object, most: int = 200) -> str:
    """`repr`, for a value that may be huge or have none."""
    try:
        return repr(value)[:most]
    except Exception:
        return f"an unprintable {type(value).__name__}"


def line_of(error: BaseException) -> int | None:
    """The innermost line at fault within the solution's file: the first that is no library's."""
    here = os.path.dirname(__file__)
    their_file = None
    line = getattr(error, "lineno", None)  # a syntax error has no frame of theirs
    for frame, frame_line in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        package, _, _ = str(frame.f_globals.get("__name__")).partition(".")
        if their_file is None and os.path.dirname(file) != here and package not in _LIBRARIES:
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
