"""Reads one board, however it is spelled. Python, the command line and files all come here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, get_args

from ..board import Board
from ..display.words import counted
from ..errors import BoardError, quote
from ..game import MAX_SIDE, NAMED_GAMES, TIC_TAC_TOE, Game, check_game
from .cells import STRAY, Alphabet, Row, symbol_list, token, unwrap
from .cells import Symbols as Symbols
from .grids import Grids
from .printed import bare, is_printed, parse
from .source import MAX_TEXT

CellOrder = Literal["rows", "rows-up", "columns", "columns-up"]
ORDERS = get_args(CellOrder)


def read_board(
    spelling: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: str = "rows",
    any_size: bool = False,
) -> Board:
    """The board that `spelling` describes, or a `BoardError` that says what is wrong with it.

    With `any_size`, a board whose rows are delimited may differ in size from `game`.

    >>> read_board("[1 0 0; 0 -1 0; 0 0 0]", symbols=(1, -1, 0), order="rows-up")
    <Board .../.O./X..>
    """
    check_game(game)
    return reader_of(game, symbols, order, any_size).read(spelling)


class BoardReader:
    """Reads boards of one game, written in one set of symbols and one order."""

    def __init__(
        self, game: Game, symbols: Symbols | None, order: str = "rows", any_size: bool = False
    ) -> None:
        if order not in ORDERS:
            raise ValueError(f"order is one of {', '.join(ORDERS)}, not {quote(order)}")
        self.game, self.symbols, self.order, self.any_size = game, symbols, order, any_size
        self.alphabet, self._area = Alphabet(symbols), game.area
        self._rows, self._cols = self._turned(game.rows, game.cols)  # as they are spelled
        self.grids = Grids(self.alphabet, self._rows, self._cols, any_size)
        plain = (c if c.isalnum() or c in " .-_" else STRAY for c in map(chr, range(128)))
        self._bytes = "".join(map(self.alphabet.mark, plain)).ljust(256, STRAY).encode()
        self._slashed = self._area + self._rows - 1, "/" * (self._rows - 1)
        self._widths = [self._cols] * self._rows

    def read(self, spelling: object) -> Board:
        """The board, or a `BoardError`."""
        if isinstance(spelling, Board):
            self._check_size(spelling.rows, spelling.cols)
            return spelling
        if not self.any_size and (cells := self.plain_cells(spelling)):
            return self._board(self._rows, self._cols, cells)
        if not isinstance(spelling, str):
            return self._read_value(spelling)
        if len(spelling) > MAX_TEXT:
            raise BoardError(f"the text is past the limit of {MAX_TEXT:,} characters")
        try:
            return self._read_text(text := bare(spelling))
        except BoardError:
            for grid, width in self.grids.undecorated(text):
                with suppress(BoardError):
                    board = self._read_text(grid)
                    if width in (None, self._turned(board.rows, board.cols)[1]):
                        return board
            raise

    def cells(self, spelling: object) -> str:
        """The cells of `read(spelling)`."""
        return (self.order == "rows" and self.plain_cells(spelling)) or self.read(spelling).cells

    def plain_cells(self, spelling: object) -> str | None:
        """The marks as spelled, if that is exactly the game's shape with nothing to work out."""
        try:
            if type(spelling) is str:
                length, slashes = self._slashed
                if len(spelling) == length and spelling[self._cols :: self._cols + 1] == slashes:
                    spelling = spelling.replace("/", "")
                if " " in spelling and spelling.strip("XOxo "):
                    return None  # beside other empty cells, spaces may be only gaps
                cells = spelling.encode().translate(self._bytes).decode()
            elif type(spelling) is not tuple and type(spelling) is not list:
                return None
            elif len(spelling) == self._area > 1 and type(spelling[0]) is not list:
                cells = "".join(map(self.alphabet.mark, spelling))
            elif list(map(len, spelling)) != self._widths:
                return None
            elif type(spelling[0]) is str:
                cells = "".join(spelling).encode().translate(self._bytes).decode()
            elif _SEQUENCES.issuperset(map(type, spelling)):
                cells = "".join(map(self.alphabet.mark, chain(*spelling)))
            else:
                return None
        except (TypeError, UnicodeError):
            return None
        return cells if len(cells) == self._area and STRAY not in cells else None

    def can_read(self, spelling: object) -> bool:
        """Whether `spelling` is a board."""
        try:
            self.read(spelling)
        except BoardError:
            return False
        return True

    def game_of(self, board: Board) -> Game:
        """The game, at the size of a board that has been read."""
        return replace(self.game, rows=board.rows, cols=board.cols) if self.any_size else self.game

    def _read_text(self, text: str) -> Board:
        if is_printed(text) and not any(map(is_printed, self.alphabet.marks)):
            return self._read_value(parse(text))
        return self._read_value(text)

    def _read_value(self, value: object) -> Board:
        if isinstance(value, Mapping):
            found = [each for name, each in value.items() if token(name) == "board"]
            if not found:
                raise BoardError(f"the object has no 'board' key, only {quote(list(value))}")
            value = found[0]
        if isinstance(value, str):
            return self._translate(*self.grids.split(value))
        if not isinstance(given := unwrap(value), list | tuple) or not given:
            raise BoardError(f"a board is text or a list of rows, not {quote(value)}")
        items: list[Any] = list(map(unwrap, given))
        if self._are_layers(items):
            return self._read_value([row for layer in items for row in layer])
        if any(isinstance(item, list | tuple) for item in items):
            if strays := [item for item in items if not isinstance(item, str | list | tuple)]:
                raise BoardError(f"a row is text or a list of cells, not {quote(strays[0])}")
            return self._translate(items, flat=False)
        if not all(isinstance(item, str) for item in items) or self._are_cells(items):
            return self._translate([items], flat=True)
        return self._translate(self.grids.split_rows(items), flat=False)

    def _are_layers(self, items: Sequence[object]) -> bool:
        """Whether these are a solid's layers, each a list of rows."""
        layers, turned = self.game.layers, self.order.startswith("columns")
        if layers == 1 or turned or len(items) != layers:
            return False
        rows = [row for item in items if isinstance(item, list | tuple) for row in item]
        if not all(
            isinstance(item, list | tuple) and len(item) * layers == len(rows) for item in items
        ):
            return False
        return not all(isinstance(r, str) and self.grids.is_cell(r) for r in rows) and all(
            isinstance(unwrap(row), str | list | tuple) for row in rows
        )

    def _are_cells(self, items: Sequence[str]) -> bool:
        """Whether these strings are a cell each, as opposed to a row each."""
        if len(items) == self._area:
            return self._area > 1
        if len(items) == self._rows and not any(map(str.strip, items)):
            return False
        return all(self.grids.is_cell(i) and (len(i) < 2 or i == i.strip()) for i in items)

    def _translate(self, rows: Sequence[Row], flat: bool) -> Board:
        if flat:
            rows = self._fold(rows[0])
        if not any(rows):
            raise BoardError("the board has no cells")
        widths = list(map(len, rows))
        if len(set(widths)) > 1:
            width = max(widths) if self.any_size else self._cols
            number = next(number for number, found in enumerate(widths) if found != width)
            raise BoardError(
                f"row {number} (counting from 0), {quote(rows[number])}, "
                f"has {counted(widths[number], 'cell')}, not {width}; write empty cells as dots"
            )
        self._check_size(*self._turned(len(rows), widths[0]))
        return self._board(len(rows), widths[0], self.alphabet.translate(rows))

    def _fold(self, cells: Row) -> Sequence[Row]:
        """Cut a flat run of cells into rows."""
        game = self.game
        if self.any_size and game.k > max(game.rows, game.cols):
            raise BoardError("the rows are not delimited, so the size is unknown; give --size")
        if len(cells) != game.area:
            named = [name for name, known in self._known_games() if known.area == len(cells)]
            raise BoardError(
                f"{counted(len(cells), 'cell')} found, {game.area} expected for "
                f"{game.rows}x{game.cols}{''.join(f'; for that many, use {n}' for n in named)}"
            )
        return [cells[start : start + self._cols] for start in range(0, game.area, self._cols)]

    def _board(self, rows: int, cols: int, cells: str) -> Board:
        """The board whose spelling has this shape and these marks."""
        if self.order == "rows":
            return Board(rows, cols, cells)
        lines = list(Board(rows, cols, cells))
        if self.order.startswith("columns"):
            lines = [cells[place::cols] for place in range(cols)]
        lines = lines[::-1] if self.order.endswith("-up") else lines
        return Board(len(lines), len(lines[0]), "".join(lines))

    def _turned(self, rows: int, cols: int) -> tuple[int, int]:
        return (cols, rows) if self.order.startswith("columns") else (rows, cols)

    def _check_size(self, rows: int, cols: int) -> None:
        game = self.game
        if max(rows, cols) > MAX_SIDE:
            raise BoardError(f"the board is past the limit of {MAX_SIDE}x{MAX_SIDE}")
        if self.any_size and game.variants:
            try:
                replace(game, rows=rows, cols=cols)
            except ValueError as error:
                raise BoardError(error) from None
        if self.any_size or (rows, cols) == (game.rows, game.cols):
            return
        named = [name for name, g in self._known_games() if (g.rows, g.cols) == (rows, cols)]
        flag, argument = (" --gravity", ", gravity=True") if game.gravity else ("", "")
        other = f"--size {rows}x{cols} -k N{flag} or Game({rows}, {cols}, k{argument})"
        raise BoardError(
            f"the board is {rows}x{cols}, but the game is {game.rows}x{game.cols}; "
            f"choose that game with {named[0] if named else other}"
        )

    def _known_games(self) -> list[tuple[str, Game]]:
        """How to ask for each named game that would drop neither gravity nor a variant."""
        game = self.game
        games = [(n, g) for n, g in NAMED_GAMES.items() if g.gravity >= game.gravity]
        games = [
            (n, g)
            for n, g in games
            if g.exact == game.exact and game.variants.items() <= g.variants.items()
        ]
        return [(f"--game {n} or {n.upper().replace('-', '_')}", game) for n, game in games]


_SEQUENCES = {list, tuple}
_remembered_reader = lru_cache(maxsize=64)(BoardReader)


def reader_of(
    game: Game, symbols: Symbols | None, order: str = "rows", any_size: bool = False
) -> BoardReader:
    """A reader, which is made only once for the same settings."""
    if symbols is not None and not isinstance(symbols, str):
        symbols = tuple(map(token, symbol_list(symbols)))
    return _remembered_reader(game, symbols, order, any_size)
