"""Contest input to contest output. A format is how to read the boards and what to say of each."""

from collections.abc import Callable
from itertools import compress
from operator import itemgetter
from typing import TextIO

from .board import Board, bitboards
from .errors import BoardError, quote
from .evaluator import keeps_all
from .game import MAX_SIDE, TIC_TAC_TOE, Game
from .rules import RULES
from .source import Line, read_all

MAX_BOARDS = 20_000
_MAX_INPUT = 2 * MAX_SIDE**2

_Reader = Callable[[list[Line]], tuple[Game, list[str]]]
_Speaker = Callable[[Game, list[str]], list[str]]


def judge(stream: TextIO, format: str) -> str:
    """The whole output. A fault anywhere raises `BoardError` before any board is answered."""
    text = read_all(stream, _MAX_INPUT)
    lines = list(filter(itemgetter(1), enumerate(map(str.strip, text.split("\n")), 1)))
    if not lines:
        raise BoardError("line 1: the input is empty")
    read, speak = FORMATS[format]
    return "\n".join([*speak(*read(lines)), ""])


def _counted_boards(lines: list[Line]) -> tuple[Game, list[str]]:
    (total,) = _header(lines[0], f"the number of boards, up to {MAX_BOARDS}", 1, 0, MAX_BOARDS)
    return TIC_TAC_TOE, _rows(lines, 1, total, TIC_TAC_TOE.area)


def _sized_grid(lines: list[Line]) -> tuple[Game, list[str]]:
    side, k = _header(lines[0], f"n and k, from 1 to {MAX_SIDE}", 2, 1, MAX_SIDE)
    return Game(side, side, k), ["".join(_rows(lines, 1, side, side))]


def _bare_grid(lines: list[Line]) -> tuple[Game, list[str]]:
    lettered = [(number, text.replace("0", "O")) for number, text in lines]
    return TIC_TAC_TOE, ["".join(_rows(lettered, 0, TIC_TAC_TOE.rows, TIC_TAC_TOE.cols))]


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


def _header(line: Line, wanted: str, count: int, least: int, most: int) -> list[int]:
    number, text = line
    words = text.split(maxsplit=count)
    if len(words) == count and all(word.isdecimal() and len(word) < 10 for word in words):
        values = list(map(int, words))
        if least <= min(values) and max(values) <= most:
            return values
    raise BoardError(f"line {number}: expected {wanted}, not {quote(text)}")


def _rows(lines: list[Line], start: int, total: int, width: int) -> list[str]:
    """The `total` lines from `start` on, which must be the last and hold `width` cells each."""
    body = lines[start:]
    for number, text in body[:total]:
        if stray := text.strip("XO.xo"):
            raise BoardError(f"line {number}: {quote(stray[0])} is not X, O or a dot")
        if len(text) != width:
            raise BoardError(f"line {number}: expected {width} cells, found {len(text)}")
    wanted = f"line {lines[0][0]} promises {total}" if start else f"a board has {total} rows"
    if len(body) > total:
        raise BoardError(f"line {body[total][0]}: one line too many; {wanted}")
    if len(body) < total:
        raise BoardError(f"line {lines[-1][0] + 1}: the input ends after {len(body)}, but {wanted}")
    return [text.upper() for _, text in body]
