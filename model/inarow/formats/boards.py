"""Reads one board, however it is spelled. Python, the command line and files all come here."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, get_args

from ..board import Board, BoardLike
from ..display.words import counted
from ..errors import BoardError, option, quote
from ..game import MAX_SIDE, NAMED_GAMES, TIC_TAC_TOE, Game, check_game
from .cells import STRAY, Alphabet, Row, symbol_list, token, unwrap, with_plain_dashes
from .cells import Symbols as Symbols
from .decorations import undecorated
from .fences import outside_the_fence
from .grid_text import Grids
from .printed import bare, is_printed, parse
from .source import MAX_TEXT

CellOrder = Literal["rows", "rows-up", "columns", "columns-up"]
ORDERS: tuple[CellOrder, ...] = get_args(CellOrder)

_SEQUENCES = {list, tuple}
_WORDS_IN_PROSE = re.compile(r"[\w./-]+")
_LISTS_IN_PROSE = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*+\]")


def read_board(
    spelling: BoardLike,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
    any_size: bool = False,
) -> Board:
    """Read a board, without judging it.

    Args:
        spelling: Text such as "XO./.X./...", a list of rows or of cells, an array, or a `Board`.
        game: The game, which gives the size.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.
        any_size: Whether a board whose rows are delimited may differ in size from `game`.

    Returns:
        The `Board`.

    Raises:
        BoardError: If `spelling` is not a board of this game. It says what is wrong.

    >>> read_board("[1 0 0; 0 -1 0; 0 0 0]", symbols=(1, -1, 0), order="rows-up")
    <Board .../.O./X..>
    """
    check_game(game)
    return reader_of(game, symbols, order, any_size).read(spelling)


class BoardReader:
    """Reads boards of one game, written in one set of symbols and one order."""

    def __init__(
        self, game: Game, symbols: Symbols | None, order: CellOrder = "rows", any_size: bool = False
    ) -> None:
        if order not in ORDERS:
            raise ValueError(f"order is one of {', '.join(ORDERS)}, not {quote(order)}")
        self.game = game
        self.symbols = symbols
        self.order = order
        self.any_size = any_size
        self.alphabet = Alphabet(symbols)
        self._symbols_look_printed = any(map(is_printed, self.alphabet.marks))
        self._area = game.area
        self._rows, self._cols = self._turned(game.rows, game.cols)  # as they are spelled
        self.grids = Grids(self.alphabet, self._rows, self._cols, any_size)

        # What the commonest spellings are recognised and read by.
        self._marks_of_bytes = _marks_of_bytes(self.alphabet)
        self._slashes = "/" * (self._rows - 1)
        self._length_with_slashes = self._area + len(self._slashes)
        self._widths = [self._cols] * self._rows

    def read(self, spelling: object) -> Board:
        """The board, or a `BoardError`."""
        if isinstance(spelling, Board):
            self._check_size(spelling.rows, spelling.cols)
            return spelling
        cells = None if self.any_size else self.plain_cells(spelling)
        if cells is not None:
            return self._board(self._rows, self._cols, cells)
        if not isinstance(spelling, str):
            return self._read_value(spelling)
        if len(spelling) > MAX_TEXT:
            raise BoardError(f"the text is past the limit of {MAX_TEXT:,} characters")
        if any(map(self._shows_a_board, outside_the_fence(spelling))):
            raise BoardError("there is a board outside the code fence; give one board alone")
        text = with_plain_dashes(bare(spelling))
        try:
            return self._read_text(text)
        except BoardError:
            board = self._read_without_decorations(text)
            if board is None:
                raise
            return board

    def cells(self, spelling: object) -> str:
        """The board's marks, row by row. Where it can, this saves making a `Board`."""
        cells = self.plain_cells(spelling) if self.order == "rows" else None
        return self.read(spelling).cells if cells is None else cells

    def plain_cells(self, spelling: object) -> str | None:
        """The marks as spelled, if that is exactly the game's shape with nothing to work out."""
        try:
            if type(spelling) is str:
                has_room_for_slashes = len(spelling) == self._length_with_slashes
                if has_room_for_slashes and spelling[self._cols :: self._cols + 1] == self._slashes:
                    spelling = spelling.replace("/", "")
                if " " in spelling and spelling.strip("XOxo "):
                    return None  # beside other empty cells, spaces may be only gaps
                cells = spelling.encode().translate(self._marks_of_bytes).decode()
            elif type(spelling) is not tuple and type(spelling) is not list:
                return None
            elif len(spelling) == self._area > 1 and type(spelling[0]) is not list:
                cells = "".join(map(self.alphabet.mark, spelling))
            elif list(map(len, spelling)) != self._widths:
                return None
            elif type(spelling[0]) is str:
                cells = "".join(spelling).encode().translate(self._marks_of_bytes).decode()
            elif _SEQUENCES.issuperset(map(type, spelling)):
                cells = "".join(map(self.alphabet.mark, chain(*spelling)))
            else:
                return None
        except (TypeError, UnicodeError):
            return None
        return cells if len(cells) == self._area and STRAY not in cells else None

    def all_plain_cells(self, spellings: list[Any]) -> list[str] | None:
        """`plain_cells` of many at once, if each is a character for each cell, with no space."""
        area = self._area
        kinds = set(map(type, spellings))
        if kinds not in ({str}, {tuple}) or set(map(len, spellings)) != {area} or area == 1:
            return None
        try:
            if kinds == {str}:
                text = "".join(spellings)
            else:
                cells = list(chain.from_iterable(spellings))
                text = "".join(cells) if "" not in cells else ""
            marks = text.encode().translate(self._marks_of_bytes).decode()
        except (TypeError, UnicodeError):
            return None
        if len(marks) != area * len(spellings) or STRAY in marks or " " in text:
            return None
        return [marks[start : start + area] for start in range(0, len(marks), area)]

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

    def _shows_a_board(self, prose: str) -> bool:
        """Whether any word, list, line or run of lines is a board. Dots or dashes alone are not."""
        pieces = _LISTS_IN_PROSE.findall(prose)
        for word in _WORDS_IN_PROSE.findall(prose):
            pieces += [word, word.removesuffix(".")]
        lines = [line.rpartition(":")[2] for line in prose.split("\n")]
        for height in (1, self._rows, 2 * self._rows - 1):  # the last has rulers between its rows
            starts = range(len(lines) - height + 1)
            pieces += ["\n".join(lines[start : start + height]) for start in starts]
        return any(self.can_read(each) for each in set(pieces) if re.search(r"[^\W_]|/", each))

    def _read_without_decorations(self, text: str) -> Board | None:
        for grid in undecorated(text, self.grids):
            with suppress(BoardError):
                board = self._read_text(grid.text)
                _, spelled_cols = self._turned(board.rows, board.cols)
                if grid.labelled_cols in (None, spelled_cols):
                    return board
        return None

    def _read_text(self, text: str) -> Board:
        if is_printed(text) and not self._symbols_look_printed:
            return self._read_value(parse(text))
        return self._read_value(text)

    def _read_value(self, value: object) -> Board:
        if isinstance(value, Mapping):
            value = _under_the_board_key(value)
        if isinstance(value, str):
            rows, is_flat = self.grids.split(value)
            return self._read_rows(self._folded(rows[0]) if is_flat else rows)
        given = unwrap(value)
        if not isinstance(given, list | tuple) or not given:
            raise BoardError(f"a board is text or a list of rows, not {quote(value)}")
        return self._read_list(list(map(unwrap, given)))

    def _read_list(self, items: list[Any]) -> Board:
        if self._are_layers(items):
            return self._read_value([row for layer in items for row in layer])
        if any(isinstance(item, list | tuple) for item in items):
            for item in items:
                if not isinstance(item, str | list | tuple):
                    raise BoardError(f"a row is text or a list of cells, not {quote(item)}")
            return self._read_rows(items)
        if all(isinstance(item, str) for item in items) and not self._are_cells(items):
            return self._read_rows(self.grids.split_rows(items))
        return self._read_rows(self._folded(items))

    def _are_layers(self, items: list[Any]) -> bool:
        """Whether these are a solid's layers, each a list of rows."""
        layers = self.game.layers
        if layers == 1 or self.order.startswith("columns") or len(items) != layers:
            return False
        if not all(isinstance(item, list | tuple) and len(item) == len(items[0]) for item in items):
            return False
        rows = [row for layer in items for row in layer]
        if all(isinstance(row, str) and self.grids.is_cell(row) for row in rows):
            return False
        return all(isinstance(unwrap(row), str | list | tuple) for row in rows)

    def _are_cells(self, items: Sequence[str]) -> bool:
        """Whether these strings are a cell each, as opposed to a row each."""
        if len(items) == self._area:
            return self._area > 1
        are_blank_rows = len(items) == self._rows and not any(map(str.strip, items))
        if are_blank_rows:
            return False
        is_any_padded = any(len(item) > 1 and item != item.strip() for item in items)
        return not is_any_padded and all(map(self.grids.is_cell, items))

    def _read_rows(self, rows: Sequence[Row]) -> Board:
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
        if isinstance(rows[0][0], list | tuple):
            shape = len(rows), widths[0], len(rows[0][0])
            raise BoardError(
                f"the lists are nested too deeply for one board, in the shape {shape}; "
                "a board is rows of cells, and one-hot planes must be converted first"
            )
        self._check_size(*self._turned(len(rows), widths[0]))
        return self._board(len(rows), widths[0], self.alphabet.translate(rows))

    def _folded(self, cells: Row) -> Sequence[Row]:
        """A flat run of cells, cut into rows."""
        game = self.game
        if self.any_size and game.k > max(game.rows, game.cols):
            size = option("a game of that size", "--size")
            raise BoardError(f"the rows are not delimited, so the size is unknown; give {size}")
        if len(cells) != game.area:
            size = f"{game.rows}x{game.cols}"
            found = f"{counted(len(cells), 'cell')} found, {game.area} expected for {size}"
            names = [
                _asked_for(name)
                for name, known in named_games_like(game)
                if known.area == len(cells)
            ]
            raise BoardError(found, *(f"for that many, use {name}" for name in names))
        return [cells[start : start + self._cols] for start in range(0, game.area, self._cols)]

    def _board(self, rows: int, cols: int, cells: str) -> Board:
        """The board whose spelling has this shape and these marks."""
        spelled = Board(rows, cols, cells)
        if self.order == "rows":
            return spelled
        lines = list(spelled)
        if self.order.startswith("columns"):
            lines = [cells[place::cols] for place in range(cols)]
        if self.order.endswith("-up"):
            lines.reverse()
        return Board(len(lines), len(lines[0]), "".join(lines))

    def _turned(self, rows: int, cols: int) -> tuple[int, int]:
        """A board's shape from its spelling's, or the other way about."""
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
        if not self.any_size and (rows, cols) != (game.rows, game.cols):
            raise BoardError(
                f"the board is {rows}x{cols}, but the game is {game.rows}x{game.cols}",
                f"choose that game with {self._how_to_choose(rows, cols)}",
            )

    def _how_to_choose(self, rows: int, cols: int) -> str:
        """What to write for a game like this one, of that size."""
        for name, known in named_games_like(self.game):
            if (known.rows, known.cols) == (rows, cols):
                return _asked_for(name)
        if self.game.gravity:
            flags = f"--size {rows}x{cols} -k N --gravity"
            return option(f"Game({rows}, {cols}, k, gravity=True)", flags)
        return option(f"Game({rows}, {cols}, k)", f"--size {rows}x{cols} -k N")


def named_games_like(game: Game) -> list[tuple[str, Game]]:
    """Each named game that would drop neither this one's gravity nor a variant, with its name."""
    found = []
    for name, known in NAMED_GAMES.items():
        keeps_gravity = known.gravity or not game.gravity
        keeps_variants = game.variants.items() <= known.variants.items()
        if keeps_gravity and keeps_variants and known.exact == game.exact:
            found.append((name, known))
    return found


def _asked_for(name: str) -> str:
    return option(name.upper().replace("-", "_"), f"--game {name}")


def _under_the_board_key(mapping: Mapping[object, object]) -> object:
    for key, value in mapping.items():
        if token(key) == "board":
            return value
    raise BoardError(f"the object has no 'board' key, only {quote(list(mapping))}")


def _marks_of_bytes(alphabet: Alphabet) -> bytes:
    """A table for `bytes.translate`. What might be a delimiter, or is not ASCII, is a stray."""
    characters = map(chr, range(128))
    marks = (alphabet.mark(c) if c.isalnum() or c in " .-_" else STRAY for c in characters)
    return "".join(marks).ljust(256, STRAY).encode()


_remembered_reader = lru_cache(maxsize=64)(BoardReader)


def reader_of(
    game: Game, symbols: Symbols | None, order: CellOrder = "rows", any_size: bool = False
) -> BoardReader:
    """A reader, which is made only once for the same settings."""
    if symbols is not None and not isinstance(symbols, str):
        symbols = tuple(map(token, symbol_list(symbols)))
    return _remembered_reader(game, symbols, order, any_size)
