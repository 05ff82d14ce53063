"""The options that several commands share, and what they mean."""

import re
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from typing import Any

from ..errors import quote
from ..game import MAX_SIDE, NAMED_GAMES, TIC_TAC_TOE, WORK_LIMIT, Game

_FLAGS = {
    "gravity": "marks fall down their column",
    "wrap": "lines run on over the edges",
    "exact": "a run of more than k does not win",
    "misere": "whoever makes a line loses",
}


class _JoinWithCommas(Action):
    """For an option that may be repeated, or be given a list with commas."""

    def __call__(self, parser: object, args: Namespace, value: Any, flag: object = None) -> None:
        earlier = getattr(args, self.dest)
        setattr(args, self.dest, f"{earlier},{value}" if earlier else value)


class _AddCondition(Action):
    """For --where FIELD=VALUE, which may be repeated."""

    def __call__(self, parser: object, args: Namespace, value: Any, flag: object = None) -> None:
        field, sign, wanted = value.partition("=")
        if not (field and sign):
            raise ArgumentError(self, f"expected FIELD=VALUE, such as valid=1, not {quote(value)}")
        if args.where.get(field, wanted) != wanted:
            raise ArgumentError(self, f"{quote(field)} is given two values, and no record has both")
        args.where = args.where | {field: wanted}


def add_game_options(parser: ArgumentParser) -> None:
    """--json, and the options that `game_of` reads."""
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")
    add = parser.add_argument_group("the game").add_argument
    add("--game", choices=NAMED_GAMES, metavar="G", help=", ".join(NAMED_GAMES))
    add("--size", type=_size, metavar="ROWSxCOLS", help="such as 6x7")
    add("-k", type=int, metavar="N", help="marks in a line; alone, the board gives the size")
    add("--first", type=_starter, choices=["X", "O", "either"], help="who starts")
    for flag, meaning in _FLAGS.items():
        add(f"--{flag}", action="store_true", default=None, help=meaning)
    add("--layers", type=int, metavar="N", help="the rows are N layers of a solid")
    add("--lines", metavar="FILE", help="the sets of cells that win, as JSON")


def add_board_options(parser: ArgumentParser) -> None:
    """How a board is read and searched, and the game's options."""
    add = parser.add_argument
    add("--symbols", metavar="X,O,EMPTY", help="what stands for each, such as 1,-1,0")
    add("--order", default="rows", metavar="O", help="rows (default), rows-up, columns, columns-up")
    limit = f"positions that a search may visit (default {WORK_LIMIT:,})"
    add("--work-limit", type=_work_limit, default=WORK_LIMIT, metavar="N", help=limit)
    add_game_options(parser)


def add_file_options(parser: ArgumentParser, noun: str) -> None:
    """How files of boards or games are read."""
    add = parser.add_argument
    meaning = f"check each {noun} in files or folders; - is standard input"
    add("--file", nargs="+", action="extend", metavar="F", help=meaning)
    add("--columns", metavar="C", help=f"where a file keeps its {noun}s: 2-10, or a name")
    add("--result", metavar="C", help="also check the winner in this column")
    words = "FIRST,SECOND,DRAW[,PENDING]"
    add("--labels", metavar=words, help="that column's words, such as 1,-1,0")
    add("--resignations", action="store_true", help="an unfinished game may have a recorded winner")
    meaning = "the column that says which game a row belongs to"
    add("--game-id", action=_JoinWithCommas, metavar="C", help=meaning)
    meaning = "read only the records whose field has this value; may be repeated"
    add("--where", action=_AddCondition, default={}, metavar="C=V", help=meaning)
    add("--ignore", action=_JoinWithCommas, metavar="C,...", help="columns to treat as absent")


def add_rules_option(parser: ArgumentParser) -> None:
    """--rules, for one file."""
    meaning = "run this Python file, and use its RULES"
    parser.add_argument("--rules", dest="rules_file", action="append", metavar="FILE", help=meaning)


def add_without_option(parser: ArgumentParser) -> None:
    """--without, which may be repeated."""
    meaning = "drop this rule"
    parser.add_argument("--without", action="append", default=[], metavar="RULE", help=meaning)


def load_named_files(args: Namespace) -> None:
    """Read the files of --lines and --rules into `line_sets` and `rules`. Each may be a pipe."""
    if "lines" in args:
        args.line_sets = None if args.lines is None else _read_lines(args.lines)
    if "rules_file" in args:
        from .rulefiles import chosen_rules

        path, *others = args.rules_file or [None]
        if others:
            raise ValueError("--rules is given twice; only inarow prove takes several files")
        args.rules_file = path
        args.rules = chosen_rules(path, getattr(args, "without", []))


def check_needs(args: Namespace, **needs: str) -> None:
    """Refuse each option that is given without the one it needs."""
    for name, needed in needs.items():
        if getattr(args, name) and not getattr(args, needed):
            raise ValueError(f"--{name.replace('_', '-')} goes with --{needed}")


def game_of(args: Namespace, default: Game = TIC_TAC_TOE) -> Game:
    """The named game, changed by whichever other options are given."""
    given = {name: getattr(args, name) for name in ("k", "first", "layers", *_FLAGS)}
    given["lines"] = args.line_sets
    if args.size is not None:
        given["rows"], given["cols"] = args.size
    changes = {name: value for name, value in given.items() if value is not None}
    return replace(NAMED_GAMES.get(args.game, default), **changes)


def options_for(game: Game, args: Namespace) -> list[str]:
    """The options that choose this game."""
    starter = [] if game.first == "X" else ["--first", game.first]
    for name, known in NAMED_GAMES.items():
        if known == game.started_by("X"):
            return starter if known == TIC_TAC_TOE else ["--game", name, *starter]
    options = ["--size", f"{game.rows}x{game.cols}", "-k", str(game.k)]
    options += [f"--{flag}" for flag in _FLAGS if getattr(game, flag)]
    if game.layers > 1:
        options += ["--layers", str(game.layers)]
    if args.lines is not None:
        options += ["--lines", args.lines]
    return options + starter


def _read_lines(path: str) -> list[object]:
    import json

    from ..formats.source import MAX_TEXT, open_text, read_all

    expected = "--lines is JSON, such as [[[0, 0], [0, 1]], [[0, 0], [1, 1]]]"
    with open_text(path) as stream:
        text = read_all(stream, MAX_TEXT)
    try:
        lines = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{expected}: {error}") from None
    if not isinstance(lines, list):
        raise ValueError(f"{expected}: {quote(lines)}")
    return lines


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})", text.strip(), re.IGNORECASE)
    if sides is None:
        largest = f"{MAX_SIDE}x{MAX_SIDE}"
        raise ArgumentTypeError(f"expected ROWSxCOLS up to {largest}, not {quote(text)}")
    return int(sides[1]), int(sides[2])


def _starter(text: str) -> str:
    return text.upper() if len(text) == 1 else text.lower()


def _work_limit(text: str) -> int:
    if not text.strip().replace("_", "").isdecimal():
        raise ArgumentTypeError(f"expected a whole number that is not negative, not {quote(text)}")
    return int(text)
