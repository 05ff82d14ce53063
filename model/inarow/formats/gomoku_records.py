"""What Gomoku's two kinds of record, psq and SGF, share: each gives its own size and rule."""

import re
from dataclasses import replace
from typing import Any

from ..errors import MalformedMovesError, quote
from ..game import GOMOKU, MAX_SIDE, Game

MAX_RECORD = 1_000_000  # characters

_FREESTYLE = re.compile(r"(?i)free[ -]?style.*|gomoku|0|")
_EXACT = re.compile(r"(?i)(gomoku[ -]?)?(standard|exact(ly)?[ _-]?(five|5))([ -]?gomoku)?[\d_ ]*|1")


def refusal(reason: str) -> MalformedMovesError:
    """The error for a record that cannot be judged."""
    return MalformedMovesError(None, reason)


def checked_text(text: str) -> str:
    """A record's text, trimmed, unless it is too long."""
    if len(text) > MAX_RECORD:
        raise refusal(f"the record is past the limit of {MAX_RECORD:,} characters")
    return text.strip() or "(nothing)"


def at_size(game: Game, rows: int, cols: int) -> Game:
    """Gomoku is played on boards of many sizes. Any other game must be the record's size."""
    if not 1 <= min(rows, cols) <= max(rows, cols) <= MAX_SIDE:
        raise refusal(f"the record is {rows}x{cols}, and the limit is {MAX_SIDE}x{MAX_SIDE}")
    if (game.rows, game.cols) not in ((rows, cols), (GOMOKU.rows, GOMOKU.cols)):
        raise refusal(f"the record is {rows}x{cols}, but the game is {game.rows}x{game.cols}")
    return _changed(game, rows=rows, cols=cols)


def under_rule(game: Game, rule: str) -> Game:
    """The game as it is played under the rule that a record names."""
    if _FREESTYLE.fullmatch(rule):
        return game
    if not _EXACT.fullmatch(rule):
        raise refusal(f"the rule is {quote(rule)}, and only freestyle and standard are modelled")
    return _changed(game, exact=True)


def _changed(game: Game, **fields: Any) -> Game:
    try:
        return replace(game, **fields)
    except ValueError as error:
        raise refusal(f"the record does not fit the game: {error}") from None
