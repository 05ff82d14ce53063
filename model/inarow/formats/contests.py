"""Contest formats: how each writes its boards, and the word that it expects for each answer."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from typing import NamedTuple

from ..board import Board
from ..errors import BoardError, quote
from ..game import MAX_SIDE, TIC_TAC_TOE, Game

MAX_CONTEST_BOARDS = 20_000
MAX_INPUT = 2 * MAX_SIDE**2


class Contest(NamedTuple):
    """One contest's input and output."""

    parse: Callable[["_Lines"], tuple[Game, list[str]]]
    write: Callable[[Sequence[Board], Game], str]  # one input file
    most_boards: int  # in one input
    words: dict[str, str] | None = None  # by status, or player to move; or None for yes and no

    def read(self, text: str) -> tuple[Game, list[str]]:
        """The game and each board's cells. A fault anywhere raises `BoardError`."""
        return self.parse(_Lines(text))


class _Lines:
    """The lines that are not blank, with their numbers."""

    def __init__(self, text: str) -> None:
        lines = list(map(str.strip, text.split("\n")))
        self.texts = list(filter(None, lines))
        self.numbers = list(compress(count(1), lines))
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
                self._check_row(index, row, width, symbols)
        due = f"line {self.numbers[0]} promises {total}" if start else f"a board has {total} rows"
        if len(self.texts) > start + total:
            raise self._fault(start + total, f"one line too many; {due}")
        if len(rows) < total:
            end = self.numbers[-1] + 1
            raise BoardError(f"line {end}: the input ends after {len(rows)}, but {due}")
        return list(map(str.upper, rows))

    def _check_row(self, index: int, row: str, width: int, symbols: str) -> None:
        strays = row.strip(symbols)
        if strays:
            raise self._fault(index, f"{quote(strays[0])} is not X, O or a dot")
        if len(row) != width:
            raise self._fault(index, f"expected {width} cells, found {len(row)}")

    def _fault(self, index: int, problem: str) -> BoardError:
        return BoardError(f"line {self.numbers[index]}: {problem}")


def _counted_boards(lines: _Lines) -> tuple[Game, list[str]]:
    (total,) = lines.header(
        f"the number of boards, up to {MAX_CONTEST_BOARDS}", 1, 0, MAX_CONTEST_BOARDS
    )
    return TIC_TAC_TOE, lines.rows(1, total, TIC_TAC_TOE.area)


def _sized_grid(lines: _Lines) -> tuple[Game, list[str]]:
    side, k = lines.header(f"n and k, from 1 to {MAX_SIDE}", 2, 1, MAX_SIDE)
    return Game(side, side, k), ["".join(lines.rows(1, side, side))]


def _bare_grid(lines: _Lines) -> tuple[Game, list[str]]:
    rows = lines.rows(0, TIC_TAC_TOE.rows, TIC_TAC_TOE.cols, symbols="XO.xo0")
    return TIC_TAC_TOE, ["".join(rows).replace("0", "O")]


def _write_counted(boards: Sequence[Board], game: Game) -> str:
    return "\n".join([str(len(boards)), *(board.cells for board in boards), ""])


def _write_sized(boards: Sequence[Board], game: Game) -> str:
    return "\n".join([f"{game.rows} {game.k}", *boards[0], ""])


def _write_bare(boards: Sequence[Board], game: Game) -> str:
    return "\n".join([*boards[0], ""]).replace("O", "0")


CONTESTS = {
    "ccchk": Contest(_counted_boards, _write_counted, MAX_CONTEST_BOARDS),
    "kattis": Contest(_sized_grid, _write_sized, 1, {
        "x_won": "X WINS", "o_won": "O WINS", "draw": "DRAW",
        "X": "IN PROGRESS", "O": "IN PROGRESS", "unreachable": "ERROR",
    }),
    "codeforces": Contest(_bare_grid, _write_bare, 1, {
        "x_won": "the first player won", "o_won": "the second player won", "draw": "draw",
        "X": "first", "O": "second", "unreachable": "illegal",
    }),
}  # fmt: skip


def contest_named(name: str, game: Game | None = None) -> Contest:
    """That format, if there is one and it can hold boards of `game`."""
    if name not in CONTESTS:
        raise ValueError(f"no format is named {quote(name)}; try {', '.join(CONTESTS)}")
    if game is not None:
        _check_holds(name, game)
    return CONTESTS[name]


def _check_holds(name: str, game: Game) -> None:
    if name != "kattis":
        if game != TIC_TAC_TOE:
            raise ValueError(f"the {name} format holds only tic-tac-toe, not {game}")
    elif game != Game(game.rows, game.rows, game.k):
        raise ValueError(
            f"the {name} format holds only plain square games with X first, not {game}"
        )
    elif game.k > game.rows:
        raise ValueError(f"the {name} format needs k to be at most n, and this game is {game}")
