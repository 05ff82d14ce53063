"""What the commands that take a board share: reading it, and printing its report."""

import json
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ..board import Cell
from ..display.scene import Scene
from ..display.svg import svg
from ..display.text import coloured, text
from ..explain.pictures import scene
from ..formats.boards import BoardReader, reader_of
from ..formats.moves import write_moves
from ..formats.notations import NotationName, moves_text
from ..game import TIC_TAC_TOE, Game
from ..play import played_game
from ..report import Report, compact_fields
from .console import shows_colour
from .options import game_of

_MOVES_AT_ONCE = 10_000
_GAP = 4  # spaces between two boards


def board_reader(args: Namespace) -> BoardReader:
    """The reader that the options ask for. With -k alone, the size comes from the board."""
    any_size = args.k is not None and not (args.size or args.game or args.lines)
    default = Game(rows=args.layers) if any_size and args.layers else TIC_TAC_TOE
    return reader_of(game_of(args, default), args.symbols, args.order, any_size)


def verdict_in_colour(words: str, is_good: bool) -> str:
    """The words in green or red, where colour shows."""
    return coloured(words, "good" if is_good else "bad") if shows_colour() else words


def drawn(report: Report) -> str:
    """The board, and then the verdict."""
    blamed = [cell for violation in report.violations for cell in violation.cells]
    board = text(scene(report.board, report.game, framed=blamed), colour=shows_colour())
    headline, *evidence = str(report).split("\n")
    return "\n".join([board, verdict_in_colour(headline, report.valid), *evidence])


def numbered(report: Report, moves: Sequence[Cell]) -> str:
    """The board, with each of these moves numbered from 1."""
    order = [row * report.board.cols + col for row, col in moves]
    picture = scene(report.board, report.game, order=order)
    return text(picture, colour=shows_colour(), numbered=True)


def side_by_side(left: Scene, right: Scene) -> str:
    """Two boards."""
    widths = list(map(len, text(left).split("\n")))  # which colour must not add to
    left_lines = text(left, colour=shows_colour()).split("\n")
    right_lines = text(right, colour=shows_colour()).split("\n")
    padded = [
        line + " " * (max(widths) + _GAP - width)
        for line, width in zip(left_lines, widths, strict=True)
    ]
    pairs = zip_longest(padded, right_lines, fillvalue="")
    return "\n".join((before + after).rstrip() for before, after in pairs)


def written(moves: list[Cell], report: Report, notation: NotationName | None) -> str:
    """Moves that lead to the report's board, in a notation or else as the report would."""
    if notation is None:
        return moves_text(moves, report.game)
    return write_moves(moves, played_game(report.board, moves, report.game), notation)


def save_svg(path: str, scenes: Sequence[Scene]) -> None:
    """Write the picture to a file."""
    picture = svg(*scenes)
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        print(picture, file=file)


def print_json(report: Report, place: Mapping[str, Any] | None = None, /, **more: Any) -> None:
    """One line: where the board is, the report's fields, and more."""
    place = dict(place or {})
    if report.board.ply <= _MOVES_AT_ONCE:
        print(json.dumps(place | report.as_dict() | more))
        return
    separator = "{"
    for name, value in (place | compact_fields(report) | more).items():
        sys.stdout.write(f'{separator}"{name}": ')
        separator = ", "
        is_compact = name in ("last_moves", "witness") and name not in more and value is not None
        if is_compact:
            _write_cells(value, report.board.cols)
        else:
            sys.stdout.write(json.dumps(value))
    sys.stdout.write("}\n")


def _write_cells(indices: Sequence[int], cols: int) -> None:
    """A JSON list of cells, a piece at a time, since there can be millions."""
    sys.stdout.write("[")
    for start in range(0, len(indices), _MOVES_AT_ONCE):
        cells = [divmod(index, cols) for index in indices[start : start + _MOVES_AT_ONCE]]
        if start > 0:
            sys.stdout.write(", ")
        sys.stdout.write(json.dumps(cells)[1:-1])
    sys.stdout.write("]")
