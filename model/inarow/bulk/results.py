"""Holds a recorded result against how its game or board really stands."""

from typing import NamedTuple

from ..errors import BoardError, option, quote
from ..formats.cells import Symbols, token, unwrap
from ..game import OPPONENT, PLAYERS, Outcome, Player

_OUTCOMES: tuple[Outcome, ...] = ("A", "B", "Draw", "Pending")
_OTHER_WINNER: dict[Outcome, Outcome] = {"A": "B", "B": "A"}

Recorded = tuple[Outcome, ...]
"""What a label may stand for: nothing if it is blank, and two outcomes if they share a word."""


class Audit(NamedTuple):
    """How a recorded result compares with the real one."""

    recorded: Outcome | None = None
    resigned: bool = False  # unfinished, and yet with a recorded winner
    wrong_result: bool = False


class Labels:
    """What the words for results mean. `labels` are a user's own, and one may repeat."""

    def __init__(self, labels: Symbols | None = None) -> None:
        self._are_own = labels is not None
        self._meanings = {
            first: _meanings(_usual_words(first) if labels is None else _own_words(labels))
            for first in PLAYERS
        }

    def outcomes(self, label: object, first: Player, usual_first: Player | None = None) -> Recorded:
        """What a label stands for, in a game that `first` started.

        A user's own first word is for `usual_first`, who is X if either player may start.
        """
        meanings = self._meanings[first]
        word = token(label)
        if word != "" and word not in meanings:
            own = option("labels=(first, second, draw)", "--labels FIRST,SECOND,DRAW")
            raise BoardError(
                f"the result {quote(label)} is none of {', '.join(meanings)}; "
                f"name your own with {own}, and a fourth for an unfinished game"
            )
        outcomes = meanings.get(word, ())
        if self._are_own and usual_first == OPPONENT[first]:
            return tuple(_OTHER_WINNER.get(outcome, outcome) for outcome in outcomes)
        return outcomes


def audit(recorded: Recorded, outcome: Outcome | None, may_agree_draw: bool = False) -> Audit:
    """Compare the two. `outcome` is None for what no legal game reaches, which has no result."""
    if not recorded:
        return Audit()
    if outcome in recorded:
        return Audit(outcome)
    claimed = recorded[0]
    if outcome == "Pending" and claimed in ("A", "B"):
        return Audit(claimed, resigned=True)
    is_agreed_draw = outcome == "Pending" and may_agree_draw
    return Audit(claimed, wrong_result=outcome is not None and not is_agreed_draw)


def _own_words(labels: Symbols) -> list[tuple[str, Outcome]]:
    given = labels.split(",") if isinstance(labels, str) else unwrap(labels)
    words = list(map(token, given)) if isinstance(given, list | tuple) else []
    if len(words) not in (3, 4) or "" in words[:2]:
        raise BoardError(
            f"labels are three values, FIRST,SECOND,DRAW, or four with PENDING, not {quote(labels)}"
        )
    return list(zip(words, _OUTCOMES, strict=False))


def _usual_words(first: Player) -> list[tuple[str, Outcome]]:
    one = first.lower()
    other = OPPONENT[first].lower()
    return [
        ("a", "A"), ("b", "B"), (one, "A"), (other, "B"), (f"{one}_won", "A"),
        (f"{other}_won", "B"), ("draw", "Draw"), ("pending", "Pending"),
    ]  # fmt: skip


def _meanings(words: list[tuple[str, Outcome]]) -> dict[str, Recorded]:
    meanings: dict[str, Recorded] = {}
    for word, outcome in words:
        meanings[word] = (*meanings.get(word, ()), outcome)
    return meanings
