"""Holds what a data set records of a board or a game against how it really stands."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeVar

from ..errors import BoardError, option, quote
from ..formats.cells import Alphabet, Symbols, token, unwrap
from ..game import OPPONENT, PLAYERS, Outcome, Player

Result = Outcome | Literal["unreachable"]

_OUTCOMES: tuple[Outcome, ...] = ("A", "B", "Draw", "Pending")
_OTHER_WINNER: dict[Result, Result] = {"A": "B", "B": "A"}
_VALIDITIES = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}

_Given = TypeVar("_Given")


class Claims(NamedTuple):
    """What one row records. A blank label claims nothing."""

    results: tuple[Result, ...] = ()  # two, if they share a word
    valid: bool | None = None
    to_move: str | None = None

    def has(self, label: str) -> bool:
        """Whether the label of this name is not blank."""
        return bool(self.results) if label == "result" else getattr(self, label) is not None

    @property
    def of_invalidity(self) -> bool:
        """Whether the row says of its board that no game reaches it."""
        return self.valid is False or "unreachable" in self.results


class Audit(NamedTuple):
    """How a row's claims compare with the truth."""

    recorded: Result | None = None
    resigned: bool = False
    wrong: tuple[str, ...] = ()  # the name of each label that is wrong: result, valid or to_move


def labels_given(**labels: _Given | None) -> dict[str, _Given]:
    """Those of the options `result`, `valid` and `to_move` that a user has given."""
    return {name: given for name, given in labels.items() if given is not None}


class Labels:
    """Reads and checks the labels of these `names`. `words` are a user's own for the results."""

    def __init__(
        self,
        names: Collection[str],
        words: Symbols | None = None,
        symbols: Symbols | None = None,
        resignations: bool = False,
    ) -> None:
        self._names = list(names)
        self._are_own = words is not None
        self._alphabets = [Alphabet(symbols), Alphabet(None)]
        self._resignations = resignations
        self._meanings = {
            first: _meanings(_usual_words(first) if words is None else _own_words(words))
            for first in PLAYERS
        }

    def claims(
        self, values: Sequence[object], first: Player, usual_first: Player | None = None
    ) -> Claims:
        """What a row's labels mean, in a game that `first` started; or a `BoardError`.

        A user's own first word is for `usual_first`, who is X if either player may start.
        """
        labels = dict(zip(self._names, values, strict=False))
        results = self._results(labels.get("result"), first)
        if self._are_own and usual_first == OPPONENT[first]:
            results = tuple(_OTHER_WINNER.get(result, result) for result in results)
        return Claims(results, _validity(labels.get("valid")), self._player(labels.get("to_move")))

    def audit(
        self,
        claims: Claims,
        result: Result,
        next_players: Collection[str] = (),
        may_stop_early: bool = False,
    ) -> Audit:
        """Compare the claims with the true `result`, and with whoever could be next to move.

        What is unreachable has no right result or turn, and so no wrong one. A record that
        `may_stop_early` can end in a resignation or an agreed draw.
        """
        is_valid = result != "unreachable"
        recorded = result if result in claims.results else next(iter(claims.results), None)
        may_resign = self._resignations or may_stop_early
        resigned = may_resign and result == "Pending" and recorded in ("A", "B")
        is_agreed_draw = may_stop_early and result == "Pending" and recorded == "Draw"
        is_right = {
            "result": not is_valid or recorded in (None, result) or resigned or is_agreed_draw,
            "valid": claims.valid in (None, is_valid),
            "to_move": not is_valid or claims.to_move in (None, *next_players),
        }
        return Audit(recorded, resigned, tuple(name for name in is_right if not is_right[name]))

    def _results(self, label: object, first: Player) -> tuple[Result, ...]:
        meanings = self._meanings[first]
        word = token(label)
        if word != "" and word not in meanings:
            own = option("labels=(first, second, draw)", "--labels FIRST,SECOND,DRAW")
            raise BoardError(
                f"the result {quote(label)} is none of {', '.join(meanings)}; "
                f"name your own with {own}, and a fourth for an unfinished game"
            )
        return meanings.get(word, ())

    def _player(self, label: object) -> str | None:
        marks = [alphabet.marks.get(token(label)) for alphabet in self._alphabets]
        player = next((mark for mark in marks if mark in PLAYERS), None)
        if player is None and token(label) != "":
            raise BoardError(f"the player to move, {quote(label)}, is neither X nor O")
        return player


def _validity(label: object) -> bool | None:
    word = token(label)
    if word != "" and word not in _VALIDITIES:
        raise BoardError(f"the validity {quote(label)} is none of {', '.join(_VALIDITIES)}")
    return _VALIDITIES.get(word)


def _own_words(labels: Symbols) -> list[tuple[str, Result]]:
    given = labels.split(",") if isinstance(labels, str) else unwrap(labels)
    words = list(map(token, given)) if isinstance(given, list | tuple) else []
    if len(words) not in (3, 4) or "" in words[:2]:
        raise BoardError(
            f"labels are three values, FIRST,SECOND,DRAW, or four with PENDING, not {quote(labels)}"
        )
    return list(zip(words, _OUTCOMES, strict=False))


def _usual_words(first: Player) -> list[tuple[str, Result]]:
    one = first.lower()
    other = OPPONENT[first].lower()
    return [
        ("a", "A"), ("b", "B"), (one, "A"), (other, "B"), (f"{one}_won", "A"),
        (f"{other}_won", "B"), ("draw", "Draw"), ("pending", "Pending"),
    ]  # fmt: skip


def _meanings(words: list[tuple[str, Result]]) -> dict[str, tuple[Result, ...]]:
    meanings: dict[str, tuple[Result, ...]] = {}
    for word, result in words:
        meanings[word] = (*meanings.get(word, ()), result)
    return meanings | {"unreachable": meanings.get("unreachable", ("unreachable",))}
