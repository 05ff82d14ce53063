"""Runs a user's function on many boards, against the truth."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import replace
from inspect import ismethod
from itertools import compress
from textwrap import dedent
from typing import Any, NamedTuple, get_args

from ..board import Board
from ..bulk.many import check_many
from ..errors import quote
from ..formats.cells import Symbols
from ..game import TIC_TAC_TOE, Game
from ..generating.questions import Kind, Questions, Spelling, boards_to_try, questions
from .attributes import SavedAttributes
from .findings import CRASH, Comparison, Disagreement, Failure, call_text
from .leetcode import (
    PROBLEMS,
    CannotLoad,
    account_of,
    caller,
    line_of,
    loaded,
    methods_of,
    plain_value,
    solution_in,
)
from .model_findings import MOST_MARKS, ModelComparison
from .models import ModelJudge


class _Function(NamedTuple):
    name: str  # as a call to it would be written
    call: Callable[[Any], object]
    kind: Kind


_Afresh = Callable[[], AbstractContextManager[object]]
"""Gives a context for the code as it was before any call."""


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
            moves, the "winner". A "model" takes a `Board`, and gives `None` or a python-constraint
            `Problem` whose solutions give each mark's (row, col) its ply, from 1.
        sample: How many random boards to try beside the edge cases. By default, every board of a
            game of up to 12 cells, and otherwise 1,000. A model gets none of over 12 marks.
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
    boards = boards_to_try(game, sample, seed, MOST_MARKS if kind == "model" else None)
    if valid is not None:
        boards = list(compress(boards, check_many(boards, game).valid == valid))
    saved = SavedAttributes(function)

    @contextmanager
    def afresh() -> Iterator[object]:
        with saved.restored():
            yield function

    return _compare(function, afresh, boards, game, kind, spelling, symbols)


def _compare(
    code: object,
    afresh: _Afresh,
    boards: list[Board],
    game: Game = TIC_TAC_TOE,
    kind: Kind = "valid",
    spelling: Spelling = "rows",
    symbols: Symbols | None = None,
) -> Comparison:
    """Try each function that the code offers, and then its smallest failure afresh."""
    found = []
    for place, function in enumerate(_named(code, kind)):
        asked = questions(boards, game, function.kind, spelling, symbols)
        comparison = _compared(function, asked, game)
        for board, expected, _, _ in comparison.disagreements[:1]:
            with afresh() as fresh:
                smallest = asked._replace(answers={board: expected})
                again = _compared(_named(fresh, kind)[place], smallest, game)
            comparison = replace(comparison, _passes_afresh=bool(again))
        found.append(comparison)
    wrong = next((each for each in found if each.disagreements), found[0])
    return replace(
        wrong,
        disagreements=[each for comparison in found for each in comparison.disagreements],
        _boards=[board for comparison in found for board in comparison._boards],
    )


def _compared(function: _Function, asked: Questions, game: Game) -> Comparison:
    name, call, kind = function
    judge = ModelJudge(call, game)
    disagreements = []
    solutions = {}
    with _silenced():
        for board, expected in asked.answers.items():
            try:
                if kind == "model":
                    got: object = judge.judge(board, bool(expected))
                else:
                    got = _answer(call, asked.argument_for(board))
            except KeyboardInterrupt as error:
                error.args = (f"stopped in {call_text(name, asked.argument_for(board))}",)
                raise
            if kind == "model" and isinstance(got, int):
                solutions[board] = got
            elif not agrees(got, expected):
                disagreements.append(Disagreement(board, expected, got, asked.argument_for(board)))
    boards = list(asked.answers)
    if kind == "model":
        return ModelComparison(game, disagreements, boards, name, _solutions=solutions)
    return Comparison(game, disagreements, boards, name, _is_of_moves=kind == "winner")


@contextmanager
def _silenced() -> Iterator[None]:
    with (
        open(os.devnull, "w", encoding="utf-8", errors="ignore") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        yield


def compare_source(source: str) -> Comparison:
    """Run the text of a LeetCode solution as LeetCode would, and `compare` it on every board.

    Args:
        source: Python that defines `class Solution`, for problem 794 or 1275. It is run in this
            process, as a module of its own, so nothing is left over from one call to the next.
            It may be indented as a whole.

    Returns:
        A `Comparison`. If the text does not load, that is false, and says why.

    Raises:
        TypeError: If `source` is not text.

    >>> print(compare_source("class Answer:\\n  def tictactoe(self, moves): pass"))
    it ends in a crash (the class is named Answer, but LeetCode needs class Solution)
    """
    if not isinstance(source, str):
        raise TypeError(f"compare_source takes the text of a solution, not {quote(source)}")
    text = dedent(source).lstrip("\n")

    @contextmanager
    def afresh() -> Iterator[object]:
        with _silenced(), loaded(text) as names:
            yield solution_in(names)

    with ExitStack() as stack:
        try:
            solution = solution_in(stack.enter_context(loaded(text)))
            if not methods_of(solution):
                methods = " or ".join(PROBLEMS)
                raise CannotLoad(f"there is no class Solution with the method {methods}")
        except (Exception, SystemExit) as error:
            return Comparison(TIC_TAC_TOE, [], [], None, Failure(CRASH, account_of(error)))
        found = _compare(solution, afresh, boards_to_try(TIC_TAC_TOE))
        return replace(found, solution=solution)


def agrees(got: object, expected: object) -> bool:
    """Whether an answer is right. Only a plain value can be, whatever another says it equals."""
    return type(got) in (bool, int, str) and got == expected


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is one of {', '.join(choices)}, not {quote(value)}")


def _named(function: object, kind: Kind) -> list[_Function]:
    methods = methods_of(function)
    if methods:
        solution = function if isinstance(function, type) else type(function)
        wanted = methods[-1:] if kind == "winner" else methods
        return [
            _Function(
                f"{solution.__name__}().{method}",
                caller(function, method),
                "winner" if method == "tictactoe" else kind,
            )
            for method in wanted
        ]
    name = getattr(function, "__name__", "f")
    if not callable(function) or name == "Solution":
        raise TypeError(
            "compare takes a function of one board, or a class with the method "
            f"{' or '.join(PROBLEMS)}, not {quote(function)}"
        )
    if name == "<lambda>":
        return [_Function("f", function, kind)]
    if ismethod(function):
        owner = function.__self__
        owner_name = getattr(owner, "__name__", f"{type(owner).__name__}()")
        asks = "winner" if name == "tictactoe" else kind
        return [_Function(f"{owner_name}.{name}", function, asks)]
    return [_Function(name, function, kind)]


def _answer(function: Callable[[Any], object], argument: object) -> object:
    """What the function gives, or else what it raises."""
    try:
        return plain_value(function(argument))
    except (Exception, SystemExit) as error:
        line = line_of(error)
        if line is not None:
            error.__notes__ = [f"at line {line}"]
        return error.with_traceback(None)
