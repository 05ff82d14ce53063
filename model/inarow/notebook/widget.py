"""The clickable board. Python draws and judges; the browser only shows that, and reports clicks."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..board import Board
from ..display.scene import WINDOW
from ..display.svg import svg
from ..display.words import counted, listed
from ..errors import WorkLimitError
from ..explain.pictures import scene
from ..expr import Rule, rule_tuple
from ..formats.boards import read_board
from ..game import Game, check_game
from ..referee import replay
from ..repair.nearest import nearest
from ..report import pictures
from ..validator import check

_NEXT_MARK = {".": "X", "X": "O", "O": "."}

# With no kernel, JupyterLab puts an error where the widget was. The picture says it better.
_STILL = """<div class="inarow-still">{}
<p><em>A still picture. Run the cell to get a board that you can click.</em></p></div><style>
.jp-OutputArea-child:has(.inarow-still) + :has(.jupyter-widgets):not(:has(.inarow))
{{ display: none !important; }}</style>"""


class Playground(anywidget.AnyWidget):
    """`board` is the board as it stands, and `report` the verdict by the rules switched on."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, board: object, game: Game, rules: Iterable[Rule]) -> None:
        check_game(game)
        if max(game.rows, game.cols) > WINDOW:
            raise ValueError(f"a clickable board is limited to {WINDOW}x{WINDOW}")
        super().__init__()
        self.board = read_board("." * game.area if board is None else board, game)
        self._shown = self.board  # which is an earlier one, while the reader steps through
        self._game, self._rules, self._off = game, rule_tuple(rules), set[int]()
        self._history = list[Board]()
        self.on_msg(lambda _, action, __: self.mend() if "mend" in action else self.act(**action))
        self.act()

    def act(
        self,
        turn: list[int] | None = None,
        switch: int | None = None,
        step: int | None = None,
        mark: str | None = None,
        undo: bool = False,
        number: int = 0,
    ) -> None:
        """Turn a cell, undo that, switch a rule off or on, or show the board after `step` moves."""
        if turn is not None:
            cell = turn[0], turn[1]
            self._history.append(self.board)
            self.board = self._shown.with_mark(cell, mark or _NEXT_MARK[self._shown[cell]])
        if undo and self._history:
            self.board = self._history.pop()
        if switch is not None:
            self._off ^= {switch}
        self.report = shown = check(self.board, self._game, self._rules_on())
        moves = self.report.witness or []
        step = len(moves) if step is None else min(step, len(moves))
        if step < len(moves):
            shown = replay(moves[:step], self._game.started_by(self.board[moves[0]]))
        self._shown, (drawing, *stuck) = shown.board, pictures(shown)
        headline, *evidence = str(shown).split("\n  ")
        self.view = {
            "seen": number or self.view.get("seen", 0),
            "board": svg(replace(drawing, captions=()), clickable=True),
            "cells": shown.board.cells,
            "headline": headline,
            "evidence": evidence,
            "step": step,
            "steps": len(moves),
            "undoable": bool(self._history),
            "rules": [[r.name, r.sentence, n not in self._off] for n, r in enumerate(self._rules)],
            "pictures": [svg(each) for each in stuck],
            "repair": "" if shown.valid else None,  # None until the browser asks for it
            "repaired": "",
        }

    def mend(self) -> None:
        """Add the nearest valid board. That can be slow, so a click does not wait for it."""
        if self.view["repair"] is not None:
            return
        words, drawing = "No board keeps these rules.", ""
        try:
            if repair := nearest(self.board, self._game, self._rules_on()):
                changes = repair.changes
                words = f"Nearest valid board, with {counted(len(changes), 'change')}: "
                words += f"{listed(changes, len(changes))}."
                drawing = svg(scene(repair.board, self._game, framed=[c.cell for c in changes]))
        except WorkLimitError:
            words = "The nearest valid board is too far away to find."
        self.view = self.view | {"repair": words, "repaired": drawing}

    def _rules_on(self) -> list[Rule]:
        return [rule for place, rule in enumerate(self._rules) if place not in self._off]

    def _still(self) -> dict[str, str]:
        return {
            "text/html": _STILL.format(self.report._repr_html_()),
            "text/plain": str(self.report),
        }

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | self._still(), metadata

    def _ipython_display_(self) -> None:
        """The still picture is an output of its own, so that it outlives the kernel."""
        from IPython.display import publish_display_data

        data, metadata = super()._repr_mimebundle_() or ({}, {})
        publish_display_data(self._still())  # type: ignore[no-untyped-call]
        publish_display_data(data | {"text/plain": ""}, metadata)  # type: ignore[no-untyped-call]
