"""What was seen of python-constraint's search for a move order, and how it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from importlib import import_module
from typing import Any

from ..board import Cell
from ..display.scene import Scene
from ..display.svg import html, svg
from ..display.words import counted
from ..formats.notations import moves_text
from ..problem.statement import Statement
from .account import in_words, solution_scene, step_scene, told
from .conflicts import Conflict
from .recording import Run, SearchStep
from .refereeing import Fault, in_order

MOST_STEPS_KEPT = 1000
_MOST_STEPS_PRINTED = 30
_MOST_PICTURES = 4  # of a conflict, whose words name every constraint


class SearchTrace:
    """What `trace_search` saw. It prints as an account, and a notebook gives it a slider.

    Attributes:
        steps: What python-constraint did, in order, up to 1,000 steps. Each has the `cell`, the
            `ply` tried, the `plies_left` to the other cells, the `earlier` cells' plies, and the
            constraint that it was `refused_by`, or None.
        steps_taken: How many there were in all.
        solution: The value that it found for each variable, or None if there is no solution.
        witness: The solution's move order, if that is a legal game; or else None.
        illegal_move: If your own model found an order that is no legal game, the number of the
            first move that cannot be played; or else None.
        reason: Why that move cannot be played.
        conflict: If it found none, constraints that cannot hold together, though any fewer can;
            or else None. Each has a `name` and its `cells`, and prints as a sentence.

    >>> from inarow import trace_search
    >>> print(trace_search("XO./.../..."))
    python-constraint took 2 steps, with X first
      X at (0, 0): ply 1
        O at (0, 1): ply 2
    a move order: [[0,0],[0,1]]
    """

    def __init__(
        self,
        statement: Statement,
        run: Run,
        conflicts: list[Conflict],
        fault: Fault | None,
    ) -> None:
        self.steps: list[SearchStep] = run.steps
        self.steps_taken = run.steps_taken
        self.solution = run.solution
        self._order = in_order(statement.of_marks(run.solution or {}))
        is_legal = run.solution is not None and fault is None
        self.witness: list[Cell] | None = self._order if is_legal else None
        self.illegal_move = None if fault is None else fault.number
        self.reason = None if fault is None else fault.reason
        self.conflict = conflicts[0] if conflicts else None
        self._conflicts = conflicts  # one for each player who could have started
        self._statement = statement
        self._refuted_by = run.refuted_by

    def __bool__(self) -> bool:
        return self.witness is not None

    def __repr__(self) -> str:
        return "\n".join([*account_of(self, _MOST_STEPS_PRINTED), *self._ending()])

    def _repr_html_(self) -> str:
        ending = escape("\n".join(self._ending()))
        steps = escape("\n".join(account_of(self, _MOST_STEPS_PRINTED)))
        reason = f"<pre style='white-space:pre-wrap'>{ending}</pre>"
        return f"{reason}{html(*self._last_scenes())}<pre>{steps}</pre>"

    def _ipython_display_(self) -> None:
        """A slider; or without anywidget, the still picture alone."""
        from IPython.display import publish_display_data

        slider = self._slider()
        if slider is None:
            publish_display_data(self._still())  # type: ignore[no-untyped-call]
        else:
            slider._ipython_display_()

    def _display_(self) -> Any:
        """marimo's own way to ask what to show."""
        return self._slider() or import_module("marimo").Html(self._repr_html_())

    def _still(self) -> Any:
        return {"text/html": self._repr_html_(), "text/plain": repr(self)}

    def _slider(self) -> Any:
        try:
            from .slider import Slider
        except ImportError:
            return None
        return Slider(len(self.steps) + 1, self._frame, self._still())

    def _frame(self, number: int) -> tuple[str, list[str]]:
        """The pictures and the words at one place on the slider: the model, a step, or the end."""
        statement = self._statement
        if number == 0:
            words = ["The model", "Each mark may have any of the plies under it."]
            return svg(replace(statement.scene(), captions=())), words
        if number > len(self.steps):
            headline, *details = self._ending()
            pictures = "".join(map(svg, self._last_scenes()))
            words = [headline, *map(str.strip, details), self._summary()]
            if sum(map(len, self._conflicts)) > _MOST_PICTURES:
                words.append(f"The first {_MOST_PICTURES} constraints are drawn.")
            return pictures, words
        step = self.steps[number - 1]
        words = [f"Step {number:,} of {self.steps_taken:,}"]
        words.append(in_words(self.steps, number - 1, statement))
        if step.refused_by is not None:
            words.append(str(step.refused_by))
        return svg(step_scene(step, statement)), words

    def _summary(self) -> str:
        first = self._statement.first
        if self._refuted_by is not None:
            reason = f"{self._refuted_by.name} rules out every ply for one of the marks"
            return f"python-constraint took no step, with {first} first: {reason}"
        summary = f"python-constraint took {counted(self.steps_taken, 'step')}, with {first} first"
        if self.steps_taken > len(self.steps):
            summary += f"; the limit is met, and only the first {len(self.steps):,} are kept"
        return summary

    def _ending(self) -> list[str]:
        statement = self._statement
        if self.witness is not None:
            label = "a move order, as columns from 1" if statement.game.gravity else "a move order"
            return [f"{label}: {moves_text(self.witness, statement.game) or 'no move'}"]
        if self.reason is not None:
            order = " ".join(map(str, self._order))
            fault = f"move {self.illegal_move}: {self.reason}"
            return [f"the model's order is not a legal game: {fault}", f"  the order: {order}"]
        conflict, *others = self._conflicts
        finding = "no move order" if statement.is_standard else "no move order fits this model"
        lines = [f"{finding}, since {conflict}"]
        lines += [f"nor is there one with O first, since {other}" for other in others]
        return "\n".join(lines).split("\n")

    def _last_scenes(self) -> list[Scene]:
        if self.solution is None:
            scenes = [scene for conflict in self._conflicts for scene in conflict.scenes()]
            return scenes[:_MOST_PICTURES]
        start = self._statement.start
        numbered = enumerate(self._order, 1 if start is None else start.ply + 1)
        refused = [cell for number, cell in numbered if number == self.illegal_move]
        return [solution_scene(self.solution, self._statement, refused)]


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
