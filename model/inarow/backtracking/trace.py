"""python-constraint's search for a move order, step by step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import Any

from ..board import BoardLike, Cell
from ..constraints import Statement
from ..display.scene import Scene
from ..display.svg import html, svg
from ..display.words import counted
from ..formats.boards import CellOrder, Symbols, reader_of
from ..formats.notations import moves_text
from ..game import TIC_TAC_TOE, WORK_LIMIT, Game, Player, check_game
from ..ordering import Marks, starters_to_try, statement_of
from ..search.work import Work
from .account import in_words, order_scene, step_scene, told
from .conflicts import Conflict, conflict_in
from .recording import Run, SearchStep

MAX_TRACED_MARKS = 400
MOST_STEPS_KEPT = 1000
_MOST_STEPS_PRINTED = 30


def trace_search(
    board: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    first: Player | None = None,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    work_limit: int = WORK_LIMIT,
) -> SearchTrace:
    """Watch python-constraint look for a move order that reaches a board. No rule takes part.

    Args:
        board: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The size, the k and the rest.
        first: Who moved first. By default the game says, or if either may, the counts; if they
            are level, X is tried and then O.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        work_limit: The most steps, for the search and the finding of a conflict together. On a
            board of ten marks or more, a step counts as several.

    Returns:
        A `SearchTrace`, which is true if there is a move order.

    Raises:
        BoardError: If `board` is not a board of this game.
        ValueError: If `first` is not a player, or the board has over 400 marks.
        WorkLimitError: If the search stops before it has the order or the conflict.

    >>> trace_search("XO./.../...").witness
    [(0, 0), (0, 1)]
    >>> [constraint.name for constraint in trace_search("XXX/OO./O..").conflict]
    ['turns_alternate', 'play_stops_at_a_line']
    """
    check_game(game, work_limit)
    board = reader_of(game, symbols, order).read(board)
    if board.ply > MAX_TRACED_MARKS:
        raise ValueError(f"a trace is limited to {MAX_TRACED_MARKS} marks, not {board.ply:,}")
    work = Work(work_limit)
    failed = []
    for starter in starters_to_try(board, game, first):
        statement = statement_of(Marks(board, game, starter))
        run = Run(statement, work, MOST_STEPS_KEPT)
        if run.solution is not None:
            return SearchTrace(statement, run, conflicts=[])
        failed.append((statement, run))
    conflicts = [conflict_in(statement, run.refuted_by, work) for statement, run in failed]
    return SearchTrace(*failed[0], conflicts)


class SearchTrace:
    """What `trace_search` saw. It prints as an account, and a notebook gives it a slider.

    Attributes:
        steps: What python-constraint did, in order, up to 1,000 steps. Each has the `cell`, the
            `ply` tried, the `plies_left` to the other cells, the `earlier` cells' plies, and the
            constraint that it was `refused_by`, or None.
        steps_taken: How many there were in all.
        witness: The move order that it found, or None.
        conflict: If it found none, constraints that cannot hold together, though any fewer can;
            or else None. Each has a `name` and its `cells`, and prints as a sentence.

    >>> print(trace_search("XO./.../..."))
    python-constraint took 2 steps, with X first
      X at (0, 0): ply 1
        O at (0, 1): ply 2
    a move order: [[0,0],[0,1]]
    """

    def __init__(self, statement: Statement, run: Run, conflicts: list[Conflict]) -> None:
        self.steps: list[SearchStep] = run.steps
        self.steps_taken = run.steps_taken
        self.witness: list[Cell] | None = None
        if run.solution is not None:
            self.witness = sorted(run.solution, key=run.solution.__getitem__)
        self.conflict = conflicts[0] if conflicts else None
        self._conflicts = conflicts  # one for each player who could have started
        self._statement = statement
        self._refuted_by = run.refuted_by

    def __bool__(self) -> bool:
        return self.witness is not None

    def __repr__(self) -> str:
        return "\n".join([*account_of(self, _MOST_STEPS_PRINTED), *self._ending()])

    def _repr_html_(self) -> str:
        words = "\n".join(account_of(self, _MOST_STEPS_PRINTED))
        headline, *_ = self._ending()
        return f"<pre>{escape(words)}\n{escape(headline)}</pre>{html(*self._last_scenes())}"

    def _ipython_display_(self) -> None:
        """A slider; or without the notebooks extra, the still picture alone."""
        from IPython.display import publish_display_data

        still: Any = {"text/html": self._repr_html_(), "text/plain": repr(self)}
        try:
            from ..widgets.slider import Slider
        except ImportError:
            publish_display_data(still)  # type: ignore[no-untyped-call]
        else:
            Slider(len(self.steps) + 1, self._frame, still)._ipython_display_()

    def _frame(self, number: int) -> tuple[str, list[str]]:
        """The pictures and the words at one place on the slider: the model, a step, or the end."""
        statement = self._statement
        if number == 0:
            words = ["The model", "Each mark may have any of the plies under it."]
            return svg(replace(statement.scene(), captions=())), words
        if number > len(self.steps):
            headline, *details = self._ending()
            pictures = "".join(map(svg, self._last_scenes()))
            return pictures, [headline, *map(str.strip, details), self._summary()]
        step = self.steps[number - 1]
        words = [f"Step {number:,} of {self.steps_taken:,}"]
        words.append(in_words(self.steps, number - 1, statement))
        if step.refused_by is not None:
            words.append(str(step.refused_by))
        return svg(step_scene(step, statement)), words

    def _summary(self) -> str:
        first = self._statement.first
        if self._refuted_by is not None:
            reason = f"{self._refuted_by.name} leaves a mark no ply"
            return f"python-constraint took no step, with {first} first: {reason}"
        summary = f"python-constraint took {counted(self.steps_taken, 'step')}, with {first} first"
        if self.steps_taken > len(self.steps):
            summary += f"; the limit is met, and only the first {len(self.steps):,} are kept"
        return summary

    def _ending(self) -> list[str]:
        if self.witness is not None:
            game = self._statement.game
            label = "a move order, as columns from 1" if game.gravity else "a move order"
            return [f"{label}: {moves_text(self.witness, game) or 'no move'}"]
        conflict, *others = self._conflicts
        lines = [f"no move order, since {conflict}"]
        lines += [f"nor is there one with O first, since {other}" for other in others]
        return "\n".join(lines).split("\n")

    def _last_scenes(self) -> list[Scene]:
        if self.witness is not None:
            return [order_scene(self.witness, self._statement, [])]
        return [scene for conflict in self._conflicts for scene in conflict.scenes()]


def account_of(trace: SearchTrace, most_steps: int) -> Iterator[str]:
    """How the search went, with up to so many of its steps."""
    yield trace._summary()
    shown = trace.steps[:most_steps]
    yield from told(shown, trace._statement)
    if trace.steps_taken > len(shown):
        yield f"  and {counted(trace.steps_taken - len(shown), 'more step')}"


def in_full(trace: SearchTrace) -> str:
    """The model, every step that was kept, and the order or the conflict."""
    steps = "\n".join(account_of(trace, MOST_STEPS_KEPT))
    return "\n\n".join([str(trace._statement), steps, "\n".join(trace._ending())])


def trace_fields(trace: SearchTrace) -> dict[str, Any]:
    """The order, the steps and the conflict, ready for `json.dumps`."""
    steps = []
    for step in trace.steps:
        refused_by = None if step.refused_by is None else step.refused_by.name
        steps.append({"cell": step.cell, "ply": step.ply, "refused_by": refused_by})
    conflict = None
    if trace.conflict is not None:
        conflict = [{"name": c.name, "cells": c.cells, "sentence": c.says} for c in trace.conflict]
    return {
        "witness": trace.witness,
        "steps": steps,
        "steps_taken": trace.steps_taken,
        "conflict": conflict,
    }
