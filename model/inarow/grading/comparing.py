"""Runs a user's function on many boards, against the truth."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from inspect import ismethod
from itertools import compress
from typing import Any, NamedTuple, get_args

import numpy as np

from ..bulk.many import check_many
from ..errors import quote
from ..formats.cells import Symbols
from ..game import TIC_TAC_TOE, Game
from ..generating.questions import Kind, Questions, Spelling, boards_to_try, questions
from .findings import CRASH, Comparison, Disagreement, Failure, call_text
from .leetcode import (
    PROBLEMS,
    CannotLoad,
    account_of,
    caller,
    defined_by,
    line_of,
    methods_of,
    solution_in,
)


class _Function(NamedTuple):
    name: str  # as a call to it would be written
    call: Callable[[Any], object]


def compare(
    function: Callable[..., object] | object,
    game: Game = TIC_TAC_TOE,
    *,
    spelling: Spelling = "rows",
    symbols: Symbols | None = None,
    kind: Kind = "valid",
    sample: int | None = None,
    seed: int | None = None,
    valid: bool | None = None,
) -> Comparison:
    """Find where a function disagrees with the truth. What it prints is dropped.

    Args:
        function: A function of one board; or LeetCode's `class Solution`, or an instance of it.
            If a class has the methods of both problems, both are tried.
        game: The game that it is about.
        spelling: How it takes a board: as "rows", "flat" text, "nested" lists or an "array".
        symbols: What it takes for X, O and an empty cell, in place of the usual three.
        kind: What it answers: whether the board is "valid", its "status", or, from a list of
            moves, the "winner".
        sample: How many random boards to try beside the edge cases. By default, every board of a
            game of up to 12 cells, and otherwise 1,000.
        seed: Chooses the sample. It is 0 by default.
        valid: With True, only reachable boards are tried; with False, only the others.

    Returns:
        A `Comparison`, which is true if the function always agrees. An exception is a finding.

    Raises:
        TypeError: If `function` is none of those.

    >>> found = compare(lambda rows: 0 <= "".join(rows).count("X") - "".join(rows).count("O") <= 1)
    >>> found.patterns()[0]
    'accepts all 412 boards that break only winner_implies_count'
    """
    _check_choice("spelling", spelling, get_args(Spelling))
    _check_choice("kind", kind, get_args(Kind))
    boards = boards_to_try(game, sample, seed)
    if valid is not None:
        boards = list(compress(boards, check_many(boards, game).valid == valid))
    found = []
    for name, call in _named(function, kind):
        asks = "winner" if name.endswith("().tictactoe") else kind
        asked = questions(boards, game, asks, spelling, symbols)
        found.append(_compared(_Function(name, call), asked, game, asks))
    wrong = next((each for each in found if not each), found[0])
    return replace(
        wrong,
        disagreements=[each for comparison in found for each in comparison.disagreements],
        _boards=[board for comparison in found for board in comparison._boards],
    )


def _compared(function: _Function, asked: Questions, game: Game, kind: Kind) -> Comparison:
    name, call = function
    disagreements = []
    with (
        open(os.devnull, "w", encoding="utf-8", errors="ignore") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        for board, expected in asked.answers.items():
            try:
                got = _answer(call, asked.argument_for(board))
            except KeyboardInterrupt as error:
                error.args = (f"stopped in {call_text(name, asked.argument_for(board))}",)
                raise
            if not agrees(got, expected):
                disagreements.append(Disagreement(board, expected, got, asked.argument_for(board)))
    return Comparison(game, disagreements, list(asked.answers), name, None, kind == "winner")


def compare_source(source: str) -> Comparison:
    """Run the text of a LeetCode solution as LeetCode would, and `compare` it on every board.

    Args:
        source: Python that defines `class Solution`, for problem 794 or 1275. It is run in this
            process, with names of its own, so nothing is left over from one call to the next.

    Returns:
        A `Comparison`. If the text does not load, that is false, and says why.

    Raises:
        TypeError: If `source` is not text.

    >>> print(compare_source("class Answer:\\n  def tictactoe(self, moves): pass"))
    it ends in a crash (the class is named Answer, but LeetCode needs class Solution)
    """
    if not isinstance(source, str):
        raise TypeError(f"compare_source takes the text of a solution, not {quote(source)}")
    try:
        solution = solution_in(defined_by(source.lstrip("\n")))
        if not methods_of(solution):
            raise CannotLoad(f"there is no class Solution with the method {' or '.join(PROBLEMS)}")
    except (Exception, SystemExit) as error:
        return Comparison(TIC_TAC_TOE, [], [], None, Failure(CRASH, account_of(error)))
    return compare(solution)


def agrees(got: object, expected: object) -> bool:
    """Whether an answer is right. Only a plain value can be, whatever another says it equals."""
    return isinstance(got, int | str) and got == expected


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is one of {', '.join(choices)}, not {quote(value)}")


def _named(function: object, kind: Kind) -> list[_Function]:
    methods = methods_of(function)
    if methods:
        solution = function if isinstance(function, type) else type(function)
        wanted = methods[-1:] if kind == "winner" else methods
        return [_Function(f"{solution.__name__}().{m}", caller(function, m)) for m in wanted]
    name = getattr(function, "__name__", "f")
    if not callable(function) or name == "Solution":
        raise TypeError(
            "compare takes a function of one board, or a class with the method "
            f"{' or '.join(PROBLEMS)}, not {quote(function)}"
        )
    if name == "<lambda>":
        return [_Function("f", function)]
    if ismethod(function):
        owner = function.__self__
        owner_name = getattr(owner, "__name__", f"{type(owner).__name__}()")
        return [_Function(f"{owner_name}.{name}", function)]
    return [_Function(name, function)]


def _answer(function: Callable[[Any], object], argument: object) -> object:
    """What the function gives, or else what it raises."""
    try:
        got = function(argument)
    except (Exception, SystemExit) as error:
        line = line_of(error)
        if line is not None:
            error.__notes__ = [f"at line {line}"]
        return error.with_traceback(None)
    return got.item() if isinstance(got, np.generic) else got
