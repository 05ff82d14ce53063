"""Where someone's code disagrees with the truth, and what those boards have in common."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import compress
from typing import Any, NamedTuple

from ..board import Board, board_name
from ..bulk.many import check_many
from ..display.text import text
from ..display.words import counted, listed, place, printable
from ..game import Game
from ..geometry import complete_lines
from ..report import pictures
from ..validator import check
from .leetcode import shown

CRASH, TIMEOUT, FLOOD = "a crash", "a timeout", "too much output"

_MOST_PATTERNS = 4
_VALID = {
    "x_won": "in which X has won",
    "o_won": "in which O has won",
    "draw": "that are drawn",
    "pending": "that are unfinished",
}


class Failure(NamedTuple):
    """What a program did in place of answering."""

    kind: str  # CRASH, TIMEOUT or FLOOD
    detail: str
    given: str = ""  # the input, if that is no single board

    def __repr__(self) -> str:
        return f"{self.kind} ({self.detail})"


class Disagreement(NamedTuple):
    """`got` is the answer, or the exception. `given` is the argument or input, ready to paste."""

    board: Board
    expected: object
    got: object
    given: object


@dataclass(frozen=True, repr=False)
class Comparison:
    """It is true if the code agreed on every board. `disagreements` has the fewest marks first."""

    game: Game
    disagreements: list[Disagreement]
    _boards: Sequence[Board]
    _name: str | None  # of the function; None for a program
    _failure: Failure | None = None  # one for which no board is to blame

    @property
    def checked(self) -> int:
        """How many boards were tried."""
        return len(self._boards)

    def __bool__(self) -> bool:
        return not (self.disagreements or self._failure)

    def patterns(self) -> list[str]:
        """What the failures have in common, the commonest first."""
        kinds = dict(zip(self._boards, _kinds(self._boards, self.game), strict=True))
        totals, groups = Counter(kinds.values()), dict[tuple[str, str], list[Board]]()
        for each in self.disagreements:
            groups.setdefault((_verb(each), kinds[each.board]), []).append(each.board)
        found = []
        for (verb, kind), boards in sorted(groups.items(), key=lambda group: -len(group[1])):
            share = "all" if len(boards) == totals[kind] else f"{len(boards):,} of the"
            which = f"{share} {totals[kind]:,} boards {kind}"
            if totals[kind] == 1:
                which = "the one board " + kind.replace(" are ", " is ").replace(
                    "break ", "breaks "
                )
            found.append(f"{verb} {which}{''.join(_shared_lines(boards, self.game))}")
        return found

    def __repr__(self) -> str:
        """One line, since pytest cuts a longer one short."""
        if not self.disagreements:
            return f"<{self}>"
        total = f"wrong on {len(self.disagreements):,} in all"
        return f"<{self._finding()}; {self.patterns()[0]}; {total}>"

    def __str__(self) -> str:
        if not self.disagreements:
            return self._finding()
        report = check(self.disagreements[0].board, self.game)
        return "\n".join([*self._summary(), text(pictures(report)[0]), str(report)])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        if not self.disagreements:
            return f"<p>{escape(str(self))}</p>"
        head, *patterns, call = map(escape, self._summary())
        items = "".join(f"<li>{pattern.strip()}</li>" for pattern in patterns)
        picture = check(self.disagreements[0].board, self.game)._repr_html_()
        code = f"<code style='white-space:pre-wrap'>{call}</code>"
        return f"<p>{head}</p><ul>{items}</ul><p>{code}</p>{picture}"

    def _summary(self) -> list[str]:
        patterns = self.patterns()
        if (more := len(patterns) - _MOST_PATTERNS) > 0:
            patterns[_MOST_PATTERNS:] = [f"and fails on {counted(more, 'more kind')} of board"]
        head = f"wrong on {len(self.disagreements):,} of {counted(self.checked, 'board')}"
        return [head, *(f"  {pattern}" for pattern in patterns), f"smallest: {self._finding()}"]

    def _finding(self) -> str:
        """One line: the smallest failure, if there is one."""
        if not self.disagreements and self._failure:
            return printable(f"it ends in {self._failure!r}")
        if not self.disagreements:
            return (
                f"agrees on {'all ' if self.checked != 1 else ''}{counted(self.checked, 'board')}"
            )
        board, expected, got, given = self.disagreements[0]
        did = f"ends in {got!r}" if isinstance(got, Failure) else f"gave {shown(got)}"
        if isinstance(got, BaseException):
            did = " ".join([f"raised {shown(got)}", *getattr(got, "__notes__", [])[-1:]])
        call = call_text(self._name, given) if self._name else board_name(board)
        return printable(f"{call} {did}, expected {expected!r}")


def verdict_of(found: Comparison) -> str:
    """A program's verdict, in a contest's words."""
    if found:
        return "accepted"
    endings = [*(each.got for each in found.disagreements), found._failure]
    failures = [each for each in endings if isinstance(each, Failure)]
    return failures[-1].kind.removeprefix("a ") if failures else "wrong answer"


def fields_of(found: Comparison) -> dict[str, Any]:
    """A program's result, ready for `json.dumps`."""
    wrong = [
        (str(board), given, expected, str(got))
        for board, expected, got, given in found.disagreements
    ]
    unplaced = [(None, f.given or None, None, str(f)) for f in [found._failure] if f]
    names = ("board", "input", "expected", "got")
    disagreements = [dict(zip(names, each, strict=True)) for each in (*wrong, *unplaced)]
    return {"verdict": verdict_of(found), "checked": found.checked, "disagreements": disagreements}


def call_text(name: str, argument: Any) -> str:
    """A call that can be pasted."""
    return (
        f"{name}(np.array({argument.tolist()}))"
        if hasattr(argument, "shape")
        else f"{name}({argument!r})"
    )


def _kinds(boards: Sequence[Board], game: Game) -> Iterator[str]:
    """For each board, the rules that it breaks, or else how it stands."""
    verdicts = check_many(boards, game)
    masks = zip(*(mask.tolist() for mask in verdicts.broken.values()), strict=True)
    for status, faults in zip(verdicts.status.tolist(), masks, strict=True):
        if status in _VALID:
            yield _VALID[status]
        else:
            names = list(compress(verdicts.broken, faults))
            yield f"that break {'only ' if len(names) == 1 else ''}{listed(names, len(names))}"


def _verb(disagreement: Disagreement) -> str:
    _, expected, got, _ = disagreement
    if isinstance(got, BaseException):
        return f"raises {type(got).__name__} on"
    if isinstance(got, Failure):
        return f"ends in {got.kind} on"
    if isinstance(got, bool) and isinstance(expected, bool):
        return "accepts" if got else "refuses"
    return printable(f"gives {shown(got, 40)} for")


def _shared_lines(boards: list[Board], game: Game) -> Iterator[str]:
    """A line that every one of several boards has, if there is one."""
    shared = set(complete_lines(boards[0], game)) if len(boards) > 2 else set()
    for board in boards:
        shared = shared and shared.intersection(complete_lines(board, game))
    for line in sorted(shared, key=tuple)[:1]:
        yield f", each with a line {place(line, game.rows, game.cols)}"
