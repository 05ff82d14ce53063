"""The clickable board. Python draws and judges; the browser only shows that, and reports clicks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import traitlets

from ..board import Board, Cell, Mark, empty_board
from ..display.scene import WINDOW
from ..display.svg import svg
from ..errors import WorkLimitError
from ..explain.pictures import scene
from ..expr import Rule, rule_tuple
from ..game import Game
from ..play import played_game
from ..referee import replay
from ..repair.nearest import nearest
from ..repair.result import described
from ..report import Report, pictures, with_witness
from ..rules import RULES
from ..validator import check
from ..widget_support.base import StillWidget, with_the_host

_NEXT_MARK: dict[Mark, Mark] = {".": "X", "X": "O", "O": "."}
_REPAIR_WORK = 100_000  # about a second, for which the reader's next click must wait
_MOST_UNDOS_SENT = 50  # so that the browser can show them while the kernel is busy
_SEARCH_STOPPED = (
    "The search for the nearest valid board stopped early, to keep the clicks quick. To search "
    "for longer, run this in a cell."
)


class Playground(StillWidget):
    """`board` is the board as it stands, and `report` the verdict by the rules switched on."""

    _esm = with_the_host(__package__, "widget.js")
    _css = with_the_host(__package__, "widget.css")
    _offers = "a board that you can click"
    view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        board: Board | None,
        game: Game,
        rules: Iterable[Rule],
        repairs: bool,
        moves: list[Cell] | None = None,
    ) -> None:
        if max(game.rows, game.cols) > WINDOW:
            raise ValueError(f"a clickable board is limited to {WINDOW}x{WINDOW}")
        super().__init__()
        self.board = empty_board(game.rows, game.cols) if board is None else board
        self._game = game
        self._moves_given = {self.board: moves}  # they stand for as long as the board does
        self._rules = rule_tuple(rules)
        self._shows_repairs = repairs
        self._switched_off: set[int] = set()  # places in the rules, since two may share a name
        self._history: list[Board] = []
        self._step: int | None = None  # how many moves are shown, if the reader has stepped back
        self._shown = self.board  # the board after those moves
        self.report = self._judged()
        self.on_msg(self._on_message)
        self._show(seen=0)

    def act(
        self,
        turn: list[int] | None = None,
        switch: int | None = None,
        step: int | None = None,
        mark: Mark | None = None,
        shown: str | None = None,
        undo: bool = False,
        number: int = 0,
    ) -> None:
        """Do as the reader did, and send the browser what to show.

        Args:
            turn: The row and column of a cell to mark.
            switch: The place of a rule to switch off, or on again.
            step: How many of the witness's moves to show.
            mark: What to put in the cell. By default, the mark after the one that is there.
            shown: The cells that the reader saw when marking. By default, those last sent.
            undo: Whether to take back the last mark.
            number: The browser's number for this action.
        """
        if shown is not None:
            self._shown = replace(self.board, cells=shown)
        if turn is not None:
            row, col = turn
            self._put(mark or _NEXT_MARK[self._shown[row, col]], (row, col))
        if undo and self._history:
            self.board = self._history.pop()
            self._step = None
        if switch is not None:
            self._switched_off ^= {switch}
        if step is not None:
            self._step = step
        self.report = self._judged()
        self._show(seen=number or self.view.get("seen", 0))

    def mend(self) -> None:
        """Add the nearest valid board. That can be slow, so a click does not wait for it."""
        if self.view["repair"] is None:
            self.view = self.view | self._nearest()

    def _on_message(self, widget: object, action: dict[str, Any], buffers: object) -> None:
        if "mend" in action:
            self.mend()
        else:
            self.act(**action)

    def _put(self, mark: Mark, cell: Cell) -> None:
        """Mark a cell of the board that is shown, unless it has that mark already."""
        if self._shown[cell] != mark:
            self._history.append(self.board)
            self.board = self._shown.with_mark(cell, mark)
            self._step = None

    def _judged(self) -> Report:
        report = check(self.board, self._game, self._rules_on())
        moves = self._moves_given.get(self.board)
        return with_witness(report, moves) if moves and report.valid else report

    def _show(self, seen: int) -> None:
        moves = self.report.witness or []
        step = len(moves) if self._step is None else min(self._step, len(moves))
        shown = self.report if step == len(moves) else self._after(moves, step)
        self._shown = shown.board
        drawing, *stuck = pictures(shown)
        headline, *evidence = str(shown).split("\n  ")
        needs_repair = self._shows_repairs and not shown.valid
        self.view = {
            "seen": seen,
            "board": svg(replace(drawing, captions=()), clickable=True),
            "cells": shown.board.cells,
            "cols": self.board.cols,
            "whole": self.board.cells,
            "moves": [row * self.board.cols + col for row, col in moves],
            "headline": headline,
            "evidence": evidence,
            "step": step,
            "steps": len(moves),
            "history": [board.cells for board in self._history[-_MOST_UNDOS_SENT:]],
            "rules": [
                [rule.name, rule.sentence, place not in self._switched_off]
                for place, rule in enumerate(self._rules)
            ],
            "pictures": [svg(each) for each in stuck],
            "repair": None if needs_repair else "",  # None until the browser asks for it
            "repaired": "",
            "code": "",
        }

    def _after(self, moves: list[Cell], step: int) -> Report:
        """The report on the first moves of a witness."""
        return replay(moves[:step], played_game(self.board, moves, self._game))

    def _nearest(self) -> dict[str, str]:
        """The nearest valid board, in words and as a picture; or else code that looks further."""
        try:
            repair = nearest(self.board, self._game, self._rules_on(), work_limit=_REPAIR_WORK)
        except WorkLimitError:
            return {"repair": _SEARCH_STOPPED, "code": self._longer_search()}
        if repair is None:
            return {"repair": "No board keeps these rules."}
        changed = [change.cell for change in repair.changes]
        drawing = svg(scene(repair.board, self._game, framed=changed))
        return {"repair": f"Nearest valid board, with {described(repair)}.", "repaired": drawing}

    def _longer_search(self) -> str:
        """Code that needs no other name. A reader's own rules have none that is known here."""
        rules_on = self._rules_on()
        dropped = ", ".join(repr(rule.name) for rule in RULES if rule not in rules_on)
        lines = ["from inarow import Game, nearest", "from inarow.rules import without", ""]
        lines.append(f"rules = without({dropped})")
        if any(rule not in RULES for rule in rules_on):
            lines[-1] += "  # add your own rules to these"
        lines.append(f"nearest({str(self.board)!r}, {self._game!r}, rules)")
        return "\n".join(lines)

    def _rules_on(self) -> list[Rule]:
        return [rule for place, rule in enumerate(self._rules) if place not in self._switched_off]

    def _picture(self) -> dict[str, str]:
        return {"text/html": self.report._repr_html_(), "text/plain": str(self.report)}
