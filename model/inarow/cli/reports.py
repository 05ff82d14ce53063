"""What the commands that take a board share: reading it, and printing its report."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ..display.scene import Scene
from ..display.svg import svg
from ..display.text import text
from ..explain.pictures import scene
from ..formats.boards import BoardReader, reader_of
from ..game import TIC_TAC_TOE, Game
from ..report import Report, compact_fields
from .arguments import game_of

_MOVES_AT_ONCE = 10_000


def board_reader(args: Namespace) -> BoardReader:
    """With -k alone, the size comes from the board."""
    any_size = args.k is not None and not (args.size or args.game or args.lines)
    default = Game(rows=args.layers) if any_size and args.layers else TIC_TAC_TOE
    return reader_of(game_of(args, default), args.symbols, args.order, any_size)


def drawn(report: Report) -> str:
    """The board, and then the verdict."""
    blamed = [cell for violation in report.violations for cell in violation.cells]
    return f"{text(scene(report.board, report.game, framed=blamed))}\n{report}"


def side_by_side(scenes: Iterable[Scene]) -> str:
    left, right = (text(each).split("\n") for each in scenes)
    width = max(map(len, left)) + 4
    return "\n".join(f"{a:<{width}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue=""))


def save_svg(path: str | None, scenes: Sequence[Scene]) -> None:
    if path:
        Path(path).write_text(svg(*scenes) + "\n", encoding="utf-8")


def print_json(report: Report, place: Mapping[str, Any] | None = None, /, **more: Any) -> None:
    """A report's fields. Its moves are written a piece at a time, since there can be millions."""
    place = dict(place or {})
    if report.board.ply <= _MOVES_AT_ONCE:
        print(json.dumps(place | report.as_dict() | more))
        return
    write = sys.stdout.write
    for number, (name, value) in enumerate((place | compact_fields(report) | more).items()):
        write((", " if number else "{") + f'"{name}": ')
        if name in more or name not in ("last_moves", "witness") or value is None:
            write(json.dumps(value))
            continue
        write("[")
        for start in range(0, len(value), _MOVES_AT_ONCE):
            cells = [
                divmod(index, report.board.cols) for index in value[start : start + _MOVES_AT_ONCE]
            ]
            write((", " if start else "") + json.dumps(cells)[1:-1])
        write("]")
    write("}\n")
