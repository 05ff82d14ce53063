"""Warns of a formula that names a cell which its game does not have."""

import warnings
from collections.abc import Iterable

from ..display.words import listed, printable
from ..expr import Rule, nodes_in
from ..game import Game


def off_board_notes(rules: Iterable[Rule], game: Game) -> list[str]:
    """A sentence for each rule that names such a cell. It means no cell, and is likely a slip."""
    notes = []
    for rule in rules:
        cells = [node.args for node in nodes_in(rule.formula) if node.op == "at"]
        off = sorted((row, col) for row, col in cells if row >= game.rows or col >= game.cols)
        if off:
            names = listed((f"at{cell}" for cell in off), len(off), most=3)
            notes.append(
                f"in {printable(str(rule.name))}, {names} {'is' if len(off) == 1 else 'are'} off "
                f"the {game.rows}x{game.cols} board, and so no cell; rows and columns count from 0"
            )
    return notes


def warn_if_off_board(rules: Iterable[Rule], game: Game) -> None:
    """Warn the caller of a public function about each rule that names a cell off the board."""
    for note in off_board_notes(rules, game):
        warnings.warn(note, stacklevel=3)
