"""Reads one board, however it is spelled. Python, the command line and files all come here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .board import Board
from .errors import BoardError, quote
from .game import MAX_SIDE, TIC_TAC_TOE, Game
from .source import MAX_TEXT
from .wording import counted

Symbols = str | Sequence[object]
"""What stands for X, O and an empty cell: `(1, -1, 0)` or `"1,-1,0"`."""

_Row = Sequence[str]  # a string with a character for each cell, or a list of cells

SAY_SYMBOLS = (
    "data sets number the players differently; "
    "say which is which with --symbols X,O,EMPTY or symbols=(x, o, empty)"
)

MAX_GRID_LINES = 2 * MAX_SIDE + 1  # the largest board, drawn with rulers

_LETTERS = {"x": "X", "o": "O"} | dict.fromkeys(["", ".", "-", "_", "b", "·"], ".")
_BARS = "|│┃║"
_QUOTES = str.maketrans(dict.fromkeys("'\u2018\u2019\u201c\u201d", '"'))


class _Value(str):
    """A cell that was not text. The number 0 is nobody's way to type an O."""


def read_board(
    spelling: object,
    game: Game = TIC_TAC_TOE,
    *,
    symbols: Symbols | None = None,
    any_size: bool = False,
) -> Board:
    """The board that `spelling` describes, or a `BoardError` that says what is wrong with it.

    With `any_size`, a board whose rows are delimited may differ in size from `game`.
    """
    return BoardReader(game, symbols, any_size).read(spelling)


def parse_json(text: str) -> object:
    """JSON, or a list as Python prints it. Raises `BoardError` if it is neither."""
    import json

    if not text.startswith("{") or '"' not in text:
        text = text.translate(_QUOTES).replace("None", "null")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BoardError(f"not valid JSON: {error.msg} at character {error.pos + 1}") from None
    except (RecursionError, ValueError):
        raise BoardError("the JSON is nested too deeply, or holds a huge number") from None


def token(cell: object) -> str:
    """A cell as it is looked up: trimmed, in lower case, and with 1.0 the same as 1."""
    if cell is None:
        return ""
    text = (cell if isinstance(cell, str) else quote(cell)).strip().lower()
    return text[:-2] if text.endswith(".0") and is_number(text) else text


def is_number(text: str) -> bool:
    """Whether a token is a decimal number."""
    return text.lstrip("+-").replace(".", "", 1).isdecimal() and not text.startswith(".")


class BoardReader:
    """Reads boards of one game, written in one set of symbols."""

    def __init__(self, game: Game, symbols: Symbols | None = None, any_size: bool = False) -> None:
        self.game, self.any_size = game, any_size
        self.most_rows = MAX_SIDE if any_size else game.rows
        self.marks = _LETTERS if symbols is None else _symbol_table(symbols)

    def read(self, spelling: object) -> Board:
        """The board, or a `BoardError`."""
        if not isinstance(spelling, Board):
            return self._translate(self._rows(spelling))
        self._check_size(spelling.rows, spelling.cols)
        return spelling

    def game_of(self, board: Board) -> Game:
        """The game, at the size of a board that has been read."""
        return replace(self.game, rows=board.rows, cols=board.cols) if self.any_size else self.game

    def can_read(self, spelling: object) -> bool:
        """Whether `spelling` is a board."""
        try:
            self.read(spelling)
        except BoardError:
            return False
        return True

    def looks_like_cells(self, text: str) -> bool:
        """Whether text is mostly cells. A faulty board is; a title or a header is not."""
        words = re.findall(r"[^\s,;|/\"'\[\]]+", text[:1000].lower())
        parts = [part for word in words for part in ([word] if word in self.marks else word)]
        return 2 * sum(part in self.marks for part in parts) >= len(parts)

    def shows_empties(self, text: str) -> bool:
        """Whether empty cells have a visible symbol here, so that spaces are only layout."""
        text = text.lower()
        return any(mark == "." and name and name in text for name, mark in self.marks.items())

    # From a spelling to rows of cells

    def _rows(self, spelling: object) -> Sequence[_Row]:
        if isinstance(spelling, str):
            if len(spelling) > MAX_TEXT:
                raise BoardError(f"the text is past the limit of {MAX_TEXT:,} characters")
            spelling = spelling.removeprefix("\ufeff")
            if spelling.lstrip().startswith(("[", "{", '"')):
                spelling = parse_json(spelling.strip())
        if isinstance(spelling, Mapping):
            spelling = _board_in(spelling)
        if isinstance(spelling, str):
            return self._text_rows(spelling)
        items = unwrap(spelling)
        if not isinstance(items, list | tuple) or not items:
            raise BoardError(f"a board is text or a list of rows, not {quote(spelling)}")
        items = [unwrap(item) for item in items]
        if any(isinstance(item, list | tuple) for item in items):
            return [_cells(item) for item in items]
        texts = [item for item in items if isinstance(item, str)]
        if len(texts) < len(items) or self._are_cells(texts):
            return self._fold(_cells(items))
        return self._split_rows(texts)

    def _are_cells(self, items: Sequence[str]) -> bool:
        """Whether these strings are a cell each, as opposed to a row each."""
        if len(items) == self.game.area:
            return self.game.area > 1
        if len(items) == self.game.rows and not any(map(str.strip, items)):
            return False
        return all(map(self._is_cell, items)) and all(len(i) < 2 or i == i.strip() for i in items)

    def _is_cell(self, text: str) -> bool:
        return len(text.strip()) < 2 or token(text) in self.marks

    def _text_rows(self, text: str) -> Sequence[_Row]:
        text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
        if not text.strip() and len(text) < self.game.area:
            raise BoardError("the board is empty text")
        if "\n" in text and "/" not in text:
            return self._split_rows(text.split("\n"))
        if "/" in text:
            return self._split_rows(re.split(r"/\n?|\n", text.strip("/")))
        parts = []
        if delimiter := self._delimiter([text]):
            parts = text.split(delimiter)
            parts = parts[:-1] if len(parts) > self.game.area and not parts[-1] else parts
        elif self._spaces_separate(text):
            parts = text.split()
        if len(parts) < 2:
            return self._fold(parts[0] if parts else _trim(text, self.game.area))
        cells = sum(map(self._is_cell, parts))
        if len(parts) in (self.game.area, cells) or cells > self.most_rows:
            return self._fold(_cells(parts))
        return self._split_rows(parts)

    def _delimiter(self, rows: Sequence[str]) -> str | None:
        """What comes between cells, if anything does. Tabs may be no more than an indent."""
        text = "\t".join(rows)
        if found := [delimiter for delimiter in ",;|" if delimiter in text]:
            return found[0]
        if not any("\t" in row for row in rows):
            return None
        between = any("\t" in row.strip() for row in rows)
        return "\t" if between or all(map(self._is_cell, text.split("\t"))) else None

    def _spaces_separate(self, text: str) -> bool:
        solid = len("".join(text.split()))
        return solid >= self.game.area or "" not in self.marks or self.shows_empties(text)

    def _split_rows(self, rows: Sequence[str]) -> Sequence[_Row]:
        """Divide each row into cells, by the one convention that the whole board follows."""
        if len(rows) > MAX_GRID_LINES:
            raise _too_large()
        text = "".join(rows)
        if any(bar in text for bar in _BARS):
            return self._drawn_rows(rows)
        if delimiter := self._delimiter(rows):
            return [row.split(delimiter) for row in rows if row]
        words = [row.split() for row in rows if row.strip()]
        spaced = any(len(row) > 1 for row in words)
        solid: list[_Row] = [row if spaced else row[0] for row in words]
        if not any(map(str.isspace, set(text))) and all(rows):
            return solid
        fits = [len(row) for row in solid] == [self.game.cols] * self.game.rows
        exact = all(len(row) == self.game.cols for row in rows) and not self.any_size
        if "" not in self.marks or (not exact and self.shows_empties(text)):
            return solid
        if fits and not self.any_size:
            return solid
        if self.any_size and spaced and all(row[1::2].isspace() and row[0] != " " for row in rows):
            raise BoardError("the spaces could be empty cells or gaps between cells; give --size")
        width = max(map(len, rows)) if self.any_size else self.game.cols
        return [_restore_spaces(_trim(row, width), width) for row in rows]

    def _drawn_rows(self, rows: Sequence[str]) -> Sequence[_Row]:
        """A grid with bars between its cells, and perhaps rulers and a border."""
        rows = [row for row in rows if row.strip() and not _is_ruler(row)]
        split = [re.split(f"[{_BARS}]", row) for row in rows]
        if self.any_size:
            bordered = all(not cells[-1] and cells[0] == split[0][0] for cells in split)
        else:
            bordered = all(len(cells) == self.game.cols + 2 for cells in split)
        if bordered and not any((cells[0] + cells[-1]).strip() for cells in split):
            split = [cells[1:-1] for cells in split]
        return [_cells(cells) for cells in split]

    def _fold(self, cells: _Row) -> Sequence[_Row]:
        """Cut a flat run of cells into the game's rows."""
        game = self.game
        if self.any_size and game.k > max(game.rows, game.cols):
            raise BoardError("the rows are not delimited, so the size is unknown; give --size")
        if len(cells) != game.area:
            raise BoardError(
                f"{counted(len(cells), 'cell')} found, "
                f"{game.area} expected for {game.rows}x{game.cols}"
            )
        return [cells[start : start + game.cols] for start in range(0, game.area, game.cols)]

    # From rows of cells to a board

    def _translate(self, rows: Sequence[_Row]) -> Board:
        if not any(rows):
            raise BoardError("the board has no cells")
        self._check_shape(rows)
        names = {cell: token(cell) for cell in set().union(*rows)}
        marks = self.marks
        if marks is _LETTERS and _zero_is_o(names):
            marks = marks | {"0": "O"}
        if strays := {cell for cell, name in names.items() if name not in marks}:
            row = next(number for number, cells in enumerate(rows) if strays.intersection(cells))
            col = next(number for number, cell in enumerate(rows[row]) if cell in strays)
            raise self._stray(rows[row][col], row, col)
        table = {cell: marks[name] for cell, name in names.items()}
        characters = {ord(cell): mark for cell, mark in table.items() if len(cell) == 1}
        cells = "".join(
            row.translate(characters) if isinstance(row, str) else "".join(table[c] for c in row)
            for row in rows
        )
        return Board(len(rows), len(rows[0]), cells)

    def _check_shape(self, rows: Sequence[_Row]) -> None:
        widths = [len(row) for row in rows]
        if len(set(widths)) == 1:
            self._check_size(len(rows), widths[0])
            return
        width = max(widths) if self.any_size else self.game.cols
        number = next(number for number, found in enumerate(widths) if found != width)
        raise BoardError(
            f"row {number} (counting from 0), {quote(rows[number])}, "
            f"has {counted(widths[number], 'cell')}, not {width}; write empty cells as dots"
        )

    def _check_size(self, rows: int, cols: int) -> None:
        if max(rows, cols) > MAX_SIDE:
            raise _too_large()
        if not self.any_size and (rows, cols) != (self.game.rows, self.game.cols):
            raise BoardError(
                f"the board is {rows}x{cols}, but the game is {self.game.rows}x{self.game.cols}; "
                f"choose that game with --size {rows}x{cols} -k N or Game({rows}, {cols}, k)"
            )

    def _stray(self, cell: str, row: int, col: int) -> BoardError:
        from unicodedata import name

        found = quote(cell)
        if len(cell) == 1 and not cell.isascii():
            found += f" (U+{ord(cell):04X} {name(cell, 'with no name')})"
        if self.marks is not _LETTERS:
            problem = f"is none of the symbols {', '.join(map(quote, self.marks))}"
        elif is_number(token(cell)):
            problem = f"is a number, and {SAY_SYMBOLS}"
        else:
            problem = "is not X, O or an empty cell"
        return BoardError(f"{found} at cell ({row}, {col}) {problem}")


def _board_in(record: Mapping[object, object]) -> object:
    """The value under "board", in any letter case."""
    for name, value in record.items():
        if token(name) == "board":
            return value
    raise BoardError(f"the object has no 'board' key, only {quote(list(record))}")


def _is_ruler(row: str) -> bool:
    """Whether a line of a drawn grid runs between its rows. `-|-|-` is a row of empty cells."""
    if not re.fullmatch(r"[-+=_:|\s\u2500-\u257f]+", row):
        return False
    return bool(re.search(r"--|__|[+=─━═]", row))


def _symbol_table(symbols: Symbols) -> dict[str, str]:
    given = symbols.split(",") if isinstance(symbols, str) else unwrap(symbols)
    names = [token(unwrap(symbol)) for symbol in given] if isinstance(given, Sequence) else []
    if len(names) != 3 or len(set(names)) != 3 or not all(names[:2]):
        raise BoardError(f"symbols are three different values, X,O,EMPTY, not {quote(symbols)}")
    return dict(zip(names, "XO.", strict=True))


def _zero_is_o(cells: dict[str, str]) -> bool:
    """A 0 typed among letters X is an O, unless it may be the empty cell beside real letters O."""
    if any(name == "0" and isinstance(cell, _Value) for cell, name in cells.items()):
        return False
    names = set(cells.values())
    return "x" in names and ("o" not in names or any(_LETTERS.get(name) == "." for name in names))


def unwrap(value: object) -> object:
    """NumPy's arrays and scalars as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _cells(row: object) -> _Row:
    if isinstance(row, str):
        return row
    if not isinstance(row, list | tuple):
        raise BoardError(f"a row is text or a list of cells, not {quote(row)}")
    return [cell if isinstance(cell, str) else _Value(token(unwrap(cell))) for cell in row]


def _trim(row: str, width: int) -> str:
    return row if row[width:].strip() else row[:width]


def _restore_spaces(row: str, width: int) -> str:
    """Undo a web page's collapse of spaces, if they can only have been at the end of the row."""
    marks = row.rstrip()
    collapsed = not marks or (marks != row and marks.split() == [marks])
    return row.ljust(width) if collapsed else row


def _too_large() -> BoardError:
    return BoardError(f"the board is past the limit of {MAX_SIDE}x{MAX_SIDE}")
