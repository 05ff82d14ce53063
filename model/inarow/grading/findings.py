"""Where someone's code disagrees with the truth, and what those boards have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import compress
from typing import Any, NamedTuple, cast

from ..board import Board, Cell, board_name
from ..bulk.many import check_many
from ..display.text import text
from ..display.words import counted, listed, place, printable
from ..game import Game
from ..geometry import complete_lines
from ..play import played_game
from ..referee import replay
from ..report import Report, pictures
from ..validator import check
from .leetcode import shown

CRASH = "a crash"
TIMEOUT = "a timeout"
FLOOD = "too much output"
INCOMPLETE = "incomplete"  # no answer was wrong, but the time ran out before all were given

_MOST_PATTERNS = 4  # in a summary; `patterns()` has them all
_FEWEST_BOARDS_FOR_A_SHARED_LINE = 3  # two boards often share one by chance
_KINDS_OF_VALID_BOARD = {
    "x_won": "in which X has won",
    "o_won": "in which O has won",
    "draw": "that are drawn",
    "pending": "that are unfinished",
}


class Failure(NamedTuple):
    """What a program did in place of answering."""

    kind: str  # CRASH, TIMEOUT, FLOOD or INCOMPLETE
    detail: str
    given: str = ""  # the input, if that is no single board

    def __repr__(self) -> str:
        return f"{self.kind} ({self.detail})"


class Disagreement(NamedTuple):
    """A board on which some code is wrong. `Comparison.disagreements` lists them.

    Attributes:
        board: The board.
        expected: The right answer.
        got: What the code gave, or the exception that it raised.
        given: The argument or input that it had, ready to paste.

    >>> from inarow.testing import compare
    >>> compare(lambda rows: True, Game(1, 2, 2)).disagreements[0]
    Disagreement(board=<Board O.>, expected=False, got=True, given=['O '])
    """

    board: Board
    expected: object
    got: object
    given: object


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` finds. It is true if some boards were tried, and the code agreed on all.

    Attributes:
        game: The game that the boards are of.
        disagreements: Each board on which the code is wrong, fewest marks first.
        solution: After `compare_source`, the class that the text defined, if it did; or else None.

    >>> from inarow.testing import compare
    >>> found = compare(lambda rows: True, Game(1, 2, 2))
    >>> bool(found), found.checked, len(found.disagreements)
    (False, 9, 4)
    """

    game: Game
    disagreements: list[Disagreement]
    _boards: Sequence[Board]
    _name: str | None  # of the function; None for a program
    _failure: Failure | None = None  # one for which no board is to blame
    _is_of_moves: bool = False  # whether the code was given each game's moves, and not its board
    _earlier_boards: int = 0  # in the input on which a program first fails, if it passes alone
    _passes_afresh: bool = False  # whether the smallest failure is right, when it is the first call
    solution: Any = None

    @property
    def checked(self) -> int:
        """How many boards were tried."""
        return len(self._boards)

    def __bool__(self) -> bool:
        return self.checked > 0 and not (self.disagreements or self._failure)

    def patterns(self) -> list[str]:
        """What the failures have in common, the commonest first."""
        kinds = dict(zip(self._boards, _kinds(self._boards, self.game), strict=True))
        totals = Counter(kinds.values())
        groups = defaultdict[tuple[str, str], list[Board]](list)
        for each in self.disagreements:
            groups[_verb(each), kinds[each.board]].append(each.board)
        found = []
        for (verb, kind), boards in sorted(groups.items(), key=lambda group: -len(group[1])):
            which = _share_of(len(boards), totals[kind], kind)
            found.append(f"{verb} {which}{_shared_line(boards, self.game)}")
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
        report = self._report()
        return "\n".join([*self._summary(), text(pictures(report)[0]), str(report)])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        if not self.disagreements:
            return f"<p>{escape(str(self))}</p>"
        head, *patterns, call = map(escape, self._summary())
        items = "".join(f"<li>{pattern.strip()}</li>" for pattern in patterns)
        picture = self._report()._repr_html_()
        code = f"<code style='white-space:pre-wrap'>{call}</code>"
        return f"<p>{head}</p><ul>{items}</ul><p>{code}</p>{picture}"

    def _report(self) -> Report:
        """The report on the smallest failure. Where that is a game, its witness is that game."""
        board, _, _, given = self.disagreements[0]
        if not self._is_of_moves:
            return check(board, self.game)
        moves = cast(list[Cell], given)
        return replay(moves, played_game(board, moves, self.game))

    def _summary(self) -> list[str]:
        patterns = self.patterns()
        more = len(patterns) - _MOST_PATTERNS
        if more > 0:
            patterns[_MOST_PATTERNS:] = [f"and fails on {counted(more, 'more kind')} of board"]
        indented = [f"  {pattern}" for pattern in patterns]
        return [self._head(), *indented, f"smallest: {self._finding()}"]

    def _head(self) -> str:
        return f"wrong on {len(self.disagreements):,} of {counted(self.checked, 'board')}"

    def _caveat(self) -> str:
        """What to add, if the smallest failure would not fail again when it is pasted."""
        if not self._passes_afresh:
            return ""
        return (
            "; run afresh, that call is right, so the answer depends on earlier calls or on chance"
        )

    def _finding(self) -> str:
        """One line: the smallest failure, if there is one."""
        if self.disagreements:
            board, expected, got, given = self.disagreements[0]
            call = call_text(self._name, given) if self._name else board_name(board)
            if self._earlier_boards > 0:
                call += f", after {counted(self._earlier_boards, 'other board')} in the same input,"
            return printable(f"{call} {_what_it_did(got)}, expected {expected!r}{self._caveat()}")
        if self._failure and self._failure.kind == INCOMPLETE:
            return self._failure.detail
        if self._failure:
            return printable(f"it ends in {self._failure!r}")
        if self.checked == 0:
            return "no board fits the options given, so nothing was tried"
        if self.checked == 1:
            return "agrees on 1 board"
        return f"agrees on all {self.checked:,} boards"


def verdict_of(found: Comparison) -> str:
    """A program's verdict, in a contest's words."""
    if found:
        return "accepted"
    endings = [*(each.got for each in found.disagreements), found._failure]
    failures = [each for each in endings if isinstance(each, Failure)]
    return failures[-1].kind.removeprefix("a ") if failures else "wrong answer"


def fields_of(found: Comparison) -> dict[str, Any]:
    """A program's result, ready for `json.dumps`."""
    disagreements = [
        {"board": str(board), "input": given, "expected": expected, "got": str(got)}
        for board, expected, got, given in found.disagreements
    ]
    failure = found._failure
    if failure is not None and failure.kind != INCOMPLETE:
        given = failure.given or None
        disagreements.append({"board": None, "input": given, "expected": None, "got": str(failure)})
    return {"verdict": verdict_of(found), "checked": found.checked, "disagreements": disagreements}


def call_text(name: str, argument: Any) -> str:
    """A call that can be pasted."""
    if isinstance(argument, Board):
        return f"{name}(Board({argument.rows}, {argument.cols}, {argument.cells!r}))"
    if hasattr(argument, "shape"):
        return f"{name}(np.array({argument.tolist()}))"
    return f"{name}({argument!r})"


def _kinds(boards: Sequence[Board], game: Game) -> Iterator[str]:
    """For each board, the rules that it breaks, or else how it stands."""
    verdicts = check_many(boards, game)
    faults_by_board = zip(*(mask.tolist() for mask in verdicts.broken.values()), strict=True)
    for status, faults in zip(verdicts.status.tolist(), faults_by_board, strict=True):
        if status in _KINDS_OF_VALID_BOARD:
            yield _KINDS_OF_VALID_BOARD[status]
        else:
            names = list(compress(verdicts.broken, faults))
            yield f"that break {'only ' if len(names) == 1 else ''}{listed(names, len(names))}"


def _share_of(some: int, total: int, kind: str) -> str:
    """As in "3 of the 16 boards that are drawn"."""
    if total == 1:
        singular = kind.replace(" are ", " is ").replace("break ", "breaks ")
        return f"the one board {singular}"
    share = "all" if some == total else f"{some:,} of the"
    return f"{share} {total:,} boards {kind}"


def _what_it_did(got: object) -> str:
    if isinstance(got, Failure):
        return f"ends in {got!r}"
    if isinstance(got, BaseException):
        where = getattr(got, "__notes__", [])[-1:]
        return " ".join([f"raised {shown(got)}", *where])
    return f"gave {shown(got)}"


def _verb(disagreement: Disagreement) -> str:
    """What the code does with a kind of board, as in "accepts" or "raises KeyError on"."""
    got = disagreement.got
    if isinstance(got, BaseException):
        return f"raises {type(got).__name__} on"
    if isinstance(got, Failure):
        return f"ends in {got.kind} on"
    if isinstance(got, bool) and isinstance(disagreement.expected, bool):
        return "accepts" if got else "refuses"
    return printable(f"gives {shown(got, 40)} for")


def _shared_line(boards: list[Board], game: Game) -> str:
    """A clause that names a line which all the boards have, or nothing."""
    if len(boards) < _FEWEST_BOARDS_FOR_A_SHARED_LINE:
        return ""
    shared = set(complete_lines(boards[0], game))
    for board in boards:
        shared.intersection_update(complete_lines(board, game))
        if not shared:
            return ""
    return f", each with a line {place(min(shared, key=tuple), game.rows, game.cols)}"
