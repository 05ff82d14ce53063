"""The process in which one submission runs.

It writes a line of JSON to say which problems the file solves, and then one for each answer.
"""

import ast
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from .leetcode import (
    PROBLEMS,
    CannotLoad,
    account_of,
    caller,
    loaded,
    methods_of,
    plain_value,
    shown,
    solution_in,
)

MODEL = "model"  # the function that a file of that homework defines

_MOST_MEMORY = 2**31  # bytes
_LONGEST_ANSWER = 200  # characters; a right one is a word


def _replies(path: str, method: str, arguments: list[object]) -> Iterator[object]:
    """The file's methods, and then, if it has this one, its answer to each argument."""
    with ExitStack() as stack:
        try:
            with open(path, "rb") as file:
                source = file.read()
            names = stack.enter_context(loaded(source, path))
            solution = solution_in(names)
            methods = methods_of(solution)
            if callable(names.get(MODEL)):
                methods.append(MODEL)
            if not methods:
                _refuse_an_attempt(source, path, method)
        except BaseException as error:
            yield _raised(error)
            return
        yield methods
        if method == MODEL and method in methods:
            yield from _judged_models(names[MODEL], arguments)
        elif method in methods:
            yield from map(partial(_reply, caller(solution, method)), arguments)


def _refuse_an_attempt(source: bytes, path: str, method: str) -> None:
    """A file that looks like homework, perhaps with a mistyped name, must get a mark."""
    tree = ast.parse(source)
    if not tree.body and os.path.basename(path) != "__init__.py":
        raise CannotLoad("the file is empty, or has only comments")
    nodes = list(ast.walk(tree))
    functions = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    found = f"; it defines {', '.join(functions)}"[:_LONGEST_ANSWER] if functions else ""
    if method == MODEL:
        raise CannotLoad(f"there is no function model(board) at the top level{found}")
    if any(isinstance(node, ast.ClassDef) for node in nodes):
        raise CannotLoad(f"there is no class Solution with {' or '.join(PROBLEMS)}{found}")


def _reply(call: Callable[[object], Any], argument: object) -> object:
    """The answer itself, if it is of a kind that could be right; or else an account of it."""
    try:
        got = plain_value(call(argument))
    except BaseException as error:
        return _raised(error)
    is_word = type(got) is str and len(got) < _LONGEST_ANSWER
    is_truth = type(got) in (bool, int) and got in (0, 1)
    return got if is_word or is_truth else {"gave": shown(got)}


def _judged_models(function: Callable[[Any], object], arguments: list[Any]) -> Iterator[object]:
    """For each board and whether it is reachable, the number of solutions or else the fault."""
    from ..board import Board  # these would only slow the start of any other submission
    from ..game import TIC_TAC_TOE
    from .models import ModelJudge

    judge = ModelJudge(function, TIC_TAC_TOE)
    for cells, is_reachable in arguments:
        found = judge.judge(Board(TIC_TAC_TOE.rows, TIC_TAC_TOE.cols, cells), is_reachable)
        yield found if isinstance(found, int) else {"fault": found}


def _raised(error: BaseException) -> dict[str, str]:
    return {"raised": account_of(error)}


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
