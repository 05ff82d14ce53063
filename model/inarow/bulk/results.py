"""Holds a recorded result against how its game or board really stands."""

from typing import NamedTuple

from ..errors import BoardError, quote
from ..formats.cells import Symbols, token, unwrap
from ..game import OPPONENT

_ENDINGS = ("A", "B", "Draw")


class Audit(NamedTuple):
    recorded: str | None = None  # as an outcome: A, B, Draw or Pending
    resigned: bool = False  # unfinished, and yet with a recorded winner
    wrong_result: bool = False


class Labels:
    """What the words for results mean. `labels` are a user's own, and one may repeat."""

    def __init__(self, labels: Symbols | None = None) -> None:
        given = labels.split(",") if isinstance(labels, str) else unwrap(labels)
        own = list(map(token, given)) if isinstance(given, list | tuple) else []
        if labels is not None and (len(own) != 3 or not all(own[:2])):
            raise BoardError(f"labels are three values, FIRST,SECOND,DRAW, not {quote(labels)}")
        self._meanings = {first: _meanings(own, first) for first in "XO"}

    def outcomes(self, label: object, first: str) -> tuple[str, ...]:
        """What a label may stand for: nothing, if it is blank."""
        meanings, name = self._meanings[first], token(label)
        if name and name not in meanings:
            raise BoardError(
                f"the result {quote(label)} is none of {', '.join(meanings)}; "
                "name your own with --labels FIRST,SECOND,DRAW or labels="
            )
        return meanings.get(name, ())


def _meanings(own: list[str], first: str) -> dict[str, tuple[str, ...]]:
    words = list(zip(own, _ENDINGS, strict=False))
    if not words:
        one, other = first.lower(), OPPONENT[first].lower()
        words = [("a", "A"), ("b", "B"), (one, "A"), (other, "B")]
        words += [(f"{one}_won", "A"), (f"{other}_won", "B")]
        words += [("draw", "Draw"), ("pending", "Pending")]
    return {name: tuple(outcome for word, outcome in words if word == name) for name, _ in words}


def audit(recorded: tuple[str, ...], outcome: str | None, may_agree_draw: bool = False) -> Audit:
    """`outcome` is None for what no legal game reaches, which has no right result."""
    if not recorded:
        return Audit()
    if outcome in recorded:
        return Audit(outcome)
    resigned = outcome == "Pending" and recorded[0] in ("A", "B")
    agreed = outcome == "Pending" and may_agree_draw
    return Audit(recorded[0], resigned, bool(outcome) and not resigned and not agreed)
