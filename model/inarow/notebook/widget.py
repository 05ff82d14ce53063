"""The clickable board. Python draws and judges; the browser only shows that, and reports clicks."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..display.scene import WINDOW
from ..display.svg import svg
from ..errors import WorkLimitError
from ..explain.pictures import scene
from ..expr import Rule, rule_tuple
from ..formats.boards import read_board
from ..game import Game, check_game
from ..play import play
from ..repair.nearest import nearest
from ..repair.result import pictures as repair_pictures
from ..report import Report, pictures
from ..validator import check

_NEXT_MARK = {".": "X", "X": "O", "O": "."}
_WORK_LIMIT = 100_000  # a click should be answered within a second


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
        self.on_msg(lambda _, action, buffers: self.act(**action))
        self.act()

    def act(
        self, turn: list[int] | None = None, switch: int | None = None, step: int | None = None
    ) -> None:
        """Turn a cell, switch a rule off or on, or show the board after `step` moves."""
        if turn is not None:
            cell = turn[0], turn[1]
            self.board = self._shown.with_mark(cell, _NEXT_MARK[self._shown[cell]])
        if switch is not None:
            self._off ^= {switch}
        rules = [rule for place, rule in enumerate(self._rules) if place not in self._off]
        self.report = report = check(self.board, self._game, rules)
        moves = report.witness or []
        step = len(moves) if step is None else step
        self._shown, (drawing, *stuck) = self.board, pictures(report)
        if step < len(moves):
            played = play(moves[:step], report.game.started_by(self.board[moves[0]]))
            self._shown, drawing = played.board, scene(played.board, self._game, order=played.order)
        headline, *evidence = str(report).split("\n  ")
        self.view = {
            "board": svg(replace(drawing, captions=()), clickable=True),
            "headline": headline,
            "evidence": evidence,
            "step": step,
            "steps": len(moves),
            "rules": [
                [r.name, r.sentence, place not in self._off] for place, r in enumerate(self._rules)
            ],
            "pictures": [svg(each) for each in stuck],
            **self._repair(report, rules),
        }

    def _repair(self, report: Report, rules: list[Rule]) -> dict[str, str]:
        if report.valid:
            return {"repair": "", "repaired": ""}
        try:
            repair = nearest(self.board, self._game, rules, work_limit=_WORK_LIMIT)
        except WorkLimitError:
            return {"repair": "The nearest valid board is too far away to find.", "repaired": ""}
        if repair is None:
            return {"repair": "No board keeps these rules.", "repaired": ""}
        drawing = replace(repair_pictures(repair)[1], captions=())
        return {"repair": f"Nearest valid board, with {repair}.", "repaired": svg(drawing)}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where no kernel is running, a still picture stands in."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        note = "<p><em>A still picture. Run the cell to get a board that you can click.</em></p>"
        still = {
            "text/html": self.report._repr_html_() + note,
            "text/plain": str(self.report),
        }
        return data | still, metadata
