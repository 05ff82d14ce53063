"""Contest input to contest output. A format is how to read the boards and what to say of each."""

from collections.abc import Callable
from itertools import compress, count
from typing import TextIO

from .board import Board, bitboards
from .errors import BoardError, quote
from .evaluator import keeps_all
from .game import MAX_SIDE, TIC_TAC_TOE, Game
from .rules import RULES
from .source import read_all

MAX_BOARDS = 20_000
_MAX_INPUT = 2 * MAX_SIDE**2

_Reader = Callable[["_Lines"], tuple[Game, list[str]]]
_Speaker = Callable[[Game, list[str]], list[str]]


def judge(stream: TextIO, format: str) -> str:
    """The whole output. A fault anywhere raises `BoardError` before any board is answered."""
    read, speak = FORMATS[format]
    game, boards = read(_Lines(read_all(stream, _MAX_INPUT)))
    return "\n".join([*speak(game, boards), ""])


class _Lines:
    """The lines that are not blank, with their numbers."""

    def __init__(self, text: str) -> None:
        lines = list(map(str.strip, text.split("\n")))
        self.texts, self.numbers = list(filter(None, lines)), list(compress(count(1), lines))
        if not self.texts:
            raise BoardError("line 1: the input is empty")

    def header(self, wanted: str, length: int, least: int, most: int) -> list[int]:
        """The `length` numbers on the first line."""
        words = self.texts[0].split(maxsplit=length)
        if len(words) == length and all(word.isdecimal() and len(word) < 10 for word in words):
            values = list(map(int, words))
            if least <= min(values) and max(values) <= most:
                return values
        raise self._fault(0, f"expected {wanted}, not {quote(self.texts[0])}")

    def rows(self, start: int, total: int, width: int, symbols: str = "XO.xo") -> list[str]:
        """The `total` lines from `start` on, which must be the last and hold `width` cells each."""
        rows = self.texts[start : start + total]
        strays = "".join(rows).translate(str.maketrans("", "", symbols))
        if strays or set(map(len, rows)) != {width}:
            for index, row in enumerate(rows, start):  # slow, so only to find the fault
                if stray := row.strip(symbols):
                    raise self._fault(index, f"{quote(stray[0])} is not X, O or a dot")
                if len(row) != width:
                    raise self._fault(index, f"expected {width} cells, found {len(row)}")
        due = f"line {self.numbers[0]} promises {total}" if start else f"a board has {total} rows"
        if len(self.texts) > start + total:
            raise self._fault(start + total, f"one line too many; {due}")
        if len(rows) < total:
            end = self.numbers[-1] + 1
            raise BoardError(f"line {end}: the input ends after {len(rows)}, but {due}")
        return list(map(str.upper, rows))

    def _fault(self, index: int, problem: str) -> BoardError:
        return BoardError(f"line {self.numbers[index]}: {problem}")


def _counted_boards(lines: _Lines) -> tuple[Game, list[str]]:
    (total,) = lines.header(f"the number of boards, up to {MAX_BOARDS}", 1, 0, MAX_BOARDS)
    return TIC_TAC_TOE, lines.rows(1, total, TIC_TAC_TOE.area)


def _sized_grid(lines: _Lines) -> tuple[Game, list[str]]:
    side, k = lines.header(f"n and k, from 1 to {MAX_SIDE}", 2, 1, MAX_SIDE)
    return Game(side, side, k), ["".join(lines.rows(1, side, side))]


def _bare_grid(lines: _Lines) -> tuple[Game, list[str]]:
    rows = lines.rows(0, TIC_TAC_TOE.rows, TIC_TAC_TOE.cols, symbols="XO.xo0")
    return TIC_TAC_TOE, ["".join(rows).replace("0", "O")]


def _yes_or_no(game: Game, boards: list[str]) -> list[str]:
    distinct = list(set(boards))
    verdicts = map(keeps_all(RULES, game), bitboards(distinct, "X"), bitboards(distinct, "O"))
    valid = set(compress(distinct, verdicts))
    return ["yes" if board in valid else "no" for board in boards]


def _in_words(**words: str) -> _Speaker:
    """Say the word for each board's status, or for the player to move."""

    def speak(game: Game, boards: list[str]) -> list[str]:
        from .validator import check

        reports = (check(Board(game.rows, game.cols, cells), game) for cells in boards)
        return [words[report.to_move or report.status] for report in reports]

    return speak


FORMATS: dict[str, tuple[_Reader, _Speaker]] = {
    "ccchk": (_counted_boards, _yes_or_no),
    "kattis": (
        _sized_grid,
        _in_words(
            x_won="X WINS", o_won="O WINS", draw="DRAW",
            X="IN PROGRESS", O="IN PROGRESS", unreachable="ERROR",
        ),
    ),
    "codeforces": (
        _bare_grid,
        _in_words(
            x_won="the first player won", o_won="the second player won", draw="draw",
            X="first", O="second", unreachable="illegal",
        ),
    ),
}  # fmt: skip
